// The pattern that is added before rounding to 8 bits, so that slow gradients show no bands.
#ifndef WICK_DRAW_DITHER_H
#define WICK_DRAW_DITHER_H

#define WICK_DITHER_SIZE 16

// In levels, to either side. It stays short of a half by more than the error of half floats and of the sRGB curve,
// so a color that is exactly on a level comes out as that level.
#define WICK_DITHER_REACH 0.35f

// Bayer's ordered pattern, in levels. It repeats from the frame's top left corner.
static inline float wick_dither(int x, int y)
{
    int rank = 0;
    for (int bit = 1; bit < WICK_DITHER_SIZE; bit *= 2) {
        rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    }
    return ((float)(2 * rank + 1) / (WICK_DITHER_SIZE * WICK_DITHER_SIZE) - 1.0f) * WICK_DITHER_REACH;
}

#endif
