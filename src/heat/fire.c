// A heat grid that burns in place, in the caller's memory.
#include <wick/heat.h>

#include <string.h>

#include "heat/defaults.h"
#include "heat/surface.h"

// The maps come round again after this many rows. Only those under the grid are kept.
#define MAP_ROWS 16384U

// In 256ths of a cell: how far one pass can sway a row.
#define SWAY_A_PASS 254U

#define LONGEST_ADVANCE 250U

static uint8_t *row_of(const wick_fire *fire, uint8_t *grid, int y)
{
    return grid + (ptrdiff_t)y * fire->def.width;
}

static int row_after(const wick_fire *fire, int y)
{
    return y + 1 < fire->def.height ? y + 1 : 0;
}

// Each row that leaves at the top makes room for one at the bottom.
static void scroll_map(wick_fire *fire, wick_fire_map *map, int count)
{
    bool sway = map == &fire->sway_map;
    wick_heat_recipe recipe = wick_heat_default_recipe(fire->def.height, fire->def.seed);
    recipe.blur_x = fire->def.blur_x;
    recipe.blur_y = fire->def.blur_y;
    recipe.dots = sway ? recipe.dots : WICK_MIN(fire->def.dots, 32768U);
    recipe.fold = WICK_MIN(fire->def.fold, 256U);
    if (sway) {
        wick_heat_adapt_for_sway(&recipe);
    }
    for (; count > 0; count--) {
        uint8_t *row = row_of(fire, map->rows, map->top);
        if (sway) {
            wick_heat_make_sway_row(&recipe, row, (uint16_t)fire->def.width, MAP_ROWS, map->next);
        } else {
            wick_heat_make_cooling_row(&recipe, row, (uint16_t)fire->def.width, MAP_ROWS, map->next);
        }
        map->top = row_after(fire, map->top);
        map->next = (map->next + 1U) % MAP_ROWS;
    }
}

wick_fire_def wick_default_fire_def(int width, int height)
{
    int rows = WICK_CLAMP(height, 1, WICK_HEAT_MAX_SIDE);
    wick_heat_recipe recipe = wick_heat_default_recipe(rows, 0);
    return (wick_fire_def){.width = width,
                           .height = height,
                           .rise = (uint8_t)wick_heat_default_rise(rows),
                           .blur_x = recipe.blur_x,
                           .blur_y = recipe.blur_y,
                           .dots = recipe.dots,
                           .fold = recipe.fold};
}

static wick_heat_status check_def(const wick_fire_def *def, size_t size)
{
    wick_heat_status status = wick_heat_check_size(def->width, def->height, 1);
    if (status != WICK_HEAT_OK) {
        return status;
    }
    unsigned long cells = WICK_FIRE_EXTRA_BYTES(def->width, def->height);
    if (cells > WICK_FIRE_MAX_CELLS) {
        return WICK_HEAT_TOO_LARGE;
    }
    unsigned long needed = WICK_FIRE_BYTES(def->width, def->height) + cells * (def->smooth + (def->warp > 0));
    return size < needed ? WICK_HEAT_SMALL_BUFFER : WICK_HEAT_OK;
}

wick_heat_status wick_fire_init(wick_fire *fire, const wick_fire_def *def, void *memory, size_t size)
{
    wick_heat_status status = check_def(def, memory ? size : 0);
    if (status != WICK_HEAT_OK) {
        return status;
    }
    const wick_fire_def fixed = *def; // It may be the fire's own.
    *fire = (wick_fire){.def = fixed, .cells = memory, .random = fixed.seed, .share = 256};
    fire->settings.step_rate = (uint16_t)wick_heat_default_step_rate(fixed.height);
    fire->settings.flame_height = WICK_HEAT_DEFAULT_FLAME_HEIGHT;
    fire->settings.cooling = WICK_FIRE_GENERATED;
    fire->settings.edges = WICK_FIRE_BOTTOM;
    fire->settings.edge_heat = 255;
    fire->settings.edge_chance = fixed.width < 4 ? 128 : 51; // A strip has no neighbors to keep it alight.

    size_t cells = (size_t)fixed.width * (size_t)fixed.height;
    uint8_t *next = fire->cells + cells;
    if (fixed.smooth) {
        fire->previous = next;
        next += cells;
    }
    memset(fire->cells, 0, (size_t)(next - fire->cells));
    if (fixed.warp) {
        fire->sway_map.rows = next;
        next += cells;
        scroll_map(fire, &fire->sway_map, fixed.height);
    }
    fire->cooling_map = (wick_fire_map){.rows = next, .next = fixed.rise};
    scroll_map(fire, &fire->cooling_map, fixed.height);
    fire->spare_rows = next + cells;
    return WICK_HEAT_OK;
}

