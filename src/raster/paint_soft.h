// Soft sprites: (1 - d²)², computed at each pixel's center.
#ifndef WICK_RASTER_PAINT_SOFT_H
#define WICK_RASTER_PAINT_SOFT_H

#include "raster/paint.h"

// The total of a soft sprite whose half-axes are 1.
#define WICK_SOFT_TOTAL 1.04719755f

// A sprite that fits a window of this size is painted without looking for its outline.
#define WICK_WINDOW_SIZE WICK_MAX_BLOCK_WIDTH

// At x and y from the center, 1 - d² is 1 - (y × y_scale)² - (x × x_scale - y × shear)².
typedef struct wick_softs {
    wick_vf x, y, x_scale, y_scale, shear;
    wick_vf reach_x, reach_y;
    wick_vf color[WICK_PLANE_COUNT];
    wick_spans columns, rows;
    bool round;
    unsigned fits_window, fits_half_window; // A bit for each lane.

    wick_vi window_at;
    wick_vf window_x; // Of its first column, from the center.
    float window_rests[WICK_WINDOW_SIZE][WICK_LANES], window_shifts[WICK_WINDOW_SIZE][WICK_LANES];
} wick_softs;

WICK_INLINE wick_vf wick_one_less_square(wick_vf value)
{
    return 1.0f - value * value;
}

// From 1 - d².
WICK_INLINE wick_vf wick_soft_profile(wick_vf inside)
{
    inside = wick_vf_max(inside, wick_vf_all(0.0f));
    return inside * inside;
}

WICK_INLINE wick_vf wick_soft_weight(wick_vf scaled_x, wick_vf rest, wick_vf shift)
{
    wick_vf across = scaled_x - shift;
    return wick_soft_profile(rest - across * across);
}

// How far a disc reaches one way, within a tile of `size` pixels the other way, along which it is at `center`.
WICK_INLINE wick_vf wick_reach_within(wick_vf radius, wick_vf center, int size)
{
    wick_vf outside = center - wick_vf_clamp(center, 0.0f, (float)(size - 1));
    return wick_vf_sqrt(wick_vf_max((radius - outside) * (radius + outside), wick_vf_all(0.0f)));
}

// The weights of a sprite up to four pixels wide add up to a different sum wherever it lies. This factor evens it out.
WICK_INLINE wick_vf wick_soft_correction(const wick_softs *softs)
{
    wick_vf left = wick_vf_floor(softs->x) - 1.0f - softs->x, top = wick_vf_floor(softs->y) - 1.0f - softs->y;
    wick_vf sum = wick_vf_all(0.0f);
    for (int row = 0; row < 4; row++) {
        wick_vf y = top + (float)row, rest = wick_one_less_square(y * softs->y_scale);
        for (int column = 0; column < 4; column++) {
            sum += wick_soft_weight((left + (float)column) * softs->x_scale, rest, y * softs->shear);
        }
    }
    return WICK_SOFT_TOTAL / (wick_vf_max(sum, wick_vf_all(0.25f)) * softs->x_scale * softs->y_scale);
}

// The same for a longer sprite that is thin along x or y. Its sum is a wave in that coordinate, whose height is the
// sprite's spectrum at one cycle a pixel: a Bessel function of its reach, which this follows closely enough.
WICK_INLINE wick_vf wick_thin_correction(const wick_softs *softs)
{
    wick_mask upright = wick_vf_less(softs->reach_x, softs->reach_y);
    wick_vf reach = wick_vf_clamp(wick_vf_min(softs->reach_x, softs->reach_y), WICK_THINNEST_RADIUS, 4.0f);
    wick_vf height = wick_sin((reach - WICK_THINNEST_RADIUS) * 0.95f) * -0.132f / (reach * reach * reach * reach);
    wick_vf correction = 1.0f / (1.0f + height * wick_cos(wick_vf_select(upright, softs->x, softs->y)));
    return wick_vf_select(wick_vf_less(reach, wick_vf_all(2.0f)), correction, wick_vf_all(1.0f));
}

