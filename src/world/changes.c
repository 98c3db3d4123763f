// Changing what a running instance is.
#include "base/error.h"
#include "base/float_mode.h"
#include "effect/states.h"
#include "world/world.h"

bool wick_set(wick_world *world, wick_id id, const char *path, wick_setting setting, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = wick_playback_set(world, instance, path, setting, error);
    done = done && (wick_instance_tune(world, instance) || wick_fail_memory(error));
    wick_float_mode_leave(host);
    return done;
}

bool wick_set_number(wick_world *world, wick_id id, const char *path, double value, wick_error *error)
{
    return wick_set(world, id, path, wick_number(value), error);
}

static WICK_NOINLINE bool replace(wick_world *world, wick_instance *instance, wick_description *base, wick_error *error)
{
    if (!wick_timeline_check_period(base, wick_clock_to_seconds(instance->stage.period), error)) {
        return false;
    }
    const wick_description *old = instance->stage.description;
    bool restarts = old->tick_rate != base->tick_rate || old->unit != base->unit;
    wick_playback next = wick_playback_translate(instance, base, restarts);
    wick_description *description = wick_description_in_state(base, next.state);
    bool done = restarts ? wick_instance_restart(world, instance, description)
                         : wick_instance_adopt(instance, description, true) && wick_instance_tune(world, instance);
    if (instance->stage.description == description) {
        wick_playback_reset(&instance->playback, next, base);
        wick_world_claim_budget(world, instance);
    }
    return done || wick_fail_memory(error);
}

bool wick_replace(wick_world *world, wick_id id, const wick_effect *effect, wick_error *error)
{
    if (!effect) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot replace: the effect is NULL");
    }
    wick_instance *instance = wick_world_find(world, id, error);
    if (instance && instance->acts) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot replace a field or a collider; change it with wick_set");
    }
    wick_description *description = instance ? wick_effect_share(effect, error) : NULL;
    if (!description) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = replace(world, instance, description, error);
    wick_float_mode_leave(host);
    wick_description_release(description);
    return done;
}
