// Emission from the particles of another layer. Events are timed in whole clock units from each parent's birth,
// so each happens exactly once, however the time is sliced.
#include "base/hash.h"
#include "base/sort.h"
#include "base/vec3.h"
#include "particles/emission.h"
#include "particles/instant.h"

typedef struct parent {
    wick_vec3 position, velocity; // As stored: see WICK_COLUMN_X.
    int64_t born, dies;
    uint32_t key;
} parent;

// The slice's events so far, parent by parent, in the services' scratch.
typedef struct events {
    wick_particles *layer;
    wick_services *services;
    int64_t from, to; // The part of the slice in which the layer emits, without `to`.
    size_t count;
} events;

// Twice what is needed now, and more, so that a steady effect's busiest tick fits as well.
static bool reserve_amply(wick_buffer *buffer, size_t count, size_t size, wick_services *services)
{
    return count <= buffer->bytes / size || wick_buffer_reserve(buffer, 2 * count + 32, size, &services->allocator);
}

// `source` tells a parent's rate (0) and bursts apart; `number` is the first child's place among that source's.
static void add_event(events *list, const parent *from, int64_t time, int source, uint64_t number, int count)
{
    if (time < list->from || time >= list->to) {
        return;
    }
    if (!reserve_amply(&list->services->scratch, list->count + 1, sizeof(wick_run), list->services)) {
        list->services->dropped_births += (uint64_t)count;
        return;
    }
    const wick_stage *stage = list->layer->base.stage;
    const wick_particles *parents = (const wick_particles *)stage->layers[list->layer->base.description->parent];
    wick_instant then = wick_instant_before(parents, (float)((double)(stage->tick_end - time) / (double)stage->tick));
    ((wick_run *)list->services->scratch.data)[list->count++] = (wick_run){
        .cadence = {.anchor = time},
        .number = number,
        .count = (uint64_t)count,
        .family = wick_hash_add(list->layer->tuning.family, (uint64_t)source << 32 | from->key),
        .position = wick_vec3_add(wick_vec3_step(from->position, from->velocity, then.coast), then.shift),
        .velocity = wick_vec3_step(then.kick, from->velocity, then.speed),
    };
}

static void add_steady_events(events *list, const parent *from, const wick_value *value)
{
    wick_moment birth = {from->born, list->layer->base.stage->period};
    uint32_t key = wick_scramble(from->key ^ (uint32_t)list->layer->tuning.family);
    double rate = wick_value_for(value, key, birth, WICK_RANDOM_RATE);
    if (rate < WICK_LEAST_RATE) {
        return;
    }
    wick_cadence cadence = {from->born, 0, WICK_CLOCK_RATE / rate};
    uint64_t beat = wick_cadence_reach(&cadence, 0, list->from);
    for (uint64_t end = wick_cadence_reach(&cadence, beat, WICK_MIN(list->to, from->dies)); beat < end; beat++) {
        add_event(list, from, wick_cadence_time(&cadence, beat), 0, beat, 1);
    }
}

static void add_events(events *list, const parent *from)
{
    const wick_particles_description *settings = wick_particles_settings(list->layer);
    for (int i = 0; i < settings->bursts.count; i++) {
        const wick_burst *burst = &settings->bursts.items[i];
        int64_t time =
            settings->when == WICK_WHEN_DEATH ? from->dies : from->born + wick_clock_from_seconds(burst->time);
        if (time <= from->dies) {
            add_event(list, from, time, i + 1, 0, burst->count);
        }
    }
    if (settings->when == WICK_WHEN_LIFE) {
        add_steady_events(list, from, &settings->rate);
    }
}

static const wick_storage *parents_of(const wick_particles *layer)
{
    return &((const wick_particles *)layer->base.stage->layers[layer->base.description->parent])->storage;
}

// False if there was no memory for a carrier's columns.
static bool find_columns(const wick_layout *layout, const wick_block *block, const float **columns)
{
    for (wick_column column = 0; column < WICK_COLUMN_COUNT; column++) {
        columns[column] = wick_column_of(layout, block, column);
    }
    return columns[WICK_COLUMN_KEY] && columns[WICK_COLUMN_BORN_LOW] && columns[WICK_COLUMN_BORN_HIGH];
}

WICK_INLINE void read_lifetime(parent *from, const float *const *columns, int i)
{
    from->born = (int64_t)((uint64_t)wick_vu_load((const uint32_t *)columns[WICK_COLUMN_BORN_HIGH] + i) << 32 |
                           wick_vu_load((const uint32_t *)columns[WICK_COLUMN_BORN_LOW] + i));
    from->dies = from->born + wick_clock_from_seconds(columns[WICK_COLUMN_LIFE][i]);
}

bool wick_has_parents(const wick_particles *layer)
{
    const wick_storage *parents = parents_of(layer);
    const float *columns[WICK_COLUMN_COUNT];
    for (const wick_block *block = parents->first; block && find_columns(&parents->layout, block, columns);
         block = block->next) {
        for (int i = 0; i < block->count; i++) {
            parent from;
            read_lifetime(&from, columns, i);
            if (from.dies > layer->base.stage->now) {
                return true;
            }
        }
    }
    return false;
}

static void add_block_events(events *list, const wick_layout *layout, const wick_block *block)
{
    const float *columns[WICK_COLUMN_COUNT];
    if (!find_columns(layout, block, columns)) {
        return;
    }
    wick_when when = wick_particles_settings(list->layer)->when;
    for (int i = 0; i < block->count; i++) {
        parent from;
        read_lifetime(&from, columns, i);
        if ((when == WICK_WHEN_BIRTH ? from.born : from.dies) < list->from ||
            (when == WICK_WHEN_DEATH && from.dies >= list->to)) {
            continue;
        }
        from.key = wick_vu_load((const uint32_t *)columns[WICK_COLUMN_KEY] + i);
        from.position = (wick_vec3){columns[WICK_COLUMN_X][i], columns[WICK_COLUMN_Y][i], columns[WICK_COLUMN_Z][i]};
        from.velocity = (wick_vec3){columns[WICK_COLUMN_VX][i], columns[WICK_COLUMN_VY][i], columns[WICK_COLUMN_VZ][i]};
        add_events(list, &from);
    }
}

void wick_emit_from_parents(wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    wick_services *services = stage->services;
    events list = {layer, services, WICK_MAX(stage->from, layer->tuning.start),
                   WICK_MIN(stage->now + 1, layer->tuning.end), 0};
    const wick_storage *parents = parents_of(layer);
    for (const wick_block *block = parents->first; block && list.from < list.to; block = block->next) {
        add_block_events(&list, &parents->layout, block);
    }

    const wick_run *runs = services->scratch.data;
    if (!reserve_amply(&services->sort_scratch, 2 * list.count, sizeof(wick_sort_item), services) ||
        !reserve_amply(&layer->runs, list.count, sizeof(wick_run), services)) {
        for (size_t i = 0; i < list.count; i++) {
            services->dropped_births += runs[i].count;
        }
        return;
    }
    wick_sort_item *items = services->sort_scratch.data;
    for (size_t i = 0; i < list.count; i++) {
        items[i] = (wick_sort_item){(uint64_t)runs[i].cadence.anchor, i};
    }
    const wick_sort_item *sorted = wick_sort(items, list.count);
    for (size_t i = 0; i < list.count; i++) {
        wick_emission_add(layer, &runs[sorted[i].index]);
    }
}
