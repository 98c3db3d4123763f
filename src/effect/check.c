#include "effect/check.h"

#include <math.h>
#include <stdio.h>

#include "base/hash.h"
#include "base/vec3.h"
#include "effect/grids.h"
#include "effect/table.h"

#define STEPS_A_BIRTH 10

wick_place *wick_place_at_layer(wick_place *place, const wick_description *description, int layer, const char *key)
{
    place->depth = 0;
    wick_place_enter(place, "layers");
    wick_place_enter_item(place, layer, description->layers[layer].name);
    if (key) {
        wick_place_enter(place, key);
    }
    return place;
}

wick_place *wick_place_at_source(wick_place *place, const wick_description *description, int layer, int source,
                                 const char *key)
{
    wick_place_enter_item(wick_place_at_layer(place, description, layer, "sources"), source, NULL);
    wick_place_enter(place, key);
    return place;
}

// A layer of -1 stands for the effect's own fields.
static wick_field_list *fields_of(wick_description *description, int layer)
{
    return layer < 0 ? &description->fields : &description->layers[layer].particles.fields;
}

static wick_place *at_field(wick_place *place, wick_description *description, int layer, int field, const char *key)
{
    place->depth = 0;
    if (layer >= 0) {
        wick_place_at_layer(place, description, layer, NULL);
    }
    wick_place_enter(place, "fields");
    wick_place_enter_item(place, field, fields_of(description, layer)->items[field].name);
    wick_place_enter(place, key);
    return place;
}

