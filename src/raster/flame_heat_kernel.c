// From a flame's sprites to its sheets of heat.
#include "raster/flame_kernels.h"
#include "raster/sample.h"

// A vector of sprites in one sheet's cells. In a sprite, u runs from -1 to 1 across it, and v along it.
typedef struct footprints {
    int32_t left[WICK_LANES], right[WICK_LANES], top[WICK_LANES], bottom[WICK_LANES]; // Right and bottom are beyond.
    float u[WICK_LANES], v[WICK_LANES];                                               // At the top left cell.
    float u_by_x[WICK_LANES], u_by_y[WICK_LANES], v_by_x[WICK_LANES], v_by_y[WICK_LANES];
    float width[WICK_LANES], length[WICK_LANES];
    float values[WICK_FLAME_CHANNELS + 1][WICK_LANES];
} footprints;

// Scales a half-axis from pixels to cells and widens it. Returns the share of the new length that the old one is.
WICK_INLINE wick_vf widen(wick_vf *x, wick_vf *y, float to_cells, float *diameters)
{
    wick_vf squared = (*x * *x + *y * *y) * (to_cells * to_cells);
    wick_vf length = wick_vf_sqrt(squared), wider = wick_vf_sqrt(squared + WICK_FLAME_LEAST_SQUARED_RADIUS);
    wick_vf factor = wider / length;
    *x *= factor * to_cells;
    *y *= factor * to_cells;
    wick_vf_store(diameters, wider + wider);
    return length / wider;
}

// The first cell past `position`.
WICK_INLINE wick_vf next_cell(wick_vf position, int count)
{
    return wick_vf_floor(wick_vf_clamp(position + 1.0f, 0.0f, (float)count));
}

// Returns a bit for each lane whose sprite adds to the sheet.
WICK_INLINE unsigned find_footprints(footprints *prints, const wick_flame_sheet *sheet, const wick_screen *screen,
                                     bool round, size_t first)
{
    const wick_flame_plan *plan = sheet->plan;
    const wick_batch *batch = plan->layout.batch;
    wick_vf source_x = wick_flame_load(batch->source_x + first), source_z = wick_flame_load(batch->source_z + first);
    wick_vf age = wick_flame_load(batch->age + first);
    wick_vf depth = (source_x * plan->layout.depth_x + source_z * plan->layout.depth_z) +
                    (age * plan->layout.depth_age + plan->layout.depth_offset);
    depth = wick_vf_clamp(depth, 0.0f, (float)(plan->layout.sheets - 1));
    wick_vf share = wick_smoothstep(1.0f, 0.0f, wick_vf_abs(depth - (float)sheet->number));

    wick_hot_sprites sprites = wick_flame_project(batch, screen, first);
    wick_ellipses shape = sprites.shape;
    float to_cells = 1.0f / plan->layout.cell;
    wick_vf heat = sprites.heat * share;
    heat *= widen(&shape.across_x, &shape.across_y, to_cells, prints->width);
    heat *= widen(&shape.along_x, &shape.along_y, to_cells, prints->length);
    wick_vf_store(prints->values[WICK_FLAME_HEAT], heat);
    wick_vf_store(prints->values[WICK_FLAME_SOURCE_X], heat * source_x);
    wick_vf_store(prints->values[WICK_FLAME_AGE], heat * age);
    wick_vf_store(prints->values[WICK_FLAME_SOURCE_Z], heat * source_z);
    wick_vf_store(prints->values[WICK_FLAME_DISTANCE],
                  sheet->distances ? heat * (wick_flame_distances(screen, batch, first) - plan->layout.extent.distance)
                                   : heat);

    wick_vf x = (shape.x - plan->layout.left) * to_cells, y = (shape.y - plan->layout.top) * to_cells;
    wick_vf reach_x = wick_flame_reach(round, shape.across_x, shape.along_x);
    wick_vf reach_y = wick_flame_reach(round, shape.across_y, shape.along_y);
    wick_vf left = next_cell(x - reach_x, plan->layout.columns), right = next_cell(x + reach_x, plan->layout.columns);
    wick_vf top = next_cell(y - reach_y, plan->layout.rows), bottom = next_cell(y + reach_y, plan->layout.rows);
    wick_vi_store(prints->left, wick_vf_to_int(left));
    wick_vi_store(prints->right, wick_vf_to_int(right));
    wick_vi_store(prints->top, wick_vf_to_int(top));
    wick_vi_store(prints->bottom, wick_vf_to_int(bottom));

    wick_vf area = shape.across_x * shape.along_y - shape.across_y * shape.along_x, inverse = 1.0f / area;
    wick_vf u_by_x = shape.along_y * inverse, u_by_y = -shape.along_x * inverse;
    wick_vf v_by_x = -shape.across_y * inverse, v_by_y = shape.across_x * inverse;
    wick_vf_store(prints->u_by_x, u_by_x);
    wick_vf_store(prints->u_by_y, u_by_y);
    wick_vf_store(prints->v_by_x, v_by_x);
    wick_vf_store(prints->v_by_y, v_by_y);
    wick_vf_store(prints->u, (left - x) * u_by_x + (top - y) * u_by_y);
    wick_vf_store(prints->v, (left - x) * v_by_x + (top - y) * v_by_y);

    return wick_mask_bits(wick_vf_less(wick_vf_all(0x1p-40f), heat) & wick_vf_less(left, right) &
                          wick_vf_less(top, bottom) & wick_vf_less(wick_vf_all(0x1p-10f), wick_vf_abs(area)));
}

