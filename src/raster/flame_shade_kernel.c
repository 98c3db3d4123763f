// From a sheet of heat to light. Heat and noise are worked out at nodes a few pixels apart. They are interpolated
// before the noise is folded and the threshold applied, so ridges and edges are as sharp as the pixels allow.
#include "base/lanes_gather.h"
#include "raster/flame_kernels.h"

// A tile is shaded in bands, each this many nodes high, so that a band's nodes fit on a small stack.
#define BAND_STEPS 8
#define BAND_NODES ((WICK_TILE_WIDTH + 1) * (BAND_STEPS + 1))

#define OCTAVE_COUNT 3

static const struct {
    float across[OCTAVE_COUNT];
    int along[OCTAVE_COUNT];
    float strength[OCTAVE_COUNT];
} octaves = {{WICK_FLAME_OCTAVES_ACROSS}, {WICK_FLAME_OCTAVES_ALONG}, {WICK_FLAME_OCTAVES_STRENGTH}};

// A node is its heat, and then each octave of noise.
#define NODE_CHANNELS (1 + OCTAVE_COUNT)

#define VECTORS_AT_ONCE 10

typedef struct band {
    int left, top; // The first node is at the center of this pixel of the tile.
    int columns, rows;
    float nodes[(BAND_NODES + WICK_MAX_LANES) * NODE_CHANNELS];
    float kindling[BAND_NODES + 2 * WICK_MAX_LANES]; // For each node, the share of its light that gas of its age gives.
} band;

// The nodes, interpolated at a vector of pixels.
typedef struct pixels {
    wick_vf heat, noise[3], kindling;
} pixels;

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
    *x = wick_vf_clamp(*x, 0.0f, (float)(plan->layout.columns - 2));
    *y = wick_vf_clamp(*y, 0.0f, (float)(plan->layout.rows - 2));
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

// Where a point falls among three cells in a row. A bilinear read would show the cells as facets, which crawl when
// the flame or the camera moves, so they are read through a quadratic B-spline.
typedef struct spline {
    wick_vi first;
    wick_vf t, half_t2;
} spline;

WICK_INLINE spline spline_at(wick_vf position, int count)
{
    position = wick_vf_clamp(position - 0.5f, 0.0f, (float)(count - 3));
    wick_vi first = wick_vf_to_int(position);
    wick_vf t = position - wick_vi_to_float(first);
    return (spline){first, t, 0.5f * t * t};
}

WICK_INLINE wick_vf spline_value(spline at, wick_vf a, wick_vf b, wick_vf c)
{
    return a + (b - a) * (at.t + 0.5f) + ((c - b) - (b - a)) * at.half_t2;
}

WICK_INLINE wick_vf spline_slope(spline at, wick_vf a, wick_vf b, wick_vf c)
{
    return wick_mix(b - a, c - b, at.t);
}

// Returns how crowded the noise is there: how many of its cells one of the sheet's cells spans.
WICK_INLINE wick_vf read_gas(const wick_flame_sheet *sheet, wick_vf x, wick_vf y, wick_vf gas[WICK_FLAME_CHANNELS])
{
    const wick_flame_plan *plan = sheet->plan;
    spline across = spline_at(x, plan->layout.columns), down = spline_at(y, plan->layout.rows);
    int32_t index[WICK_LANES];
    wick_vi_store(index, (down.first * plan->stride + across.first) * WICK_FLAME_CHANNELS);

    wick_vf values[WICK_FLAME_CHANNELS][3], slopes[WICK_FLAME_CHANNELS][3];
    for (int row = 0; row < 3; row++) {
        wick_vf cells[3][WICK_FLAME_CHANNELS];
        for (int column = 0; column < 3; column++) {
            gather(sheet->cells + (row * plan->stride + column) * WICK_FLAME_CHANNELS, index, cells[column]);
        }
        for (int i = 0; i < WICK_FLAME_CHANNELS; i++) {
            values[i][row] = spline_value(across, cells[0][i], cells[1][i], cells[2][i]);
            slopes[i][row] = spline_slope(across, cells[0][i], cells[1][i], cells[2][i]);
        }
    }
    wick_vf change[WICK_FLAME_CHANNELS];
    for (int i = 0; i < WICK_FLAME_CHANNELS; i++) {
        gas[i] = spline_value(down, values[i][0], values[i][1], values[i][2]);
        wick_vf by_x = spline_value(down, slopes[i][0], slopes[i][1], slopes[i][2]);
        wick_vf by_y = spline_slope(down, values[i][0], values[i][1], values[i][2]);
        change[i] = by_x * by_x + by_y * by_y;
    }
    const wick_flame *flame = plan->layout.batch->flame;
    return wick_vf_sqrt((change[WICK_FLAME_SOURCE_X] + change[WICK_FLAME_SOURCE_Z]) *
                            (1.0f / (flame->scale * flame->scale)) +
                        change[WICK_FLAME_AGE] * (flame->speed * flame->speed));
}