uint8_t *wick_fire_cells(wick_fire *fire)
{
    return fire->cells;
}

// Part of a source along one axis, counted from the source's own corner.
typedef struct span {
    int first, end;
} span;

static span span_inside(int start, int length, int limit)
{
    if (length < 1 || start >= limit || start <= -length) {
        return (span){0, 0};
    }
    int first = start < 0 ? -start : 0;
    return (span){first, first + WICK_MIN(length - first, limit - (start + first))};
}

static uint8_t heat_of_source(const wick_fire_source *source, size_t x, size_t y)
{
    size_t width = (size_t)source->width;
    if (!source->mask) {
        return source->heat;
    }
    if (source->packed) {
        return source->mask[y * ((width + 7) / 8) + x / 8] & (0x80U >> x % 8) ? source->heat : 0;
    }
    return wick_vb_scale(source->mask[y * width + x], source->heat + (source->heat > 127));
}

void wick_fire_paint(wick_fire *fire, const wick_fire_source *source)
{
    span columns = span_inside(source->x, source->width, fire->def.width);
    span rows = span_inside(source->y, source->height, fire->def.height);
    for (int y = rows.first; y < rows.end; y++) {
        uint8_t *row = row_of(fire, fire->cells, source->y + y);
        for (int x = columns.first; x < columns.end; x++) {
            // A linear congruential generator, whose top byte is its best.
            fire->random = fire->random * UINT32_C(2891336453) + 1U;
            if (fire->random >> 24 < source->chance) {
                row[source->x + x] = wick_vb_max(row[source->x + x], heat_of_source(source, (size_t)x, (size_t)y));
            }
        }
    }
}

WICK_NOINLINE static void light_sources(wick_fire *fire)
{
    const wick_fire_settings *settings = &fire->settings;
    wick_fire_source line = {.heat = settings->edge_heat, .chance = settings->edge_chance};
    for (unsigned edge = WICK_FIRE_BOTTOM; edge <= WICK_FIRE_RIGHT; edge *= 2) {
        if (settings->edges & edge) {
            line.x = edge == WICK_FIRE_RIGHT ? fire->def.width - 1 : 0;
            line.y = edge == WICK_FIRE_BOTTOM ? fire->def.height - 1 : 0;
            line.width = edge >= WICK_FIRE_LEFT ? 1 : fire->def.width;
            line.height = edge >= WICK_FIRE_LEFT ? fire->def.height : 1;
            wick_fire_paint(fire, &line);
        }
    }
    for (int i = 0; i < settings->source_count; i++) {
        wick_fire_paint(fire, &settings->sources[i]);
    }
}

static wick_heat_cooling cooling_of(const wick_fire *fire)
{
    if (fire->settings.cooling >= 0) {
        return (wick_heat_cooling){.least = (uint8_t)WICK_MIN(fire->settings.cooling, 255)};
    }
    return wick_heat_default_cooling(fire->def.height, fire->def.rise, fire->settings.flame_height);
}

// Shares a step's wind and warp out among passes, and returns how many.
static unsigned plan_sway(const wick_fire *fire, wick_heat_sway *sway)
{
    int32_t wind = fire->settings.wind;
    uint32_t rows = WICK_MAX(fire->def.rise, 1);
    uint32_t all_wind = (uint32_t)(wind < 0 ? -wind : wind) * rows;
    uint32_t all_warp = fire->def.warp * rows * 128U / WICK_HEAT_SWAY_DEVIATION;
    unsigned lean = (unsigned)WICK_MIN(all_wind, WICK_HEAT_MOST_SWAY),
             gain = (unsigned)WICK_MIN(all_warp, WICK_HEAT_MOST_SWAY);
    unsigned passes = (lean + gain + SWAY_A_PASS - 1) / SWAY_A_PASS;
    if (passes > 0) {
        lean /= passes;
        *sway = (wick_heat_sway){(uint16_t)(gain / passes), wind < 0 ? (uint8_t)lean : 0, wind > 0 ? (uint8_t)lean : 0};
    }
    return passes;
}

