// A ribbon layer's live particles, listed in birth order as the points of its strands.
#ifndef WICK_PARTICLES_STRANDS_H
#define WICK_PARTICLES_STRANDS_H

#include "base/radix.h"
#include "draw/strip.h"
#include "particles/reading.h"

// How many sprites are made at a time.
#define WICK_STRAND_CHUNK 256

typedef struct wick_strand_sprites {
    _Alignas(WICK_ALIGNMENT) float rows[4][WICK_STRAND_CHUNK + WICK_MAX_LANES];
    uint16_t colors[4 * (WICK_STRAND_CHUNK + WICK_MAX_LANES)];
} wick_strand_sprites;

WICK_INLINE wick_sprite_output wick_strand_output(wick_strand_sprites *room)
{
    return (wick_sprite_output){
        .x = room->rows[0], .y = room->rows[1], .z = room->rows[2], .size = room->rows[3], .color = room->colors};
}

// The arrays have room for a vector more.
typedef struct wick_members {
    wick_strip_point *points;
    uint32_t *keys;  // Each one's strand, less `next_strand`. So counted, they rise with the time at which they began.
    uint32_t *slots; // Its block's number times the stride, plus its place there.
    size_t count;
    wick_key_span span;
    uint32_t next_strand;
} wick_members;

typedef struct wick_strand_kernels {
    // Needs the arrays and `next_strand`.
    void (*list)(const wick_particles *layer, const wick_packing *packing, wick_members *members);
} wick_strand_kernels;

WICK_DECLARE_KERNELS(wick_strand_kernels)

#endif
