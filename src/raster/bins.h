// Sorting sprites by where they land, so that a tile reads only its own, in the list's order.
//
// Each batch is cut into slices, which are sorted at the same time. A slice copies each sprite into every cell that it
// may touch. A cell is a square of tiles, as small as the slice's fixed share of memory allows; so however large the
// sprites are, memory depends only on their number.
#ifndef WICK_RASTER_BINS_H
#define WICK_RASTER_BINS_H

#include "base/memory.h"
#include "raster/screen.h"
#include "raster/tile.h"

#define WICK_SLICE_SPRITES 16384
#define WICK_COPIES_PER_SPRITE 2

// How far past a cell's last copy a tile may look.
#define WICK_COPIES_AHEAD 32

// The least half-width, in pixels, at which a soft line has the same total wherever it lies between pixel centers.
// Thinner sprites are drawn this wide, and dimmer.
#define WICK_THINNEST_RADIUS 1.015f

typedef struct wick_slice {
    const wick_batch *batch;
    size_t first;
    int count;
    bool round; // Its shapes are one radius each, and otherwise the two half-axes of wick_ellipses.

    wick_rectangle tiles; // Those that its sprites may touch. The first cell starts at its corner.
    int cell_shift;       // A cell is 2 to this power of tiles on each side.
    int cell_columns;
    uint16_t *starts; // Each cell's first copy, and then the end of the last.
    uint32_t *places; // Four words a copy: x and y, as floats, and the color, as in the batch.
    float *shapes;
} wick_slice;

// A batch's slices.
typedef struct wick_binned_batch {
    const wick_slice *slices;
    size_t slice_count;
    wick_rectangle pixels; // Those that it may touch.
    wick_batch_type type;
    size_t number; // For a flame or a grid, which have no slices: which of its kind it is.
} wick_binned_batch;

typedef struct wick_bins {
    wick_buffer batches; // One wick_binned_batch for each in the list. Only those of sprites have slices.
    wick_buffer slices, copies, scratch;
} wick_bins;

bool wick_bins_fill(wick_bins *bins, const wick_draw_list *list, const wick_screen *screen, wick_isa isa,
                    const wick_tasks *tasks, const wick_allocator *allocator);
void wick_bins_release(wick_bins *bins, const wick_allocator *allocator);

// A slice has at most this many copies, and half as many cells.
WICK_INLINE int wick_slice_capacity(int count)
{
    return WICK_ROUND_UP(count, WICK_MAX_LANES) * WICK_COPIES_PER_SPRITE;
}

// How far from its center, along x or y, a sprite with these parts of its half-axes may touch a pixel's center.
WICK_INLINE wick_vf wick_oriented_reach(wick_vf across, wick_vf along)
{
    // Both axes may be widened, and an image's edge fades over less than a pixel more.
    return wick_vf_abs(across) + wick_vf_abs(along) + 1.42f * (WICK_THINNEST_RADIUS + 0.72f);
}

WICK_INLINE wick_vf wick_round_reach(wick_vf radius)
{
    return wick_vf_max(radius, wick_vf_all(WICK_THINNEST_RADIUS));
}

// The words of working memory that sorting a slice needs.
WICK_INLINE size_t wick_slice_scratch_words(int count)
{
    return (size_t)WICK_ROUND_UP(count, WICK_MAX_LANES) * (4 + 4 + 2 + WICK_COPIES_PER_SPRITE) + 4 * WICK_MAX_LANES;
}

typedef struct wick_bins_kernels {
    void (*sort)(wick_slice *slice, const wick_screen *screen, uint32_t *scratch);
} wick_bins_kernels;

WICK_DECLARE_KERNELS(wick_bins_kernels)

#endif
