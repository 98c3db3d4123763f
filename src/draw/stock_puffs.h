// Shaded puffs of cloud and smoke, lit from above.
#ifndef WICK_DRAW_STOCK_PUFFS_H
#define WICK_DRAW_STOCK_PUFFS_H

#include "base/isa.h"

#define WICK_LARGEST_PUFF 128

typedef struct wick_puff_kernels {
    // Paints a square of `size` pixels, a multiple of WICK_MAX_LANES, whose rows are `pitch` bytes apart. As `age` runs
    // from 0 to 1, the puff rolls outward and thins to rags.
    void (*paint)(uint32_t seed, float age, int size, uint8_t *rgba, size_t pitch);
} wick_puff_kernels;

WICK_DECLARE_KERNELS(wick_puff_kernels)

#endif
