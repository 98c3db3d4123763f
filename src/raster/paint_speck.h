// Specks: sprites too small to have a shape. Each shares its total among the four nearest pixels.
#ifndef WICK_RASTER_PAINT_SPECK_H
#define WICK_RASTER_PAINT_SPECK_H

#include "base/lanes_pack.h"
#include "raster/paint.h"

typedef struct wick_specks {
    // What goes to the left and the right pixel, for each plane, row and sprite.
    _Alignas(wick_vf) float pairs[WICK_PLANE_COUNT][2][WICK_LANES][2];
    int32_t at[WICK_LANES];
} wick_specks;

// Returns the first of two pixels within the tile. A pixel that is only there to stay within it gets no share.
WICK_INLINE wick_vi wick_share_between(wick_vf center, int size, wick_vf shares[2])
{
    wick_vi first = wick_vf_to_int(wick_vf_clamp(center, 0.0f, (float)(size - 2)));
    wick_vf offset = center - wick_vi_to_float(first);
    shares[0] = wick_vf_max(1.0f - wick_vf_abs(offset), wick_vf_all(0.0f));
    shares[1] = wick_vf_max(wick_vf_min(offset, 2.0f - offset), wick_vf_all(0.0f));
    return first;
}

WICK_INLINE void wick_prepare_specks(wick_specks *specks, const wick_sprites *sprites,
                                     const wick_vf totals[WICK_PLANE_COUNT], bool covering)
{
    wick_vf columns[2], rows[2];
    wick_vi left = wick_share_between(sprites->x, WICK_TILE_WIDTH, columns);
    wick_vi top = wick_share_between(sprites->y, WICK_TILE_HEIGHT, rows);
    wick_vi_store(specks->at, top * WICK_TILE_WIDTH + left);
    WICK_UNROLL
    for (int plane = 0; plane < WICK_PLANE_COUNT; plane++) {
        if (plane < WICK_COVERAGE || covering) {
            wick_vf upper = totals[plane] * rows[0], lower = totals[plane] * rows[1];
            wick_vu_store_pairs(specks->pairs[plane][0], wick_vf_bits(upper * columns[0]),
                                wick_vf_bits(upper * columns[1]));
            wick_vu_store_pairs(specks->pairs[plane][1], wick_vf_bits(lower * columns[0]),
                                wick_vf_bits(lower * columns[1]));
        }
    }
}

// Fades each of the four pixels by the solid that is there.
WICK_INLINE void wick_veil_specks(wick_specks *specks, const wick_tile *tile, wick_vf distance, wick_vf hardness,
                                  bool covering)
{
    wick_vi at = wick_vi_load(specks->at);
    for (int row = 0; row < 2; row++) {
        const float *solids = tile->distances + row * WICK_TILE_WIDTH;
        float fades[2 * WICK_LANES];
        wick_vu_store_pairs(fades, wick_vf_bits(wick_fade_before(wick_vf_gather(solids, at), distance, hardness)),
                            wick_vf_bits(wick_fade_before(wick_vf_gather(solids + 1, at), distance, hardness)));
        for (int plane = 0; plane < WICK_COVERAGE + covering; plane++) {
            float *pairs = (float *)specks->pairs[plane][row];
            for (int half = 0; half < 2 * WICK_LANES; half += WICK_LANES) {
                wick_vf_store(pairs + half, wick_vf_load(pairs + half) * wick_vf_load(fades + half));
            }
        }
    }
}

WICK_INLINE void wick_paint_speck(wick_tile *tile, const wick_specks *specks, int lane, bool covering)
{
    const int planes = WICK_COVERAGE + covering;
    ptrdiff_t at = specks->at[lane];
    WICK_UNROLL
    for (int row = 0; row < 2; row++) {
        WICK_UNROLL
        for (int plane = 0; plane < planes; plane++) {
            float *pixels = tile->planes[plane] + at + row * WICK_TILE_WIDTH;
            if (covering) {
                pixels[0] *= 1.0f - specks->pairs[WICK_COVERAGE][row][lane][0];
                pixels[1] *= 1.0f - specks->pairs[WICK_COVERAGE][row][lane][1];
            }
            wick_add_pair(pixels, specks->pairs[plane][row][lane]);
        }
    }
}

#endif
