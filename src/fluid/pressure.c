// The pressure solve: a multigrid cycle that starts from the last step's pressure.
#include "fluid/passes.h"

// A coarse cell nearer to the open air than this, in cells, is left out.
#define NEAREST_WALL 0.15f

#define SMOOTHINGS_OF_THE_COARSEST 4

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

// Passes over one level that wait to be run as a chain.
typedef struct queue {
    wick_gas_solve solve;
    const wick_gas_crew *crew;
    int count;
    wick_gas_link links[8];
    wick_gas_solve jobs[8];
} queue;

static wick_gas_solve *enqueue(queue *waiting, wick_gas_pass *pass)
{
    wick_gas_solve *job = &waiting->jobs[waiting->count];
    *job = waiting->solve;
    waiting->links[waiting->count++] = (wick_gas_link){pass, job};
    return job;
}

static wick_gas_tally run_queue(queue *waiting)
{
    int count = waiting->count;
    waiting->count = 0;
    return wick_gas_chain(waiting->crew, waiting->links, count, 1, wick_gas_whole(waiting->solve.level->size));
}

// Two Jacobi sweeps, weighted by the roots of the Chebyshev polynomial that best damps what the next level cannot hold.
static void enqueue_smoothing(queue *waiting)
{
    static const float weights[2][2] = {{0.5617f, 1.3895f}, {0.5695f, 1.7319f}};
    const wick_gas_level *level = waiting->solve.level;
    for (int sweep = 0; sweep < 2; sweep++) {
        wick_gas_solve *job = enqueue(waiting, wick_pressure_kernels_for(waiting->crew->isa)->smooth);
        job->from = sweep ? level->spare : level->pressure;
        job->to = sweep ? level->pressure : level->spare;
        job->weight = weights[wick_gas_axes(level->size) - 2][sweep];
    }
}

static queue queue_for(const wick_gas *gas, const wick_gas_level *level, const wick_gas_crew *crew)
{
    return (queue){.solve = {.gas = gas, .level = level, .from = level->pressure}, .crew = crew};
}

// Leaves its last passes waiting.
static void cycle(queue *waiting)
{
    const wick_pressure_kernels *kernels = wick_pressure_kernels_for(waiting->crew->isa);
    const wick_gas *gas = waiting->solve.gas;
    const wick_gas_level *next = waiting->solve.level + 1;
    const bool is_coarsest = next == gas->work->levels + gas->work->level_count;
    for (int left = is_coarsest ? SMOOTHINGS_OF_THE_COARSEST : 1; left > 0; left--) {
        enqueue_smoothing(waiting);
        run_queue(waiting);
    }
    if (is_coarsest) {
        return;
    }
    wick_gas_spread(waiting->crew, kernels->coarsen, &waiting->solve, wick_gas_whole(next->size));
    queue coarser = queue_for(gas, next, waiting->crew);
    cycle(&coarser);
    if (next == gas->work->levels + 1) {
        cycle(&coarser); // The broadest errors would otherwise stay above a tenth.
    }
    run_queue(&coarser);
    extend_past_walls(next);
    enqueue(waiting, kernels->refine);
    enqueue_smoothing(waiting);
}

void wick_gas_project(wick_gas *gas, wick_gas_link speed_up, wick_gas_box expanding, const wick_gas_crew *crew)
{
    const wick_pressure_kernels *kernels = wick_pressure_kernels_for(crew->isa);
    gas->work->levels[0].spare = gas->work->spares[3];
    queue waiting = queue_for(gas, gas->work->levels, crew);
    waiting.links[waiting.count++] = speed_up;
    enqueue(&waiting, kernels->diverge)->expanding = expanding;
    cycle(&waiting);
    if (!wick_gas_box_is_empty(gas->solids)) {
        // The coarser levels do not see solids. That makes them correct too little, never too much.
        cycle(&waiting);
    }
    enqueue(&waiting, kernels->project);
    gas->work->memory.fastest = run_queue(&waiting).fastest;
}
