// The particle layer as the world sees it.
#include "base/hash.h"
#include "layer/fields.h"
#include "layer/frames.h"
#include "particles/columns.h"
#include "particles/emission.h"
#include "particles/happenings.h"
#include "particles/kernels.h"
#include "particles/reading.h"

_Static_assert(offsetof(wick_particles, obstacles.count) < WICK_HOT_LAYER_BYTES, "a tick reads this far");

// Rough costs in nanoseconds, which only decide whether threads are worth waking.
#define BLOCK_COST 200
#define BIRTH_COST 20

// About the most that live at once, unthinned, if each is held `longer` seconds past its typical life.
static double typical_count(const wick_layer_description *description, double longer)
{
    const wick_particles_description *settings = &description->particles;
    if (description->parent >= 0) {
        return description->peak_count;
    }
    double held = wick_value_typical(&settings->life) + longer;
    double rate = WICK_MIN(settings->rate.center + 3 * fabs(settings->rate.spread), settings->rate.high);
    double count = rate * wick_curve_peak(&settings->rate_over_cycle) * WICK_MIN(held, description->duration);
    for (int i = 0; i < settings->bursts.count; i++) {
        const wick_burst *burst = &settings->bursts.items[i];
        count += burst->count * wick_burst_firings(burst, WICK_MIN(held, description->duration));
    }
    count = WICK_MAX(count, 1.25 * settings->min_count);
    return settings->max_count >= 0 ? WICK_MIN(count, 1.25 * settings->max_count) : count;
}

// Counts the dead that wait for compaction, which are more where lives differ, and leaves room for chance.
static size_t expected_slots(const wick_particles *layer)
{
    double longer = 0.5 * fabs(wick_particles_settings(layer)->life.spread) + 3.0 * layer->base.stage->tick_seconds;
    return (size_t)(typical_count(layer->base.description, longer) * layer->tuning.keep / WICK_KEEP_ALL) + 1;
}

// Thinning a carrier would change what the other layers do, and a ribbon would lose its shape.
static bool thins(const wick_layer_description *description)
{
    return description->particles.thinning && !description->carries && description->particles.form != WICK_FORM_RIBBON;
}

static wick_demand demand(const wick_layer *base)
{
    const wick_particles *layer = (const wick_particles *)base;
    const wick_layer_description *description = base->description;
    wick_demand asked = {.typical = typical_count(description, base->stage->tick_seconds),
                         .peak = description->peak_count,
                         .room = (double)wick_storage_capacity(&layer->storage),
                         .thins = thins(description),
                         .unbounded = description->unbounded};
    for (const wick_layer *above = base; !asked.unbounded; above = base->stage->layers[above->description->parent]) {
        asked.unbounded = ((const wick_particles *)above)->requested;
        if (above->description->parent < 0) {
            break;
        }
    }
    for (size_t i = 0; i < layer->request_count; i++) {
        asked.requested += ((const wick_request *)layer->requests.data)[i].count;
    }
    return asked;
}

static void find_emitter(wick_particles *layer)
{
    const wick_layer *base = &layer->base;
    wick_frame frame = layer->emitter = wick_anchor_frame(base, WICK_SPACE_EFFECT, base->stage->from - 1);
    wick_vec3 axis = base->stage->description->planar ? (wick_vec3){0, 0, 1} : base->description->particles.orbit_axis;
    layer->hub = wick_frame_point(&frame, base->description->position);
    layer->hub_axis = wick_vec3_turn(frame.rotation, wick_vec3_normalize(axis));
}

