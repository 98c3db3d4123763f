// A grid that is the whole picture.
#ifndef WICK_RASTER_FILL_H
#define WICK_RASTER_FILL_H

#include "base/lanes_permute.h"
#include "raster/resample.h"

// What is kept between frames. All zeros is an empty one.
typedef struct wick_fill {
    wick_buffer scratch;
    wick_buffer staging;  // The picture as RGBA, for a surface of another format.
    wick_buffer pairs;    // As in wick_filling...
    uint32_t paired[256]; // ...for this palette.
} wick_fill;

// Returns false, with the surface untouched, if memory runs out. The surface's pitch is not 0.
bool wick_fill_draw(wick_fill *fill, const wick_grid *grid, const wick_surface *surface, const wick_raster_def *def);
void wick_fill_release(wick_fill *fill, const wick_allocator *allocator);

// How each byte of a wider row is mixed from a byte of the grid's row and the same one of the next cell.
typedef struct wick_widening {
    int32_t *starts;  // For each WICK_PICK_GROUP bytes, where the grid's begin...
    uint8_t *offsets; // ...and for each byte, how far on from there its own is.
    uint8_t *shares;  // Of the next cell, in 256ths.
} wick_widening;

// For a surface that is no smaller than the grid on either side. To be enlarged, a grid without `colors` must be opaque
// and have no overlays.
typedef struct wick_filling {
    const wick_grid *grid;
    wick_surface surface; // Its pitch is not 0.
    wick_widening widening;
    bool streams; // The pixels are written past the cache.
    // NULL, or the pixels of every two neighboring cells, which halves the loads. Neighbors are close in heat, so
    // little of it is ever read.
    const uint32_t (*pairs)[2];
    uint32_t palette[256];  // What each byte shows on the surface...
    uint8_t planes[4][256]; // ...and the same by channel, for kernels that hold it in registers.
} wick_filling;

WICK_INLINE int wick_fill_cell_bytes(const wick_grid *grid)
{
    return grid->colors ? 1 : 4;
}

// Where the center of pixel `index` out of `to` is among the centers of `from` cells, which are no more, in 256ths.
WICK_INLINE uint32_t wick_fill_place(int index, int from, int to)
{
    int64_t place = (((int64_t)(2 * index + 1) * from - to) * 256 + to) / (2 * to);
    return (uint32_t)WICK_CLAMP(place, 0, 256 * (from - 1));
}

// A worker needs WICK_FILL_ROWS rows of this many bytes.
#define WICK_FILL_ROWS 4

WICK_INLINE size_t wick_fill_row_bytes(const wick_grid *grid, int width)
{
    return WICK_ROUND_UP((size_t)width * wick_fill_cell_bytes(grid) + 2 * WICK_PICK_GROUP, WICK_MAX_BYTE_LANES);
}

typedef struct wick_fill_kernels {
    bool holds_palette, takes_pairs;
    bool (*is_opaque)(const wick_grid *grid); // For one without `colors`.
    // From colors with straight alpha to what they show.
    void (*show)(uint8_t *to, const uint8_t *from, int count, const wick_surface *surface);
    void (*rows)(const wick_filling *job, int first, int end, uint8_t *scratch);
    void (*convert)(const wick_surface *to, const wick_surface *from, int first, int end);
} wick_fill_kernels;

WICK_DECLARE_KERNELS(wick_fill_kernels)

#endif
