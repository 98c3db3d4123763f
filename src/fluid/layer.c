// The fluid layer as the world sees it.
#include "fluid/layer.h"

#include <string.h>

#include "base/hash.h"
#include "effect/fluids.h"
#include "fluid/masks.h"
#include "fluid/rules.h"
#include "fluid/solids.h"
#include "fluid/sources.h"
#include "layer/frames.h"

// A fluid never repeats itself, so a loop gains nothing by waiting longer than it takes to look steady.
#define LONGEST_MEMORY 3.0

static wick_vec3 foot_at(const wick_layer *layer, int64_t time)
{
    wick_frame emitter = wick_emitter_frame(layer->stage, time);
    return wick_frame_point(&emitter, layer->description->position);
}

wick_frame wick_fluid_frame(const wick_layer *layer, int64_t time)
{
    const wick_fluid_description *settings = &layer->description->fluid;
    wick_frame frame = {foot_at(layer, time), wick_emitter_frame(layer->stage, time).rotation,
                        wick_fluid_cell_size(settings)};
    frame.position = wick_frame_point(&frame, wick_vec3_scale(wick_fluid_foot(settings), -1));
    return frame;
}

uint32_t wick_fluid_seed(const wick_layer *layer)
{
    return (uint32_t)wick_hash_add(layer->stage->seed, layer->description->key);
}

wick_gas_box wick_fluid_cells_in(const wick_gas *gas, wick_box box)
{
    const float low[] = {box.low.x, box.low.y, box.low.z}, high[] = {box.high.x, box.high.y, box.high.z};
    wick_gas_box cells;
    for (int axis = 0; axis < 3; axis++) {
        cells.low[axis] = (int)wick_vf_clamp(floorf(low[axis]), 0, (float)gas->size[axis]);
        cells.high[axis] = (int)wick_vf_clamp(floorf(high[axis]) + 1, 0, (float)gas->size[axis]);
    }
    return wick_gas_box_is_empty(cells) ? (wick_gas_box){0} : cells;
}

static bool tune(wick_layer *base)
{
    wick_fluid *fluid = (wick_fluid *)base;
    const wick_allocator *allocator = &base->stage->services->allocator;
    const int *resolution = base->description->fluid.resolution;
    if (!fluid->gas || memcmp(fluid->gas->size, resolution, sizeof fluid->gas->size) != 0) {
        wick_gas_destroy(fluid->gas, allocator);
        fluid->gas = wick_gas_create(resolution, allocator);
        fluid->solids_recipe = 0;
    }
    return fluid->gas && wick_fluid_fit_masks(fluid);
}

static void destroy(wick_layer *base)
{
    wick_fluid *fluid = (wick_fluid *)base;
    const wick_allocator *allocator = &base->stage->services->allocator;
    wick_gas_destroy(fluid->gas, allocator);
    wick_obstacles_release(&fluid->obstacles, allocator);
    wick_forces_release(&fluid->forces, allocator);
    wick_buffer_release(&fluid->windings, allocator);
    for (int i = 0; i < WICK_MAX_SOURCES; i++) {
        wick_buffer_release(&fluid->masks[i].depths, allocator);
    }
}

static void prefetch(const wick_layer *base)
{
    WICK_PREFETCH(((const wick_fluid *)base)->gas);
}

// Returns how far the grid has moved since the last tick, in the stage. After a jump the gas goes along.
static wick_vec3 follow_emitter(wick_fluid *fluid)
{
    const wick_stage *stage = fluid->base.stage;
    wick_vec3 foot = foot_at(&fluid->base, stage->tick_end);
    wick_vec3 moved = fluid->jumps == stage->jumps + 1 ? wick_vec3_subtract(foot, fluid->foot) : (wick_vec3){0};
    fluid->frame = wick_fluid_frame(&fluid->base, stage->tick_end);
    fluid->foot = foot;
    fluid->jumps = stage->jumps + 1;
    return moved;
}

// Whether its air matters though it holds nothing: to riders, or to gas that is yet to come.
static bool is_awaited(const wick_layer *base)
{
    const wick_fluid_source_list *sources = &base->description->fluid.sources;
    bool awaited = base->description->is_ridden || wick_fluid_will_be_fed(base);
    for (int i = 0; i < sources->count; i++) {
        awaited = awaited || sources->items[i].key == WICK_FEED_ON;
    }
    return awaited;
}

