// Between an effect's axes (right-handed, +Y up) and the host's.
#ifndef WICK_DRAW_AXES_H
#define WICK_DRAW_AXES_H

#include <wick/draw.h>

// The effect's x is the host's. Its y and z may trade places and change sign.
typedef struct wick_axes {
    bool swapped;
    float sign_y, sign_z;
} wick_axes;

static inline wick_axes wick_axes_of(const wick_space *space)
{
    bool swapped = space->up == WICK_AXIS_Z || space->up == WICK_AXIS_NEGATIVE_Z;
    float sign_y = space->up == WICK_AXIS_Y || space->up == WICK_AXIS_Z ? 1.0f : -1.0f;
    return (wick_axes){swapped, sign_y, swapped == space->left_handed ? sign_y : -sign_y};
}

static inline wick_vec3 wick_axes_to_host(wick_axes axes, wick_vec3 v, float scale)
{
    float y = v.y * (axes.sign_y * scale), z = v.z * (axes.sign_z * scale);
    return (wick_vec3){v.x * scale, axes.swapped ? z : y, axes.swapped ? y : z};
}

// `scale` is the same as for the other direction. Adding 0 turns -0 into 0, which keeps hashes alike in every space.
static inline wick_vec3 wick_axes_from_host(wick_axes axes, wick_vec3 v, float scale)
{
    return (wick_vec3){v.x / scale + 0.0f, (axes.swapped ? v.z : v.y) * axes.sign_y / scale + 0.0f,
                       (axes.swapped ? v.y : v.z) * axes.sign_z / scale + 0.0f};
}

// In a mirrored space, the same rotation is about the opposite axis.
static inline wick_quat wick_axes_rotation_from_host(wick_axes axes, wick_quat q)
{
    float handedness = axes.sign_y * axes.sign_z * (axes.swapped ? -1.0f : 1.0f);
    wick_vec3 v = wick_axes_from_host(axes, (wick_vec3){q.x, q.y, q.z}, handedness);
    return (wick_quat){v.x, v.y, v.z, q.w};
}

#endif
