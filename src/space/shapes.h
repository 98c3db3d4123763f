// Places in a shape and directions in a cone, each spread uniformly, a vector at a time.
#ifndef WICK_SPACE_SHAPES_H
#define WICK_SPACE_SHAPES_H

#include "base/lanes_vec3.h"
#include "space/values.h"

// An even Gaussian leaves out the farthest tenth, whose lone particles would defeat its purpose.
#define WICK_EVEN_GAUSSIAN_SHARE 0.9f

#define WICK_EVEN_SQUARE_STEP 0xc13fa9a9U // The first of the two in wick_shape_numbers.

typedef struct wick_cone {
    wick_vec3 axis, side, front; // At right angles, of length 1. When planar, `side` is `axis` turned about z.
    float turns;                 // The half-angle.
    float depth;                 // 1 - cos of the half-angle.
    bool planar;
} wick_cone;

wick_cone wick_cone_make(wick_vec3 direction, float spread, bool planar);

// The point of a unit sphere that is `depth` (0 to 2) below its +z pole, and `turns` around it.
WICK_INLINE wick_vf3 wick_sphere_point(wick_vf depth, wick_vf turns)
{
    wick_vf radius = wick_vf_sqrt(wick_vf_max(depth * (2.0f - depth), wick_vf_all(0)));
    return (wick_vf3){radius * wick_cos(turns), radius * wick_sin(turns), 1.0f - depth};
}

// As in wick_cone, for each lane.
typedef struct wick_cone_frame {
    wick_vf3 axis, side, front;
} wick_cone_frame;

WICK_INLINE wick_vf3 wick_cone_spread(const wick_cone *cone, wick_cone_frame frame, wick_vu key)
{
    wick_vf3 axis = frame.axis, side = frame.side, front = frame.front;
    wick_vf share = wick_random(key, WICK_RANDOM_DIRECTION);
    if (cone->planar) {
        wick_vf turns = (share * 2.0f - 1.0f) * cone->turns;
        wick_vf along = wick_cos(turns), across = wick_sin(turns);
        return (wick_vf3){axis.x * along + side.x * across, axis.y * along + side.y * across, axis.z};
    }
    wick_vf3 p = wick_sphere_point(share * cone->depth, wick_random(key, WICK_RANDOM_DIRECTION + 1));
    return wick_vf3_step(wick_vf3_step(wick_vf3_scale(side, p.x), front, p.y), axis, p.z);
}

WICK_INLINE wick_vf3 wick_cone_direction(const wick_cone *cone, wick_vu key)
{
    wick_cone_frame frame = {wick_vf3_all(cone->axis), wick_vf3_all(cone->side), wick_vf3_all(cone->front)};
    return cone->turns == 0 ? frame.axis : wick_cone_spread(cone, frame, key);
}

// Three numbers from 0 to 1. Even ones step by powers of the roots of x³ = x + 1 (for two dimensions) or x⁴ = x + 1
// (for three), which fill a square or a cube without clumps.
WICK_INLINE wick_vf3 wick_shape_numbers(const wick_shape *shape, bool planar, wick_vu key, wick_vu ordinal)
{
    if (!shape->even) {
        return (wick_vf3){wick_random(key, WICK_RANDOM_SHAPE), wick_random(key, WICK_RANDOM_SHAPE + 1),
                          wick_random(key, WICK_RANDOM_SHAPE + 2)};
    }
    bool round =
        shape->type == WICK_SHAPE_SPHERE || shape->type == WICK_SHAPE_CONE || shape->type == WICK_SHAPE_CYLINDER;
    if (!shape->surface && (shape->type == WICK_SHAPE_BOX || shape->custom.extension || (round && !planar))) {
        return (wick_vf3){wick_fraction(ordinal * 0xd1b54a33U), wick_fraction(ordinal * 0xabc98389U),
                          wick_fraction(ordinal * 0x8cb92ba7U)};
    }
    return (wick_vf3){wick_fraction(ordinal * WICK_EVEN_SQUARE_STEP), wick_fraction(ordinal * 0x91e10da5U),
                      wick_vf_all(0)};
}

