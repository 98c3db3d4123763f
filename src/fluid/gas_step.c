// One step of the gas: advection, burning, forces, and the pressure solve.
#include "base/float_mode.h"
#include "base/noise.h"
#include "fluid/passes.h"

// Confinement feeds on what it adds, so one step may add only so much.
#define MOST_CONFINEMENT 0.6f

// Beyond these, rates and noise only saturate.
#define MOST_RATE 1e9f
#define FINEST_NOISE 0.01f

static float rate_within_limits(float rate)
{
    return rate > 0 ? WICK_MIN(rate, MOST_RATE) : 0;
}

static wick_gas_rules within_limits(wick_gas_rules rules)
{
    float *rates[] = {&rules.burn_rate, &rules.burn_share, &rules.fade, &rules.cooling,
                      &rules.radiation, &rules.damping,    &rules.drag, &rules.vorticity};
    for (size_t i = 0; i < WICK_COUNT_OF(rates); i++) {
        *rates[i] = rate_within_limits(*rates[i]);
    }
    rules.vorticity = WICK_MIN(rules.vorticity, MOST_CONFINEMENT / rules.seconds);
    return rules;
}

static wick_gas_drift drift_on(wick_gas_noise noise, float seconds, float *phase)
{
    float scale = 1 / WICK_MAX(noise.size, FINEST_NOISE);
    double rise = (double)noise.rise * scale, change = noise.change, speed = sqrt(rise * rise + change * change);
    *phase = (float)fmod(*phase + speed * seconds, WICK_NOISE_PERIOD);
    return speed > 0 ? (wick_gas_drift){scale, (float)(rise / speed), (float)(-change / speed), *phase}
                     : (wick_gas_drift){scale, 1, 0, *phase};
}

// The cells that the amounts can reach in this step, and some empty ones around them.
static wick_gas_box reach_of_amounts(const wick_gas *gas, const wick_gas_rules *rules)
{
    float shift = 0, longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        shift = WICK_MAX(shift, fabsf(rules->shift[axis]));
        longest = WICK_MAX(longest, (float)gas->size[axis]);
    }
    float distance = gas->work->memory.fastest * rules->seconds + shift;
    return wick_gas_around(gas->occupied, (int)WICK_MIN(distance, longest) + 2, gas->size);
}

// Back and forth between the amounts' arrays and the spares. `carried` tells where they end.
static void carry_amounts(const wick_gas *gas, const wick_gas_rules *rules, wick_gas_box reach,
                          const wick_gas_crew *crew, float *carried[WICK_GAS_AMOUNTS])
{
    wick_gas_sweep sweep = {.gas = gas, .box = reach, .seconds = rules->seconds};
    for (sweep.axis = 0; sweep.axis < wick_gas_axes(gas->size); sweep.axis++) {
        sweep.shift = rules->shift[sweep.axis];
        for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
            sweep.from[i] = sweep.axis % 2 ? gas->work->spares[i] : gas->amounts[i];
            sweep.to[i] = carried[i] = sweep.axis % 2 ? gas->amounts[i] : gas->work->spares[i];
        }
        wick_gas_spread(crew, wick_advection_kernels_for(crew->isa)->carry_amounts, &sweep, reach);
    }
}

static void exchange(float **a, float **b)
{
    float *was_a = *a;
    *a = *b;
    *b = was_a;
}

// Every sweep goes by the old velocity, so each new part waits in a spare until all are done.
static void carry_velocity(wick_gas *gas, const wick_gas_rules *rules, const wick_gas_crew *crew)
{
    const int axes = wick_gas_axes(gas->size);
    float **spares = gas->work->spares;
    wick_gas_sweep sweep = {.gas = gas, .box = wick_gas_whole(gas->size), .seconds = rules->seconds};
    for (sweep.part = 0; sweep.part < axes; sweep.part++) {
        for (sweep.axis = 0; sweep.axis < axes; sweep.axis++) {
            sweep.shift = rules->shift[sweep.axis];
            sweep.from[0] = sweep.axis == 0 ? gas->velocity[sweep.part] : spares[sweep.part];
            sweep.to[0] = spares[3];
            wick_gas_spread(crew, wick_advection_kernels_for(crew->isa)->carry_velocity, &sweep, sweep.box);
            exchange(&spares[sweep.part], &spares[3]);
        }
    }
    for (int part = 0; part < axes; part++) {
        exchange(&gas->velocity[part], &spares[part]);
    }
}

void wick_gas_step(wick_gas *gas, const wick_gas_rules *rules, wick_isa isa, const wick_tasks *tasks)
{
    if (!(rules->seconds > 0)) {
        return;
    }
    wick_float_mode host = wick_float_mode_enter();
    const wick_combustion_kernels *kernels = wick_combustion_kernels_for(isa);
    const wick_gas_crew crew = {isa, tasks};
    wick_gas_memory *memory = &gas->work->memory;
    wick_gas_turn turn = {.gas = gas, .rules = within_limits(*rules)};
    turn.cooling = drift_on(rules->cooling_noise, rules->seconds, &memory->cooling_phase);
    turn.stirring = drift_on(rules->stirring_noise, rules->seconds, &memory->stirring_phase);

    wick_gas_box reach = reach_of_amounts(gas, rules);
    carry_amounts(gas, rules, reach, &crew, turn.carried);
    gas->occupied = wick_gas_spread(&crew, kernels->burn, &turn, reach).occupied;
    carry_velocity(gas, rules, &crew);

    wick_gas_box lively = wick_gas_around(gas->occupied, 1, gas->size);
    if (turn.rules.vorticity != 0) {
        wick_gas_spread(&crew, kernels->curl, &turn, lively);
    }
    wick_gas_spread(&crew, kernels->agitate, &turn, lively);
    wick_gas_spread(&crew, kernels->speed_up, &turn, wick_gas_whole(gas->size));
    wick_gas_project(gas, reach, &crew);
    wick_float_mode_leave(host);
}
