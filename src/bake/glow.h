// How far glow reaches depends on its brightness, which only pictures can tell. Small ones of the first frames will do.
#ifndef WICK_BAKE_GLOW_H
#define WICK_BAKE_GLOW_H

#include <wick/bake.h>

#include "bake/eye.h"

// Widens an orthographic camera that holds the sprites until it holds their glow too. The rest is as for
// wick_bake_camera.
bool wick_make_room_for_glow(const wick_world *world, wick_frames frames, float aspect, wick_eye *eye,
                             wick_camera *camera, wick_error *error);

#endif
