// What happens to the gas where it is: burning, cooling, and the forces on it.
#include "base/noise.h"
#include "fluid/rows.h"

// An amount below the faintest is dropped, which keeps the occupied box tight. In a step it goes by the step's length,
// so that slow gains survive short steps.
#define FAINTEST 1e-9f
#define FAINTEST_A_SECOND 0.02f
#define FAINTEST_AT_MOST 4e-4f

// More growth than this in one step would turn the gas inside out.
#define MOST_EXPANSION 1.5f

static WICK_NOINLINE wick_vf noise_at(const wick_gas_drift *drift, float octave, int x, wick_gas_row row, uint32_t seed)
{
    float scale = drift->scale * octave, y = (float)row.y * scale, z = (float)row.z * scale;
    float along = y * drift->along_y + z * drift->along_z - drift->phase * octave;
    float across = z * drift->along_y - y * drift->along_z;
    return wick_noise(wick_vi_to_float(wick_gas_columns(x)) * scale, wick_vf_all(along), wick_vf_all(across),
                      WICK_NOISE_PERIOD, seed);
}

WICK_INLINE wick_mask lanes_that_hold_gas(const wick_gas *gas, int x, wick_gas_row row)
{
    return wick_gas_row_is_inner(row, gas->size) ? wick_gas_between(x, 1, gas->size[0] - 1) : wick_vi_all(0);
}

// Stores the amounts within their limits, and widens `columns` to the lanes that hold any. A NaN gives 0.
WICK_INLINE void keep_amounts(const wick_gas *gas, int x, wick_gas_row row, const wick_vf amounts[WICK_GAS_AMOUNTS],
                              wick_mask allowed, float faintest, int columns[2])
{
    wick_mask any = wick_vi_all(0);
    WICK_UNROLL
    for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
        wick_mask kept = allowed & wick_vf_less(wick_vf_all(faintest), amounts[i]);
        wick_vf limited = wick_vf_min(amounts[i], wick_vf_all(WICK_GAS_MAX_AMOUNT));
        wick_vf_store(gas->amounts[i] + row.start + x, wick_vf_where(kept, limited));
        any |= kept;
    }
    wick_gas_take_in(columns, x, any);
}

static void tidy(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    const wick_gas *gas = job;
    wick_vf fastest = wick_vf_all(0);
    WICK_EACH_ROW (row, part, gas->strides) {
        int columns[2] = {gas->size[0], 0};
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            wick_vf amounts[WICK_GAS_AMOUNTS];
            for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
                amounts[i] = wick_vf_load(gas->amounts[i] + row.start + x);
            }
            keep_amounts(gas, x, row, amounts, lanes_that_hold_gas(gas, x, row), FAINTEST, columns);
            for (int axis = 0; axis < 3; axis++) {
                float *velocity = gas->velocity[axis] + row.start + x;
                wick_mask real = wick_mask_first(axis < wick_gas_axes(gas->size) ? gas->size[0] - x : 0);
                wick_vf speed = wick_vf_where(real, wick_gas_limit_speed(wick_vf_load(velocity)));
                wick_vf_store(velocity, speed);
                fastest = wick_vf_max(fastest, wick_vf_abs(speed));
            }
        }
        wick_gas_tally_row(tally, row, columns);
    }
    wick_gas_tally_speeds(tally, fastest);
}

WICK_INLINE wick_vf cooled(const wick_gas_turn *turn, int x, wick_gas_row row, wick_vf temperature)
{
    const wick_gas_rules *rules = &turn->rules;
    wick_vf rate = wick_vf_all(rules->cooling);
    if (rules->cooling_variation != 0 && wick_mask_bits(wick_vf_less(wick_vf_all(0), temperature))) {
        wick_vf noise = noise_at(&turn->cooling, 1, x, row, rules->seed + 3) +
                        noise_at(&turn->cooling, 2, x, row, rules->seed + 4) * 0.6f;
        rate *= wick_vf_max(1.0f + noise * rules->cooling_variation, wick_vf_all(0));
    }
    wick_vf cube = wick_snap(temperature * temperature) * temperature;
    return temperature / (1.0f + (rate + cube * rules->radiation) * rules->seconds);
}

