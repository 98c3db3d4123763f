// A collider as it stands in a layer for one tick, and the geometry that kernels share.
//
// A gap is the distance from an obstacle's surface, less the particle's radius. Paths are stopped at a gap of one
// `skin`, which is far more than any rounding error, so the side that a particle is on is never in doubt.
#ifndef WICK_SPACE_OBSTACLE_H
#define WICK_SPACE_OBSTACLE_H

#include "base/box.h"
#include "effect/collider_description.h"

// In skins. A gap from LOWEST to HIGHEST counts as touching, and any other that should be is set to RESTING.
#define WICK_LOWEST_GAP 1.25f
#define WICK_RESTING_GAP 1.5f
#define WICK_HIGHEST_GAP 2.5f

// Keeps a divisor away from 0.
#define WICK_TINY 1e-30f

typedef struct wick_obstacle {
    wick_box bounds; // In the layer, around everywhere that a particle could touch it in this tick.
    wick_collider_type type;
    wick_response response;
    bool inside;
    bool moves, turned, turns; // Whether it changes in this tick, has other axes than the layer, and changes those.
    bool bottomless;           // A box that lies flat in a planar effect, so that its Z faces do not count.
    wick_frame before, after;  // From its own space, at the tick's two ends. Only a mesh is scaled by them.
    wick_vec3 normal;          // Plane. Of length 1.
    wick_vec3 half;            // Half a box's size, or a sphere's radius three times.
    wick_vec3 depth;           // In a planar effect, the layer's Z in its own space. Otherwise 0.
    float radius;              // The particles'.
    float skin, bounce, friction;
    float rate; // Turns its movement in this tick into a velocity.
} wick_obstacle;

// Whether everything but the obstacle itself is solid, or half of everything.
WICK_INLINE bool wick_obstacle_is_endless(const wick_obstacle *self)
{
    return self->inside || self->type == WICK_COLLIDER_PLANE;
}

typedef struct wick_pose {
    wick_vf3 position;
    wick_vquat rotation;
} wick_pose;

WICK_INLINE wick_pose wick_pose_of(const wick_frame *frame)
{
    return (wick_pose){wick_vf3_all(frame->position), wick_vquat_all(frame->rotation)};
}

// When `share` of the tick has gone.
WICK_INLINE wick_pose wick_pose_at(const wick_obstacle *self, wick_vf share)
{
    wick_pose pose = wick_pose_of(&self->after);
    if (self->moves) {
        pose.position =
            wick_vf3_step(wick_vf3_scale(pose.position, share), wick_vf3_all(self->before.position), 1.0f - share);
    }
    if (self->turns) {
        pose.rotation = wick_vquat_between(self->before.rotation, self->after.rotation, share);
    }
    return pose;
}

WICK_INLINE wick_vf3 wick_point_to_obstacle(const wick_obstacle *self, wick_pose pose, wick_vf3 point)
{
    wick_vf3 offset = wick_vf3_subtract(point, pose.position);
    pose.rotation.w = -pose.rotation.w;
    return self->turned ? wick_vf3_turn(pose.rotation, offset) : offset;
}

WICK_INLINE wick_vf3 wick_vector_to_layer(const wick_obstacle *self, wick_pose pose, wick_vf3 vector)
{
    return self->turned ? wick_vf3_turn(pose.rotation, vector) : vector;
}

WICK_INLINE wick_vf3 wick_point_to_layer(const wick_obstacle *self, wick_pose pose, wick_vf3 point)
{
    return wick_vf3_add(pose.position, wick_vector_to_layer(self, pose, point));
}

WICK_INLINE wick_vf3 wick_vf3_abs(wick_vf3 v)
{
    return (wick_vf3){wick_vf_abs(v.x), wick_vf_abs(v.y), wick_vf_abs(v.z)};
}

WICK_INLINE wick_vf3 wick_vf3_where(wick_mask mask, wick_vf3 v)
{
    return (wick_vf3){wick_vf_where(mask, v.x), wick_vf_where(mask, v.y), wick_vf_where(mask, v.z)};
}