WICK_INLINE wick_vf wick_shape_turns(const wick_shape *shape, wick_vf share)
{
    return shape->arc < 360 ? share * (shape->arc / 360) : share;
}

WICK_INLINE wick_vf3 wick_ring_point(float inner, float outer, bool planar, wick_vf3 numbers)
{
    wick_vf radius = wick_vf_sqrt(inner * inner + numbers.x * (outer * outer - inner * inner));
    wick_vf x = radius * wick_cos(numbers.y), other = radius * wick_sin(numbers.y), zero = wick_vf_all(0);
    return planar ? (wick_vf3){x, other, zero} : (wick_vf3){x, zero, other};
}

WICK_INLINE wick_vf3 wick_gaussian_point(const wick_shape *shape, bool planar, wick_vu key, wick_vf3 numbers)
{
    wick_vf radius = wick_normal_radius(shape->even ? numbers.x * WICK_EVEN_GAUSSIAN_SHARE : numbers.x);
    wick_vf first = radius * wick_cos(numbers.y), second = radius * wick_sin(numbers.y);
    wick_vf third = wick_random_normal(key, WICK_RANDOM_SHAPE + 3);

    // Only the first two can be even, so they go to the widest axes.
    wick_vec3 sigma = shape->sigma;
    wick_vf3 point = {first, third, second};
    if ((planar && sigma.y >= sigma.z) || (shape->even && sigma.z < sigma.y && sigma.z <= sigma.x)) {
        point = (wick_vf3){first, second, third};
    } else if (shape->even && sigma.x < sigma.y) {
        point = (wick_vf3){third, first, second};
    }
    return (wick_vf3){point.x * sigma.x, point.y * sigma.y, point.z * sigma.z};
}

// For the plain shapes. `ordinal` counts births, for even ones. A solid shape keeps its z when planar: the caller drops
// it from the position, but noise and a flame's sheets still use it.
WICK_INLINE wick_vf3 wick_shape_point(const wick_shape *shape, bool planar, wick_vu key, wick_vu ordinal)
{
    wick_vf3 point = {wick_vf_all(0), wick_vf_all(0), wick_vf_all(0)};
    if (shape->type == WICK_SHAPE_POINT) {
        return point;
    }
    wick_vf3 numbers = wick_shape_numbers(shape, planar, key, ordinal);
    if (shape->type == WICK_SHAPE_LINE) {
        wick_vec3 from = shape->from, to = shape->to;
        point = (wick_vf3){from.x + (to.x - from.x) * numbers.x, from.y + (to.y - from.y) * numbers.x,
                           from.z + (to.z - from.z) * numbers.x};
    } else if (shape->type == WICK_SHAPE_BOX) {
        point = (wick_vf3){(numbers.x - 0.5f) * shape->size.x, (numbers.y - 0.5f) * shape->size.y,
                           (numbers.z - 0.5f) * shape->size.z};
    } else if (shape->type == WICK_SHAPE_GAUSSIAN) {
        point = wick_gaussian_point(shape, planar, key, numbers);
    } else if (shape->type == WICK_SHAPE_SPHERE && !planar) {
        wick_vf radius = (shape->surface ? wick_vf_all(1) : wick_pow(numbers.z, 1.0f / 3)) * shape->radius;
        point = wick_sphere_point(numbers.x * 2.0f, wick_shape_turns(shape, numbers.y));
        point = (wick_vf3){point.x * radius, point.y * radius, point.z * radius};
    } else {
        float inner = shape->type == WICK_SHAPE_SPHERE && shape->surface ? shape->radius : 0;
        if (shape->type == WICK_SHAPE_RING) {
            inner = shape->inner_radius < 0 ? shape->radius : shape->inner_radius;
        }
        numbers.y = wick_shape_turns(shape, numbers.y);
        if (shape->dense_center) {
            // The share of the area that lies within an evenly drawn radius.
            numbers.x *= (2 * inner + numbers.x * (shape->radius - inner)) / WICK_MAX(inner + shape->radius, 1e-20f);
        }
        point = wick_ring_point(inner, shape->radius, planar, numbers);
    }
    return point;
}

#endif
