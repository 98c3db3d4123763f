// Making worlds, and keeping the list of their instances.
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/tasks.h"
#include "base/vec3.h"
#include "effect/check.h"

wick_world_def wick_default_world_def(void)
{
    return (wick_world_def){
        .space = {WICK_AXIS_Y, false, 1}, .max_update = 1, .max_particles = WICK_MAX_PARTICLES, .max_events = 262144};
}

static WICK_NOINLINE bool check_world_def(wick_world_def *def, wick_error *error)
{
    if ((unsigned)def->space.up > WICK_AXIS_NEGATIVE_Z) {
        return wick_fail(error, WICK_ERROR_INVALID, "space.up is %d, which is not a wick_axis", (int)def->space.up);
    }
    if (!(def->space.units_per_meter >= 1e-6f && def->space.units_per_meter <= 1e6f)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "space.units_per_meter is %g; it must be from 1e-6 to 1e6 (start from wick_default_world_def)",
                         def->space.units_per_meter);
    }
    if (!(def->max_update > 0)) {
        return wick_fail(error, WICK_ERROR_INVALID, "max_update is %g; it must be above 0", def->max_update);
    }
    if (def->max_particles == 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "max_particles is 0; start from wick_default_world_def");
    }
    return wick_allocator_check(&def->allocator, error) && wick_tasks_check(&def->tasks, error) &&
           wick_isa_resolve(&def->isa, error);
}

static void *allocate_watched(size_t size, void *user)
{
    wick_services *services = user;
    const wick_allocator *host = &services->host_allocator;
    void *memory = host->allocate ? host->allocate(size, host->user) : malloc(size);
    services->failed_allocations += !memory;
    return memory;
}

static void release_watched(void *memory, size_t size, void *user)
{
    const wick_allocator *host = &((const wick_services *)user)->host_allocator;
    if (host->release) {
        host->release(memory, size, host->user);
    } else {
        free(memory);
    }
}

wick_world *wick_world_create(const wick_world_def *def, wick_error *error)
{
    wick_world_def chosen = def ? *def : wick_default_world_def();
    wick_float_mode host = wick_float_mode_enter();
    bool valid = check_world_def(&chosen, error);
    wick_float_mode_leave(host);
    if (!valid) {
        return NULL;
    }
    wick_world *world = wick_allocate_zeroed(&chosen.allocator, 1, sizeof *world);
    if (!world) {
        wick_fail_memory(error);
        return NULL;
    }
    world->state.space = chosen.space;
    world->state.axes = wick_axes_of(&chosen.space);
    world->state.max_update = chosen.max_update;
    world->state.max_particles = chosen.max_particles;
    world->state.max_events = chosen.max_events;
    world->registry = chosen.registry;
    world->services.host_allocator = chosen.allocator;
    world->services.allocator = (wick_allocator){allocate_watched, release_watched, &world->services};
    world->services.isa = chosen.isa;
    world->services.jobs.tasks = chosen.tasks;
    return world;
}

// Destroys the instances from place `length` on.
static void shorten_list(wick_world *world, size_t length)
{
    while (world->state.list_length > length) {
        wick_instance_destroy(wick_world_list(world)[--world->state.list_length]);
    }
}

void wick_world_destroy(wick_world *world)
{
    if (!world) {
        return;
    }
    wick_allocator allocator = world->services.host_allocator;
    shorten_list(world, 0);
    wick_buffer_release(&world->list, &allocator);
    wick_buffer_release(&world->slots, &allocator);
    wick_buffer_release(&world->events, &allocator);
    wick_buffer_release(&world->spare_events, &allocator);
    wick_buffer_release(&world->services.influences, &allocator);
    wick_buffer_release(&world->services.scratch, &allocator);
    wick_buffer_release(&world->services.sort_scratch, &allocator);
    wick_pool_destroy(&world->services.pool, &allocator);
    wick_release(&allocator, world);
}

wick_instance *wick_world_find(const wick_world *world, wick_id id, wick_error *error)
{
    uint32_t index = (uint32_t)id, generation = (uint32_t)(id >> 32);
    if (world && index < world->state.slot_count && generation % 2 == 1) {
        const wick_slot *slot = (const wick_slot *)world->slots.data + index;
        if (slot->generation == generation) {
            return wick_world_list(world)[slot->link];
        }
    }
    wick_error_set(error, WICK_ERROR_INVALID, "the id names no instance of this world; it may have been removed");
    return NULL;
}

wick_spawn_def wick_default_spawn_def(void)
{
    return (wick_spawn_def){
        .rotation = WICK_UPRIGHT, .scale = 1, .quality = 1, .seed = WICK_SEED_AUTOMATIC, .mask = UINT32_MAX};
}

