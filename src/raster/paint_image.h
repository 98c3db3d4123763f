// Sprites with an image: rectangles with smooth edges, filtered from the one mipmap that suits their size.
#ifndef WICK_RASTER_PAINT_IMAGE_H
#define WICK_RASTER_PAINT_IMAGE_H

#include "raster/blend.h"
#include "raster/sample.h"

// The least half-width of a rectangle, in pixels. A thinner one would flicker as it turned.
#define WICK_THINNEST_IMAGE 1.0f

// Below this half-width a sprite gets no more texels than pixels, so that it keeps its total as it moves.
#define WICK_SMALL_IMAGE 4.0f

// An edge fades over one pixel, or over one texel if that is about as wide. Half of that lies outside.
#define WICK_IMAGE_FRINGE 0.72f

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

// Blocks whose texels are found but not yet read. Doing the two apart keeps the processor from waiting on addresses.
#define WICK_PENDING_BLOCKS 64

typedef struct wick_pending {
    wick_taps taps[WICK_PENDING_BLOCKS];
    wick_vf insides[WICK_PENDING_BLOCKS];
    int32_t at[WICK_PENDING_BLOCKS];
    const uint32_t *words, *next_words; // Of the frame, and of the one that it fades toward.
    float fade;
    wick_mixing mixing;
    wick_color tint;
    const wick_veil *veil;
} wick_pending;

// A value that changes evenly over a tile: x × per_x + rows[row], with x from the sprite's center.
typedef struct wick_ramp {
    float per_x;
    float rows[WICK_TILE_HEIGHT];
} wick_ramp;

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
    wick_vf reach_x = wick_vf_abs(sprites.across_x) + wick_vf_abs(sprites.along_x) + 1.42f * WICK_IMAGE_FRINGE;
    images->reach_y = wick_vf_abs(sprites.across_y) + wick_vf_abs(sprites.along_y) + 1.42f * WICK_IMAGE_FRINGE;
    images->columns = wick_find_spans(sprites.x - reach_x, sprites.x + reach_x, WICK_TILE_WIDTH);
}

WICK_INLINE float wick_most_texels(float edge)
{
    return edge * (edge < WICK_SMALL_IMAGE ? 2.001f : 2.83f);
}

// Sets the ramp to the distance along the axis, times `scale`, plus `offset`.
WICK_INLINE void wick_set_ramp(wick_ramp *ramp, const wick_image_axes *axes, int lane, float y, float scale,
                               float offset)
{
    ramp->per_x = wick_lane(&axes->per_x, lane) * scale;
    float per_y = wick_lane(&axes->per_y, lane) * scale;
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_LANES) {
        wick_vf_store(ramp->rows + row, (wick_vi_to_float(wick_vi_index() + row) - y) * per_y + offset);
    }
}

// Narrows `top` and `bottom` to where strips at `x` from the center have x × per_x + y × per_y from `low` to `high`.
WICK_INLINE void wick_clip_strips(float per_x, float per_y, float low, float high, wick_vf x, wick_vf *top,
                                  wick_vf *bottom)
{
    float rows_per_unit = 1.0f / (fabsf(per_y) < 0x1p-60f ? 0x1p-60f : per_y);
    float reach = (0.5f * (high - low) + 0.5f * (WICK_STRIP_WIDTH - 1) * fabsf(per_x)) * fabsf(rows_per_unit);
    wick_vf middle = (0.5f * (low + high) - x * per_x) * rows_per_unit;
    *top = wick_vf_max(*top, middle - reach);
    *bottom = wick_vf_min(*bottom, middle + reach);
}

WICK_INLINE void wick_find_image_strips(wick_strips *strips, const wick_images *images, int lane,
                                        const wick_octagon *outline)
{
    const float across = 1.0f / wick_lane(&images->right.edge, lane), down = 1.0f / wick_lane(&images->down.edge, lane);
    const float u_x = wick_lane(&images->right.per_x, lane) * across,
                u_y = wick_lane(&images->right.per_y, lane) * across;
    const float v_x = wick_lane(&images->down.per_x, lane) * down, v_y = wick_lane(&images->down.per_y, lane) * down;
    const float per_x[4] = {u_x, v_x, u_x + v_x, u_x - v_x}, per_y[4] = {u_y, v_y, u_y + v_y, u_y - v_y};
    const float pixel[4] = {across, down, across + down, across + down}, most[4] = {1, 1, 2, 2};
    for (int first = 0; first < WICK_STRIP_COUNT; first += WICK_LANES) {
        wick_vf x = wick_strip_middles(first) - wick_lane(&images->x, lane);
        wick_vf bottom = wick_vf_all(wick_lane(&images->reach_y, lane)), top = -bottom;
        WICK_UNROLL
        for (int side = 0; side < 4; side++) {
            const float fringe = WICK_IMAGE_FRINGE * pixel[side];
            const float low = outline->low[side], high = outline->high[side];
            wick_clip_strips(per_x[side], per_y[side], WICK_MAX(low, -most[side]) - fringe,
                             WICK_MIN(high, most[side]) + fringe, x, &top, &bottom);
        }
        wick_set_strips(strips, first, top + wick_lane(&images->y, lane), bottom + wick_lane(&images->y, lane));
    }
}

