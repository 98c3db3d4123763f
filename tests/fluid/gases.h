// Small gases for the solver's tests.
#ifndef WICK_TESTS_FLUID_GASES_H
#define WICK_TESTS_FLUID_GASES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "fluid/gas.h"

#define EACH_CELL(gas)                                                                                                 \
    for (int z = 0; z < (gas)->size[2]; z++)                                                                           \
        for (int y = 0; y < (gas)->size[1]; y++)                                                                       \
            for (int x = 0; x < (gas)->size[0]; x++)

static const wick_tasks alone = {0};

static inline wick_gas *make(int width, int height, int depth)
{
    wick_gas *gas = wick_gas_create((int[]){width, height, depth}, NULL);
    assert_non_null(gas);
    return gas;
}

// The square of a cell's distance from a point, in radii.
static inline float away(const wick_gas *gas, int x, int y, int z, const float center[3], float radius)
{
    float dx = (float)x + 0.5f - center[0], dy = (float)y + 0.5f - center[1];
    float dz = gas->size[2] > 1 ? (float)z + 0.5f - center[2] : 0;
    return (dx * dx + dy * dy + dz * dz) / (radius * radius);
}

static inline float bump(float square)
{
    return square < 1 ? (1 - square) * (1 - square) : 0;
}

static inline void add_blob(wick_gas *gas, wick_gas_amount amount, const float center[3], float radius, float peak)
{
    wick_gas_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = WICK_MAX((int)(center[axis] - radius), 0);
        box.high[axis] = WICK_MIN((int)(center[axis] + radius) + 1, gas->size[axis]);
    }
    for (int z = box.low[2]; z < box.high[2]; z++) {
        for (int y = box.low[1]; y < box.high[1]; y++) {
            for (int x = box.low[0]; x < box.high[0]; x++) {
                float *cell = &gas->amounts[amount][wick_gas_index(gas, x, y, z)];
                *cell = fmaxf(*cell, peak * bump(away(gas, x, y, z, center, radius)));
            }
        }
    }
    wick_gas_touch(gas, box, wick_isa_best());
}

static inline void feed(wick_gas *gas)
{
    const float center[3] = {(float)gas->size[0] / 2, (float)gas->size[1] / 6, (float)gas->size[2] / 2};
    add_blob(gas, WICK_GAS_FUEL, center, (float)gas->size[1] / 7, 1.5f);
}

static inline wick_gas_rules fire(const wick_gas *gas, float seconds)
{
    float height = (float)gas->size[1];
    return (wick_gas_rules){
        .seconds = seconds,
        .burn_rate = 1.1f,
        .burn_share = 1.5f,
        .heat = 2,
        .soot = 1,
        .expansion = 1,
        .fade = 0.5f,
        .cooling = 3,
        .cooling_variation = 1,
        .radiation = 2,
        .cooling_noise = {0.1f * height, 0.2f * height, 1},
        .buoyancy = {0, 3 * height, 0},
        .stirring = 6 * height,
        .stirring_noise = {0.06f * height, 0.5f * height, 2},
        .vorticity = 10,
        .damping = 2,
        .updraft = {0, 0.5f * height, 0},
    };
}

static inline void add_solid_ball(wick_gas *gas, const float center[3], float radius)
{
    EACH_CELL (gas) {
        if (away(gas, x, y, z, center, radius) < 1) {
            gas->solid[wick_gas_index(gas, x, y, z)] = 1;
            gas->solids = wick_gas_box_union(gas->solids, (wick_gas_box){{x, y, z}, {x + 1, y + 1, z + 1}});
        }
    }
}

// Turns the gas about the z axis through (16, 16).
static inline void push_around(void *context, const wick_gas_run *run)
{
    (void)context;
    for (int i = 0; i < run->count; i++) {
        run->acceleration[0][i] = 5 * (16 - ((float)run->y + 0.5f));
        run->acceleration[1][i] = 5 * ((float)(run->x + i) + 0.5f - 16);
        run->drag[i] = 50;
    }
}

#endif
