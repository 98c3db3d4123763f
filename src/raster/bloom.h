// Bloom: the frame's light, shrunk and blurred into a glow. draw/post.h has the recipe.
#ifndef WICK_RASTER_BLOOM_H
#define WICK_RASTER_BLOOM_H

#include "base/memory.h"
#include "draw/post.h"
#include "raster/tile.h"

// Each level has this many texels around the frame, for the blur to spread into. The outer half of them is always dark
// before blurring, so that no read needs a test for the edge.
#define WICK_BLOOM_MARGIN 8
#define WICK_BLOOM_REACH 3

typedef struct wick_bloom_level {
    int width, height; // The margins included.
    float *sharp[3], *blurred[3];
} wick_bloom_level;

typedef struct wick_bloom {
    wick_bloom_plan plan;
    wick_bloom_level levels[WICK_MAX_BLOOM_LEVELS]; // In the end, the first's `blurred` holds the glow.
    float *rows;                                    // Working memory: one padded row for each worker.
    int width, height;                              // Of the frame.
    wick_buffer memory;
} wick_bloom;

bool wick_bloom_resize(wick_bloom *bloom, int width, int height, int workers, const wick_allocator *allocator);

// Makes the glow, once every tile has been taken in.
void wick_bloom_spread(const wick_bloom *bloom, wick_isa isa, const wick_tasks *tasks);

// Where the first level holds a tile's first pixel.
WICK_INLINE ptrdiff_t wick_bloom_corner(const wick_bloom *bloom, const wick_tile *tile)
{
    int size = bloom->plan.texel_size;
    return (ptrdiff_t)(tile->top / size + WICK_BLOOM_MARGIN) * bloom->levels[0].width + tile->left / size +
           WICK_BLOOM_MARGIN;
}

typedef struct wick_bloom_kernels {
    // Shrinks a tile into the first level.
    void (*take_in)(const wick_bloom *bloom, wick_tile *tile);
    // Blurs a pair of rows, from an even one, and shrinks them into the next level. `scratch` is one of `rows`.
    void (*descend)(const wick_bloom *bloom, int level, int row, float *scratch);
    // Leaves in a pair of rows their share of the glow, plus that of all the coarser levels.
    void (*ascend)(const wick_bloom *bloom, int level, int row, float *scratch);
} wick_bloom_kernels;

WICK_DECLARE_KERNELS(wick_bloom_kernels)

#endif
