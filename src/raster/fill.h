// A grid that is the whole picture.
#ifndef WICK_RASTER_FILL_H
#define WICK_RASTER_FILL_H

#include "raster/resample.h"

// Returns false, with the surface untouched, if memory runs out. `scratch` is kept between frames.
bool wick_fill_draw(const wick_grid *grid, const wick_surface *surface, const wick_raster_def *def,
                    wick_buffer *scratch);

// The most entries of the palette that one vector of cells looks up.
#define WICK_PALETTE_WINDOW 64

// What each byte shows on the surface.
typedef struct wick_shown_palette {
    uint32_t pixels[256];
    // One channel each. They run on into their own start, so that a window can begin anywhere.
    uint8_t planes[4][256 + WICK_PALETTE_WINDOW];
    uint8_t changes[4][256 + WICK_PALETTE_WINDOW]; // The exclusive or of an entry and the one 16 before it.
} wick_shown_palette;

// For a surface that is the grid's size or, if the grid has `colors`, no smaller on either side.
typedef struct wick_filling {
    const wick_grid *grid;
    wick_surface surface;    // Its pitch is not 0.
    const uint32_t *columns; // For each pixel of a row, its wick_fill_place.
    bool streams;            // The pixels are written past the cache.
    wick_shown_palette palette;
} wick_filling;

// Where the center of pixel `index` out of `to` is among the centers of `from` cells, which are no more, in 256ths.
WICK_INLINE uint32_t wick_fill_place(int index, int from, int to)
{
    int64_t place = (((int64_t)(2 * index + 1) * from - to) * 256 + to) / (2 * to);
    return (uint32_t)WICK_CLAMP(place, 0, 256 * (from - 1));
}

// A worker needs WICK_FILL_ROWS rows of this many bytes.
#define WICK_FILL_ROWS 4

WICK_INLINE size_t wick_fill_row_bytes(int width)
{
    return WICK_ROUND_UP((size_t)width + 1, WICK_MAX_BYTE_LANES);
}

typedef struct wick_fill_kernels {
    void (*make_palette)(wick_filling *job);
    void (*rows)(const wick_filling *job, int first, int end, uint8_t *scratch);
} wick_fill_kernels;

WICK_DECLARE_KERNELS(wick_fill_kernels)

#endif