static bool check_spawn(const wick_world *world, const wick_effect *effect, const wick_spawn_def *def,
                        wick_error *error)
{
    if (!world || !effect) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot spawn: the %s is NULL", world ? "effect" : "world");
    }
    if (!wick_vec3_is_finite(def->position)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot spawn: the position is not finite");
    }
    if (!wick_quat_is_rotation(def->rotation)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "cannot spawn: the rotation is zero or not finite (start from wick_default_spawn_def)");
    }
    if (!(def->scale >= WICK_LEAST_SCALE && def->scale <= WICK_GREATEST_SCALE)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot spawn: the scale is %g; it must be from 1e-6 to 1e6",
                         def->scale);
    }
    if (!(def->quality >= 0 && def->quality <= 1)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot spawn: the quality is %g; it must be from 0 to 1",
                         def->quality);
    }
    if (!(def->age >= 0 && def->age <= WICK_MAX_SECONDS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot spawn: the age is %g; it must be from 0 to %g", def->age,
                         WICK_MAX_SECONDS);
    }
    if (!(def->period >= 0 && def->period <= WICK_MAX_SECONDS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot spawn: the period is %g; it must be from 0 to %g",
                         def->period, WICK_MAX_SECONDS);
    }
    return true;
}

static bool reserve_places(wick_world *world, size_t list_length, size_t slot_count, size_t influence_count)
{
    return wick_buffer_reserve(&world->services.influences, influence_count, sizeof(void *),
                               &world->services.allocator) &&
           wick_buffer_reserve(&world->list, list_length, sizeof(void *), &world->services.allocator) &&
           wick_buffer_reserve(&world->slots, slot_count, sizeof(wick_slot), &world->services.allocator);
}

static wick_id enlist(wick_world *world, wick_instance *instance)
{
    wick_world_state *state = &world->state;
    wick_slot *slots = world->slots.data;
    if (state->first_free == 0) {
        slots[state->slot_count] = (wick_slot){0};
        state->first_free = ++state->slot_count;
    }
    instance->slot = state->first_free - 1;
    wick_slot *slot = &slots[instance->slot];
    state->first_free = slot->link;
    *slot = (wick_slot){slot->generation + 1, (uint32_t)state->list_length};
    wick_world_list(world)[state->list_length++] = instance;
    state->instance_count++;
    state->influence_count += instance->acts;
    return instance->stage.id = (wick_id)slot->generation << 32 | instance->slot;
}

static wick_id spawn(wick_world *world, wick_description *description, const wick_spawn_def *def, bool acts)
{
    wick_instance *instance = wick_instance_create(world);
    if (!instance ||
        !reserve_places(world, world->state.list_length + 1, world->state.slot_count + 1,
                        world->state.influence_count + acts) ||
        !wick_instance_adopt(instance, description, false)) {
        wick_instance_destroy(instance);
        return 0;
    }
    instance->stage.seed = wick_hash_add(0, def->seed != WICK_SEED_AUTOMATIC ? def->seed
                                            : acts                           ? UINT64_MAX
                                                                             : world->state.next_seed);
    instance->stage.emitting = true;
    instance->time_scale = 1;
    instance->origin = instance->position = instance->destination = def->position;
    instance->rotation = instance->heading =
        wick_axes_rotation_from_host(world->state.axes, wick_quat_normalize(def->rotation));
    instance->stage.turned = wick_quat_turns(instance->rotation);
    instance->stage.size = def->scale;
    instance->stage.mask = def->mask;
    instance->stage.events = def->events;
    instance->quality = def->quality;
    instance->share = 1;
    instance->first_age = def->age;
    instance->acts = acts;
    instance->remove_when_finished = def->remove_when_finished && !acts;
    instance->order = def->order;
    instance->stage.user = def->user;
    wick_playback_reset(&instance->playback, (wick_playback){0}, description);
    wick_instance_rewind(world, instance, def->period);
    if (!wick_instance_tune(world, instance)) {
        wick_instance_destroy(instance);
        return 0;
    }
    world->state.next_seed += def->seed == WICK_SEED_AUTOMATIC && !acts;
    return enlist(world, instance);
}

// A loop goes through its timeline twice before it is seen.
static bool check_start(const wick_description *description, const wick_spawn_def *def, wick_error *error)
{
    double seconds = def->age + (description->timeline.count > 0 ? 2 * def->period : 0);
    return wick_timeline_check_period(description, def->period, error) &&
           (seconds == 0 || wick_description_check_seek(description, 0, description->warmup + seconds, error));
}

