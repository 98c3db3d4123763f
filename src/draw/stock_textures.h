// The pixels of the stock textures, made by code. `index` is into wick_stock_texture_names.
#ifndef WICK_DRAW_STOCK_TEXTURES_H
#define WICK_DRAW_STOCK_TEXTURES_H

#include <wick/base.h>

// The width and the height, in pixels.
int wick_stock_texture_size(int index);

// Writes size × size pixels, laid out as in wick_image. Puffs are gray, and the rest white.
void wick_stock_texture_paint(int index, wick_isa isa, uint8_t *rgba);

#endif