static void begin_tick(wick_layer *base)
{
    wick_fluid *fluid = (wick_fluid *)base;
    wick_services *services = base->stage->services;
    wick_vec3 moved = follow_emitter(fluid);
    if (!fluid->gas) {
        return;
    }
    wick_layer_gather_obstacles(base, &base->description->particles.colliders, &fluid->obstacles);
    wick_fluid_feed(fluid);
    bool idle = wick_gas_is_empty(fluid->gas) && !is_awaited(base);
    if (idle && !fluid->calm) {
        wick_gas_calm(fluid->gas);
    }
    fluid->calm = idle;
    if (idle) {
        return;
    }
    wick_fluid_place_solids(fluid);
    wick_gas_rules rules = wick_fluid_rules(fluid, moved);
    wick_gas_step(fluid->gas, &rules, services->isa, &services->jobs.tasks);
    wick_fluid_empty_moving_solids(fluid);
}

static void step(wick_layer *base)
{
    (void)base;
}

static void shift(wick_layer *base, wick_vec3 offset)
{
    wick_fluid *fluid = (wick_fluid *)base;
    fluid->frame.position = wick_vec3_add(fluid->frame.position, offset);
    fluid->foot = wick_vec3_add(fluid->foot, offset);
    wick_obstacles_forget(&fluid->obstacles);
}

static bool copy(wick_layer *to_base, const wick_layer *from_base)
{
    wick_fluid *to = (wick_fluid *)to_base;
    const wick_fluid *from = (const wick_fluid *)from_base;
    const wick_allocator *allocator = &to_base->stage->services->allocator;
    if ((from->gas && !tune(to_base)) || !wick_obstacles_copy(&to->obstacles, &from->obstacles, allocator)) {
        return false;
    }
    if (from->gas) {
        wick_gas_copy(to->gas, from->gas);
    } else {
        wick_gas_destroy(to->gas, allocator);
        to->gas = NULL;
    }
    to->frame = from->frame;
    to->foot = from->foot;
    to->jumps = from->jumps;
    to->calm = from->calm;
    to->solids_recipe = 0;
    return true;
}

static uint64_t hash(const wick_layer *base, uint64_t value)
{
    const wick_gas *gas = ((const wick_fluid *)base)->gas;
    return gas ? wick_gas_hash(gas, value) : value;
}

static bool is_finished(const wick_layer *base)
{
    const wick_gas *gas = ((const wick_fluid *)base)->gas;
    return !wick_fluid_will_be_fed(base) && (!gas || wick_gas_is_empty(gas));
}

static double memory(const wick_layer *base)
{
    return fmin(wick_fluid_afterlife(&base->description->fluid), LONGEST_MEMORY);
}

static wick_box bounds(const wick_layer *base)
{
    const wick_fluid_description *settings = &base->description->fluid;
    wick_frame frame = wick_fluid_frame(base, base->stage->now);
    return wick_box_in_frame((wick_box){.high = wick_fluid_extent(settings)}, &frame);
}

static bool paint(wick_layer *base, const wick_brush *brush)
{
    wick_fluid *fluid = (wick_fluid *)base;
    if (fluid->gas) {
        wick_fluid_brush(fluid, brush);
        fluid->calm = false;
    }
    return fluid->gas != NULL;
}

static bool read_state(const wick_layer *base, wick_fluid_state *state)
{
    const wick_gas *gas = ((const wick_fluid *)base)->gas;
    if (gas) {
        *state = (wick_fluid_state){
            .width = gas->size[0],
            .height = gas->size[1],
            .depth = gas->size[2],
            .pitch = gas->strides[1],
            .slice_pitch = gas->strides[2],
            .fuel = gas->amounts[WICK_GAS_FUEL],
            .temperature = gas->amounts[WICK_GAS_TEMPERATURE],
            .smoke = gas->amounts[WICK_GAS_SMOKE],
            .velocity = {gas->velocity[0], gas->velocity[1], gas->velocity[2]},
            .cell_size = wick_fluid_cell_size(&base->description->fluid),
        };
    }
    return gas != NULL;
}

static bool flow(const wick_layer *base, wick_flow *velocities, wick_frame *frame)
{
    const wick_fluid *fluid = (const wick_fluid *)base;
    if (!fluid->gas || fluid->jumps == 0) {
        return false;
    }
    *velocities = wick_gas_flow(fluid->gas);
    *frame = fluid->frame;
    return true;
}

const wick_layer_class wick_fluid_class = {
    .size = sizeof(wick_fluid),
    .destroy = destroy,
    .tune = tune,
    .prefetch = prefetch,
    .begin_tick = begin_tick,
    .step = step,
    .shift = shift,
    .copy = copy,
    .hash = hash,
    .count = wick_layer_count_none,
    .is_finished = is_finished,
    .memory = memory,
    .read = wick_layer_read_none,
    .bounds = bounds,
    .measure = wick_fluid_measure,
    .draw = wick_fluid_draw,
    .paint = paint,
    .fluid = read_state,
    .flow = flow,
};
