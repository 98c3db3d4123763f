#include "effect/mix.h"

#include "base/maths.h"
#include "base/vec3.h"
#include "draw/palette.h"

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

static float between_floats(float from, float to, double share)
{
    return (float)between(from, to, share);
}

// Sliding a moment, or a pace that the clock is multiplied by, would make the effect repeat itself or race.
static bool is_timing(const wick_property *property)
{
    static const char *const names[] = {"start", "duration", "time", "every", "cycle", "fps", NULL};
    return wick_word_index(names, property->name) >= 0 || (property->unit && strcmp(property->unit, "cells/s") == 0);
}

// Other whole numbers lay something out, such as a flipbook's columns.
static bool is_amount(const wick_property *property)
{
    static const char *const names[] = {"count", "min_count", "max_count", "heat", NULL};
    return wick_word_index(names, property->name) >= 0;
}

static double load_number(const wick_row *row, const void *member)
{
    if (row->property.type == WICK_PROPERTY_INTEGER) {
        return *(const int *)member;
    }
    return row->size == sizeof(double) ? *(const double *)member : *(const float *)member;
}

static bool mix_numbers(const wick_row *row, void *mixed, const void *from, const void *to, double share)
{
    double a = load_number(row, from), b = load_number(row, to);
    bool is_whole = row->property.type == WICK_PROPERTY_INTEGER;
    bool absent = row->optional && !row->given && (a == row->fallback[0] || b == row->fallback[0]);
    if (absent || (is_whole ? !is_amount(&row->property) : is_timing(&row->property))) {
        return false;
    }
    if (is_whole) {
        *(int *)mixed = (int)round(between(a, b, share));
    } else if (row->size == sizeof(double)) {
        *(double *)mixed = between(a, b, share);
    } else {
        *(float *)mixed = (float)between(a, b, share);
    }
    return true;
}

static wick_vec3 mix_vectors(wick_vec3 from, wick_vec3 to, double share)
{
    return (wick_vec3){between_floats(from.x, to.x, share), between_floats(from.y, to.y, share),
                       between_floats(from.z, to.z, share)};
}

static wick_vec3 mix_directions(wick_vec3 from, wick_vec3 to, double share)
{
    wick_vec3 mixed = mix_vectors(wick_vec3_normalize(from), wick_vec3_normalize(to), share);
    return wick_vec3_length(mixed) > WICK_SMALLEST ? mixed : to;
}

// Whether a mixed value takes its kind of randomness from `to`. A constant has none to give.
static bool varies_like_to(wick_distribution from, wick_distribution to, double share)
{
    return from == WICK_CONSTANT || (to != WICK_CONSTANT && share >= 0.5);
}

static float mix_scales(float chosen, float from, float to, double share)
{
    return from > 0 && to > 0 ? between_floats(from, to, share) : chosen;
}

static void mix_values(wick_value *mixed, const wick_value *from, const wick_value *to, double share)
{
    *mixed = varies_like_to(from->distribution, to->distribution, share) ? *to : *from;
    mixed->center = between(from->center, to->center, share);
    mixed->spread = between(from->spread, to->spread, share);
    mixed->scale = mix_scales(mixed->scale, from->scale, to->scale, share);
    mixed->min = mixed->low = between_floats(from->low, to->low, share);
    mixed->max = mixed->high = between_floats(from->high, to->high, share);
}

static void mix_color_values(wick_color_value *mixed, const wick_color_value *from, const wick_color_value *to,
                             double share)
{
    *mixed = varies_like_to(from->distribution, to->distribution, share) ? *to : *from;
    mixed->center = wick_mix_colors(from->center, to->center, (float)share);
    mixed->spread = wick_mix_colors(from->spread, to->spread, (float)share);
    mixed->scale = mix_scales(mixed->scale, from->scale, to->scale, share);
}

static uint32_t mix_codes(uint32_t from, uint32_t to, double share)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        mixed |= (uint32_t)round(between(from >> shift & 0xff, to >> shift & 0xff, share)) << shift;
    }
    return mixed;
}

static bool mix_axes(wick_axis_choice *mixed, const wick_axis_choice *from, const wick_axis_choice *to, double share)
{
    if (from->random || to->random) {
        return false;
    }
    mixed->direction = mix_directions(from->direction, to->direction, share);
    return true;
}

