// The passes of the pressure solve.
#include "base/lanes_pairs.h"
#include "fluid/rows.h"

// Gas that expands in a sealed room would raise its pressure without end, so among solids a step forgets a little.
#define KEPT_AMONG_SOLIDS 0.99f

static void diverge(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_solve solve = *(const wick_gas_solve *)job;
    const wick_gas gas = *solve.gas;
    const wick_gas_level level = *solve.level;
    const bool has_solids = !wick_gas_box_is_empty(gas.solids);
    WICK_EACH_ROW (row, part, gas.strides) {
        bool expands = wick_gas_row_meets(row, solve.expanding, 0);
        for (int x = 0; x < part.high[0] && wick_gas_row_is_inner(row, gas.size); x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            wick_gas_expect(level.wanted + at, gas.strides);
            wick_vf outflow = wick_vf_all(0);
            WICK_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                if (axis < wick_gas_axes(gas.size)) {
                    const float *speeds = gas.velocity[axis] + at;
                    outflow += wick_vf_load(speeds + gas.strides[axis]) - wick_vf_load(speeds);
                }
            }
            if (expands && x >= solve.expanding.low[0] && x < solve.expanding.high[0]) {
                outflow -= wick_vf_load(level.wanted + at);
            }
            wick_vf_store(level.wanted + at, outflow);
            if (has_solids) {
                wick_vf_store(level.pressure + at, wick_vf_load(level.pressure + at) * KEPT_AMONG_SOLIDS);
            }
        }
    }
}

// One row of a level's equations: the sum of a cell's neighbors, less `weight` times the cell, should be `wanted`.
typedef struct equations {
    const float *pressure, *wanted;
    ptrdiff_t up, back; // `back` is 0 in 2D.
    int last;           // The last inner column.
    float weight, at_walls[2];
    const wick_gas *gas; // NULL unless the row is near solids.
} equations;

WICK_INLINE equations equations_of(const wick_gas_solve *solve)
{
    const wick_gas_level *level = solve->level;
    return (equations){.pressure = solve->from,
                       .wanted = level->wanted,
                       .up = level->strides[1],
                       .back = level->size[2] > 1 ? level->strides[2] : 0,
                       .last = level->size[0] - 2,
                       .at_walls = {level->walls[0][0], level->walls[0][1]}};
}

WICK_INLINE float wall_weight(const wick_gas_level *level, int axis, int place)
{
    return (place == 1 ? level->walls[axis][0] : 0) + (place == level->size[axis] - 2 ? level->walls[axis][1] : 0);
}

WICK_INLINE void turn_to_row(equations *these, const wick_gas_solve *solve, wick_gas_row row)
{
    const wick_gas_level *level = solve->level;
    these->weight = 4 + wall_weight(level, 1, row.y) + (these->back ? 2 + wall_weight(level, 2, row.z) : 0);
    bool near_solids = level == solve->gas->work->levels && wick_gas_row_meets(row, solve->gas->solids, 1);
    these->gas = near_solids ? solve->gas : NULL;
}

// How far the cells are from their equations, and how much each counts in its own.
WICK_INLINE wick_vf residual(const equations *these, ptrdiff_t at, int x, wick_vf *weight)
{
    const float *pressure = these->pressure + at;
    wick_vf own = wick_vf_load(pressure), sum = wick_vf_all(0);
    if (these->gas) {
        wick_mask open = wick_gas_is_open(these->gas, at);
        *weight = wick_vf_all(0);
        for (int side = 0; side < (these->back ? 6 : 4); side++) {
            ptrdiff_t step = these->gas->strides[side / 2] * (side % 2 ? 1 : -1);
            wick_mask passes = open & wick_gas_is_open(these->gas, at + step);
            sum += wick_vf_where(passes, wick_vf_load(pressure + step) - own);
            *weight += wick_vf_where(passes, wick_vf_all(1));
        }
        wick_mask connected = wick_vf_less(wick_vf_all(0), *weight);
        *weight = wick_vf_max(*weight, wick_vf_all(1));
        return wick_vf_where(connected, wick_vf_load(these->wanted + at) - sum);
    }
    wick_vi columns = wick_gas_columns(x);
    *weight = these->weight + wick_vf_where(wick_vi_equal(columns, wick_vi_all(1)), wick_vf_all(these->at_walls[0])) +
              wick_vf_where(wick_vi_equal(columns, wick_vi_all(these->last)), wick_vf_all(these->at_walls[1]));
    sum = (wick_vf_load(pressure - 1) + wick_vf_load(pressure + 1)) +
          (wick_vf_load(pressure - these->up) + wick_vf_load(pressure + these->up));
    if (these->back) {
        sum += wick_vf_load(pressure - these->back) + wick_vf_load(pressure + these->back);
    }
    return wick_vf_load(these->wanted + at) - (sum - own * *weight);
}

// A Jacobi sweep, in which no cell waits for another, and threads share nothing that they write.
static void smooth(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_solve solve = *(const wick_gas_solve *)job;
    const wick_gas_level level = *solve.level;
    equations these = equations_of(&solve);
    WICK_EACH_ROW (row, part, level.strides) {
        if (!wick_gas_row_is_inner(row, level.size)) {
            memset(solve.to + row.start, 0, (size_t)part.high[0] * sizeof(float));
            continue;
        }
        turn_to_row(&these, &solve, row);
        for (int x = 0; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            wick_vf weight, left = residual(&these, at, x, &weight);
            wick_gas_expect(solve.from + at + these.back, level.strides);
            wick_gas_expect(these.wanted + at, level.strides);
            wick_gas_expect(solve.to + at, level.strides);
            wick_vf pressure = wick_snap(wick_vf_load(solve.from + at) - left * (solve.weight / weight));
            wick_vf_store(solve.to + at, wick_vf_where(wick_gas_between(x, 1, these.last + 1), pressure));
        }
    }
}

