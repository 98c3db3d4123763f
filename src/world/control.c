// Steering a running instance.
#include "base/error.h"
#include "base/float_mode.h"
#include "world/world.h"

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
        instance->destination = position;
        wick_instance_jump(instance);
    }
}

static WICK_NOINLINE void rotate(const wick_world *world, wick_instance *instance, wick_quat rotation)
{
    if (instance && wick_quat_is_rotation(rotation)) {
        instance->heading = wick_axes_rotation_from_host(world->state.axes, wick_quat_normalize(rotation));
        instance->stage.turned |= wick_quat_turns(instance->heading);
    }
}

void wick_rotate(wick_world *world, wick_id id, wick_quat rotation)
{
    wick_float_mode host = wick_float_mode_enter();
    rotate(world, wick_world_find(world, id, NULL), rotation);
    wick_float_mode_leave(host);
}

static WICK_NOINLINE void make_rotation(wick_quat *rotation, wick_vec3 axis, float degrees)
{
    *rotation = wick_quat_normalize(wick_quat_about(wick_vec3_normalize(axis), degrees));
}

wick_quat wick_rotation(wick_vec3 axis, float degrees)
{
    wick_quat rotation;
    wick_float_mode host = wick_float_mode_enter();
    make_rotation(&rotation, axis, degrees);
    wick_float_mode_leave(host);
    return rotation;
}

static WICK_NOINLINE void resize(const wick_world *world, wick_instance *instance, float scale)
{
    if (instance && scale >= WICK_LEAST_SCALE && scale <= WICK_GREATEST_SCALE && scale != instance->stage.size) {
        wick_instance_resize(world, instance, scale);
        // A collider that grows does not sweep.
        instance->stage.jumps += instance->acts;
    }
}

void wick_scale(wick_world *world, wick_id id, float scale)
{
    wick_float_mode host = wick_float_mode_enter();
    resize(world, wick_world_find(world, id, NULL), scale);
    wick_float_mode_leave(host);
}

static WICK_NOINLINE bool emit(wick_world *world, wick_instance *instance, wick_layer *layer, int count,
                               const wick_vec3 *position)
{
    float unit = instance->stage.description->unit * world->state.space.units_per_meter;
    wick_vec3 place = wick_axes_from_host(world->state.axes, position ? *position : instance->destination, unit);
    instance->finished = false;
    bool done = layer->class->emit(layer, &(wick_request){count, !position, wick_vec3_tame(place), instance->heading});
    wick_world_claim_budget(world, instance);
    return done;
}

bool wick_emit(wick_world *world, wick_id id, const char *layer, int count, const wick_vec3 *position,
               wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    wick_layer *found = wick_instance_find_layer(instance, layer, error);
    if (!found) {
        return false;
    }
    if (!found->class->emit || found->description->parent >= 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot emit from \"%s\": %s", layer,
                         found->class->emit ? "it emits from the particles of another layer" : "it has no particles");
    }
    if (count < 0 || count > WICK_MAX_PARTICLES) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot emit %d particles; the count must be from 0 to %d", count,
                         WICK_MAX_PARTICLES);
    }
    if (position && !wick_vec3_is_finite(*position)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot emit: the position is not finite");
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = count == 0 || emit(world, instance, found, count, position);
    wick_float_mode_leave(host);
    return done || wick_fail_memory(error);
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
        wick_instance_jump(instance);
        instance->stage.emitting = true;
        instance->finished = false;
    }
}

void wick_set_mask(wick_world *world, wick_id id, uint32_t mask)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->stage.mask = mask;
    }
}

void wick_set_events(wick_world *world, wick_id id, uint32_t events)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->stage.events = events;
        wick_float_mode host = wick_float_mode_enter();
        (void)wick_instance_tune(world, instance);
        wick_float_mode_leave(host);
    }
}

void wick_set_order(wick_world *world, wick_id id, int32_t order)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->order = order;
    }
}
