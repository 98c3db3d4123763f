// The ripple layer as the world sees it.
#include "grid/ripple.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/tasks.h"

#define CELLS_PER_NANOSECOND 2

// Drawing fewer takes about as long as waking a thread.
#define LEAST_BAND_PIXELS 50000

// After this many halvings, a full drop cannot be seen.
#define HALVINGS_TO_FORGET 9

// Starts afresh if the size is new.
static bool shape_water(wick_water *water, int columns, int rows, const wick_allocator *allocator)
{
    if (water->columns == columns && water->rows == rows) {
        return true;
    }
    wick_buffer_release(&water->memory, allocator);
    *water = (wick_water){0};
    // A row's last closing cell and the next row's first lie in the padding, beyond what whole vectors overwrite.
    ptrdiff_t pitch = WICK_ROUND_UP(columns, WICK_MAX_LANES) + 2 * WICK_MAX_LANES;
    ptrdiff_t plane = pitch * rows + WICK_MAX_LANES;
    if (!wick_buffer_renew(&water->memory, 3 * (size_t)plane, sizeof(int32_t), allocator)) {
        return false;
    }
    memset(water->memory.data, 0, water->memory.bytes);
    water->columns = columns;
    water->rows = rows;
    water->pitch = pitch;
    water->heights = (int32_t *)water->memory.data + WICK_MAX_LANES;
    water->earlier = water->heights + plane;
    water->speeds = water->earlier + plane;
    return true;
}

static void release_grids(wick_ripple *layer)
{
    const wick_allocator *allocator = &layer->base.stage->services->allocator;
    wick_buffer_release(&layer->water.memory, allocator);
    wick_buffer_release(&layer->bed.pixels, allocator);
    layer->water = (wick_water){0};
    layer->bed = (wick_bed){0};
}

static bool has_water(const wick_ripple *layer)
{
    return layer->water.rows > 0;
}

static bool tune(wick_layer *base)
{
    wick_ripple *layer = (wick_ripple *)base;
    const wick_services *services = base->stage->services;
    int width = base->description->grid.width, height = base->description->grid.height;
    if (layer->bed.width != width || layer->bed.height != height) {
        release_grids(layer);
    }
    int rows = WICK_MIN(height, WICK_RIPPLE_ROWS), columns = WICK_MAX((width * rows + height / 2) / height, 1);
    if (!shape_water(&layer->water, columns, rows, &services->allocator) ||
        !wick_bed_make(&layer->bed, width, height, base->description->ripple.background, services)) {
        release_grids(layer);
        return false;
    }
    return true;
}

static void destroy(wick_layer *base)
{
    wick_ripple *layer = (wick_ripple *)base;
    release_grids(layer);
    wick_buffer_release(&layer->stamps.items, &base->stage->services->allocator);
}

static void prefetch(const wick_layer *base)
{
    WICK_PREFETCH(((const wick_ripple *)base)->water.heights);
}

static void begin_tick(wick_layer *base)
{
    wick_stamps_gather(&((wick_ripple *)base)->stamps, base);
}

static void move_water(wick_water *water, float keep, wick_services *services)
{
    wick_water_band bands[WICK_WATER_BANDS];
    int count = WICK_CLAMP(water->rows / 16, 1, WICK_WATER_BANDS);
    size_t cost = (size_t)(water->columns * water->rows / count / CELLS_PER_NANOSECOND);
    for (int i = 0; i < count; i++) {
        bands[i] = (wick_water_band){water->rows * i / count, water->rows * (i + 1) / count, keep, false};
        wick_jobs_add(&services->jobs, wick_ripple_kernels_for(services->isa)->step, water, &bands[i], cost);
    }
    wick_jobs_finish(&services->jobs);

    int32_t *next = water->earlier;
    water->earlier = water->heights;
    water->heights = next;
    water->moving = false;
    for (int i = 0; i < count; i++) {
        water->moving |= bands[i].moving;
    }
    if (!water->moving) {
        memset(water->memory.data, 0, water->memory.bytes);
    }
}

static void step(wick_layer *base)
{
    wick_ripple *layer = (wick_ripple *)base;
    uint64_t goal = wick_pace_goal(&layer->pace, base);
    for (; has_water(layer) && layer->pace.steps < goal; layer->pace.steps++) {
        wick_ripple_disturb(layer, wick_pace_next_time(&layer->pace));
        if (layer->water.moving) {
            double decay = base->description->ripple.damping * wick_pace_step_seconds(&layer->pace);
            float keep = wick_exp(-(float)WICK_MIN(decay, 30));
            move_water(&layer->water, WICK_MIN(keep, 1 - 0x1p-20f), base->stage->services);
        }
    }
    layer->pace.steps = goal;
}

