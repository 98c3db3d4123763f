// Shaded puffs of cloud and smoke, lit from above.
#ifndef WICK_DRAW_STOCK_PUFFS_H
#define WICK_DRAW_STOCK_PUFFS_H

#include <stddef.h>
#include <stdint.h>

#define WICK_LARGEST_PUFF 128

// Paints a square of `size` pixels, whose rows are `pitch` bytes apart. As `age` runs from 0 to 1, the puff rolls
// outward and thins to rags.
void wick_paint_puff(uint32_t seed, float age, int size, uint8_t *rgba, size_t pitch);

#endif
