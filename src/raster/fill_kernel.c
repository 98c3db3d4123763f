#include "raster/fill.h"

#include "raster/surface_formats.h"

static void show_pixels(uint8_t *to, const uint8_t *from, int width, const wick_surface *surface)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vu pixels = wick_load_pixels(from, x, width);
        if (wick_mask_bits(wick_vi_equal(wick_pixel_channel(pixels, 3), wick_vi_all(255))) != WICK_ALL_LANES) {
            pixels = wick_texels_show(wick_texels_of(pixels, WICK_TEXELS_ENCODED), surface);
        }
        wick_store_pixels(to, x, width, pixels);
    }
}

#if WICK_LANES > 1
WICK_INLINE void put_pixels(uint8_t *to, wick_vu pixels, bool streams)
{
    if (streams) {
        wick_vu_stream(to, pixels);
    } else {
        memcpy(to, &pixels, sizeof pixels);
    }
}

// Returns how many cells it took, which is a whole number of vectors.
WICK_INLINE int color_by_pairs(uint8_t *to, const uint8_t *cells, const wick_filling *job, bool streams)
{
    const uint32_t(*pairs)[2] = job->pairs;
    const wick_vu cold = wick_vu_all(job->palette[0]);
    const int count = job->surface.width / WICK_BYTE_LANES * WICK_BYTE_LANES;
    for (const uint8_t *end = cells + count; cells < end; cells += WICK_BYTE_LANES, to += 4 * WICK_BYTE_LANES) {
        if (wick_vb_is_zero(wick_vb_load(cells))) {
            WICK_UNROLL
            for (int x = 0; x < WICK_BYTE_LANES; x += WICK_LANES) {
                put_pixels(to + 4 * x, cold, streams);
            }
        } else {
            WICK_UNROLL
            for (int x = 0; x < WICK_BYTE_LANES; x += WICK_LANES) {
                put_pixels(to + 4 * x, wick_vu_look_up_pairs(pairs, cells + x), streams);
            }
        }
    }
    return count;
}
#endif

static void color_row(uint8_t *to, const uint8_t *cells, const wick_filling *job)
{
    int x = 0;
#if WICK_LANES > 1
    if (job->pairs) {
        x = job->streams ? color_by_pairs(to, cells, job, true) : color_by_pairs(to, cells, job, false);
    }
#endif
    for (int width = job->surface.width; x < width; x++) {
        memcpy(to + 4 * x, &job->palette[cells[x]], 4);
    }
}

// Brings the grid's cells, or an overlay's coverage, to the surface's size, a row at a time.
typedef struct enlarger {
    const wick_filling *job;
    const wick_overlay *overlay; // NULL for the cells.
    uint8_t *narrow, *wide[2], *mixed;
    int held[2]; // The rows of the grid that are in `wide`.
} enlarger;

static enlarger enlarger_for(const wick_filling *job, const wick_overlay *overlay, uint8_t *scratch)
{
    size_t bytes = wick_fill_row_bytes(job->surface.width);
    return (enlarger){job, overlay, scratch, {scratch + bytes, scratch + 2 * bytes}, scratch + 3 * bytes, {-1, -1}};
}

static void copy_row(uint8_t *to, const enlarger *source, int y)
{
    const wick_grid *grid = source->job->grid;
    if (!source->overlay) {
        memcpy(to, grid->cells + y * grid->pitch, (size_t)grid->width);
        return;
    }
    wick_overlay_part part = wick_overlay_row(source->overlay, y, grid->width);
    memset(to, 0, (size_t)grid->width);
    if (part.count > 0) {
        memcpy(to + part.left, part.coverage, (size_t)part.count);
    }
}

