// Wick's own transcendental functions. libm's differ between platforms; these use only exactly rounded operations.
// Each is good to a few parts in ten million.
#ifndef WICK_BASE_MATHS_H
#define WICK_BASE_MATHS_H

#include "base/lanes.h"

// Angles are in turns, which wrap without error.
WICK_INLINE wick_vf wick_sin(wick_vf turns)
{
    wick_vf angle = turns - wick_vf_round(turns);
    wick_vf size = wick_vf_abs(angle);
    wick_vf x = wick_vf_flip_sign(wick_vf_min(size, 0.5f - size), angle);
    wick_vf x2 = x * x;
    wick_vf x4 = x2 * x2;
    return x * ((6.28318531f - 41.3417022f * x2) +
                x4 * ((81.6052493f - 76.7058598f * x2) + x4 * (42.0586939f - 14.7350000f * x2)));
}

WICK_INLINE wick_vf wick_cos(wick_vf turns)
{
    return wick_sin(0.25f - wick_vf_abs(turns - wick_vf_round(turns)));
}

// The angle of (x, y) from +x, in turns from -0.5 to 0.5, and 0 for the origin. Good to a millionth of a turn.
WICK_INLINE wick_vf wick_angle(wick_vf x, wick_vf y)
{
    wick_vf across = wick_vf_abs(x), up = wick_vf_abs(y);
    wick_vf t = wick_vf_min(across, up) / wick_vf_max(wick_vf_max(across, up), wick_vf_all(1e-30f)), t2 = t * t;
    wick_vf tail = 0.0308034f + t2 * (-0.0185309f + t2 * (0.0083800f - 0.0018655f * t2));
    wick_vf turns = t * (0.1591513f + t2 * (-0.0529387f + t2 * tail));
    turns = wick_vf_select(wick_vf_less(across, up), 0.25f - turns, turns);
    turns = wick_vf_select(wick_vf_less(x, wick_vf_all(0)), 0.5f - turns, turns);
    return wick_vf_select(wick_vf_less(y, wick_vf_all(0)), -turns, turns);
}

// 2^x, with x held between -126 and 127.
WICK_INLINE wick_vf wick_exp2(wick_vf x)
{
    x = wick_vf_clamp(x, -126.0f, 127.0f);
    wick_vf whole = wick_vf_round(x);
    wick_vf f = x - whole;
    wick_vf f2 = f * f;
    wick_vf high =
        (0.240226507f + 0.0555033250f * f) + f2 * ((0.00961812911f + 0.00133988750f * f) + 0.000154700f * f2);
    wick_vf power = wick_vf_from_bits((wick_vu)(wick_vf_to_int(whole) + 127) << 23);
    return (1.0f + (0.693147181f * f + f2 * high)) * power;
}

WICK_INLINE wick_vf wick_exp(wick_vf x)
{
    return wick_exp2(x * 1.44269504f);
}

// The natural logarithm of a positive, normal number.
WICK_INLINE wick_vf wick_log(wick_vf x)
{
    // Split into a power of two and a factor between 1/√2 and √2.
    wick_vu shifted = wick_vf_bits(x) + (0x3f800000U - 0x3f3504f3U);
    wick_vf power = wick_vi_to_float((wick_vi)(shifted >> 23) - 127);
    wick_vf factor = wick_vf_from_bits((shifted & 0x007fffffU) + 0x3f3504f3U);
    wick_vf s = (factor - 1.0f) / (factor + 1.0f);
    wick_vf s2 = s * s;
    return power * 0.693147181f + s * ((2.0f + 0.666666667f * s2) + s2 * s2 * (0.4f + 0.291f * s2));
}

// base^exponent for a positive exponent. A base at or below 0 gives 0.
WICK_INLINE wick_vf wick_pow(wick_vf base, float exponent)
{
    wick_vf least = wick_vf_all(0x1p-126f);
    return wick_vf_where(wick_vf_less(least, base), wick_exp(wick_log(wick_vf_max(base, least)) * exponent));
}

// 0 up to `from`, 1 from `to` on, and an S between.
WICK_INLINE wick_vf wick_smoothstep(float from, float to, wick_vf x)
{
    wick_vf t = wick_vf_clamp((x - from) * (1.0f / (to - from)), 0.0f, 1.0f);
    return t * t * (3.0f - (t + t));
}

WICK_INLINE wick_vf wick_mix(wick_vf a, wick_vf b, wick_vf share)
{
    return a + (b - a) * share;
}

#endif
