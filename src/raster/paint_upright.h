// Images that are not turned. A pixel's texels then follow from its column and its row apart, so each row of texels is
// filtered across just once, and a pixel only mixes two such lines.
#ifndef WICK_RASTER_PAINT_UPRIGHT_H
#define WICK_RASTER_PAINT_UPRIGHT_H

#include "raster/paint_image.h"

// A level has under one and a half texels to a pixel, and lines are made in pairs.
#define WICK_MOST_LINES (WICK_TILE_HEIGHT * 3 / 2 + 4)

// Where a tile's rows fall among a level's.
typedef struct wick_upright_rows {
    int top, bottom;
    int first_line, line_count;
    int32_t lines[WICK_TILE_HEIGHT];   // The upper of the two.
    float shares[2][WICK_TILE_HEIGHT]; // They add up to less than 1 at the sprite's edges.
} wick_upright_rows;

// Where a vector of pixels falls among `size` texels, which count from the clear one before the first.
typedef struct wick_upright_taps {
    wick_vi first;
    wick_vf shares[2];
} wick_upright_taps;

WICK_INLINE bool wick_image_is_upright(const wick_images *images, int lane)
{
    return wick_lane(&images->right.per_y, lane) == 0.0f && wick_lane(&images->down.per_x, lane) == 0.0f;
}

// `distance` is from the sprite's middle. The edges are as wick_paint_level makes them.
WICK_INLINE wick_upright_taps wick_find_upright_taps(wick_vf distance, float edge, int size, bool sharp_edges)
{
    const float texels = (float)size, margin = sharp_edges ? 1.0f : 0.0f;
    wick_vf place =
        wick_vf_clamp(distance * (0.5f * texels / edge) + 0.5f * (texels + 1.0f), margin, texels + 1.0f - margin);
    wick_vi first = wick_vf_to_int(wick_vf_min(place, wick_vf_all(texels)));
    wick_vf inside = sharp_edges ? wick_inside(distance, edge) : wick_vf_all(1.0f);
    wick_vf second_share = (place - wick_vi_to_float(first)) * inside;
    return (wick_upright_taps){first, {inside - second_share, second_share}};
}

// False if the sprite misses the tile.
WICK_INLINE bool wick_find_upright_rows(wick_upright_rows *rows, const wick_images *images, int lane, int height,
                                        bool sharp_edges)
{
    const float y = wick_lane(&images->y, lane), edge = wick_lane(&images->down.edge, lane);
    const wick_spans spans = wick_find_spans(wick_vf_all(y - (edge + WICK_IMAGE_FRINGE)),
                                             wick_vf_all(y + (edge + WICK_IMAGE_FRINGE)), WICK_TILE_HEIGHT);
    rows->top = WICK_LANE(spans.first, 0);
    rows->bottom = WICK_LANE(spans.end, 0);
    if (rows->top >= rows->bottom) {
        return false;
    }
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_LANES) {
        wick_vf distance = (wick_vi_to_float(wick_vi_index() + row) - y) * wick_lane(&images->down.per_y, lane);
        wick_upright_taps taps = wick_find_upright_taps(distance, edge, height, sharp_edges);
        wick_vi_store(rows->lines + row, taps.first);
        wick_vf_store(rows->shares[0] + row, taps.shares[0]);
        wick_vf_store(rows->shares[1] + row, taps.shares[1]);
    }
    const int at_top = rows->lines[rows->top], at_bottom = rows->lines[rows->bottom - 1];
    rows->first_line = WICK_MIN(at_top, at_bottom);
    rows->line_count = WICK_MAX(at_top, at_bottom) - rows->first_line + 2;
    return rows->line_count <= WICK_MOST_LINES;
}

// Sets `count` lines, rounded up to a pair, from the row of texels that starts at `words`.
WICK_INLINE void wick_filter_lines(wick_vf (*lines)[4], int count, const uint32_t *words, int width, int channels,
                                   wick_upright_taps taps)
{
    int32_t places[WICK_LANES];
    wick_vi_store(places, taps.first * channels);
    for (int line = 0; line < count; line += 2) {
        const uint32_t *row = words + line * (width + 1) * channels;
        wick_vu texels[8];
        wick_vu_gather_quads(row, places, texels);
        if (channels == 4) {
            wick_vu_gather_quads(row + 4, places, texels + 4);
        }
        WICK_UNROLL
        for (int channel = 0; channel < channels; channel++) {
            const wick_vi left = (wick_vi)texels[channel], right = (wick_vi)texels[channel + channels];
            lines[line][channel] =
                wick_vi_to_float(left & 0xffff) * taps.shares[0] + wick_vi_to_float(right & 0xffff) * taps.shares[1];
            lines[line + 1][channel] =
                wick_vi_to_float(left >> 16) * taps.shares[0] + wick_vi_to_float(right >> 16) * taps.shares[1];
        }
    }
}

WICK_INLINE void wick_blend_lines(wick_tile *tile, int column, const wick_upright_rows *rows, wick_vf (*lines)[4],
                                  wick_color tint, int channels, bool covering)
{
    for (ptrdiff_t row = rows->top, bottom = rows->bottom, first = rows->first_line; row < bottom; row++) {
        const wick_vf *upper = lines[rows->lines[row] - first], *lower = lines[rows->lines[row] - first + 1];
        wick_vf texel[4];
        WICK_UNROLL
        for (int plane = 0; plane < 4; plane++) {
            int channel = wick_channel_of(plane, channels);
            texel[plane] = upper[channel] * rows->shares[0][row] + lower[channel] * rows->shares[1][row];
        }
        wick_blend_along(tile, row * WICK_TILE_WIDTH + column,
                         (wick_vf[]){texel[0] * tint.r, texel[1] * tint.g, texel[2] * tint.b, texel[3] * tint.a},
                         covering);
    }
}

WICK_INLINE void wick_paint_upright(wick_tile *tile, const wick_images *images, int lane, const wick_mipmaps *mipmaps,
                                    int channels, bool covering)
{
    const wick_mipmap *level = wick_choose_image_level(images, lane, mipmaps);
    const bool sharp_edges = wick_needs_sharp_edges(images, lane, level);
    wick_upright_rows rows;
    if (!wick_find_upright_rows(&rows, images, lane, level->height, sharp_edges)) {
        return;
    }
    const uint32_t *words = level->words + ((rows.first_line - 1) * (level->width + 1) - 1) * channels;
    const wick_color tint = wick_lane_color(images->color, lane);
    const int left = WICK_LANE(images->columns.first, lane) & -WICK_STRIP_WIDTH;
    const int right = WICK_ROUND_UP(WICK_LANE(images->columns.end, lane), WICK_STRIP_WIDTH);
    for (int column = left & -WICK_LANES; column < right; column += WICK_LANES) {
        wick_vf x = wick_vi_to_float(wick_vi_index() + column) - wick_lane(&images->x, lane);
        wick_upright_taps taps = wick_find_upright_taps(
            x * wick_lane(&images->right.per_x, lane), wick_lane(&images->right.edge, lane), level->width, sharp_edges);
        for (int i = 0; i < 2; i++) {
            taps.shares[i] =
                wick_vf_where(wick_columns_between(column, left, right), taps.shares[i] * WICK_ROW_SHARE_ONE);
        }
        wick_vf lines[WICK_MOST_LINES][4];
        wick_filter_lines(lines, rows.line_count, words, level->width, channels, taps);
        if (covering) {
            wick_blend_lines(tile, column, &rows, lines, tint, channels, true);
        } else {
            wick_blend_lines(tile, column, &rows, lines, tint, channels, false);
        }
    }
}

#endif
