// An instance's layers: making, keeping and destroying them.
#include <string.h>

#include "base/error.h"
#include "fluid/layer.h"
#include "grid/grid.h"
#include "particles/particles.h"
#include "world/world.h"

static const wick_layer_class *const classes[WICK_LAYER_TYPE_COUNT] = {
    [WICK_LAYER_PARTICLES] = &wick_particles_class,
    [WICK_LAYER_HEAT] = &wick_heat_class,
    [WICK_LAYER_RIPPLE] = &wick_ripple_class,
    [WICK_LAYER_FLUID] = &wick_fluid_class,
};

wick_vec3 wick_instance_to_stage(const wick_world *world, const wick_instance *instance, wick_vec3 position)
{
    return wick_vec3_tame(
        wick_axes_from_host(world->state.axes, wick_vec3_subtract(position, instance->origin), instance->scale));
}

wick_vec3 wick_instance_to_host(const wick_world *world, const wick_instance *instance, wick_vec3 position)
{
    return wick_vec3_add(wick_axes_to_host(world->state.axes, position, instance->scale), instance->origin);
}

wick_box wick_instance_layer_bounds(const wick_world *world, const wick_instance *instance, const wick_layer *layer)
{
    wick_box box = layer->class->bounds(layer);
    if (wick_box_is_empty(box)) {
        return WICK_EMPTY_BOX;
    }
    wick_vec3 a = wick_instance_to_host(world, instance, box.low), b = wick_instance_to_host(world, instance, box.high);
    return wick_box_union((wick_box){a, a}, (wick_box){b, b});
}

wick_layer *wick_instance_find_layer(const wick_instance *instance, const char *name, wick_error *error)
{
    if (!instance) {
        return NULL;
    }
    for (int i = 0; name && i < instance->stage.description->layer_count; i++) {
        if (strcmp(instance->stage.layers[i]->description->name, name) == 0) {
            return instance->stage.layers[i];
        }
    }
    wick_error_set(error, WICK_ERROR_INVALID, "the effect has no layer named \"%s\"", name ? name : "");
    return NULL;
}

void wick_instance_jump(wick_instance *instance)
{
    instance->position = instance->destination;
    instance->rotation = instance->heading;
    instance->stage.jumps++;
}

void wick_instance_set_origin(const wick_world *world, wick_instance *instance, wick_vec3 origin)
{
    instance->origin = origin;
    instance->stage.origin = wick_vec3_tame(wick_axes_from_host(world->state.axes, origin, instance->scale));
}

void wick_instance_resize(const wick_world *world, wick_instance *instance, float size)
{
    wick_stage *stage = &instance->stage;
    bool started = instance->goal >= 0;
    wick_vec3 emitter = started ? wick_instance_to_stage(world, instance, instance->position) : (wick_vec3){0};
    stage->size = size;
    stage->meters = stage->description->unit * size;
    instance->scale = stage->meters * world->state.space.units_per_meter;
    wick_vec3 offset = wick_axes_to_host(world->state.axes, emitter, instance->scale);
    wick_instance_set_origin(world, instance, wick_vec3_subtract(instance->position, offset));
}

wick_instance *wick_instance_create(wick_world *world)
{
    wick_instance *instance = wick_allocate_zeroed(&world->services.allocator, 1, sizeof *instance);
    if (instance) {
        instance->stage.services = &world->services;
    }
    return instance;
}

static int layer_count(const wick_stage *stage)
{
    return stage->description ? stage->description->layer_count : 0;
}

static bool holds(wick_layer *const *layers, int count, const wick_layer *layer)
{
    for (int i = 0; i < count; i++) {
        if (layers[i] == layer) {
            return true;
        }
    }
    return false;
}

// Destroys the array, and those of its layers that are not also in `kept`.
static void discard_layers(wick_stage *stage, wick_layer **layers, int count, wick_layer *const *kept, int kept_count)
{
    for (int i = 0; i < count; i++) {
        if (!holds(kept, kept_count, layers[i])) {
            layers[i]->class->destroy(layers[i]);
            wick_release(&stage->services->allocator, layers[i]);
        }
    }
    wick_release(&stage->services->allocator, layers);
}

void wick_instance_destroy(wick_instance *instance)
{
    if (!instance) {
        return;
    }
    wick_stage *stage = &instance->stage;
    discard_layers(stage, stage->layers, layer_count(stage), NULL, 0);
    wick_playback_release(&instance->playback);
    if (stage->description) {
        wick_description_release(stage->description);
    }
    wick_release(&stage->services->allocator, instance);
}

