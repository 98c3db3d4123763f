// Reading a world without changing it.
#include <string.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/lanes.h"
#include "base/vec3.h"
#include "world/world.h"

size_t wick_world_particle_count(const wick_world *world)
{
    wick_float_mode host = wick_float_mode_enter();
    size_t count = 0;
    for (size_t i = 0; world && i < world->state.list_length; i++) {
        const wick_instance *instance = wick_world_list(world)[i];
        for (int k = 0; instance && k < instance->stage.description->layer_count; k++) {
            count += instance->stage.layers[k]->class->count(instance->stage.layers[k]);
        }
    }
    wick_float_mode_leave(host);
    return count;
}

static uint64_t hash_instance(const wick_instance *instance, uint64_t hash)
{
    const wick_stage *stage = &instance->stage;
    hash = wick_hash_add(hash, (uint64_t)(stage->period > 0 ? stage->now % stage->period : stage->now));
    hash = wick_hash_add(hash, (uint64_t)wick_vf_bits(stage->origin.x) << 32 | wick_vf_bits(stage->origin.y));
    hash = wick_hash_add(hash, wick_vf_bits(stage->origin.z));
    for (int i = 0; i < stage->description->layer_count; i++) {
        hash = stage->layers[i]->class->hash(stage->layers[i], wick_hash_add(hash, (uint64_t)i));
    }
    return hash;
}

uint64_t wick_world_hash(const wick_world *world)
{
    wick_float_mode host = wick_float_mode_enter();
    uint64_t hash = 0;
    for (size_t i = 0; world && i < world->state.list_length; i++) {
        const wick_instance *instance = wick_world_list(world)[i];
        hash = instance ? hash_instance(instance, hash) : hash;
    }
    wick_float_mode_leave(host);
    return hash;
}

wick_world_stats wick_world_get_stats(const wick_world *world)
{
    if (!world) {
        return (wick_world_stats){0};
    }
    return (wick_world_stats){world->state.instance_count,    world->state.ticks,
                              world->services.dropped_births, world->services.dropped_events,
                              world->state.dropped_seconds,   world->services.failed_allocations};
}

bool wick_instance_is_finished(const wick_instance *instance)
{
    bool changes_ahead = instance->playback.from || wick_playback_has_cues(&instance->playback);
    bool finished = !instance->acts && !(changes_ahead && instance->stage.emitting);
    for (int i = 0; finished && i < instance->stage.description->layer_count; i++) {
        finished = instance->stage.layers[i]->class->is_finished(instance->stage.layers[i]);
    }
    return finished;
}

bool wick_is_finished(const wick_world *world, wick_id id)
{
    const wick_instance *instance = wick_world_find(world, id, NULL);
    wick_float_mode host = wick_float_mode_enter();
    bool finished = !instance || wick_instance_is_finished(instance);
    wick_float_mode_leave(host);
    return finished;
}

static WICK_NOINLINE void read_time(const wick_stage *stage, double *seconds)
{
    *seconds = (double)(stage->now - stage->appears) / WICK_CLOCK_RATE;
}

double wick_get_time(const wick_world *world, wick_id id)
{
    const wick_instance *instance = wick_world_find(world, id, NULL);
    if (!instance || !wick_instance_started(instance)) {
        return instance ? instance->first_age : 0;
    }
    double seconds;
    wick_float_mode host = wick_float_mode_enter();
    read_time(&instance->stage, &seconds);
    wick_float_mode_leave(host);
    return seconds;
}

typedef struct tour {
    const wick_layer *layer;
    wick_particle_visitor *visit;
    void *user;
} tour;

static void visit_points(const wick_points *points, void *context)
{
    const tour *guide = context;
    const float(*values)[WICK_POINT_COUNT] = points->values;
    float size = guide->layer->stage->size;
    for (int i = 0; i < points->count; i++) {
        wick_vec3 position = {values[WICK_POINT_X][i], values[WICK_POINT_Y][i], values[WICK_POINT_Z][i]};
        wick_particle particle = {
            .layer = guide->layer->description->name,
            .id = points->next_id - (uint32_t)((uint32_t)points->next_id - points->ids[i]),
            .position = wick_vec3_scale(wick_vec3_add(position, guide->layer->stage->origin), size),
            .velocity = {values[WICK_POINT_VX][i] * size, values[WICK_POINT_VY][i] * size,
                         values[WICK_POINT_VZ][i] * size},
            .age = values[WICK_POINT_AGE][i],
            .life = values[WICK_POINT_LIFE][i],
            .size = values[WICK_POINT_SIZE][i] * size,
            .color = {values[WICK_POINT_RED][i], values[WICK_POINT_GREEN][i], values[WICK_POINT_BLUE][i],
                      values[WICK_POINT_ALPHA][i]},
        };
        guide->visit(&particle, guide->user);
    }
}

static WICK_NOINLINE void visit_layers(const wick_stage *stage, const char *name, wick_particle_visitor *visit,
                                       void *user)
{
    for (int i = 0; i < stage->description->layer_count; i++) {
        tour guide = {stage->layers[i], visit, user};
        if (!name || strcmp(name, guide.layer->description->name) == 0) {
            guide.layer->class->read(guide.layer, wick_stage_lead(stage), visit_points, &guide);
        }
    }
}

bool wick_visit_particles(const wick_world *world, wick_id id, const char *layer, wick_particle_visitor *visit,
                          void *user, wick_error *error)
{
    if (!visit) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot visit particles: the visitor is NULL");
    }
    const wick_instance *instance = wick_world_find(world, id, error);
    if (!instance || (layer && !wick_instance_find_layer(instance, layer, error))) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    visit_layers(&instance->stage, layer, visit, user);
    wick_float_mode_leave(host);
    return true;
}
