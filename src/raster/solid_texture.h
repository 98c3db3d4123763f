// Reading a solid's texture, which repeats, with a trilinear filter.
#ifndef WICK_RASTER_SOLID_TEXTURE_H
#define WICK_RASTER_SOLID_TEXTURE_H

#include "raster/footprint.h"
#include "raster/solid_triangles.h"

#define WICK_MOST_LOOKUPS 16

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
    wick_uv place;    // From 0 to 1.
    wick_vf level;    // -1 in the lanes that read nothing.
    wick_vf texel[4]; // Premultiplied. All zeros until it is read.
} wick_lookup;

WICK_INLINE void wick_find_lookup(wick_lookup *lookup, const wick_mapping *mapping, const wick_mipmaps *mipmaps,
                                  wick_vf x, wick_vf y, const wick_vf shares[2], wick_mask shown)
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
    lookup->place =
        (wick_uv){wick_vf_clamp(u - wick_vf_floor(u), 0.0f, 1.0f), wick_vf_clamp(v - wick_vf_floor(v), 0.0f, 1.0f)};
    lookup->level = wick_vf_select(shown, wick_vf_min(level * 0x1p-24f, wick_vf_all((float)(mipmaps->count - 1))),
                                   wick_vf_all(-1.0f));
    lookup->texel[0] = lookup->texel[1] = lookup->texel[2] = lookup->texel[3] = wick_vf_all(0.0f);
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

// One block's bilinear read of one level.
typedef struct wick_reading {
    wick_taps taps;
    wick_vf share;
    int32_t others[3]
                  [WICK_LANES]; // If it `wraps`: the first words of the top right, bottom left and bottom right texels.
    bool wraps;
    wick_lookup *lookup;
} wick_reading;

WICK_INLINE void wick_plan_reading(wick_reading *reading, const wick_mipmap *level, int channels, wick_uv place)
{
    wick_vi columns[2], rows[2];
    reading->taps.right_share = wick_wrap_texels(place.u, level->width, columns);
    wick_vu lower = (wick_vu)wick_vf_to_int(wick_wrap_texels(place.v, level->height, rows) * (float)WICK_ROW_SHARE_ONE);
    reading->taps.row_shares = (lower << 16) + ((uint32_t)WICK_ROW_SHARE_ONE - lower);
    reading->wraps = wick_mask_bits(wick_vi_equal(rows[1], wick_vi_all(0)) | wick_vi_equal(columns[1], wick_vi_all(0)));
    WICK_UNROLL
    for (int corner = 0; corner < 4; corner++) {
        if (corner == 0 || reading->wraps) {
            wick_vi start = wick_vu_dot_halves((wick_vu)rows[corner / 2], wick_vu_all((uint32_t)level->width + 1U));
            wick_vi_store(corner ? reading->others[corner - 1] : reading->taps.word,
                          (start + columns[corner % 2]) << channels / 2); // Times 1, 2 or 4.
        }
    }
}

// As wick_filter_color, for texels that need not lie side by side.
WICK_INLINE void wick_filter_wrapping(const uint32_t *words, int channels, const wick_reading *reading,
                                      wick_vf color[4])
{
    wick_vu corners[4][4];
    WICK_UNROLL
    for (int corner = 0; corner < 4; corner++) {
        wick_vu_gather_quads(words, corner ? reading->others[corner - 1] : reading->taps.word, corners[corner]);
    }
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        int channel = wick_channel_of(plane, channels);
        color[plane] = wick_filter_texels(&reading->taps, (corners[0][channel] & 0xffffU) | corners[2][channel] << 16,
                                          (corners[1][channel] & 0xffffU) | corners[3][channel] << 16);
    }
}

WICK_INLINE void wick_add_readings(const uint32_t *words, int channels, const wick_reading *readings, int count)
{
    for (const wick_reading *reading = readings; reading < readings + count; reading++) {
        wick_vf color[4];
        if (reading->wraps) {
            wick_filter_wrapping(words, channels, reading, color);
        } else {
            wick_filter_color(words, channels, &reading->taps, color);
        }
        WICK_UNROLL
        for (int plane = 0; plane < 4; plane++) {
            reading->lookup->texel[plane] += color[plane] * reading->share;
        }
    }
}

// Fills in the texels of up to WICK_MOST_LOOKUPS. All are planned before any is read, so that the processor never waits
// on addresses.
WICK_INLINE void wick_read_repeating(const wick_mipmaps *mipmaps, wick_lookup *lookups, int count)
{
    const wick_vf zero = wick_vf_all(0.0f);
    wick_vf finest = wick_vf_all(WICK_MAX_MIPMAPS), coarsest = wick_vf_all(-1.0f);
    for (wick_lookup *at = lookups; at < lookups + count; at++) {
        finest = wick_vf_select(wick_vf_at_most(zero, at->level), wick_vf_min(at->level, finest), finest);
        coarsest = wick_vf_max(at->level, coarsest);
    }
    for (int k = 0; wick_mask_bits(wick_vf_less(wick_vf_all((float)(k - 1)), coarsest)); k++) {
        if (!wick_mask_bits(wick_vf_less(finest, wick_vf_all((float)(k + 1))))) {
            continue;
        }
        const wick_mipmap *level = &mipmaps->levels[k];
        wick_reading readings[WICK_MOST_LOOKUPS], *next = readings;
        for (wick_lookup *at = lookups; at < lookups + count; at++) {
            wick_vf share = wick_vf_max(1.0f - wick_vf_abs(at->level - (float)k), zero);
            if (wick_mask_bits(wick_vf_less(zero, share))) {
                next->share = share * WICK_SAMPLE_SCALE;
                next->lookup = at;
                wick_plan_reading(next, level, mipmaps->channels, at->place);
                WICK_UNROLL
                for (int lane = 0; lane < WICK_LANES; lane += 4) {
                    WICK_PREFETCH(level->words + next->taps.word[lane]);
                }
                next++;
            }
        }
        if (mipmaps->channels == 1) {
            wick_add_readings(level->words, 1, readings, (int)(next - readings));
        } else if (mipmaps->channels == 2) {
            wick_add_readings(level->words, 2, readings, (int)(next - readings));
        } else {
            wick_add_readings(level->words, 4, readings, (int)(next - readings));
        }
    }
}

#endif