WICK_INLINE wick_vi wick_window_start(wick_vi first, int size)
{
    wick_vi last = wick_vi_all(size - WICK_WINDOW_SIZE);
    return wick_vi_select(wick_vi_less(first, last), first, last);
}

WICK_INLINE void wick_prepare_windows(wick_softs *softs)
{
    wick_vi left = wick_window_start(softs->columns.first, WICK_TILE_WIDTH);
    wick_vi top = wick_window_start(softs->rows.first, WICK_TILE_HEIGHT);
    wick_mask narrow = wick_vi_less(softs->columns.end, left + (WICK_WINDOW_SIZE + 1));
    softs->fits_window = wick_mask_bits(narrow & wick_vi_less(softs->rows.end, top + (WICK_WINDOW_SIZE + 1)));
    wick_mask small = wick_vf_at_most(softs->reach_y, wick_vf_all(WICK_WINDOW_SIZE / 4.0f));
    softs->fits_half_window =
        wick_mask_bits(narrow & small & wick_vi_less(softs->rows.end, top + (WICK_WINDOW_SIZE / 2 + 1)));
    softs->window_at = top * WICK_TILE_WIDTH + left;
    softs->window_x = wick_vi_to_float(left) - softs->x;
    wick_vf first_y = wick_vi_to_float(top) - softs->y;
    for (int row = 0; row < WICK_WINDOW_SIZE; row++) {
        wick_vf y = first_y + (float)row;
        wick_vf_store(softs->window_rests[row], wick_one_less_square(y * softs->y_scale));
        wick_vf_store(softs->window_shifts[row], y * softs->shear);
    }
}

WICK_INLINE void wick_prepare_softs(wick_softs *softs, wick_sprites sprites, bool round)
{
    wick_vf gain;
    if (round) {
        softs->reach_x = softs->reach_y = wick_round_reach(sprites.across_x);
        softs->x_scale = softs->y_scale = 1.0f / softs->reach_x;
        softs->shear = wick_vf_all(0.0f);
        gain = sprites.across_x * softs->x_scale;
        gain *= gain;
    } else {
        gain = wick_widen(&sprites, WICK_THINNEST_RADIUS);
        softs->reach_x = wick_vf_sqrt(sprites.across_x * sprites.across_x + sprites.along_x * sprites.along_x);
        softs->reach_y = wick_vf_sqrt(sprites.across_y * sprites.across_y + sprites.along_y * sprites.along_y);
        softs->reach_y = wick_vf_max(softs->reach_y, wick_vf_all(0x1p-4f));
        wick_vf per_area = 1.0f / wick_vf_max(wick_vf_abs(wick_quarter_area(&sprites)), wick_vf_all(0x1p-4f));
        softs->y_scale = 1.0f / softs->reach_y;
        softs->x_scale = softs->reach_y * per_area;
        softs->shear =
            (sprites.across_x * sprites.across_y + sprites.along_x * sprites.along_y) * softs->y_scale * per_area;
    }
    softs->x = sprites.x;
    softs->y = sprites.y;

    wick_mask small = wick_vf_at_most(wick_vf_max(softs->reach_x, softs->reach_y), wick_vf_all(2.0f));
    wick_vf correction = round ? wick_vf_all(1.0f) : wick_thin_correction(softs);
    if (wick_mask_bits(small)) {
        correction = wick_vf_select(small, wick_soft_correction(softs), correction);
    }
    gain = wick_vf_min(gain * correction, 1.0f / sprites.color[WICK_COVERAGE]);
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        softs->color[plane] = sprites.color[plane] * gain;
    }
    softs->round = round;
    wick_vf reach_x = softs->reach_x, reach_y = softs->reach_y;
    wick_mask large = wick_vf_less(wick_vf_all(WICK_WINDOW_SIZE), reach_x);
    if (round && wick_mask_bits(large)) {
        reach_x = wick_vf_select(large, wick_reach_within(reach_x, sprites.y, WICK_TILE_HEIGHT), reach_x);
        reach_y = wick_vf_select(large, wick_reach_within(reach_y, sprites.x, WICK_TILE_WIDTH), reach_y);
    }
    softs->columns = wick_find_spans(sprites.x - reach_x, sprites.x + reach_x, WICK_TILE_WIDTH);
    softs->rows = wick_find_spans(sprites.y - reach_y, sprites.y + reach_y, WICK_TILE_HEIGHT);
    wick_prepare_windows(softs);
}

