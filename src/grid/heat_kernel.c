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

WICK_INLINE void light_cells(uint8_t *cells, const uint8_t *mask, int count, int heat, wick_heat_odds odds)
{
    if (odds.winners > 0) {
        wick_heat_light_row(cells, cells, mask, wick_heat_gain(heat), odds.luck, (uint8_t)(odds.winners - 1), count);
    }
}

static void light(const wick_heat_room *room, uint8_t *cells, int count, int heat, wick_heat_odds odds)
{
    light_cells(cells, room->solid + room->width - count, count, heat, odds);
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
        job->row = memcpy(job->copy, job->row, (size_t)room->width);
    }
    uint64_t random = wick_hash_add(job->layer->step.key, (uint64_t)source << 32 | (uint32_t)job->y);
    light_cells(job->copy + first, mask + (first - left), end - first, heat, wick_heat_odds_for(room, chance, random));
}

static void light_source(lighting *job, int index, const wick_grid_source *source)
{
    const wick_heat_room *room = &job->layer->room;
    if (source->type == WICK_SOURCE_STENCIL) {
        const wick_stencil *stencil = source->stencil;
        int y = job->y - source->top;
        if (y >= 0 && y < stencil->height) {
            light_span(job, index, stencil->levels + y * stencil->pitch, source->left, stencil->width, source->heat,
                       source->chance);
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
static const uint8_t *lit_row(const wick_heat_layer *layer, const wick_heat_band *band, int y)
{
    const wick_heat_room *room = &layer->room;
    lighting job = {.layer = layer, .y = WICK_CLAMP(y, 0, room->height - 1), .copy = band->rows[(y + 1) % 3]};
    job.row = room->cells + job.y * room->pitch;
    if (!layer->step.fed) {
        return job.row;
    }
    const wick_grid_source_list *sources = &layer->base.description->grid.sources;
    for (int i = 0; i < sources->count; i++) {
        light_source(&job, i, &sources->items[i]);
    }
    if (layer->painted) {
        light_span(&job, sources->count, layer->painted + job.y * room->pitch, 0, room->width, 255, PAINTED_CHANCE);
    }
    if (job.row == job.copy) {
        wick_heat_close_row(job.copy, room->width, layer->base.description->heat.wrap);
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

// Walks down a map that repeats, with no division for each row.
typedef struct map_walk {
    const wick_stencil *map;
    int y;
} map_walk;

WICK_INLINE map_walk walk_from(const wick_stencil *map, uint64_t y)
{
    return (map_walk){map, map ? (int)(y % (uint64_t)map->height) : 0};
}

// Without a map its gain is 0, and any row will do.
WICK_INLINE const uint8_t *next_map_row(map_walk *walk, const wick_heat_room *room)
{
    if (!walk->map) {
        return room->solid;
    }
    const uint8_t *row = walk->map->levels + walk->y * walk->map->pitch;
    walk->y = walk->y + 1 < walk->map->height ? walk->y + 1 : 0;
    return row;
}

static void step(void *owner, void *part)
{
    const wick_heat_layer *layer = owner;
    const wick_heat_band *band = part;
    const wick_heat_room *room = &layer->room;
    const wick_heat_step rule = layer->step;
    int width = room->width, v = band->first + rule.rise;
    bool wrap = layer->base.description->heat.wrap;
    int moves = rule.sway_passes + (rule.shift != 0);
    map_walk cooling = walk_from(layer->cooling_map.stencil, layer->scroll + (uint64_t)v);
    map_walk sway = walk_from(layer->sway_map.stencil, layer->sway_scroll / 3 + (uint64_t)v);

    const uint8_t *above = lit_row(layer, band, v - 1), *middle = lit_row(layer, band, v);
    for (int y = band->first; y < band->end; y++, v++) {
        const uint8_t *below = lit_row(layer, band, v + 1), *lean = next_map_row(&sway, room);
        uint8_t *result = room->previous + y * room->pitch, *row = moves > 0 ? band->rows[3] : result;
        const uint8_t *map = next_map_row(&cooling, room);
        int32_t offset = (int32_t)(rule.slant * (float)(room->height - v));
        wick_heat_burn_leaning_row(row, above, middle, below, map, offset, rule.cooling, width);
        wick_heat_close_row(row, width, wrap);
        for (int move = 1; move <= moves; move++) {
            uint8_t *moved = move == moves ? result : band->rows[3 + move % 2];
            if (move <= rule.sway_passes) {
                wick_heat_let_wind_in(row, rule.sway, width, wrap);
                wick_heat_sway_row(moved, row, lean, rule.sway, width);
            } else {
                shift_row(moved, row, rule.shift, width, wrap);
            }
            wick_heat_close_row(moved, width, wrap);
            row = moved;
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
            wick_vb none = wick_vb_all(0);
            wick_vb_store(
                to + x, wick_vb_mix(wick_vb_load(before + x), wick_vb_load(after + x), wick_vb_all(share), none, none));
        }
    }
}

const wick_heat_kernels WICK_KERNEL(wick_heat_kernels) = {step, light, blend};
