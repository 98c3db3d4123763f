// What the fluid layer does to many cells at once.
#ifndef WICK_FLUID_LAYER_KERNELS_H
#define WICK_FLUID_LAYER_KERNELS_H

#include "fluid/layer.h"

// One source in one tick, in cells and seconds.
typedef struct wick_feed {
    wick_gas_box box;    // It starts and ends at multiples of WICK_MAX_LANES along x.
    const float *depths; // For each cell of the box; or NULL for a ball...
    wick_vec3 center, radii;
    wick_vec3 sweep; // ...that moves this far from its center.
    float softness, roughness;
    bool linear; // The depth is itself the share that a cell gets.

    float amounts[WICK_GAS_AMOUNTS], chance;
    wick_vec3 velocity;
    float outflow, grip; // The second is the share of the way that the velocity goes.

    float noise, noise_density; // The second is in noise cells to a cell.
    wick_phase phase;
    uint32_t seed, tick_seed;
} wick_feed;

typedef struct wick_fluid_kernels {
    void (*feed)(wick_gas *gas, const wick_feed *feed);
    wick_gas_push *push; // Its context is the wick_fluid.
} wick_fluid_kernels;

WICK_DECLARE_KERNELS(wick_fluid_kernels)

#endif