static bool tune(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    const wick_layer_description *description = base->description;
    const wick_description *effect = base->stage->description;
    wick_tuning *tuning = &layer->tuning;
    tuning->start = wick_clock_from_seconds(description->start);
    tuning->end = tuning->start + wick_clock_from_seconds(description->duration);
    tuning->family = wick_hash_add(base->stage->seed, description->key);
    float quality = thins(description) ? effect->quality * base->stage->quality : 1;
    tuning->keep = (uint32_t)WICK_MAX(quality * WICK_KEEP_ALL, 1);
    wick_vec3 axis = description->particles.angle_given ? (wick_vec3){1, 0, 0} : description->particles.direction;
    tuning->cone = wick_cone_make(axis, description->particles.spread, effect->planar);
    tuning->columns = wick_needed_columns(layer);
    tuning->expected = expected_slots(layer);
    layer->emission.next_event = 0;
    if (description->parent >= 0) {
        // Should it return to the emitter, it must not make up for the time away.
        wick_emission_forget_rate(&layer->emission);
    }
    layer->forces.changing = true;
    if (!wick_particles_have(layer, WICK_COLUMN_DRIFT_X)) {
        // Steering can begin in the middle of a tick.
        find_emitter(layer);
    }
    return wick_add_missing_columns(layer);
}

// The first line of each column is enough to set the processor's own prefetching going.
static void prefetch(const wick_layer *base)
{
    const wick_storage *storage = &((const wick_particles *)base)->storage;
    if (storage->first) {
        WICK_PREFETCH(((const wick_particles *)base)->runs.data);
        WICK_PREFETCH(storage->first);
        for (ptrdiff_t column = 0; column < storage->layout.column_count; column++) {
            WICK_PREFETCH(storage->first->data + column * storage->layout.stride);
        }
    }
}

static void gather_forces(wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    wick_layer_gather_forces(&layer->base, &settings->fields, &layer->forces);
    wick_forces_blow(&layer->forces, wick_value_typical(&settings->drag),
                     !wick_particles_have(layer, WICK_COLUMN_DRAG));
}

WICK_INLINE void gather_surroundings(wick_particles *layer, bool new_tick)
{
    const wick_layer *base = &layer->base;
    bool influenced = base->stage->services->influence_count > 0;
    if (layer->forces.changing || influenced || base->stage->turned) {
        gather_forces(layer);
    }
    if (influenced || wick_particles_have(layer, WICK_COLUMN_DRIFT_X)) {
        layer->hit_count = new_tick ? 0 : layer->hit_count;
        wick_layer_gather_obstacles(base, &wick_particles_settings(layer)->colliders, &layer->obstacles);
        find_emitter(layer);
    }
    if (influenced) {
        layer->tuning.columns = wick_needed_columns(layer);
    }
}

static void begin_tick(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    gather_surroundings(layer, true);
    wick_emission_find_room(layer);
}

static void shift_columns(const wick_storage *storage, wick_column x, wick_vec3 offset)
{
    const float parts[3] = {offset.x, offset.y, offset.z};
    for (const wick_block *block = storage->first; block; block = block->next) {
        for (int axis = 0; axis < 3; axis++) {
            float *places = wick_column_of(&storage->layout, block, x + axis);
            for (int i = 0; places && i < block->count; i++) {
                places[i] = wick_tame(places[i] + parts[axis]);
            }
        }
    }
}

static void shift(wick_layer *base, wick_vec3 offset)
{
    wick_particles *layer = (wick_particles *)base;
    if (wick_layer_is_local(base)) {
        return;
    }
    shift_columns(&layer->storage, WICK_COLUMN_X, offset);
    shift_columns(&layer->storage, WICK_COLUMN_HOME_X, offset);
    wick_hit *hits = layer->hits.data;
    for (size_t i = 0; i < layer->hit_count; i++) {
        hits[i].position = wick_vec3_add(hits[i].position, offset);
    }
    layer->forces.changing = true;
    wick_obstacles_forget(&layer->obstacles);
}

static void regather(wick_layer *base)
{
    gather_surroundings((wick_particles *)base, false);
}

