// From a sheet of heat to light. Heat and noise are worked out at nodes a few pixels apart. They are interpolated
// before the noise is folded and the threshold applied, so ridges and edges are as sharp as the pixels allow.
#include "base/lanes_gather.h"
#include "raster/flame_kernels.h"

// A tile is shaded in bands, each this many nodes high, so that a band's nodes fit on a small stack.
#define BAND_STEPS 8
#define BAND_NODES ((WICK_TILE_WIDTH + 1) * (BAND_STEPS + 1))

// A node is its heat and three octaves of noise.
#define NODE_CHANNELS 4

typedef struct band {
    int left, top; // The first node is at the center of this pixel of the tile.
    int columns, rows;
    float nodes[(BAND_NODES + WICK_MAX_LANES) * NODE_CHANNELS];
} band;

// Lane i of values[k] becomes table[index[i] + k].
WICK_INLINE void gather(const void *table, const int32_t *index, wick_vf values[4])
{
    wick_vu words[4];
    wick_vu_gather_quads(table, index, words);
    for (int i = 0; i < 4; i++) {
        values[i] = wick_vf_from_bits(words[i]);
    }
}

// Moves a point, given in cells, by the sheet's offsets.
WICK_INLINE void warp(const wick_flame_sheet *sheet, wick_vf *x, wick_vf *y)
{
    const wick_flame_plan *plan = sheet->plan;
    *x = wick_vf_clamp(*x, 0.0f, (float)(plan->columns - 2));
    *y = wick_vf_clamp(*y, 0.0f, (float)(plan->rows - 2));
    wick_vi column = wick_vf_to_int(*x), row = wick_vf_to_int(*y);
    wick_vf right_share = *x - wick_vi_to_float(column), lower_share = *y - wick_vi_to_float(row);

    int32_t index[WICK_LANES];
    wick_vi_store(index, (row * plan->stride + column) * 2);
    wick_vf upper[4], lower[4], offsets[4];
    gather(sheet->offsets, index, upper);
    gather(sheet->offsets + 2 * plan->stride, index, lower);
    for (int i = 0; i < 4; i++) {
        offsets[i] = wick_mix(upper[i], lower[i], lower_share);
    }
    *x += wick_mix(offsets[0], offsets[2], right_share);
    *y += wick_mix(offsets[1], offsets[3], right_share);
}

// The shares of three cells in a quadratic B-spline. Returns the first of them.
WICK_INLINE wick_vi spline(wick_vf position, int count, wick_vf shares[3])
{
    position = wick_vf_clamp(position - 0.5f, 0.0f, (float)(count - 3));
    wick_vi first = wick_vf_to_int(position);
    wick_vf t = position - wick_vi_to_float(first);
    shares[0] = 0.5f * (1.0f - t) * (1.0f - t);
    shares[2] = 0.5f * t * t;
    shares[1] = 1.0f - (shares[0] + shares[2]);
    return first;
}

// A bilinear read would show the cells as facets, which crawl when the flame or the camera moves.
WICK_INLINE void read_gas(const wick_flame_sheet *sheet, wick_vf x, wick_vf y, wick_vf gas[WICK_FLAME_CHANNELS])
{
    const wick_flame_plan *plan = sheet->plan;
    wick_vf across[3], down[3];
    wick_vi column = spline(x, plan->columns, across), row = spline(y, plan->rows, down);
    int32_t index[WICK_LANES];
    wick_vi_store(index, (row * plan->stride + column) * WICK_FLAME_CHANNELS);
    for (int channel = 0; channel < WICK_FLAME_CHANNELS; channel++) {
        gas[channel] = wick_vf_all(0.0f);
    }
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            wick_vf cell[WICK_FLAME_CHANNELS], share = across[i] * down[j];
            gather(sheet->cells + (j * plan->stride + i) * WICK_FLAME_CHANNELS, index, cell);
            for (int channel = 0; channel < WICK_FLAME_CHANNELS; channel++) {
                gas[channel] += cell[channel] * share;
            }
        }
    }
}

static void fill_nodes(band *area, const wick_flame_sheet *sheet, const wick_tile *tile)
{
    static const struct {
        float across;
        int along;
    } octaves[3] = {{1.0f, 1}, {2.1f, 2}, {4.6f, 4}};

    const wick_flame_plan *plan = sheet->plan;
    const wick_flame *flame = plan->batch->flame;
    float to_cells = 1.0f / plan->cell, to_rows = 1.0f / (float)area->columns, step = (float)plan->node_step;

    for (int first = 0; first < area->columns * area->rows; first += WICK_LANES) {
        wick_vf number = wick_vi_to_float(wick_vi_index() + first);
        wick_vf row = wick_vi_to_float(wick_vf_to_int((number + 0.5f) * to_rows));
        wick_vf column = number - row * (float)area->columns;
        wick_vf x = (column * step + ((float)(tile->left + area->left) + 0.5f) - plan->left) * to_cells;
        wick_vf y = (row * step + wick_tile_y(tile, area->top) - plan->top) * to_cells;
        wick_vf gas[WICK_FLAME_CHANNELS];
        warp(sheet, &x, &y);
        read_gas(sheet, x, y, gas);

        wick_vf node[NODE_CHANNELS] = {gas[WICK_FLAME_HEAT]};
        wick_mask warm = wick_vf_less(wick_vf_all(0.2f * plan->coldest), gas[WICK_FLAME_HEAT]);
        if (wick_mask_bits(warm)) {
            wick_vf unrest = wick_vf_where(warm, wick_flame_unrest(flame, gas[WICK_FLAME_AGE]));
            for (int i = 0; i < 3 && plan->octaves[i] > 0.0f; i++) {
                wick_vf noise = wick_flame_noise(flame, gas, octaves[i].across, octaves[i].along, (uint32_t)(3 + i));
                node[1 + i] = noise * unrest * plan->octaves[i];
            }
        }
        wick_flame_store_quads(area->nodes + first * NODE_CHANNELS, node);
    }
}

