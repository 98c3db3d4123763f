#include "floor.h"

#include "base/lanes.h"

WICK_INLINE void step_axis(float *position, float *velocity, float seconds)
{
    wick_vf speed = wick_vf_load(velocity) + seconds;
    wick_vf_store(velocity, speed);
    wick_vf_store(position, wick_vf_load(position) + speed * seconds);
}

static void step(floor_particles particles, float seconds)
{
    // A local copy cannot alias the stores, so its pointers stay in registers.
    const floor_particles local = particles;
    for (size_t i = 0; i < local.count; i += WICK_LANES) {
        step_axis(local.position[0] + i, local.velocity[0] + i, seconds);
        step_axis(local.position[1] + i, local.velocity[1] + i, seconds);
        step_axis(local.position[2] + i, local.velocity[2] + i, seconds);
        wick_vf_store(local.age + i, wick_vf_load(local.age + i) + seconds);
    }
}

const floor_kernels WICK_KERNEL(floor_kernels) = {step};
