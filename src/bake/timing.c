// When an effect has developed, peaks and ends.
#include <math.h>

#include "bake/survey.h"
#include "base/compiler.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "effect/check.h"
#include "effect/fluids.h"
#include "effect/states.h"

// The seconds that the search for a moment waits for a particle to die: the most, and the least if waiting takes
// more than PATIENT_STEPS of work.
#define MOST_PATIENCE 30.0
#define LEAST_PATIENCE 1.0
#define PATIENT_STEPS 2e9

// Sprites that are piled deeper than this, all over their box, look no different.
#define DEEPEST_SEEN 4.0

enum {
    LOOKS_A_SECOND = 30,
    FEWEST_LOOKS = 32,
    MOST_LOOKS = 4096,
};

// Water looks busy after this long, however slowly its waves die. They are gone once they have fallen by e to this
// power.
#define WATER_DEVELOPS 3.0
#define WAVES_FADE 6.0

// A fluid looks steady after this long, however slowly its smoke fades.
#define FLUID_DEVELOPS 4.0

// How long a grid takes to fill with what its sources do, and to empty again.
static wick_schedule grid_lives(const wick_layer_description *layer)
{
    if (layer->grid.step_rate == 0) {
        return (wick_schedule){0};
    }
    if (layer->type == WICK_LAYER_RIPPLE) {
        double fading = WAVES_FADE / WICK_MAX(layer->ripple.damping, 0.01);
        return (wick_schedule){.developed = WICK_MIN(fading, WATER_DEVELOPS), .end = fading};
    }
    // The bottom row feeds itself, so the last heat leaves later than it takes to cross the grid.
    const wick_heat_description *heat = &layer->heat;
    double crossing = (double)layer->grid.height / WICK_MAX(heat->rise, 1), emptying = 2 * crossing;
    if (heat->cooling.type == WICK_COOLING_CONSTANT && heat->cooling.amount > 0) {
        emptying = 255.0 / heat->cooling.amount + 1;
    }
    return (wick_schedule){.developed = crossing / layer->grid.step_rate, .end = emptying / layer->grid.step_rate};
}

static wick_schedule layer_schedule(const wick_description *description, int index, double longest_life);

static wick_schedule grid_schedule(const wick_description *description, int index, double longest_life)
{
    const wick_layer_description *layer = &description->layers[index];
    double closed = layer->start + layer->duration, feeding = layer->start;
    double stopped = layer->type == WICK_LAYER_RIPPLE && layer->ripple.rain > 0 ? closed : layer->start;
    for (int i = 0; i < layer->grid.sources.count; i++) {
        const wick_grid_source *source = &layer->grid.sources.items[i];
        wick_schedule fed = {.end = INFINITY};
        if (source->type == WICK_SOURCE_PARTICLES) {
            fed = layer_schedule(description, source->carrier, longest_life);
        }
        feeding = WICK_MAX(feeding, WICK_MIN(fed.developed, closed));
        stopped = WICK_MAX(stopped, WICK_MIN(fed.end, closed));
    }
    wick_schedule lives = grid_lives(layer);
    double end = stopped + WICK_MIN(lives.end, longest_life);
    return (wick_schedule){.developed = WICK_MIN(feeding + WICK_MIN(lives.developed, longest_life), end), .end = end};
}

static wick_schedule fluid_schedule(const wick_description *description, int index, double longest_life)
{
    const wick_layer_description *layer = &description->layers[index];
    double feeding = layer->start, stopped = layer->start;
    for (int i = 0; i < layer->fluid.sources.count; i++) {
        const wick_fluid_source *source = &layer->fluid.sources.items[i];
        double opened = layer->start + source->start;
        double closed = WICK_MIN(opened + source->duration, layer->start + layer->duration);
        wick_schedule fed = {.end = INFINITY};
        if (source->key == WICK_FEED_ON) {
            fed = layer_schedule(description, source->carrier, longest_life);
        }
        feeding = WICK_MAX(feeding, WICK_MIN(WICK_MAX(fed.developed, opened), closed));
        stopped = WICK_MAX(stopped, WICK_MIN(fed.end, closed));
    }
    double afterlife = WICK_MIN(wick_fluid_afterlife(&layer->fluid), longest_life);
    return (wick_schedule){.developed = feeding + WICK_MIN(afterlife, FLUID_DEVELOPS), .end = stopped + afterlife};
}

