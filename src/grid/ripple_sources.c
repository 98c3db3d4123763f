// What disturbs the water: rain, particles and brushes let drops fall, and edges and stencils bob up and down.
#include "base/hash.h"
#include "base/random.h"
#include "grid/ripple.h"

// In the water's cells. Shorter waves would run slower along the axes than between them, and rings would turn square.
#define SHORTEST_WAVE 6.5f
#define SMALLEST_DROP 4.0f

#define WAVES_IN_RADIUS 1.5f
#define MOST_DROPS_IN_STEP 1024
#define COLUMNS_AT_ONCE 256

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

static uint32_t key_for(const wick_ripple *layer, int stream, uint64_t number)
{
    return (uint32_t)wick_hash_add(wick_hash_add(wick_grid_seed(&layer->base), (uint64_t)stream), number);
}

static void rain(wick_ripple *layer, uint32_t key)
{
    const wick_ripple_description *settings = &layer->base.description->ripple;
    float width = (float)layer->bed.width, height = (float)layer->bed.height;
    double due = settings->rain * wick_pace_step_seconds(&layer->pace) + wick_random(key, 0);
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
        int across = (int)((int64_t)source->left * columns / width), down = (int)((int64_t)source->top * rows / height);
        return (area){WICK_MAX(across + (source->edge == WICK_EDGE_RIGHT ? columns - 1 : 0), 0),
                      WICK_MAX(down + (source->edge == WICK_EDGE_BOTTOM ? rows - 1 : 0), 0),
                      WICK_MIN(across + (source->edge == WICK_EDGE_LEFT ? 1 : columns), columns),
                      WICK_MIN(down + (source->edge == WICK_EDGE_TOP ? 1 : rows), rows)};
    }
    return (area){first_cell(source->left, width, columns), first_cell(source->top, height, rows),
                  first_cell((int64_t)source->left + source->stencil->width, width, columns),
                  first_cell((int64_t)source->top + source->stencil->height, height, rows)};
}

// Holds the water under a source at `height`. It stays calm there, so the shape can be read among the waves.
static void hold(wick_ripple *layer, const wick_grid_source *source, int32_t height)
{
    wick_water *water = &layer->water;
    const wick_stencil *stencil = source->type == WICK_SOURCE_STENCIL ? source->stencil : NULL;
    area held = area_of(layer, source);
    for (int left = held.left; left < held.right; left += COLUMNS_AT_ONCE) {
        int count = WICK_MIN(held.right - left, COLUMNS_AT_ONCE), places[COLUMNS_AT_ONCE];
        for (int i = 0; i < count; i++) {
            places[i] = place_of(left + i, layer->bed.width, water->columns) - source->left;
        }
        for (int y = held.top; y < held.bottom; y++) {
            int32_t *heights = water->heights + y * water->pitch, *speeds = water->speeds + y * water->pitch;
            int down = place_of(y, layer->bed.height, water->rows) - source->top;
            const uint8_t *levels = stencil ? stencil->levels + down * stencil->pitch : NULL;
            for (int i = 0, x = left; i < count; i++, x++) {
                int64_t grip = levels ? levels[places[i]] : 255;
                if (grip == 255) {
                    heights[x] = height;
                    speeds[x] = 0;
                } else if (grip > 0) {
                    heights[x] += (int32_t)((height - heights[x]) * grip / 255);
                    speeds[x] -= (int32_t)(speeds[x] * grip / 255);
                }
            }
            wick_water_close_row(heights, water->columns);
        }
    }
}

// Chance is tried once for each whole wave. Tried for each cell and step, it would make noise and no waves.
static void bob(wick_ripple *layer, int index)
{
    const wick_layer_description *description = layer->base.description;
    const wick_grid_source *source = &description->grid.sources.items[index];
    float wavelength = wavelength_for(1.5f * description->ripple.drop_size * (float)layer->water.rows);
    uint64_t period = (uint64_t)(wavelength / WICK_WAVE_SPEED + 0.5f),
             number = wick_pace_number(&layer->pace, &layer->base);
    int32_t height = 0;
    if (wick_random(key_for(layer, 2 + index, number / period), 0) < source->chance) {
        float swing = wick_sin(((float)(number % period) + 0.5f) / (float)period);
        height = (int32_t)(swing * 0.06f * WICK_WATER_ONE * wavelength * (float)source->heat / 255);
    }
    layer->water.moving |= height != 0;
    if (layer->water.moving) {
        hold(layer, source, height);
    }
}

void wick_ripple_disturb(wick_ripple *layer, int64_t time)
{
    const wick_grid_source_list *sources = &layer->base.description->grid.sources;
    bool fed = wick_grid_is_fed(&layer->base, time);
    if (fed) {
        rain(layer, key_for(layer, 0, wick_pace_number(&layer->pace, &layer->base)));
    }
    if (wick_grid_is_open(&layer->base, time)) {
        strike_with_particles(layer, time, key_for(layer, 1, wick_pace_number(&layer->pace, &layer->base)));
    }
    for (int i = 0; fed && i < sources->count; i++) {
        const wick_grid_source *source = &sources->items[i];
        if (source->type == WICK_SOURCE_EDGE || (source->type == WICK_SOURCE_STENCIL && source->stencil)) {
            bob(layer, i);
        }
    }
}
