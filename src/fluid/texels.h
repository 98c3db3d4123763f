// From the gas to the cells of a wick_volume: smoothed, faded toward the sides of the domain, and lit by the sun.
#ifndef WICK_FLUID_TEXELS_H
#define WICK_FLUID_TEXELS_H

#include "fluid/passes.h"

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

// Scratch memory comes in sheets, which have a float for each x and z of the gas, and a margin.
#define WICK_SHEET_MARGIN 2 // In rows.

static inline ptrdiff_t wick_texel_pitch(const wick_gas *gas)
{
    return gas->strides[1] + WICK_MAX_LANES;
}

static inline size_t wick_texel_sheet_floats(const wick_gas *gas)
{
    return (size_t)wick_texel_pitch(gas) * ((size_t)gas->size[2] + 2 * WICK_SHEET_MARGIN);
}

// What each worker needs: the amounts after two sweeps, and the fades.
#define WICK_TEXEL_SHEETS (2 * WICK_GAS_AMOUNTS + 1)

typedef struct wick_texel_job {
    const wick_texel_recipe *recipe;
    wick_gas_box box;
    uint16_t *cells;
} wick_texel_job;

typedef struct wick_texel_kernels {
    wick_gas_pass *find; // Tallies the cells that hold enough to show. The job is the recipe.

    // Comes before a worker's first `fill`.
    void (*prepare)(const wick_texel_job *job, float *sheets);

    // The cells at one height of the gas, but for their sunlight...
    void (*fill)(const wick_texel_job *job, int y, float *sheets);

    // ...which this then gives to all.
    void (*shine)(const wick_texel_job *job, float *sheets);
} wick_texel_kernels;

WICK_DECLARE_KERNELS(wick_texel_kernels)

#endif
