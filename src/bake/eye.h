// Small pictures, for what framing cannot tell from a draw list: where a flame ends, and how far glow reaches.
#ifndef WICK_BAKE_EYE_H
#define WICK_BAKE_EYE_H

#include <wick/raster.h>
#include <wick/world.h>

#define WICK_EYE_SIDE 96

// Start with only `def`. The rest is made for the first picture.
typedef struct wick_eye {
    wick_world_def def;
    wick_raster *raster;
    uint8_t *pixels;
} wick_eye;

void wick_eye_release(wick_eye *eye);

// Draws into the eye's `pixels`, with rows of `shape.width`. Neither side may be over WICK_EYE_SIDE.
bool wick_eye_draw(wick_eye *eye, const wick_draw_list *list, wick_surface shape, wick_error *error);

// `low` and `high` hold a flame's sprites, along the right and up of the list's orthographic projection. Most of those
// are too cold to show, so this narrows them to the light. If there is none, `low` ends up above `high`.
bool wick_eye_narrow_to_flame(wick_eye *eye, const wick_draw_list *list, const wick_batch *flame, float low[2],
                              float high[2], wick_error *error);

#endif
