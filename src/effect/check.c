#include "effect/check.h"

#include <math.h>

#include "base/vec3.h"
#include "effect/fluids.h"
#include "effect/grids.h"
#include "effect/looks.h"
#include "effect/scene.h"
#include "effect/shapes.h"
#include "effect/states.h"
#include "effect/table.h"
#include "effect/traits.h"

#define STEPS_A_BIRTH 10
#define STEPS_A_TICK 100 // Of a layer, even an empty one.

// The most births that one emitter gives within any `window` of seconds.
static double emitter_births(const wick_layer_description *layer, double window, int tick_rate)
{
    const wick_particles_description *particles = &layer->particles;
    window = WICK_MIN(window, layer->duration);
    // By distance, the guess is one of the file's lengths a second.
    double rate = (double)particles->rate.high * wick_curve_peak(&particles->rate_over_cycle);
    double births = ceil((rate + particles->rate_over_distance) * window);
    for (int i = 0; i < particles->bursts.count; i++) {
        births += particles->bursts.items[i].count * wick_burst_firings(&particles->bursts.items[i], window);
    }
    // What it tops up is replaced once in a typical life, and at most once a tick.
    return births + particles->min_count * fmax(ceil(window / fmax(particles->life.center, 1.0 / tick_rate)), 1);
}

// The same for all of a layer's emitters. The ranges and the limit on chains keep it finite.
static double layer_births(const wick_description *description, const wick_layer_description *layer, double window)
{
    if (layer->parent < 0) {
        return emitter_births(layer, window, description->tick_rate);
    }
    // Parents born this much further apart than the window can still all emit within it.
    const wick_layer_description *parent = &description->layers[layer->parent];
    const wick_value *life = &parent->particles.life;
    double slack = 0;
    if (layer->particles.when == WICK_WHEN_LIFE || layer->particles.when == WICK_WHEN_COLLISION) {
        slack = life->high;
    } else if (layer->particles.when == WICK_WHEN_DEATH) {
        slack = (double)life->high - life->low;
    }
    return layer_births(description, parent, window + slack) *
           emitter_births(layer, WICK_MIN(window, life->high), description->tick_rate);
}

double wick_description_work(const wick_description *description, double seconds)
{
    double steps = 0;
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        double window = seconds - layer->start;
        if (layer->type == WICK_LAYER_FLUID) {
            steps += wick_fluid_work(description, layer, seconds);
        } else if (wick_layer_is_grid(layer)) {
            steps += wick_grid_work(description, layer, seconds);
        } else if (window > 0) {
            double ticks = WICK_MIN(window, layer->particles.life.high) * description->tick_rate;
            steps += layer_births(description, layer, window) * (STEPS_A_BIRTH + ticks);
        }
    }
    return steps;
}

static double seek_work(const wick_description *description, double from, double to)
{
    double ticks = (to - from) * description->tick_rate * WICK_MAX(description->layer_count, 1);
    return STEPS_A_TICK * ticks + wick_description_work(description, to) - wick_description_work(description, from);
}

bool wick_description_check_seek(const wick_description *description, double from, double to, wick_error *error)
{
    double steps = seek_work(description, from, to);
    for (int i = 0; i < description->timeline.count; i++) {
        int state = description->timeline.items[i].state;
        steps = fmax(steps, seek_work(wick_description_in_state((wick_description *)description, state), from, to));
    }
    return steps <= WICK_MAX_SEEK_STEPS ||
           wick_fail(error, WICK_ERROR_LIMIT,
                     "simulating %g s can take %.3g particle steps, over the limit of %g; choose an earlier time",
                     to - from, steps, WICK_MAX_SEEK_STEPS);
}

