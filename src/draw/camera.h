// Turning a camera into a projection, and culling against one.
#ifndef WICK_DRAW_CAMERA_H
#define WICK_DRAW_CAMERA_H

#include <wick/draw.h>

#include "base/box.h"

// Fails if the camera is not finite, or sees nothing: no field of view, or no direction.
bool wick_projection_make(wick_projection *projection, const wick_camera *camera, const wick_space *space);

// False only if nothing in the box can be seen.
bool wick_projection_sees(const wick_projection *projection, wick_box box);

#endif
