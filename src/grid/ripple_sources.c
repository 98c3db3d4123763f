// What disturbs the water: rain, particles and brushes let drops fall, and edges and stencils bob up and down.
#include "base/hash.h"
#include "base/random.h"
#include "grid/ripple.h"

// In the water's cells. Shorter waves would run slower along the axes than between them, and rings would turn square.
#define SHORTEST_WAVE 6.5f
#define SMALLEST_DROP 4.0f

#define WAVES_IN_RADIUS 1.5f
#define MOST_DROPS_IN_STEP 1024

static float wavelength_for(float radius)
{
    return WICK_MAX(radius / WAVES_IN_RADIUS, SHORTEST_WAVE);
}

// From the layer's cells to the water's. The height grows with the size, so that all drops are as steep.
static wick_drop drop_at(const wick_ripple *layer, float x, float y, float radius, float strength)
{
    const wick_water *water = &layer->water;
    float across = (float)water->columns / (float)layer->bed.width;
    float down = (float)water->rows / (float)layer->bed.height;
    radius = WICK_CLAMP(radius * down, SMALLEST_DROP, 1e6f);
    float wavelength = wavelength_for(radius);
    return (wick_drop){x * across, y * down, radius, wavelength, strength * 0.4f * WICK_WATER_ONE * wavelength};
}

static void let_fall(wick_ripple *layer, int32_t *heights, wick_drop drop)
{
    wick_water *water = &layer->water;
    if (drop.height >= 1 && drop.x > -drop.radius && drop.x < (float)water->columns + drop.radius &&
        drop.y > -drop.radius && drop.y < (float)water->rows + drop.radius) {
        wick_ripple_kernels_for(layer->base.stage->services->isa)->drop(water, heights, &drop);
        water->moving = true;
    }
}

void wick_ripple_paint(wick_ripple *layer, const wick_brush *brush)
{
    wick_drop drop = drop_at(layer, brush->x, brush->y, brush->radius, WICK_CLAMP(brush->strength, 0, 1));
    let_fall(layer, layer->water.heights, drop);
    let_fall(layer, layer->water.earlier, drop);
}

// The number of the coming step, which starts again with each loop.
static uint64_t step_number(const wick_ripple *layer)
{
    uint64_t in_loop = (uint64_t)(layer->pace.rate * wick_clock_to_seconds(layer->base.stage->period) + 0.5);
    return in_loop > 0 ? layer->pace.steps % in_loop : layer->pace.steps;
}

static uint32_t key_for(const wick_ripple *layer, int stream, uint64_t number)
{
    uint64_t family = wick_hash_add(layer->base.stage->seed, layer->base.description->key);
    return (uint32_t)wick_hash_add(wick_hash_add(family, (uint64_t)stream), number);
}

static void rain(wick_ripple *layer, uint32_t key)
{
    const wick_ripple_description *settings = &layer->base.description->ripple;
    float width = (float)layer->bed.width, height = (float)layer->bed.height;
    double due = settings->rain / WICK_MAX(layer->pace.rate, 1e-6) + wick_random(key, 0);
    for (uint32_t i = (uint32_t)WICK_MIN(due, MOST_DROPS_IN_STEP); i > 0; i--) {
        uint32_t own = wick_scramble(key + i);
        float weight = wick_random(own, 3);
        float radius = settings->drop_size * height * (0.75f + 0.5f * weight);
        let_fall(
            layer, layer->water.heights,
            drop_at(layer, wick_random(own, 1) * width, wick_random(own, 2) * height, radius, 0.5f + 0.5f * weight));
    }
}

static void strike_with_particles(wick_ripple *layer, int64_t time, uint32_t key)
{
    for (size_t i = 0; i < layer->stamps.count; i++) {
        wick_stamp stamp = wick_stamp_at(&layer->stamps, i, &layer->base, time);
        if (wick_random(wick_scramble(stamp.key ^ key), 0) < stamp.chance) {
            // A particle strikes again and again, so each blow is light.
            let_fall(layer, layer->water.heights, drop_at(layer, stamp.x, stamp.y, stamp.radius, stamp.strength / 4));
        }
    }
}

// In the water's cells. `right` and `bottom` are just outside it.
typedef struct area {
    int left, top, right, bottom;
} area;

