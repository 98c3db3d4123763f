// Emission from the particles of another layer.
#include "base/hash.h"
#include "base/sort.h"
#include "layer/frames.h"
#include "particles/emission.h"
#include "particles/happenings.h"
#include "particles/reading.h"

// By distance, from one parent in one tick.
#define MOST_BY_DISTANCE 1024

// What tells a parent's ways of emitting apart. Its bursts count from 1.
#define BY_RATE 0
#define BY_DISTANCE (WICK_MAX_BURSTS + 1)

// The slice's runs so far, parent by parent, in the services' scratch.
typedef struct litter {
    wick_particles *layer;
    const wick_particles *parents;
    int64_t from, to; // The part of the slice in which the layer emits, without `to`.
    size_t count;
} litter;

static const wick_particles *parents_of(const wick_particles *layer)
{
    return (const wick_particles *)layer->base.stage->layers[layer->base.description->parent];
}

// From the parents' frame to the children's.
static void carry_over(const litter *list, int64_t time, wick_source *source)
{
    const wick_layer *from = &list->parents->base, *to = &list->layer->base;
    if (wick_layer_is_local(from) != wick_layer_is_local(to)) {
        wick_frame frame = wick_layer_is_local(from) ? wick_layer_to_stage(from, time) : wick_stage_to_layer(to, time);
        source->position = wick_frame_point(&frame, source->position);
        source->velocity = wick_frame_vector(&frame, source->velocity);
    }
    if (to->stage->turned && !wick_layer_is_local(from)) {
        source->normal =
            wick_vec3_turn(wick_quat_inverse(wick_emitter_frame(to->stage, time).rotation), source->normal);
    }
}

// The budget bounds the list too. It leaves some to spare, as the earliest in time are not the first in it.
static bool is_flooded(const litter *list)
{
    const wick_particles *layer = list->layer;
    uint64_t kept = (uint64_t)list->count * layer->tuning.keep / WICK_KEEP_ALL;
    return kept / 2 > (layer->emission.over_budget ? layer->emission.room : layer->base.allowance);
}

// `number` is the first child's place among those of its `lineage`.
static void add_run(litter *list, wick_source source, int64_t time, uint64_t lineage, uint64_t number, int count)
{
    wick_services *services = list->layer->base.stage->services;
    if (is_flooded(list) ||
        !wick_buffer_reserve_amply(&services->scratch, list->count + 1, sizeof(wick_run), &services->allocator)) {
        services->dropped_births += (uint64_t)count;
        return;
    }
    carry_over(list, time, &source);
    ((wick_run *)services->scratch.data)[list->count++] = (wick_run){
        .cadence = {.anchor = time},
        .number = number,
        .count = (uint64_t)count,
        .family = wick_hash_add(list->layer->tuning.family, lineage),
        .placed = true,
        .source = source,
    };
}

static void add_children(litter *list, const wick_life *parent, int64_t time, int way, uint64_t number, int count)
{
    if (time >= list->from && time < list->to) {
        wick_source source = wick_life_source(parent, time);
        if (wick_particles_settings(list->layer)->inherit_color) {
            source.color = wick_life_color(parent, time);
        }
        add_run(list, source, time, (uint64_t)way << 32 | wick_life_bits(parent, WICK_COLUMN_KEY), number, count);
    }
}

static void add_by_rate(litter *list, const wick_life *parent)
{
    const wick_particles_description *settings = wick_particles_settings(list->layer);
    wick_moment birth = {parent->born, list->layer->base.stage->period};
    uint32_t key = wick_scramble(wick_life_bits(parent, WICK_COLUMN_KEY) ^ (uint32_t)list->layer->tuning.family);
    float peak = wick_curve_peak(&settings->rate_over_cycle);
    double rate = wick_value_for(&settings->rate, key, birth, WICK_RANDOM_RATE) * peak;
    if (rate < WICK_LEAST_RATE) {
        return;
    }
    wick_cadence cadence = {parent->born, 0, WICK_CLOCK_RATE / rate};
    uint64_t beat = wick_cadence_reach(&cadence, 0, list->from);
    for (uint64_t end = wick_cadence_reach(&cadence, beat, WICK_MIN(list->to, parent->dies)); beat < end; beat++) {
        if (is_flooded(list)) {
            list->layer->base.stage->services->dropped_births += end - beat;
            return;
        }
        int64_t time = wick_cadence_time(&cadence, beat);
        // The beats come at the curve's peak rate, and the golden ratio keeps an even share of them.
        if (settings->rate_over_cycle.count == 0 ||
            wick_fraction((uint32_t)beat * 0x9e3779b9U + key) * peak <
                wick_cycle_factor(settings, (wick_moment){time - parent->born, 0})) {
            add_children(list, parent, time, BY_RATE, beat, 1);
        }
    }
}

