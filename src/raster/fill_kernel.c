#include "raster/fill.h"

#include "raster/surface_formats.h"

WICK_INLINE bool are_opaque(wick_vu pixels)
{
    return wick_mask_bits(wick_vi_equal(wick_pixel_channel(pixels, 3), wick_vi_all(255))) == WICK_ALL_LANES;
}

static bool is_opaque(const wick_grid *grid)
{
    wick_vu shared = wick_vu_all(~0U);
    const int width = grid->width;
    for (int y = 0; y < grid->height; y++) {
        const uint8_t *row = grid->cells + y * grid->pitch;
        int x = 0;
        for (wick_vu pixels; x + WICK_LANES <= width; x += WICK_LANES) {
            memcpy(&pixels, row + 4 * x, sizeof pixels);
            shared &= pixels;
        }
        for (uint32_t pixel; x < width; x++) {
            memcpy(&pixel, row + 4 * x, sizeof pixel);
            shared &= pixel;
        }
    }
    return are_opaque(shared);
}

static void show_pixels(uint8_t *to, const uint8_t *from, int width, const wick_surface *surface)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vu pixels = wick_load_pixels(from, x, width);
        if (!are_opaque(pixels)) {
            pixels = wick_texels_show(wick_texels_of(pixels, WICK_TEXELS_ENCODED), surface);
        }
        wick_store_pixels(to, x, width, pixels);
    }
}

WICK_INLINE void put_pixels(uint8_t *to, wick_vu pixels, bool streams)
{
    if (streams) {
        wick_vu_stream(to, pixels);
    } else {
        memcpy(to, &pixels, sizeof pixels);
    }
}

#if defined(WICK_HOLDS_PALETTES)
#define HOLDS_PALETTE true

// Returns how many cells it took, which is a whole number of vectors.
WICK_INLINE int color_vectors(uint8_t *to, const uint8_t *cells, const wick_filling *job, bool streams)
{
    const wick_held_palette palette = wick_hold_palette(job->planes);
    const int count = job->surface.width / WICK_BYTE_LANES * WICK_BYTE_LANES;
    for (ptrdiff_t x = 0; x < count; x += WICK_BYTE_LANES) {
        wick_vu pixels[4];
        wick_vb_look_up(&palette, wick_vb_load(cells + x), pixels);
        WICK_UNROLL
        for (int i = 0; i < 4; i++) {
            put_pixels(to + 4 * x + i * WICK_BYTE_LANES, pixels[i], streams);
        }
    }
    return count;
}
#elif WICK_LANES > 1
#define HOLDS_PALETTE false

WICK_INLINE int color_vectors(uint8_t *to, const uint8_t *cells, const wick_filling *job, bool streams)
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
#else
#define HOLDS_PALETTE false
#endif

static void color_row(uint8_t *to, const uint8_t *cells, const wick_filling *job)
{
    int x = 0;
#if WICK_LANES > 1
    if (HOLDS_PALETTE || job->pairs) {
        x = job->streams ? color_vectors(to, cells, job, true) : color_vectors(to, cells, job, false);
    }
#endif
    for (int width = job->surface.width; x < width; x++) {
        memcpy(to + 4 * x, &job->palette[cells[x]], 4);
    }
}

static void put_row(uint8_t *to, const uint8_t *pixels, const wick_filling *job)
{
    const size_t bytes = 4 * (size_t)job->surface.width;
    size_t at = 0;
    for (wick_vu some; job->streams && at + sizeof some <= bytes; at += sizeof some) {
        memcpy(&some, pixels + at, sizeof some);
        put_pixels(to + at, some, true);
    }
    memcpy(to + at, pixels + at, bytes - at);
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
    size_t bytes = wick_fill_row_bytes(job->grid, job->surface.width);
    return (enlarger){job, overlay, scratch, {scratch + bytes, scratch + 2 * bytes}, scratch + 3 * bytes, {-1, -1}};
}

static void copy_row(uint8_t *to, const enlarger *source, int y)
{
    const wick_grid *grid = source->job->grid;
    if (!source->overlay) {
        memcpy(to, grid->cells + y * grid->pitch, (size_t)grid->width * wick_fill_cell_bytes(grid));
        return;
    }
    wick_overlay_part part = wick_overlay_row(source->overlay, y, grid->width);
    memset(to, 0, (size_t)grid->width);
    if (part.count > 0) {
        memcpy(to + part.left, part.coverage, (size_t)part.count);
    }
}

// `next` is `narrow` a cell further on.
static void widen(uint8_t *wide, const uint8_t *narrow, const uint8_t *next, wick_widening plan, size_t bytes)
{
#if defined(WICK_PICKS_BYTES)
    for (size_t x = 0; x < bytes; x += WICK_BYTE_LANES) {
        const int32_t *starts = plan.starts + x / WICK_PICK_GROUP;
        const wick_vb offsets = wick_vb_load(plan.offsets + x), base = wick_vb_pick(narrow, starts, offsets);
        wick_vb_store(wide + x, wick_vb_mix(base, wick_vb_pick(next, starts, offsets), wick_vb_load(plan.shares + x)));
    }
#else
    for (size_t left = 0; left < bytes; left += WICK_PICK_GROUP) {
        const int32_t start = plan.starts[left / WICK_PICK_GROUP];
        for (size_t x = left; x < left + WICK_PICK_GROUP; x++) {
            const int base = narrow[start + plan.offsets[x]];
            wide[x] = (uint8_t)((base * 256 + (next[start + plan.offsets[x]] - base) * plan.shares[x] + 128) >> 8);
        }
    }
#endif
}

static const uint8_t *widen_row(enlarger *source, int y)
{
    const wick_filling *job = source->job;
    const size_t width = (size_t)job->surface.width, cells = (size_t)job->grid->width;
    const size_t bytes = (size_t)wick_fill_cell_bytes(job->grid);
    uint8_t *wide = source->wide[y & 1], *narrow = source->narrow;
    if (source->held[y & 1] == y) {
        return wide;
    }
    source->held[y & 1] = y;
    copy_row(width == cells ? wide : narrow, source, y);
    if (width > cells) {
        memset(narrow + cells * bytes, 0, 2 * WICK_PICK_GROUP);
        widen(wide, narrow, narrow + bytes, job->widening, width * bytes);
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
    for (int x = 0, bytes = job->surface.width * wick_fill_cell_bytes(job->grid); x < bytes; x += WICK_BYTE_LANES) {
        wick_vb_store(mixed + x,
                      wick_vb_mix(wick_vb_load(above + x), wick_vb_load(below + x), wick_vb_all((uint8_t)place)));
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
        const uint8_t *cells = same_size ? grid->cells + y * grid->pitch : enlarge_row(&source, y);
        if (grid->colors) {
            color_row(pixels, cells, job);
        } else if (same_size) {
            show_pixels(pixels, cells, grid->width, surface);
        } else {
            put_row(pixels, cells, job);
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

const wick_fill_kernels WICK_KERNEL(wick_fill_kernels) = {
    HOLDS_PALETTE, WICK_LANES > 1 && !HOLDS_PALETTE, is_opaque, show_pixels, fill_rows, convert_rows};