// From the start of the warm-up. Watching cannot tell this: a layer may start long after the others have settled.
static wick_schedule layer_schedule(const wick_description *description, int index, double longest_life)
{
    const wick_layer_description *layer = &description->layers[index];
    if (layer->type == WICK_LAYER_FLUID) {
        return fluid_schedule(description, index, longest_life);
    }
    if (wick_layer_is_grid(layer)) {
        return grid_schedule(description, index, longest_life);
    }
    const wick_particles_description *particles = &layer->particles;
    double last_burst = 0;
    bool endless = particles->rate.high > 0 || particles->rate_over_distance > 0 || particles->min_count > 0;
    for (int i = 0; i < particles->bursts.count; i++) {
        const wick_burst *burst = &particles->bursts.items[i];
        last_burst = WICK_MAX(last_burst, burst->time + (burst->times > 1 ? (burst->times - 1) * burst->every : 0));
        endless |= isfinite(burst->every) && burst->times == 0;
    }
    double emitting = layer->start + WICK_MIN(last_burst, layer->duration);
    double stopped = endless ? layer->start + layer->duration : emitting;
    if (layer->parent >= 0) {
        wick_schedule parent = layer_schedule(description, layer->parent, longest_life);
        emitting = WICK_MAX(layer->start, parent.developed);
        stopped = WICK_MIN(layer->start + layer->duration, parent.end);
    }
    double life = WICK_MIN(particles->life.high, longest_life);
    return (wick_schedule){.developed = emitting + life, .end = stopped + life};
}

static wick_schedule state_schedule(const wick_description *description, double longest_life)
{
    wick_schedule schedule = {.tick = 1.0 / description->tick_rate};
    for (int i = 0; i < description->layer_count; i++) {
        wick_schedule layer = layer_schedule(description, i, longest_life);
        schedule.developed = WICK_MAX(schedule.developed, layer.developed - description->warmup);
        schedule.end = WICK_MAX(schedule.end, layer.end - description->warmup);
    }
    schedule.steady = isinf(schedule.end);
    return schedule;
}

// A timeline's last state decides whether the effect ends. Those before it may leave particles behind.
static wick_schedule schedule_of(wick_description *base, double longest_life)
{
    const wick_timeline *timeline = &base->timeline;
    wick_schedule first = state_schedule(base, longest_life);
    if (!base->states.variants || timeline->count == 0) {
        return first;
    }
    double lingering = 0;
    for (int state = 0; state <= base->states.variants->count; state++) {
        double developed = state_schedule(wick_description_in_state(base, state), longest_life).developed;
        lingering = WICK_MAX(lingering, developed + base->warmup);
    }
    const wick_cue *last = &timeline->items[timeline->count - 1];
    wick_schedule schedule = state_schedule(wick_description_in_state(base, last->state), longest_life);
    double settled = last->time + last->over + lingering;
    schedule.developed = first.steady && schedule.steady ? first.developed : settled;
    schedule.end = WICK_MAX(schedule.end, settled);
    return schedule;
}

static bool read_schedule(const wick_effect *effect, double patience, wick_schedule *schedule, wick_error *error)
{
    wick_description *description = wick_effect_share(effect, error);
    if (!description) {
        return false;
    }
    *schedule = schedule_of(description, patience);
    while (isfinite(patience) && patience > LEAST_PATIENCE &&
           wick_description_work(description, description->warmup + schedule->developed) > PATIENT_STEPS) {
        patience = WICK_MAX(patience / 2, LEAST_PATIENCE);
        *schedule = schedule_of(description, patience);
    }
    schedule->loops = schedule->end > WICK_LONGEST_SETTLING;
    wick_description_release(description);
    return true;
}

static bool has_room_for(const void *result, const char *name, wick_error *error)
{
    return result || wick_fail(error, WICK_ERROR_INVALID, "`%s` is NULL, so the result has nowhere to go", name);
}

bool wick_bake_schedule(const wick_effect *effect, wick_schedule *schedule, wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    bool done = has_room_for(schedule, "schedule", error) && read_schedule(effect, INFINITY, schedule, error);
    wick_float_mode_leave(host);
    return done;
}

// Light alone would favor the first instant of a burst, when all its sprites still lie on one spot.
static double impression(const wick_survey *survey)
{
    if (survey->count == 0) {
        return 0;
    }
    double width = (double)survey->high[0] - survey->low[0], height = (double)survey->high[1] - survey->low[1];
    double cover = WICK_MIN(survey->presence, DEEPEST_SEEN * width * height);
    return (width + height) * (cover > 0 ? cover : (double)survey->count);
}

