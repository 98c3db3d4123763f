// Lanes that each hold a pixel of four bytes.
#ifndef WICK_BASE_LANES_PIXELS_H
#define WICK_BASE_LANES_PIXELS_H

#include "base/lanes.h"

// The word whose bytes lie in memory as R, G, B, A. Each is from 0 to 255.
WICK_INLINE wick_vu wick_pixels_from(wick_vi red, wick_vi green, wick_vi blue, wick_vi alpha)
{
    return (wick_vu)red | (wick_vu)green << 8 | (wick_vu)blue << 16 | (wick_vu)alpha << 24;
}

WICK_INLINE wick_vi wick_pixel_channel(wick_vu pixels, int channel)
{
    return (wick_vi)(pixels >> 8 * channel & 255U);
}

WICK_INLINE wick_vu wick_pixels_all(int red, int green, int blue, int alpha)
{
    return wick_pixels_from(wick_vi_all(red), wick_vi_all(green), wick_vi_all(blue), wick_vi_all(alpha));
}

// Each byte of `a`, moved `share` / 256 of the way to that of `b`, to the nearest. `share` is from 0 to 256.
WICK_INLINE wick_vu wick_pixels_mix(wick_vu a, wick_vu b, wick_vi share)
{
#if WICK_LANES > 1
    typedef uint16_t halves __attribute__((vector_size(4 * WICK_LANES)));
    halves of_b = (halves)(share | share << 16), of_a = 256 - of_b;
    halves even = ((halves)a & 0xff) * of_a + ((halves)b & 0xff) * of_b + 128;
    halves odd = ((halves)a >> 8) * of_a + ((halves)b >> 8) * of_b + 128;
    return (wick_vu)(even >> 8 | (odd & 0xff00));
#else
    uint32_t of_b = (uint32_t)share, of_a = 256 - of_b, bytes = 0x00ff00ffU;
    uint32_t even = (a & bytes) * of_a + (b & bytes) * of_b + 0x00800080U;
    uint32_t odd = (a >> 8 & bytes) * of_a + (b >> 8 & bytes) * of_b + 0x00800080U;
    return (even >> 8 & bytes) | (odd & ~bytes);
#endif
}

#endif
