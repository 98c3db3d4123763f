// The pressure solve: a multigrid V-cycle that starts from the last step's pressure.
#include "fluid/passes.h"

// A coarse cell nearer to the open air than this, in cells, is left out.
#define NEAREST_WALL 0.3f

// The coarser levels do not see solids. That makes them correct too little, never too much, and a cycle more makes up.
#define CYCLES_AMONG_SOLIDS 2

static void set_strides(wick_gas_level *level)
{
    // The gap between slices keeps neighbors in depth out of each other's cache sets.
    level->strides[0] = 1;
    level->strides[1] = WICK_ROUND_UP(level->size[0], WICK_MAX_LANES);
    level->strides[2] = level->strides[1] * level->size[1] + WICK_MAX_LANES;
}

int wick_gas_plan_levels(const int size[3], wick_gas_level levels[WICK_GAS_MAX_LEVELS])
{
    // Where the pressure is 0, in each level's cells. Cell i is at i.
    float low = 0, high[3] = {(float)(size[0] - 1), (float)(size[1] - 1), (float)(size[2] - 1)};
    levels[0] = (wick_gas_level){.size = {size[0], size[1], size[2]}};
    for (int count = 1;; count++) {
        wick_gas_level *fine = &levels[count - 1], coarse = {.size = {1, 1, 1}};
        set_strides(fine);
        low = (low + 0.5f) / 2;
        for (int axis = 0; axis < wick_gas_axes(size); axis++) {
            int inner = fine->size[axis] - 2;
            if (inner <= 2 || count == WICK_GAS_MAX_LEVELS) {
                return count;
            }
            high[axis] = (high[axis] + 0.5f) / 2;
            inner = WICK_CLAMP((int)(high[axis] - NEAREST_WALL), inner / 2, (inner + 1) / 2);
            coarse.size[axis] = inner + 2;
            coarse.walls[axis][0] = 1 / (1 - low) - 1;
            coarse.walls[axis][1] = 1 / (high[axis] - (float)inner) - 1;
        }
        levels[count] = coarse;
    }
}

// Continues the pressure into the outermost cells, so that interpolating it gives 0 in the right place.
static void extend_past_walls(const wick_gas_level *level)
{
    for (int axis = 0; axis < wick_gas_axes(level->size); axis++) {
        int inner = axis == 0 ? 1 : 0, outer = axis == 2 ? 1 : 2;
        ptrdiff_t step = level->strides[axis], across = step * (level->size[axis] - 1);
        for (int j = 0; j < level->size[outer]; j++) {
            float *cell = level->pressure + (ptrdiff_t)j * level->strides[outer];
            for (int i = 0; i < level->size[inner]; i++, cell += level->strides[inner]) {
                cell[0] = -level->walls[axis][0] * cell[step];
                cell[across] = -level->walls[axis][1] * cell[across - step];
            }
        }
    }
}

// Two Jacobi sweeps, weighted by the roots of the Chebyshev polynomial that best damps what the next level cannot hold.
static void smooth(wick_gas_solve solve, const wick_gas_crew *crew)
{
    static const float weights[2][2] = {{0.5617f, 1.3895f}, {0.5695f, 1.7319f}};
    const wick_gas_level *level = solve.level;
    for (int sweep = 0; sweep < 2; sweep++) {
        solve.from = sweep ? level->spare : level->pressure;
        solve.to = sweep ? level->pressure : level->spare;
        solve.weight = weights[wick_gas_axes(level->size) - 2][sweep];
        wick_gas_spread(crew, wick_pressure_kernels_for(crew->isa)->smooth, &solve, wick_gas_whole(level->size));
    }
}

static void cycle(const wick_gas *gas, int depth, const wick_gas_crew *crew)
{
    const wick_pressure_kernels *kernels = wick_pressure_kernels_for(crew->isa);
    const wick_gas_level *level = &gas->work->levels[depth];
    const wick_gas_solve solve = {.gas = gas, .level = level, .from = level->pressure};
    smooth(solve, crew);
    if (depth + 1 < gas->work->level_count) {
        wick_gas_spread(crew, kernels->coarsen, &solve, wick_gas_whole(level[1].size));
        cycle(gas, depth + 1, crew);
        extend_past_walls(level + 1);
        wick_gas_spread(crew, kernels->refine, &solve, wick_gas_whole(level->size));
    } else {
        smooth(solve, crew);
        smooth(solve, crew);
    }
    smooth(solve, crew);
    if (depth > 0) {
        smooth(solve, crew); // Cheap here, and what is left rough comes up larger on each finer level.
    }
}

void wick_gas_project(wick_gas *gas, wick_gas_box expanding, const wick_gas_crew *crew)
{
    const wick_pressure_kernels *kernels = wick_pressure_kernels_for(crew->isa);
    const wick_gas_solve solve = {.gas = gas, .level = gas->work->levels, .expanding = expanding};
    gas->work->levels[0].spare = gas->work->spares[0];
    wick_gas_spread(crew, kernels->diverge, &solve, wick_gas_whole(gas->size));
    for (int left = wick_gas_box_is_empty(gas->solids) ? 1 : CYCLES_AMONG_SOLIDS; left > 0; left--) {
        cycle(gas, 0, crew);
    }
    gas->work->memory.fastest = wick_gas_spread(crew, kernels->project, &solve, wick_gas_whole(gas->size)).fastest;
}
