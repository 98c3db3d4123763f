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

// The light of each sRGB value.
void wick_list_linear_levels(float linear[256]);

// As in wick_mipmaps.
int wick_count_channels(wick_cell image);

// Sets the sizes of the levels of one of `frame_count` frames, and returns how many words they need.
size_t wick_mipmaps_plan(wick_mipmaps *mipmaps, wick_cell image, int channels, int frame_count);

// Returns the end of its words. Call it in the default floating-point mode.
uint32_t *wick_mipmaps_fill(wick_mipmaps *mipmaps, wick_cell image, const float linear[256], uint32_t *words);

#endif
