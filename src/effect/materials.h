// Gives layers the textures, palettes, fonts and meshes that they name.
#ifndef WICK_EFFECT_MATERIALS_H
#define WICK_EFFECT_MATERIALS_H

#include "effect/description.h"
#include "effect/place.h"

// Fills in a draft that has none. What `original` or an earlier layer has is shared, not made again.
// `assets` is NULL for a running instance.
bool wick_materials_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                            wick_place *place);

// Releases stencils and pictures too.
void wick_materials_release(wick_description *description);

// For a bytewise copy, which holds no references of its own.
void wick_materials_forget(wick_description *description);

#endif
