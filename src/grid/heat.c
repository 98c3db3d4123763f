// The heat layer as the world sees it.
#include "grid/heat.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "draw/palette.h"
#include "grid/recipe.h"

// Each pass sways heat by up to a cell. A warp that would need more is held to this, which already shreds any flame.
#define MOST_SWAY_PASSES 16

// What a job costs, roughly: this many cells a nanosecond.
#define CELLS_A_NANOSECOND 12

static const wick_heat_kernels *kernels_of(const wick_layer *base)
{
    return wick_heat_kernels_for(base->stage->services->isa);
}

// False only after memory has run out. The layer then rests.
static bool has_room(const wick_heat_layer *layer)
{
    const wick_grid_description *grid = &layer->base.description->grid;
    return layer->room.width == grid->width && layer->room.height == grid->height;
}

static bool tune(wick_layer *base)
{
    wick_heat_layer *layer = (wick_heat_layer *)base;
    const wick_grid_description *grid = &base->description->grid;
    if (!wick_heat_fit_room(layer, grid->width, grid->height)) {
        return false;
    }
    wick_heat_room *room = &layer->room;
    if (room->wrap != base->description->heat.wrap) {
        room->wrap = !room->wrap;
        wick_heat_reclaim(room, WICK_SHEET_CELLS, true);
        for (int y = 0; y < room->height; y++) {
            wick_heat_close_row(room->cells + y * room->pitch, room->width, room->wrap);
        }
    }
    return wick_heat_fit_maps(layer);
}

static void destroy(wick_layer *base)
{
    wick_heat_layer *layer = (wick_heat_layer *)base;
    wick_heat_release(layer);
    wick_buffer_release(&layer->stamps.items, &base->stage->services->allocator);
}

static void prefetch(const wick_layer *base)
{
    WICK_PREFETCH(((const wick_heat_layer *)base)->room.cells);
}

static void begin_tick(wick_layer *base)
{
    wick_stamps_gather(&((wick_heat_layer *)base)->stamps, base);
}

typedef struct span {
    int first, end;
} span;

// The cells, of `count`, whose centers are within `reach` of `center`; at least the one that holds it.
static span span_around(float center, float reach, int count)
{
    double first = fmin(ceil((double)center - reach - 0.5), floor((double)center));
    double last = fmax(floor((double)center + reach - 0.5), floor((double)center));
    return (span){(int)fmin(fmax(first, 0), count), (int)fmin(fmax(last + 1, 0), count)};
}

// Lights a disc of the grid itself, or, if `lasting`, paints it as a source.
static void touch_disc(wick_heat_layer *layer, wick_stamp disc, bool lasting, uint64_t key)
{
    wick_heat_room *room = &layer->room;
    if (!lasting) {
        wick_heat_reclaim(room, WICK_SHEET_CELLS, true);
    }
    int heat = (int)(disc.strength * 255 + 0.5f);
    span rows = span_around(disc.y, disc.radius, room->height);
    if (!lasting && rows.first < rows.end) {
        room->cold_rows[WICK_SHEET_CELLS] = WICK_MIN(room->cold_rows[WICK_SHEET_CELLS], rows.first);
    }
    for (int y = rows.first; y < rows.end; y++) {
        double height = y + 0.5 - disc.y;
        span cells =
            span_around(disc.x, (float)sqrt(fmax((double)disc.radius * disc.radius - height * height, 0)), room->width);
        uint8_t *row = (lasting ? layer->painted : room->cells) + y * room->pitch;
        if (lasting) {
            memset(row + cells.first, heat, (size_t)(cells.end - cells.first));
        } else {
            wick_heat_odds odds = wick_heat_odds_for(room, disc.chance, wick_hash_add(key, (uint64_t)y));
            kernels_of(&layer->base)->light(room, row + cells.first, cells.end - cells.first, heat, odds);
            wick_heat_close_row(row, room->width, room->wrap);
        }
    }
}

static bool paint(wick_layer *base, const wick_brush *brush)
{
    wick_heat_layer *layer = (wick_heat_layer *)base;
    if (!has_room(layer) || (brush->lasting && !wick_heat_allow_painting(layer))) {
        return false;
    }
    wick_stamp disc = {.x = brush->x, .y = brush->y, .radius = brush->radius, .strength = brush->strength, .chance = 1};
    touch_disc(layer, disc, brush->lasting, 0);
    return true;
}

