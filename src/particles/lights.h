// An instance's lights at the present instant. They have no state: they follow from its clock and its particles.
#ifndef WICK_PARTICLES_LIGHTS_H
#define WICK_PARTICLES_LIGHTS_H

#include "layer/layer.h"

// The most that wick_lights_write can write. It stays the same while the effect is steady.
size_t wick_lights_measure(const wick_stage *stage);

// Writes those that are not dark, in the host's space, and returns how many. The instance has started.
size_t wick_lights_write(const wick_stage *stage, const wick_placement *placement, wick_light *lights);

// What multiplies the lights that ride on nothing, so that they die down with the fire and do not wait for its smoke.
float wick_lights_level(const wick_stage *stage);

#endif
