// What happened in an update, as the host reads it.
#include <string.h>

#include "base/sort.h"
#include "layer/colliders.h"
#include "world/world.h"

void wick_events_clear(wick_world *world)
{
    world->event_count = world->settled_event_count = 0;
}

void wick_events_settle(wick_world *world)
{
    const size_t count = world->event_count;
    if (count == 0) {
        return;
    }
    const wick_event *events = world->events.data;
    wick_sort_item *items = world->services.sort_scratch.data;
    for (size_t i = 0; i < count; i++) {
        items[i] = (wick_sort_item){(uint64_t)wick_clock_from_seconds(events[i].time), i};
    }
    const wick_sort_item *sorted = wick_sort(items, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = (wick_sort_item){(uint32_t)events[sorted[i].index].instance, sorted[i].index};
    }
    sorted = wick_sort(items, count);
    size_t kept = 0, room = world->state.max_events;
    for (size_t i = 0; i < count; i++) {
        const wick_event *event = &events[sorted[i].index];
        if (event->type == WICK_EVENT_FINISHED || room > 0) {
            room -= event->type != WICK_EVENT_FINISHED;
            ((wick_event *)world->spare_events.data)[kept++] = *event;
        }
    }
    wick_buffer unsorted = world->events;
    world->events = world->spare_events;
    world->spare_events = unsorted;
    world->services.dropped_events += count - kept;
    world->event_count = world->settled_event_count = kept;
}

// NULL if memory runs out.
static wick_event *add(wick_world *world, const wick_stage *stage, wick_event_type type, int64_t time)
{
    wick_services *services = &world->services;
    // Waiting until a quarter can go keeps the time of a flood in step with its size.
    if (world->event_count / 4 * 3 > WICK_MAX(world->state.max_events, world->settled_event_count)) {
        wick_events_settle(world);
    }
    size_t count = world->event_count + 1;
    // Sorting takes its room now, so that it cannot fail.
    if (!wick_buffer_reserve_amply(&world->events, count, sizeof(wick_event), &services->allocator) ||
        !wick_buffer_reserve_amply(&world->spare_events, count, sizeof(wick_event), &services->allocator) ||
        !wick_buffer_reserve_amply(&services->sort_scratch, 2 * count, sizeof(wick_sort_item), &services->allocator)) {
        services->dropped_events++;
        return NULL;
    }
    wick_event *event = (wick_event *)world->events.data + world->event_count++;
    *event = (wick_event){.type = type,
                          .instance = stage->id,
                          .user = stage->user,
                          .time = (double)(time - stage->appears) / WICK_CLOCK_RATE};
    return event;
}

typedef struct gathering {
    wick_world *world;
    const wick_instance *instance;
    int64_t first; // Anything earlier is part of its warm-up or its starting age.
} gathering;

static void add_happening(const wick_layer *layer, const wick_happening *happening, void *context)
{
    const gathering *job = context;
    wick_event *event =
        happening->time >= job->first ? add(job->world, layer->stage, happening->type, happening->time) : NULL;
    if (!event) {
        return;
    }
    wick_axes axes = job->world->state.axes;
    memcpy(event->layer, layer->description->name, sizeof event->layer);
    event->particle = happening->particle;
    event->position = wick_instance_to_host(job->world, job->instance, happening->position);
    event->velocity = wick_axes_to_host(axes, happening->velocity, job->instance->scale);
    if (happening->contact) {
        event->normal = wick_axes_to_host(axes, happening->normal, 1);
        memcpy(event->collider, happening->contact->name, sizeof event->collider);
        event->collider_id = happening->contact->owner;
        event->collider_user = happening->contact->user;
    }
}

void wick_events_gather(wick_world *world, const wick_instance *instance)
{
    const wick_stage *stage = &instance->stage;
    gathering job = {world, instance, stage->begins};
    for (int i = 0; stage->now >= job.first && i < stage->description->layer_count; i++) {
        if (stage->layers[i]->class->report) {
            stage->layers[i]->class->report(stage->layers[i], add_happening, &job);
        }
    }
}

bool wick_events_add_finished(wick_world *world, const wick_instance *instance)
{
    return add(world, &instance->stage, WICK_EVENT_FINISHED, instance->stage.now) != NULL;
}

const wick_event *wick_world_events(const wick_world *world, size_t *count)
{
    if (count) {
        *count = world ? world->event_count : 0;
    }
    return world ? world->events.data : NULL;
}
