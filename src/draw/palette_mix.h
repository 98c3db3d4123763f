// Palettes part of the way from one to another.
#ifndef WICK_DRAW_PALETTE_MIX_H
#define WICK_DRAW_PALETTE_MIX_H

#include "draw/palette.h"

// `share` runs from 0, at `from`, to 1. NULL if memory runs out.
wick_palette *wick_palette_create_mix(const wick_palette *from, const wick_palette *to, float share,
                                      const wick_allocator *allocator);

#endif