// How many cells to the right the wind has carried the heat that rises into row `y`.
WICK_NOINLINE static int32_t drift_at(const wick_fire *fire, int y)
{
    int rise = fire->def.rise;
    if (rise == 0 || fire->settings.wind == 0) {
        return 0;
    }
    int most = (int)WICK_HEAT_MOST_SWAY / rise;
    return (int32_t)WICK_CLAMP(fire->settings.wind, -most, most) * (fire->def.height - y - rise) / 256;
}

// Copies row `y`, or the nearest one, and closes the copy.
static void fetch_row(const wick_fire *fire, uint8_t *to, int y)
{
    memcpy(to, row_of(fire, fire->cells, WICK_CLAMP(y, 0, fire->def.height - 1)), (size_t)fire->def.width);
    wick_heat_close_row(to, fire->def.width, fire->settings.wrap);
}

// Going down the grid, a row is always copied before it is overwritten.
// This and the lighting stay out of line, so that their stack is free again when the map needs it.
WICK_NOINLINE static void burn(wick_fire *fire)
{
    int width = fire->def.width, rise = fire->def.rise;
    int cooling_y = fire->cooling_map.top, sway_y = fire->sway_map.top;
    wick_heat_cooling cooling = cooling_of(fire);
    wick_heat_sway sway = {0, 0, 0};
    unsigned passes = plan_sway(fire, &sway);

    uint8_t *above = fire->spare_rows + 1, *middle = above + width + 2, *below = middle + width + 2;
    fetch_row(fire, above, rise - 1);
    fetch_row(fire, middle, rise);
    for (int y = 0; y < fire->def.height; y++) {
        uint8_t *row = row_of(fire, fire->cells, y), *spare = above;
        const uint8_t *map = row_of(fire, fire->cooling_map.rows, cooling_y);
        fetch_row(fire, below, y + rise + 1);
        wick_heat_burn_leaning_row(row, above, middle, below, map, drift_at(fire, y), cooling, width);

        // Without warp the gain is 0, and any map will do.
        map = fire->def.warp ? row_of(fire, fire->sway_map.rows, sway_y) : map;
        for (unsigned pass = 0; pass < passes; pass++) {
            fetch_row(fire, spare, y);
            wick_heat_let_wind_in(spare, sway, width, fire->settings.wrap);
            wick_heat_sway_row(row, spare, map, sway, width);
        }
        above = middle;
        middle = below;
        below = spare;
        cooling_y = row_after(fire, cooling_y);
        sway_y = row_after(fire, sway_y);
    }
}

void wick_fire_step(wick_fire *fire)
{
    if (fire->def.smooth) {
        memcpy(fire->previous, fire->cells, (size_t)fire->def.width * (size_t)fire->def.height);
    }
    fire->share = 256;
    light_sources(fire);
    burn(fire);
    if (fire->settings.cooling < 0) {
        scroll_map(fire, &fire->cooling_map, fire->def.rise);
    }
    if (fire->def.warp) {
        // Slower than the heat, so that each flame passes through the sway rather than riding on it.
        unsigned thirds = fire->sway_thirds + 2U * WICK_MAX(fire->def.rise, 1);
        fire->sway_thirds = (uint8_t)(thirds % 3);
        scroll_map(fire, &fire->sway_map, (int)(thirds / 3));
    }
}

int wick_fire_advance(wick_fire *fire, uint32_t milliseconds)
{
    uint32_t owed = fire->owed + WICK_MIN(milliseconds, LONGEST_ADVANCE) * fire->settings.step_rate;
    int steps = 0;
    for (; owed >= 1000; owed -= 1000, steps++) {
        wick_fire_step(fire);
    }
    fire->owed = (uint16_t)owed;
    fire->share = (uint16_t)(fire->owed * 32U / 125U);
    return steps;
}
