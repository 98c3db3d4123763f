// Turning the names in an effect into indices and keys.
#include <stdio.h>

#include "base/hash.h"
#include "effect/check.h"
#include "effect/fluids.h"
#include "effect/looks.h"
#include "effect/registry.h"
#include "effect/scene.h"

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

wick_field_list *wick_fields_of(wick_description *description, int layer)
{
    return layer < 0 ? &description->fields : &description->layers[layer].particles.fields;
}

wick_place *wick_place_at_field(wick_place *place, wick_description *description, int layer, int field, const char *key)
{
    place->depth = 0;
    if (layer >= 0) {
        wick_place_at_layer(place, description, layer, NULL);
    }
    wick_place_enter(place, "fields");
    wick_place_enter_item(place, field, wick_fields_of(description, layer)->items[field].name);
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

bool wick_link_carrier(wick_description *description, const char *name, int *carrier, wick_place *place)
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
        layer->carries = layer->carries_field = layer->is_ridden = layer->reports_hits = false;
        wick_layer_settle_rate(layer);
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
    if (!wick_link_carrier(description, particles->on, &layer->parent,
                           wick_place_at_layer(place, description, index, "on"))) {
        return false;
    }
    description->layers[layer->parent].reports_hits |= particles->when == WICK_WHEN_COLLISION;
    return true;
}

static bool link_sources(wick_description *description, int layer, wick_place *place)
{
    const wick_grid_source_list *sources = &description->layers[layer].grid.sources;
    for (int i = 0; i < sources->count; i++) {
        wick_grid_source *source = &sources->items[i];
        source->carrier = -1;
        if (source->key == WICK_KEY_ON &&
            !wick_link_carrier(description, source->on, &source->carrier,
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
    const wick_field_list *fields = wick_fields_of(description, layer);
    uint32_t layer_key = layer < 0 ? 0 : description->layers[layer].key;
    for (int i = 0; i < fields->count; i++) {
        wick_field *field = &fields->items[i];
        uint64_t rank = 0;
        for (const wick_field *earlier = fields->items; earlier < field; earlier++) {
            if (field->name[0] && strcmp(earlier->name, field->name) == 0) {
                return wick_refuse(wick_place_at_field(place, description, layer, i, "name"),
                                   "an earlier field has this name");
            }
            rank += earlier->type == field->type;
        }
        // An extension's number depends on what else is registered.
        uint64_t type = field->custom.extension ? wick_hash_text(field->custom.extension->name) : field->type + 1U;
        uint64_t own = field->name[0] ? wick_hash_text(field->name) : type << 32 | rank;
        field->key = (uint32_t)wick_hash_add(wick_hash_add(0, layer_key), own);

        field->carrier = -1;
        if (field->on[0] && !wick_link_carrier(description, field->on, &field->carrier,
                                               wick_place_at_field(place, description, layer, i, "on"))) {
            return false;
        }
        if (field->type == WICK_FIELD_FLOW &&
            !wick_fluid_link_flow(description, field, wick_place_at_field(place, description, layer, i, "layer"))) {
            return false;
        }
        if (field->carrier >= 0) {
            description->layers[field->carrier].carries_field = true;
        }
    }
    return true;
}

bool wick_description_link(wick_description *description, wick_place *place)
{
    complete_layers(description);
    wick_registry_link(description);
    for (int i = 0; i < description->layer_count; i++) {
        if (!link_parent(description, i, place) || !link_sources(description, i, place) ||
            !wick_fluid_link(description, i, place)) {
            return false;
        }
    }
    for (int layer = -1; layer < description->layer_count; layer++) {
        if (!link_fields(description, layer, place)) {
            return false;
        }
    }
    return wick_looks_link(description, place) && wick_scene_link(description, place) &&
           link_depths(description, place);
}
