// Turning a camera into a projection, and culling against one.
#ifndef WICK_DRAW_CAMERA_H
#define WICK_DRAW_CAMERA_H

#include <wick/draw.h>

#include "base/box.h"

// Fails if the camera is not finite, or sees nothing: no field of view, or no direction.
bool wick_projection_make(wick_projection *projection, const wick_camera *camera, const wick_space *space);

// False only if nothing in the box can be seen.
bool wick_projection_sees(const wick_projection *projection, wick_box box);

static inline float wick_row_at(const float row[4], wick_vec3 point)
{
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

// Whether the point is within the frame, or might be if the frame's width is left open.
static inline bool wick_projection_frames(const wick_projection *projection, wick_vec3 point)
{
    float w = wick_row_at(projection->clip_w, point);
    return fabsf(wick_row_at(projection->clip_y, point)) <= w &&
           (projection->fit_width || fabsf(wick_row_at(projection->clip_x, point)) <= w);
}

// The direction in which a camera sees a point p is p × `spread` + `offset`, of no particular length.
typedef struct wick_sight {
    float spread; // 0 if the lines of sight are parallel, and otherwise 1.
    wick_vec3 offset;
} wick_sight;

wick_sight wick_projection_sight(const wick_projection *projection);

#endif