static void add_by_distance(litter *list, const wick_life *parent, double per_unit)
{
    const wick_stage *stage = list->layer->base.stage;
    double before = wick_life_value(parent, WICK_COLUMN_TRAVEL_BEFORE) * per_unit;
    double after = wick_life_value(parent, WICK_COLUMN_TRAVEL) * per_unit;
    int64_t start = WICK_MAX(parent->born, stage->tick_end - stage->tick + 1);
    double first = ceil(before), stride = ceil((after - before) / MOST_BY_DISTANCE);
    for (int i = 0; i < MOST_BY_DISTANCE && first + i * stride < WICK_MIN(after, 0x1p47) && stride > 0; i++) {
        double beat = first + i * stride;
        int64_t time = start + (int64_t)((beat - before) / (after - before) * (double)(stage->tick_end - start));
        if (time < parent->dies) {
            add_children(list, parent, time, BY_DISTANCE, (uint64_t)beat, 1);
        }
    }
}

static void add_bursts(litter *list, const wick_life *parent, const wick_burst *burst, int way)
{
    int64_t first = parent->born + wick_clock_from_seconds(burst->time);
    int64_t interval = wick_clock_from_seconds(burst->every), end = WICK_MIN(list->to, parent->dies + 1);
    for (int64_t at = wick_burst_next(burst, list->from - first, 0); first + at < end;
         at = wick_burst_next(burst, at + 1, 0)) {
        add_children(list, parent, first + at, way, (uint64_t)(at / interval * burst->count), burst->count);
    }
}

static void add_parent(const wick_life *parent, void *context)
{
    litter *list = context;
    const wick_particles_description *settings = wick_particles_settings(list->layer);
    for (int i = 0; i < settings->bursts.count; i++) {
        if (settings->when == WICK_WHEN_DEATH) {
            add_children(list, parent, parent->dies, i + 1, 0, settings->bursts.items[i].count);
        } else {
            add_bursts(list, parent, &settings->bursts.items[i], i + 1);
        }
    }
    if (settings->when == WICK_WHEN_LIFE) {
        add_by_rate(list, parent);
    }
    if (settings->rate_over_distance > 0 && wick_particles_have(parent->layer, WICK_COLUMN_TRAVEL)) {
        add_by_distance(list, parent, settings->rate_over_distance);
    }
}

static void add_hits(litter *list)
{
    const wick_burst_list *bursts = &wick_particles_settings(list->layer)->bursts;
    for (size_t i = 0; i < list->parents->hit_count; i++) {
        const wick_hit *hit = (const wick_hit *)list->parents->hits.data + i;
        wick_source source = {hit->position, hit->leaving, hit->normal, hit->color, hit->id, {0, 0, 0, 0}};
        for (int k = 0; k < bursts->count && hit->time >= list->from && hit->time < list->to; k++) {
            uint64_t lineage = wick_hash_add((uint64_t)(k + 1) << 32 | hit->key, (uint64_t)(hit->time - hit->born));
            add_run(list, source, hit->time, lineage, 0, bursts->items[k].count);
        }
    }
}

typedef struct search {
    int64_t now;
    bool found;
} search;

static void notice(const wick_life *parent, void *context)
{
    search *self = context;
    self->found |= parent->dies > self->now;
}

bool wick_has_parents(const wick_particles *layer)
{
    search self = {layer->base.stage->now, wick_particles_count(&parents_of(layer)->base) > 0};
    if (!self.found) {
        wick_visit_lives(parents_of(layer), &(wick_cues){.deaths = true}, notice, &self);
    }
    return self.found;
}

static wick_cues cues_of(const wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    double tick_rate = layer->base.stage->tick_rate;
    wick_cues cues = {.all = settings->rate.distribution != WICK_CONSTANT,
                      .deaths = settings->when == WICK_WHEN_DEATH,
                      .per_unit = settings->rate_over_distance};
    double rate = settings->rate.center * wick_curve_peak(&settings->rate_over_cycle);
    if (rate > 0) {
        wick_cues_add(&cues, (wick_pulse){0, (float)(rate / tick_rate)});
    }
    for (int i = 0; !cues.deaths && i < settings->bursts.count; i++) {
        const wick_burst *burst = &settings->bursts.items[i];
        wick_cues_add(&cues, (wick_pulse){(float)(burst->time * tick_rate), (float)(1 / (burst->every * tick_rate))});
    }
    return cues;
}

void wick_emit_from_parents(wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    wick_services *services = stage->services;
    litter list = {layer, parents_of(layer), WICK_MAX(stage->from, layer->tuning.start),
                   WICK_MIN(stage->now + 1, layer->tuning.end), 0};
    if (wick_particles_settings(layer)->when == WICK_WHEN_COLLISION) {
        add_hits(&list);
    } else if (list.from < list.to) {
        wick_cues cues = cues_of(layer);
        wick_visit_lives(list.parents, &cues, add_parent, &list);
    }

    const wick_run *runs = services->scratch.data;
    const wick_allocator *allocator = &services->allocator;
    if (!wick_buffer_reserve_amply(&services->sort_scratch, 2 * list.count, sizeof(wick_sort_item), allocator) ||
        !wick_buffer_reserve_amply(&layer->runs, list.count, sizeof(wick_run), allocator)) {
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
