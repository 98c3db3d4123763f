// Making a thinned layer look like a whole one.
//
// A particle's weight is fixed at its birth, so a change of quality takes a lifetime to show, and nothing pops.
#ifndef WICK_PARTICLES_THINNING_H
#define WICK_PARTICLES_THINNING_H

#include "particles/particles.h"

// The most that a sprite's area is multiplied by.
#define WICK_MOST_AREA 16.0f

// A thinned ribbon only has longer segments, and needs no weights.
WICK_INLINE bool wick_is_weighted(const wick_particles *layer)
{
    return wick_particles_have(layer, WICK_COLUMN_WEIGHT) && wick_particles_settings(layer)->form != WICK_FORM_RIBBON;
}

// How much of a sprite's weight can go into its alpha: at least 1. The rest goes into its area.
float wick_most_gain(const wick_particles_description *settings);

// Gathers a thinned flame's sprites into fewer sheets, so that each has about as many as before. Changes their heat
// and `flame` so that the light stays the same. `count` is above 0.
void wick_merge_sheets(const wick_particles *layer, const wick_projection *projection,
                       const wick_sprite_output *sprites, size_t count, wick_flame *flame);

#endif