// A spawn runs the whole warm-up before it returns, and the limit on live particles does not bound that.
static bool check_warmup(const wick_description *description, wick_place *place)
{
    double steps = wick_description_work(description, description->warmup);
    if (steps <= WICK_MAX_WARMUP_STEPS) {
        return true;
    }
    place->depth = 0;
    wick_place_enter(place, "warmup");
    return wick_refuse_limit(place, "it can take %s particle steps, over the limit of %s; shorten it, or lower a rate",
                             wick_phrase_number(ceil(steps)).text, wick_phrase_number(WICK_MAX_WARMUP_STEPS).text);
}

static wick_place *at_burst(wick_place *place, const wick_description *description, int layer, int burst,
                            const char *key)
{
    wick_place_enter_item(wick_place_at_layer(place, description, layer, "bursts"), burst, NULL);
    wick_place_enter(place, key);
    return place;
}

static bool check_event(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    const char *event = particles->when == WICK_WHEN_BIRTH   ? "birth"
                        : particles->when == WICK_WHEN_DEATH ? "death"
                                                             : "collision";
    if (particles->bursts.count == 0) {
        return wick_refuse(wick_place_at_layer(place, description, index, "when"),
                           "emitting at a %s needs \"bursts\", such as [{\"count\": 20}]", event);
    }
    if (particles->rate.high > 0 || particles->rate_over_distance > 0) {
        const char *key = particles->rate.high > 0 ? "rate" : "rate_over_distance";
        return wick_refuse(wick_place_at_layer(place, description, index, key),
                           "a layer that emits at a %s has only bursts, and no rate", event);
    }
    for (int i = 0; i < particles->bursts.count; i++) {
        if (particles->bursts.items[i].time != 0) {
            return wick_refuse(at_burst(place, description, index, i, "time"),
                               "a burst at a %s fires at once, so its time must be 0", event);
        }
        if (isfinite(particles->bursts.items[i].every)) {
            return wick_refuse(at_burst(place, description, index, i, "every"), "a burst at a %s fires only once",
                               event);
        }
    }
    return true;
}

static bool check_layer(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    for (int i = 0; i < particles->bursts.count; i++) {
        if (particles->bursts.items[i].times > 1 && !isfinite(particles->bursts.items[i].every)) {
            return wick_refuse(at_burst(place, description, index, i, "times"),
                               "it needs \"every\", the time from one firing to the next");
        }
    }
    if (particles->inherit_color && description->layers[index].parent < 0) {
        return wick_refuse(wick_place_at_layer(place, description, index, "inherit_color"),
                           "it needs \"on\", the layer to emit from");
    }
    if (particles->life.high < particles->life.low) {
        return wick_refuse(wick_place_at_layer(place, description, index, "life"),
                           "no particle would live: it must reach %s", wick_phrase_number(WICK_SMALLEST).text);
    }
    return wick_shapes_check(description, index, place) && wick_looks_check(description, index, place) &&
           (particles->when == WICK_WHEN_LIFE || check_event(description, index, place));
}

static bool refuse_carrier(const wick_place *place, const wick_layer_description *carrier, int limit, const char *load)
{
    return wick_refuse_limit(
        place, "\"%s\" can have %s particles at once, over the limit of %d that carry a %s; lower its rate or life",
        carrier->name, wick_phrase_number(carrier->peak_count).text, limit, load);
}

static bool check_carriers(wick_description *description, int layer, wick_place *place)
{
    const wick_field_list *fields = wick_fields_of(description, layer);
    for (int i = 0; i < fields->count; i++) {
        int carrier = fields->items[i].carrier;
        if (carrier >= 0 && description->layers[carrier].peak_count > WICK_MAX_CARRIERS) {
            return refuse_carrier(wick_place_at_field(place, description, layer, i, "on"),
                                  &description->layers[carrier], WICK_MAX_CARRIERS, "field");
        }
    }
    return true;
}

