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
    const uint8_t *next_mask; // NULL, or a guess at what the next row will be lit from.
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
            job->next_mask = ink.end > 0 ? stencil->levels + (y + 1) * stencil->pitch : job->next_mask;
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

static void light_sources(lighting *job)
{
    const wick_heat_layer *layer = job->layer;
    const wick_heat_room *room = &layer->room;
    const wick_grid_source_list *sources = &layer->base.description->grid.sources;
    for (int i = 0; i < sources->count; i++) {
        light_source(job, i, &sources->items[i]);
    }
    if (layer->painted) {
        const uint8_t *painted = layer->painted + job->y * room->pitch;
        light_span(job, sources->count, painted, 0, room->width, 255, PAINTED_CHANCE);
        job->next_mask = painted + room->pitch;
    }
    if (job->row == job->copy) {
        wick_heat_close_row(job->copy, room->width, room->wrap);
    }
}

// Row `y`, or the nearest one, with its sources lit. Three rows in a row can be in use at once.
WICK_INLINE lighting lit_row(const wick_heat_layer *layer, const wick_heat_band *band, int y)
{
    const wick_heat_room *room = &layer->room;
    int nearest = WICK_CLAMP(y, 0, room->height - 1);
    lighting job = {.layer = layer, .y = nearest, .row = room->cells + nearest * room->pitch};
    if (nearest >= layer->step.first_fed) {
        job.copy = band->rows[(y + 1) % 3];
        light_sources(&job);
    }
    return job;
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

// Lighting is too little work to hide the wait for its input, so the row before fetches that while it burns.
#define FETCH_AHEAD 512

// Cells `first` to `first + count` of a row. `lit` is the row below.
WICK_INLINE void burn(uint8_t *to, const uint8_t *above, const uint8_t *middle, const lighting *lit,
                      const uint8_t *losses, int first, int count)
{
    const wick_heat_cooling as_it_is = {256, 0};
    const wick_heat_room *room = &lit->layer->room;
    const uint8_t *below = lit->row + first, *next_mask = lit->next_mask,
                  *next_cells = room->cells + (lit->y + 1) * room->pitch;
    to += first, above += first, middle += first;
    if (!next_mask) {
        wick_heat_burn_row(to, above, middle, below, losses, as_it_is, count);
        return;
    }
    for (int x = 0; x < count; x += WICK_MAX_BYTE_LANES) {
        WICK_PREFETCH(next_cells + first + x);
        WICK_PREFETCH(next_mask + first + x);
        WICK_PREFETCH(losses + x + FETCH_AHEAD);
        WICK_PREFETCH(to + x + FETCH_AHEAD);
        wick_heat_burn_row(to + x, above + x, middle + x, below + x, losses + x, as_it_is, WICK_MAX_BYTE_LANES);
    }
}

static void step(void *owner, void *part)
{
    const wick_heat_layer *layer = owner;
    const wick_heat_band *band = part;
    const wick_heat_room *room = &layer->room;
    const wick_heat_step rule = layer->step;
    int width = room->width, v = band->first + rule.rise;
    bool wrap = room->wrap;
    int moves = rule.sway_passes + (rule.shift != 0);
    row_walk cooling = walk_from(room->losses, room->pitch, room->height, layer->scroll + (uint64_t)v);
    // Without a map the gain of the sway is 0, and any row will do.
    const wick_stencil *sway_map = layer->sway_map.stencil;
    row_walk sway =
        sway_map ? walk_from(sway_map->levels, sway_map->pitch, sway_map->height, layer->sway_scroll / 3 + (uint64_t)v)
                 : walk_from(room->solid, 0, 1, 0);

    const uint8_t *above = lit_row(layer, band, v - 1).row, *middle = lit_row(layer, band, v).row;
    for (int y = band->first; y < band->end; y++, v++) {
        lighting lit = lit_row(layer, band, v + 1);
        const uint8_t *below = lit.row, *lean = next_row(&sway);
        uint8_t *result = room->previous + y * room->pitch, *row = moves > 0 ? band->rows[3] : result;
        const uint8_t *map = next_row(&cooling);
        int seam = wick_heat_seam((int32_t)(rule.slant * (float)(room->height - v)), width);
        burn(row, above, middle, &lit, map + width - seam, 0, seam);
        burn(row, above, middle, &lit, map, seam, width - seam);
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

const wick_heat_kernels WICK_KERNEL(wick_heat_kernels) = {step, scale, light, blend};
