// Picks among weighted items, such as triangles by their area, in constant time on average.
#ifndef WICK_MESH_ODDS_H
#define WICK_MESH_ODDS_H

#include "base/lanes.h"

#define WICK_ODDS_BITS 30

// Each item owns a stretch of the tickets from 0 to 2^30. They are in order, so evenly spread tickets stay even.
typedef struct wick_odds {
    int32_t *starts; // Each item's first ticket, and then 2^30.
    int32_t *guide;  // The owner of every 2^shift-th ticket.
    int shift;
} wick_odds;

// How many words wick_odds_in needs.
size_t wick_odds_words(size_t capacity);

// Lays out room for up to `capacity` items.
wick_odds wick_odds_in(int32_t *words, size_t capacity);

static inline void wick_odds_weigh(wick_odds *odds, size_t item, float weight)
{
    memcpy(odds->starts + item, &weight, sizeof weight);
}

// Deals out the tickets, once each of `count` items is weighed. The weights are finite, and not all 0.
void wick_odds_deal(wick_odds *odds, size_t count);

WICK_INLINE wick_vi wick_odds_gather(const int32_t *table, wick_vi index)
{
#if WICK_LANES > 4
    return (wick_vi)wick_vf_bits(wick_vf_gather((const float *)table, index));
#elif WICK_LANES == 4
    return (wick_vi){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#else
    return table[index];
#endif
}

// The item that 32 random bits pick. `within` is how far along its stretch they fall, from 0 to 1.
WICK_INLINE wick_vi wick_odds_pick(const wick_odds *odds, wick_vu bits, wick_vf *within)
{
    wick_vi ticket = (wick_vi)(bits >> (32 - WICK_ODDS_BITS));
    wick_vi item = wick_odds_gather(odds->guide, ticket >> odds->shift);
    for (;;) {
        wick_vi end = wick_odds_gather(odds->starts + 1, item);
        wick_mask passed = ~wick_vi_less(ticket, end);
        if (wick_mask_bits(passed) == 0) {
            wick_vi start = wick_odds_gather(odds->starts, item);
            *within = (wick_vi_to_float(ticket - start) + 0.5f) / wick_vi_to_float(end - start);
            return item;
        }
        item -= passed;
    }
}

#endif
