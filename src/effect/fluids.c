#include "effect/fluids.h"

#include "base/isa.h"
#include "effect/check.h"
#include "effect/shapes.h"
#include "effect/tree.h"

#define STEPS_A_CELL 4 // A cell's tick costs about as much as this many of a particle's.

// The default source is a flattened ball. These are shares of the grid's height, or of its width if that is small.
#define TORCH_RADIUS 0.11f
#define TORCH_HEIGHT 0.12f
#define WIDEST_TORCH 0.3f

#define FADED 4.0            // After this many of its time constants, 2% of something is left.
#define LONGEST_AFTERLIFE 10 // In seconds.

static void make_shape(wick_fluid_source *source)
{
    wick_shape *shape = &source->shape;
    shape->type = source->key == WICK_FEED_IMAGE  ? WICK_SHAPE_IMAGE
                  : source->key == WICK_FEED_TEXT ? WICK_SHAPE_TEXT
                  : source->key == WICK_FEED_MESH ? WICK_SHAPE_MESH
                                                  : WICK_SHAPE_POINT;
    shape->weight = source->invert ? WICK_WEIGHT_INK : WICK_WEIGHT_BRIGHTNESS;
}

bool wick_fluid_complete(wick_layer_description *layer, const wick_allocator *allocator, wick_place *place)
{
    if (layer->fluid.sources_given) {
        for (int i = 0; i < layer->fluid.sources.count; i++) {
            if (layer->fluid.sources.items[i].key != WICK_FEED_SHAPE) {
                make_shape(&layer->fluid.sources.items[i]);
            }
        }
        return true;
    }
    const wick_row *layers = wick_table_find(&wick_effect_table, 0, "layers", strlen("layers"));
    const wick_row *row = wick_table_find(wick_row_table(layers), WICK_LAYER_FLUID, "sources", strlen("sources"));
    const wick_setting keys[] = {wick_member("shape", wick_text("sphere")),
                                 wick_member("scale", wick_vector(1, 0.5, 1))};
    wick_setting source = wick_object(keys, WICK_COUNT_OF(keys));
    bool assigned = wick_tree_assign(row, (char *)layer, wick_list(&source, 1), allocator, place);
    layer->fluid.sources_given = false;
    return assigned;
}

static void size_default_source(const wick_fluid_description *fluid)
{
    int narrowest =
        wick_fluid_is_flat(fluid) ? fluid->resolution[0] : WICK_MIN(fluid->resolution[0], fluid->resolution[2]);
    wick_fluid_source *source = fluid->sources.items;
    source->shape.radius =
        WICK_MIN(TORCH_RADIUS * fluid->size, WIDEST_TORCH * (float)narrowest * wick_fluid_cell_size(fluid));
    source->position.y = TORCH_HEIGHT * fluid->size;
}

bool wick_fluid_link(wick_description *description, int layer, wick_place *place)
{
    const wick_fluid_source_list *sources = &description->layers[layer].fluid.sources;
    for (int i = 0; i < sources->count; i++) {
        wick_fluid_source *source = &sources->items[i];
        source->carrier = -1;
        if (source->key == WICK_FEED_ON &&
            !wick_link_carrier(description, source->on, &source->carrier,
                               wick_place_at_source(place, description, layer, i, "on"))) {
            return false;
        }
    }
    return true;
}

bool wick_fluid_link_flow(wick_description *description, wick_field *field, wick_place *place)
{
    const char *names[WICK_MAX_LAYERS + 1] = {0};
    for (int i = 0, count = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        if (layer->type != WICK_LAYER_FLUID) {
            continue;
        }
        if (!field->layer[0] || strcmp(field->layer, layer->name) == 0) {
            field->fluid = i;
            layer->is_ridden = true;
            return true;
        }
        names[count++] = layer->name;
    }
    return names[0] ? wick_refuse(place, "there is no fluid layer \"%s\"; %s", field->layer,
                                  wick_phrase_suggest(field->layer, names).text)
                    : wick_refuse(place, "a flow needs a layer of type \"fluid\", and the effect has none");
}

