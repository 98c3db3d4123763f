// Looking at a particle layer without changing it: counts, hashes, bounds and sprites.
#ifndef WICK_PARTICLES_READING_H
#define WICK_PARTICLES_READING_H

#include "particles/instant.h"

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

WICK_DECLARE_KERNELS(wick_sprite_kernels)

// The parts of the layer's class that only read it.
size_t wick_particles_count(const wick_layer *base);
size_t wick_particles_count_at(const wick_particles *layer, float lead);
void wick_particles_read(const wick_layer *base, float lead, wick_points_visitor *visit, void *context);
uint64_t wick_particles_hash(const wick_layer *base, uint64_t hash);
wick_box wick_particles_bounds(const wick_layer *base);
void wick_particles_measure(const wick_layer *base, wick_draw_needs *needs);
void wick_particles_draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder);

#endif
