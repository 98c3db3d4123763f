// Emission from the particles of another layer.
#include "base/hash.h"
#include "base/radix.h"
#include "layer/frames.h"
#include "particles/emission.h"
#include "particles/happenings.h"
#include "particles/reading.h"

// By distance, from one parent in one tick.
#define MOST_BY_DISTANCE 1024

// What tells a parent's ways of emitting apart. Its bursts count from 1.
#define BY_RATE 0
#define BY_DISTANCE (WICK_MAX_BURSTS + 1)

// Children of one parent that are born at one time.
typedef struct brood {
    uint64_t family, number; // As in wick_run.
    uint32_t delay;          // From the slice's start. A tick has fewer clock units than this holds.
    int count;
    wick_source source; // In the parents' frame.
} brood;

// The slice's broods so far, parent by parent, in the services' scratch.
typedef struct litter {
    wick_sightings sightings; // The parents of the last few, whose places are still to be found.
    wick_particles *layer;
    const wick_particles *parents;
    int64_t from, to; // The part of the slice in which the layer emits, without `to`.
    size_t count;
    size_t most; // The budget bounds the list too.
    float peak;  // Of `rate_over_cycle`.
    double rate, interval;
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

// It leaves some to spare, as the earliest in time are not the first in the list.
static size_t most_broods(const wick_particles *layer)
{
    uint64_t room = layer->emission.over_budget ? layer->emission.room : layer->base.allowance;
    uint64_t most = (2 * (WICK_MIN(room, UINT32_MAX) + 1) * WICK_KEEP_ALL - 1) / layer->tuning.keep + 1;
    return (size_t)WICK_MIN(most, UINT32_MAX);
}

// `number` is the first child's place among those of its `lineage`. Returns their source, to be filled in; or NULL.
WICK_INLINE wick_source *add_brood(litter *list, int64_t time, uint64_t lineage, uint64_t number, int count)
{
    wick_services *services = list->layer->base.stage->services;
    if (list->count == list->most ||
        !wick_buffer_reserve_amply(&services->scratch, list->count + 1, sizeof(brood), &services->allocator)) {
        services->dropped_births += (uint64_t)count;
        return NULL;
    }
    brood *added = (brood *)services->scratch.data + list->count++;
    added->family = wick_hash_add(list->layer->tuning.family, lineage);
    added->number = number;
    added->delay = (uint32_t)(time - list->from);
    added->count = count;
    return &added->source;
}

static void locate_parents(litter *list)
{
    brood *broods = list->layer->base.stage->services->scratch.data;
    bool colors = wick_particles_settings(list->layer)->inherit_color;
    int count = wick_sightings_locate(&list->sightings, list->parents, colors);
    for (int i = 0; i < count; i++) {
        wick_source *source = &broods[list->count - (size_t)(count - i)].source;
        source->position = wick_sighted(list->sightings.positions, i);
        source->velocity = wick_sighted(list->sightings.velocities, i);
        source->color = colors ? wick_sighted(list->sightings.colors, i) : (wick_vec3){0};
    }
}

static void add_children(litter *list, const wick_life *parent, int64_t time, int way, uint64_t number, int count)
{
    uint64_t lineage = (uint64_t)way << 32 | wick_life_bits(parent, WICK_COLUMN_KEY);
    wick_source *source = time >= list->from && time < list->to ? add_brood(list, time, lineage, number, count) : NULL;
    if (!source) {
        return;
    }
    *source = (wick_source){.strand = wick_life_bits(parent, WICK_COLUMN_ID)};
    if (wick_sightings_add(&list->sightings, parent, time)) {
        locate_parents(list);
    }
}

static void set_rate(litter *list, double rate)
{
    list->rate = rate * list->peak;
    list->interval = list->rate < WICK_LEAST_RATE ? 0 : WICK_CLOCK_RATE / list->rate;
}

static void add_by_rate(litter *list, const wick_life *parent)
{
    const wick_particles_description *settings = wick_particles_settings(list->layer);
    uint32_t key = wick_scramble(wick_life_bits(parent, WICK_COLUMN_KEY) ^ (uint32_t)list->layer->tuning.family);
    if (settings->rate.distribution != WICK_CONSTANT) {
        wick_moment birth = {parent->born, list->layer->base.stage->period};
        set_rate(list, wick_value_for(&settings->rate, key, birth, WICK_RANDOM_RATE));
    }
    if (list->interval == 0) {
        return;
    }
    // A hair short of the first beat, so that rounding never skips one, and the loop seldom has to.
    double beats = ((double)(list->from - parent->born) - 0.5) * list->rate * ((1 - 1e-12) / WICK_CLOCK_RATE);
    wick_cadence cadence = {parent->born, 0, list->interval};
    int64_t end = WICK_MIN(list->to, parent->dies), time;
    for (uint64_t beat = (uint64_t)(int64_t)WICK_MAX(beats + 0.999, 0);
         (time = wick_cadence_time(&cadence, beat)) < end; beat++) {
        if (list->count == list->most && time >= list->from) {
            list->layer->base.stage->services->dropped_births += wick_cadence_reach(&cadence, beat, end) - beat;
            return;
        }
        // The beats come at the curve's peak rate, and the golden ratio keeps an even share of them.
        if (settings->rate_over_cycle.count == 0 ||
            wick_fraction((uint32_t)beat * 0x9e3779b9U + key) * list->peak <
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
        for (int k = 0; k < bursts->count && hit->time >= list->from && hit->time < list->to; k++) {
            uint64_t lineage = wick_hash_add((uint64_t)(k + 1) << 32 | hit->key, (uint64_t)(hit->time - hit->born));
            wick_source *source = add_brood(list, hit->time, lineage, 0, bursts->items[k].count);
            if (source) {
                *source = (wick_source){hit->position, hit->leaving, hit->normal, hit->color, hit->id, {0, 0, 0, 0}};
            }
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

static wick_cues cues_of(const litter *list)
{
    const wick_particles_description *settings = wick_particles_settings(list->layer);
    double tick_rate = list->layer->base.stage->tick_rate;
    wick_cues cues = {.all = settings->rate.distribution != WICK_CONSTANT,
                      .deaths = settings->when == WICK_WHEN_DEATH,
                      .per_unit = settings->rate_over_distance};
    if (list->rate > 0) {
        wick_cues_add(&cues, (wick_pulse){0, (float)(list->rate / tick_rate)});
    }
    for (int i = 0; !cues.deaths && i < settings->bursts.count; i++) {
        const wick_burst *burst = &settings->bursts.items[i];
        wick_cues_add(&cues, (wick_pulse){(float)(burst->time * tick_rate), (float)(1 / (burst->every * tick_rate))});
    }
    return cues;
}

// Turns the broods into the layer's runs, in order of time.
static void add_runs(const litter *list)
{
    wick_particles *layer = list->layer;
    const wick_stage *stage = layer->base.stage;
    wick_services *services = stage->services;
    const brood *broods = services->scratch.data;
    size_t count = list->count;
    if (!wick_buffer_reserve_amply(&services->sort_scratch, 3 * count, sizeof(uint32_t), &services->allocator) ||
        !wick_buffer_reserve_amply(&layer->runs, count, sizeof(wick_run), &services->allocator)) {
        for (size_t i = 0; i < count; i++) {
            services->dropped_births += (uint64_t)broods[i].count;
        }
        return;
    }
    uint32_t *delays = services->sort_scratch.data, *order = delays + count;
    for (size_t i = 0; i < count; i++) {
        delays[i] = broods[i].delay;
    }
    wick_radix_sort(delays, count, (wick_key_span){0, (uint32_t)(list->to - list->from)}, order, order + count);
    bool same_frame = !stage->turned && wick_layer_is_local(&list->parents->base) == wick_layer_is_local(&layer->base);
    for (size_t i = 0; i < count; i++) {
        const brood *next = &broods[order[i]];
        wick_run *run = wick_emission_add(layer, next->family, next->number, (uint64_t)next->count);
        if (run) {
            run->cadence = (wick_cadence){.anchor = list->from + next->delay};
            run->beat = 0;
            run->placed = true;
            run->source = next->source;
            if (!same_frame) {
                carry_over(list, run->cadence.anchor, &run->source);
            }
        }
    }
}

void wick_emit_from_parents(wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_stage *stage = layer->base.stage;
    litter list;
    list.layer = layer;
    list.parents = parents_of(layer);
    list.from = WICK_MAX(stage->from, layer->tuning.start);
    list.to = WICK_MIN(stage->now + 1, layer->tuning.end);
    if (list.from >= list.to || !list.parents->storage.first) {
        return;
    }
    list.count = 0;
    list.sightings.count = 0;
    list.most = most_broods(layer);
    if (settings->when == WICK_WHEN_COLLISION) {
        add_hits(&list);
    } else {
        list.peak = wick_curve_peak(&settings->rate_over_cycle);
        set_rate(&list, settings->rate.center);
        wick_cues cues = cues_of(&list);
        wick_visit_lives(list.parents, &cues, add_parent, &list);
        locate_parents(&list);
    }
    if (list.count > 0) {
        add_runs(&list);
    }
}
