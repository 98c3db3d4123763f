// Changing an instance's state, at once or by a blend.
#include "effect/states.h"

#include "base/float_mode.h"
#include "effect/check.h"
#include "effect/mix.h"
#include "effect/script.h"
#include "world/world.h"

// A draw list may hold a palette, so each mix is a new one. A blend makes at most this many, however long it is.
#define PALETTE_STEPS 64

static void hold(wick_description **holder, wick_description *description)
{
    wick_description_retain(description);
    wick_description_release(*holder);
    *holder = description;
}

void wick_playback_retain(const wick_playback *playback)
{
    if (playback->base) {
        wick_description_retain(playback->base);
        wick_description_retain(playback->untouched);
        wick_description_retain(playback->from);
    }
}

void wick_playback_release(wick_playback *playback)
{
    if (playback->base) {
        hold(&playback->base, NULL);
        hold(&playback->untouched, NULL);
        hold(&playback->from, NULL);
    }
}

void wick_playback_reset(wick_playback *playback, wick_playback next, wick_description *base)
{
    wick_playback_release(playback);
    *playback = next;
    playback->base = NULL;
    if (base->states.variants) {
        hold(&playback->base, base);
        hold(&playback->untouched, wick_description_in_state(base, next.state));
    }
}

static bool is_untouched(const wick_instance *instance)
{
    return instance->playback.untouched == instance->stage.description;
}

// Takes over the reference. The instance must be tuned afterwards.
static void install(wick_instance *instance, wick_description *description)
{
    hold(&instance->playback.untouched, is_untouched(instance) ? description : NULL);
    wick_description_release(instance->stage.description);
    instance->stage.description = description;
}

static wick_description *imposed(const wick_instance *instance, int state, const wick_site_set *sites,
                                 wick_error *error)
{
    wick_services *services = instance->stage.services;
    wick_error cause;
    wick_description *description = wick_states_impose(instance->stage.description, instance->playback.base, state,
                                                       sites, &services->host_allocator, &cause);
    if (!description) {
        services->failed_allocations += cause.status == WICK_ERROR_MEMORY;
        wick_error_set(error, cause.status, "%s", cause.message);
    }
    return description;
}

// A reference to what the instance is once it has reached `state`, where `sites` are all that may differ.
static wick_description *outcome(const wick_instance *instance, int state, const wick_site_set *sites,
                                 wick_error *error)
{
    if (is_untouched(instance)) {
        return wick_description_retain(wick_description_in_state(instance->playback.base, state));
    }
    return imposed(instance, state, sites, error);
}

bool wick_playback_change(wick_world *world, wick_instance *instance, int state, int64_t start, int64_t length,
                          wick_error *error)
{
    wick_playback *playback = &instance->playback;
    if (state == playback->state && (length > 0 || !playback->from)) {
        return true;
    }
    wick_site_set sites = playback->pending;
    wick_site_set_join(&sites, &playback->base->states.variants->changed[playback->state]);
    wick_site_set_join(&sites, &playback->base->states.variants->changed[state]);
    wick_description *end = outcome(instance, state, &sites, error);
    if (!end) {
        return false;
    }
    playback->state = state;
    hold(&playback->from, length > 0 ? instance->stage.description : NULL);
    if (length == 0) {
        playback->pending = (wick_site_set){0};
        install(instance, end);
        return wick_instance_tune(world, instance) || wick_fail_memory(error);
    }
    wick_description_release(end);
    playback->pending = sites;
    playback->start = start;
    playback->length = length;
    playback->past_halfway = false;
    playback->palette_step = -1;
    playback->due = -1;
    return true;
}

// Without memory it is tried again before the next tick. If the host has since made the end invalid, it stops short.
static void end_blend(wick_instance *instance)
{
    wick_playback *playback = &instance->playback;
    wick_error error = {0};
    wick_description *end = outcome(instance, playback->state, &playback->pending, &error);
    if (end) {
        playback->pending = (wick_site_set){0};
        install(instance, end);
    }
    if (end || error.status != WICK_ERROR_MEMORY) {
        hold(&playback->from, NULL);
    }
}

// Makes the description private. What cannot be blended switches when the share reaches a half.
static bool prepare(wick_instance *instance, double share)
{
    wick_playback *playback = &instance->playback;
    bool switches = share >= 0.5 && !playback->past_halfway;
    if (!switches && wick_atomic_load(&instance->stage.description->references) == 1 + is_untouched(instance)) {
        return true;
    }
    wick_description *own =
        imposed(instance, playback->state, switches ? &playback->pending : &(wick_site_set){0}, NULL);
    if (!own) {
        return false;
    }
    install(instance, own);
    playback->past_halfway |= switches;
    playback->palette_step = switches ? -1 : playback->palette_step;
    return true;
}

