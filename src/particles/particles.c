// The particle layer as the world sees it.
#include "base/hash.h"
#include "layer/fields.h"
#include "particles/emission.h"
#include "particles/kernels.h"

// Rough costs in nanoseconds, which only decide whether threads are worth waking.
#define BLOCK_COST 200
#define BIRTH_COST 20

static uint32_t column_if(bool needed, wick_column column)
{
    return needed ? WICK_COLUMN_BIT(column) : 0;
}

static bool is_zero(const wick_value *value)
{
    return value->low == 0 && value->high == 0;
}

static uint32_t needed_columns(const wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    bool flame = settings->blend == WICK_BLEND_FLAME;
    bool heated = flame || wick_layer_feels(&layer->base, &settings->fields, WICK_FIELD_BUOYANCY);
    return WICK_BASIC_COLUMNS | column_if(heated, WICK_COLUMN_TEMPERATURE) |
           column_if(!is_zero(&settings->rotation), WICK_COLUMN_ROTATION) |
           column_if(!is_zero(&settings->spin), WICK_COLUMN_SPIN) |
           column_if(layer->tuning.keep != WICK_KEEP_ALL, WICK_COLUMN_WEIGHT) |
           column_if(settings->size.distribution != WICK_CONSTANT, WICK_COLUMN_SIZE) |
           column_if(settings->alpha.distribution != WICK_CONSTANT, WICK_COLUMN_ALPHA) |
           column_if(settings->intensity.distribution != WICK_CONSTANT, WICK_COLUMN_INTENSITY) |
           column_if(settings->color.distribution != WICK_CONSTANT, WICK_COLUMN_COLOR) |
           column_if(settings->drag.distribution != WICK_CONSTANT, WICK_COLUMN_DRAG) |
           column_if(heated && settings->cooling.distribution != WICK_CONSTANT, WICK_COLUMN_COOLING) |
           (flame ? WICK_FLAME_COLUMNS : 0) | (layer->base.description->carries ? WICK_CARRIER_COLUMNS : 0);
}

// Counts the dead that wait for compaction, which are more where lives differ, and leaves room for chance.
static size_t expected_slots(const wick_particles *layer)
{
    const wick_layer_description *description = layer->base.description;
    const wick_particles_description *settings = &description->particles;
    double slots = description->peak_count;
    if (description->parent < 0) {
        double life = wick_value_typical(&settings->life) + 0.5 * fabs(settings->life.spread);
        double rate = WICK_MIN(settings->rate.center + 3 * fabs(settings->rate.spread), settings->rate.high);
        slots = rate * WICK_MIN(life + 3.0 * layer->base.stage->tick_seconds, description->duration);
        for (int i = 0; i < settings->bursts.count; i++) {
            slots += settings->bursts.items[i].count;
        }
    }
    return (size_t)(slots * layer->tuning.keep / WICK_KEEP_ALL) + 1;
}

// What a live particle gets in a column that it was born without.
static uint32_t late_value(const wick_particles *layer, const wick_block *block, wick_column column, int i)
{
    const wick_stage *stage = layer->base.stage;
    const wick_layout *layout = &layer->storage.layout;
    double age = wick_column_of(layout, block, WICK_COLUMN_AGE)[i];
    int64_t born = WICK_MAX(stage->tick_end - (int64_t)(age * (double)stage->tick), 0);
    const wick_particles_description *settings = wick_particles_settings(layer);
    switch (column) {
    case WICK_COLUMN_TEMPERATURE:
        return wick_vf_bits(
            wick_value_typical(&settings->temperature) *
            wick_exp(WICK_MAX(-wick_value_typical(&settings->cooling) * (float)age * stage->tick_seconds, -30)));
    case WICK_COLUMN_WEIGHT:
        return wick_vf_bits(1);
    case WICK_COLUMN_KEY:
        return wick_scramble(wick_vu_load((const uint32_t *)wick_column_of(layout, block, WICK_COLUMN_ID) + i));
    case WICK_COLUMN_BORN_LOW:
        return (uint32_t)born;
    case WICK_COLUMN_BORN_HIGH:
        return (uint32_t)(born >> 32);
    default:
        return 0;
    }
}

