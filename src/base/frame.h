// Rotations, and frames: a rotation and a scale, then a shift.
#ifndef WICK_BASE_FRAME_H
#define WICK_BASE_FRAME_H

#include "base/lanes_vec3.h"
#include "base/maths.h"
#include "base/vec3.h"

#define WICK_UPRIGHT ((wick_quat){0, 0, 0, 1})
#define WICK_SAME_FRAME ((wick_frame){{0, 0, 0}, {0, 0, 0, 1}, 1})

typedef struct wick_frame {
    wick_vec3 position;
    wick_quat rotation; // Of length 1.
    float scale;
} wick_frame;

typedef struct wick_vquat {
    wick_vf x, y, z, w;
} wick_vquat;

static inline bool wick_quat_turns(wick_quat q)
{
    return q.x != 0 || q.y != 0 || q.z != 0;
}

static inline bool wick_quat_equal(wick_quat a, wick_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline wick_quat wick_quat_inverse(wick_quat q)
{
    return (wick_quat){-q.x, -q.y, -q.z, q.w};
}

// `second` after `first`.
static inline wick_quat wick_quat_product(wick_quat second, wick_quat first)
{
    wick_vec3 a = {second.x, second.y, second.z}, b = {first.x, first.y, first.z};
    wick_vec3 v = wick_vec3_step(wick_vec3_step(wick_vec3_cross(a, b), a, first.w), b, second.w);
    return (wick_quat){v.x, v.y, v.z, second.w * first.w - wick_vec3_dot(a, b)};
}

// All zeros if `q` is that, or is not finite.
static inline wick_quat wick_quat_normalize(wick_quat q)
{
    double length = sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w);
    if (!(length > 0 && isfinite(length))) {
        return (wick_quat){0};
    }
    return (wick_quat){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length), (float)(q.w / length)};
}

static inline bool wick_quat_is_rotation(wick_quat q)
{
    return !wick_quat_equal(wick_quat_normalize(q), (wick_quat){0});
}

WICK_INLINE wick_vquat wick_vquat_all(wick_quat q)
{
    return (wick_vquat){wick_vf_all(q.x), wick_vf_all(q.y), wick_vf_all(q.z), wick_vf_all(q.w)};
}

// Part of the way from `a` to `b`, whose dot product is not negative. Angles up to 45° keep pace to a third of a
// degree.
WICK_INLINE wick_vquat wick_vquat_between(wick_quat a, wick_quat b, wick_vf share)
{
    wick_vquat q = {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share,
                    a.w + (b.w - a.w) * share};
    wick_vf length = wick_vf_sqrt((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return (wick_vquat){q.x / length, q.y / length, q.z / length, q.w / length};
}

WICK_INLINE wick_vf3 wick_vf3_turn(wick_vquat q, wick_vf3 v)
{
    wick_vf x = (q.y * v.z - q.z * v.y) * 2.0f, y = (q.z * v.x - q.x * v.z) * 2.0f, z = (q.x * v.y - q.y * v.x) * 2.0f;
    return (wick_vf3){v.x + (q.w * x + (q.y * z - q.z * y)), v.y + (q.w * y + (q.z * x - q.x * z)),
                      v.z + (q.w * z + (q.x * y - q.y * x))};
}

#if WICK_LANES == 1
static inline wick_vec3 wick_vec3_turn(wick_quat q, wick_vec3 v)
{
    if (!wick_quat_turns(q)) {
        return v;
    }
    wick_vf3 turned = wick_vf3_turn(wick_vquat_all(q), (wick_vf3){v.x, v.y, v.z});
    return (wick_vec3){turned.x, turned.y, turned.z};
}

// `axis` is of length 1.
static inline wick_quat wick_quat_about(wick_vec3 axis, float degrees)
{
    wick_vec3 v = wick_vec3_scale(axis, wick_sin(degrees / 720));
    return (wick_quat){v.x, v.y, v.z, wick_cos(degrees / 720)};
}

// About x, then y, then z.
static inline wick_quat wick_quat_from_angles(wick_vec3 degrees)
{
    if (wick_vec3_equal(degrees, (wick_vec3){0})) {
        return WICK_UPRIGHT;
    }
    wick_quat x = wick_quat_about((wick_vec3){1, 0, 0}, degrees.x),
              y = wick_quat_about((wick_vec3){0, 1, 0}, degrees.y);
    return wick_quat_normalize(
        wick_quat_product(wick_quat_about((wick_vec3){0, 0, 1}, degrees.z), wick_quat_product(y, x)));
}

static inline wick_vec3 wick_frame_vector(const wick_frame *frame, wick_vec3 v)
{
    return wick_vec3_scale(wick_vec3_turn(frame->rotation, v), frame->scale);
}

static inline wick_vec3 wick_frame_point(const wick_frame *frame, wick_vec3 point)
{
    return wick_vec3_add(frame->position, wick_frame_vector(frame, point));
}

static inline wick_frame wick_frame_inverse(const wick_frame *frame)
{
    wick_frame inverse = {.rotation = wick_quat_inverse(frame->rotation), .scale = 1 / frame->scale};
    inverse.position = wick_vec3_scale(wick_frame_vector(&inverse, frame->position), -1);
    return inverse;
}

// `second` after `first`.
static inline wick_frame wick_frame_product(const wick_frame *second, const wick_frame *first)
{
    return (wick_frame){wick_frame_point(second, first->position), wick_quat_product(second->rotation, first->rotation),
                        second->scale * first->scale};
}
#endif

#endif
