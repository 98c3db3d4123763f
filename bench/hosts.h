// What a host does to a scene in the feature rows, once or in every frame.
#ifndef WICK_BENCH_HOSTS_H
#define WICK_BENCH_HOSTS_H

#include "scene.h"

// Rolling ground under the fountain, of 1,058 or 100,352 triangles.
scene_hook give_small_mesh, give_large_mesh, animate_small_mesh;

scene_hook move_steadily, turn_steadily, emit_by_call, swing_states;
scene_hook add_wind, add_vortex, add_sphere, move_influence;
scene_hook hear_collisions, hear_lives, limit_budget;

// 64 vortices that all move, and 200 spheres on a grid.
scene_hook add_vortices, move_vortices, add_spheres;

#endif