static wick_phrase phrase_bytes(double bytes)
{
    static const char *const units[] = {"MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (bytes /= 1e6; bytes >= 1000 && unit + 1 < WICK_COUNT_OF(units); unit++) {
        bytes /= 1000;
    }
    wick_phrase phrase = {0};
    wick_phrase_add(&phrase, "%s %s", wick_phrase_number(ceil(bytes * 10) / 10).text, units[unit]);
    return phrase;
}

// `cells` counts those of the earlier fluids too, and those that pad rows to whole vectors.
static bool check_resolution(const wick_fluid_description *fluid, double cells, wick_place *place)
{
    const int *sides = fluid->resolution;
    wick_phrase memory = phrase_bytes(cells * WICK_FLUID_CELL_BYTES);
    if (cells > WICK_MAX_FLUID_CELLS) {
        return wick_refuse_limit(place,
                                 "it brings the effect's fluids to %s cells%s, which would need %s of memory; the "
                                 "limit is %d cells",
                                 wick_phrase_number(cells).text, sides[0] % WICK_MAX_LANES ? " with their padding" : "",
                                 memory.text, WICK_MAX_FLUID_CELLS);
    }
    if (WICK_MAX(WICK_MAX(sides[0], sides[1]), sides[2]) > WICK_MAX_FLUID_SIZE) {
        return wick_refuse_limit(place, "a side is over the limit of %d cells; it would need %s of memory",
                                 WICK_MAX_FLUID_SIZE, memory.text);
    }
    if (WICK_MIN(sides[0], sides[1]) < WICK_MIN_FLUID_SIZE || (sides[2] > 1 && sides[2] < WICK_MIN_FLUID_SIZE)) {
        return wick_refuse(place, "each side needs at least %d cells", WICK_MIN_FLUID_SIZE);
    }
    return true;
}

bool wick_fluids_measure(wick_description *description, wick_place *place)
{
    double cells = 0;
    for (int i = 0; i < description->layer_count; i++) {
        const wick_fluid_description *fluid = &description->layers[i].fluid;
        if (description->layers[i].type != WICK_LAYER_FLUID) {
            continue;
        }
        cells += ceil((double)fluid->resolution[0] / WICK_MAX_LANES) * WICK_MAX_LANES * fluid->resolution[1] *
                 fluid->resolution[2];
        if (!check_resolution(fluid, cells, wick_place_at_layer(place, description, i, "resolution"))) {
            return false;
        }
        if (!fluid->sources_given && fluid->sources.count > 0) {
            size_default_source(fluid);
        }
        for (int j = 0; j < fluid->sources.count; j++) {
            if (!wick_shape_check(description, i, j, place)) {
                return false;
            }
        }
    }
    return true;
}

double wick_description_fluid_cells(const wick_description *description)
{
    double cells = 0;
    for (int i = 0; i < description->layer_count; i++) {
        cells += description->layers[i].type == WICK_LAYER_FLUID ? wick_fluid_cells(&description->layers[i].fluid) : 0;
    }
    return cells;
}

double wick_fluid_work(const wick_description *description, const wick_layer_description *layer, double seconds)
{
    double steps = wick_fluid_cells(&layer->fluid) * STEPS_A_CELL;
    for (int i = 0; i < layer->fluid.sources.count; i++) {
        int carrier = layer->fluid.sources.items[i].carrier;
        steps += carrier >= 0 ? description->layers[carrier].peak_count * STEPS_A_CELL : 0;
    }
    return seconds * description->tick_rate * steps;
}

double wick_fluid_afterlife(const wick_fluid_description *fluid)
{
    bool smokes = fluid->soot > 0;
    for (int i = 0; i < fluid->sources.count; i++) {
        smokes |= fluid->sources.items[i].smoke > 0;
    }
    double flames = 1 / fmax(fluid->burn_rate, 1e-3) + 1 / fmax(fluid->cooling, 1e-3);
    double fading = flames + (smokes ? FADED / fmax(fluid->smoke_fade, 1e-3) : 0);
    double leaving =
        fluid->damping > 0 ? fluid->size / fmax(fabs((double)fluid->updraft), 1e-3) + 1 / fluid->damping : INFINITY;
    return fmin(fmin(fading, leaving), LONGEST_AFTERLIFE);
}