// The first of the water's `cells` whose middle is in or after the layer's cell `place`, of `size`.
static int first_cell(int64_t place, int size, int cells)
{
    return (int)((2 * WICK_CLAMP(place, 0, size) * cells + size - 1) / (2 * (int64_t)size));
}

// The layer's cell under the middle of the water's.
static int place_of(int cell, int size, int cells)
{
    return (2 * cell + 1) * size / (2 * cells);
}

static area area_of(const wick_ripple *layer, const wick_grid_source *source)
{
    int columns = layer->water.columns, rows = layer->water.rows, width = layer->bed.width, height = layer->bed.height;
    if (source->type == WICK_SOURCE_EDGE) {
        return (area){source->edge == WICK_EDGE_RIGHT ? columns - 1 : 0,
                      source->edge == WICK_EDGE_BOTTOM ? rows - 1 : 0, source->edge == WICK_EDGE_LEFT ? 1 : columns,
                      source->edge == WICK_EDGE_TOP ? 1 : rows};
    }
    return (area){first_cell(source->left, width, columns), first_cell(source->top, height, rows),
                  first_cell((int64_t)source->left + source->stencil->width, width, columns),
                  first_cell((int64_t)source->top + source->stencil->height, height, rows)};
}

static void lift(wick_ripple *layer, const wick_grid_source *source, area patch, int32_t amount)
{
    wick_water *water = &layer->water;
    const wick_stencil *stencil = source->type == WICK_SOURCE_STENCIL ? source->stencil : NULL;
    const int32_t limit = (int32_t)WICK_WATER_LIMIT;
    for (int x = patch.left; x < patch.right; x++) {
        int across = place_of(x, layer->bed.width, water->columns) - source->left;
        for (int y = patch.top; y < patch.bottom; y++) {
            int down = place_of(y, layer->bed.height, water->rows) - source->top;
            int level = stencil ? stencil->levels[down * stencil->pitch + across] : 255;
            int32_t *cell = water->heights + y * water->pitch + x;
            *cell = WICK_CLAMP(*cell + amount * level / 255, -limit, limit);
        }
    }
    water->moving = true;
}

// Chance is tried for a patch and a whole wave at a time. For each cell and step, it would make noise and no waves.
static void bob(wick_ripple *layer, int index)
{
    const wick_layer_description *description = layer->base.description;
    const wick_grid_source *source = &description->grid.sources.items[index];
    wick_water *water = &layer->water;
    float wavelength = wavelength_for(description->ripple.drop_size * (float)water->rows);
    uint64_t period = (uint64_t)(wavelength / WICK_WAVE_SPEED + 0.5f), number = step_number(layer);
    float swing = wick_sin(((float)(number % period) + 0.5f) / (float)period);
    // An edge is one cell deep, and loses half of its wave to the outside.
    float reach = source->type == WICK_SOURCE_EDGE ? WICK_MIN(wavelength, 64) / 8 : 0.3f;
    int32_t amount = (int32_t)(swing * reach * WICK_WATER_ONE * (float)source->heat / 255);

    uint32_t key = key_for(layer, 2 + index, number / period);
    area whole = area_of(layer, source);
    int side = (int)(wavelength / 2);
    for (int y = whole.top; amount != 0 && y < whole.bottom; y += side) {
        for (int x = whole.left; x < whole.right; x += side) {
            if (wick_random(key, (uint32_t)(y * water->columns + x)) < source->chance) {
                lift(layer, source, (area){x, y, WICK_MIN(x + side, whole.right), WICK_MIN(y + side, whole.bottom)},
                     amount);
            }
        }
    }
    for (int y = whole.top; y < whole.bottom; y++) {
        wick_water_close_row(water->heights + y * water->pitch, water->columns);
    }
}

void wick_ripple_disturb(wick_ripple *layer, int64_t time)
{
    const wick_grid_source_list *sources = &layer->base.description->grid.sources;
    rain(layer, key_for(layer, 0, step_number(layer)));
    strike_with_particles(layer, time, key_for(layer, 1, step_number(layer)));
    for (int i = 0; i < sources->count; i++) {
        const wick_grid_source *source = &sources->items[i];
        if (source->type == WICK_SOURCE_EDGE || (source->type == WICK_SOURCE_STENCIL && source->stencil)) {
            bob(layer, i);
        }
    }
}
