#include "base/hash.h"
#include "grid/heat.h"

#include <string.h>

#define PAINTED_CHANCE 0.2f

// One row on its way to being lit. The grid itself stays as it is, so that bands need not wait for each other.
typedef struct lighting {
    const wick_heat_layer *layer;
    int y;
    const uint8_t *row; // The grid's, until a source touches it.
    uint8_t *copy;
} lighting;

WICK_INLINE void light_cells(uint8_t *to, const uint8_t *from, const uint8_t *mask, int count, int heat,
                             wick_heat_odds odds)
{
    uint16_t gain = odds.winners > 0 ? wick_heat_gain(heat) : 0;
    wick_heat_light_row(to, from, mask, gain, odds.luck, (uint8_t)(odds.winners - 1), count);
}

static void light(const wick_heat_room *room, uint8_t *cells, int count, int heat, wick_heat_odds odds)
{
    light_cells(cells, cells, room->solid + room->width - count, count, heat, odds);
}

// `mask` is `count` long, and starts at cell `left`, which may be outside the row.
static void light_span(lighting *job, int source, const uint8_t *mask, int left, int count, int heat, float chance)
{
    const wick_heat_room *room = &job->layer->room;
    int first = WICK_MAX(left, 0), end = WICK_MIN(left + count, room->width);
    if (first >= end) {
        return;
    }
    if (job->row != job->copy) {
        memcpy(job->copy, job->row, (size_t)first);
        memcpy(job->copy + end, job->row + end, (size_t)(room->width - end));
    }
    uint64_t random = wick_hash_add(job->layer->step.key, (uint64_t)source << 32 | (uint32_t)job->y);
    light_cells(job->copy + first, job->row + first, mask + (first - left), end - first, heat,
                wick_heat_odds_for(room, chance, random));
    job->row = job->copy;
}

static void light_source(lighting *job, int index, const wick_grid_source *source)
{
    const wick_heat_room *room = &job->layer->room;
    if (source->type == WICK_SOURCE_STENCIL) {
        const wick_stencil *stencil = source->stencil;
        int y = job->y - source->top;
        if (y >= 0 && y < stencil->height) {
            wick_ink ink = stencil->ink[y];
            light_span(job, index, stencil->levels + y * stencil->pitch + ink.first, source->left + ink.first,
                       ink.end - ink.first, source->heat, source->chance);
        }
    } else if (source->type == WICK_SOURCE_EDGE) {
        bool side = source->edge == WICK_EDGE_LEFT || source->edge == WICK_EDGE_RIGHT;
        int y = job->y - source->top;
        if (side ? y >= 0 && y < room->height : y == (source->edge == WICK_EDGE_TOP ? 0 : room->height - 1)) {
            int count = side ? 1 : room->width;
            int left = source->left + (source->edge == WICK_EDGE_RIGHT ? room->width - 1 : 0);
            light_span(job, index, room->solid + room->width - count, left, count, source->heat, source->chance);
        }
    }
}

// Row `y`, or the nearest one, with its sources lit. Three rows in a row can be in use at once.
static WICK_NOINLINE const uint8_t *lit_row(const wick_heat_layer *layer, const wick_heat_band *band, int y)
{
    const wick_heat_room *room = &layer->room;
    const wick_grid_source_list *sources = &layer->base.description->grid.sources;
    int nearest = WICK_CLAMP(y, 0, room->height - 1);
    lighting job = {layer, nearest, room->cells + nearest * room->pitch, band->rows[(y + 1) % 3]};
    if (nearest < layer->step.first_fed) {
        return job.row;
    }
    for (int i = 0; i < sources->count; i++) {
        light_source(&job, i, &sources->items[i]);
    }
    if (layer->painted) {
        light_span(&job, sources->count, layer->painted + nearest * room->pitch, 0, room->width, 255, PAINTED_CHANCE);
    }
    if (job.row == job.copy) {
        wick_heat_close_row(job.copy, room->width, room->wrap);
    }
    return job.row;
}

static void shift_row(uint8_t *to, const uint8_t *from, int shift, int width, bool wrap)
{
    int distance = shift < 0 ? -shift : shift;
    size_t gap = (size_t)(wrap ? distance % width : WICK_MIN(distance, width)), rest = (size_t)width - gap;
    memcpy(shift < 0 ? to : to + gap, shift < 0 ? from + gap : from, rest);
    if (wrap) {
        memcpy(shift < 0 ? to + rest : to, shift < 0 ? from : from + rest, gap);
    } else {
        memset(shift < 0 ? to + rest : to, 0, gap);
    }
}

