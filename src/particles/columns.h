// Which columns a layer needs, and adding them while it runs.
#ifndef WICK_PARTICLES_COLUMNS_H
#define WICK_PARTICLES_COLUMNS_H

#include "particles/particles.h"

// For its description, its forces and colliders, and the events that its stage reports.
wick_columns wick_needed_columns(const wick_particles *layer);

// Gives the storage those of the tuning. Without memory, nothing changes.
bool wick_add_missing_columns(wick_particles *layer);

#define WICK_PUSHING_TRAITS (WICK_TRAIT_PROPELLED | WICK_TRAIT_SLIDES | WICK_TRAIT_WHIRLS)

// Whether its particles move otherwise than along their stored velocity.
WICK_INLINE bool wick_particles_stray(const wick_particles_description *settings)
{
    return settings->speed_over_life.count > 0 || settings->traits & (WICK_TRAIT_PROPELLED | WICK_TRAIT_SLIDES) ||
           !wick_value_is_zero(&settings->orbit);
}

#endif
