// Sharing the world's particles out between updates, so that the order of the instances makes no difference.
//
// While the worst case of every layer fits with ease, nothing is counted. Otherwise layers are thinned until their
// typical counts fit, and each gets an allowance, so that not even the worst case goes over.
#include "world/world.h"

// Thinning goes in steps of this factor, so that one more instance does not retune all the others.
#define SHARE_STEP 0.875
#define LEAST_SHARE 1e-4

// An allowance of this many need not be looked at again, unless it is used up.
#define AMPLE 1e6

// One particle layer of the world. Start from all zeros, and call next_claim before each.
typedef struct claim {
    wick_instance *instance;
    wick_layer *layer;
    wick_demand demand;
    double live; // Only from next_counted_claim.
    size_t place;
    int next_layer;
} claim;

static wick_demand demand_of(const wick_instance *instance, const wick_layer *layer)
{
    wick_demand demand = layer->class->demand(layer);
    // A timeline or a blend can change it within an update.
    demand.unbounded |= wick_playback_has_cues(&instance->playback) || instance->playback.from;
    return demand;
}

static double worst_case(wick_demand demand)
{
    return WICK_MAX(demand.peak, demand.room) + demand.requested;
}

static bool next_claim(const wick_world *world, claim *at)
{
    for (; at->place < world->state.list_length; at->place++, at->next_layer = 0) {
        at->instance = wick_world_list(world)[at->place];
        while (at->instance && at->next_layer < at->instance->stage.description->layer_count) {
            at->layer = at->instance->stage.layers[at->next_layer++];
            if (at->layer->class->demand) {
                at->demand = demand_of(at->instance, at->layer);
                return true;
            }
        }
    }
    return false;
}

static double own_quality(const claim *at)
{
    return at->demand.thins ? at->instance->quality * at->instance->stage.description->quality : 1;
}

// The same, with a demand that allows for what is alive, and for a layer that has no births left.
static bool next_counted_claim(const wick_world *world, claim *at)
{
    if (!next_claim(world, at)) {
        return false;
    }
    at->live = (double)at->layer->class->count(at->layer);
    const wick_playback *playback = &at->instance->playback;
    if (!wick_playback_has_cues(playback) && !playback->from && at->layer->class->is_spent(at->layer)) {
        at->demand = (wick_demand){.peak = at->live};
    }
    at->demand.peak = WICK_MAX(at->demand.peak, at->live);
    return true;
}

// What it would hold if the budget did not thin it.
static double wish(const claim *at)
{
    double quality = own_quality(at);
    double seen = at->demand.unbounded ? at->live / (at->demand.thins ? at->instance->share : 1) : 0;
    return WICK_MAX(at->demand.typical * quality, seen) + at->demand.requested * quality;
}

// Which layers need an allowance. The worst case of the others is set aside for them.
typedef enum rationing {
    RATION_UNBOUNDED,
    RATION_THINNABLE,
    RATION_ALL,
} rationing;

static bool is_rationed(const claim *at, rationing rule)
{
    return rule == RATION_ALL || at->demand.unbounded || (rule == RATION_THINNABLE && at->demand.thins);
}

static float find_share(const wick_world *world, double pool, rationing rule)
{
    double fixed = 0, thinnable = 0, share = 1;
    for (claim at = {0}; next_counted_claim(world, &at);) {
        *(at.demand.thins ? &thinnable : &fixed) += is_rationed(&at, rule) ? wish(&at) : 0;
    }
    while (fixed + share * thinnable > pool && share > LEAST_SHARE) {
        share *= SHARE_STEP;
    }
    return (float)share;
}

static double thinned_wish(const claim *at)
{
    return wish(at) * (at->demand.thins ? at->instance->share : 1);
}