static wick_heat_cooling cooling_of(const wick_heat_layer *layer)
{
    const wick_cooling_description *cooling = &layer->base.description->heat.cooling;
    if (cooling->type == WICK_COOLING_CONSTANT) {
        // A fraction comes out right over several steps.
        double step = (double)(wick_pace_number(&layer->pace, &layer->base) % 65536);
        return (wick_heat_cooling){0, (uint8_t)(floor((step + 1) * cooling->amount) - floor(step * cooling->amount))};
    }
    return cooling->type == WICK_COOLING_IMAGE ? (wick_heat_cooling){256, 0}
                                               : wick_heat_cooling_of(layer->base.description);
}

// Makes the window hold a grid's height of rows from `first` on.
static void slide_window(wick_heat_layer *layer, uint64_t first)
{
    const wick_heat_room *room = &layer->room;
    const wick_stencil *map = layer->cooling_map.stencil;
    wick_heat_window had = layer->window;
    wick_heat_cooling cooling = cooling_of(layer);
    cooling.gain = map ? cooling.gain : 0;
    int rows = cooling.gain > 0 ? room->height : 1;
    wick_heat_window now = {layer->cooling_map.identity, cooling, rows, first, first + (uint64_t)rows};
    bool continues = had.identity == now.identity && had.cooling.gain == now.cooling.gain &&
                     had.cooling.least == now.cooling.least && had.first <= first;
    for (uint64_t y = continues ? WICK_MAX(had.end, first) : first; y < now.end; y++) {
        const uint8_t *levels =
            now.cooling.gain > 0 ? map->levels + (ptrdiff_t)(y % (uint64_t)map->height) * map->pitch : room->solid;
        kernels_of(&layer->base)
            ->scale(room->losses + (ptrdiff_t)(y % (uint64_t)rows) * room->pitch, levels, now.cooling, room->width);
    }
    layer->window = now;
}

static void plan_sway(const wick_heat_layer *layer, wick_heat_step *step)
{
    const wick_heat_description *heat = &layer->base.description->heat;
    double rows = WICK_MAX(heat->rise, 1), wind = heat->wind * rows;
    step->shift = (int)wind;
    step->slant = heat->rise > 0 ? heat->wind : 0;

    // Both in 256ths of a cell: the rest of the wind, and what the map's greatest byte adds.
    double breeze = fabs(wind - step->shift) * 256;
    double gain = layer->sway_map.stencil ? heat->warp * rows * (256 * 128.0 / WICK_HEAT_SWAY_DEVIATION) : 0;
    gain = WICK_MIN(gain, 254 * MOST_SWAY_PASSES - breeze);
    step->sway_passes = (int)ceil((breeze + gain) / 254);
    if (step->sway_passes > 0) {
        uint8_t lean = (uint8_t)(breeze / step->sway_passes + 0.5);
        step->sway =
            (wick_heat_sway){(uint16_t)(gain / step->sway_passes + 0.5), wind < 0 ? lean : 0, wind > 0 ? lean : 0};
    }
}

static int first_fed_row(const wick_heat_layer *layer)
{
    const wick_grid_source_list *sources = &layer->base.description->grid.sources;
    int first = layer->painted ? 0 : layer->room.height;
    for (int i = 0; i < sources->count; i++) {
        const wick_grid_source *source = &sources->items[i];
        bool bottom = source->type == WICK_SOURCE_EDGE && source->edge == WICK_EDGE_BOTTOM;
        int top = source->top + (bottom ? layer->room.height - 1 : 0);
        first = source->type == WICK_SOURCE_PARTICLES ? first : WICK_MIN(first, top);
    }
    return first;
}

// The first row from `first` on that holds any heat, or the height.
static int first_warm_row(const uint8_t *cells, const wick_heat_room *room, int first)
{
    int y = first;
    while (y < room->height && memcmp(cells + y * room->pitch, room->zeros, (size_t)room->width) == 0) {
        y++;
    }
    return y;
}

