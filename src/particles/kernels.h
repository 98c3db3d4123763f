// The vector code of births and motion. Each function works on one block.
#ifndef WICK_PARTICLES_KERNELS_H
#define WICK_PARTICLES_KERNELS_H

#include "particles/sweep.h"

#define WICK_BIRTH_COUNT 256

// What newborns need that their columns do not hold.
typedef struct wick_births {
    uint32_t keys[WICK_BIRTH_COUNT + WICK_MAX_LANES];
    uint32_t ordinals[WICK_BIRTH_COUNT + WICK_MAX_LANES];
    float normals[3][WICK_BIRTH_COUNT + WICK_MAX_LANES];   // Only at collisions: those of wick_source.
    float rotations[4][WICK_BIRTH_COUNT + WICK_MAX_LANES]; // Likewise, once the host has asked for a burst.
    int first, count;                                      // In the block.
} wick_births;

typedef struct wick_enroll_kernels {
    // Gives the newborns their keys, ids and ages, and what they get from their source. `births` has its `first` and
    // `count`, and `birth` is the first one's place in the slice.
    void (*enroll)(const wick_particles *layer, wick_block *block, size_t birth, wick_births *births);
} wick_enroll_kernels;

typedef struct wick_birth_kernels {
    // The newborns have their age, and their emitter's position and velocity. This draws all else.
    void (*launch)(const wick_particles *layer, wick_block *block, const wick_births *births);
} wick_birth_kernels;

typedef struct wick_motion_kernels {
    // Moves `count` on by a tick, and returns how many of them have expired. Newborns move by their age, and give 0.
    int (*advance)(const wick_particles *layer, wick_block *block, int first, int count, bool newborn);

    // The same in a steered layer. It fills in the sweep's arrays, and sets the drift.
    int (*advance_sweep)(wick_sweep *sweep);

    // Copies those of the first `count` in `from` that have not expired to `to`, from place `at` on, and returns the
    // place after them. The two blocks may be one.
    int (*compact)(const wick_particles *layer, wick_block *to, int at, const wick_block *from, int count);
} wick_motion_kernels;

WICK_DECLARE_KERNELS(wick_enroll_kernels)
WICK_DECLARE_KERNELS(wick_birth_kernels)
WICK_DECLARE_KERNELS(wick_motion_kernels)

// Does what wick_storage_plan laid down for `block`, and moves it on if a tick begins. It is a wick_job_function.
void wick_particles_run_block(void *owner, void *part);

#endif
