// Blending a block of pixels into a tile. Every way leaves a pixel exactly as it was where the color is all zeros.
#ifndef WICK_RASTER_BLEND_H
#define WICK_RASTER_BLEND_H

#include "base/lanes_pack.h"
#include "raster/paint.h"

// Keeps light finite, however often it is multiplied.
#define WICK_BRIGHTEST_LIGHT 0x1p60f

typedef enum wick_mixing {
    WICK_MIX_NOTHING,
    WICK_MIX_ADD,
    WICK_MIX_COVER,
    WICK_MIX_MULTIPLY,
    WICK_MIX_SCREEN,
} wick_mixing;

// Chooses how a piece with this much alpha is blended, and makes the tile ready for that.
WICK_INLINE wick_mixing wick_begin_mixing(wick_tile *tile, wick_batch_blend blend, float alpha, bool matter_only)
{
    wick_mixing mixing = blend == WICK_BATCH_MULTIPLY ? WICK_MIX_MULTIPLY
                         : blend == WICK_BATCH_SCREEN ? WICK_MIX_SCREEN
                         : alpha > 0.0f               ? WICK_MIX_COVER
                                                      : WICK_MIX_ADD;
    const bool glows = mixing == WICK_MIX_ADD || mixing == WICK_MIX_SCREEN;
    if (matter_only && glows) {
        return WICK_MIX_NOTHING;
    }
    tile->glows |= glows;
    wick_tile_light(tile);
    if (tile->tint && (mixing == WICK_MIX_MULTIPLY || (mixing == WICK_MIX_SCREEN && tile->screen_tints))) {
        wick_tile_tint(tile);
    } else if (mixing == WICK_MIX_MULTIPLY || mixing == WICK_MIX_COVER) {
        wick_tile_cover(tile);
    }
    return mixing;
}

WICK_INLINE void wick_scale_block(float *pixels, wick_vf factor)
{
    wick_vf before = wick_block_load(pixels, WICK_TILE_WIDTH);
    wick_vf after = wick_vf_max(before * factor, wick_vf_min(before, wick_vf_all(WICK_DARKEST_MATTER)));
    wick_block_store(pixels, WICK_TILE_WIDTH, wick_vf_min(after, wick_vf_all(WICK_BRIGHTEST_LIGHT)));
}

WICK_INLINE void wick_multiply_block(wick_tile *tile, ptrdiff_t at, const wick_vf color[WICK_PLANE_COUNT])
{
    wick_vf clear = wick_vf_max(1.0f - color[WICK_COVERAGE], wick_vf_all(0.0f));
    WICK_UNROLL
    for (int plane = 0; plane < WICK_COVERAGE; plane++) {
        wick_scale_block(tile->planes[plane] + at, color[plane] + clear);
        if (tile->tint) {
            wick_scale_block(tile->tint->planes[plane] + at, color[plane] + clear);
        }
    }
    if (!tile->tint) {
        // One alpha cannot tint what will be behind, so it darkens that as much as the eye would find it darkened.
        wick_vf luminance = 0.2126f * color[WICK_RED] + 0.7152f * color[WICK_GREEN] + 0.0722f * color[WICK_BLUE];
        wick_vf shade = wick_vf_clamp(color[WICK_COVERAGE] - luminance, 0.0f, 1.0f);
        float *coverage = tile->planes[WICK_COVERAGE] + at;
        wick_block_store(coverage, WICK_TILE_WIDTH,
                         shade + wick_block_load(coverage, WICK_TILE_WIDTH) * (1.0f - shade));
    }
}

WICK_INLINE void wick_screen_block(wick_tile *tile, ptrdiff_t at, const wick_vf color[WICK_PLANE_COUNT])
{
    WICK_UNROLL
    for (int plane = 0; plane < WICK_COVERAGE; plane++) {
        wick_vf light = wick_vf_min(color[plane], wick_vf_all(1.0f));
        float *pixels = tile->planes[plane] + at;
        wick_block_store(pixels, WICK_TILE_WIDTH, light + wick_block_load(pixels, WICK_TILE_WIDTH) * (1.0f - light));
        if (tile->tint && tile->screen_tints) {
            wick_scale_block(tile->tint->planes[plane] + at, 1.0f - light);
        }
    }
}

WICK_INLINE void wick_mix_block(wick_tile *tile, ptrdiff_t at, const wick_vf color[WICK_PLANE_COUNT],
                                wick_mixing mixing)
{

    if (mixing == WICK_MIX_ADD) {
        wick_blend_block(tile, at, color, false);
    } else if (mixing == WICK_MIX_COVER) {
        wick_blend_block(tile, at, color, true);
    } else if (mixing == WICK_MIX_MULTIPLY) {
        wick_multiply_block(tile, at, color);
    } else {
        wick_screen_block(tile, at, color);
    }
}

// A batch's colors, from their halves.
WICK_INLINE void wick_unpack_colors(wick_vu red_green, wick_vu blue_alpha, wick_vf color[WICK_PLANE_COUNT])
{
    color[WICK_COVERAGE] = wick_vf_min(wick_vf_from_half(blue_alpha >> 16), wick_vf_all(1.0f));
    wick_vf least =
        wick_vf_where(wick_vf_less(wick_vf_all(0.0f), color[WICK_COVERAGE]), wick_vf_all(WICK_DARKEST_MATTER));
    color[WICK_RED] = wick_vf_max(wick_vf_from_half(red_green), least);
    color[WICK_GREEN] = wick_vf_max(wick_vf_from_half(red_green >> 16), least);
    color[WICK_BLUE] = wick_vf_max(wick_vf_from_half(blue_alpha), least);
}

#endif
