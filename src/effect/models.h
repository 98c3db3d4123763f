// The models that an effect names, in its scene and its mesh layers. A description holds one for each name.
#ifndef WICK_EFFECT_MODELS_H
#define WICK_EFFECT_MODELS_H

#include "effect/description.h"
#include "effect/place.h"

// A property that names a model. Start from all zeros, and call wick_next_model before each.
typedef struct wick_model_cursor {
    wick_named_model *file;
    int owner;  // 0 for the effect itself, and then 1 for its first layer.
    int passed; // How many of the owner's properties have been looked at: each object, then its own mesh.
} wick_model_cursor;

bool wick_next_model(const wick_description *description, wick_model_cursor *at);

// As wick_materials_resolve.
bool wick_models_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place);

// As wick_effect_model, without those that only states name. `name` is not NULL.
const wick_model *wick_models_get(const wick_description *description, int index, const char **name);

#endif