// From the cells into the previous ones, but for the rows at the top that no heat can reach.
static void burn_warm_rows(wick_heat_layer *layer)
{
    wick_heat_room *room = &layer->room;
    const wick_heat_step *step = &layer->step;
    int warm = WICK_MIN(room->cold_rows[WICK_SHEET_CELLS], step->first_fed);
    int first = warm < room->height ? WICK_MAX(warm - step->rise - 1, 0) : room->height, rows = room->height - first;
    wick_heat_reclaim(room, WICK_SHEET_PREVIOUS, false);
    int *cold_rows = &room->cold_rows[WICK_SHEET_PREVIOUS];
    if (*cold_rows < first) {
        memset(room->previous - 1 + *cold_rows * room->pitch, 0, (size_t)((first - *cold_rows) * room->pitch));
    }

    wick_jobs *jobs = &layer->base.stage->services->jobs;
    int count = WICK_MIN(room->band_count, rows);
    for (int i = 0; i < count; i++) {
        wick_heat_band *band = &room->bands[i];
        band->first = first + rows * i / count;
        band->end = first + rows * (i + 1) / count;
        size_t cost = (size_t)(room->width * rows / count / CELLS_A_NANOSECOND) * (size_t)(1 + step->sway_passes);
        wick_jobs_add(jobs, kernels_of(&layer->base)->step, layer, band, cost);
    }
    wick_jobs_finish(jobs);
    *cold_rows = first_warm_row(room->previous, room, first);
}

static void take_step(wick_heat_layer *layer)
{
    const wick_layer *base = &layer->base;
    wick_heat_room *room = &layer->room;
    int64_t time = wick_pace_next_time(&layer->pace);
    wick_heat_step *step = &layer->step;
    *step = (wick_heat_step){
        .key = wick_hash_add(wick_grid_seed(base), wick_pace_number(&layer->pace, base)),
        .first_fed = wick_grid_is_fed(base, time) ? first_fed_row(layer) : room->height,
        .rise = base->description->heat.rise,
    };
    plan_sway(layer, step);
    slide_window(layer, layer->scroll + (uint64_t)step->rise);
    for (size_t i = 0; i < layer->stamps.count && wick_grid_is_open(base, time); i++) {
        wick_stamp stamp = wick_stamp_at(&layer->stamps, i, base, time);
        touch_disc(layer, stamp, false, wick_hash_add(step->key, stamp.key));
    }
    burn_warm_rows(layer);
    wick_heat_swap_sheets(room, WICK_SHEET_CELLS, WICK_SHEET_PREVIOUS);
    layer->scroll += (uint64_t)step->rise;
    layer->sway_scroll += 2 * (uint64_t)WICK_MAX(step->rise, 1);
    if (base->stage->period > 0 && wick_pace_number(&layer->pace, base) + 1 == wick_steps_in_loop(base)) {
        layer->sway_scroll -= layer->sway_scroll % 3; // So that a lap scrolls by whole rows.
    }
}

static void step(wick_layer *base)
{
    wick_heat_layer *layer = (wick_heat_layer *)base;
    for (uint64_t goal = wick_pace_goal(&layer->pace, base); layer->pace.steps < goal; layer->pace.steps++) {
        if (has_room(layer)) {
            take_step(layer);
        }
    }
}

static void share_map(wick_heat_map_slot *to, const wick_heat_map_slot *from)
{
    wick_stencil *old = to->stencil;
    *to = (wick_heat_map_slot){wick_stencil_retain(from->stencil), from->identity};
    wick_stencil_release(old);
}

