// The sRGB curve, for one value from 0 to 1. Good to a thousandth of an 8-bit level.
#ifndef WICK_BASE_SRGB_H
#define WICK_BASE_SRGB_H

#include "base/maths.h"

WICK_INLINE wick_vf wick_srgb_to_linear(wick_vf encoded)
{
    return wick_vf_select(wick_vf_at_most(encoded, wick_vf_all(0.04045f)), encoded / 12.92f,
                          wick_pow((encoded + 0.055f) / (1.0f + 0.055f), 2.4f));
}

WICK_INLINE wick_vf wick_linear_to_srgb(wick_vf linear)
{
    return wick_vf_select(wick_vf_at_most(linear, wick_vf_all(0.0031308f)), linear * 12.92f,
                          wick_pow(linear, 1.0f / 2.4f) * 1.055f - 0.055f);
}

#endif
