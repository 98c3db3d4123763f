// A world and its instances.
#ifndef WICK_WORLD_WORLD_H
#define WICK_WORLD_WORLD_H

#include <wick/instance.h>
#include <wick/view.h>

#include "layer/layer.h"
#include "world/states.h"

#define WICK_LEAST_SCALE 1e-6f
#define WICK_GREATEST_SCALE 1e6f

typedef struct wick_instance {
    wick_stage stage;
    int64_t goal; // Where this update takes its clock.
    double carry; // The fraction of a clock unit that it is owed.
    double time_scale;
    wick_vec3 origin;      // The stage's. All three are in the host's space.
    wick_vec3 position;    // Where the emitter is.
    wick_vec3 destination; // Where the next update takes it.
    wick_quat rotation;    // On the effect's axes.
    wick_quat heading;     // What the next update turns it to.
    float scale;           // The host's units in one of the effect's, with the stage's `size`.
    float quality, share;  // The host's and the budget's.
    double first_age;      // What it starts at.
    bool paused;
    bool is_untuned; // A layer lacked memory when it was last tuned, so each slice tries again.
    bool acts;       // It is a field or a collider of the host's.
    bool remove_when_finished, finished;
    int32_t order;
    uint32_t slot;
    wick_playback playback;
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
    size_t list_length, instance_count, influence_count;
    size_t max_particles, max_events;
    bool budget_is_stale;
    double unclaimed;                // Unless that is set: how many more particles fit with ease.
    uint64_t dropped_births_seen;    // When the budget was last shared.
    uint32_t slot_count, first_free; // `first_free` is one more than the index.
} wick_world_state;

struct wick_world {
    wick_world_state state;
    wick_buffer list; // Pointers to instances in the order they were spawned, with NULL where one was removed.
    wick_buffer slots;
    wick_buffer events, spare_events;
    size_t event_count;
    size_t settled_event_count; // What wick_events_settle last left of them.
    const wick_registry *registry;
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

#define WICK_LOOKAHEAD 4

WICK_INLINE void wick_prefetch_bytes(const void *start, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += WICK_ALIGNMENT) {
        WICK_PREFETCH((const char *)start + offset);
    }
}

// With this many layers in the cache, the processor has time to fetch the others.
#define WICK_HOT_LAYERS 4

WICK_INLINE int wick_hot_layer_count(const wick_instance *instance)
{
    return instance ? WICK_MIN(instance->stage.description->layer_count, WICK_HOT_LAYERS) : 0;
}

// A small instance is a chain of cache misses, so each link is asked for one turn before the next. `ahead` holds those
// whose turns come next, or NULL.
WICK_INLINE void wick_instances_prefetch(wick_instance *const ahead[WICK_LOOKAHEAD], bool particles)
{
    if (ahead[3]) {
        wick_prefetch_bytes(ahead[3], sizeof(wick_instance));
    }
    if (ahead[2]) {
        WICK_PREFETCH(ahead[2]->stage.layers);
    }
    for (int i = 0; i < wick_hot_layer_count(ahead[1]); i++) {
        wick_prefetch_bytes(ahead[1]->stage.layers[i], WICK_HOT_LAYER_BYTES);
    }
    for (int i = 0; particles && i < wick_hot_layer_count(ahead[0]); i++) {
        ahead[0]->stage.layers[i]->class->prefetch(ahead[0]->stage.layers[i]);
    }
}

// From the host's space to the instance's own.
wick_vec3 wick_instance_to_stage(const wick_world *world, const wick_instance *instance, wick_vec3 position);

// And back.
wick_vec3 wick_instance_to_host(const wick_world *world, const wick_instance *instance, wick_vec3 position);

// Around all that a layer would show, in the host's space.
wick_box wick_instance_layer_bounds(const wick_world *world, const wick_instance *instance, const wick_layer *layer);

// The layer named `name`, or NULL.
wick_layer *wick_instance_find_layer(const wick_instance *instance, const char *name, wick_error *error);

// Ends its moving and turning at once, leaving nothing on the way.
void wick_instance_jump(wick_instance *instance);

// Sets the stage's `size`, and all that follows from it and the unit. The emitter stays where it is.
void wick_instance_resize(const wick_world *world, wick_instance *instance, float size);

// Moves the stage's origin to this place in the host's space. The layers are not told.
void wick_instance_set_origin(const wick_world *world, wick_instance *instance, wick_vec3 origin);

// Gives it new layers for `description`, and rewinds it. It fails as wick_instance_adopt and wick_instance_tune do.
bool wick_instance_restart(wick_world *world, wick_instance *instance, wick_description *description);

// Takes one instance's clock on to `goal`, whether it is paused or not. Only with `reports` are there events.
void wick_instance_run(wick_world *world, wick_instance *instance, int64_t goal, bool reports);

// Fixes its origin and its warm-up, if that is still to do.
void wick_instance_start(const wick_world *world, wick_instance *instance);

bool wick_instance_is_finished(const wick_instance *instance);

// As wick_spawn. With `acts`, it is the host's field or collider.
wick_id wick_world_spawn(wick_world *world, const wick_effect *effect, const wick_spawn_def *def, bool acts,
                         wick_error *error);

// Removes it, and leaves a gap in the list until wick_world_tidy.
void wick_world_retire(wick_world *world, wick_instance *instance);
void wick_world_tidy(wick_world *world);

// Thins instances and gives their layers allowances, so that together they stay within `max_particles`.
void wick_world_share_budget(wick_world *world);

// For an instance that is new or has changed. While its worst case fits with ease, the others need no look.
void wick_world_claim_budget(wick_world *world, const wick_instance *instance);

// Adds the events of the slice that the instance has just done.
void wick_events_gather(wick_world *world, const wick_instance *instance);
bool wick_events_add_finished(wick_world *world, const wick_instance *instance);

// Puts them in an order that neither threads nor slices change, and drops those that come after `max_events` in it.
void wick_events_settle(wick_world *world);
void wick_events_clear(wick_world *world);

// NULL for a stale id.
wick_instance *wick_world_find(const wick_world *world, wick_id id, wick_error *error);

// An instance with no layers yet, or NULL.
wick_instance *wick_instance_create(wick_world *world);
void wick_instance_destroy(wick_instance *instance);

// Gives the instance a description and the layers for it, keeping those whose name and type match if `keep_layers`.
// They are still to be tuned or copied into. On failure nothing changes.
bool wick_instance_adopt(wick_instance *instance, wick_description *description, bool keep_layers);

// Brings the layers in line with the description. False if one found no memory for that.
bool wick_instance_tune(wick_world *world, wick_instance *instance);

// Sets the clock to just before 0.
void wick_instance_rewind(const wick_world *world, wick_instance *instance, double period);

#endif
