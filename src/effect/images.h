// The images that an effect names: textures, sets, backgrounds, cooling maps and shapes.
#ifndef WICK_EFFECT_IMAGES_H
#define WICK_EFFECT_IMAGES_H

#include "effect/description.h"
#include "effect/place.h"

// As wick_materials_resolve.
bool wick_images_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place);

// As wick_effect_image.
const wick_texture *wick_images_get(const wick_description *description, int index, const char **name);

#endif
