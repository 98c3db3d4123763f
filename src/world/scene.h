// An instance's scene, as solids.
#ifndef WICK_WORLD_SCENE_H
#define WICK_WORLD_SCENE_H

#include "world/world.h"

// With `culls`, only those that the list's camera may see.
void wick_scene_draw(const wick_world *world, const wick_instance *instance, bool culls, wick_builder *builder);

#endif
