// Sprites with an image: rectangles with smooth edges, filtered from the one mipmap that suits their size.
#ifndef WICK_RASTER_PAINT_IMAGE_H
#define WICK_RASTER_PAINT_IMAGE_H

#include "raster/paint.h"
#include "raster/sample.h"

// The least half-width of a rectangle, in pixels. A thinner one would flicker as it turned.
#define WICK_THINNEST_IMAGE 1.0f

// The distance, in pixels, from a sprite's middle toward one of its edges is x × per_x + y × per_y.
typedef struct wick_image_axes {
    wick_vf per_x, per_y;
    wick_vf edge; // The distance of that edge.
} wick_image_axes;

typedef struct wick_images {
    wick_vf x, y;
    wick_image_axes right, down;
    wick_vf color[WICK_PLANE_COUNT];
    wick_vf reach_y;
    wick_spans columns;
} wick_images;

// One sprite's axis, over a tile.
typedef struct wick_image_axis {
    float per_x, edge;
    float texels_per_pixel, middle_texel;
    float row_distances[WICK_TILE_HEIGHT];
} wick_image_axis;

// For the edges that run along (x, y).
WICK_INLINE wick_image_axes wick_image_axes_across(wick_vf x, wick_vf y, wick_vf area)
{
    wick_vf to_unit = wick_vf_flip_sign(1.0f / wick_vf_sqrt(x * x + y * y), area);
    return (wick_image_axes){y * to_unit, -x * to_unit, wick_vf_max(area * to_unit, wick_vf_all(0x1p-4f))};
}

WICK_INLINE void wick_prepare_images(wick_images *images, wick_sprites sprites)
{
    wick_vf gain = wick_widen(&sprites, WICK_THINNEST_IMAGE) * WICK_SAMPLE_SCALE, area = wick_quarter_area(&sprites);
    images->x = sprites.x;
    images->y = sprites.y;
    images->right = wick_image_axes_across(sprites.along_x, sprites.along_y, area);
    images->down = wick_image_axes_across(sprites.across_x, sprites.across_y, area);
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        images->color[plane] = sprites.color[plane] * gain;
    }
    wick_vf reach_x = wick_vf_abs(sprites.across_x) + wick_vf_abs(sprites.along_x) + 0.71f;
    images->reach_y = wick_vf_abs(sprites.across_y) + wick_vf_abs(sprites.along_y) + 0.71f;
    images->columns = wick_find_spans(sprites.x - reach_x, sprites.x + reach_x, WICK_TILE_WIDTH);
}

// Small sprites get no more texels than pixels, so that they keep their total as they move.
WICK_INLINE float wick_most_texels(float edge)
{
    return edge * (edge < 4.0f ? 2.001f : 2.83f);
}

WICK_INLINE void wick_set_image_axis(wick_image_axis *axis, const wick_image_axes *axes, int lane, float y, int texels)
{
    axis->per_x = wick_lane(&axes->per_x, lane);
    axis->edge = wick_lane(&axes->edge, lane) + 0.5f;
    axis->texels_per_pixel = 0.5f * (float)texels / wick_lane(&axes->edge, lane);
    axis->middle_texel = 0.5f * (float)(texels - 1);
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_LANES) {
        wick_vf_store(axis->row_distances + row,
                      (wick_vi_to_float(wick_vi_index() + row) - y) * wick_lane(&axes->per_y, lane));
    }
}

// Narrows `top` and `bottom` to where strips at `x` from the center lie between the axis's two edges.
WICK_INLINE void wick_clip_strips(const wick_image_axes *axes, int lane, wick_vf x, wick_vf *top, wick_vf *bottom)
{
    float per_x = wick_lane(&axes->per_x, lane), per_y = wick_lane(&axes->per_y, lane);
    float rows_per_pixel = 1.0f / (fabsf(per_y) < 0x1p-40f ? 0x1p-40f : per_y);
    float distance = wick_lane(&axes->edge, lane) + 0.5f + 0.5f * (WICK_STRIP_WIDTH - 1) * fabsf(per_x);
    wick_vf middle = x * (-per_x * rows_per_pixel);
    *top = wick_vf_max(*top, middle - distance * fabsf(rows_per_pixel));
    *bottom = wick_vf_min(*bottom, middle + distance * fabsf(rows_per_pixel));
}

