#include "particles/emission.h"

#include "layer/frames.h"
#include "particles/reading.h"
#include "space/curves.h"

// By distance, in births a second. An emitter can be moved any distance in one update.
#define MOST_RATE 1e10

static bool is_before(const wick_cadence *cadence, uint64_t beat, double elapsed)
{
    return ((double)(int64_t)beat + cadence->lead) * cadence->interval + 0.5 < elapsed;
}

uint64_t wick_cadence_reach(const wick_cadence *cadence, uint64_t beat, int64_t time)
{
    // Start just short of the answer, and finish with the very sum that times each birth.
    double elapsed = (double)(time - cadence->anchor);
    double estimate = (elapsed - 0.5) / cadence->interval - cadence->lead - 1;
    if (estimate > (double)(int64_t)beat) {
        beat = (uint64_t)(int64_t)estimate;
    }
    while (is_before(cadence, beat, elapsed)) {
        beat++;
    }
    return beat;
}

static size_t allowance_of(const wick_particles *layer)
{
    size_t allowance = layer->base.allowance;
    bool carries = allowance < SIZE_MAX && layer->base.description->carries_field;
    return carries ? WICK_MIN(allowance, WICK_MAX_CARRIERS) : allowance;
}

void wick_emission_limit_room(wick_particles *layer)
{
    size_t allowance = allowance_of(layer), alive = wick_particles_count_at(layer, 0);
    layer->emission.room = allowance - WICK_MIN(alive, allowance);
    layer->emission.over_budget = true;
}

void wick_emission_find_room(wick_particles *layer)
{
    const wick_layer_description *description = layer->base.description;
    size_t cap = SIZE_MAX;
    if (description->particles.max_count >= 0) {
        cap = (size_t)(((uint64_t)description->particles.max_count * layer->tuning.keep + WICK_KEEP_ALL - 1) /
                       WICK_KEEP_ALL);
    }
    size_t allowance = allowance_of(layer);
    layer->emission.over_budget = allowance < cap;
    cap = WICK_MIN(cap, allowance);
    uint64_t least = (uint64_t)description->particles.min_count;
    size_t alive = cap < SIZE_MAX || least > 0 ? wick_particles_count_at(layer, 0) : 0;
    layer->emission.room = cap - WICK_MIN(alive, cap);
    if (least > 0) {
        // In births, of which thinning keeps only some.
        layer->emission.topped_up =
            layer->emission.id + least - WICK_MIN((uint64_t)alive * WICK_KEEP_ALL / layer->tuning.keep, least);
    }
}

WICK_INLINE wick_run *add_run(wick_particles *layer, uint64_t family, uint64_t number, uint64_t count)
{
    wick_services *services = layer->base.stage->services;
    uint64_t id = layer->emission.id;
    layer->emission.id += count;
    uint64_t earlier = wick_kept_before(number, family, layer->tuning.keep);
    uint64_t kept = wick_kept_before(number + count, family, layer->tuning.keep) - earlier;
    if (kept > layer->emission.room) {
        services->dropped_births += layer->emission.over_budget ? kept - layer->emission.room : 0;
        kept = layer->emission.room;
        count = wick_kept_number(earlier + kept, family, layer->tuning.keep) - number;
    }
    layer->emission.room -= (size_t)kept;
    if (kept == 0) {
        return NULL;
    }
    if (!wick_buffer_reserve(&layer->runs, layer->run_count + 1, sizeof(wick_run), &services->allocator)) {
        services->dropped_births += kept;
        return NULL;
    }
    wick_run *added = (wick_run *)layer->runs.data + layer->run_count;
    added->number = number;
    added->family = family;
    added->id = id;
    added->count = count;
    added->end = (layer->run_count > 0 ? added[-1].end : 0) + (size_t)kept;
    layer->run_count++;
    return added;
}

wick_run *wick_emission_add(wick_particles *layer, uint64_t family, uint64_t number, uint64_t count)
{
    return add_run(layer, family, number, count);
}

static void emit(wick_particles *layer, const wick_cadence *cadence, uint64_t beat, uint64_t count,
                 const wick_source *source)
{
    wick_run *run = add_run(layer, layer->tuning.family, layer->emission.number, count);
    layer->emission.number += count;
    if (run) {
        run->cadence = *cadence;
        run->beat = beat;
        run->placed = source || wick_layer_is_local(&layer->base);
        run->source = source ? *source : (wick_source){0};
        run->source.strand = wick_emitter_strand(layer);
    }
}

