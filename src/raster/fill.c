#include "raster/fill.h"

#include "base/tasks.h"

#define BAND_ROWS 32

// A picture of this size would not stay in the cache anyway, so reading its lines before writing them is a waste.
#define STREAMED_BYTES (16 << 20)

#define PAIR_COUNT (256 * 256)

#define PIXELS_IN_A_MICROSECOND 4000

static void for_each_band(const wick_surface *surface, const wick_raster_def *def, wick_item_function *function,
                          void *context)
{
    wick_parallel_for(
        wick_tasks_worth(&def->tasks, (uint64_t)surface->width * surface->height / PIXELS_IN_A_MICROSECOND),
        (surface->height + BAND_ROWS - 1) / BAND_ROWS, function, context);
}

typedef struct banding {
    wick_filling job;
    const wick_fill_kernels *kernels;
    uint8_t *scratch;
    size_t scratch_bytes; // For each worker.
} banding;

static void fill_band(void *context, int band, int worker)
{
    const banding *bands = context;
    bands->kernels->rows(&bands->job, band * BAND_ROWS, WICK_MIN((band + 1) * BAND_ROWS, bands->job.surface.height),
                         bands->scratch + worker * bands->scratch_bytes);
}

static bool pair_up(wick_fill *fill, wick_filling *job, const wick_allocator *allocator)
{
    bool is_current = fill->pairs.data && memcmp(fill->paired, job->palette, sizeof fill->paired) == 0;
    if (!wick_buffer_renew(&fill->pairs, PAIR_COUNT, sizeof *job->pairs, allocator)) {
        return false;
    }
    uint32_t(*pairs)[2] = fill->pairs.data;
    for (int index = 0; !is_current && index < PAIR_COUNT; index++) {
        pairs[index][0] = job->palette[index % 256];
        pairs[index][1] = job->palette[index / 256];
    }
    memcpy(fill->paired, job->palette, sizeof fill->paired);
    job->pairs = fill->pairs.data;
    return true;
}

static void plan_widening(const wick_widening *plan, const wick_grid *grid, int width)
{
    const int bytes = wick_fill_cell_bytes(grid), cells = WICK_PICK_GROUP / bytes;
    for (int left = 0, at = 0; at < WICK_ROUND_UP(width * bytes, WICK_MAX_BYTE_LANES); left += cells) {
        uint32_t first = wick_fill_place(left, grid->width, width) >> 8;
        plan->starts[at / WICK_PICK_GROUP] = (int32_t)first * bytes;
        for (int x = left; x < left + cells; x++) {
            uint32_t place = wick_fill_place(x, grid->width, width);
            for (int byte = 0; byte < bytes; byte++, at++) {
                plan->offsets[at] = (uint8_t)(((place >> 8) - first) * bytes + byte);
                plan->shares[at] = (uint8_t)place;
            }
        }
    }
}

static bool prepare_palette(wick_fill *fill, banding *bands, const wick_allocator *allocator)
{
    wick_filling *job = &bands->job;
    bands->kernels->show((uint8_t *)job->palette, (const uint8_t *)job->grid->colors, 256, &job->surface);
    const int pixels = job->surface.width * job->surface.height;
    if (bands->kernels->holds_palette && job->surface.width >= WICK_MAX_BYTE_LANES) {
        const uint8_t *bytes = (const uint8_t *)job->palette;
        for (int i = 0; i < 256; i++) {
            for (int plane = 0; plane < 4; plane++) {
                job->planes[plane][i] = bytes[4 * i + plane];
            }
        }
    }
    return !bands->kernels->takes_pairs || pixels < PAIR_COUNT || pair_up(fill, job, allocator);
}

static bool fill_directly(wick_fill *fill, const wick_grid *grid, const wick_surface *surface,
                          const wick_raster_def *def)
{
    size_t row_bytes = wick_fill_row_bytes(grid, surface->width), workers = (size_t)wick_worker_count(&def->tasks);
    if (!wick_buffer_renew(&fill->scratch, 3 + WICK_FILL_ROWS * workers, row_bytes, &def->allocator)) {
        return false;
    }
    uint8_t *rows = fill->scratch.data;
    const wick_widening widening = {fill->scratch.data, rows + row_bytes, rows + 2 * row_bytes};
    if (surface->width > grid->width) {
        plan_widening(&widening, grid, surface->width);
    }
    bool aligned = ((uintptr_t)surface->pixels | (uintptr_t)surface->pitch) % WICK_STREAM_ALIGNMENT == 0;
    bool large = 4 * surface->width * surface->height >= STREAMED_BYTES;
    banding bands = {.job = {grid, *surface, widening, .streams = aligned && large && grid->overlay_count == 0},
                     .kernels = wick_fill_kernels_for(def->isa),
                     .scratch = rows + 3 * row_bytes,
                     .scratch_bytes = WICK_FILL_ROWS * row_bytes};
    if (grid->colors && !prepare_palette(fill, &bands, &def->allocator)) {
        return false;
    }
    for_each_band(surface, def, fill_band, &bands);
    return true;
}

static bool fill_rgba(wick_fill *fill, const wick_grid *grid, const wick_surface *surface, const wick_raster_def *def)
{
    bool same_size = surface->width == grid->width && surface->height == grid->height;
    bool grows = surface->width >= grid->width && surface->height >= grid->height;
    if (same_size ||
        (grows && (grid->colors || (grid->overlay_count == 0 && wick_fill_kernels_for(def->isa)->is_opaque(grid))))) {
        return fill_directly(fill, grid, surface, def);
    }
    if (!wick_buffer_renew(&fill->scratch, (size_t)wick_worker_count(&def->tasks),
                           wick_resample_scratch_bytes(grid->width, surface->width), &def->allocator)) {
        return false;
    }
    wick_resampling job = {.from = {grid->width, grid->height, NULL},
                           .to = {surface->width, surface->height, NULL},
                           .grid = grid,
                           .kind = WICK_TEXELS_ENCODED,
                           .surface = surface};
    wick_resample(&job, def->isa, &def->tasks, fill->scratch.data);
    return true;
}

typedef struct conversion {
    const wick_surface *to;
    wick_surface from;
    const wick_fill_kernels *kernels;
} conversion;

static void convert_band(void *context, int band, int worker)
{
    (void)worker;
    const conversion *job = context;
    job->kernels->convert(job->to, &job->from, band * BAND_ROWS, WICK_MIN((band + 1) * BAND_ROWS, job->to->height));
}

bool wick_fill_draw(wick_fill *fill, const wick_grid *grid, const wick_surface *surface, const wick_raster_def *def)
{
    if (surface->format == WICK_PIXELS_RGBA) {
        return fill_rgba(fill, grid, surface, def);
    }
    // Overlays read the pixels back, which a coarser format would spoil.
    if (!wick_buffer_renew(&fill->staging, (size_t)surface->height, 4 * (size_t)surface->width, &def->allocator)) {
        return false;
    }
    conversion job = {surface, *surface, wick_fill_kernels_for(def->isa)};
    job.from.pixels = fill->staging.data;
    job.from.pitch = 4 * surface->width;
    job.from.format = WICK_PIXELS_RGBA;
    if (!fill_rgba(fill, grid, &job.from, def)) {
        return false;
    }
    for_each_band(surface, def, convert_band, &job);
    return true;
}

void wick_fill_release(wick_fill *fill, const wick_allocator *allocator)
{
    wick_buffer_release(&fill->scratch, allocator);
    wick_buffer_release(&fill->staging, allocator);
    wick_buffer_release(&fill->pairs, allocator);
}