static void burn(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    const wick_gas_turn *turn = job;
    const wick_gas gas = *turn->gas;
    const wick_gas_rules rules = turn->rules;
    const float faintest = WICK_CLAMP(rules.seconds * FAINTEST_A_SECOND, FAINTEST, FAINTEST_AT_MOST);
    const float lasting = 1 / (1 + rules.fade * rules.seconds), per_second = 1 / rules.seconds;
    float *expansion = gas.work->levels[0].wanted;
    WICK_EACH_ROW (row, part, gas.strides) {
        int columns[2] = {gas.size[0], 0};
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            wick_mask allowed = lanes_that_hold_gas(&gas, x, row) & wick_gas_is_open(&gas, at);
            wick_vf fuel = wick_vf_where(allowed, wick_vf_load(turn->carried[WICK_GAS_FUEL] + at));
            wick_vf burnt = wick_vf_min((rules.burn_rate + fuel * rules.burn_share) * rules.seconds, fuel);
            wick_vf temperature = wick_vf_load(turn->carried[WICK_GAS_TEMPERATURE] + at) + burnt * rules.heat;
            wick_vf amounts[WICK_GAS_AMOUNTS] = {
                [WICK_GAS_FUEL] = fuel - burnt,
                [WICK_GAS_TEMPERATURE] = cooled(turn, x, row, wick_vf_clamp(temperature, 0, WICK_GAS_MAX_AMOUNT)),
                [WICK_GAS_SMOKE] = (wick_vf_load(turn->carried[WICK_GAS_SMOKE] + at) + burnt * rules.soot) * lasting,
            };
            keep_amounts(&gas, x, row, amounts, allowed, faintest, columns);
            wick_gas_expect(expansion + at, gas.strides);
            wick_vf growth = wick_vf_clamp(burnt * rules.expansion, -MOST_EXPANSION, MOST_EXPANSION);
            wick_vf_store(expansion + at, wick_gas_limit_speed(growth * per_second));
        }
        wick_gas_tally_row(tally, row, columns);
    }
}

// How fast one part of the velocity changes along another axis, at the cells' centers.
WICK_INLINE wick_vf shear(const wick_gas *gas, ptrdiff_t at, int part, int axis)
{
    const float *lower = gas->velocity[part] + at, *upper = lower + gas->strides[part];
    ptrdiff_t step = gas->strides[axis];
    return ((wick_vf_load(lower + step) + wick_vf_load(upper + step)) -
            (wick_vf_load(lower - step) + wick_vf_load(upper - step))) *
           0.25f;
}

static void curl(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas gas = *((const wick_gas_turn *)job)->gas;
    float *const *spares = gas.work->spares;
    WICK_EACH_ROW (row, part, gas.strides) {
        bool inner = wick_gas_row_is_inner(row, gas.size);
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            wick_vf squares = wick_vf_all(0);
            WICK_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                if (inner && (axis == 2 || gas.size[2] > 1)) {
                    int next = (axis + 1) % 3, last = (axis + 2) % 3;
                    wick_gas_expect(gas.velocity[axis] + at + gas.strides[2], gas.strides);
                    wick_gas_expect(spares[axis] + at, gas.strides);
                    wick_vf spin = shear(&gas, at, last, next) - shear(&gas, at, next, last);
                    wick_vf_store(spares[axis] + at, spin);
                    squares += spin * spin;
                }
            }
            wick_vf_store(spares[3] + at,
                          wick_vf_where(wick_gas_between(x, 1, gas.size[0] - 1), wick_vf_sqrt(squares)));
        }
    }
}

// The direction toward stronger vorticity, crossed with the vorticity, times `strength`.
WICK_INLINE void confine(const wick_gas *gas, ptrdiff_t at, wick_vf strength, wick_vf push[3])
{
    float *const *spares = gas->work->spares;
    wick_vf toward[3] = {0}, spin[3] = {0}, squares = wick_vf_all(1e-10f);
    WICK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        if (axis < 2 || gas->size[2] > 1) {
            const float *sizes = spares[3] + at;
            toward[axis] =
                wick_snap(wick_vf_load(sizes + gas->strides[axis]) - wick_vf_load(sizes - gas->strides[axis]));
            squares += toward[axis] * toward[axis];
        }
        if (axis == 2 || gas->size[2] > 1) {
            spin[axis] = wick_vf_load(spares[axis] + at);
        }
    }
    strength /= wick_vf_sqrt(squares);
    WICK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        push[axis] = wick_snap(toward[next] * spin[last] - toward[last] * spin[next]) * strength;
    }
}