// What watching a one-shot shows.
typedef struct sighting {
    double peak;
    double gone; // The first look after the last at which anything showed.
} sighting;

static bool watch(wick_world *world, wick_view *view, double length, sighting *seen, wick_error *error)
{
    int count = (int)WICK_CLAMP(length * LOOKS_A_SECOND, FEWEST_LOOKS, MOST_LOOKS);
    wick_frames looks = {count, length / count};
    double best = 0;
    int peak = 0, gone = count;
    for (int i = 1; i < count; i++) {
        wick_survey survey = wick_empty_survey(world);
        wick_survey_step(world, looks, i);
        if (!wick_survey_add(&survey, view, world, error)) {
            return false;
        }
        if (impression(&survey) > best) {
            best = impression(&survey);
            peak = i;
        }
        gone = survey.count > survey.cold_grids ? i + 1 : gone;
    }
    *seen = (sighting){wick_clock_to_seconds(wick_frame_time(looks, peak)),
                       wick_clock_to_seconds(wick_frame_time(looks, gone))};
    return true;
}

static bool watch_effect(const wick_effect *effect, uint64_t seed, const wick_world_def *def, double length,
                         sighting *seen, wick_error *error)
{
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.seed = seed;
    wick_world *world = wick_world_create(def, error);
    wick_view *view = world ? wick_survey_view_create(def, error) : NULL;
    bool done = view && wick_spawn(world, effect, &spawn, error) && watch(world, view, length, seen, error) &&
                wick_check_nothing_lost(world, (wick_world_stats){0}, error);
    wick_view_destroy(view);
    wick_world_destroy(world);
    return done;
}

// Whether all that it shows comes in bursts or single births, between which there may be nothing to see.
static bool is_fitful(const wick_effect *effect)
{
    wick_description *description = wick_effect_share(effect, NULL);
    bool fitful = description != NULL;
    for (int i = 0; fitful && i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        const wick_particles_description *particles = &layer->particles;
        double alive = WICK_MAX(particles->rate.center * particles->life.center, particles->min_count);
        fitful = layer->type == WICK_LAYER_PARTICLES && (layer->parent >= 0 || isfinite(layer->duration) || alive < 1);
        for (int k = 0; fitful && layer->parent < 0 && k < particles->bursts.count; k++) {
            fitful = particles->bursts.items[k].every > particles->life.center / 2;
        }
    }
    wick_description_release(description);
    return fitful;
}

static WICK_NOINLINE bool find_moment(const wick_effect *effect, uint64_t seed, const wick_world_def *def,
                                      double *seconds, wick_error *error)
{
    wick_schedule schedule;
    if (!read_schedule(effect, MOST_PATIENCE, &schedule, error)) {
        return false;
    }
    // Once it has developed, an effect only carries on or dies down.
    sighting seen = {.peak = WICK_MIN(schedule.developed, WICK_MAX_SECONDS)};
    if ((!schedule.steady || is_fitful(effect)) && !watch_effect(effect, seed, def, seen.peak, &seen, error)) {
        return false;
    }
    *seconds = seen.peak;
    return true;
}

bool wick_bake_moment(const wick_effect *effect, uint64_t seed, const wick_world_def *def, double *seconds,
                      wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    bool done = has_room_for(seconds, "seconds", error) && find_moment(effect, seed, def, seconds, error);
    wick_float_mode_leave(host);
    return done;
}

static WICK_NOINLINE bool find_length(const wick_effect *effect, uint64_t seed, const wick_world_def *def,
                                      double *seconds, wick_error *error)
{
    wick_schedule schedule;
    sighting seen = {.gone = WICK_LONGEST_SETTLING};
    if (!read_schedule(effect, INFINITY, &schedule, error) ||
        (!schedule.loops && !watch_effect(effect, seed, def, schedule.end, &seen, error))) {
        return false;
    }
    *seconds = seen.gone;
    return true;
}

bool wick_bake_length(const wick_effect *effect, uint64_t seed, const wick_world_def *def, double *seconds,
                      wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    bool done = has_room_for(seconds, "seconds", error) && find_length(effect, seed, def, seconds, error);
    wick_float_mode_leave(host);
    return done;
}
