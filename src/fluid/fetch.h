// Reading the gas some way back along one axis. Neighboring cells come from nearly the same distance, so instead of
// gathering, a vector takes one plain load for each whole distance that occurs in it: mostly one or two.
#ifndef WICK_FLUID_FETCH_H
#define WICK_FLUID_FETCH_H

#include "base/lanes.h"

// Loads `count` cells in a line from each of `arrays`, starting `before` cells ahead of each lane's offset.
WICK_INLINE void wick_gas_fetch(float *const from[], int arrays, ptrdiff_t index, ptrdiff_t stride, wick_vi offset,
                                int before, int count, wick_vf cells[][4])
{
    // In calm gas all come from within a cell, but from either side, which a branch would guess badly.
    wick_mask behind = wick_vi_less(offset, wick_vi_all(0));
    if (wick_mask_bits(wick_vi_equal(offset, behind)) == WICK_ALL_LANES) {
        WICK_UNROLL
        for (int array = 0; array < arrays; array++) {
            WICK_UNROLL
            for (int i = 0; i < count; i++) {
                const float *cell = from[array] + index + (i - before) * stride;
                cells[array][i] = wick_vf_select(behind, wick_vf_load(cell - stride), wick_vf_load(cell));
            }
        }
        return;
    }
    int32_t offsets[WICK_LANES];
    wick_vi_store(offsets, offset);
    WICK_UNROLL
    for (int array = 0; array < arrays; array++) {
        WICK_UNROLL
        for (int i = 0; i < count; i++) {
            cells[array][i] = wick_vf_load(from[array] + index + (WICK_LANE(offset, 0) + i - before) * stride);
        }
    }
    unsigned left = WICK_ALL_LANES & ~wick_mask_bits(wick_vi_equal(offset, wick_vi_all(WICK_LANE(offset, 0))));
    while (left) {
        int next = offsets[wick_count_lanes(~left & (left - 1))];
        wick_mask these = wick_vi_equal(offset, wick_vi_all(next));
        WICK_UNROLL
        for (int array = 0; array < arrays; array++) {
            WICK_UNROLL
            for (int i = 0; i < count; i++) {
                wick_vf loaded = wick_vf_load(from[array] + index + (next + i - before) * stride);
                cells[array][i] = wick_vf_select(these, loaded, cells[array][i]);
            }
        }
        left &= ~wick_mask_bits(these);
    }
}

#endif