// Coarse cell i covers the fine cells 2i - 1 and 2i.
static void coarsen(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_solve solve = *(const wick_gas_solve *)job;
    const wick_gas_level *fine = solve.level, *coarse = fine + 1;
    equations these = equations_of(&solve);
    const int rows = these.back ? 4 : 2, width = fine->strides[1];
    WICK_EACH_ROW (row, part, coarse->strides) {
        memset(coarse->pressure + row.start, 0, (size_t)part.high[0] * sizeof(float));
        if (!wick_gas_row_is_inner(row, coarse->size)) {
            continue;
        }
        wick_gas_row first = wick_gas_row_at(2 * row.y - 1, these.back ? 2 * row.z - 1 : 0, fine->strides);
        float *sums = fine->spare + first.start;
        for (int i = 0; i < rows; i++) {
            wick_gas_row covered = wick_gas_row_at(first.y + i % 2, first.z + i / 2, fine->strides);
            turn_to_row(&these, &solve, covered);
            for (int x = 0; x < width && wick_gas_row_is_inner(covered, fine->size); x += WICK_LANES) {
                wick_vf weight, left = residual(&these, covered.start + x, x, &weight);
                wick_gas_expect(these.pressure + covered.start + x + these.back, fine->strides);
                wick_gas_expect(these.wanted + covered.start + x, fine->strides);
                wick_gas_expect(sums + x, fine->strides);
                left = wick_vf_where(wick_gas_between(x, 1, these.last + 1), left);
                wick_vf_store(sums + x, i > 0 ? wick_vf_load(sums + x) + left : left);
            }
        }
        for (int x = 0; x < coarse->size[0] - 1; x += WICK_LANES) {
            // The mean, times the square of the cells' doubled size.
            wick_vf wanted = wick_vf_sum_pairs(sums + 2 * x - 1) * (these.back ? 0.5f : 1.0f);
            wick_vf_store(coarse->wanted + row.start + x,
                          wick_vf_where(wick_gas_between(x, 1, coarse->size[0] - 1), wanted));
        }
    }
}

WICK_INLINE wick_vf between_rows(const float *from, ptrdiff_t up, ptrdiff_t back, const float shares[2])
{
    wick_vf near = wick_mix(wick_vf_load(from), wick_vf_load(from + up), wick_vf_all(shares[0]));
    if (!back) {
        return near;
    }
    wick_vf far = wick_mix(wick_vf_load(from + back), wick_vf_load(from + back + up), wick_vf_all(shares[0]));
    return wick_mix(near, far, wick_vf_all(shares[1]));
}

static void refine(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_level fine = *((const wick_gas_solve *)job)->level, coarse = ((const wick_gas_solve *)job)->level[1];
    const ptrdiff_t up = coarse.strides[1], back = coarse.size[2] > 1 ? coarse.strides[2] : 0;
    WICK_EACH_ROW (row, part, fine.strides) {
        const float *from = coarse.pressure + wick_gas_row_at(row.y / 2, row.z / 2, coarse.strides).start;
        const float shares[2] = {row.y % 2 ? 0.75f : 0.25f, row.z % 2 ? 0.75f : 0.25f};
        for (int x = 0; x < part.high[0] && wick_gas_row_is_inner(row, fine.size); x += 2 * WICK_LANES) {
            wick_vf left = between_rows(from + x / 2, up, back, shares);
            wick_vf right = between_rows(from + x / 2 + 1, up, back, shares), changes[2];
            wick_vf_zip(wick_mix(left, right, wick_vf_all(0.25f)), wick_mix(left, right, wick_vf_all(0.75f)), changes);
            WICK_UNROLL
            for (int i = 0; i < 2; i++) {
                int column = x + i * WICK_LANES;
                if (column < part.high[0]) {
                    float *to = fine.pressure + row.start + column;
                    wick_gas_expect(to, fine.strides);
                    wick_mask inner = wick_gas_between(column, 1, fine.size[0] - 1);
                    wick_vf_store(to, wick_vf_where(inner, wick_vf_load(to) + changes[i]));
                }
            }
        }
    }
}

static void project(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    const wick_gas gas = *((const wick_gas_solve *)job)->gas;
    const float *pressure = gas.work->levels[0].pressure;
    wick_vf fastest = wick_vf_all(0);
    WICK_EACH_ROW (row, part, gas.strides) {
        bool near_solids = wick_gas_row_meets(row, gas.solids, 1);
        for (int x = 0; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            WICK_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                if (axis < wick_gas_axes(gas.size)) {
                    wick_gas_expect(gas.velocity[axis] + at, gas.strides);
                    wick_vf rise = wick_vf_load(pressure + at) - wick_vf_load(pressure + at - gas.strides[axis]);
                    if (near_solids) {
                        rise = wick_vf_where(wick_gas_face_is_open(&gas, at, axis), rise);
                    }
                    wick_vf speed = wick_gas_limit_speed(wick_vf_load(gas.velocity[axis] + at) - rise);
                    wick_vf_store(gas.velocity[axis] + at, speed);
                    fastest = wick_vf_max(fastest, wick_vf_abs(speed));
                }
            }
        }
    }
    wick_gas_tally_speeds(tally, fastest);
}

const wick_pressure_kernels WICK_KERNEL(wick_pressure_kernels) = {diverge, smooth, coarsen, refine, project};
