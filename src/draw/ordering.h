// Changing the order of sprites that are already written.
#ifndef WICK_DRAW_ORDERING_H
#define WICK_DRAW_ORDERING_H

#include "base/lanes.h"
#include "draw/builder.h"

// A float's bits, rearranged so that they fall as it rises.
static inline uint32_t wick_far_first_key(float depth)
{
    uint32_t bits = wick_vf_bits(depth + 0.0f);
    return bits >> 31 ? bits : ~bits & 0x7fffffffU;
}

// For sprites with colors.
void wick_reverse_sprites(const wick_sprite_output *sprites, size_t count);

// Sorts each batch whose look asked for it, from far to near. Sprites at one depth keep their order.
void wick_sort_batches(wick_builder *builder);

#endif