static bool check_light_carriers(const wick_description *description, wick_place *place)
{
    for (int i = 0; i < description->lights.count; i++) {
        const wick_light_description *light = &description->lights.items[i];
        if (light->carrier >= 0 && description->layers[light->carrier].peak_count > WICK_MAX_LIGHT_CARRIERS) {
            place->depth = 0;
            wick_place_enter(place, "lights");
            wick_place_enter_item(place, i, light->name);
            wick_place_enter(place, "on");
            return refuse_carrier(place, &description->layers[light->carrier], WICK_MAX_LIGHT_CARRIERS, "light");
        }
    }
    return true;
}

static bool is_unbounded(const wick_description *description, const wick_layer_description *layer)
{
    return layer->particles.rate_over_distance > 0 || layer->particles.when == WICK_WHEN_COLLISION ||
           (layer->parent >= 0 && is_unbounded(description, &description->layers[layer->parent]));
}

void wick_layer_settle_rate(wick_layer_description *layer)
{
    wick_particles_description *particles = &layer->particles;
    bool otherwise = particles->bursts_given || particles->rate_over_distance > 0 || particles->min_count > 0;
    if (layer->type == WICK_LAYER_PARTICLES && !particles->rate_given) {
        particles->rate.low = particles->rate.high = otherwise ? 0 : WICK_DEFAULT_RATE;
        particles->rate.center = particles->rate.high;
    }
}

// What every layer needs before any is counted.
static void derive_emission(wick_description *description)
{
    for (int i = 0; i < description->layer_count; i++) {
        description->layers[i].odometer = false;
    }
    for (int i = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        wick_layer_settle_rate(layer);
        if (layer->particles.rate_over_distance > 0 && layer->parent >= 0) {
            description->layers[layer->parent].odometer = true;
        }
        layer->unbounded = is_unbounded(description, layer);
    }
}

bool wick_description_measure(wick_description *description, wick_place *place)
{
    wick_scene_derive(description);
    return wick_description_measure_layers(description, place);
}

bool wick_description_measure_layers(wick_description *description, wick_place *place)
{
    wick_grids_derive(description);
    derive_emission(description);
    wick_traits_derive(description);
    if (wick_vec3_equal(description->camera.position, description->camera.target)) {
        place->depth = 0;
        wick_place_enter(place, "camera");
        return wick_refuse(place, "its position and target are the same point");
    }
    double total = 0;
    double most = 0;
    int fullest = 0;
    for (int i = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        if (layer->type != WICK_LAYER_PARTICLES) {
            layer->peak_count = 0;
            continue;
        }
        layer->particles.life.low = WICK_MAX(layer->particles.life.low, WICK_SHORTEST_LIFE);
        if (!wick_traits_check(description, i, place) || !check_layer(description, i, place)) {
            return false;
        }
        layer->peak_count = layer_births(description, layer, layer->particles.life.high);
        // A tick makes all of its births, however soon they die.
        double held = layer_births(description, layer, fmax(layer->particles.life.high, 1.0 / description->tick_rate));
        if (layer->particles.max_count >= 0) {
            layer->peak_count = WICK_MIN(layer->peak_count, layer->particles.max_count);
            // Children are each looked at, born or not.
            held = layer->parent < 0 ? WICK_MIN(held, layer->particles.max_count) : held;
        }
        total += held;
        fullest = held > most ? i : fullest;
        most = WICK_MAX(most, held);
    }
    if (total > WICK_MAX_PARTICLES) {
        return wick_refuse_limit(wick_place_at_layer(place, description, fullest, NULL),
                                 "the effect can have %s particles at once, over the limit of %d; lower this layer's "
                                 "rate, bursts or life",
                                 wick_phrase_number(total).text, WICK_MAX_PARTICLES);
    }
    for (int layer = -1; layer < description->layer_count; layer++) {
        if (!check_carriers(description, layer, place)) {
            return false;
        }
    }
    return wick_blending_check(description, place) && check_light_carriers(description, place) &&
           wick_grids_check_cells(description, place) && wick_fluids_measure(description, place) &&
           check_warmup(description, place);
}