// Columns are only ever added, since live particles may still depend on those that new ones would not need.
static bool add_missing_columns(wick_particles *layer)
{
    wick_storage *storage = &layer->storage;
    uint32_t missing = layer->tuning.columns & ~storage->layout.columns;
    if (!missing) {
        return true;
    }
    if (!wick_storage_reshape(storage, storage->layout.columns | missing, storage->first ? layer->tuning.expected : 0,
                              layer->base.stage->services)) {
        return false;
    }
    for (wick_block *block = storage->first; block; block = block->next) {
        for (wick_column column = 0; column < WICK_COLUMN_COUNT; column++) {
            uint32_t *values = (uint32_t *)wick_column_of(&storage->layout, block, column);
            for (int i = 0; values && missing & WICK_COLUMN_BIT(column) && i < block->count; i++) {
                wick_vu_store(values + i, late_value(layer, block, column, i));
            }
        }
    }
    return true;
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
    // Thinning a carrier would change what the other layers do.
    tuning->keep = description->carries ? WICK_KEEP_ALL : (uint32_t)WICK_MAX(effect->quality * WICK_KEEP_ALL, 1);
    tuning->cone = wick_cone_make(description->particles.direction, description->particles.spread, effect->planar);
    tuning->columns = needed_columns(layer);
    tuning->expected = expected_slots(layer);
    layer->emission.next_event = 0;
    if (description->parent >= 0) {
        // Should it return to the emitter, it must not make up for the time away.
        layer->emission = (wick_emission){.number = layer->emission.number, .id = layer->emission.id};
    }
    layer->forces.changing = true;
    return add_missing_columns(layer);
}

// The first line of each column is enough to set the processor's own prefetching going.
static void prefetch(const wick_layer *base)
{
    const wick_storage *storage = &((const wick_particles *)base)->storage;
    if (storage->first) {
        WICK_PREFETCH(storage->first);
        wick_prefetch_columns(storage->first->data, storage->layout.stride);
    }
}

static void begin_tick(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    if (layer->forces.changing) {
        wick_layer_gather_forces(base, &wick_particles_settings(layer)->fields, &layer->forces);
    }
}

static void step(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    wick_services *services = base->stage->services;
    layer->run_count = 0;
    if (base->description->parent < 0) {
        wick_emit_from_emitter(layer);
    } else {
        wick_emit_from_parents(layer);
    }
    size_t births = layer->run_count > 0 ? ((const wick_run *)layer->runs.data)[layer->run_count - 1].end : 0;
    if (births == 0 && !base->stage->new_tick) {
        return;
    }
    size_t possible = add_missing_columns(layer) ? births : 0;
    services->dropped_births += births - wick_storage_plan(&layer->storage, possible, layer->tuning.expected, services);

    size_t particle_cost = base->stage->new_tick ? 1 + layer->forces.count / 3 : 0;
    for (wick_block *block = layer->storage.first; block; block = block->next) {
        if (base->stage->new_tick || block->to_compact > 0 || block->absorbed || block->births > 0) {
            size_t cost = BLOCK_COST + particle_cost * (size_t)block->count + BIRTH_COST * (size_t)block->births;
            wick_jobs_add(&services->jobs, wick_particles_run_block, layer, block, cost);
        }
    }
}

static bool copy(wick_layer *to_base, const wick_layer *from_base)
{
    wick_particles *to = (wick_particles *)to_base;
    const wick_particles *from = (const wick_particles *)from_base;
    wick_services *services = to_base->stage->services;
    wick_buffer *placed = &to->forces.placed;
    if (!wick_buffer_renew(placed, from->forces.placed.bytes, 1, &services->allocator) ||
        !wick_buffer_renew(&to->runs, from->runs.bytes, 1, &services->allocator)) {
        return false;
    }
    wick_forces forces = from->forces;
    forces.placed = *placed;
    to->forces = forces;
    if (forces.count > 0) {
        memcpy(placed->data, from->forces.placed.data, forces.count * sizeof(wick_force));
    }
    to->emission = from->emission;
    to->tuning = from->tuning;
    return wick_storage_copy(&to->storage, &from->storage, services);
}

static void destroy(wick_layer *base)
{
    wick_particles *layer = (wick_particles *)base;
    wick_services *services = base->stage->services;
    wick_storage_destroy(&layer->storage, services);
    wick_buffer_release(&layer->forces.placed, &services->allocator);
    wick_buffer_release(&layer->runs, &services->allocator);
}

static bool is_finished(const wick_layer *base)
{
    const wick_particles *layer = (const wick_particles *)base;
    bool ahead = base->description->parent < 0 ? wick_will_emit(layer) : wick_has_parents(layer);
    return !ahead && wick_particles_count(base) == 0;
}

static double memory(const wick_layer *base)
{
    return base->description->particles.life.high;
}

const wick_layer_class wick_particles_class = {
    .size = sizeof(wick_particles),
    .destroy = destroy,
    .tune = tune,
    .prefetch = prefetch,
    .begin_tick = begin_tick,
    .step = step,
    .copy = copy,
    .hash = wick_particles_hash,
    .count = wick_particles_count,
    .is_finished = is_finished,
    .memory = memory,
    .read = wick_particles_read,
    .bounds = wick_particles_bounds,
    .measure = wick_particles_measure,
    .draw = wick_particles_draw,
};