static int find_layer(const wick_description *description, const char *name)
{
    for (int i = 0; i < description->layer_count; i++) {
        if (strcmp(description->layers[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

// Finds the layer that an `on` names, which is where `place` is.
static bool link_carrier(wick_description *description, const char *name, int *carrier, wick_place *place)
{
    *carrier = find_layer(description, name);
    if (*carrier >= 0) {
        wick_layer_description *layer = &description->layers[*carrier];
        layer->carries = true;
        return layer->type == WICK_LAYER_PARTICLES ||
               wick_refuse(place, "\"%s\" is a %s layer, and has no particles to ride on", name,
                           wick_layer_type_names[layer->type]);
    }
    const char *names[WICK_MAX_LAYERS + 1] = {0};
    for (int i = 0; i < description->layer_count; i++) {
        names[i] = description->layers[i].name;
    }
    return wick_refuse(place, "there is no layer \"%s\"; %s", name, wick_phrase_suggest(name, names).text);
}

// What every layer needs even while the effect as a whole is not valid.
static void complete_layers(wick_description *description)
{
    int numbers[WICK_LAYER_TYPE_COUNT] = {0};
    for (int i = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        while (!layer->name[0]) {
            int number = ++numbers[layer->type];
            char name[WICK_NAME_SIZE] = {0};
            (void)snprintf(name, sizeof name, "%s%.4s", wick_layer_type_names[layer->type],
                           number > 1 ? wick_phrase_number(number).text : "");
            if (find_layer(description, name) < 0) {
                memcpy(layer->name, name, sizeof name);
            }
        }
        layer->key = wick_hash_text(layer->name);
        layer->carries = false;

        wick_particles_description *particles = &layer->particles;
        if (layer->type == WICK_LAYER_PARTICLES && !particles->rate_given) {
            particles->rate.low = particles->rate.high = particles->bursts_given ? 0 : WICK_DEFAULT_RATE;
            particles->rate.center = particles->rate.high;
        }
    }
}

static bool link_parent(wick_description *description, int index, wick_place *place)
{
    wick_layer_description *layer = &description->layers[index];
    const wick_particles_description *particles = &layer->particles;
    if (find_layer(description, layer->name) != index) {
        return wick_refuse(wick_place_at_layer(place, description, index, "name"), "an earlier layer has this name");
    }
    layer->parent = -1;
    if (layer->type != WICK_LAYER_PARTICLES) {
        return true;
    }
    if (!particles->on[0]) {
        return !particles->when_given || wick_refuse(wick_place_at_layer(place, description, index, "when"),
                                                     "it needs \"on\", the layer to emit from");
    }
    return link_carrier(description, particles->on, &layer->parent,
                        wick_place_at_layer(place, description, index, "on"));
}

static bool link_sources(wick_description *description, int layer, wick_place *place)
{
    const wick_grid_source_list *sources = &description->layers[layer].grid.sources;
    for (int i = 0; i < sources->count; i++) {
        wick_grid_source *source = &sources->items[i];
        source->carrier = -1;
        if (source->key == WICK_KEY_ON && !link_carrier(description, source->on, &source->carrier,
                                                        wick_place_at_source(place, description, layer, i, "on"))) {
            return false;
        }
    }
    return true;
}

static bool refuse_cycle(const wick_description *description, int index, wick_place *place)
{
    wick_phrase cycle = {0};
    int link = index;
    for (int shown = 0; shown == 0 || link != index; shown++) {
        if (shown < 6) {
            wick_phrase_add(&cycle, "%s on ", shown < 5 ? description->layers[link].name : "...");
        }
        link = description->layers[link].parent;
    }
    return wick_refuse(wick_place_at_layer(place, description, index, "on"),
                       "these layers emit from each other in a cycle: %s%s", cycle.text,
                       description->layers[index].name);
}

static bool link_depths(wick_description *description, wick_place *place)
{
    wick_layer_description *layers = description->layers;
    description->depth_count = 1;
    for (int i = 0; i < description->layer_count; i++) {
        // A layer that only leads into a cycle stops at the count, and the cycle is reported for one of its members.
        int depth = 0;
        for (int above = layers[i].parent; above >= 0 && depth < description->layer_count;
             above = layers[above].parent) {
            if (above == i) {
                return refuse_cycle(description, i, place);
            }
            depth++;
        }
        layers[i].depth = depth;
        description->depth_count = WICK_MAX(description->depth_count, depth + 1);
    }
    for (int i = 0; i < description->layer_count; i++) {
        if (layers[i].depth >= WICK_MAX_CHAIN) {
            return wick_refuse_limit(wick_place_at_layer(place, description, i, "on"),
                                     "a chain of %d layers is over the limit of %d", layers[i].depth + 1,
                                     WICK_MAX_CHAIN);
        }
    }
    return true;
}

static bool link_fields(wick_description *description, int layer, wick_place *place)
{
    const wick_field_list *fields = fields_of(description, layer);
    uint32_t layer_key = layer < 0 ? 0 : description->layers[layer].key;
    for (int i = 0; i < fields->count; i++) {
        wick_field *field = &fields->items[i];
        uint64_t rank = 0;
        for (const wick_field *earlier = fields->items; earlier < field; earlier++) {
            if (field->name[0] && strcmp(earlier->name, field->name) == 0) {
                return wick_refuse(at_field(place, description, layer, i, "name"), "an earlier field has this name");
            }
            rank += earlier->type == field->type;
        }
        uint64_t own = field->name[0] ? wick_hash_text(field->name) : (uint64_t)(field->type + 1) << 32 | rank;
        field->key = (uint32_t)wick_hash_add(wick_hash_add(0, layer_key), own);

        field->carrier = -1;
        if (field->on[0] &&
            !link_carrier(description, field->on, &field->carrier, at_field(place, description, layer, i, "on"))) {
            return false;
        }
    }
    return true;
}

bool wick_description_link(wick_description *description, wick_place *place)
{
    complete_layers(description);
    for (int i = 0; i < description->layer_count; i++) {
        if (!link_parent(description, i, place) || !link_sources(description, i, place)) {
            return false;
        }
    }
    for (int layer = -1; layer < description->layer_count; layer++) {
        if (!link_fields(description, layer, place)) {
            return false;
        }
    }
    return link_depths(description, place);
}

// The most births that one emitter gives within any `window` of seconds.
static double emitter_births(const wick_layer_description *layer, double window)
{
    const wick_particles_description *particles = &layer->particles;
    double births = ceil(particles->rate.high * WICK_MIN(window, layer->duration));
    for (int i = 0; i < particles->bursts.count; i++) {
        births += particles->bursts.items[i].count;
    }
    return births;
}

// The same for all of a layer's emitters. The ranges and the limit on chains keep it finite.
static double layer_births(const wick_description *description, const wick_layer_description *layer, double window)
{
    if (layer->parent < 0) {
        return emitter_births(layer, window);
    }
    // Parents born this much further apart than the window can still all emit within it.
    const wick_layer_description *parent = &description->layers[layer->parent];
    const wick_value *life = &parent->particles.life;
    double slack = 0;
    if (layer->particles.when == WICK_WHEN_LIFE) {
        slack = life->high;
    } else if (layer->particles.when == WICK_WHEN_DEATH) {
        slack = (double)life->high - life->low;
    }
    return layer_births(description, parent, window + slack) * emitter_births(layer, WICK_MIN(window, life->high));
}

double wick_description_work(const wick_description *description, double seconds)
{
    double steps = 0;
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        double window = seconds - layer->start;
        if (layer->type != WICK_LAYER_PARTICLES) {
            steps += wick_grid_work(description, layer, seconds);
        } else if (window > 0) {
            double ticks = WICK_MIN(window, layer->particles.life.high) * description->tick_rate;
            steps += layer_births(description, layer, window) * (STEPS_A_BIRTH + ticks);
        }
    }
    return steps;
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

static bool check_event(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    const char *event = particles->when == WICK_WHEN_BIRTH ? "birth" : "death";
    if (particles->bursts.count == 0) {
        return wick_refuse(wick_place_at_layer(place, description, index, "when"),
                           "emitting at a %s needs \"bursts\", such as [{\"count\": 20}]", event);
    }
    if (particles->rate.high > 0) {
        return wick_refuse(wick_place_at_layer(place, description, index, "rate"),
                           "a layer that emits at a %s has only bursts, and no rate", event);
    }
    for (int i = 0; i < particles->bursts.count; i++) {
        if (particles->bursts.items[i].time != 0) {
            wick_place_enter_item(wick_place_at_layer(place, description, index, "bursts"), i, NULL);
            wick_place_enter(place, "time");
            return wick_refuse(place, "a burst at a %s fires at once, so its time must be 0", event);
        }
    }
    return true;
}

static bool check_layer(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    const wick_shape *shape = &particles->shape;
    if (shape->type == WICK_SHAPE_RING && shape->inner_radius > shape->radius) {
        wick_place_enter(wick_place_at_layer(place, description, index, "shape"), "inner_radius");
        return wick_refuse(place, "%s is above the radius, %s",
                           wick_phrase_number(wick_as_written(shape->inner_radius)).text,
                           wick_phrase_number(wick_as_written(shape->radius)).text);
    }
    if (particles->life.high < particles->life.low) {
        return wick_refuse(wick_place_at_layer(place, description, index, "life"),
                           "no particle would live: it must reach %s", wick_phrase_number(WICK_SMALLEST).text);
    }
    return particles->when == WICK_WHEN_LIFE || check_event(description, index, place);
}

static bool check_carriers(wick_description *description, int layer, wick_place *place)
{
    const wick_field_list *fields = fields_of(description, layer);
    for (int i = 0; i < fields->count; i++) {
        int carrier = fields->items[i].carrier;
        if (carrier >= 0 && description->layers[carrier].peak_count > WICK_MAX_CARRIERS) {
            return wick_refuse_limit(at_field(place, description, layer, i, "on"),
                                     "\"%s\" can have %s particles at once, over the limit of %d that carry a field; "
                                     "lower its rate or life",
                                     description->layers[carrier].name,
                                     wick_phrase_number(description->layers[carrier].peak_count).text,
                                     WICK_MAX_CARRIERS);
        }
    }
    return true;
}

bool wick_description_measure(wick_description *description, wick_place *place)
{
    wick_grids_derive(description);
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
        // Ages are divided by lives, so a range from 0 is clamped.
        layer->particles.life.low = WICK_MAX(layer->particles.life.low, (float)WICK_SMALLEST);
        if (!check_layer(description, i, place)) {
            return false;
        }
        layer->peak_count = layer_births(description, layer, layer->particles.life.high);
        // A tick makes all of its births, however soon they die.
        double held = layer_births(description, layer, fmax(layer->particles.life.high, 1.0 / description->tick_rate));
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
    return wick_grids_check_cells(description, place) && check_warmup(description, place);
}
