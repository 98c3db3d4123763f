// Sharing the world's particles out between updates, so that the order of the instances makes no difference.
//
// While the worst case of every layer fits, nothing is counted. Otherwise layers are thinned until their typical counts
// fit, and each gets an allowance, so that not even the worst case goes over.
#include "world/world.h"

// Thinning goes in steps of this factor, so that one more instance does not retune all the others.
#define SHARE_STEP 0.875
#define LEAST_SHARE 1e-4

// One particle layer of the world. Start from all zeros, and call next_claim before each.
typedef struct claim {
    wick_instance *instance;
    wick_layer *layer;
    wick_demand demand;
    size_t place;
    int next_layer;
} claim;

static bool next_claim(const wick_world *world, claim *at)
{
    for (; at->place < world->state.list_length; at->place++, at->next_layer = 0) {
        at->instance = wick_world_list(world)[at->place];
        while (at->instance && at->next_layer < at->instance->stage.description->layer_count) {
            at->layer = at->instance->stage.layers[at->next_layer++];
            if (at->layer->class->demand) {
                at->demand = at->layer->class->demand(at->layer);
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

static double live_count(const claim *at)
{
    return (double)at->layer->class->count(at->layer);
}

// What it would hold if the budget did not thin it.
static double wish(const claim *at)
{
    double quality = own_quality(at), asked = at->demand.requested * quality;
    if (wick_instance_is_finished(at->instance)) {
        return 0;
    }
    double typical = at->demand.typical * quality;
    double seen = at->demand.unbounded ? live_count(at) / (at->demand.thins ? at->instance->share : 1) : 0;
    return WICK_MAX(typical, seen) + asked;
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
    for (claim at = {0}; next_claim(world, &at);) {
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
// grow toward that only as far as those that hold more than theirs leave room.
static void give_allowances(const wick_world *world, double pool, rationing rule)
{
    double wishes = 0, layers = 0, free = pool, wanted = 0;
    for (claim at = {0}; next_claim(world, &at);) {
        wishes += is_rationed(&at, rule) ? thinned_wish(&at) : 0;
        layers += is_rationed(&at, rule);
    }
    for (claim at = {0}; next_claim(world, &at);) {
        if (is_rationed(&at, rule)) {
            double live = live_count(&at), own = thinned_wish(&at);
            at.layer->allowance = (size_t)(wishes > pool ? own * (pool / wishes) : own + (pool - wishes) / layers);
            free -= live;
            wanted += WICK_MAX((double)at.layer->allowance - live, 0);
        }
    }
    for (claim at = {0}; wanted > free && next_claim(world, &at);) {
        double live = at.layer->allowance < SIZE_MAX ? live_count(&at) : INFINITY;
        if ((double)at.layer->allowance > live) {
            at.layer->allowance = (size_t)(live + ((double)at.layer->allowance - live) * WICK_MAX(free, 0) / wanted);
        }
    }
}

void wick_world_share_budget(wick_world *world)
{
    double budget = (double)WICK_MIN(world->state.max_particles, SIZE_MAX / 2), guessed = 0;
    double set_aside[RATION_ALL + 1] = {0};
    bool any_unbounded = false;
    for (claim at = {0}; next_claim(world, &at);) {
        for (rationing rule = 0; rule < RATION_ALL; rule++) {
            set_aside[rule] += is_rationed(&at, rule) ? 0 : at.demand.peak;
        }
        guessed += at.demand.unbounded ? at.demand.peak + at.demand.requested + live_count(&at) : 0;
        any_unbounded |= at.demand.unbounded;
        at.layer->allowance = SIZE_MAX;
    }
    rationing rule = set_aside[RATION_UNBOUNDED] + guessed <= budget ? RATION_UNBOUNDED
                     : set_aside[RATION_THINNABLE] < budget          ? RATION_THINNABLE
                                                                     : RATION_ALL;
    double pool = budget - set_aside[rule];
    float share = rule == RATION_UNBOUNDED ? 1 : find_share(world, pool, rule);
    for (size_t i = 0; i < world->state.list_length; i++) {
        wick_instance *instance = wick_world_list(world)[i];
        if (instance && instance->share != share) {
            instance->share = share;
            (void)wick_instance_tune(world, instance);
        }
    }
    world->state.budget_is_stale = rule != RATION_UNBOUNDED || any_unbounded;
    if (world->state.budget_is_stale) {
        give_allowances(world, pool, rule);
    }
}

void wick_world_set_budget(wick_world *world, size_t max_particles)
{
    if (world && max_particles > 0) {
        world->state.max_particles = max_particles;
        world->state.budget_is_stale = true;
    }
}