// Each rationed layer gets its wish and an equal part of what is left of `pool`, or else its share of the pool. It can
// grow toward that only as far as those that hold more than theirs leave room, unless it is exempt.
static void give_allowances(const wick_world *world, double pool, rationing rule)
{
    double wishes = 0, layers = 0, free = pool, wanted = 0;
    for (claim at = {0}; next_counted_claim(world, &at);) {
        wishes += is_rationed(&at, rule) ? thinned_wish(&at) : 0;
        layers += is_rationed(&at, rule);
    }
    for (claim at = {0}; next_counted_claim(world, &at);) {
        if (is_rationed(&at, rule)) {
            double live = at.live, own = thinned_wish(&at);
            at.layer->allowance = (size_t)(wishes > pool ? own * (pool / wishes) : own + (pool - wishes) / layers);
            free -= live;
            wanted += WICK_MAX((double)at.layer->allowance - live, 0);
        }
    }
    for (claim at = {0}; wanted > free && next_counted_claim(world, &at);) {
        double live = at.live;
        bool yields = rule == RATION_ALL || at.layer->description->particles.thinning;
        if (yields && at.layer->allowance < SIZE_MAX && (double)at.layer->allowance > live) {
            at.layer->allowance = (size_t)(live + ((double)at.layer->allowance - live) * WICK_MAX(free, 0) / wanted);
        }
    }
}

static void set_share(wick_world *world, float share)
{
    for (size_t i = 0; i < world->state.list_length; i++) {
        wick_instance *instance = wick_world_list(world)[i];
        if (instance && instance->share != share) {
            instance->share = share;
            (void)wick_instance_tune(world, instance);
        }
    }
}

// Half the budget is for the worst cases that are known, and the other layers share the rest alike.
static bool share_easily(wick_world *world, double budget)
{
    double known = 0, others = 0, largest = 0;
    for (claim at = {0}; next_claim(world, &at);) {
        double most = worst_case(at.demand);
        known += at.demand.unbounded ? 0 : most;
        others += at.demand.unbounded;
        largest = WICK_MAX(largest, at.demand.unbounded ? most : 0);
    }
    double allowance = others > 0 ? budget / 2 / others : INFINITY;
    if (known > budget / 2 || largest > allowance / 4) {
        return false;
    }
    for (claim at = {0}; next_claim(world, &at);) {
        at.layer->allowance = at.demand.unbounded ? (size_t)allowance : SIZE_MAX;
    }
    set_share(world, 1);
    world->state.budget_is_stale = allowance < AMPLE;
    world->state.unclaimed = budget / 2 - known;
    return true;
}

// What it claimed before is not given back, so in time all is shared anew.
void wick_world_claim_budget(wick_world *world, const wick_instance *instance)
{
    wick_world_state *state = &world->state;
    for (int i = 0; !state->budget_is_stale && i < instance->stage.description->layer_count; i++) {
        const wick_layer *layer = instance->stage.layers[i];
        if (layer->class->demand) {
            wick_demand demand = demand_of(instance, layer);
            state->unclaimed -= demand.unbounded ? 0 : worst_case(demand);
            bool allowed = layer->allowance < SIZE_MAX;
            state->budget_is_stale = state->unclaimed < 0 || demand.unbounded != allowed ||
                                     (allowed && worst_case(demand) > (double)layer->allowance / 4);
        }
    }
}

void wick_world_share_budget(wick_world *world)
{
    double budget = (double)WICK_MIN(world->state.max_particles, SIZE_MAX / 2), guessed = 0;
    if (share_easily(world, budget)) {
        return;
    }
    double set_aside[RATION_ALL + 1] = {0};
    for (claim at = {0}; next_counted_claim(world, &at);) {
        for (rationing rule = 0; rule < RATION_ALL; rule++) {
            set_aside[rule] += is_rationed(&at, rule) ? 0 : at.demand.peak;
        }
        guessed += at.demand.unbounded ? at.demand.peak + at.demand.requested + at.live : 0;
        at.layer->allowance = SIZE_MAX;
    }
    rationing rule = set_aside[RATION_UNBOUNDED] + guessed <= budget ? RATION_UNBOUNDED
                     : set_aside[RATION_THINNABLE] < budget          ? RATION_THINNABLE
                                                                     : RATION_ALL;
    double pool = budget - set_aside[rule];
    float share = rule == RATION_UNBOUNDED ? 1 : find_share(world, pool, rule);
    set_share(world, share);
    give_allowances(world, pool, rule);
    world->state.budget_is_stale = true;
}

void wick_world_set_budget(wick_world *world, size_t max_particles)
{
    if (world && max_particles > 0) {
        world->state.max_particles = max_particles;
        world->state.budget_is_stale = true;
    }
}
