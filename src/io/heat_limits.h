// What <wick/heat.h> can express of an effect.
#ifndef WICK_IO_HEAT_LIMITS_H
#define WICK_IO_HEAT_LIMITS_H

#include "effect/description.h"

// Fails unless the effect is one heat layer that <wick/heat.h> can burn, and then names all that stands in the way.
bool wick_heat_check_limits(const wick_effect *effect, const wick_description *description, wick_error *error);

// The unit of most of its numbers.
static inline int wick_in_256ths(float number)
{
    return (int)lroundf(number * 256);
}

static inline int wick_heat_warp_of(const wick_heat_description *heat)
{
    int warp = wick_in_256ths(heat->warp);
    return warp < UINT8_MAX ? warp : UINT8_MAX;
}

#endif
