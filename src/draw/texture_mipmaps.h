// Making the mipmaps of an image.
#ifndef WICK_DRAW_TEXTURE_MIPMAPS_H
#define WICK_DRAW_TEXTURE_MIPMAPS_H

#include "draw/texture.h"

// Sets the channels and the sizes of the levels, and returns how many words they need.
size_t wick_mipmaps_plan(wick_mipmaps *mipmaps, wick_image image);

// Call it in the default floating-point mode.
void wick_mipmaps_fill(wick_mipmaps *mipmaps, wick_image image, uint32_t *words);

#endif
