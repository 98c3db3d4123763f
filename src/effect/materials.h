// Gives layers the textures and palettes that they name.
#ifndef WICK_EFFECT_MATERIALS_H
#define WICK_EFFECT_MATERIALS_H

#include "effect/description.h"
#include "effect/place.h"

// Fills in a draft that has none. What `original` or an earlier layer has is shared, not made again.
// `assets` is NULL for a running instance.
bool wick_materials_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                            wick_place *place);

// The first layer that has a texture of this name, or NULL.
const wick_particles_description *wick_materials_find_texture(const wick_description *description, const char *name);

#endif