WICK_INLINE void wick_blend_weight(wick_tile *tile, ptrdiff_t at, wick_color color, wick_vf weight, bool covering,
                                   const wick_veil *veil)
{
    weight = veil ? weight * wick_veil_at(tile, at, *veil) : weight;
    wick_blend_block(tile, at, (wick_vf[]){weight * color.r, weight * color.g, weight * color.b, weight * color.a},
                     covering);
}

WICK_INLINE void wick_paint_soft_window(wick_tile *tile, const wick_softs *softs, int lane, int rows, bool round,
                                        bool covering, const wick_veil *veil)
{
    wick_color color = wick_lane_color(softs->color, lane);
    ptrdiff_t at = WICK_LANE(softs->window_at, lane);
    for (int column = 0; column < WICK_WINDOW_SIZE; column += WICK_BLOCK_WIDTH) {
        wick_vf x = (wick_block_columns(column) + wick_lane(&softs->window_x, lane)) * wick_lane(&softs->x_scale, lane);
        WICK_UNROLL
        for (int row = 0; row < rows; row += WICK_BLOCK_HEIGHT) {
            wick_vf weight = wick_soft_weight(x, wick_block_rows(&softs->window_rests[row][lane], WICK_LANES),
                                              round ? wick_vf_all(0.0f)
                                                    : wick_block_rows(&softs->window_shifts[row][lane], WICK_LANES));
            wick_blend_weight(tile, at + row * WICK_TILE_WIDTH + column, color, weight, covering, veil);
        }
    }
}

// Within a strip, an ellipse is highest and lowest at the places nearest to its own top and bottom.
WICK_INLINE void wick_find_soft_strips(wick_strips *strips, const wick_softs *softs, int lane)
{
    float x = wick_lane(&softs->x, lane), y = wick_lane(&softs->y, lane), reach_y = wick_lane(&softs->reach_y, lane);
    float x_scale = wick_lane(&softs->x_scale, lane), lean = wick_lane(&softs->shear, lane) * reach_y;
    float squared_width = 1.0f + lean * lean, height = reach_y / squared_width;
    for (int first = 0; first < WICK_STRIP_COUNT; first += WICK_LANES) {
        wick_vf middle = (wick_strip_middles(first) - x) * x_scale;
        wick_vf left = middle - 0.5f * (WICK_STRIP_WIDTH - 1) * x_scale;
        wick_vf right = middle + 0.5f * (WICK_STRIP_WIDTH - 1) * x_scale;
        wick_vf high = wick_vf_min(wick_vf_max(left, wick_vf_all(-lean)), right);
        wick_vf low = wick_vf_min(wick_vf_max(left, wick_vf_all(lean)), right);
        wick_vf above = wick_vf_sqrt(wick_vf_max(squared_width - high * high, wick_vf_all(0.0f)));
        wick_vf below = wick_vf_sqrt(wick_vf_max(squared_width - low * low, wick_vf_all(0.0f)));
        wick_set_strips(strips, first, (high * lean - above) * height + y, (low * lean + below) * height + y);
    }
}

