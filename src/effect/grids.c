#include "effect/grids.h"

#include <math.h>

#include "effect/check.h"
#include "effect/fluids.h"
#include "effect/states.h"
#include "effect/tree.h"
#include "heat/defaults.h"
#include "mesh/picture.h"

#define CELLS_A_PARTICLE_STEP 16
#define ROW_OVERHEAD 64 // In cells.
#define FAINT_LEVEL 63  // Heat up to this is gone within a few steps.

bool wick_next_source(const wick_description *description, wick_source_cursor *cursor)
{
    cursor->index += cursor->source != NULL;
    for (; cursor->layer < description->layer_count; cursor->layer++, cursor->index = 0) {
        const wick_grid_source_list *sources = &description->layers[cursor->layer].grid.sources;
        if (cursor->index < sources->count) {
            cursor->source = &sources->items[cursor->index];
            return true;
        }
    }
    return false;
}

static bool give_default_sources(wick_layer_description *layer, const wick_allocator *allocator, wick_place *place)
{
    const wick_row *layers = wick_table_find(&wick_effect_table, 0, "layers", strlen("layers"));
    const wick_row *row = wick_table_find(wick_row_table(layers), (int)layer->type, "sources", strlen("sources"));
    wick_setting edge = wick_member("edge", wick_text("bottom"));
    wick_setting source = wick_object(&edge, 1);
    wick_setting sources = wick_list(&source, layer->type == WICK_LAYER_HEAT ? 1 : 0);
    bool assigned = wick_tree_assign(row, (char *)layer, sources, allocator, place);
    layer->grid.sources_given = false;
    return assigned;
}

bool wick_grids_complete(wick_description *draft, wick_place *place)
{
    int count = 0;
    for (int i = 0; i < draft->layer_count; i++) {
        wick_layer_description *layer = &draft->layers[i];
        wick_place_at_layer(place, draft, i, "sources");
        if (wick_layer_is_grid(layer) && !layer->grid.sources_given &&
            !give_default_sources(layer, &draft->allocator, place)) {
            return false;
        }
        if (layer->type == WICK_LAYER_FLUID && !wick_fluid_complete(layer, &draft->allocator, place)) {
            return false;
        }
        count += layer->grid.sources.count + layer->fluid.sources.count;
        if (count > WICK_MAX_EFFECT_SOURCES) {
            return wick_refuse_limit(place, "the effect's sources together are over the limit of %d",
                                     WICK_MAX_EFFECT_SOURCES);
        }
    }
    return true;
}

static void derive_source(const wick_grid_description *grid, wick_grid_source *source)
{
    static const wick_source_type types[] = {WICK_SOURCE_EDGE, WICK_SOURCE_STENCIL, WICK_SOURCE_STENCIL,
                                             WICK_SOURCE_PARTICLES};
    source->type = types[source->key];
    source->left = (int)roundf(source->position[0]);
    source->top = -(int)roundf(source->position[1]);
    if (source->stencil) {
        double drop = wick_source_is_fitted(source) ? WICK_FITTED_DROP * grid->height : 0;
        source->left += (int)floor((grid->width - source->stencil->width) / 2.0);
        source->top += (int)floor((grid->height - source->stencil->height) / 2.0 + drop);
    }
}

static double default_step_rate(const wick_layer_description *layer)
{
    if (layer->type == WICK_LAYER_HEAT) {
        return wick_heat_default_step_rate(layer->grid.height);
    }
    // A ring grows by about a quarter of the height in a second, and by more on a small grid, where it is wider.
    return 6 + WICK_MIN(layer->grid.height, WICK_RIPPLE_ROWS) * 0.4;
}

void wick_grids_derive(wick_description *description)
{
    for (int i = 0; i < description->layer_count; i++) {
        wick_layer_description *layer = &description->layers[i];
        wick_grid_description *grid = &layer->grid;
        if (wick_layer_is_grid(layer) && !grid->step_rate_given) {
            grid->step_rate = default_step_rate(layer);
        }
        if (layer->type == WICK_LAYER_HEAT && !layer->heat.rise_given) {
            layer->heat.rise = wick_heat_default_rise(grid->height);
        }
        layer->heat.covers = layer->heat.blend == WICK_BLEND_ALPHA;
        for (int j = 0; j < grid->sources.count; j++) {
            derive_source(grid, &grid->sources.items[j]);
        }
    }
}

bool wick_grids_check_cells(const wick_description *description, wick_place *place)
{
    int cells = 0;
    for (int i = 0; i < description->layer_count; i++) {
        const wick_grid_description *grid = &description->layers[i].grid;
        cells += grid->width * grid->height;
        if (cells > WICK_MAX_GRID_CELLS) {
            return wick_refuse_limit(wick_place_at_layer(place, description, i, NULL),
                                     "at %d by %d, it brings the effect's grids to %d cells, over the limit of %d; "
                                     "lower its width or height",
                                     grid->width, grid->height, cells, WICK_MAX_GRID_CELLS);
        }
    }
    return true;
}

// Whether a level is above `faint` in the part of the stencil that a box with this corner and size covers.
static bool has_ink(const wick_stencil *stencil, int faint, int left, int top, int width, int height)
{
    for (int y = WICK_MAX(top, 0); y < WICK_MIN(top + height, stencil->height); y++) {
        for (int x = WICK_MAX(left, 0); x < WICK_MIN(left + width, stencil->width); x++) {
            if (stencil->levels[y * stencil->pitch + x] > faint) {
                return true;
            }
        }
    }
    return false;
}

static bool is_blank(const wick_stencil *stencil, int faint)
{
    return !has_ink(stencil, faint, 0, 0, stencil->width, stencil->height);
}