// Keeps the fraction of a birth that is already owed.
static void set_rate(wick_emission *emission, double rate, int64_t time)
{
    if (rate == emission->rate) {
        return;
    }
    double done = wick_clock_to_seconds(time - emission->cadence.anchor) * emission->rate;
    double lead = (double)emission->beat + emission->cadence.lead - done;
    emission->cadence = (wick_cadence){time, WICK_MAX(lead, 0), rate > 0 ? WICK_CLOCK_RATE / rate : 0};
    emission->rate = rate;
    emission->beat = 0;
}

float wick_cycle_factor(const wick_particles_description *settings, wick_moment moment)
{
    wick_curve_reader curve = wick_curve_reader_for(&settings->rate_over_cycle, 1);
    float factor = wick_curve_at(&curve, wick_wave_phase(moment, 1 / settings->cycle));
    return WICK_MAX(factor, 0);
}

// The middle of this tick, since the cycles began. A loop's first lap starts as the others do: after the end of one.
static wick_moment cycle_moment(const wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    int64_t time = stage->tick_end - stage->tick / 2 - layer->tuning.start;
    return (wick_moment){WICK_MAX(time < 0 ? time + stage->period : time, 0), stage->period};
}

static double current_rate(const wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    wick_moment moment = {stage->tick_end, stage->period};
    double rate = wick_value_for(&settings->rate, (uint32_t)layer->tuning.family, moment, WICK_RANDOM_RATE);
    rate = rate < WICK_LEAST_RATE ? 0 : rate;
    if (settings->rate_over_cycle.count > 0) {
        rate *= wick_cycle_factor(settings, cycle_moment(layer));
    } else if (settings->rate.distribution != WICK_NOISE) {
        rate = wick_fit_rate(rate, stage->period);
    }
    if (settings->rate_over_distance > 0) {
        rate += WICK_MIN(settings->rate_over_distance * wick_vec3_length(stage->path.velocity), MOST_RATE);
    }
    return rate < WICK_LEAST_RATE ? 0 : rate;
}

int64_t wick_burst_next(const wick_burst *burst, int64_t elapsed, int64_t period)
{
    int64_t interval = wick_clock_from_seconds(burst->every);
    int64_t times = interval == WICK_NEVER ? 1 : burst->times > 0 ? burst->times : WICK_NEVER;
    if (period > 0 && times == WICK_NEVER) {
        times = WICK_MAX((period + interval / 2) / interval, 1);
        interval = period / times;
    }
    elapsed = WICK_MAX(elapsed, 0);
    int64_t lap = period > 0 ? elapsed / period * period : 0;
    int64_t firing = (elapsed - lap + interval - 1) / interval;
    if (period > 0) {
        return lap + (firing < times ? WICK_MIN(firing * interval, period) : period);
    }
    return firing < times ? firing * interval : WICK_NEVER;
}

// The period with which births repeat. With endless lives they do not, or each lap would pile its own on the last's.
static int64_t birth_period(const wick_particles *layer)
{
    return wick_particles_settings(layer)->life.high > WICK_LONGEST_SETTLING ? 0 : layer->base.stage->period;
}

// The first time, from `time` on, at which the burst fires.
static int64_t next_firing(const wick_particles *layer, const wick_burst *burst, int64_t time)
{
    int64_t first = layer->tuning.start + wick_clock_from_seconds(burst->time);
    int64_t firing = first + wick_burst_next(burst, time - first, birth_period(layer));
    // A first firing at the very end still counts, so that a duration of 0 can hold one.
    bool in_time = firing < layer->tuning.end || (firing == first && firing == layer->tuning.end);
    return in_time && firing < WICK_NEVER && burst->count > 0 ? firing : WICK_NEVER;
}

static int64_t earliest_after(int64_t time, int64_t best, int64_t candidate)
{
    return candidate > time && candidate < best ? candidate : best;
}