// False if the result breaks a limit, as a high rate on its way down and a long life on its way up can.
static bool mix(wick_instance *instance, double share)
{
    wick_playback *playback = &instance->playback;
    const wick_variants *variants = playback->base->states.variants;
    const wick_description *to = wick_description_in_state(playback->base, playback->state);
    wick_description *mixed = instance->stage.description;
    int step = (int)(share * PALETTE_STEPS);
    bool painted = true;
    for (int i = 0; i < variants->site_count; i++) {
        if (!wick_site_set_has(&playback->pending, i)) {
            continue;
        }
        const wick_site *site = wick_variants_site(variants, i);
        wick_mix_site(site, mixed, playback->from, to, share);
        if (step != playback->palette_step) {
            painted &= wick_mix_palette(site, mixed, playback->from, to, (double)step / PALETTE_STEPS);
        }
    }
    playback->palette_step = painted ? step : -1;
    instance->stage.services->failed_allocations += !painted;
    return wick_description_measure(mixed, &(wick_place){0});
}

void wick_playback_blend(wick_world *world, wick_instance *instance, int64_t time)
{
    double share = (double)(time - instance->playback.start) / (double)instance->playback.length;
    if (share <= 0) {
        return;
    }
    if (share >= 1 || (prepare(instance, share) && !mix(instance, share))) {
        end_blend(instance);
    }
    (void)wick_instance_tune(world, instance);
}

// Moves the sites that setting `path` would touch from `pending` to `taken`. False if there are none.
static bool take_sites(const wick_instance *instance, const char *path, wick_site_set *pending, wick_site_set *taken)
{
    wick_place place = {0};
    wick_target target;
    if (!wick_path_resolve(instance->stage.description, path, &target, &place)) {
        return false;
    }
    const wick_variants *variants = instance->playback.base->states.variants;
    wick_site own = wick_site_of(&target, &place);
    bool any = false;
    for (int i = 0; i < variants->site_count; i++) {
        const wick_site *site = wick_variants_site(variants, i);
        if (wick_site_set_has(pending, i) &&
            wick_site_shared_steps(site, own.steps, own.depth) == WICK_MIN(site->depth, own.depth)) {
            wick_site_set_remove(pending, i);
            wick_site_set_add(taken, i);
            any = true;
        }
    }
    return any;
}

bool wick_playback_set(wick_world *world, wick_instance *instance, const char *path, wick_setting setting,
                       wick_error *error)
{
    wick_playback *playback = &instance->playback;
    const wick_allocator *allocator = &world->services.host_allocator;
    wick_site_set pending = playback->pending, taken = {0};
    if (!playback->from || !take_sites(instance, path, &pending, &taken)) {
        return wick_description_set_live(&instance->stage.description, path, setting, allocator, error);
    }
    wick_description *changed = imposed(instance, playback->state, &taken, error);
    if (!changed || !wick_description_set_live(&changed, path, setting, allocator, error)) {
        wick_description_release(changed);
        return false;
    }
    playback->pending = pending;
    hold(&playback->untouched, NULL);
    install(instance, changed);
    return true;
}

static WICK_NOINLINE bool choose(wick_world *world, wick_instance *instance, const char *name, double seconds,
                                 wick_error *error)
{
    if (!(seconds >= 0 && seconds <= WICK_MAX_SECONDS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot blend over %g s; the time must be from 0 to %g", seconds,
                         WICK_MAX_SECONDS);
    }
    wick_playback *playback = &instance->playback;
    int state;
    if (!wick_script_find(playback->base ? playback->base->states.script : NULL, name, &state,
                          &(wick_place){.error = error})) {
        return false;
    }
    bool done = wick_playback_change(world, instance, state, instance->goal, wick_clock_from_seconds(seconds), error);
    if (playback->state == state) {
        playback->chosen = state;
        playback->host_led = true;
    }
    return done;
}

bool wick_set_state(wick_world *world, wick_id id, const char *state, double seconds, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    wick_float_mode host = wick_float_mode_enter();
    bool done = instance && choose(world, instance, state, seconds, error);
    wick_float_mode_leave(host);
    return done;
}
