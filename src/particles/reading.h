// Looking at a particle layer without changing it: counts, hashes, bounds and sprites.
#ifndef WICK_PARTICLES_READING_H
#define WICK_PARTICLES_READING_H

#include "particles/instant.h"

// Takes (x, y, z) to x × axes[0] + y × axes[1] + z × axes[2], and adds `shift` to a point.
typedef struct wick_transform {
    wick_vec3 axes[3], shift;
} wick_transform;

// How a layer's particles become sprites.
typedef struct wick_packing {
    wick_instant instant;
    const wick_placement *placement;
    wick_vec3 origin; // In place of the placement's.
    bool local;       // If set, `to_host` follows the placing.
    wick_transform to_host;
} wick_packing;

typedef struct wick_sprite_kernels {
    size_t (*count)(const wick_particles *layer, const wick_block *block, const wick_instant *instant);

    // Fills `points` from the WICK_POINT_COUNT places that start at `first`.
    void (*read)(const wick_particles *layer, const wick_block *block, int first, const wick_instant *instant,
                 wick_points *points);

    // The arrays are padded to whole vectors.
    void (*transform)(const wick_transform *by, bool points, float *x, float *y, float *z, int count);

    // Widens `box` to hold the sprites.
    void (*bound)(const wick_particles *layer, const wick_block *block, const wick_instant *instant, wick_box *box);

    // Writes the sprites of the block's places from `first` up to `end`, from `at` on, and returns the place after
    // them.
    size_t (*pack)(const wick_particles *layer, const wick_block *block, int first, int end,
                   const wick_packing *packing, const wick_sprite_output *output, size_t at);
} wick_sprite_kernels;

WICK_DECLARE_KERNELS(wick_sprite_kernels)

static inline const wick_sprite_kernels *wick_sprite_kernels_of(const wick_particles *layer)
{
    return wick_sprite_kernels_for(layer->base.stage->services->isa);
}

// Writes all of the layer's live particles, and returns how many.
static inline size_t wick_particles_pack(const wick_particles *layer, const wick_packing *packing,
                                         const wick_sprite_output *output)
{
    const wick_sprite_kernels *kernels = wick_sprite_kernels_of(layer);
    size_t count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        count = kernels->pack(layer, block, 0, block->count, packing, output, count);
    }
    return count;
}

// How many ticks one particle still has to live, `lead` ticks before the state's time. It is above 0 for just those
// whom the kernels take to be alive.
static inline float wick_ticks_left(const wick_particles *layer, const wick_block *block, int index, float lead)
{
    const wick_layout *layout = &layer->storage.layout;
    float tick_rate = layer->base.stage->tick_rate;
    float life = wick_column_of(layout, block, WICK_COLUMN_LIFE)[index] * tick_rate;
    float age = wick_column_of(layout, block, WICK_COLUMN_AGE)[index] - lead;
    return life > WICK_SHORTEST_LIFE * tick_rate ? life - age : 0;
}

// The parts of the layer's class that only read it.
size_t wick_particles_count(const wick_layer *base);
size_t wick_particles_count_at(const wick_particles *layer, float lead);
void wick_particles_read(const wick_layer *base, float lead, wick_points_visitor *visit, void *context);
uint64_t wick_particles_hash(const wick_layer *base, uint64_t hash);
wick_box wick_particles_bounds(const wick_layer *base);
void wick_particles_measure(const wick_layer *base, wick_draw_needs *needs);
void wick_particles_draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder);

#endif