WICK_INLINE wick_vf wick_vf3_largest(wick_vf3 v)
{
    return wick_vf_max(wick_vf_max(v.x, v.y), v.z);
}

// Three rows of numbers, `stride` apart.
WICK_INLINE wick_vf3 wick_vf3_load_rows(const float *x, ptrdiff_t stride)
{
    return (wick_vf3){wick_vf_load(x), wick_vf_load(x + stride), wick_vf_load(x + 2 * stride)};
}

WICK_INLINE void wick_vf3_store_rows(float *x, ptrdiff_t stride, wick_vf3 v)
{
    wick_vf_store(x, v.x);
    wick_vf_store(x + stride, v.y);
    wick_vf_store(x + 2 * stride, v.z);
}

// `bits` is from wick_mask_bits, and is not 0.
WICK_INLINE int wick_first_lane(unsigned bits)
{
    return wick_count_lanes(~bits & (bits - 1));
}

WICK_INLINE wick_mask wick_span_overlaps(wick_vf a, wick_vf b, float low, float high)
{
    return wick_vf_at_most(wick_vf_min(a, b), wick_vf_all(high)) & wick_vf_at_most(wick_vf_all(low), wick_vf_max(a, b));
}

// Whether the box around a path overlaps `box`.
WICK_INLINE wick_mask wick_path_overlaps(wick_vf3 from, wick_vf3 to, const wick_box *box)
{
    return wick_span_overlaps(from.x, to.x, box->low.x, box->high.x) &
           wick_span_overlaps(from.y, to.y, box->low.y, box->high.y) &
           wick_span_overlaps(from.z, to.z, box->low.z, box->high.z);
}

// A particle's center is near the surface within this. One that rests on it is not.
WICK_INLINE float wick_margin_of(const wick_obstacle *self)
{
    return self->radius + self->skin * (self->response == WICK_RESPONSE_SENSE ? WICK_HIGHEST_GAP : 1.125f);
}

// A quick test of a path in the obstacle's space. `type` is the obstacle's.
WICK_INLINE wick_mask wick_path_is_near(const wick_obstacle *self, wick_collider_type type, wick_vf3 from, wick_vf3 to)
{
    float margin = wick_margin_of(self);
    wick_vec3 half = wick_vec3_step(self->half, (wick_vec3){1, 1, 1}, self->inside ? -margin : margin);
    if (type == WICK_COLLIDER_PLANE) {
        wick_vf3 normal = wick_vf3_all(self->normal);
        return wick_vf_less(wick_vf_min(wick_vf3_dot(from, normal), wick_vf3_dot(to, normal)), wick_vf_all(margin));
    }
    if (type == WICK_COLLIDER_SPHERE) {
        wick_vf a = wick_vf3_dot(from, from), b = wick_vf3_dot(to, to), limit = wick_vf_all(half.x * fabsf(half.x));
        wick_vf3 way = wick_vf3_subtract(to, from);
        return self->inside ? wick_vf_less(limit, wick_vf_max(a, b))
                            : wick_vf_less(wick_vf_min(a, b) - wick_vf3_dot(way, way) * 0.3f, limit);
    }
    if (type == WICK_COLLIDER_BOX && self->inside) {
        wick_vf3 a = wick_vf3_subtract(wick_vf3_abs(from), wick_vf3_all(half));
        wick_vf3 b = wick_vf3_subtract(wick_vf3_abs(to), wick_vf3_all(half));
        return wick_vf_less(wick_vf_all(0), wick_vf_max(wick_vf3_largest(a), wick_vf3_largest(b)));
    }
    return type == WICK_COLLIDER_BOX ? wick_path_overlaps(from, to, &(wick_box){wick_vec3_scale(half, -1), half})
                                     : wick_vi_all(-1);
}

