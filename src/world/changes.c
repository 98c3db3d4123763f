// Changing what a running instance is.
#include "base/error.h"
#include "base/float_mode.h"
#include "world/world.h"

bool wick_set(wick_world *world, wick_id id, const char *path, wick_setting setting, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done =
        wick_description_set_live(&instance->stage.description, path, setting, &world->services.allocator, error);
    done = done && (wick_instance_tune(world, instance) || wick_fail_memory(error));
    wick_float_mode_leave(host);
    return done;
}

bool wick_set_number(wick_world *world, wick_id id, const char *path, double value, wick_error *error)
{
    return wick_set(world, id, path, wick_number(value), error);
}

static WICK_NOINLINE bool replace(wick_world *world, wick_instance *instance, wick_description *description)
{
    const wick_description *old = instance->stage.description;
    if (old->tick_rate != description->tick_rate || old->unit != description->unit) {
        return wick_instance_restart(world, instance, description);
    }
    return wick_instance_adopt(instance, description, true) && wick_instance_tune(world, instance);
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
    bool done = replace(world, instance, description);
    wick_float_mode_leave(host);
    wick_description_release(description);
    return done || wick_fail_memory(error);
}
