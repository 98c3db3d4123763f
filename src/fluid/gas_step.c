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

static wick_gas_sweep sweep_along(int axis, const wick_gas_turn *turn, wick_gas_box box)
{
    return (wick_gas_sweep){
        .gas = turn->gas, .box = box, .axis = axis, .seconds = turn->rules.seconds, .shift = turn->rules.shift[axis]};
}

// Back and forth between the amounts' arrays and the spares, the last axis first. Returns the occupied box.
static wick_gas_box carry_and_burn(wick_gas_turn *turn, wick_gas_box reach, const wick_gas_crew *crew)
{
    const wick_gas *gas = turn->gas;
    const int axes = wick_gas_axes(gas->size);
    wick_gas_sweep sweeps[3];
    wick_gas_link links[4];
    for (int i = 0; i < axes; i++) {
        sweeps[i] = sweep_along(axes - 1 - i, turn, reach);
        for (int amount = 0; amount < WICK_GAS_AMOUNTS; amount++) {
            float *arrays[2] = {gas->amounts[amount], gas->work->spares[amount]};
            sweeps[i].from[amount] = arrays[i % 2];
            sweeps[i].to[amount] = turn->carried[amount] = arrays[1 - i % 2];
        }
        links[i] = (wick_gas_link){wick_advection_kernels_for(crew->isa)->carry_amounts, &sweeps[i]};
    }
    links[axes] = (wick_gas_link){wick_combustion_kernels_for(crew->isa)->burn, turn};

    // The first sweep may read any slice of what the second writes.
    wick_gas_spread(crew, links[0].pass, links[0].job, reach);
    return wick_gas_chain(crew, links + 1, axes, 0, reach).occupied;
}

// Every sweep goes by the old velocity, so each new part waits in a spare until all are done.
static void carry_velocity(wick_gas *gas, const wick_gas_turn *turn, const wick_gas_crew *crew)
{
    const int axes = wick_gas_axes(gas->size);
    float **spares = gas->work->spares;
    wick_gas_sweep sweeps[9];
    wick_gas_link links[9];
    for (int i = 0; i < axes * axes; i++) {
        int part = i / axes, axis = axes - 1 - i % axes;
        sweeps[i] = sweep_along(axis, turn, wick_gas_whole(gas->size));
        sweeps[i].part = part;
        sweeps[i].from[0] = i % axes == 0 ? gas->velocity[part] : sweeps[i - 1].to[0];
        sweeps[i].to[0] = spares[axis == 1 ? 3 : part];
        links[i] = (wick_gas_link){wick_advection_kernels_for(crew->isa)->carry_velocity, &sweeps[i]};
    }
    wick_gas_chain(crew, links, axes * axes, 0, wick_gas_whole(gas->size));
    for (int part = 0; part < axes; part++) {
        float *old = gas->velocity[part];
        gas->velocity[part] = spares[part];
        spares[part] = old;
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
    gas->occupied = carry_and_burn(&turn, reach, &crew);
    carry_velocity(gas, &turn, &crew);

    const wick_gas_link agitation[] = {{kernels->curl, &turn}, {kernels->agitate, &turn}};
    const int skipped = turn.rules.vorticity == 0;
    wick_gas_chain(&crew, agitation + skipped, 2 - skipped, 1, wick_gas_around(gas->occupied, 1, gas->size));
    wick_gas_project(gas, (wick_gas_link){kernels->speed_up, &turn}, reach, &crew);
    wick_float_mode_leave(host);
}
