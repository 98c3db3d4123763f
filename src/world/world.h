// A world and its instances.
#ifndef WICK_WORLD_WORLD_H
#define WICK_WORLD_WORLD_H

#include <wick/world.h>

#include "layer/layer.h"

typedef struct wick_instance {
    wick_stage stage;
    int64_t goal; // Where this update takes its clock.
    double carry; // The fraction of a clock unit that it is owed.
    double time_scale;
    wick_vec3 origin;      // Where it started. All three are in the host's space.
    wick_vec3 position;    // Where the emitter is.
    wick_vec3 destination; // Where the next update takes it.
    float scale;           // The host's units in one of the effect's.
    uint32_t mask;
    int32_t order;
    uint64_t user;
    uint32_t slot;
} wick_instance;

// An id is a slot's generation and its index. A slot knows where in the list its instance is.
typedef struct wick_slot {
    uint32_t generation; // Odd while it is in use.
    uint32_t link;       // Its instance's place in the list; or, when free, one more than the next free slot.
} wick_slot;

// All of a world's state that holds no pointer.
typedef struct wick_world_state {
    wick_space space;
    wick_axes axes;
    double max_update, dropped_seconds;
    uint64_t ticks, next_seed;
    size_t list_length, instance_count;
    uint32_t slot_count, first_free; // `first_free` is one more than the index.
} wick_world_state;

struct wick_world {
    wick_world_state state;
    wick_buffer list; // Pointers to instances in the order they were spawned, with NULL where one was removed.
    wick_buffer slots;
    wick_services services;
};

static inline wick_instance **wick_world_list(const wick_world *world)
{
    return world->list.data;
}

static inline bool wick_instance_started(const wick_instance *instance)
{
    return instance->stage.now >= 0;
}

// Accepts NULL. With the first layer in the cache, the processor has time to fetch the others.
static inline void wick_instance_prefetch(const wick_instance *instance)
{
    if (instance && instance->stage.description->layer_count > 0) {
        instance->stage.layers[0]->class->prefetch(instance->stage.layers[0]);
    }
}

// From the host's space to the instance's own.
wick_vec3 wick_instance_to_stage(const wick_world *world, const wick_instance *instance, wick_vec3 position);

// NULL for a stale id.
wick_instance *wick_world_find(const wick_world *world, wick_id id, wick_error *error);

// An instance with no layers yet, or NULL.
wick_instance *wick_instance_create(wick_world *world);
void wick_instance_destroy(wick_instance *instance);

// Gives the instance a description and the layers for it, keeping those whose name and type match if `keep_layers`.
// They are still to be tuned or copied into. On failure nothing changes.
bool wick_instance_adopt(wick_instance *instance, wick_description *description, bool keep_layers);

// Brings the layers in line with the description. False if one found no memory for that.
bool wick_instance_tune(wick_instance *instance);

// Sets the clock to just before 0.
void wick_instance_rewind(const wick_world *world, wick_instance *instance, double period);

#endif