// Walks down rows that repeat, with no division for each.
typedef struct row_walk {
    const uint8_t *rows;
    ptrdiff_t pitch;
    int count, y;
} row_walk;

WICK_INLINE row_walk walk_from(const uint8_t *rows, ptrdiff_t pitch, int count, uint64_t y)
{
    return (row_walk){rows, pitch, count, (int)(y % (uint64_t)count)};
}

WICK_INLINE const uint8_t *next_row(row_walk *walk)
{
    const uint8_t *row = walk->rows + walk->y * walk->pitch;
    walk->y = walk->y + 1 < walk->count ? walk->y + 1 : 0;
    return row;
}

static void scale(uint8_t *to, const uint8_t *map, wick_heat_cooling cooling, int width)
{
    for (int x = 0; x < width; x += WICK_BYTE_LANES) {
        wick_vb_store(to + x, wick_heat_loss(wick_vb_load(map + x), cooling));
    }
}

// Takes the band's fourth row, which is closed, through the wind and the sway.
static WICK_NOINLINE void move_row(uint8_t *result, const wick_heat_layer *layer, const wick_heat_band *band,
                                   const uint8_t *lean, int moves)
{
    const wick_heat_step *rule = &layer->step;
    const int width = layer->room.width;
    const bool wrap = layer->room.wrap;
    uint8_t *row = band->rows[3];
    for (int move = 1; move <= moves; move++) {
        uint8_t *moved = move == moves ? result : band->rows[3 + move % 2];
        if (move <= rule->sway_passes) {
            wick_heat_let_wind_in(row, rule->sway, width, wrap);
            wick_heat_sway_row(moved, row, lean, rule->sway, width);
        } else {
            shift_row(moved, row, rule->shift, width, wrap);
        }
        wick_heat_close_row(moved, width, wrap);
        row = moved;
    }
}

static void step(void *owner, void *part)
{
    const wick_heat_layer *layer = owner;
    const wick_heat_band *band = part;
    const wick_heat_room room = layer->room;
    const wick_heat_step rule = layer->step;
    const wick_heat_cooling as_it_is = {256, 0};
    const int first = band->first + rule.rise, end = band->end + rule.rise,
              unlit = WICK_MIN(rule.first_fed, room.height);
    const int moves = rule.sway_passes + (rule.shift != 0);
    row_walk cooling = walk_from(room.losses, room.pitch, layer->window.rows, layer->scroll + (uint64_t)first);
    // Without a map the gain of the sway is 0, and any row will do.
    const wick_stencil *sway_map = layer->sway_map.stencil;
    row_walk sway = sway_map ? walk_from(sway_map->levels, sway_map->pitch, sway_map->height,
                                         layer->sway_scroll / 3 + (uint64_t)first)
                             : walk_from(room.solid, 0, 1, 0);

    const uint8_t *above = lit_row(layer, band, first - 1), *middle = lit_row(layer, band, first);
    uint8_t *result = room.previous + band->first * room.pitch;
    for (int v = first; v < end; v++, result += room.pitch) {
        const uint8_t *below = v + 1 < unlit ? room.cells + (v + 1) * room.pitch : lit_row(layer, band, v + 1);
        uint8_t *row = moves > 0 ? band->rows[3] : result;
        if (rule.slant == 0) {
            wick_heat_burn_row(row, above, middle, below, next_row(&cooling), as_it_is, room.width);
        } else {
            wick_heat_burn_leaning_row(row, above, middle, below, next_row(&cooling),
                                       (int32_t)(rule.slant * (float)(room.height - v)), as_it_is, room.width);
        }
        wick_heat_close_row(row, room.width, room.wrap);
        if (moves > 0) {
            move_row(result, layer, band, next_row(&sway), moves);
        }
        above = middle;
        middle = below;
    }
}

static void blend(const wick_heat_room *room, uint8_t share, uint8_t *to, ptrdiff_t pitch)
{
    for (int y = 0, width = room->width; y < room->height; y++, to += pitch) {
        const uint8_t *before = room->previous + y * room->pitch, *after = room->cells + y * room->pitch;
        for (int x = 0; x < width; x += WICK_BYTE_LANES) {
            wick_vb_store(to + x, wick_vb_mix(wick_vb_load(before + x), wick_vb_load(after + x), wick_vb_all(share)));
        }
    }
}

const wick_heat_kernels WICK_KERNEL(wick_heat_kernels) = {step, scale, light, blend};
