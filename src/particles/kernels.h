// The particle layer's vector code. Each function works on one block.
#ifndef WICK_PARTICLES_KERNELS_H
#define WICK_PARTICLES_KERNELS_H

#include "particles/instant.h"

#define WICK_BIRTH_COUNT 256

// What newborns need that their columns do not hold.
typedef struct wick_births {
    uint32_t keys[WICK_BIRTH_COUNT + WICK_MAX_LANES];
    uint32_t ordinals[WICK_BIRTH_COUNT + WICK_MAX_LANES];
    int first, count; // In the block.
} wick_births;

typedef struct wick_birth_kernels {
    // The newborns have their age, and their emitter's position and velocity. This draws all else.
    void (*launch)(const wick_particles *layer, wick_block *block, const wick_births *births);
} wick_birth_kernels;

typedef struct wick_motion_kernels {
    // Moves the first `count` on by a tick, and returns how many of them have expired.
    int (*advance)(const wick_particles *layer, wick_block *block, int count);

    // Moves newborns on by their age, to the tick's end.
    void (*catch_up)(const wick_particles *layer, wick_block *block, int first, int count);

    // Copies those of the first `count` in `from` that have not expired to `to`, from place `at` on, and returns the
    // place after them. The two blocks may be one.
    int (*compact)(const wick_particles *layer, wick_block *to, int at, const wick_block *from, int count);
} wick_motion_kernels;

typedef struct wick_sprite_kernels {
    size_t (*count)(const wick_particles *layer, const wick_block *block, const wick_instant *instant);

    // Fills `points` from the WICK_POINT_COUNT places that start at `first`.
    void (*read)(const wick_particles *layer, const wick_block *block, int first, const wick_instant *instant,
                 wick_points *points);

    // Widens `box` to hold the sprites.
    void (*bound)(const wick_particles *layer, const wick_block *block, const wick_instant *instant, wick_box *box);

    // Writes sprites from place `at` on, and returns the place after them.
    size_t (*pack)(const wick_particles *layer, const wick_block *block, const wick_instant *instant,
                   const wick_placement *placement, const wick_sprite_output *output, size_t at);
} wick_sprite_kernels;

WICK_DECLARE_KERNELS(wick_birth_kernels)
WICK_DECLARE_KERNELS(wick_motion_kernels)
WICK_DECLARE_KERNELS(wick_sprite_kernels)

// Does what wick_storage_plan laid down for `block`, and moves it on if a tick begins. It is a wick_job_function.
void wick_particles_run_block(void *owner, void *part);

// The parts of the layer's class that only read it.
size_t wick_particles_count(const wick_layer *base);
void wick_particles_read(const wick_layer *base, float lead, wick_points_visitor *visit, void *context);
uint64_t wick_particles_hash(const wick_layer *base, uint64_t hash);
wick_box wick_particles_bounds(const wick_layer *base);
void wick_particles_measure(const wick_layer *base, wick_draw_needs *needs);
void wick_particles_draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder);

#endif
