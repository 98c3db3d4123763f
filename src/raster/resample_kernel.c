#include "raster/resample.h"

// A worker's memory. Rows are padded to whole vectors.
typedef struct workspace {
    float *colors;               // The grid's 256, as texels.
    float *row, *sums;           // As wide as the source.
    int32_t *first, *low, *high; // Each column's span.
    int taps;                    // The most cells in a span.
    int row_number;              // Of the grid's row that `row` holds.
} workspace;

WICK_INLINE void store_texels(float *to, wick_texels texels)
{
    wick_vu_store_quads(to, wick_vf_bits(texels.channels[0]), wick_vf_bits(texels.channels[1]),
                        wick_vf_bits(texels.channels[2]), wick_vf_bits(texels.channels[3]));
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

static const float *source_row(const wick_resampling *job, workspace *work, int y)
{
    const wick_grid *grid = job->grid;
    if (!grid) {
        return job->from.texels + (size_t)y * 4 * job->from.width;
    }
    if (work->row_number == y) {
        return work->row;
    }
    work->row_number = y;
    const uint8_t *cells = grid->cells + y * grid->pitch;
    float *row = work->row;
    if (grid->colors) {
        const float *colors = work->colors;
        for (size_t x = 0, width = (size_t)grid->width; x < width; x++) {
            memcpy(row + 4 * x, colors + 4 * (size_t)cells[x], 4 * sizeof *row);
        }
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
        const float *row = source_row(job, work, span.first + tap);
        for (int i = 0; i < count; i += WICK_LANES) {
            wick_vf part = wick_vf_load(row + i) * weight;
            wick_vf_store(sums + i, tap > 0 ? wick_vf_load(sums + i) + part : part);
        }
    }
}

WICK_INLINE wick_texels sum_across(const wick_resampling *job, const workspace *work, int x)
{
    wick_vi first = wick_vi_load(work->first + x);
    wick_vf low = wick_vi_to_float(wick_vi_load(work->low + x)), high = wick_vi_to_float(wick_vi_load(work->high + x));
    wick_vf share = 1.0f / (high - low), start = wick_vf_all(0.0f);
    wick_texels sum = {0};
    for (int tap = 0; tap < work->taps; tap++) {
        wick_vf end = start + (float)(2 * job->to.width);
        wick_vf overlap = wick_vf_min(high, end) - wick_vf_max(low, start);
        wick_mask touches = wick_vf_less(start, high);
        wick_texels texels = wick_texels_gather(work->sums, (first + tap) & touches);
        wick_vf weight = wick_vf_where(touches, overlap * share);
        WICK_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            sum.channels[channel] += texels.channels[channel] * weight;
        }
        start = end;
    }
    return sum;
}

static workspace lay_out(const wick_resampling *job, void *scratch)
{
    int from = wick_resample_row_room(job->from.width), to = WICK_ROUND_UP(job->to.width, WICK_MAX_LANES);
    workspace work = {.colors = scratch, .row_number = -1};
    work.row = work.colors + 4 * 256;
    work.sums = work.row + 4 * from;
    work.first = (int32_t *)(work.sums + 4 * from);
    work.low = work.first + to;
    work.high = work.low + to;
    memset(work.row, 0, 4 * sizeof(float) * from);
    int32_t longest = 0;
    for (int x = 0; x < to; x++) {
        wick_span span = wick_span_of(WICK_MIN(x, job->to.width - 1), job->from.width, job->to.width);
        work.first[x] = span.first;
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

static void resample_rows(const wick_resampling *job, int first, int end, void *scratch)
{
    workspace work = lay_out(job, scratch);
    const wick_surface *surface = job->surface;
    const int width = job->to.width;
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
            float *to = job->to.texels + 4 * ((size_t)y * width + x), rest[4 * WICK_LANES];
            store_texels(width - x >= WICK_LANES ? to : rest, texels);
            if (width - x < WICK_LANES) {
                memcpy(to, rest, 4 * sizeof *to * (width - x));
            }
        }
    }
}

const wick_resample_kernels WICK_KERNEL(wick_resample_kernels) = {resample_rows};
