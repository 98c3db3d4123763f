// Making and sharing palettes.
#ifndef WICK_DRAW_PALETTE_H
#define WICK_DRAW_PALETTE_H

#include <wick/material.h>

// The stock palettes' names, ending in NULL. The first is the default.
extern const char *const wick_stock_palette_names[];

// `index` is into wick_stock_palette_names.
wick_palette *wick_palette_create_stock(int index, const wick_allocator *allocator, wick_error *error);

// From one or more keys of a gradient: `times` rise from 0 (cold) to 1 (hot), and `colors` are linear.
wick_palette *wick_palette_create(const float *times, const wick_color *colors, int count,
                                  const wick_allocator *allocator, wick_error *error);

// Part of the way from one to another: `share` runs from 0, at `from`, to 1. NULL if memory runs out.
wick_palette *wick_palette_create_mix(const wick_palette *from, const wick_palette *to, float share,
                                      const wick_allocator *allocator);

// For a heat grid: 256 sRGB colors with straight alpha, from cold to hot.
WICK_API const uint8_t (*wick_palette_grid_colors(const wick_palette *palette))[4];

// Safe from any thread. Both accept NULL.
wick_palette *wick_palette_retain(wick_palette *palette);
void wick_palette_release(wick_palette *palette);

#endif
