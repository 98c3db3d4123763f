// Vectors of RGBA pixels, a word each, in memory that need not be aligned or padded.
#ifndef WICK_RASTER_PIXELS_H
#define WICK_RASTER_PIXELS_H

#include "base/lanes_pixels.h"
#include "base/lanes_table.h"

// These three touch nothing past the row's `width`. Lanes that lie there read as 0.
WICK_INLINE wick_vu wick_load_pixels(const uint8_t *row, int x, int width)
{
    wick_vu pixels, rest = wick_vu_all(0);
    if (width - x >= WICK_LANES) {
        memcpy(&pixels, row + 4 * x, sizeof pixels);
        return pixels;
    }
    memcpy(&rest, row + 4 * x, 4 * (size_t)(width - x));
    return rest;
}

WICK_INLINE void wick_store_pixels(uint8_t *row, int x, int width, wick_vu pixels)
{
    if (width - x >= WICK_LANES) {
        memcpy(row + 4 * x, &pixels, sizeof pixels);
    } else {
        wick_vu rest = pixels;
        memcpy(row + 4 * x, &rest, 4 * (size_t)(width - x));
    }
}

WICK_INLINE wick_vi wick_load_levels(const uint8_t *row, int x, int width)
{
    int32_t levels[WICK_LANES] = {0};
    if (width - x >= WICK_LANES) {
        return wick_vi_load_bytes(row + x);
    }
    for (int lane = 0; lane < width - x; lane++) {
        levels[lane] = row[x + lane];
    }
    return wick_vi_load(levels);
}

#endif