WICK_INLINE void wick_find_image_strips(wick_strips *strips, const wick_images *images, int lane)
{
    for (int first = 0; first < WICK_STRIP_COUNT; first += WICK_LANES) {
        wick_vf x = wick_strip_middles(first) - wick_lane(&images->x, lane);
        wick_vf bottom = wick_vf_all(wick_lane(&images->reach_y, lane)), top = -bottom;
        wick_clip_strips(&images->right, lane, x, &top, &bottom);
        wick_clip_strips(&images->down, lane, x, &top, &bottom);
        wick_set_strips(strips, first, top + wick_lane(&images->y, lane), bottom + wick_lane(&images->y, lane));
    }
}

// Red, green, blue and alpha, in the units of wick_filter_texels.
WICK_INLINE void wick_filter_color(const uint32_t *words, int channels, const wick_taps *taps, wick_vf color[4])
{
    wick_vu texels[8];
    wick_vu_gather_quads(words, taps->word, texels);
    if (channels == 4) {
        wick_vu_gather_quads(words + 4, taps->word, texels + 4);
    }
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        int channel = channels == 4 ? plane : plane == 3 ? channels - 1 : 0;
        color[plane] = wick_filter_texels(taps, texels[channel], texels[channel + channels]);
    }
}

WICK_INLINE void wick_paint_image(wick_tile *tile, const wick_images *images, int lane, const wick_mipmaps *mipmaps,
                                  int channels, bool covering)
{
    const wick_mipmap level = *wick_choose_mipmap(mipmaps, wick_most_texels(wick_lane(&images->right.edge, lane)),
                                                  wick_most_texels(wick_lane(&images->down.edge, lane)));
    wick_strips strips;
    wick_find_image_strips(&strips, images, lane);
    wick_image_axis right, down;
    wick_set_image_axis(&right, &images->right, lane, wick_lane(&images->y, lane), level.width);
    wick_set_image_axis(&down, &images->down, lane, wick_lane(&images->y, lane), level.height);

    wick_color tint = wick_lane_color(images->color, lane);
    int end = WICK_ROUND_UP(WICK_LANE(images->columns.end, lane), WICK_STRIP_WIDTH);
    for (int column = WICK_LANE(images->columns.first, lane) & -WICK_STRIP_WIDTH; column < end;
         column += WICK_BLOCK_WIDTH) {
        ptrdiff_t top = strips.top[column / WICK_STRIP_WIDTH], bottom = strips.bottom[column / WICK_STRIP_WIDTH];
        wick_vf x = wick_block_columns(column) - wick_lane(&images->x, lane);
        wick_vf column_right = x * right.per_x, column_down = x * down.per_x;

        // Finding all of a strip's texels before reading any keeps the processor from waiting on their addresses.
        wick_taps taps[WICK_TILE_HEIGHT / WICK_BLOCK_HEIGHT];
        wick_vf insides[WICK_TILE_HEIGHT / WICK_BLOCK_HEIGHT];
        for (ptrdiff_t row = top, block = 0; row < bottom; row += WICK_BLOCK_HEIGHT, block++) {
            wick_vf u = column_right + wick_block_rows(right.row_distances + row, 1);
            wick_vf v = column_down + wick_block_rows(down.row_distances + row, 1);
            insides[block] = wick_vf_clamp(right.edge - wick_vf_abs(u), 0.0f, 1.0f) *
                             wick_vf_clamp(down.edge - wick_vf_abs(v), 0.0f, 1.0f);
            wick_find_taps(&taps[block], &level, channels, u * right.texels_per_pixel + right.middle_texel,
                           v * down.texels_per_pixel + down.middle_texel);
        }
        for (ptrdiff_t row = top, block = 0; row < bottom; row += WICK_BLOCK_HEIGHT, block++) {
            wick_vf texel[4], inside = insides[block];
            wick_filter_color(level.words, channels, &taps[block], texel);
            wick_vf color[4] = {texel[0] * inside * tint.r, texel[1] * inside * tint.g, texel[2] * inside * tint.b,
                                texel[3] * inside * tint.a};
            wick_blend_block(tile, row * WICK_TILE_WIDTH + column, color, covering);
        }
    }
}

#endif