static void agitate(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_turn *turn = job;
    const wick_gas gas = *turn->gas;
    const wick_gas_rules rules = turn->rules;
    const int axes = wick_gas_axes(gas.size);
    const wick_vf zero = wick_vf_all(0), one = wick_vf_all(1);
    WICK_EACH_ROW (row, part, gas.strides) {
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            wick_vf temperature = wick_vf_load(gas.amounts[WICK_GAS_TEMPERATURE] + at), push[3] = {0};
            wick_gas_expect(gas.amounts[WICK_GAS_TEMPERATURE] + at, gas.strides);
            wick_gas_expect(gas.amounts[WICK_GAS_SMOKE] + at, gas.strides);
            wick_vf body = wick_vf_min(temperature * 2.0f + wick_vf_load(gas.amounts[WICK_GAS_SMOKE] + at), one);
            wick_mask present = wick_vf_less(zero, body), warm = wick_vf_less(zero, temperature);
            if (rules.vorticity != 0 && wick_mask_bits(present)) {
                confine(&gas, at, body * rules.vorticity, push);
            }
            for (int axis = 0; axis < axes; axis++) {
                wick_vf lift = temperature * rules.buoyancy[axis];
                if (rules.stirring != 0 && wick_mask_bits(warm)) {
                    wick_vf noise = noise_at(&turn->stirring, 1, x, row, rules.seed + (uint32_t)axis);
                    lift += wick_vf_min(temperature, one) * rules.stirring * noise;
                }
                wick_vf_store(gas.work->spares[axis] + at,
                              wick_vf_where(present, push[axis]) + wick_vf_where(warm, lift));
            }
        }
    }
}

typedef struct outside_forces {
    _Alignas(64) float acceleration[3][WICK_GAS_MAX_RUN];
    float drag[WICK_GAS_MAX_RUN];
} outside_forces;

static void ask_for_forces(const wick_gas_turn *turn, int x, wick_gas_row row, int count, outside_forces *forces)
{
    wick_gas_run run = {x,
                        row.y,
                        row.z,
                        count,
                        turn->gas->amounts[WICK_GAS_TEMPERATURE] + row.start + x,
                        {forces->acceleration[0], forces->acceleration[1], forces->acceleration[2]},
                        forces->drag};
    for (int axis = 0; axis < 3; axis++) {
        memset(run.acceleration[axis], 0, (size_t)count * sizeof(float));
    }
    memset(run.drag, 0, (size_t)count * sizeof(float));
    turn->rules.push(turn->rules.context, &run);
}

WICK_INLINE wick_decay decay_by(const wick_gas_rules *rules, wick_vf drag)
{
    return wick_decay_over(wick_snap(wick_vf_clamp((drag + (rules->damping + rules->drag)) * rules->seconds, 0, 1e9f)));
}

static void speed_up(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_turn *turn = job;
    const wick_gas gas = *turn->gas;
    const wick_gas_rules rules = turn->rules;
    const int axes = wick_gas_axes(gas.size);
    wick_decay decay = decay_by(&rules, wick_vf_all(0));
    float steady[3];
    for (int axis = 0; axis < 3; axis++) {
        steady[axis] = rules.acceleration[axis] + rules.damping * rules.updraft[axis];
    }
    wick_gas_box agitated = gas.occupied; // The faces of the occupied cells.
    for (int axis = 0; axis < axes && !wick_gas_is_empty(&gas); axis++) {
        agitated.high[axis]++;
    }
    outside_forces outside;
    WICK_EACH_ROW (row, part, gas.strides) {
        bool is_agitated = wick_gas_row_meets(row, agitated, 0), near_solids = wick_gas_row_meets(row, gas.solids, 1);
        for (int x = 0; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            int in_run = x % WICK_GAS_MAX_RUN;
            if (rules.push) {
                if (in_run == 0) {
                    ask_for_forces(turn, x, row, WICK_MIN(part.high[0] - x, WICK_GAS_MAX_RUN), &outside);
                }
                decay = decay_by(&rules, wick_vf_load(outside.drag + in_run));
            }
            for (int axis = 0; axis < axes; axis++) {
                wick_vf push = wick_vf_all(steady[axis]);
                if (rules.push) {
                    push += wick_vf_load(outside.acceleration[axis] + in_run);
                }
                if (is_agitated) {
                    const float *own = gas.work->spares[axis] + at;
                    wick_gas_expect(own, gas.strides);
                    push += wick_vf_where(wick_gas_between(x, agitated.low[0], agitated.high[0]),
                                          (wick_vf_load(own) + wick_vf_load(own - gas.strides[axis])) * 0.5f);
                }
                wick_gas_expect(gas.velocity[axis] + at, gas.strides);
                wick_mask moving = wick_mask_first(gas.size[0] - x);
                if (near_solids) {
                    moving &= wick_gas_face_is_open(&gas, at, axis);
                }
                wick_vf speed =
                    wick_vf_load(gas.velocity[axis] + at) * decay.keep + push * (decay.mean * rules.seconds);
                wick_vf_store(gas.velocity[axis] + at, wick_vf_where(moving, wick_gas_limit_speed(speed)));
            }
        }
    }
}

const wick_combustion_kernels WICK_KERNEL(wick_combustion_kernels) = {tidy, burn, curl, agitate, speed_up};
