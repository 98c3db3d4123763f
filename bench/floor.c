#include "floor.h"

#include <stdlib.h>
#include <string.h>

#include "bench.h"

enum {
    ARRAYS = 7,
    PAGE_FLOATS = 1024,
    // Arrays that began at the same place in a page would compete for the same cache sets, and slow the floor.
    STAGGER_FLOATS = 144,
};

floor_particles floor_create(size_t count)
{
    size_t stride = WICK_ROUND_UP(count, PAGE_FLOATS) + STAGGER_FLOATS;
    size_t bytes = ARRAYS * stride * sizeof(float);
    float *memory = aligned_alloc(64, bytes);
    if (!memory) {
        die("out of memory");
    }
    memset(memory, 0, bytes);
    floor_particles particles = {.count = WICK_ROUND_UP(count, WICK_MAX_LANES), .age = memory};
    for (int axis = 0; axis < 3; axis++) {
        particles.position[axis] = memory + (1 + axis) * stride;
        particles.velocity[axis] = memory + (4 + axis) * stride;
    }
    return particles;
}

void floor_destroy(floor_particles particles)
{
    free(particles.age);
}

double floor_time(floor_particles particles, wick_isa isa, int frames)
{
    const floor_kernels *kernels = floor_kernels_for(isa);
    kernels->step(particles, (float)FRAME_SECONDS); // Brings the arrays back into the cache.
    double start = nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        kernels->step(particles, (float)FRAME_SECONDS);
    }
    return (nanoseconds() - start) / frames / (double)particles.count;
}
