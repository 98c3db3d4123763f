// What the two steps of drawing solids share: finding a triangle by its number, and reading its texture.
#ifndef WICK_RASTER_SOLID_TRIANGLES_H
#define WICK_RASTER_SOLID_TRIANGLES_H

#include "raster/footprint.h"
#include "raster/pieces.h"
#include "raster/solids.h"

// A triangle's number is kept among floats, as the bits of an ordinary one. A pixel with no triangle has 0.
#define WICK_FIRST_MARK 0x20000000

WICK_INLINE wick_vf wick_number_mark(uint32_t number)
{
    return wick_vf_from_bits(wick_vu_all(number + WICK_FIRST_MARK));
}

typedef struct wick_triangle {
    const wick_placed_part *placed;
    const wick_vertex *corners[3];
} wick_triangle;

WICK_INLINE wick_triangle wick_find_triangle(const wick_solid_pass *pass, uint32_t number)
{
    const wick_placed_part *placed =
        (const wick_placed_part *)pass->parts.data + ((const uint32_t *)pass->owners.data)[number];
    const uint32_t *indices = placed->part->indices + 3 * (size_t)(number - placed->first);
    const wick_vertex *vertices = placed->part->vertices;
    return (wick_triangle){placed, {vertices + indices[0], vertices + indices[1], vertices + indices[2]}};
}

WICK_INLINE wick_vf wick_apply_rows(const wick_vu row[4], wick_vf3 point)
{
    return (point.x * wick_vf_from_bits(row[0]) + point.y * wick_vf_from_bits(row[1])) +
           (point.z * wick_vf_from_bits(row[2]) + wick_vf_from_bits(row[3]));
}

// A value at a triangle's first corner, and how much more it is at the other two.
typedef struct wick_varying {
    float first, second, third;
} wick_varying;

WICK_INLINE wick_varying wick_varying_of(float a, float b, float c)
{
    return (wick_varying){a, b - a, c - a};
}

WICK_INLINE wick_vf wick_varying_at(wick_varying value, const wick_vf shares[2])
{
    return value.first + (shares[0] * value.second + shares[1] * value.third);
}

// How a texture lies on one triangle.
typedef struct wick_mapping {
    const wick_mipmaps *mipmaps;
    wick_varying u, v;
    wick_slopes sum, u_sum, v_sum; // Of the weights, and of those times the steps in u and v.
} wick_mapping;

WICK_INLINE wick_slopes wick_mix_slopes(wick_slopes a, wick_slopes b, float a_share, float b_share)
{
    return (wick_slopes){a.per_x * a_share + b.per_x * b_share, a.per_y * a_share + b.per_y * b_share,
                         a.first * a_share + b.first * b_share};
}

WICK_INLINE void wick_map_triangle(wick_mapping *mapping, const wick_triangle *triangle, const wick_facets *facets,
                                   int lane)
{
    const wick_vertex *const *corners = triangle->corners;
    wick_slopes second = wick_slopes_of(&facets->weights[1], lane), third = wick_slopes_of(&facets->weights[2], lane);
    mapping->mipmaps = triangle->placed->mipmaps;
    mapping->u = wick_varying_of(corners[0]->u, corners[1]->u, corners[2]->u);
    mapping->v = wick_varying_of(corners[0]->v, corners[1]->v, corners[2]->v);
    mapping->sum =
        wick_mix_slopes(wick_slopes_of(&facets->weights[0], lane), wick_mix_slopes(second, third, 1, 1), 1, 1);
    mapping->u_sum = wick_mix_slopes(second, third, mapping->u.second, mapping->u.third);
    mapping->v_sum = wick_mix_slopes(second, third, mapping->v.second, mapping->v.third);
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
    wick_vu sides[2][4];
    WICK_UNROLL
    for (int side = 0; side < 2; side++) {
        wick_vi_store(taps.word, (rows[0] * (level->width + 1) + columns[side]) * channels);
        wick_vu_gather_quads(level->words, taps.word, sides[side]);
        if (wraps_down) {
            wick_vu below[4];
            wick_vi_store(taps.word, (rows[1] * (level->width + 1) + columns[side]) * channels);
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

// The premultiplied texel at a block of pixels, filtered trilinearly. Lanes that are not `shown` get 0.
WICK_INLINE void wick_sample_mapping(const wick_mapping *mapping, wick_vf x, wick_vf y, const wick_vf shares[2],
                                     wick_mask shown, wick_vf texel[4])
{
    const wick_mipmaps *mipmaps = mapping->mipmaps;
    const float width = (float)mipmaps->levels[0].width, height = (float)mipmaps->levels[0].height;
    wick_vf u = shares[0] * mapping->u.second + shares[1] * mapping->u.third;
    wick_vf v = shares[0] * mapping->v.second + shares[1] * mapping->v.third;
    wick_vf per_sum = 1.0f / wick_slopes_at(mapping->sum, x, y), across = per_sum * width, down = per_sum * height;
    wick_uv per_x = {(mapping->u_sum.per_x - u * mapping->sum.per_x) * across,
                     (mapping->v_sum.per_x - v * mapping->sum.per_x) * down};
    wick_uv per_y = {(mapping->u_sum.per_y - u * mapping->sum.per_y) * across,
                     (mapping->v_sum.per_y - v * mapping->sum.per_y) * down};
    wick_vf squared = wick_vf_max(per_x.u * per_x.u + per_x.v * per_x.v, per_y.u * per_y.u + per_y.v * per_y.v);
    // A float's bits are its logarithm, exactly at the powers of two.
    wick_vf level = wick_vi_to_float((wick_vi)wick_vf_bits(wick_vf_clamp(squared, 1.0f, 0x1p40f)) - (127 << 23));
    level = wick_vf_min(level * 0x1p-24f, wick_vf_all((float)(mipmaps->count - 1)));

    u += mapping->u.first;
    v += mapping->v.first;
    wick_uv place = {wick_vf_clamp(u - wick_vf_floor(u), 0.0f, 1.0f), wick_vf_clamp(v - wick_vf_floor(v), 0.0f, 1.0f)};
    texel[0] = texel[1] = texel[2] = texel[3] = wick_vf_all(0.0f);
    for (int k = 0; wick_mask_bits(shown & wick_vf_less(wick_vf_all((float)(k - 1)), level)); k++) {
        wick_vf share = 1.0f - wick_vf_abs(level - (float)k);
        wick_mask wanted = shown & wick_vf_less(wick_vf_all(0.0f), share);
        if (!wick_mask_bits(wanted)) {
            continue;
        }
        share = wick_vf_where(wanted, share * WICK_SAMPLE_SCALE);
        if (mipmaps->channels == 1) {
            wick_add_repeating(&mipmaps->levels[k], 1, place, share, texel);
        } else if (mipmaps->channels == 2) {
            wick_add_repeating(&mipmaps->levels[k], 2, place, share, texel);
        } else {
            wick_add_repeating(&mipmaps->levels[k], 4, place, share, texel);
        }
    }
}

#endif
