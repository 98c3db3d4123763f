// From RGBA, which every pass writes, to a surface's own format.
#ifndef WICK_RASTER_SURFACE_FORMATS_H
#define WICK_RASTER_SURFACE_FORMATS_H

#include "raster/pixels.h"
#include "raster/surface.h"

// Bayer's pattern, in 32nds of a level. Unlike that for 8 bits it spans a whole level, as these are far apart.
WICK_INLINE wick_vf wick_coarse_dither(int x, int y)
{
#define WICK_REPEATED(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
    static const float pattern[4][16] = {{WICK_REPEATED(1, 17, 5, 21)},
                                         {WICK_REPEATED(25, 9, 29, 13)},
                                         {WICK_REPEATED(7, 23, 3, 19)},
                                         {WICK_REPEATED(31, 15, 27, 11)}};
#undef WICK_REPEATED
    return wick_vf_load(&pattern[y & 3][x & 15]) * (1.0f / 32);
}

WICK_INLINE wick_vi wick_coarse_level(wick_vu pixels, int channel, float highest, wick_vf dither)
{
    return wick_vf_to_int(wick_vi_to_float(wick_pixel_channel(pixels, channel)) * (highest / 255) + dither);
}

// Writes `count` pixels into row `y` from column `left`, which is a multiple of 16.
static inline void wick_surface_put(const wick_surface *surface, int left, int y, const uint8_t *rgba, int count)
{
    uint8_t *to = wick_surface_at(surface, left, y);
    if (surface->format == WICK_PIXELS_RGBA) {
        memcpy(to, rgba, 4 * (size_t)count);
    } else if (surface->format == WICK_PIXELS_BGRA) {
        for (int x = 0; x < count; x += WICK_LANES) {
            wick_vu pixels = wick_load_pixels(rgba, x, count);
            wick_store_pixels(to, x, count,
                              wick_pixels_from(wick_pixel_channel(pixels, 2), wick_pixel_channel(pixels, 1),
                                               wick_pixel_channel(pixels, 0), wick_pixel_channel(pixels, 3)));
        }
    } else {
        for (int x = 0; x < count; x += WICK_LANES) {
            wick_vu pixels = wick_load_pixels(rgba, x, count);
            wick_vf dither = wick_coarse_dither(x, y);
            wick_vi words = wick_coarse_level(pixels, 0, 31, dither) << 11 |
                            wick_coarse_level(pixels, 1, 63, dither) << 5 | wick_coarse_level(pixels, 2, 31, dither);
            uint16_t narrow[WICK_LANES];
            for (int lane = 0; lane < WICK_LANES; lane++) {
                narrow[lane] = (uint16_t)WICK_LANE(words, lane);
            }
            if (count - x >= WICK_LANES) {
                memcpy(to + 2 * x, narrow, sizeof narrow);
            } else {
                memcpy(to + 2 * x, narrow, 2 * (size_t)(count - x));
            }
        }
    }
}

#endif
