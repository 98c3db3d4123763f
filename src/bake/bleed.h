// Gives empty pixels the color of the nearest visible one, or filtering would pull black into straight alpha.
#ifndef WICK_BAKE_BLEED_H
#define WICK_BAKE_BLEED_H

#include "base/compiler.h"
#include "base/isa.h"

// How many words of scratch memory each row needs.
WICK_INLINE size_t wick_bleed_pitch(int width)
{
    return WICK_ROUND_UP((size_t)width, WICK_MAX_LANES) + WICK_MAX_LANES;
}

typedef struct wick_bleed_kernels {
    void (*bleed)(uint8_t *pixels, int width, int height, int32_t *scratch);
} wick_bleed_kernels;

WICK_DECLARE_KERNELS(wick_bleed_kernels)

#endif
