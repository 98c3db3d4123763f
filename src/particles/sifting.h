// Picking out the live particles of a chunk, column by column. For kernels only.
//
// Each step is a short loop of its own over data in the fastest cache. One loop for every feature would spill its
// registers and wait on its own results.
#ifndef WICK_PARTICLES_SIFTING_H
#define WICK_PARTICLES_SIFTING_H

#include "base/lanes_pack.h"
#include "particles/instant.h"

// Few enough particles to stay in the fastest cache.
#define WICK_CHUNK 256

// Room for one value of each live particle.
typedef struct wick_dense {
    _Alignas(WICK_ALIGNMENT) float values[WICK_CHUNK + WICK_MAX_LANES];
} wick_dense;

typedef struct wick_sieve {
    wick_dense shares;                       // Age over life.
    uint16_t alive[WICK_CHUNK / WICK_LANES]; // A bit for each lane.
    const wick_particles *layer;
    const wick_block *block;
    int first, slots;
    int count; // Of the live ones.
    const wick_instant *instant;
} wick_sieve;

// NULL if the layer has no such column.
WICK_INLINE const float *wick_sieve_column(const wick_sieve *sieve, wick_column column)
{
    const float *values = wick_column_of(&sieve->layer->storage.layout, sieve->block, column);
    return column <= WICK_COLUMN_ID || values ? values + sieve->first : NULL;
}

// For a column that the layer is known to have.
WICK_INLINE const float *wick_sieve_known_column(const wick_sieve *sieve, wick_column column)
{
    const wick_layout *layout = &sieve->layer->storage.layout;
    ptrdiff_t place = column <= WICK_COLUMN_ID ? (int)column : layout->place[column];
    return sieve->block->data + place * layout->stride + sieve->first;
}

// `to` may be `from`.
WICK_INLINE void wick_sieve_squeeze(const wick_sieve *sieve, const float *from, float *to)
{
    const uint16_t *alive = sieve->alive;
    for (ptrdiff_t i = 0, slots = sieve->slots; i < slots; i += WICK_LANES) {
        wick_squeeze squeeze = wick_squeeze_for_bits(*alive++);
        wick_vf_store(to, wick_vf_squeeze(squeeze, wick_vf_load(from + i)));
        to += squeeze.count;
    }
}

// Over up to `most` places of the block from `first` on.
WICK_INLINE void wick_sieve_place(wick_sieve *sieve, const wick_particles *layer, const wick_block *block, int first,
                                  int most, const wick_instant *instant)
{
    sieve->layer = layer;
    sieve->block = block;
    sieve->first = first;
    sieve->slots = WICK_MIN(block->count - first, most);
    sieve->instant = instant;
}

// What tells the living from the dead at a sieve's instant. A local copy, which stores cannot change.
typedef struct wick_census {
    const float *ages, *lives;
    float lead, tick_rate;
} wick_census;

typedef struct wick_tally {
    wick_vf shares; // Age over life.
    unsigned alive; // A bit for each lane. The stillborn never are.
} wick_tally;

WICK_INLINE wick_census wick_census_of(const wick_sieve *sieve)
{
    return (wick_census){wick_sieve_column(sieve, WICK_COLUMN_AGE), wick_sieve_column(sieve, WICK_COLUMN_LIFE),
                         sieve->instant->lead, sieve->layer->base.stage->tick_rate};
}

WICK_INLINE wick_tally wick_census_at(const wick_census *census, ptrdiff_t i)
{
    wick_vf age = wick_vf_load(census->ages + i) - census->lead;
    wick_vf life = wick_vf_load(census->lives + i) * census->tick_rate;
    wick_vf stillborn = wick_vf_all(WICK_SHORTEST_LIFE * census->tick_rate);
    return (wick_tally){age / life, wick_mask_bits(wick_vf_less(wick_vf_max(age, stillborn), life))};
}

// Leaves those of the first `count` lanes, of which there is at least one.
WICK_INLINE unsigned wick_first_bits(unsigned bits, ptrdiff_t count)
{
    return count < WICK_LANES ? bits & ((1U << count) - 1) : bits;
}

// Places the sieve, and finds who is alive in it.
WICK_INLINE void wick_sieve_fill(wick_sieve *sieve, const wick_particles *layer, const wick_block *block, int first,
                                 int most, const wick_instant *instant)
{
    wick_sieve_place(sieve, layer, block, first, most, instant);
    const wick_census census = wick_census_of(sieve);
    int slots = sieve->slots, count = 0;
    uint16_t *alive = sieve->alive;
    unsigned bits = 0;
    for (int i = 0; i < slots; i += WICK_LANES) {
        wick_tally tally = wick_census_at(&census, i);
        bits = tally.alive;
        *alive++ = (uint16_t)bits;
        count += wick_count_lanes(bits);
        wick_vf_store(sieve->shares.values + i, tally.shares);
    }
    if (slots > 0 && slots % WICK_LANES != 0) {
        alive[-1] = (uint16_t)wick_first_bits(bits, slots % WICK_LANES);
        count -= wick_count_lanes(bits >> slots % WICK_LANES);
    }
    sieve->count = count;
    if (count < slots) {
        wick_sieve_squeeze(sieve, sieve->shares.values, sieve->shares.values);
    }
}

// a × `a_scale` + b × `b_scale` + `offset`.
typedef struct wick_column_sum {
    const float *a, *b;
    float a_scale, b_scale, offset;
} wick_column_sum;

WICK_INLINE wick_vf wick_column_sum_at(const wick_column_sum *sum, ptrdiff_t i)
{
    return (wick_vf_load(sum->a + i) * sum->a_scale + wick_vf_load(sum->b + i) * sum->b_scale) + sum->offset;
}

// Writes `count` sums, up to three, for each live particle.
WICK_INLINE void wick_sieve_sums(const wick_sieve *sieve, int count, const wick_column_sum *sums, float *const *to)
{
    int slots = sieve->slots;
    if (sieve->count == slots) {
        for (int i = 0; i < slots; i += WICK_LANES) {
            for (int k = 0; k < count; k++) {
                wick_vf_store(to[k] + i, wick_column_sum_at(&sums[k], i));
            }
        }
        return;
    }
    const uint16_t *alive = sieve->alive;
    for (ptrdiff_t i = 0, at = 0; i < slots; i += WICK_LANES) {
        wick_squeeze squeeze = wick_squeeze_for_bits(*alive++);
        for (int k = 0; k < count; k++) {
            wick_vf_store(to[k] + at, wick_vf_squeeze(squeeze, wick_column_sum_at(&sums[k], i)));
        }
        at += squeeze.count;
    }
}

// The live particles' values, in `room` or where they lie. NULL if the layer has no such column.
WICK_INLINE const float *wick_sieve_values(const wick_sieve *sieve, wick_column column, wick_dense *room)
{
    const float *values = wick_sieve_column(sieve, column);
    if (!values || sieve->count == sieve->slots) {
        return values;
    }
    wick_sieve_squeeze(sieve, values, room->values);
    return room->values;
}

#endif
