#include "raster/fill.h"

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

static void make_palette(wick_filling *job)
{
    wick_shown_palette *palette = &job->palette;
    uint8_t *bytes = (uint8_t *)palette->pixels;
    show_pixels(bytes, (const uint8_t *)job->grid->colors, 256, &job->surface);
    for (int channel = 0; channel < 4; channel++) {
        uint8_t *plane = palette->planes[channel];
        for (int i = 0; i < 256; i++) {
            plane[i] = bytes[4 * i + channel];
        }
        memcpy(plane + 256, plane, WICK_PALETTE_WINDOW);
        for (int i = 16; i < 256 + WICK_PALETTE_WINDOW; i++) {
            palette->changes[channel][i] = plane[i] ^ plane[i - 16];
        }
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

// A vector of bytes' worth of cells, whatever their values.
WICK_INLINE void color_singly(uint8_t *to, const uint8_t *cells, const wick_shown_palette *palette, bool streams)
{
    WICK_UNROLL
    for (int x = 0; x < WICK_BYTE_LANES; x += WICK_LANES) {
        put_pixels(to + 4 * x, wick_vu_look_up(palette->pixels, cells + x), streams);
    }
}

#ifdef WICK_HAS_BYTE_TABLES
// For cells that all lie within `size` entries from `start` on. Each 16 of those add their changes to the cells that
// reach them.
WICK_INLINE void color_by_window(uint8_t *to, wick_vb cells, const wick_shown_palette *palette, uint8_t start, int size,
                                 bool opaque, bool streams)
{
    wick_vb index = wick_vb_deal(cells) - start, planes[4];
    WICK_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        planes[channel] = wick_vb_look_up(palette->planes[channel] + start, index);
        WICK_UNROLL
        for (int part = 16; part < size; part += 16) {
            planes[channel] ^= wick_vb_look_up(palette->changes[channel] + start + part, index - (uint8_t)part);
        }
    }
    planes[3] = opaque ? wick_vb_all(255) : planes[3];
    wick_vu pixels[4];
    wick_vb_zip(planes, pixels);
    WICK_UNROLL
    for (int i = 0; i < 4; i++) {
        put_pixels(to + i * sizeof *pixels, pixels[i], streams);
    }
}
#endif

// Neighboring cells are mostly close in heat, so a small part of the palette serves a whole vector.
WICK_INLINE void color_vector(uint8_t *to, const uint8_t *cells, const wick_shown_palette *palette, bool opaque,
                              bool streams)
{
    wick_vb heat = wick_vb_load(cells);
    if (WICK_LANES > 1 && wick_vb_lacks(heat, 255)) {
        WICK_UNROLL
        for (int x = 0; x < WICK_BYTE_LANES; x += WICK_LANES) {
            put_pixels(to + 4 * x, wick_vu_all(palette->pixels[0]), streams);
        }
        return;
    }
#ifdef WICK_HAS_BYTE_TABLES
    uint8_t start =
        (uint8_t)((cells[WICK_BYTE_LANES / 4] + cells[WICK_BYTE_LANES * 3 / 4]) / 2 - WICK_PALETTE_WINDOW / 2);
    if (wick_vb_lacks(heat - start, 256 - WICK_PALETTE_WINDOW)) {
        color_by_window(to, heat, palette, start, WICK_PALETTE_WINDOW, opaque, streams);
        return;
    }
#else
    (void)opaque;
#endif
    color_singly(to, cells, palette, streams);
}

WICK_INLINE void color_cells(uint8_t *to, const uint8_t *cells, const wick_filling *job, bool opaque, bool streams)
{
    const int width = job->surface.width;
    int x = 0;
    for (; x + WICK_BYTE_LANES <= width; x += WICK_BYTE_LANES) {
        color_vector(to + 4 * x, cells + x, &job->palette, opaque, streams);
    }
    for (; x < width; x++) {
        memcpy(to + 4 * x, &job->palette.pixels[cells[x]], 4);
    }
}

static void color_row(uint8_t *to, const uint8_t *cells, const wick_filling *job)
{
    if (job->surface.transparent) {
        color_cells(to, cells, job, false, false);
    } else if (job->streams) {
        color_cells(to, cells, job, true, true);
    } else {
        color_cells(to, cells, job, true, false);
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
                wick_texels under = wick_texels_of(wick_load_pixels(pixels, x, surface.width), WICK_TEXELS_ENCODED);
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

const wick_fill_kernels WICK_KERNEL(wick_fill_kernels) = {make_palette, fill_rows};
