// From the pictures that were drawn for a frame to its pixels: averaging them, and fading its edges.
#ifndef WICK_BAKE_DEVELOP_H
#define WICK_BAKE_DEVELOP_H

#include <wick/raster.h>

#include "base/compiler.h"
#include "base/isa.h"

// A weighted sum of pictures. Opaque ones add up as linear light. The others add up premultiplied and encoded, which
// is how they will be blended.
typedef struct wick_film {
    wick_surface surface; // Without pixels.
    int supersample;
    float edge_fade;   // In pixels.
    float linear[256]; // Of each sRGB level.
    float *sums;       // For each row, the four channels' rows of wick_film_pitch floats.
} wick_film;

WICK_INLINE size_t wick_film_pitch(int width)
{
    return WICK_ROUND_UP((size_t)width, WICK_MAX_LANES);
}

typedef struct wick_develop_kernels {
    // Adds what `picture`, which is supersampled, has for row `y`. If `first`, that replaces the sum.
    void (*expose)(const wick_film *film, const uint8_t *picture, float weight, bool first, int y);
    void (*develop)(const wick_film *film, uint8_t *pixels, int y);
} wick_develop_kernels;

WICK_DECLARE_KERNELS(wick_develop_kernels)

#endif