// Adds one sprite to the planes. `mipmaps` is NULL for a round one.
WICK_INLINE void splat(const footprints *prints, int lane, const wick_mipmaps *mipmaps, float *planes,
                       size_t plane_size, int stride, int channels)
{
    const wick_mipmap *level =
        mipmaps ? wick_choose_mipmap(mipmaps, 1.5f * prints->width[lane], 1.5f * prints->length[lane]) : NULL;
    int columns = prints->right[lane] - prints->left[lane], rows = prints->bottom[lane] - prints->top[lane];
    float u_by_y = prints->u_by_y[lane], v_by_y = prints->v_by_y[lane];

    for (int column = 0; column < columns; column += WICK_LANES) {
        wick_vf x = wick_vi_to_float(wick_vi_index() + column);
        wick_vf u = prints->u[lane] + x * prints->u_by_x[lane], v = prints->v[lane] + x * prints->v_by_x[lane];
        wick_vf values[WICK_FLAME_CHANNELS + 1];
        for (int channel = 0; channel < channels; channel++) {
            values[channel] =
                wick_vf_where(wick_mask_first(columns - column), wick_vf_all(prints->values[channel][lane]));
        }
        float *cell = planes + prints->top[lane] * stride + prints->left[lane] + column;
        for (int row = 0; row < rows; row++, cell += stride) {
            wick_vf alpha;
            if (mipmaps) {
                alpha = wick_sample_alpha(level, mipmaps->channels, u, v);
            } else {
                alpha = wick_vf_max(1.0f - (u * u + v * v), wick_vf_all(0.0f));
                alpha *= alpha;
            }
            for (int channel = 0; channel < channels; channel++) {
                float *sum = cell + channel * plane_size;
                wick_vf_store(sum, wick_vf_load(sum) + alpha * values[channel]);
            }
            u += u_by_y;
            v += v_by_y;
        }
    }
}

WICK_INLINE void splat_all(const wick_flame_sheet *sheet, const wick_screen *screen, const wick_mipmaps *mipmaps,
                           float *planes)
{
    const wick_flame_plan *plan = sheet->plan;
    size_t plane_size = wick_flame_plane_size(plan);
    for (size_t first = 0; first < plan->layout.batch->count; first += WICK_LANES) {
        footprints prints;
        unsigned lanes = find_footprints(&prints, sheet, screen, !mipmaps, first);

        // Listing the lanes first spares the processor a branch for each that it could not predict.
        int list[WICK_LANES], count = 0;
        for (int lane = 0; lane < WICK_LANES; lane++) {
            list[count] = lane;
            count += (int)(lanes >> lane & 1U);
        }
        for (int i = 0; i < count; i++) {
            if (sheet->distances) {
                splat(&prints, list[i], mipmaps, planes, plane_size, plan->stride, WICK_FLAME_CHANNELS + 1);
            } else {
                splat(&prints, list[i], mipmaps, planes, plane_size, plan->stride, WICK_FLAME_CHANNELS);
            }
        }
    }
}

// A box of three, applied twice, along one axis.
WICK_INLINE wick_vf blur(const float *center, ptrdiff_t step)
{
    wick_vf inner = wick_vf_load(center - step) + wick_vf_load(center + step);
    wick_vf outer = wick_vf_load(center - 2 * step) + wick_vf_load(center + 2 * step);
    return (wick_vf_load(center) * 3.0f + (inner + inner) + outer) * (1.0f / 9.0f);
}

