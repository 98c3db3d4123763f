// Arithmetic on wick_vf3: a point or a direction in each lane.
#ifndef WICK_BASE_LANES_VEC3_H
#define WICK_BASE_LANES_VEC3_H

#include "base/lanes.h"

WICK_INLINE wick_vf3 wick_vf3_all(wick_vec3 v)
{
    return (wick_vf3){wick_vf_all(v.x), wick_vf_all(v.y), wick_vf_all(v.z)};
}

WICK_INLINE wick_vf3 wick_vf3_add(wick_vf3 a, wick_vf3 b)
{
    return (wick_vf3){a.x + b.x, a.y + b.y, a.z + b.z};
}

WICK_INLINE wick_vf3 wick_vf3_subtract(wick_vf3 a, wick_vf3 b)
{
    return (wick_vf3){a.x - b.x, a.y - b.y, a.z - b.z};
}

WICK_INLINE wick_vf3 wick_vf3_scale(wick_vf3 a, wick_vf factor)
{
    return (wick_vf3){a.x * factor, a.y * factor, a.z * factor};
}

// a + b × factor.
WICK_INLINE wick_vf3 wick_vf3_step(wick_vf3 a, wick_vf3 b, wick_vf factor)
{
    return wick_vf3_add(a, wick_vf3_scale(b, factor));
}

WICK_INLINE wick_vf wick_vf3_dot(wick_vf3 a, wick_vf3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WICK_INLINE wick_vf3 wick_vf3_cross(wick_vf3 a, wick_vf3 b)
{
    return (wick_vf3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WICK_INLINE wick_vf3 wick_vf3_select(wick_mask mask, wick_vf3 yes, wick_vf3 no)
{
    return (wick_vf3){wick_vf_select(mask, yes.x, no.x), wick_vf_select(mask, yes.y, no.y),
                      wick_vf_select(mask, yes.z, no.z)};
}

#endif
