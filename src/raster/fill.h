// A grid that is the whole picture.
#ifndef WICK_RASTER_FILL_H
#define WICK_RASTER_FILL_H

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

// For a surface that is the grid's size or, if the grid has `colors`, no smaller on either side.
typedef struct wick_filling {
    const wick_grid *grid;
    wick_surface surface;    // Its pitch is not 0.
    const uint32_t *columns; // For each pixel of a row, its wick_fill_place.
    bool streams;            // The pixels are written past the cache.
    // NULL, or the pixels of every two neighboring cells, which halves the loads. Neighbors are close in heat, so
    // little of it is ever read.
    const uint32_t (*pairs)[2];
    uint32_t palette[256]; // What each byte shows on the surface.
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
    // From colors with straight alpha to what they show.
    void (*show)(uint8_t *to, const uint8_t *from, int count, const wick_surface *surface);
    void (*rows)(const wick_filling *job, int first, int end, uint8_t *scratch);
    void (*convert)(const wick_surface *to, const wick_surface *from, int first, int end);
} wick_fill_kernels;

WICK_DECLARE_KERNELS(wick_fill_kernels)

#endif
