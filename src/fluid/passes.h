// What the parts of the gas solver share: its hidden state, and the passes over the grid that make up a step.
#ifndef WICK_FLUID_PASSES_H
#define WICK_FLUID_PASSES_H

#include "fluid/gas.h"

#define WICK_GAS_SPARES 4
#define WICK_GAS_MAX_LEVELS 16
#define WICK_GAS_MAX_LINKS 9 // In a chain.

// One grid of the pressure solve. Its outermost cells hold a pressure of 0.
typedef struct wick_gas_level {
    int size[3], strides[3];
    float walls[3][2]; // Just beyond the first and the last inner cell, the pressure is minus this times that cell's.
    float *pressure, *wanted, *spare; // `wanted` is what the pressure's Laplacian should be.
} wick_gas_level;

// What a step leaves for the next, beside the arrays.
typedef struct wick_gas_memory {
    float fastest; // No part of any velocity is larger.
    float cooling_phase, stirring_phase;
} wick_gas_memory;

typedef struct wick_gas_work {
    wick_gas_memory memory;
    float *spares[WICK_GAS_SPARES];
    int level_count;
    wick_gas_level levels[WICK_GAS_MAX_LEVELS]; // From the gas's own grid to the coarsest.
} wick_gas_work;

// What a pass finds out. Neither depends on the order of the cells.
typedef struct wick_gas_tally {
    wick_gas_box occupied;
    float fastest;
} wick_gas_tally;

// Along x, `part` starts and ends at multiples of WICK_MAX_LANES, so every instruction set covers the same cells.
typedef void wick_gas_pass(const void *job, wick_gas_box part, wick_gas_tally *tally);

typedef struct wick_gas_crew {
    wick_isa isa;
    const wick_tasks *tasks;
} wick_gas_crew;

// Whether this many passes over the box repay waking other threads once.
bool wick_gas_is_for_threads(const wick_gas_crew *crew, wick_gas_box box, int passes);

// Runs a pass over the box, in parts on several threads if it is large.
wick_gas_tally wick_gas_spread(const wick_gas_crew *crew, wick_gas_pass *pass, const void *job, wick_gas_box box);

typedef struct wick_gas_link {
    wick_gas_pass *pass;
    const void *job;
} wick_gas_link;

// Runs passes over one box in turn. None may read what another writes more than `lag` slices away, so that a thread
// can take them all through a few slices while those are in its cache.
wick_gas_tally wick_gas_chain(const wick_gas_crew *crew, const wick_gas_link *links, int count, int lag,
                              wick_gas_box box);

// The box with a margin, as far as it is in a grid of this size, and widened along x as a pass needs it.
wick_gas_box wick_gas_around(wick_gas_box box, int margin, const int size[3]);

static inline wick_gas_box wick_gas_whole(const int size[3])
{
    return (wick_gas_box){{0}, {WICK_ROUND_UP(size[0], WICK_MAX_LANES), size[1], size[2]}};
}

static inline int wick_gas_axes(const int size[3])
{
    return size[2] > 1 ? 3 : 2;
}

// Carrying arrays along one axis.
typedef struct wick_gas_sweep {
    const wick_gas *gas;
    wick_gas_box box; // Nothing is taken from beyond it.
    int axis;
    int part; // Of the velocity, if that is what is carried.
    float seconds, shift;
    float *from[WICK_GAS_AMOUNTS], *to[WICK_GAS_AMOUNTS];
} wick_gas_sweep;

typedef struct wick_advection_kernels {
    wick_gas_pass *carry_amounts, *carry_velocity; // The job is a wick_gas_sweep.
} wick_advection_kernels;

WICK_DECLARE_KERNELS(wick_advection_kernels)

// Noise repeats along one axis only, so that axis is tilted from y toward z, to lie along the noise's drift.
typedef struct wick_gas_drift {
    float scale, along_y, along_z, phase;
} wick_gas_drift;

typedef struct wick_gas_turn {
    const wick_gas *gas;
    wick_gas_rules rules;
    wick_gas_drift cooling, stirring;
    float *carried[WICK_GAS_AMOUNTS]; // The amounts after advection.
} wick_gas_turn;

// The job is a wick_gas_turn, but for `tidy`, whose job is the gas.
typedef struct wick_combustion_kernels {
    wick_gas_pass *tidy;
    wick_gas_pass *burn;     // Leaves the expansion in the first level's `wanted`.
    wick_gas_pass *curl;     // Leaves the vorticity and its size in the spares...
    wick_gas_pass *agitate;  // ...which this turns into the gas's own acceleration...
    wick_gas_pass *speed_up; // ...which this adds to the velocity, along with the outside forces.
} wick_combustion_kernels;

WICK_DECLARE_KERNELS(wick_combustion_kernels)

typedef struct wick_gas_solve {
    const wick_gas *gas;
    const wick_gas_level *level;
    wick_gas_box expanding;   // Where `wanted` starts with an expansion.
    float *from, *to, weight; // For smoothing.
} wick_gas_solve;

// The job is a wick_gas_solve.
typedef struct wick_pressure_kernels {
    wick_gas_pass *diverge, *smooth;
    wick_gas_pass *coarsen; // Over the next level's cells, giving it what this one has left unsolved.
    wick_gas_pass *refine;  // Adds the next level's pressure to this one's.
    wick_gas_pass *project;
} wick_pressure_kernels;

WICK_DECLARE_KERNELS(wick_pressure_kernels)

// Gives each level its size and walls, and returns how many there are.
int wick_gas_plan_levels(const int size[3], wick_gas_level levels[WICK_GAS_MAX_LEVELS]);

// Runs the pass that gives the new velocity, and takes from that all divergence but the expansion.
void wick_gas_project(wick_gas *gas, wick_gas_link speed_up, wick_gas_box expanding, const wick_gas_crew *crew);

#endif