static bool copy(wick_layer *to_base, const wick_layer *from_base)
{
    wick_heat_layer *to = (wick_heat_layer *)to_base;
    const wick_heat_layer *from = (const wick_heat_layer *)from_base;
    const wick_allocator *allocator = &to_base->stage->services->allocator;
    const wick_heat_room *room = &from->room;
    to->pace = from->pace;
    to->scroll = from->scroll;
    to->sway_scroll = from->sway_scroll;
    if (!room->memory) {
        wick_heat_release(to);
        return wick_stamps_copy(&to->stamps, &from->stamps, allocator);
    }
    if (!wick_heat_fit_room(to, room->width, room->height) || (from->painted && !wick_heat_allow_painting(to)) ||
        !wick_stamps_copy(&to->stamps, &from->stamps, allocator)) {
        return false;
    }
    size_t bytes = (size_t)room->pitch * (size_t)room->height;
    wick_heat_reclaim(&to->room, WICK_SHEET_CELLS, false);
    wick_heat_reclaim(&to->room, WICK_SHEET_PREVIOUS, false);
    memcpy(to->room.cells - 1, room->cells - 1, bytes);
    memcpy(to->room.previous - 1, room->previous - 1, bytes);
    to->room.cold_rows[WICK_SHEET_CELLS] = room->cold_rows[WICK_SHEET_CELLS];
    to->room.cold_rows[WICK_SHEET_PREVIOUS] = room->cold_rows[WICK_SHEET_PREVIOUS];
    if (from->painted) {
        memcpy(to->painted, from->painted, bytes);
    } else {
        wick_release(allocator, to->painted);
        to->painted = NULL;
    }
    share_map(&to->cooling_map, &from->cooling_map);
    share_map(&to->sway_map, &from->sway_map);
    to->room.wrap = room->wrap;
    return true;
}

static wick_heat_cells heat(const wick_layer *base)
{
    const wick_heat_room *room = &((const wick_heat_layer *)base)->room;
    return (wick_heat_cells){room->width, room->height, room->pitch, room->cells};
}

static uint64_t hash(const wick_layer *base, uint64_t value)
{
    wick_heat_cells grid = heat(base);
    for (int y = 0; y < grid.height; y++) {
        value = wick_hash_bytes(value, grid.cells + y * grid.pitch, (size_t)grid.width);
    }
    return value;
}

static bool is_cold(const uint8_t *cells, const wick_heat_room *room)
{
    return !cells || first_warm_row(cells, room, 0) == room->height;
}

static bool is_finished(const wick_layer *base)
{
    const wick_heat_layer *layer = (const wick_heat_layer *)base;
    if (wick_grid_will_be_fed(base) && (wick_grid_has_own_source(base) || !is_cold(layer->painted, &layer->room))) {
        return false;
    }
    return layer->stamps.count == 0 && is_cold(layer->room.cells, &layer->room);
}

// Twice the time that heat takes to rise through the grid, as the bottom row feeds itself.
static double memory(const wick_layer *base)
{
    double rows_a_second = base->description->grid.step_rate * base->description->heat.rise;
    return rows_a_second > 0 ? 2 * base->description->grid.height / rows_a_second : 0;
}

static void measure(const wick_layer *base, wick_draw_needs *needs)
{
    wick_grid_measure(base, 1, base->description->heat.covers, needs);
}

static void draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder)
{
    const wick_heat_layer *layer = (const wick_heat_layer *)base;
    const wick_heat_description *settings = &base->description->heat;
    const wick_heat_room *room = &layer->room;
    if (!has_room(layer)) {
        return;
    }
    wick_grid *grid =
        wick_grid_add(base, wick_palette_grid_colors(settings->palette), settings->covers, placement, builder);
    uint8_t *cells = (uint8_t *)grid->cells;
    if (settings->smooth) {
        kernels_of(base)->blend(room, (uint8_t)(wick_pace_fraction(&layer->pace, base) * 256), cells, grid->pitch);
        return;
    }
    if (!wick_stencil_is_shared(room->sheets[WICK_SHEET_PREVIOUS]) &&
        !wick_stencil_is_shared(room->sheets[WICK_SHEET_SPARE])) {
        wick_builder_borrow_cells(grid, room->sheets[WICK_SHEET_CELLS], room->cells);
        return;
    }
    for (int y = 0; y < room->height; y++) {
        memcpy(cells + y * grid->pitch, room->cells + y * room->pitch, (size_t)room->width);
    }
}

const wick_layer_class wick_heat_class = {
    .size = sizeof(wick_heat_layer),
    .destroy = destroy,
    .tune = tune,
    .prefetch = prefetch,
    .begin_tick = begin_tick,
    .step = step,
    .copy = copy,
    .hash = hash,
    .count = wick_layer_count_none,
    .is_finished = is_finished,
    .memory = memory,
    .read = wick_layer_read_none,
    .bounds = wick_grid_bounds,
    .measure = measure,
    .draw = draw,
    .paint = paint,
    .heat = heat,
};
