// Random values as hashes of a key and a stream, so that none depends on the order in which they are drawn.
#ifndef WICK_BASE_RANDOM_H
#define WICK_BASE_RANDOM_H

#include "base/maths.h"

// A permutation of the 32-bit numbers. The constants are Chris Wellons's lowbias32.
WICK_INLINE wick_vu wick_scramble(wick_vu x)
{
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

// From 0 up to, but not including, 1.
WICK_INLINE wick_vf wick_fraction(wick_vu bits)
{
    return wick_vi_to_float((wick_vi)(bits >> 8)) * 0x1p-24f;
}

// `key` is already well mixed. Streams with different numbers are independent.
WICK_INLINE wick_vu wick_random_bits(wick_vu key, uint32_t stream)
{
    return wick_scramble(key + stream * 0x9e3779b9U);
}

WICK_INLINE wick_vf wick_random(wick_vu key, uint32_t stream)
{
    return wick_fraction(wick_random_bits(key, stream));
}

// The distance from the center of a 2D normal distribution within which this share of it lies.
WICK_INLINE wick_vf wick_normal_radius(wick_vf share)
{
    return wick_vf_sqrt(wick_vf_abs(wick_log(1.0f - share) * 2.0f));
}

// A normal deviate. Uses `stream` and the one after it.
WICK_INLINE wick_vf wick_random_normal(wick_vu key, uint32_t stream)
{
    return wick_normal_radius(wick_random(key, stream)) * wick_sin(wick_random(key, stream + 1));
}

#endif
