// The floor: the least that a frame of particles could cost, one pass that reads and rewrites seven floats for each.
#ifndef WICK_BENCH_FLOOR_H
#define WICK_BENCH_FLOOR_H

#include "base/isa.h"

typedef struct floor_particles {
    size_t count; // A multiple of WICK_MAX_LANES.
    float *position[3], *velocity[3], *age;
} floor_particles;

typedef struct floor_kernels {
    void (*step)(floor_particles particles, float seconds);
} floor_kernels;

WICK_DECLARE_KERNELS(floor_kernels)

floor_particles floor_create(size_t count);
void floor_destroy(floor_particles particles);

// Nanoseconds for each particle and frame.
double floor_time(floor_particles particles, wick_isa isa, int frames);

#endif