static bool matches(const wick_layer *layer, const wick_layer_description *description)
{
    return layer->description->type == description->type &&
           layer->description->particles.local == description->particles.local &&
           strcmp(layer->description->name, description->name) == 0;
}

static bool has_same_layers(const wick_stage *stage, const wick_description *description)
{
    bool same = stage->layers && layer_count(stage) == description->layer_count;
    for (int i = 0; same && i < description->layer_count; i++) {
        same = matches(stage->layers[i], &description->layers[i]);
    }
    return same;
}

static wick_layer *layer_for(wick_stage *stage, const wick_layer_description *description, bool keep_layers)
{
    for (int i = 0; keep_layers && i < layer_count(stage); i++) {
        if (matches(stage->layers[i], description)) {
            return stage->layers[i];
        }
    }
    const wick_layer_class *class = classes[description->type];
    wick_layer *layer = wick_allocate_zeroed(&stage->services->allocator, 1, class->size);
    if (layer) {
        *layer = (wick_layer){class, stage, description, SIZE_MAX};
    }
    return layer;
}

static bool replace_layers(wick_stage *stage, const wick_description *description, bool keep_layers)
{
    wick_layer **layers = wick_allocate(&stage->services->allocator, (size_t)description->layer_count, sizeof(void *));
    if (!layers) {
        return false;
    }
    for (int i = 0; i < description->layer_count; i++) {
        layers[i] = layer_for(stage, &description->layers[i], keep_layers);
        if (!layers[i]) {
            discard_layers(stage, layers, i, stage->layers, layer_count(stage));
            return false;
        }
    }
    discard_layers(stage, stage->layers, layer_count(stage), layers, description->layer_count);
    stage->layers = layers;
    return true;
}

static void point_layers_at_description(wick_stage *stage)
{
    for (int i = 0; i < layer_count(stage); i++) {
        stage->layers[i]->description = &stage->description->layers[i];
    }
}

bool wick_instance_adopt(wick_instance *instance, wick_description *description, bool keep_layers)
{
    wick_stage *stage = &instance->stage;
    if (!(keep_layers && has_same_layers(stage, description)) && !replace_layers(stage, description, keep_layers)) {
        return false;
    }
    wick_description *previous = stage->description;
    stage->description = wick_description_retain(description);
    point_layers_at_description(stage);
    if (previous) {
        wick_description_release(previous);
    }
    return true;
}

bool wick_instance_tune(wick_world *world, wick_instance *instance)
{
    wick_stage *stage = &instance->stage;
    stage->quality = instance->quality * instance->share;
    point_layers_at_description(stage);
    bool whole = true;
    for (int i = 0; i < layer_count(stage); i++) {
        whole = stage->layers[i]->class->tune(stage->layers[i]) && whole;
    }
    instance->is_untuned = !whole;
    wick_world_claim_budget(world, instance);
    return whole;
}

void wick_instance_rewind(const wick_world *world, wick_instance *instance, double period)
{
    wick_stage *stage = &instance->stage;
    int tick_rate = stage->description->tick_rate;
    stage->tick = (WICK_CLOCK_RATE + tick_rate / 2) / tick_rate;
    stage->tick_rate = (float)(WICK_CLOCK_RATE / (double)stage->tick);
    stage->tick_seconds = (float)wick_clock_to_seconds(stage->tick);
    int64_t ticks = (wick_clock_from_seconds(period) + stage->tick / 2) / stage->tick;
    stage->period = period > 0 ? WICK_MAX(ticks, 1) * stage->tick : 0;
    stage->now = instance->goal = -1;
    stage->tick_end = -stage->tick;
    instance->carry = 0;
    instance->finished = false;
    instance->playback.next_cue = 0;
    instance->playback.due = WICK_NEVER;
    stage->appears = 0;
    stage->path = (wick_path){.start = -1, .end = -1, .first_rotation = WICK_UPRIGHT, .last_rotation = WICK_UPRIGHT};
    wick_instance_resize(world, instance, stage->size);
}

bool wick_instance_restart(wick_world *world, wick_instance *instance, wick_description *description)
{
    if (!wick_instance_adopt(instance, description, false)) {
        return false;
    }
    wick_instance_rewind(world, instance, wick_clock_to_seconds(instance->stage.period));
    return wick_instance_tune(world, instance);
}