static const char *darkness(const wick_grid_source *source)
{
    return source->invert ? "pale or transparent; leave out \"invert\""
                          : "dark or transparent; for a dark logo, set \"invert\": true";
}

bool wick_grids_check_ink(const wick_description *description, wick_place *place)
{
    for (wick_source_cursor at = {0}; wick_next_source(description, &at);) {
        if (!at.source->stencil || !is_blank(at.source->stencil, 0)) {
            continue;
        }
        if (at.source->key == WICK_KEY_TEXT) {
            return wick_refuse(wick_place_at_source(place, description, at.layer, at.index, "text"),
                               "it is too small to see; use a larger grid or size, or fewer words");
        }
        return wick_refuse(wick_place_at_source(place, description, at.layer, at.index, "image"),
                           "\"%s\" would light nothing: every pixel is %s",
                           wick_phrase_excerpt(at.source->image.name, SIZE_MAX).text, darkness(at.source));
    }
    return true;
}

static bool is_on_paper(wick_image image)
{
    return wick_paper_darkness((wick_pixel_rows){image.width, image.height, image.pixels}) >= 0;
}

// One that is off the grid may then be waiting to slide in.
static bool moves_in_a_state(const wick_description *description, wick_source_cursor at)
{
    const wick_variants *variants = description->states.variants;
    for (int i = 0; variants && i < variants->count; i++) {
        const wick_grid_source_list *sources = &variants->descriptions[i]->layers[at.layer].grid.sources;
        if (at.index < sources->count &&
            (sources->items[at.index].left != at.source->left || sources->items[at.index].top != at.source->top)) {
            return true;
        }
    }
    return false;
}

static bool is_cut_at_both_sides(const wick_grid_source *source, int grid_width)
{
    const wick_stencil *stencil = source->stencil;
    return has_ink(stencil, FAINT_LEVEL, 0, 0, -source->left, stencil->height) &&
           has_ink(stencil, FAINT_LEVEL, grid_width - source->left, 0, stencil->width, stencil->height);
}

// The largest `size` at which all of its ink is within the grid's width, if it is centered.
static double size_that_fits(const wick_grid_source *source, int grid_width)
{
    const wick_stencil *stencil = source->stencil;
    int margin = 0;
    while (!has_ink(stencil, FAINT_LEVEL, margin, 0, 1, stencil->height) &&
           !has_ink(stencil, FAINT_LEVEL, stencil->width - 1 - margin, 0, 1, stencil->height)) {
        margin++;
    }
    const double size = source->size > 0 ? (double)source->size : stencil->height;
    return fmax(floor(size * grid_width / (stencil->width - 2 * margin)), 1);
}

static bool check_seen(const wick_description *description, wick_source_cursor at, wick_place *place)
{
    const wick_grid_description *grid = &description->layers[at.layer].grid;
    const wick_grid_source *source = at.source;
    const wick_stencil *stencil = source->stencil;
    bool is_text = source->key == WICK_KEY_TEXT;
    wick_phrase name = wick_phrase_excerpt(is_text ? source->text : source->image.name, SIZE_MAX);
    if (!is_text && is_blank(stencil, FAINT_LEVEL)) {
        return wick_refuse(place, "\"%s\" will hardly show: every pixel is %s", name.text, darkness(source));
    }
    if (!is_text && !source->invert && is_on_paper(wick_texture_image(source->image.texture))) {
        return wick_refuse(place, "\"%s\" has a white background, which burns; to burn the logo, set \"invert\": true",
                           name.text);
    }
    if (has_ink(stencil, 0, -source->left, -source->top, grid->width, grid->height)) {
        return !is_cut_at_both_sides(source, grid->width) || moves_in_a_state(description, at) ||
               wick_refuse(place, "\"%s\" is cut off at both sides of the grid; a \"size\" of %.0f fits", name.text,
                           size_that_fits(source, grid->width));
    }
    int usual_left = source->left - (int)roundf(source->position[0]);
    int usual_top = source->top + (int)roundf(source->position[1]);
    if (has_ink(stencil, 0, -usual_left, -usual_top, grid->width, grid->height)) {
        return moves_in_a_state(description, at) ||
               wick_refuse(place, "\"%s\" will not show: its \"position\" moves it off the grid of %d by %d", name.text,
                           grid->width, grid->height);
    }
    return wick_refuse(place, "\"%s\" will not show: it is %d by %d, and blank where the grid of %d by %d is; %s",
                       name.text, stencil->width, stencil->height, grid->width, grid->height,
                       source->size > 0 ? "lower its \"size\"" : "set \"fit\": true");
}

bool wick_grids_check_seen(const wick_description *description, wick_place *place)
{
    for (wick_source_cursor at = {0}; wick_next_source(description, &at);) {
        wick_place_at_source(place, description, at.layer, at.index,
                             at.source->key == WICK_KEY_TEXT ? "text" : "image");
        if (at.source->stencil && !check_seen(description, at, place)) {
            return false;
        }
    }
    return true;
}

double wick_grid_work(const wick_description *description, const wick_layer_description *layer, double seconds)
{
    const wick_grid_description *grid = &layer->grid;
    double cells = (double)(grid->width + ROW_OVERHEAD) * grid->height;
    double stamps = 0;
    for (int i = 0; i < grid->sources.count; i++) {
        const wick_grid_source *source = &grid->sources.items[i];
        if (source->carrier >= 0) {
            stamps += description->layers[source->carrier].peak_count;
        }
    }
    return seconds * grid->step_rate * (cells / CELLS_A_PARTICLE_STEP + stamps);
}
