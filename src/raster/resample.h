// Bringing a grid, or an image of texels, to another size: by area where it shrinks, and linearly where it grows.
#ifndef WICK_RASTER_RESAMPLE_H
#define WICK_RASTER_RESAMPLE_H

#include "base/memory.h"
#include "raster/texels.h"

// Both filters are a box, which is never narrower than a cell. Places count in units of which a cell has 2 × `to`.
typedef struct wick_span {
    int32_t first;     // The first cell that it touches.
    int32_t low, high; // From the start of that cell.
} wick_span;

// What pixel `index` out of `to` covers of `from` cells.
WICK_INLINE wick_span wick_span_of(int index, int from, int to)
{
    int32_t center = (2 * index + 1) * from, reach = WICK_MAX(from, to);
    int32_t low = WICK_MAX(center - reach, 0), high = WICK_MIN(center + reach, 2 * from * to), first = low / (2 * to);
    return (wick_span){first, low - first * 2 * to, high - first * 2 * to};
}

// A channel of 1, as an image keeps it.
#define WICK_TEXEL_ONE 32767

// Rows from the top with no gaps. A texel is two words: red and blue in the low halves, green and alpha in the high
// ones. WICK_MAX_LANES more texels may be read.
typedef struct wick_texel_image {
    int width, height;
    uint32_t *texels;
} wick_texel_image;

typedef struct wick_resampling {
    wick_texel_image from, to;
    const wick_grid *grid;       // If set, it stands in for `from.texels`, overlays included...
    wick_texel_kind kind;        // ...as these.
    const wick_surface *surface; // If set, it stands in for `to.texels`. Its pitch is not 0.
} wick_resampling;

// The texels in a working row, from any of which a vector can be read.
WICK_INLINE int wick_resample_row_room(int width)
{
    return WICK_ROUND_UP(width, WICK_MAX_LANES) + WICK_MAX_LANES;
}

// The bytes of working memory that each worker needs.
WICK_INLINE size_t wick_resample_scratch_bytes(int from_width, int to_width)
{
    return 4 * (6 * 256 + 8 * (size_t)wick_resample_row_room(from_width) +
                3 * (size_t)WICK_ROUND_UP(to_width, WICK_MAX_LANES));
}

// `scratch` has that much for each worker.
void wick_resample(const wick_resampling *job, wick_isa isa, const wick_tasks *tasks, void *scratch);

typedef struct wick_resample_kernels {
    void (*rows)(const wick_resampling *job, int first, int end, void *scratch);
} wick_resample_kernels;

WICK_DECLARE_KERNELS(wick_resample_kernels)

#endif
