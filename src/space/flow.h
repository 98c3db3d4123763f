// A grid of velocities, and the velocity at any point of it.
#ifndef WICK_SPACE_FLOW_H
#define WICK_SPACE_FLOW_H

#include "base/maths.h"

// Cell (x, y, z) reaches from that point to (x + 1, y + 1, z + 1). `velocity[axis]` holds the part along that axis, at
// the middle of each cell's lower face across it. A depth of 1 has no part along z.
typedef struct wick_flow {
    const float *velocity[3];
    int size[3];    // At least 2, but for a depth of 1.
    int strides[3]; // From a cell to the next along each axis.
} wick_flow;

WICK_INLINE wick_vf wick_flow_along_row(const float *values, wick_vi index, wick_vf share)
{
    return wick_mix(wick_vf_gather(values, index), wick_vf_gather(values + 1, index), share);
}

// One part of the velocity at points given in cells. Beyond the grid it is as at the nearest side.
WICK_INLINE wick_vf wick_flow_part(const wick_flow *flow, int part, wick_vf3 place)
{
    const wick_vf places[3] = {place.x, place.y, place.z};
    const int axes = flow->size[2] > 1 ? 3 : 2;
    wick_vf shares[3] = {0}, levels[2] = {0};
    wick_vi index = wick_vi_all(0);
    if (part >= axes) {
        return wick_vf_all(0);
    }
    for (int axis = 0; axis < axes; axis++) {
        float last = (float)(flow->size[axis] - 1);
        wick_vf at = wick_vf_clamp(places[axis] - (axis == part ? 0.0f : 0.5f), 0, last);
        wick_vi whole = wick_vf_to_int(wick_vf_min(at, wick_vf_all(last - 1)));
        shares[axis] = at - wick_vi_to_float(whole);
        index += whole * flow->strides[axis];
    }
    for (int level = 0; level < axes - 1; level++) {
        const float *values = flow->velocity[part] + level * flow->strides[2];
        levels[level] = wick_mix(wick_flow_along_row(values, index, shares[0]),
                                 wick_flow_along_row(values + flow->strides[1], index, shares[0]), shares[1]);
    }
    return wick_mix(levels[0], levels[1], shares[2]);
}

#endif