// (1 + x / 64)^64, which is never above e^x, and within 2% of it from -1.5 to 1.5. It takes a third of the work.
WICK_INLINE wick_vf rough_exp(wick_vf x)
{
    wick_vf power = wick_vf_max(1.0f + x * (1.0f / 64.0f), wick_vf_all(0.5f));
    for (int i = 0; i < 6; i++) {
        power *= power;
    }
    return power;
}

// A vector of nodes on its way through the steps below.
typedef struct nodes {
    wick_vf x, y; // In cells.
    wick_vf gas[WICK_FLAME_CHANNELS], crowding;
    wick_vf values[NODE_CHANNELS];
} nodes;

WICK_INLINE void place_nodes(nodes *at, const band *area, const wick_flame_plan *plan, const wick_tile *tile, int first)
{
    float to_cells = 1.0f / plan->layout.cell, step = (float)plan->layout.node_step;
    wick_vf number = wick_vi_to_float(wick_vi_index() + first);
    wick_vf row = wick_vi_to_float(wick_vf_to_int((number + 0.5f) * (1.0f / (float)area->columns)));
    wick_vf column = number - row * (float)area->columns;
    at->x = (column * step + ((float)(tile->left + area->left) + 0.5f) - plan->layout.left) * to_cells;
    at->y = (row * step + wick_tile_y(tile, area->top) - plan->layout.top) * to_cells;
}

// Sets the heat, and the strength of each octave. Where one is too crowded to draw, it gives way to its average effect
// on the heat: it would twinkle, and its ridges would be as thin as wires.
WICK_INLINE void weigh_octaves(nodes *at, const wick_flame_plan *plan)
{
    const wick_flame *flame = plan->layout.batch->flame;
    wick_vf heat = at->gas[WICK_FLAME_HEAT], lost = wick_vf_all(0.0f);
    wick_mask warm = wick_vf_less(wick_vf_all(0.2f * plan->layout.coldest), heat);
    wick_vf unrest = wick_vf_where(warm, wick_flame_unrest(flame, at->gas[WICK_FLAME_AGE]));
    for (int i = 0; i < OCTAVE_COUNT; i++) {
        wick_vf strength = unrest * octaves.strength[i];
        wick_vf crowding = at->crowding * WICK_MAX(1.0f, octaves.across[i] * plan->layout.finest_detail);
        at->values[1 + i] = strength * wick_smoothstep(0.4f, 0.12f, crowding);
        lost += strength - at->values[1 + i];
    }
    wick_vf fullness = heat * (1.0f / WICK_FLAME_HEAT_CEILING);
    at->values[0] =
        heat / wick_vf_sqrt(1.0f + fullness * fullness) * rough_exp(lost * (-WICK_FLAME_TYPICAL_NOISE * flame->ridges));
}

WICK_INLINE void add_octave(nodes *at, const wick_flame *flame, int octave)
{
    wick_vf *value = &at->values[1 + octave];
    if (wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), *value))) {
        *value *=
            wick_flame_noise(flame, at->gas, octaves.across[octave], octaves.along[octave], (uint32_t)(3 + octave));
    }
}

// New gas takes a moment to glow, so a flame rises out of its source instead of ending in an edge.
WICK_INLINE wick_vf kindling_at(wick_vf age, float onset)
{
    return onset > 0.0f ? wick_smoothstep(0.1f * onset, 0.55f * onset, age) : wick_vf_all(1.0f);
}

