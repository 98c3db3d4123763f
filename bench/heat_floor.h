// The heat rows' floor: the bytes that a frame has to move, with next to nothing worked out.
#ifndef WICK_BENCH_HEAT_FLOOR_H
#define WICK_BENCH_HEAT_FLOOR_H

#include "base/isa.h"

// Each array is aligned, and `count` is a multiple of WICK_MAX_BYTE_LANES.
typedef struct heat_floor {
    size_t count;
    uint8_t *cells, *next, *cooling, *pixels;
} heat_floor;

typedef struct heat_floor_kernels {
    // One pass reads the cells and their cooling, and writes the next cells. Another turns each of those into 4 bytes.
    void (*frame)(heat_floor grids, bool streams);
} heat_floor_kernels;

WICK_DECLARE_KERNELS(heat_floor_kernels)

#endif
