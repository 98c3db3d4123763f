// Vectors of RGBA pixels, a word each, in memory that need not be aligned or padded.
#ifndef WICK_RASTER_PIXELS_H
#define WICK_RASTER_PIXELS_H

#include "base/lanes_table.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define WICK_CHANNEL_SHIFT(channel) (24 - 8 * (channel))
#else
#define WICK_CHANNEL_SHIFT(channel) (8 * (channel))
#endif

// A word whose bytes in memory are these four, each from 0 to 255.
WICK_INLINE wick_vu wick_pack_pixels(wick_vi red, wick_vi green, wick_vi blue, wick_vi alpha)
{
    return (wick_vu)red << WICK_CHANNEL_SHIFT(0) | (wick_vu)green << WICK_CHANNEL_SHIFT(1) |
           (wick_vu)blue << WICK_CHANNEL_SHIFT(2) | (wick_vu)alpha << WICK_CHANNEL_SHIFT(3);
}

WICK_INLINE wick_vi wick_pixel_channel(wick_vu pixels, int channel)
{
    return (wick_vi)(pixels >> WICK_CHANNEL_SHIFT(channel) & 255U);
}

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