// Each step is one long chain of arithmetic. Taking several vectors through it in turn lets the processor overlap them.
static void fill_nodes(band *area, const wick_flame_sheet *sheet, const wick_tile *tile)
{
    const wick_flame_plan *plan = sheet->plan;
    const wick_flame flame = *plan->layout.batch->flame;
    int total = area->columns * area->rows;
    for (int first = 0; first < total; first += VECTORS_AT_ONCE * WICK_LANES) {
        nodes group[VECTORS_AT_ONCE];
        int count = WICK_MIN((total - first + WICK_LANES - 1) / WICK_LANES, VECTORS_AT_ONCE);
        for (int i = 0; i < count; i++) {
            place_nodes(&group[i], area, plan, tile, first + i * WICK_LANES);
        }
        for (int i = 0; i < count; i++) {
            warp(sheet, &group[i].x, &group[i].y);
        }
        for (int i = 0; i < count; i++) {
            group[i].crowding = read_gas(sheet, group[i].x, group[i].y, group[i].gas);
        }
        for (int i = 0; i < count; i++) {
            weigh_octaves(&group[i], plan);
        }
        for (int octave = 0; octave < OCTAVE_COUNT; octave++) {
            for (int i = 0; i < count; i++) {
                add_octave(&group[i], &flame, octave);
            }
        }
        for (int i = 0; i < count; i++) {
            int node = first + i * WICK_LANES;
            wick_flame_store_quads(area->nodes + node * NODE_CHANNELS, group[i].values);
            wick_vf_store(area->kindling + node, kindling_at(group[i].gas[WICK_FLAME_AGE], flame.onset));
        }
    }
}

// A vector of pixels, some of which are above the threshold.
typedef struct glow {
    wick_vf excess, kindling;
    int row;
} glow;

WICK_INLINE glow fold(pixels at, const wick_flame *flame, int row)
{
    wick_vf ridge = (1.0f - wick_vf_abs(at.noise[0])) - (wick_vf_abs(at.noise[1]) + wick_vf_abs(at.noise[2]));
    wick_vf excess = wick_vf_clamp(at.heat * rough_exp(ridge * flame->ridges) - flame->threshold, 0.0f, 1e9f);
    return (glow){excess * at.kindling, at.kindling, row};
}

WICK_INLINE void add_glows(wick_tile *tile, int column, const wick_flame *flame, const wick_color *palette,
                           const glow *glows, int count)
{
    int32_t entries[WICK_TILE_HEIGHT][WICK_LANES];
    for (int i = 0; i < count; i++) {
        wick_vf entry = (1.0f - rough_exp(glows[i].excess * -0.25f)) * (WICK_PALETTE_SIZE - 1);
        wick_vi_store(entries[i], wick_vf_to_int(entry + 0.5f) * 4);
    }
    for (int i = 0; i < count; i++) {
        wick_vf edge = wick_smoothstep(0.0f, 0.4f * flame->threshold, glows[i].excess);
        wick_vf light = edge * glows[i].kindling * flame->brightness, color[4];
        gather(palette, entries[i], color);
        wick_tile_add_light(tile, column, glows[i].row, color[0] * light, color[1] * light, color[2] * light);
    }
}

// Dims the glows where the sheet's gas is near the tile's solids, or behind them.
static void veil_glows(const wick_flame_sheet *sheet, const wick_tile *tile, int column, glow *glows, int count)
{
    const wick_flame_plan *plan = sheet->plan;
    const float to_cells = 1.0f / plan->layout.cell, hardness = 1.0f / plan->layout.batch->flame->sprite_size;
    wick_vf x = wick_vf_clamp((wick_tile_x(tile, column) - plan->layout.left) * to_cells, 0.0f,
                              (float)(plan->layout.columns - 2));
    int32_t left[WICK_LANES];
    wick_vi_store(left, wick_vf_to_int(x));
    wick_vf right_share = x - wick_vi_to_float(wick_vi_load(left)), upper = x, lower = x;
    for (int i = 0, known = -1; i < count; i++) {
        float y = WICK_CLAMP((wick_tile_y(tile, glows[i].row) - plan->layout.top) * to_cells, 0.0f,
                             (float)(plan->layout.rows - 2));
        int row = (int)y;
        if (row != known) {
            wick_vf cells[4];
            gather(sheet->distances + row * plan->stride, left, cells);
            upper = wick_mix(cells[0], cells[1], right_share);
            // Read from two cells before, so that the last row's four end within the sheet.
            gather(sheet->distances + (row + 1) * plan->stride - 2, left, cells);
            lower = wick_mix(cells[2], cells[3], right_share);
            known = row;
        }
        wick_vf distance = wick_mix(upper, lower, wick_vf_all(y - (float)row)) + plan->layout.extent.distance;
        wick_vf solids = wick_vf_load(tile->distances + glows[i].row * WICK_TILE_WIDTH + column);
        glows[i].kindling *= wick_vf_clamp((solids - distance) * hardness + 0.5f, 0.0f, 1.0f);
    }
}

