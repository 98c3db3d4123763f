#ifndef WICK_BAKE_FRAMING_H
#define WICK_BAKE_FRAMING_H

#include <wick/bake.h>

// wick_bake_camera, for a caller that is in Wick's floating-point mode and may not show the scenes.
bool wick_fit_camera(const wick_world *world, wick_frames frames, float aspect, bool with_scenes,
                     const wick_world_def *def, wick_camera *camera, wick_error *error);

#endif