static bool copy(wick_layer *to_base, const wick_layer *from_base)
{
    wick_ripple *to = (wick_ripple *)to_base;
    const wick_ripple *from = (const wick_ripple *)from_base;
    const wick_allocator *allocator = &to_base->stage->services->allocator;
    const wick_water *water = &from->water;
    to->pace = from->pace;
    if (!has_water(from)) {
        release_grids(to);
    } else if (shape_water(&to->water, water->columns, water->rows, allocator) &&
               wick_bed_copy(&to->bed, &from->bed, allocator)) {
        size_t bytes = (size_t)(water->pitch * water->rows) * sizeof(int32_t);
        memcpy(to->water.heights - 1, water->heights - 1, bytes);
        memcpy(to->water.earlier - 1, water->earlier - 1, bytes);
        memcpy(to->water.speeds, water->speeds, bytes);
        to->water.moving = water->moving;
    } else {
        release_grids(to);
        return false;
    }
    return wick_stamps_copy(&to->stamps, &from->stamps, allocator);
}

static uint64_t hash_state(const wick_layer *base, uint64_t hash)
{
    const wick_ripple *layer = (const wick_ripple *)base;
    const wick_water *water = &layer->water;
    hash = wick_hash_add(hash, wick_pace_number(&layer->pace, base));
    for (int y = 0; water->moving && y < water->rows; y++) {
        for (ptrdiff_t i = y * water->pitch; i < y * water->pitch + water->columns; i++) {
            uint64_t heights = (uint64_t)(uint32_t)water->heights[i] << 32 | (uint32_t)water->earlier[i];
            hash = wick_hash_add(wick_hash_add(hash, heights), (uint32_t)water->speeds[i]);
        }
    }
    return hash;
}

static bool is_finished(const wick_layer *base)
{
    const wick_ripple *layer = (const wick_ripple *)base;
    if (wick_grid_will_be_fed(base) && (wick_grid_has_own_source(base) || base->description->ripple.rain > 0)) {
        return false;
    }
    return layer->stamps.count == 0 && !layer->water.moving;
}

static double memory(const wick_layer *base)
{
    return HALVINGS_TO_FORGET * 0.693 / WICK_MAX(base->description->ripple.damping, 0.01f);
}

static void measure(const wick_layer *base, wick_draw_needs *needs)
{
    if (has_water((const wick_ripple *)base)) {
        wick_grid_measure(base, 4, true, needs);
    }
}

typedef struct banding {
    wick_water_picture picture;
    const wick_ripple_kernels *kernels;
    int count;
} banding;

static void draw_band(void *context, int band, int worker)
{
    (void)worker;
    const banding *bands = context;
    const int height = bands->picture.bed->height;
    bands->kernels->draw(&bands->picture, height * band / bands->count, height * (band + 1) / bands->count);
}

static void draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder)
{
    const wick_ripple *layer = (const wick_ripple *)base;
    if (!has_water(layer)) {
        return;
    }
    const wick_ripple_description *settings = &base->description->ripple;
    wick_water_look look = {.fraction = wick_pace_fraction(&layer->pace, base),
                            .shift = settings->refraction * 0.05f * (float)layer->bed.height,
                            .shading = settings->shading};
    wick_grid *grid = wick_grid_add(base, NULL, true, placement, builder);
    int workers = wick_worker_count(&builder->tasks);
    banding bands = {{&layer->water, &layer->bed, look, (uint8_t *)grid->cells, grid->pitch},
                     wick_ripple_kernels_for(base->stage->services->isa),
                     WICK_CLAMP(grid->width * grid->height / LEAST_BAND_PIXELS, 1, workers > 1 ? 4 * workers : 1)};
    wick_parallel_for(&builder->tasks, bands.count, draw_band, &bands);
}

static bool paint(wick_layer *base, const wick_brush *brush)
{
    wick_ripple *layer = (wick_ripple *)base;
    if (has_water(layer)) {
        wick_ripple_paint(layer, brush);
    }
    return has_water(layer);
}

const wick_layer_class wick_ripple_class = {
    .size = sizeof(wick_ripple),
    .destroy = destroy,
    .tune = tune,
    .prefetch = prefetch,
    .begin_tick = begin_tick,
    .step = step,
    .copy = copy,
    .hash = hash_state,
    .count = wick_layer_count_none,
    .is_finished = is_finished,
    .memory = memory,
    .read = wick_layer_read_none,
    .bounds = wick_grid_bounds,
    .measure = measure,
    .draw = draw,
    .paint = paint,
};
