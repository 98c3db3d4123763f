#include "raster/resample.h"

#include "base/lanes_pack.h"

// A worker's memory. Rows are padded to whole vectors.
typedef struct workspace {
    float *colors;               // The grid's 256, as texels.
    uint32_t *packed_colors;     // The same, as an image keeps them.
    float *row, *sums;           // As wide as the source.
    int32_t *first, *low, *high; // Each column's span. `first` counts floats.
    int taps;                    // The most cells in a span.
    int row_number;              // Of the grid's row that `row` holds.
} workspace;

WICK_INLINE void store_texels(float *to, wick_texels texels)
{
    wick_vu_store_quads(to, wick_vf_bits(texels.channels[0]), wick_vf_bits(texels.channels[1]),
                        wick_vf_bits(texels.channels[2]), wick_vf_bits(texels.channels[3]));
}

WICK_INLINE void pack_texels(uint32_t *to, wick_texels texels)
{
    wick_vu levels[4];
    WICK_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        levels[channel] = (wick_vu)wick_vf_to_int(
            wick_vf_min(texels.channels[channel], wick_vf_all(1.0f)) * (float)WICK_TEXEL_ONE + 0.5f);
    }
    wick_vu_store_pairs(to, levels[0] | levels[1] << 16, levels[2] | levels[3] << 16);
}

static void unpack_texels(float *to, const uint32_t *from, int width)
{
    for (ptrdiff_t x = 0; x < width; x += WICK_LANES) {
        wick_vu words[2];
        wick_vu_load_pairs(from + 2 * x, &words[0], &words[1]);
        wick_texels texels;
        WICK_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            texels.channels[channel] = wick_vi_to_float((wick_vi)(words[channel / 2] >> (channel % 2 * 16) & 0xffffU)) *
                                       (1.0f / WICK_TEXEL_ONE);
        }
        store_texels(to + 4 * x, texels);
    }
}

static void convert_pixels(float *to, const uint8_t *pixels, int width, wick_texel_kind kind)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        store_texels(to + 4 * x, wick_texels_of(wick_load_pixels(pixels, x, width), kind));
    }
}

static void lay_overlay(float *row, const wick_resampling *job, const wick_overlay *overlay, int y)
{
    wick_overlay_part part = wick_overlay_row(overlay, y, job->from.width);
    wick_texels color = part.count > 0 ? wick_overlay_texels(overlay, job->kind) : (wick_texels){0};
    for (int x = 0; x < part.count; x += WICK_LANES) {
        float *texels = row + 4 * (part.left + x);
        wick_texels under = wick_texels_gather(texels, wick_vi_index());
        store_texels(texels, wick_texels_over(color, wick_load_levels(part.coverage, x, part.count), under));
    }
}

// Whether a cell's byte alone gives its texel.
WICK_INLINE bool is_indexed(const wick_resampling *job)
{
    return job->grid && job->grid->colors && job->grid->overlay_count == 0;
}

// Adds a row of such cells to the sums, or starts them with it.
WICK_INLINE void add_cells(float *sums, const uint8_t *cells, ptrdiff_t width, const float *colors, float weight,
                           bool starts)
{
    ptrdiff_t x = 0;
#if WICK_LANES > 1
    for (; x + WICK_LANES / 4 <= width; x += WICK_LANES / 4) {
        int32_t places[WICK_LANES];
        WICK_UNROLL
        for (int i = 0; i < WICK_LANES / 4; i++) {
            places[4 * i] = 4 * cells[x + i];
        }
        wick_vf part = wick_vf_from_bits(wick_vu_gather_groups((const uint32_t *)colors, places)) * weight;
        wick_vf_store(sums + 4 * x, starts ? part : wick_vf_load(sums + 4 * x) + part);
    }
#endif
    for (ptrdiff_t i = 4 * x; i < 4 * width; i++) {
        float part = colors[4 * cells[i / 4] + i % 4] * weight;
        sums[i] = starts ? part : sums[i] + part;
    }
}

static const float *source_row(const wick_resampling *job, workspace *work, int y)
{
    const wick_grid *grid = job->grid;
    float *row = work->row;
    if (work->row_number == y) {
        return row;
    }
    work->row_number = y;
    if (!grid) {
        unpack_texels(row, job->from.texels + (size_t)y * 2 * job->from.width, job->from.width);
        return row;
    }
    const uint8_t *cells = grid->cells + y * grid->pitch;
    if (grid->colors) {
        add_cells(row, cells, grid->width, work->colors, 1, true);
    } else {
        convert_pixels(row, cells, grid->width, job->kind);
    }
    for (int i = 0; i < grid->overlay_count; i++) {
        lay_overlay(row, job, &grid->overlays[i], y);
    }
    return row;
}