// Does what falls on this very instant, and finds the next that needs a look.
static void handle_events(wick_particles *layer, int64_t time)
{
    const wick_stage *stage = layer->base.stage;
    wick_emission *emission = &layer->emission;
    int64_t next = earliest_after(time, earliest_after(time, WICK_NEVER, layer->tuning.start), layer->tuning.end);
    if (birth_period(layer) > 0) {
        next = earliest_after(time, next, WICK_ROUND_UP(time + 1, stage->period));
        if (time % stage->period == 0) {
            wick_emission_forget_rate(emission);
            emission->number = 0;
        }
    }
    const wick_burst_list *bursts = &wick_particles_settings(layer)->bursts;
    for (int i = 0; i < bursts->count; i++) {
        if (stage->emitting && next_firing(layer, &bursts->items[i], time) == time) {
            emit(layer, &(wick_cadence){.anchor = time}, 0, (uint64_t)bursts->items[i].count, NULL);
        }
        next = earliest_after(time, next, next_firing(layer, &bursts->items[i], time + 1));
    }
    emission->next_event = next;
}

bool wick_particles_request(wick_layer *base, const wick_request *request)
{
    wick_particles *layer = (wick_particles *)base;
    if (!wick_buffer_reserve(&layer->requests, layer->request_count + 1, sizeof(wick_request),
                             &base->stage->services->allocator)) {
        return false;
    }
    ((wick_request *)layer->requests.data)[layer->request_count++] = *request;
    layer->requested = true;
    return true;
}

static void grant_requests(wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    int64_t time = WICK_MAX(stage->from, stage->begins);
    if (time > stage->now) {
        return;
    }
    wick_frame to_layer = wick_stage_to_layer(&layer->base, time);
    for (size_t i = 0; i < layer->request_count; i++) {
        const wick_request *request = (const wick_request *)layer->requests.data + i;
        wick_vec3 place = wick_vec3_subtract(wick_vec3_scale(request->position, 1 / stage->size), stage->origin);
        wick_source source = {.position = wick_frame_point(&to_layer, wick_vec3_tame(place)),
                              .rotation = request->rotation};
        if (request->at_emitter && wick_layer_is_local(&layer->base)) {
            source.position = (wick_vec3){0};
        } else if (request->at_emitter) {
            source.velocity = stage->path.velocity;
        }
        emit(layer, &(wick_cadence){.anchor = time}, 0, (uint64_t)request->count, &source);
    }
    layer->request_count = 0;
}

static bool tops_up(const wick_particles *layer, int64_t time)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    bool in_time = time == layer->tuning.start || (time > layer->tuning.start && time < layer->tuning.end);
    return stage->emitting && in_time && wick_cycle_factor(settings, cycle_moment(layer)) > 0;
}

void wick_emit_from_emitter(wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    wick_emission *emission = &layer->emission;
    if (layer->request_count > 0) {
        grant_requests(layer);
    }
    double rate = stage->emitting ? current_rate(layer) : 0;
    for (int64_t time = stage->from, end; time <= stage->now; time = end) {
        if (time >= emission->next_event) {
            handle_events(layer, time);
        }
        if (emission->topped_up > emission->id && tops_up(layer, time)) {
            emit(layer, &(wick_cadence){.anchor = time}, 0, emission->topped_up - emission->id, NULL);
        }
        end = WICK_MIN(stage->now + 1, emission->next_event);
        set_rate(emission, time >= layer->tuning.start && time < layer->tuning.end ? rate : 0, time);
        if (emission->rate > 0) {
            uint64_t beat = emission->beat;
            emission->beat = wick_cadence_reach(&emission->cadence, beat, end);
            emit(layer, &emission->cadence, beat, emission->beat - beat, NULL);
        }
    }
}

bool wick_will_emit(const wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (!stage->emitting || layer->request_count > 0) {
        return layer->request_count > 0;
    }
    bool flows = settings->rate.high > 0 || settings->rate_over_distance > 0 || settings->min_count > 0;
    bool ahead = (flows && WICK_MAX(stage->now + 1, layer->tuning.start) < layer->tuning.end) ||
                 (settings->min_count > 0 && stage->now < layer->tuning.start);
    for (int i = 0; i < settings->bursts.count; i++) {
        ahead = ahead || next_firing(layer, &settings->bursts.items[i], stage->now + 1) < WICK_NEVER;
    }
    return ahead;
}
