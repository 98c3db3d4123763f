#include "particles/emission.h"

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

void wick_emission_add(wick_particles *layer, const wick_run *run)
{
    wick_services *services = layer->base.stage->services;
    uint64_t id = layer->emission.id;
    layer->emission.id += run->count;
    uint64_t kept = wick_kept_before(run->number + run->count, run->family, layer->tuning.keep) -
                    wick_kept_before(run->number, run->family, layer->tuning.keep);
    if (kept == 0) {
        return;
    }
    if (!wick_buffer_reserve(&layer->runs, layer->run_count + 1, sizeof *run, &services->allocator)) {
        services->dropped_births += kept;
        return;
    }
    wick_run *added = (wick_run *)layer->runs.data + layer->run_count;
    *added = *run;
    added->id = id;
    added->end = (layer->run_count > 0 ? added[-1].end : 0) + (size_t)kept;
    layer->run_count++;
}

static void emit(wick_particles *layer, const wick_cadence *cadence, uint64_t beat, uint64_t count)
{
    wick_run run = {.cadence = *cadence,
                    .beat = beat,
                    .number = layer->emission.number,
                    .count = count,
                    .family = layer->tuning.family};
    layer->emission.number += count;
    wick_emission_add(layer, &run);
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

static double current_rate(const wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    const wick_value *value = &wick_particles_settings(layer)->rate;
    wick_moment moment = {stage->tick_end, stage->period};
    double rate = wick_value_for(value, (uint32_t)layer->tuning.family, moment, WICK_RANDOM_RATE);
    if (rate < WICK_LEAST_RATE) {
        return 0;
    }
    return stage->period > 0 && value->distribution != WICK_NOISE ? wick_fit_rate(rate, stage->period) : rate;
}

// The first time, from `time` on, at which the burst fires.
static int64_t next_firing(const wick_particles *layer, const wick_burst *burst, int64_t time)
{
    int64_t period = layer->base.stage->period;
    int64_t firing = layer->tuning.start + wick_clock_from_seconds(burst->time);
    if (firing < time && period > 0) {
        firing += WICK_ROUND_UP(time - firing, period);
    }
    // A burst at the very end still fires, so that a duration of 0 can hold one.
    return firing >= time && firing <= layer->tuning.end && burst->count > 0 ? firing : WICK_NEVER;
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
    if (stage->period > 0) {
        next = earliest_after(time, next, WICK_ROUND_UP(time + 1, stage->period));
        if (time % stage->period == 0) {
            *emission = (wick_emission){.id = emission->id};
        }
    }
    const wick_burst_list *bursts = &wick_particles_settings(layer)->bursts;
    for (int i = 0; i < bursts->count; i++) {
        if (stage->emitting && next_firing(layer, &bursts->items[i], time) == time) {
            emit(layer, &(wick_cadence){.anchor = time}, 0, (uint64_t)bursts->items[i].count);
        }
        next = earliest_after(time, next, next_firing(layer, &bursts->items[i], time + 1));
    }
    emission->next_event = next;
}

void wick_emit_from_emitter(wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    wick_emission *emission = &layer->emission;
    double rate = stage->emitting ? current_rate(layer) : 0;
    for (int64_t time = stage->from, end; time <= stage->now; time = end) {
        if (time >= emission->next_event) {
            handle_events(layer, time);
        }
        end = WICK_MIN(stage->now + 1, emission->next_event);
        set_rate(emission, time >= layer->tuning.start && time < layer->tuning.end ? rate : 0, time);
        if (emission->rate > 0) {
            uint64_t beat = emission->beat;
            emission->beat = wick_cadence_reach(&emission->cadence, beat, end);
            emit(layer, &emission->cadence, beat, emission->beat - beat);
        }
    }
}

bool wick_will_emit(const wick_particles *layer)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (!stage->emitting) {
        return false;
    }
    bool ahead = settings->rate.high > 0 && WICK_MAX(stage->now + 1, layer->tuning.start) < layer->tuning.end;
    for (int i = 0; i < settings->bursts.count; i++) {
        ahead = ahead || next_firing(layer, &settings->bursts.items[i], stage->now + 1) < WICK_NEVER;
    }
    return ahead;
}