WICK_INLINE wick_octagon wick_join_octagons(wick_octagon a, const wick_octagon *b)
{
    for (int side = 0; side < 4; side++) {
        a.low[side] = WICK_MIN(a.low[side], b->low[side]);
        a.high[side] = WICK_MAX(a.high[side], b->high[side]);
    }
    return a;
}

// Whether the texels along all four edges are clear.
WICK_INLINE bool wick_has_clear_border(const wick_octagon *outline)
{
    return WICK_MIN(outline->low[0], outline->low[1]) > -1.0f && WICK_MAX(outline->high[0], outline->high[1]) < 1.0f;
}

// The share of a pixel that lies within the edges, from its `distance` to the middle.
WICK_INLINE wick_vf wick_inside(wick_vf distance, float edge)
{
    return wick_vf_clamp((edge + 0.5f) - wick_vf_abs(distance), 0.0f, 1.0f);
}

// Only the `general` loop fades between frames or behind solids, and knows every blend. The others add, or are
// `covering`.
WICK_INLINE void wick_blend_taps(wick_tile *tile, const wick_pending *pending, int count, int channels,
                                 bool sharp_edges, bool covering, bool general)
{
    const uint32_t *words = pending->words;
    const wick_color tint = pending->tint;
    for (int block = 0; block < count; block++) {
        wick_vf texel[4];
        wick_filter_color(words, channels, &pending->taps[block], texel);
        if (general && pending->fade > 0.0f) {
            wick_vf next[4];
            wick_filter_color(pending->next_words, channels, &pending->taps[block], next);
            WICK_UNROLL
            for (int plane = 0; plane < 4; plane++) {
                texel[plane] = wick_mix(texel[plane], next[plane], wick_vf_all(pending->fade));
            }
        }
        WICK_UNROLL
        for (int plane = 0; plane < 4; plane++) {
            texel[plane] = sharp_edges ? texel[plane] * pending->insides[block] : texel[plane];
        }
        wick_vf color[4] = {texel[0] * tint.r, texel[1] * tint.g, texel[2] * tint.b, texel[3] * tint.a};
        if (general && pending->veil) {
            wick_vf fade = wick_veil_at(tile, pending->at[block], *pending->veil);
            WICK_UNROLL
            for (int plane = 0; plane < 4; plane++) {
                color[plane] *= fade;
            }
        }
        if (general) {
            wick_mix_block(tile, pending->at[block], color, pending->mixing);
        } else {
            wick_blend_block(tile, pending->at[block], color, covering);
        }
    }
}

// Each combination gets a loop of its own.
WICK_INLINE void wick_blend_channels(wick_tile *tile, const wick_pending *pending, int count, int channels,
                                     bool sharp_edges, bool covering, bool general)
{
    if (channels == 1) {
        wick_blend_taps(tile, pending, count, 1, sharp_edges, covering, general);
    } else if (channels == 2) {
        wick_blend_taps(tile, pending, count, 2, sharp_edges, covering, general);
    } else {
        wick_blend_taps(tile, pending, count, 4, sharp_edges, covering, general);
    }
}

