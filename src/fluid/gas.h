// A burning, buoyant gas on a grid, which knows nothing of effects or worlds. docs/fluid-solver.md has the method.
//
// Lengths are in cells and times in seconds, with y up. Cell (x, y, z) reaches from that point to (x + 1, y + 1,
// z + 1). A depth of 1 is 2D. The outermost cells are the open air around the gas, and never hold anything.
#ifndef WICK_FLUID_GAS_H
#define WICK_FLUID_GAS_H

#include <wick/base.h>

#include "space/flow.h"

#define WICK_GAS_MAX_AMOUNT 64.f // Of fuel, temperature and smoke.
#define WICK_GAS_MAX_SPEED 1e5f
#define WICK_GAS_MAX_RUN 256 // The most cells that a wick_gas_push is asked about at once.

// The cells from `low` up to, but not including, `high`. All zeros is an empty one.
typedef struct wick_gas_box {
    int low[3], high[3];
} wick_gas_box;

typedef enum wick_gas_amount {
    WICK_GAS_FUEL,
    WICK_GAS_TEMPERATURE,
    WICK_GAS_SMOKE,
    WICK_GAS_AMOUNTS
} wick_gas_amount;

// Cells side by side along x, and the outside forces on them: dv/dt = acceleration - drag × v.
typedef struct wick_gas_run {
    int x, y, z, count; // The first cell, and a multiple of WICK_MAX_LANES, which may reach into the row's padding.
    const float *temperature;
    float *acceleration[3], *drag; // They start at 0.
} wick_gas_run;

// Called from any thread, for every cell once.
typedef void wick_gas_push(void *context, const wick_gas_run *run);

// Noise that rises through the domain and changes as it goes.
typedef struct wick_gas_noise {
    float size;   // Of its features.
    float rise;   // Cells a second.
    float change; // Times a second.
} wick_gas_noise;

// All zeros, but for `seconds`, only carries the gas along. Any finite values are safe.
typedef struct wick_gas_rules {
    float seconds;
    float shift[3]; // How far the domain moves in this step. The gas stays where it is in the world.

    float burn_rate, burn_share; // Fuel burns at burn_rate + burn_share × fuel a second.
    float heat, soot, expansion; // The temperature, smoke and volume that a unit of fuel gives.
    float fade;                  // Of smoke, per second.

    // The temperature T falls at T × (cooling × max(0, 1 + cooling_variation × noise) + radiation × T³) a second.
    float cooling, cooling_variation, radiation;
    wick_gas_noise cooling_noise;

    float buoyancy[3]; // The acceleration at a temperature of 1.
    float stirring;    // The noise's acceleration at a temperature of 1 or more.
    wick_gas_noise stirring_noise;
    float vorticity; // Confinement, per second.
    uint32_t seed;

    float damping, updraft[3];   // The velocity nears `updraft` at this rate.
    float acceleration[3], drag; // Outside forces that are the same everywhere...
    wick_gas_push *push;         // ...and the others, or NULL.
    void *context;
} wick_gas_rules;

// Each array has a value for every cell, at wick_gas_index. Rows are aligned, and padded with zeros to a multiple of
// WICK_MAX_LANES. A step may exchange the arrays for others, so keep no pointer across one.
typedef struct wick_gas {
    int size[3], strides[3];
    float *amounts[WICK_GAS_AMOUNTS];
    float *velocity[3];    // As in a wick_flow. In 2D the part along z stays 0.
    wick_gas_box occupied; // Every amount is 0 outside it.

    // 1 in the cells that are solid at the end of the next step, else 0. They stand still, and hold nothing. Whoever
    // writes here keeps `solids` around all the ones.
    uint8_t *solid;
    wick_gas_box solids;

    struct wick_gas_work *work;
} wick_gas;

size_t wick_gas_bytes(const int size[3]);

// Still, empty air. Each side is at least 3, but for a depth of 1. NULL if memory runs out.
wick_gas *wick_gas_create(const int size[3], const wick_allocator *allocator);

// Accepts NULL.
void wick_gas_destroy(wick_gas *gas, const wick_allocator *allocator);

// The two have one size.
void wick_gas_copy(wick_gas *to, const wick_gas *from);

uint64_t wick_gas_hash(const wick_gas *gas, uint64_t hash);

// Call this after writing amounts or velocities, with a box around the cells written. It may reach beyond the domain.
// Whatever was written is brought into range, and cleared from the outermost cells and the padding.
void wick_gas_touch(wick_gas *gas, wick_gas_box box, wick_isa isa);

void wick_gas_clear_solids(wick_gas *gas);

// Makes it still, empty air again.
void wick_gas_calm(wick_gas *gas);

// `isa` is a real one. It allocates nothing, and waits for its own tasks, so it must not run inside one.
void wick_gas_step(wick_gas *gas, const wick_gas_rules *rules, wick_isa isa, const wick_tasks *tasks);

static inline size_t wick_gas_index(const wick_gas *gas, int x, int y, int z)
{
    return (size_t)x + (size_t)y * gas->strides[1] + (size_t)z * gas->strides[2];
}

// The length of each array.
static inline size_t wick_gas_length(const wick_gas *gas)
{
    return (size_t)gas->size[2] * gas->strides[2];
}

static inline bool wick_gas_box_is_empty(wick_gas_box box)
{
    return box.low[0] >= box.high[0] || box.low[1] >= box.high[1] || box.low[2] >= box.high[2];
}

static inline wick_gas_box wick_gas_box_union(wick_gas_box a, wick_gas_box b)
{
    if (wick_gas_box_is_empty(a) || wick_gas_box_is_empty(b)) {
        return wick_gas_box_is_empty(b) ? a : b;
    }
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = WICK_MIN(a.low[axis], b.low[axis]);
        a.high[axis] = WICK_MAX(a.high[axis], b.high[axis]);
    }
    return a;
}

static inline bool wick_gas_is_empty(const wick_gas *gas)
{
    return wick_gas_box_is_empty(gas->occupied);
}

// Good until the next step.
static inline wick_flow wick_gas_flow(const wick_gas *gas)
{
    return (wick_flow){{gas->velocity[0], gas->velocity[1], gas->velocity[2]},
                       {gas->size[0], gas->size[1], gas->size[2]},
                       {gas->strides[0], gas->strides[1], gas->strides[2]}};
}

#endif