WICK_INLINE void wick_paint_soft_strips(wick_tile *tile, const wick_softs *softs, int lane, bool covering,
                                        const wick_veil *veil)
{
    wick_strips strips;
    wick_find_soft_strips(&strips, softs, lane);
    float rests[WICK_TILE_HEIGHT], shifts[WICK_TILE_HEIGHT];
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_LANES) {
        wick_vf y = wick_vi_to_float(wick_vi_index() + row) - wick_lane(&softs->y, lane);
        wick_vf_store(rests + row, wick_one_less_square(y * wick_lane(&softs->y_scale, lane)));
        wick_vf_store(shifts + row, y * wick_lane(&softs->shear, lane));
    }

    wick_color color = wick_lane_color(softs->color, lane);
    int end = WICK_ROUND_UP(WICK_LANE(softs->columns.end, lane), WICK_STRIP_WIDTH);
    for (int column = WICK_LANE(softs->columns.first, lane) & -WICK_STRIP_WIDTH; column < end;
         column += WICK_BLOCK_WIDTH) {
        wick_vf x = (wick_block_columns(column) - wick_lane(&softs->x, lane)) * wick_lane(&softs->x_scale, lane);
        ptrdiff_t strip = column / WICK_STRIP_WIDTH, bottom = strips.bottom[strip];
        for (ptrdiff_t pair = strips.top[strip]; pair < bottom; pair += WICK_MAX_BLOCK_HEIGHT) {
            WICK_UNROLL
            for (int step = 0; step < WICK_MAX_BLOCK_HEIGHT; step += WICK_BLOCK_HEIGHT) {
                ptrdiff_t row = pair + step;
                wick_vf weight = wick_soft_weight(x, wick_block_rows(rests + row, 1), wick_block_rows(shifts + row, 1));
                wick_blend_weight(tile, row * WICK_TILE_WIDTH + column, color, weight, covering, veil);
            }
        }
    }
}

// A disc fills most of the box around its part of a tile, and vectors along one row are the fastest thing to paint.
WICK_INLINE void wick_paint_soft_box(wick_tile *tile, const wick_softs *softs, int lane, bool covering,
                                     const wick_veil *veil)
{
    float rests[WICK_TILE_HEIGHT];
    const float scale = wick_lane(&softs->x_scale, lane);
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_LANES) {
        wick_vf y = wick_vi_to_float(wick_vi_index() + row) - wick_lane(&softs->y, lane);
        wick_vf_store(rests + row, wick_one_less_square(y * scale));
    }

    const wick_color color = wick_lane_color(softs->color, lane);
    const int left = WICK_LANE(softs->columns.first, lane) & -WICK_STRIP_WIDTH;
    const int right = WICK_ROUND_UP(WICK_LANE(softs->columns.end, lane), WICK_STRIP_WIDTH);
    const ptrdiff_t top = WICK_LANE(softs->rows.first, lane) & -WICK_MAX_BLOCK_HEIGHT,
                    bottom = WICK_LANE(softs->rows.end, lane);
    for (int column = left & -WICK_LANES; column < right; column += WICK_LANES) {
        wick_vf x = (wick_vi_to_float(wick_vi_index() + column) - wick_lane(&softs->x, lane)) * scale;
        wick_vf square = wick_vf_select(wick_columns_between(column, left, right), x * x, wick_vf_all(1.0f));
        for (ptrdiff_t pair = top; pair < bottom; pair += WICK_MAX_BLOCK_HEIGHT) {
            WICK_UNROLL
            for (ptrdiff_t row = pair; row < pair + WICK_MAX_BLOCK_HEIGHT; row++) {
                const ptrdiff_t at = row * WICK_TILE_WIDTH + column;
                wick_vf weight = wick_soft_profile(rests[row] - square);
                weight = veil ? weight * wick_veil_along(tile, at, *veil) : weight;
                wick_blend_along(tile, at,
                                 (wick_vf[]){weight * color.r, weight * color.g, weight * color.b, weight * color.a},
                                 covering);
            }
        }
    }
}

// `veil` is NULL if no solid is near.
WICK_INLINE void wick_paint_soft(wick_tile *tile, const wick_softs *softs, int lane, bool covering,
                                 const wick_veil *veil)
{
    if (softs->fits_half_window >> lane & 1) {
        wick_paint_soft_window(tile, softs, lane, WICK_WINDOW_SIZE / 2, false, covering, veil);
    } else if (softs->fits_window >> lane & 1) {
        wick_paint_soft_window(tile, softs, lane, WICK_WINDOW_SIZE, false, covering, veil);
    } else if (softs->round) {
        wick_paint_soft_box(tile, softs, lane, covering, veil);
    } else {
        wick_paint_soft_strips(tile, softs, lane, covering, veil);
    }
}

#endif
