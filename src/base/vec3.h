// Arithmetic on wick_vec3.
#ifndef WICK_BASE_VEC3_H
#define WICK_BASE_VEC3_H

#include <math.h>

#include <wick/base.h>

static inline wick_vec3 wick_vec3_add(wick_vec3 a, wick_vec3 b)
{
    return (wick_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wick_vec3 wick_vec3_subtract(wick_vec3 a, wick_vec3 b)
{
    return (wick_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wick_vec3 wick_vec3_scale(wick_vec3 a, float factor)
{
    return (wick_vec3){a.x * factor, a.y * factor, a.z * factor};
}

// a + b × factor.
static inline wick_vec3 wick_vec3_step(wick_vec3 a, wick_vec3 b, float factor)
{
    return wick_vec3_add(a, wick_vec3_scale(b, factor));
}

static inline float wick_vec3_dot(wick_vec3 a, wick_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wick_vec3 wick_vec3_cross(wick_vec3 a, wick_vec3 b)
{
    return (wick_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// In doubles, so that no finite vector's square overflows or vanishes.
static inline double wick_vec3_length(wick_vec3 a)
{
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

// The zero vector stays zero.
static inline wick_vec3 wick_vec3_normalize(wick_vec3 a)
{
    double length = wick_vec3_length(a);
    return length > 0 ? (wick_vec3){(float)(a.x / length), (float)(a.y / length), (float)(a.z / length)} : a;
}

static inline bool wick_vec3_equal(wick_vec3 a, wick_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool wick_vec3_is_finite(wick_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

// Any number, made safe for the simulation: within ±1e12, and 0 for a NaN.
static inline float wick_tame(float number)
{
    return number >= -1e12f && number <= 1e12f ? number : number > 0 ? 1e12f : number < 0 ? -1e12f : 0;
}

static inline wick_vec3 wick_vec3_tame(wick_vec3 v)
{
    return (wick_vec3){wick_tame(v.x), wick_tame(v.y), wick_tame(v.z)};
}

#endif