static const uint8_t *widen_row(enlarger *source, int y)
{
    const wick_filling *job = source->job;
    const int width = job->surface.width;
    uint8_t *wide = source->wide[y & 1], *narrow = source->narrow;
    if (source->held[y & 1] == y) {
        return wide;
    }
    source->held[y & 1] = y;
    copy_row(width == job->grid->width ? wide : narrow, source, y);
    if (width > job->grid->width) {
        const uint32_t *columns = job->columns;
        narrow[job->grid->width] = 0;
        for (int x = 0; x < width; x++) {
            const uint8_t *pair = narrow + (columns[x] >> 8);
            wide[x] = (uint8_t)((pair[0] * 256 + (pair[1] - pair[0]) * (int)(columns[x] & 255) + 128) >> 8);
        }
    }
    return wide;
}

static const uint8_t *enlarge_row(enlarger *source, int y)
{
    const wick_filling *job = source->job;
    uint32_t place = wick_fill_place(y, job->grid->height, job->surface.height);
    const uint8_t *above = widen_row(source, (int)(place >> 8));
    if (place % 256 == 0) {
        return above;
    }
    const uint8_t *below = widen_row(source, (int)(place >> 8) + 1);
    uint8_t *mixed = source->mixed;
    for (int x = 0, width = job->surface.width; x < width; x += WICK_BYTE_LANES) {
        wick_vb base = wick_vb_load(above + x);
        wick_vb_store(mixed + x,
                      wick_vb_mix(base, wick_vb_load(below + x), wick_vb_all((uint8_t)place), base, wick_vb_all(0)));
    }
    return mixed;
}

static void lay_overlay(const wick_filling *job, const wick_overlay *overlay, int first, int end, uint8_t *scratch)
{
    const wick_surface surface = job->surface;
    const wick_texels color = wick_overlay_texels(overlay, WICK_TEXELS_ENCODED);
    enlarger source = enlarger_for(job, overlay, scratch);
    for (int y = first; y < end; y++) {
        int64_t row = (int64_t)(wick_fill_place(y, job->grid->height, surface.height) >> 8) - overlay->top;
        if (row < -1 || row >= overlay->height) {
            continue;
        }
        const uint8_t *coverage = enlarge_row(&source, y);
        uint8_t *pixels = (uint8_t *)surface.pixels + y * surface.pitch;
        for (int x = 0; x < surface.width; x += WICK_LANES) {
            wick_vi levels = wick_load_levels(coverage, x, surface.width);
            if (wick_mask_bits(wick_vi_equal(levels, wick_vi_all(0))) != WICK_ALL_LANES) {
                wick_texels under = wick_texels_read(wick_load_pixels(pixels, x, surface.width), &surface);
                wick_store_pixels(pixels, x, surface.width,
                                  wick_texels_show(wick_texels_over(color, levels, under), &surface));
            }
        }
    }
}

static void fill_rows(const wick_filling *job, int first, int end, uint8_t *scratch)
{
    const wick_grid *grid = job->grid;
    const wick_surface *surface = &job->surface;
    bool same_size = surface->width == grid->width && surface->height == grid->height;
    enlarger source = enlarger_for(job, NULL, scratch);
    for (int y = first; y < end; y++) {
        uint8_t *pixels = (uint8_t *)surface->pixels + y * surface->pitch;
        if (!grid->colors) {
            show_pixels(pixels, grid->cells + y * grid->pitch, grid->width, surface);
        } else {
            color_row(pixels, same_size ? grid->cells + y * grid->pitch : enlarge_row(&source, y), job);
        }
    }
    if (job->streams) {
        wick_stream_finish();
    }
    for (int i = 0; i < grid->overlay_count; i++) {
        lay_overlay(job, &grid->overlays[i], first, end, scratch);
    }
}

static void convert_rows(const wick_surface *to, const wick_surface *from, int first, int end)
{
    for (int y = first; y < end; y++) {
        wick_surface_put(to, 0, y, wick_surface_at(from, 0, y), to->width);
    }
}

const wick_fill_kernels WICK_KERNEL(wick_fill_kernels) = {show_pixels, fill_rows, convert_rows};