WICK_INLINE void shade_pixels(wick_tile *tile, int column, int row, const wick_flame *flame, const wick_color *palette,
                              const wick_vf node[NODE_CHANNELS], wick_mask inside)
{
    wick_vf fold = (1.0f - wick_vf_abs(node[1])) - (wick_vf_abs(node[2]) + wick_vf_abs(node[3]));
    wick_vf heat = wick_vf_where(inside, node[0] * wick_exp(fold * flame->ridges));
    wick_vf excess = wick_vf_clamp(heat - flame->threshold, 0.0f, 1e9f);
    if (!wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), excess))) {
        return;
    }
    wick_vf light = wick_smoothstep(0.0f, WICK_MAX(0.4f * flame->threshold, 1e-6f), excess) * flame->brightness;
    wick_vf entry = (1.0f - wick_exp(excess * -0.25f)) * (WICK_PALETTE_SIZE - 1);
    int32_t index[WICK_LANES];
    wick_vi_store(index, wick_vf_to_int(entry + 0.5f) * 4);
    wick_vf color[4];
    gather(palette, index, color);
    wick_tile_add_light(tile, column, row, color[0] * light, color[1] * light, color[2] * light);
}

// Interpolates one row of nodes at a vector of pixels.
WICK_INLINE void read_nodes(const float *nodes, const int32_t *index, wick_vf right_share,
                            wick_vf values[NODE_CHANNELS])
{
    wick_vf right[NODE_CHANNELS];
    gather(nodes, index, values);
    gather(nodes + NODE_CHANNELS, index, right);
    for (int i = 0; i < NODE_CHANNELS; i++) {
        values[i] = wick_mix(values[i], right[i], right_share);
    }
}

static void shade_band(const band *area, const wick_flame_plan *plan, wick_tile *tile)
{
    const wick_flame flame = *plan->batch->flame;
    const wick_color *palette = wick_palette_colors(flame.palette);
    int step = plan->node_step, width = (area->columns - 1) * step;
    float to_nodes = 1.0f / (float)step;

    for (int column = area->left / WICK_LANES * WICK_LANES; column < area->left + width; column += WICK_LANES) {
        wick_vi pixel = wick_vi_index() + (column - area->left);
        wick_mask inside = wick_vi_less(wick_vi_all(-1), pixel) & wick_vi_less(pixel, wick_vi_all(width));
        wick_vf position = wick_vi_to_float(pixel & inside) * to_nodes;
        wick_vi left = wick_vf_to_int(position);
        wick_vf right_share = position - wick_vi_to_float(left);
        int32_t index[WICK_LANES];
        wick_vi_store(index, left * NODE_CHANNELS);

        wick_vf upper[NODE_CHANNELS], lower[NODE_CHANNELS];
        read_nodes(area->nodes, index, right_share, lower);
        for (int row = 1; row < area->rows; row++) {
            memcpy(upper, lower, sizeof upper);
            read_nodes(area->nodes + row * area->columns * NODE_CHANNELS, index, right_share, lower);
            if (!wick_mask_bits(inside & wick_vf_less(wick_vf_all(plan->coldest), wick_vf_max(upper[0], lower[0])))) {
                continue;
            }
            for (int i = 0; i < step; i++) {
                wick_vf node[NODE_CHANNELS];
                for (int channel = 0; channel < NODE_CHANNELS; channel++) {
                    node[channel] = wick_mix(upper[channel], lower[channel], wick_vf_all((float)i * to_nodes));
                }
                shade_pixels(tile, column, area->top + (row - 1) * step + i, &flame, palette, node, inside);
            }
        }
    }
}

// The tile's columns that the sheet can light, in `height` of its rows from `top`.
static wick_flame_span lit_columns(const wick_flame_sheet *sheet, const wick_tile *tile, int top, int height)
{
    const wick_flame_plan *plan = sheet->plan;
    float first = (wick_tile_y(tile, top) - plan->top) / plan->cell - 1.0f;
    float end = (wick_tile_y(tile, top + height) - plan->top) / plan->cell + 2.0f;
    wick_flame_span cells = {0, 0};
    for (int row = WICK_MAX((int)first, sheet->rows.first); row < WICK_MIN((int)end, sheet->rows.end); row++) {
        wick_flame_span_include(&cells, sheet->spans[row]);
    }
    if (cells.first >= cells.end) {
        return cells;
    }
    return wick_flame_pixels_of(cells, plan->left - (float)tile->left, plan->cell,
                                (wick_flame_span){0, WICK_TILE_WIDTH});
}

static void shade(const wick_flame_sheet *sheet, wick_tile *tile)
{
    int step = sheet->plan->node_step, height = WICK_MIN(BAND_STEPS * step, WICK_TILE_HEIGHT);
    for (int top = 0; top < WICK_TILE_HEIGHT; top += height) {
        wick_flame_span lit = lit_columns(sheet, tile, top, height);
        if (lit.first >= lit.end) {
            continue;
        }
        band area;
        area.left = lit.first / step * step;
        area.top = top;
        area.columns = (lit.end - area.left + step - 1) / step + 1;
        area.rows = height / step + 1;
        fill_nodes(&area, sheet, tile);
        shade_band(&area, sheet->plan, tile);
    }
}

const wick_flame_shade_kernels WICK_KERNEL(wick_flame_shade_kernels) = {shade};