static void sum_down(const wick_resampling *job, workspace *work, int y)
{
    wick_span span = wick_span_of(y, job->from.height, job->to.height);
    const int cell = 2 * job->to.height, count = 4 * job->from.width;
    float *sums = work->sums;
    for (int tap = 0; tap * cell < span.high; tap++) {
        int overlap = WICK_MIN(span.high, (tap + 1) * cell) - WICK_MAX(span.low, tap * cell);
        float weight = (float)overlap / (float)(span.high - span.low);
        if (is_indexed(job)) {
            add_cells(sums, job->grid->cells + (span.first + tap) * job->grid->pitch, job->from.width, work->colors,
                      weight, tap == 0);
            continue;
        }
        const float *row = source_row(job, work, span.first + tap);
        for (int i = 0; i < count; i += WICK_LANES) {
            wick_vf part = wick_vf_load(row + i) * weight;
            wick_vf_store(sums + i, tap > 0 ? wick_vf_load(sums + i) + part : part);
        }
    }
}

WICK_INLINE wick_texels sum_across(const wick_resampling *job, const workspace *work, int x)
{
    wick_vf low = wick_vi_to_float(wick_vi_load(work->low + x)), high = wick_vi_to_float(wick_vi_load(work->high + x));
    wick_vf share = 1.0f / (high - low), start = wick_vf_all(0.0f);
    wick_texels sum = {0};
    for (int tap = 0; tap < work->taps; tap++) {
        wick_vf end = start + (float)(2 * job->to.width);
        wick_vf overlap = wick_vf_min(high, end) - wick_vf_max(low, start);
        wick_vf weight = wick_vf_max(overlap, wick_vf_all(0.0f)) * share;
        wick_vu words[4];
        wick_vu_gather_quads((const uint32_t *)work->sums + 4 * tap, work->first + x, words);
        WICK_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            sum.channels[channel] += wick_vf_from_bits(words[channel]) * weight;
        }
        start = end;
    }
    return sum;
}

static workspace lay_out(const wick_resampling *job, void *scratch)
{
    int from = wick_resample_row_room(job->from.width), to = WICK_ROUND_UP(job->to.width, WICK_MAX_LANES);
    workspace work = {.colors = scratch, .row_number = -1};
    work.packed_colors = (uint32_t *)scratch + 4 * 256;
    work.row = work.colors + 6 * 256;
    work.sums = work.row + 4 * from;
    work.first = (int32_t *)(work.sums + 4 * from);
    work.low = work.first + to;
    work.high = work.low + to;
    memset(work.row, 0, 8 * sizeof(float) * from); // And the sums, as a short span reads on past their end.
    int32_t longest = 0;
    for (int x = 0; x < to; x++) {
        wick_span span = wick_span_of(WICK_MIN(x, job->to.width - 1), job->from.width, job->to.width);
        work.first[x] = 4 * span.first;
        work.low[x] = span.low;
        work.high[x] = span.high;
        longest = WICK_MAX(longest, span.high);
    }
    work.taps = (longest - 1) / (2 * job->to.width) + 1;
    if (job->grid && job->grid->colors) {
        convert_pixels(work.colors, (const uint8_t *)job->grid->colors, 256, job->kind);
    }
    return work;
}

// An image of the grid's own size needs no filter.
static void look_rows_up(const wick_resampling *job, const workspace *work, int first, int end)
{
    uint32_t *colors = work->packed_colors;
    for (int i = 0; i < 256; i += WICK_LANES) {
        pack_texels(colors + 2 * i, wick_texels_gather(work->colors + 4 * i, wick_vi_index()));
    }
    const size_t width = (size_t)job->to.width;
    for (int y = first; y < end; y++) {
        const uint8_t *cells = job->grid->cells + y * job->grid->pitch;
        uint32_t *to = job->to.texels + 2 * width * (size_t)y;
        WICK_UNROLL_TWICE
        for (size_t x = 0; x < width; x++) {
            memcpy(to + 2 * x, colors + 2 * (size_t)cells[x], 2 * sizeof *to);
        }
    }
}

static void resample_rows(const wick_resampling *job, int first, int end, void *scratch)
{
    workspace work = lay_out(job, scratch);
    const wick_surface *surface = job->surface;
    const int width = job->to.width;
    if (!surface && is_indexed(job) && width == job->from.width && job->to.height == job->from.height) {
        look_rows_up(job, &work, first, end);
        return;
    }
    for (int y = first; y < end; y++) {
        sum_down(job, &work, y);
        for (int x = 0; x < width; x += WICK_LANES) {
            wick_texels texels = sum_across(job, &work, x);
            if (surface) {
                wick_store_pixels((uint8_t *)surface->pixels + y * surface->pitch, x, width,
                                  wick_texels_show(texels, surface));
                continue;
            }
            // The next row may be another worker's.
            uint32_t *to = job->to.texels + 2 * ((size_t)y * width + x), rest[2 * WICK_LANES];
            pack_texels(width - x >= WICK_LANES ? to : rest, texels);
            if (width - x < WICK_LANES) {
                memcpy(to, rest, 2 * sizeof *to * (width - x));
            }
        }
    }
}

const wick_resample_kernels WICK_KERNEL(wick_resample_kernels) = {resample_rows};