// Stores how far the noise displaces a vector of cells. `strength` is from 0 to 1.
WICK_INLINE void store_warp(float *offsets, const wick_flame_plan *plan, const wick_vf gas[WICK_FLAME_CHANNELS],
                            wick_vf strength)
{
    const wick_flame *flame = plan->layout.batch->flame;
    wick_vf x = wick_vf_all(0.0f), y = x;
    for (int axis = 0; axis < 3; axis++) {
        wick_vf noise = wick_flame_noise(flame, gas, 1.0f, 4, (uint32_t)axis);
        x += noise * plan->layout.warp_x[axis];
        y += noise * plan->layout.warp_y[axis];
    }
    strength *= wick_flame_unrest(flame, gas[WICK_FLAME_AGE]);
    x = wick_vf_clamp(x, -WICK_FLAME_LONGEST_WARP, WICK_FLAME_LONGEST_WARP) * strength;
    y = wick_vf_clamp(y, -WICK_FLAME_LONGEST_WARP, WICK_FLAME_LONGEST_WARP) * strength;
    wick_vu_store_pairs(offsets, wick_vf_bits(x), wick_vf_bits(y));
}

// Turns one row of sums into cells and offsets. `lines` has been blurred down the columns already.
static wick_flame_span resolve_row(const wick_flame_sheet *sheet, int row, const float *heat, const float *lines,
                                   size_t line_size)
{
    const wick_flame_plan *plan = sheet->plan;
    float *cells = sheet->cells + (size_t)row * plan->stride * WICK_FLAME_CHANNELS;
    float *offsets = sheet->offsets + (size_t)row * plan->stride * 2;
    // The blur leaves a cell a ninth of its heat, so one that is below this is cold. It is not warped, and stays so.
    float faint = 0.1f * plan->layout.coldest;
    wick_flame_span span = {0, 0};

    for (int column = 0; column < plan->stride; column += WICK_LANES) {
        wick_vf weight = blur(lines + column, 1), inverse = 1.0f / (weight + 0.001f);
        wick_vf gas[WICK_FLAME_CHANNELS] = {wick_vf_load(heat + column)};
        for (int channel = 1; channel < WICK_FLAME_CHANNELS; channel++) {
            gas[channel] = blur(lines + channel * line_size + column, 1) * inverse;
        }
        wick_flame_store_quads(cells + column * WICK_FLAME_CHANNELS, gas);
        if (sheet->distances) {
            wick_vf_store(sheet->distances + (size_t)row * plan->stride + column,
                          blur(lines + WICK_FLAME_DISTANCE * line_size + column, 1) * inverse);
        }

        unsigned warm = wick_mask_bits(wick_vf_less(wick_vf_all(faint), weight));
        if (!warm) {
            memset(offsets + 2 * column, 0, 2 * sizeof(wick_vf));
            continue;
        }
        store_warp(offsets + 2 * column, plan, gas, wick_smoothstep(faint, 10.0f * faint, weight));
        int first = 0, end = WICK_LANES;
        while (!(warm >> first & 1U)) {
            first++;
        }
        while (!(warm >> (end - 1) & 1U)) {
            end--;
        }
        wick_flame_span_include(&span, (wick_flame_span){column + first, column + end});
    }
    return span;
}

static void fill(wick_flame_sheet *sheet, const wick_screen *screen, float *scratch)
{
    const wick_flame_plan *plan = sheet->plan;
    size_t plane_size = wick_flame_plane_size(plan), line_size = (size_t)plan->stride + 2 * WICK_MAX_LANES;
    memset(scratch, 0, wick_flame_scratch_size(plan) * sizeof *scratch);
    float *planes = scratch + WICK_FLAME_BLUR_REACH * plan->stride;
    float *lines = scratch + plan->summed * plane_size + WICK_MAX_LANES;

    if (wick_flame_is_round(plan->layout.batch)) {
        splat_all(sheet, screen, NULL, planes);
    } else {
        splat_all(sheet, screen, wick_texture_mipmaps(plan->layout.batch->texture), planes);
    }

    sheet->columns = sheet->rows = (wick_flame_span){0, 0};
    for (int row = 0; row < plan->layout.rows; row++) {
        const float *sums = planes + row * plan->stride;
        for (int channel = 0; channel < plan->summed; channel++) {
            for (int column = 0; column < plan->stride; column += WICK_LANES) {
                wick_vf_store(lines + channel * line_size + column,
                              blur(sums + channel * plane_size + column, plan->stride));
            }
        }
        wick_flame_span span = sheet->spans[row] = resolve_row(sheet, row, sums, lines, line_size);
        if (span.first < span.end) {
            wick_flame_span_include(&sheet->columns, span);
            wick_flame_span_include(&sheet->rows, (wick_flame_span){row, row + 1});
        }
    }
}

const wick_flame_heat_kernels WICK_KERNEL(wick_flame_heat_kernels) = {fill};