static WICK_NOINLINE wick_id check_and_spawn(wick_world *world, const wick_effect *effect, const wick_spawn_def *def,
                                             bool acts, wick_error *error)
{
    wick_description *description = check_spawn(world, effect, def, error) ? wick_effect_share(effect, error) : NULL;
    bool fits = description && check_start(description, def, error);
    wick_id id = fits ? spawn(world, description, def, acts) : 0;
    wick_description_release(description);
    if (fits && !id) {
        wick_fail_memory(error);
    }
    return id;
}

wick_id wick_world_spawn(wick_world *world, const wick_effect *effect, const wick_spawn_def *def, bool acts,
                         wick_error *error)
{
    wick_spawn_def chosen = def ? *def : wick_default_spawn_def();
    wick_float_mode host = wick_float_mode_enter();
    wick_id id = check_and_spawn(world, effect, &chosen, acts, error);
    wick_float_mode_leave(host);
    return id;
}

wick_id wick_spawn(wick_world *world, const wick_effect *effect, const wick_spawn_def *def, wick_error *error)
{
    return wick_world_spawn(world, effect, def, false, error);
}

void wick_world_tidy(wick_world *world)
{
    if (2 * world->state.instance_count >= world->state.list_length) {
        return;
    }
    wick_instance **list = wick_world_list(world);
    uint32_t length = 0;
    for (size_t i = 0; i < world->state.list_length; i++) {
        if (list[i]) {
            ((wick_slot *)world->slots.data)[list[i]->slot].link = length;
            list[length++] = list[i];
        }
    }
    world->state.list_length = length;
}

static void free_slot(wick_world *world, uint32_t index)
{
    wick_slot *slot = (wick_slot *)world->slots.data + index;
    *slot = (wick_slot){slot->generation + 1, world->state.first_free};
    world->state.first_free = index + 1;
}

void wick_world_retire(wick_world *world, wick_instance *instance)
{
    wick_world_list(world)[((wick_slot *)world->slots.data)[instance->slot].link] = NULL;
    free_slot(world, instance->slot);
    world->state.instance_count--;
    world->state.influence_count -= instance->acts;
    wick_instance_destroy(instance);
}

void wick_remove(wick_world *world, wick_id id)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        wick_world_retire(world, instance);
        wick_world_tidy(world);
    }
}

static bool copy_instance(wick_world *world, wick_instance **place, const wick_instance *from)
{
    if (!from) {
        wick_instance_destroy(*place);
        *place = NULL;
        return true;
    }
    wick_instance *to = *place = *place ? *place : wick_instance_create(world);
    if (!to || !wick_instance_adopt(to, from->stage.description, true)) {
        return false;
    }
    wick_layer **layers = to->stage.layers;
    wick_playback_retain(&from->playback);
    wick_playback_release(&to->playback);
    *to = *from;
    to->stage.services = &world->services;
    to->stage.layers = layers;
    for (int i = 0; i < from->stage.description->layer_count; i++) {
        layers[i]->allowance = from->stage.layers[i]->allowance;
        if (!layers[i]->class->copy(layers[i], from->stage.layers[i])) {
            return false;
        }
    }
    return true;
}

static bool copy_instances(wick_world *to, const wick_world *from)
{
    size_t length = from->state.list_length;
    if (!reserve_places(to, length, from->state.slot_count, from->state.influence_count)) {
        return false;
    }
    shorten_list(to, length);
    while (to->state.list_length < length) {
        wick_world_list(to)[to->state.list_length++] = NULL;
    }
    for (size_t i = 0; i < length; i++) {
        if (!copy_instance(to, &wick_world_list(to)[i], wick_world_list(from)[i])) {
            return false;
        }
    }
    return true;
}

// The slots stay, so that no later instance takes an id that the host still holds.
static void make_empty(wick_world *world)
{
    shorten_list(world, 0);
    world->state.instance_count = world->state.influence_count = 0;
    for (uint32_t i = 0; i < world->state.slot_count; i++) {
        if (((const wick_slot *)world->slots.data)[i].generation % 2 == 1) {
            free_slot(world, i);
        }
    }
}

bool wick_world_copy(wick_world *to, const wick_world *from, wick_error *error)
{
    if (!to || !from) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot copy: a world is NULL");
    }
    if (to == from) {
        return true;
    }
    wick_events_clear(to);
    if (!copy_instances(to, from)) {
        make_empty(to);
        return wick_fail_memory(error);
    }
    to->state = from->state;
    to->services.dropped_births = from->services.dropped_births;
    to->services.dropped_events = from->services.dropped_events;
    to->services.failed_allocations = from->services.failed_allocations;
    if (from->state.slot_count > 0) {
        memcpy(to->slots.data, from->slots.data, from->state.slot_count * sizeof(wick_slot));
    }
    return true;
}