// Whether a whole path is well within a solid. As they are convex, its ends decide.
WICK_INLINE wick_mask wick_path_is_deep(const wick_obstacle *self, wick_collider_type type, wick_vf3 from, wick_vf3 to)
{
    float margin = wick_margin_of(self);
    if (self->inside || type == WICK_COLLIDER_MESH) {
        return wick_vi_all(0);
    }
    if (type == WICK_COLLIDER_PLANE) {
        wick_vf3 normal = wick_vf3_all(self->normal);
        return wick_vf_less(wick_vf_max(wick_vf3_dot(from, normal), wick_vf3_dot(to, normal)), wick_vf_all(-margin));
    }
    wick_vf3 half = wick_vf3_all(wick_vec3_step(self->half, (wick_vec3){1, 1, 1}, -margin));
    if (type == WICK_COLLIDER_SPHERE) {
        return wick_vf_less(wick_vf_max(wick_vf3_dot(from, from), wick_vf3_dot(to, to)), half.x * wick_vf_abs(half.x));
    }
    return wick_vf_less(wick_vf_max(wick_vf3_largest(wick_vf3_subtract(wick_vf3_abs(from), half)),
                                    wick_vf3_largest(wick_vf3_subtract(wick_vf3_abs(to), half))),
                        wick_vf_all(0));
}

// The nearest part of a surface. The normal points away from the solid side.
typedef struct wick_probe {
    wick_vf gap;
    wick_vf3 normal;
} wick_probe;

// At the very center, the way out is up.
WICK_INLINE wick_probe wick_probe_ball(wick_vf3 offset, wick_vf radius)
{
    wick_vf length = wick_vf_sqrt(wick_vf3_dot(offset, offset));
    wick_vf3 normal = wick_vf3_scale(offset, 1.0f / wick_vf_max(length, wick_vf_all(WICK_TINY)));
    wick_mask central = wick_vf_less(length, wick_vf_all(1e-15f));
    return (wick_probe){length - radius, wick_vf3_select(central, wick_vf3_all((wick_vec3){0, 1, 0}), normal)};
}

// The axis on which `values` is largest, pointing the way that `signs` does.
WICK_INLINE wick_vf3 wick_leading_axis(wick_vf3 values, wick_vf3 signs)
{
    wick_vf most = wick_vf3_largest(values), one = wick_vf_all(1);
    wick_mask y = wick_vf_at_most(most, values.y), x = ~y & wick_vf_at_most(most, values.x);
    return (wick_vf3){wick_vf_where(x, wick_vf_flip_sign(one, signs.x)),
                      wick_vf_where(y, wick_vf_flip_sign(one, signs.y)),
                      wick_vf_where(~(x | y), wick_vf_flip_sign(one, signs.z))};
}

// Not for meshes. `point` is in the obstacle's space, and `type` is the obstacle's.
WICK_INLINE wick_probe wick_obstacle_probe(const wick_obstacle *self, wick_collider_type type, wick_vf3 point)
{
    wick_probe probe;
    if (type == WICK_COLLIDER_PLANE) {
        probe.normal = wick_vf3_all(self->normal);
        probe.gap = wick_vf3_dot(point, probe.normal) - self->radius;
        return probe;
    }
    if (type == WICK_COLLIDER_SPHERE) {
        probe = wick_probe_ball(point, wick_vf_all(self->half.x));
    } else {
        wick_vf3 gaps = wick_vf3_subtract(wick_vf3_abs(point), wick_vf3_all(self->half));
        if (self->bottomless) {
            wick_mask within = wick_vf_less(gaps.z, wick_vf_all(self->inside ? INFINITY : self->radius));
            gaps.z = wick_vf_select(within, wick_vf_all(-INFINITY), gaps.z);
        }
        probe = (wick_probe){wick_vf3_largest(gaps), wick_leading_axis(gaps, point)};
    }
    if (self->inside) {
        probe = (wick_probe){-probe.gap, {-probe.normal.x, -probe.normal.y, -probe.normal.z}};
    }
    probe.gap -= self->radius;
    return probe;
}

#endif