// False if it cannot be blended.
static bool mix_leaf(const wick_row *row, void *mixed, const void *from, const void *to, double share)
{
    switch (row->property.type) {
    case WICK_PROPERTY_INTEGER:
    case WICK_PROPERTY_NUMBER:
        return mix_numbers(row, mixed, from, to, share);
    case WICK_PROPERTY_POINT:
    case WICK_PROPERTY_VECTOR:
        for (size_t i = 0; i < row->size / sizeof(float); i++) {
            ((float *)mixed)[i] = between_floats(((const float *)from)[i], ((const float *)to)[i], share);
        }
        return true;
    case WICK_PROPERTY_DIRECTION:
        *(wick_vec3 *)mixed = mix_directions(*(const wick_vec3 *)from, *(const wick_vec3 *)to, share);
        return true;
    case WICK_PROPERTY_AXIS:
        return mix_axes(mixed, from, to, share);
    case WICK_PROPERTY_VALUE:
        mix_values(mixed, from, to, share);
        return true;
    case WICK_PROPERTY_COLOR:
        mix_color_values(mixed, from, to, share);
        return true;
    case WICK_PROPERTY_PLAIN_COLOR:
        *(uint32_t *)mixed = mix_codes(*(const uint32_t *)from, *(const uint32_t *)to, share);
        return true;
    case WICK_PROPERTY_CURVE:
        wick_mix_curves(mixed, from, to, (float)share);
        return true;
    case WICK_PROPERTY_GRADIENT:
        wick_mix_gradients(mixed, from, to, (float)share);
        return true;
    default:
        return false;
    }
}

static void mix_property(const wick_row *row, char *owner, const char *from_owner, const char *to_owner, double share);

static void mix_objects(const wick_table *table, char *mixed, const char *from, const char *to, double share)
{
    for (int i = 0; i < table->group.count; i++) {
        const wick_row *row = &table->rows[i];
        if (wick_row_belongs(row, wick_object_type(table, mixed)) &&
            wick_row_belongs(row, wick_object_type(table, from)) &&
            wick_row_belongs(row, wick_object_type(table, to))) {
            mix_property(row, mixed, from, to, share);
        }
    }
}

// In lists of different lengths, nothing says which item becomes which.
static void mix_lists(const wick_table *table, wick_items mixed, wick_items from, wick_items to, double share)
{
    for (int i = 0; mixed.count == from.count && mixed.count == to.count && i < mixed.count; i++) {
        size_t at = i * table->size;
        mix_objects(table, mixed.items + at, from.items + at, to.items + at, share);
    }
}

static void mix_property(const wick_row *row, char *owner, const char *from_owner, const char *to_owner, double share)
{
    char *mixed = owner + row->offset;
    const char *from = from_owner + row->offset, *to = to_owner + row->offset;
    if (row->property.type == WICK_PROPERTY_OBJECT) {
        mix_objects(wick_row_table(row), mixed, from, to, share);
    } else if (row->property.type == WICK_PROPERTY_LIST) {
        mix_lists(wick_row_table(row), wick_items_load(mixed), wick_items_load(from), wick_items_load(to), share);
    } else if (row->optional && row->given && row->size > sizeof(double) &&
               from_owner[row->given] != to_owner[row->given]) {
        return; // A value that one side lacks has nothing to be blended with.
    } else if (memcmp(from, to, row->size) != 0 && mix_leaf(row, mixed, from, to, share) && row->given) {
        owner[row->given] = true; // Or its default would be derived again.
    }
}

// `start` is the site in `from`, and `end` has it in the other two.
static bool find_in_all(const wick_site *site, wick_description *mixed, const wick_description *from,
                        const wick_description *to, wick_site_pair *start, wick_site_pair *end)
{
    return wick_site_find(site, from, to, start) && wick_site_find(site, mixed, to, end);
}

void wick_mix_site(const wick_site *site, wick_description *mixed, const wick_description *from,
                   const wick_description *to, double share)
{
    wick_site_pair start, end;
    if (find_in_all(site, mixed, from, to, &start, &end)) {
        mix_property(end.row, end.owner, start.owner, end.model_owner, share);
    }
}

static wick_palette **palette_of(const char *owner)
{
    wick_layer_description *layer = (wick_layer_description *)owner;
    return layer->type == WICK_LAYER_HEAT    ? &layer->heat.palette
           : layer->type == WICK_LAYER_FLUID ? &layer->fluid.look.palette
                                             : &layer->particles.palette;
}

bool wick_mix_palette(const wick_site *site, wick_description *mixed, const wick_description *from,
                      const wick_description *to, double share)
{
    wick_site_pair start, end;
    if (!find_in_all(site, mixed, from, to, &start, &end) || end.row->property.type != WICK_PROPERTY_PALETTE) {
        return true;
    }
    wick_palette **own = palette_of(end.owner);
    const wick_palette *first = *palette_of(start.owner), *last = *palette_of(end.model_owner);
    if (!*own || !first || !last || first == last) {
        return true;
    }
    wick_palette *made = wick_palette_create_mix(first, last, (float)share, &mixed->allocator);
    if (!made) {
        return false;
    }
    wick_palette_release(*own);
    *own = made;
    // Palettes are found by their choice, so this one gets a choice that no other can have.
    int layer = (int)((wick_layer_description *)end.owner - mixed->layers);
    *(wick_palette_choice *)(end.owner + end.row->offset) =
        (wick_palette_choice){.stock = -1 - layer, .gradient.count = 1};
    return true;
}
