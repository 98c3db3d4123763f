// Changing the order of sprites that are already written.
#ifndef WICK_DRAW_ORDERING_H
#define WICK_DRAW_ORDERING_H

#include "base/lanes.h"
#include "base/radix.h"
#include "draw/builder.h"

// A float's bits, rearranged so that they fall as it rises.
WICK_INLINE wick_vu wick_far_first_key(wick_vf depth)
{
    wick_vu bits = wick_vf_bits(depth + 0.0f);
    return bits ^ ((bits >> 31) - 1U) >> 1;
}

typedef struct wick_order_kernels {
    wick_key_span (*span)(const uint32_t *keys, size_t count);

    // Writes whole vectors of the keys that the row `depth` gives the sprites.
    wick_key_span (*key)(const wick_batch *batch, const float depth[4], uint32_t *keys);
} wick_order_kernels;

WICK_DECLARE_KERNELS(wick_order_kernels)

// For sprites with colors.
void wick_reverse_sprites(const wick_sprite_output *sprites, size_t count);

static inline size_t wick_sorting_bytes(size_t sprites)
{
    return sprites > 0 ? (3 * sprites + WICK_MAX_LANES) * sizeof(uint32_t) : 0;
}

// Sorts each batch whose look asked for it, from far to near. Sprites at one depth keep their order.
void wick_sort_batches(wick_builder *builder, wick_isa isa);

#endif
