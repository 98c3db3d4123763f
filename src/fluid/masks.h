// Where a fluid's sources lie among its cells. They stand still in the grid, so this is worked out only on a change.
#ifndef WICK_FLUID_MASKS_H
#define WICK_FLUID_MASKS_H

#include "fluid/layer.h"

// Makes every source's mask fit its description. One that finds no memory is left empty.
bool wick_fluid_fit_masks(wick_fluid *fluid);

// A ball's mask has only a center and radii.
bool wick_fluid_source_is_ball(const wick_fluid_source *source);

// These, made large enough to hold some cell's center, and safe to divide by.
wick_vec3 wick_fluid_radii(wick_vec3 radii);

// The box that a mask has depths for.
static inline wick_gas_box wick_fluid_whole_vectors(wick_gas_box box)
{
    box.low[0] -= box.low[0] % WICK_MAX_LANES;
    box.high[0] = WICK_ROUND_UP(box.high[0], WICK_MAX_LANES);
    return box;
}

#endif
