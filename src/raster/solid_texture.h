// Reading a solid's texture, which repeats, with a trilinear filter.
#ifndef WICK_RASTER_SOLID_TEXTURE_H
#define WICK_RASTER_SOLID_TEXTURE_H

#include "raster/footprint.h"
#include "raster/solid_triangles.h"

// How a texture lies on each lane's triangle.
typedef struct wick_mapping {
    wick_varying u, v;
    wick_slopes sum, u_sum, v_sum; // Of the weights, and of those times the steps in u and v.
} wick_mapping;

WICK_INLINE wick_slopes wick_mix_slopes(wick_slopes a, wick_slopes b, wick_vf a_share, wick_vf b_share)
{
    return (wick_slopes){a.per_x * a_share + b.per_x * b_share, a.per_y * a_share + b.per_y * b_share,
                         a.first * a_share + b.first * b_share};
}

WICK_INLINE void wick_map_triangles(wick_mapping *mapping, const wick_uv corners[3], const wick_slopes weights[3])
{
    const wick_vf one = wick_vf_all(1.0f);
    mapping->u = wick_varying_of(corners[0].u, corners[1].u, corners[2].u);
    mapping->v = wick_varying_of(corners[0].v, corners[1].v, corners[2].v);
    mapping->sum = wick_mix_slopes(weights[0], wick_mix_slopes(weights[1], weights[2], one, one), one, one);
    mapping->u_sum = wick_mix_slopes(weights[1], weights[2], mapping->u.second, mapping->u.third);
    mapping->v_sum = wick_mix_slopes(weights[1], weights[2], mapping->v.second, mapping->v.third);
}

// Where a block of pixels reads a texture.
typedef struct wick_lookup {
    wick_uv place; // From 0 to 1.
    wick_vf level;
} wick_lookup;

WICK_INLINE wick_lookup wick_find_lookup(const wick_mapping *mapping, const wick_mipmaps *mipmaps, wick_vf x, wick_vf y,
                                         const wick_vf shares[2])
{
    wick_vf u = shares[0] * mapping->u.second + shares[1] * mapping->u.third;
    wick_vf v = shares[0] * mapping->v.second + shares[1] * mapping->v.third;
    wick_vf per_sum = 1.0f / wick_slopes_at(mapping->sum, x, y);
    wick_vf across = per_sum * (float)mipmaps->levels[0].width, down = per_sum * (float)mipmaps->levels[0].height;
    wick_uv per_x = {(mapping->u_sum.per_x - u * mapping->sum.per_x) * across,
                     (mapping->v_sum.per_x - v * mapping->sum.per_x) * down};
    wick_uv per_y = {(mapping->u_sum.per_y - u * mapping->sum.per_y) * across,
                     (mapping->v_sum.per_y - v * mapping->sum.per_y) * down};
    wick_vf squared = wick_vf_max(per_x.u * per_x.u + per_x.v * per_x.v, per_y.u * per_y.u + per_y.v * per_y.v);
    // A float's bits are its logarithm, exactly at the powers of two.
    wick_vf level = wick_vi_to_float((wick_vi)wick_vf_bits(wick_vf_clamp(squared, 1.0f, 0x1p40f)) - (127 << 23));
    u += mapping->u.first;
    v += mapping->v.first;
    return (wick_lookup){
        {wick_vf_clamp(u - wick_vf_floor(u), 0.0f, 1.0f), wick_vf_clamp(v - wick_vf_floor(v), 0.0f, 1.0f)},
        wick_vf_min(level * 0x1p-24f, wick_vf_all((float)(mipmaps->count - 1)))};
}

// The two texels of `size` that a place from 0 to 1 lies between, and the share of the second.
WICK_INLINE wick_vf wick_wrap_texels(wick_vf place, int size, wick_vi texels[2])
{
    wick_vf position = place * (float)size + 0.5f;
    wick_vi second = wick_vf_to_int(position);
    texels[0] = second - 1 + (wick_vi_equal(second, wick_vi_all(0)) & size);
    texels[1] = second & wick_vi_less(second, wick_vi_all(size));
    return position - wick_vi_to_float(second);
}

// Adds a bilinear read of a level that repeats, in the units of wick_filter_texels.
WICK_INLINE void wick_add_repeating(const wick_mipmap *level, int channels, wick_uv place, wick_vf share,
                                    wick_vf sum[4])
{
    wick_vi columns[2], rows[2];
    wick_taps taps;
    taps.right_share = wick_wrap_texels(place.u, level->width, columns);
    wick_vu lower = (wick_vu)wick_vf_to_int(wick_wrap_texels(place.v, level->height, rows) * (float)WICK_ROW_SHARE_ONE);
    taps.row_shares = (lower << 16) + ((uint32_t)WICK_ROW_SHARE_ONE - lower);
    const bool wraps_down = wick_mask_bits(wick_vi_equal(rows[1], wick_vi_all(0)));
    const wick_vu stride = wick_vu_all((uint32_t)level->width + 1U);
    wick_vu sides[2][4];
    WICK_UNROLL
    for (int side = 0; side < 2; side++) {
        wick_vi_store(taps.word, (wick_vu_dot_halves((wick_vu)rows[0], stride) + columns[side]) << channels / 2);
        wick_vu_gather_quads(level->words, taps.word, sides[side]);
        if (wraps_down) {
            wick_vu below[4];
            wick_vi_store(taps.word, (wick_vu_dot_halves((wick_vu)rows[1], stride) + columns[side]) << channels / 2);
            wick_vu_gather_quads(level->words, taps.word, below);
            WICK_UNROLL
            for (int channel = 0; channel < 4; channel++) {
                sides[side][channel] = (sides[side][channel] & 0xffffU) | below[channel] << 16;
            }
        }
    }
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        int channel = channels == 4 ? plane : plane == 3 ? channels - 1 : 0;
        sum[plane] += wick_filter_texels(&taps, sides[0][channel], sides[1][channel]) * share;
    }
}

// Premultiplied. Lanes that are not `shown` get 0.
WICK_INLINE void wick_read_repeating(const wick_mipmaps *mipmaps, const wick_lookup *at, wick_mask shown,
                                     wick_vf texel[4])
{
    texel[0] = texel[1] = texel[2] = texel[3] = wick_vf_all(0.0f);
    const wick_vf level = wick_vf_select(shown, at->level, wick_vf_all(-1.0f));
    for (int k = 0; wick_mask_bits(wick_vf_less(wick_vf_all((float)(k - 1)), level)); k++) {
        wick_vf share = wick_vf_max(1.0f - wick_vf_abs(level - (float)k), wick_vf_all(0.0f));
        if (!wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), share))) {
            continue;
        }
        share *= WICK_SAMPLE_SCALE;
        if (mipmaps->channels == 1) {
            wick_add_repeating(&mipmaps->levels[k], 1, at->place, share, texel);
        } else if (mipmaps->channels == 2) {
            wick_add_repeating(&mipmaps->levels[k], 2, at->place, share, texel);
        } else {
            wick_add_repeating(&mipmaps->levels[k], 4, at->place, share, texel);
        }
    }
}

#endif
