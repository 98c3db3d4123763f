#include "raster/fill.h"

#include "base/tasks.h"

#define BAND_ROWS 32

// A picture of this size would not stay in the cache anyway, so reading its lines before writing them is a waste.
#define STREAMED_BYTES (16 << 20)

#define PAIR_COUNT (256 * 256)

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

static bool fill_directly(wick_fill *fill, const wick_grid *grid, const wick_surface *surface,
                          const wick_raster_def *def)
{
    size_t row_bytes = wick_fill_row_bytes(surface->width), workers = (size_t)wick_worker_count(&def->tasks);
    if (!wick_buffer_renew(&fill->scratch, sizeof(uint32_t) + WICK_FILL_ROWS * workers, row_bytes, &def->allocator)) {
        return false;
    }
    uint32_t *columns = fill->scratch.data;
    for (int x = 0; surface->width > grid->width && x < surface->width; x++) {
        columns[x] = wick_fill_place(x, grid->width, surface->width);
    }
    bool aligned = ((uintptr_t)surface->pixels | (uintptr_t)surface->pitch) % WICK_STREAM_ALIGNMENT == 0;
    bool large = 4 * surface->width * surface->height >= STREAMED_BYTES;
    banding bands = {.job = {grid, *surface, columns, .streams = aligned && large && grid->overlay_count == 0},
                     .kernels = wick_fill_kernels_for(def->isa),
                     .scratch = (uint8_t *)(columns + row_bytes),
                     .scratch_bytes = WICK_FILL_ROWS * row_bytes};
    if (grid->colors) {
        bands.kernels->show((uint8_t *)bands.job.palette, (const uint8_t *)grid->colors, 256, surface);
        bool repays = surface->width * surface->height >= PAIR_COUNT && def->isa != WICK_ISA_SCALAR;
        if (repays && !pair_up(fill, &bands.job, &def->allocator)) {
            return false;
        }
    }
    wick_parallel_for(&def->tasks, (surface->height + BAND_ROWS - 1) / BAND_ROWS, fill_band, &bands);
    return true;
}

static bool fill_rgba(wick_fill *fill, const wick_grid *grid, const wick_surface *surface, const wick_raster_def *def)
{
    bool same_size = surface->width == grid->width && surface->height == grid->height;
    bool shrinks = surface->width < grid->width || surface->height < grid->height;
    if (same_size || (grid->colors && !shrinks)) {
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
    wick_parallel_for(&def->tasks, (surface->height + BAND_ROWS - 1) / BAND_ROWS, convert_band, &job);
    return true;
}

void wick_fill_release(wick_fill *fill, const wick_allocator *allocator)
{
    wick_buffer_release(&fill->scratch, allocator);
    wick_buffer_release(&fill->staging, allocator);
    wick_buffer_release(&fill->pairs, allocator);
}
