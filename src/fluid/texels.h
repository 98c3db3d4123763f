// From the gas to the cells of a wick_volume: smoothed, faded toward the sides of the domain, and lit by the sun.
#ifndef WICK_FLUID_TEXELS_H
#define WICK_FLUID_TEXELS_H

#include "base/isa.h"
#include "fluid/gas.h"

// In cells, the farthest that gas is taken back along its velocity.
#define WICK_FARTHEST_BACK 4

typedef struct wick_texel_recipe {
    const wick_gas *gas;
    float lead;                        // How many seconds the gas is ahead of what is to be shown.
    float fuel_gain;                   // 1 over the fuel at the flame's edge.
    float cold;                        // The temperature that gives no heat.
    float smoke_density, fuel_density; // Of a unit of each.
    float thinnest;                    // The density that shows nothing.
    float shadow;                      // The sunlight that a cell takes, for a density of 1.
    float slant[2];                    // From -1 to 1: how far along x and z the sun's rays come from, a cell higher.
    float fades[3][2];                 // 1 over the cells that the gas fades in, at the low and high end of each axis.
} wick_texel_recipe;

// In floats, of what `fill` needs for a box this wide and deep.
static inline size_t wick_texel_scratch(int width, int depth)
{
    return 2 * ((size_t)width + 2 * WICK_MAX_LANES) * ((size_t)depth + 2);
}

typedef struct wick_texel_kernels {
    // Around the cells that hold enough to show.
    wick_gas_box (*find)(const wick_texel_recipe *recipe);
    void (*fill)(const wick_texel_recipe *recipe, wick_gas_box box, float *scratch, uint16_t *cells);
} wick_texel_kernels;

WICK_DECLARE_KERNELS(wick_texel_kernels)

#endif
