// Makes the pictures of image and text shapes.
#ifndef WICK_EFFECT_PICTURES_H
#define WICK_EFFECT_PICTURES_H

#include "effect/description.h"
#include "effect/place.h"

static inline wick_pixel_rows wick_rows_of(wick_image image)
{
    return (wick_pixel_rows){image.width, image.height, image.pixels};
}

// As wick_materials_resolve, once the draft has its images and fonts.
bool wick_pictures_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                           wick_place *place);

// What a text shape asks the text callback for, less the means to answer.
WICK_API wick_text_request wick_shape_text_request(const wick_shape *shape);

#endif