static void step(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    wick_services *services = base->stage->services;
    layer->run_count = 0;
    // The budget may have been shared anew since the tick began.
    if (layer->emission.room > base->allowance) {
        wick_emission_limit_room(layer);
    }
    if (base->description->parent < 0) {
        wick_emit_from_emitter(layer);
    } else {
        wick_emit_from_parents(layer);
    }
    size_t births = layer->run_count > 0 ? ((const wick_run *)layer->runs.data)[layer->run_count - 1].end : 0;
    if (births == 0 && !base->stage->new_tick) {
        return;
    }
    size_t possible = wick_add_missing_columns(layer) ? births : 0;
    services->dropped_births += births - wick_storage_plan(&layer->storage, possible, layer->tuning.expected, services);

    size_t particle_cost = base->stage->new_tick ? 1 + layer->forces.count / 3 + layer->obstacles.count : 0;
    // Noting a hit may allocate, which a job may not.
    bool in_order = layer->obstacles.count > 0 && wick_particles_note_hits(layer);
    // Drawing goes from the first block to the last, so going back starts on what that left in the cache. With threads,
    // the same order gives each the same blocks in both.
    bool forward = in_order || services->jobs.shared;
    for (wick_block *block = forward ? layer->storage.first : layer->storage.last, *after; block; block = after) {
        after = block->after = forward ? block->next : block->previous;
        if (base->stage->new_tick || block->to_compact > 0 || block->absorbed || block->births > 0) {
            size_t cost = BLOCK_COST + particle_cost * (size_t)block->count + BIRTH_COST * (size_t)block->births;
            if (in_order) {
                wick_particles_run_block(layer, block);
            } else {
                wick_jobs_add(&services->jobs, wick_particles_run_block, layer, block, cost);
            }
        }
    }
}

static bool copy(wick_layer *to_base, const wick_layer *from_base)
{
    wick_particles *to = (wick_particles *)to_base;
    const wick_particles *from = (const wick_particles *)from_base;
    wick_services *services = to_base->stage->services;
    const wick_allocator *allocator = &services->allocator;
    if (!wick_forces_copy(&to->forces, &from->forces, allocator) ||
        !wick_buffer_copy(&to->runs, &from->runs, 0, allocator) ||
        !wick_buffer_copy(&to->hits, &from->hits, from->hit_count * sizeof(wick_hit), allocator) ||
        !wick_buffer_copy(&to->requests, &from->requests, from->request_count * sizeof(wick_request), allocator) ||
        !wick_obstacles_copy(&to->obstacles, &from->obstacles, allocator)) {
        return false;
    }
    to->emitter = from->emitter;
    to->hub = from->hub;
    to->hub_axis = from->hub_axis;
    to->hit_count = from->hit_count;
    to->request_count = from->request_count;
    to->requested = from->requested;
    to->emission = from->emission;
    to->tuning = from->tuning;
    return wick_storage_copy(&to->storage, &from->storage, services);
}

static void destroy(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    wick_services *services = base->stage->services;
    wick_storage_destroy(&layer->storage, services);
    wick_forces_release(&layer->forces, &services->allocator);
    wick_buffer_release(&layer->runs, &services->allocator);
    wick_buffer_release(&layer->hits, &services->allocator);
    wick_buffer_release(&layer->requests, &services->allocator);
    wick_obstacles_release(&layer->obstacles, &services->allocator);
}

static bool is_finished(const wick_layer *base)
{
    const wick_particles *layer = (const wick_particles *)base;
    bool ahead = base->description->parent < 0 ? wick_will_emit(layer) : wick_has_parents(layer);
    return !ahead && wick_particles_count(base) == 0;
}

static bool is_spent(const wick_layer *base)
{
    const wick_particles *layer = (const wick_particles *)base;
    int parent = base->description->parent;
    return parent < 0 ? !wick_will_emit(layer) : is_spent(base->stage->layers[parent]) && !wick_has_parents(layer);
}

// Waiting would not make endless lives repeat.
static double memory(const wick_layer *base)
{
    double life = base->description->particles.life.high;
    return life > WICK_LONGEST_SETTLING ? 0 : life;
}

const wick_layer_class wick_particles_class = {
    .size = sizeof(wick_particles),
    .destroy = destroy,
    .tune = tune,
    .prefetch = prefetch,
    .begin_tick = begin_tick,
    .step = step,
    .shift = shift,
    .regather = regather,
    .copy = copy,
    .hash = wick_particles_hash,
    .count = wick_particles_count,
    .is_finished = is_finished,
    .memory = memory,
    .read = wick_particles_read,
    .bounds = wick_particles_bounds,
    .measure = wick_particles_measure,
    .draw = wick_particles_draw,
    .report = wick_particles_report,
    .emit = wick_particles_request,
    .demand = demand,
    .is_spent = is_spent,
};
