// Making the mipmaps of an image.
#ifndef WICK_DRAW_TEXTURE_MIPMAPS_H
#define WICK_DRAW_TEXTURE_MIPMAPS_H

#include "draw/texture.h"

// A rectangle of a wick_image.
typedef struct wick_cell {
    int width, height;
    const uint8_t *pixels;
    size_t pitch;
} wick_cell;

static inline wick_cell wick_whole_cell(wick_image image)
{
    return (wick_cell){image.width, image.height, image.pixels, 4 * (size_t)image.width};
}

// What each sRGB level is blended as: its light, or if `encoded` its share of 255.
void wick_list_levels(float values[256], bool encoded);

// As in wick_mipmaps.
int wick_count_channels(wick_cell image);

// Sets the sizes of the levels of one of `frame_count` frames, and returns how many words they need.
size_t wick_mipmaps_plan(wick_mipmaps *mipmaps, wick_cell image, int channels, int frame_count);

// Returns the end of its words. Call it in the default floating-point mode.
uint32_t *wick_mipmaps_fill(wick_mipmaps *mipmaps, wick_cell image, const float values[256], uint32_t *words);

#endif