WICK_INLINE pixels mix_pixels(pixels from, pixels to, wick_vf share)
{
    return (pixels){wick_mix(from.heat, to.heat, share),
                    {wick_mix(from.noise[0], to.noise[0], share), wick_mix(from.noise[1], to.noise[1], share),
                     wick_mix(from.noise[2], to.noise[2], share)},
                    wick_mix(from.kindling, to.kindling, share)};
}

// Where a vector of pixels falls in a row of nodes.
typedef struct taps {
    int32_t node[WICK_LANES], channel[WICK_LANES]; // The node to the left, and its first channel.
    wick_vf right_share;
    wick_mask inside;
} taps;

WICK_INLINE pixels read_nodes(const band *area, int row, const taps *at)
{
    int first = row * area->columns;
    wick_vf left[NODE_CHANNELS], right[NODE_CHANNELS], kindling[4];
    gather(area->nodes + first * NODE_CHANNELS, at->channel, left);
    gather(area->nodes + (first + 1) * NODE_CHANNELS, at->channel, right);
    gather(area->kindling + first, at->node, kindling);
    pixels result = mix_pixels((pixels){left[0], {left[1], left[2], left[3]}, kindling[0]},
                               (pixels){right[0], {right[1], right[2], right[3]}, kindling[1]}, at->right_share);
    result.heat = wick_vf_where(at->inside, result.heat);
    return result;
}

static void shade_band(const band *area, const wick_flame_sheet *sheet, wick_tile *tile)
{
    const wick_flame_plan *plan = sheet->plan;
    wick_flame flame = *plan->layout.batch->flame;
    flame.threshold = plan->layout.threshold;
    const wick_color *palette = wick_palette_colors(flame.palette);
    int step = plan->layout.node_step, width = (area->columns - 1) * step;
    float to_nodes = 1.0f / (float)step;

    for (int column = area->left / WICK_LANES * WICK_LANES; column < area->left + width; column += WICK_LANES) {
        taps at;
        wick_vi pixel = wick_vi_index() + (column - area->left);
        at.inside = wick_vi_less(wick_vi_all(-1), pixel) & wick_vi_less(pixel, wick_vi_all(width));
        wick_vf position = wick_vi_to_float(pixel & at.inside) * to_nodes;
        wick_vi left = wick_vf_to_int(position);
        at.right_share = position - wick_vi_to_float(left);
        wick_vi_store(at.node, left);
        wick_vi_store(at.channel, left * NODE_CHANNELS);

        glow glows[WICK_TILE_HEIGHT];
        int count = 0;
        pixels lower = read_nodes(area, 0, &at);
        for (int row = 1; row < area->rows; row++) {
            pixels upper = lower;
            lower = read_nodes(area, row, &at);
            if (!wick_mask_bits(wick_vf_less(wick_vf_all(plan->layout.coldest), wick_vf_max(upper.heat, lower.heat)))) {
                continue;
            }
            for (int i = 0; i < step; i++) {
                pixels between = mix_pixels(upper, lower, wick_vf_all((float)i * to_nodes));
                glow next = glows[count] = fold(between, &flame, area->top + (row - 1) * step + i);
                count += wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), next.excess)) != 0;
            }
        }
        if (tile->distances) {
            veil_glows(sheet, tile, column, glows, count);
        }
        add_glows(tile, column, &flame, palette, glows, count);
    }
}

// The tile's columns that the sheet can light, in `height` of its rows from `top`.
static wick_flame_span lit_columns(const wick_flame_sheet *sheet, const wick_tile *tile, int top, int height)
{
    const wick_flame_plan *plan = sheet->plan;
    float first = (wick_tile_y(tile, top) - plan->layout.top) / plan->layout.cell - 1.0f;
    float end = (wick_tile_y(tile, top + height) - plan->layout.top) / plan->layout.cell + 2.0f;
    wick_flame_span cells = {0, 0};
    for (int row = WICK_MAX((int)first, sheet->rows.first); row < WICK_MIN((int)end, sheet->rows.end); row++) {
        wick_flame_span_include(&cells, sheet->spans[row]);
    }
    if (cells.first >= cells.end) {
        return cells;
    }
    return wick_flame_pixels_of(cells, plan->layout.left - (float)tile->left, plan->layout.cell,
                                (wick_flame_span){0, WICK_TILE_WIDTH});
}

static void shade(const wick_flame_sheet *sheet, wick_tile *tile)
{
    int step = sheet->plan->layout.node_step, height = WICK_MIN(BAND_STEPS * step, WICK_TILE_HEIGHT);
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
        shade_band(&area, sheet, tile);
    }
}

const wick_flame_shade_kernels WICK_KERNEL(wick_flame_shade_kernels) = {shade};
