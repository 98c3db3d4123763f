// The recipe for bloom: the light is halved and blurred again and again, and a share of each level is added back.
#ifndef WICK_DRAW_POST_H
#define WICK_DRAW_POST_H

#include <wick/base.h>

#include "base/maths.h"

// Enough for a frame that is 16,384 pixels high.
#define WICK_MAX_BLOOM_LEVELS 10

// Each level is blurred by these taps, from the center out, in both directions: a standard deviation of 1.2 texels.
#define WICK_BLOOM_TAP_0 (20.0f / 64.0f)
#define WICK_BLOOM_TAP_1 (15.0f / 64.0f)
#define WICK_BLOOM_TAP_2 (6.0f / 64.0f)
#define WICK_BLOOM_TAP_3 (1.0f / 64.0f)

typedef struct wick_bloom_plan {
    int texel_size; // Of the first level, in pixels: 2 or 4.
    int level_count;
    float shares[WICK_MAX_BLOOM_LEVELS];
    float sharp_share; // What is too fine for the first level, and is added unblurred. With `shares` it makes 1.
} wick_bloom_plan;

// The glow has the same size, as a share of the frame's height, at any height.
WICK_API wick_bloom_plan wick_plan_bloom(int height);

// Weakens the lesser channels, so that the glow keeps its light's hue instead of paling. White stays white.
WICK_INLINE void wick_saturate_glow(wick_vf glow[3])
{
    wick_vf brightest = wick_vf_max(wick_vf_max(glow[0], glow[1]), wick_vf_max(glow[2], wick_vf_all(0x1p-60f)));
    wick_vf slope = 0.6f / brightest;
    glow[0] *= 0.4f + glow[0] * slope;
    glow[1] *= 0.4f + glow[1] * slope;
    glow[2] *= 0.4f + glow[2] * slope;
}

#endif