// With `sharp_edges` the edges are computed. Without, they come from the clear texels around the level, for nothing.
WICK_INLINE void wick_paint_level(wick_tile *tile, const wick_images *images, int lane, const wick_frame_pair *frames,
                                  wick_mipmap level, bool sharp_edges, wick_mixing mixing, bool general,
                                  const wick_veil *veil)
{
    const int channels = frames->first->channels;
    wick_strips strips;
    wick_find_image_strips(&strips, images, lane, &level.outline);

    // Texels count from the clear one at the top left corner.
    const float y = wick_lane(&images->y, lane), width = (float)level.width, height = (float)level.height;
    const float right_edge = wick_lane(&images->right.edge, lane), bottom_edge = wick_lane(&images->down.edge, lane);
    const float margin = sharp_edges ? 1.0f : 0.0f, row_steps = WICK_ROW_SHARE_ONE;

    wick_ramp texel_x, texel_y, right, down;
    wick_set_ramp(&texel_x, &images->right, lane, y, 0.5f * width / right_edge, 0.5f * (width + 1.0f));
    wick_set_ramp(&texel_y, &images->down, lane, y, 0.5f * row_steps * height / bottom_edge,
                  0.5f * row_steps * (height + 1.0f));
    if (sharp_edges) {
        wick_set_ramp(&right, &images->right, lane, y, 1.0f, 0.0f);
        wick_set_ramp(&down, &images->down, lane, y, 1.0f, 0.0f);
    }

    wick_pending pending;
    pending.words = level.words - (level.width + 2) * channels;
    pending.next_words = pending.words + (frames->second->levels[0].words - frames->first->levels[0].words);
    pending.fade = frames->fade;
    pending.mixing = mixing;
    pending.veil = veil;
    pending.tint = wick_lane_color(images->color, lane);
    int count = 0, end = WICK_ROUND_UP(WICK_LANE(images->columns.end, lane), WICK_STRIP_WIDTH);
    for (int column = WICK_LANE(images->columns.first, lane) & -WICK_STRIP_WIDTH; column < end;
         column += WICK_BLOCK_WIDTH) {
        wick_vf x = wick_block_columns(column) - wick_lane(&images->x, lane);
        wick_vf first_x = x * texel_x.per_x, first_y = x * texel_y.per_x;
        int strip = column / WICK_STRIP_WIDTH, bottom = strips.bottom[strip];
        for (int row = strips.top[strip]; row < bottom; row += WICK_BLOCK_HEIGHT, count++) {
            wick_vf u = wick_vf_clamp(first_x + wick_block_rows(texel_x.rows + row, 1), margin, width + 1.0f - margin);
            wick_vf v = wick_vf_clamp(first_y + wick_block_rows(texel_y.rows + row, 1), margin * row_steps,
                                      (height + 1.0f - margin) * row_steps);
            wick_find_taps_within(&pending.taps[count], &level, channels, u, v);
            pending.at[count] = row * WICK_TILE_WIDTH + column;
            if (sharp_edges) {
                pending.insides[count] =
                    wick_inside(x * right.per_x + wick_block_rows(right.rows + row, 1), right_edge) *
                    wick_inside(x * down.per_x + wick_block_rows(down.rows + row, 1), bottom_edge);
            }
        }
        if (count > WICK_PENDING_BLOCKS - WICK_TILE_HEIGHT / WICK_BLOCK_HEIGHT || column + WICK_BLOCK_WIDTH == end) {
            if (!general && mixing == WICK_MIX_COVER) {
                wick_blend_channels(tile, &pending, count, channels, sharp_edges, true, general);
            } else {
                wick_blend_channels(tile, &pending, count, channels, sharp_edges, false, general);
            }
            count = 0;
        }
    }
}

WICK_INLINE bool wick_texels_match_pixels(int texels, float edge)
{
    return edge >= WICK_SMALL_IMAGE && (float)texels * WICK_IMAGE_FRINGE >= edge;
}

WICK_INLINE const wick_mipmap *wick_choose_image_level(const wick_images *images, int lane, const wick_mipmaps *mipmaps)
{
    return wick_choose_mipmap(mipmaps, wick_most_texels(wick_lane(&images->right.edge, lane)),
                              wick_most_texels(wick_lane(&images->down.edge, lane)));
}

WICK_INLINE bool wick_needs_sharp_edges(const wick_images *images, int lane, const wick_mipmap *level)
{
    return !wick_has_clear_border(&level->outline) &&
           !(wick_texels_match_pixels(level->width, wick_lane(&images->right.edge, lane)) &&
             wick_texels_match_pixels(level->height, wick_lane(&images->down.edge, lane)));
}

WICK_INLINE void wick_paint_image(wick_tile *tile, const wick_images *images, int lane, const wick_frame_pair *frames,
                                  wick_mixing mixing, bool general, const wick_veil *veil)
{
    const wick_mipmap *chosen = wick_choose_image_level(images, lane, frames->first);
    wick_mipmap level = *chosen;
    if (general && frames->fade > 0.0f) {
        level.outline =
            wick_join_octagons(level.outline, &frames->second->levels[chosen - frames->first->levels].outline);
    }
    if (wick_needs_sharp_edges(images, lane, &level)) {
        wick_paint_level(tile, images, lane, frames, level, true, mixing, general, veil);
    } else {
        wick_paint_level(tile, images, lane, frames, level, false, mixing, general, veil);
    }
}

#endif
