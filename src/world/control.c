// Steering a running instance.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/vec3.h"
#include "world/world.h"

#define MAX_TIME_SCALE 100

void wick_move(wick_world *world, wick_id id, wick_vec3 position)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance && wick_vec3_is_finite(position)) {
        instance->destination = position;
    }
}

void wick_teleport(wick_world *world, wick_id id, wick_vec3 position)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance && wick_vec3_is_finite(position)) {
        instance->position = instance->destination = position;
    }
}

void wick_stop(wick_world *world, wick_id id)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->stage.emitting = false;
    }
}

void wick_start(wick_world *world, wick_id id)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance && !instance->stage.emitting) {
        // A stopped emitter is on no path, so it resumes from wherever it was last put.
        instance->position = instance->destination;
        instance->stage.emitting = true;
    }
}

void wick_set_time_scale(wick_world *world, wick_id id, double scale)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance && scale >= 0 && scale <= MAX_TIME_SCALE) {
        // Moves made while paused must not become one streak when time goes on.
        if (instance->time_scale == 0) {
            instance->position = instance->destination;
        }
        instance->time_scale = scale;
    }
}

void wick_set_mask(wick_world *world, wick_id id, uint32_t mask)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->mask = mask;
    }
}

void wick_set_order(wick_world *world, wick_id id, int32_t order)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->order = order;
    }
}

bool wick_set(wick_world *world, wick_id id, const char *path, wick_setting setting, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done =
        wick_description_set_live(&instance->stage.description, path, setting, &world->services.allocator, error);
    done = done && (wick_instance_tune(instance) || wick_fail_memory(error));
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
    bool restarts = old->tick_rate != description->tick_rate || old->unit != description->unit;
    if (!wick_instance_adopt(instance, description, !restarts)) {
        return false;
    }
    if (restarts) {
        wick_instance_rewind(world, instance, wick_clock_to_seconds(instance->stage.period));
    }
    return wick_instance_tune(instance);
}

bool wick_replace(wick_world *world, wick_id id, const wick_effect *effect, wick_error *error)
{
    if (!effect) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot replace: the effect is NULL");
    }
    wick_instance *instance = wick_world_find(world, id, error);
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
