// Filtering a texture where each pixel sees a different amount of it. A pixel takes a row of samples along the longer
// side of its footprint, between the two mipmaps that suit the shorter, so that what is seen at a slant stays sharp.
#ifndef WICK_RASTER_FOOTPRINT_H
#define WICK_RASTER_FOOTPRINT_H

#include "raster/sample.h"

typedef struct wick_sampler {
    const wick_mipmaps *mipmaps;          // Of the first frame.
    uint32_t levels[WICK_MAX_MIPMAPS][4]; // Each one's first word, width and height, and a word of padding.
} wick_sampler;

// A place on a texture, or a step over it. Both run from 0 to 1, from the top left.
typedef struct wick_uv {
    wick_vf u, v;
} wick_uv;

typedef struct wick_footprint {
    wick_vf count;     // Of samples.
    wick_uv step;      // From each to the next.
    wick_uv sharpness; // One over how much of the texture each spans.
    wick_vf gain;      // Of each.
    wick_vf coarse_share;
    wick_vu levels[2][4]; // The finer and the coarser, as in wick_sampler.
    bool has_coarse;      // In any lane.
} wick_footprint;

WICK_INLINE void wick_set_up_sampler(wick_sampler *sampler, const wick_mipmaps *mipmaps)
{
    sampler->mipmaps = mipmaps;
    for (int i = 0; i < mipmaps->count; i++) {
        const wick_mipmap *level = &mipmaps->levels[i];
        const uint32_t record[4] = {(uint32_t)(level->words - mipmaps->levels[0].words), (uint32_t)level->width,
                                    (uint32_t)level->height, 0};
        memcpy(sampler->levels[i], record, sizeof record);
    }
}

// `a` and `b` are the steps that go with two sides of a pixel.
WICK_INLINE void wick_find_footprint(wick_footprint *footprint, const wick_sampler *sampler, wick_uv a, wick_uv b,
                                     float most_samples)
{
    const float width = (float)sampler->levels[0][1], height = (float)sampler->levels[0][2];
    wick_vf a_squared = (a.u * width) * (a.u * width) + (a.v * height) * (a.v * height);
    wick_vf b_squared = (b.u * width) * (b.u * width) + (b.v * height) * (b.v * height);
    wick_mask a_longer = wick_vf_less(b_squared, a_squared);
    wick_vf longer = wick_vf_sqrt(wick_vf_max(a_squared, b_squared));
    wick_vf shorter = wick_vf_sqrt(wick_vf_max(wick_vf_min(a_squared, b_squared), wick_vf_all(1.0f)));

    footprint->count = wick_vf_round(wick_vf_clamp(longer / shorter, 1.0f, most_samples));
    wick_vf each = 1.0f / footprint->count;
    wick_uv step = {wick_vf_select(a_longer, a.u, b.u) * each, wick_vf_select(a_longer, a.v, b.v) * each};
    wick_uv side = {wick_vf_select(a_longer, b.u, a.u), wick_vf_select(a_longer, b.v, a.v)};
    footprint->step = step;
    footprint->sharpness = (wick_uv){1.0f / wick_vf_sqrt(step.u * step.u + side.u * side.u + 0x1p-60f),
                                     1.0f / wick_vf_sqrt(step.v * step.v + side.v * side.v + 0x1p-60f)};

    // A float's bits are its logarithm, exactly at the powers of two.
    const int last = sampler->mipmaps->count - 1;
    wick_vf texels = wick_vf_clamp(wick_vf_max(longer * each, shorter), 1.0f, (float)(1 << last));
    wick_vi bits = (wick_vi)wick_vf_bits(texels), finer = (bits >> 23) - 127;
    footprint->coarse_share = wick_vf_clamp(wick_vi_to_float(bits & 0x7fffff) * 0x1p-22f - 0.2f, 0.0f, 1.0f);
    footprint->gain = WICK_SAMPLE_SCALE / footprint->count;
    footprint->has_coarse = wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), footprint->coarse_share));
    int32_t places[2][WICK_LANES];
    wick_vi_store(places[0], 4 * finer);
    wick_vi_store(places[1], 4 * finer + (wick_vi_less(finer, wick_vi_all(last)) & 4));
    wick_vu_gather_quads((const uint32_t *)sampler->levels, places[0], footprint->levels[0]);
    wick_vu_gather_quads((const uint32_t *)sampler->levels, places[1], footprint->levels[1]);
}

// How much of a sample lies between 0 and 1.
WICK_INLINE wick_vf wick_share_within(wick_vf place, wick_vf sharpness)
{
    wick_vf half = wick_vf_all(0.5f);
    return wick_vf_max(wick_vf_min(place * sharpness, half) + wick_vf_min((1.0f - place) * sharpness, half),
                       wick_vf_all(0.0f));
}

WICK_INLINE void wick_add_level(const uint32_t *words, int channels, const wick_footprint *footprint,
                                const wick_vu level[4], wick_uv place, bool bounded_v, wick_vf share, wick_vf sum[4])
{
    const wick_vf zero = wick_vf_all(0.0f), width = wick_vi_to_float((wick_vi)level[1]),
                  height = wick_vi_to_float((wick_vi)level[2]);
    const wick_vf count = wick_vf_where(wick_vf_less(zero, share), footprint->count);
    for (int sample = 0;; sample++) {
        wick_mask wanted = wick_vf_less(wick_vf_all((float)sample), count);
        if (!wick_mask_bits(wanted)) {
            return;
        }
        wick_vf offset = ((float)sample + 0.5f) - 0.5f * count;
        wick_vf u = place.u + footprint->step.u * offset, v = place.v + footprint->step.v * offset;
        wick_vf weight = share * wick_share_within(u, footprint->sharpness.u);
        weight = bounded_v ? weight * wick_share_within(v, footprint->sharpness.v) : weight;
        weight = wick_vf_where(wanted, weight);

        wick_taps taps;
        wick_find_taps_among(&taps, (wick_vi)level[0], level[1], channels,
                             wick_vf_min(wick_vf_max(u * width - 0.5f, zero), width - 1.0f),
                             wick_vf_min(wick_vf_max(v * height - 0.5f, zero), height - 1.0f) *
                                 (float)WICK_ROW_SHARE_ONE);
        wick_vf texel[4];
        wick_filter_color(words, channels, &taps, texel);
        WICK_UNROLL
        for (int channel = 0; channel < channels; channel++) {
            sum[channel] += texel[channel == channels - 1 ? 3 : channel] * weight;
        }
    }
}

WICK_INLINE void wick_sample_channels(const wick_frame_pair *frames, int channels, const wick_footprint *footprint,
                                      wick_uv place, bool bounded_v, wick_mask shown, wick_vf color[4])
{
    wick_vf sum[4] = {wick_vf_all(0.0f), wick_vf_all(0.0f), wick_vf_all(0.0f), wick_vf_all(0.0f)};
    wick_vf gain = wick_vf_where(shown, footprint->gain);
    const int level_count = 1 + footprint->has_coarse;
    for (int frame = 0; frame < (frames->fade > 0.0f ? 2 : 1); frame++) {
        const uint32_t *words = (frame ? frames->second : frames->first)->levels[0].words;
        const wick_vf frame_gain = gain * (frame ? frames->fade : 1.0f - frames->fade);
        for (int level = 0; level < level_count; level++) {
            wick_vf share = (level ? footprint->coarse_share : 1.0f - footprint->coarse_share) * frame_gain;
            wick_add_level(words, channels, footprint, footprint->levels[level], place, bounded_v, share, sum);
        }
    }
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        color[plane] = wick_vf_min(sum[wick_channel_of(plane, channels)], wick_vf_all(1.0f));
    }
}

// Red, green, blue and alpha from 0 to 1, which fade out at the texture's sides, and with `bounded_v` at its top and
// bottom. Lanes that are not `shown` get 0.
WICK_INLINE void wick_sample_footprint(const wick_frame_pair *frames, const wick_footprint *footprint, wick_uv place,
                                       bool bounded_v, wick_mask shown, wick_vf color[4])
{
    if (frames->first->channels == 1) {
        wick_sample_channels(frames, 1, footprint, place, bounded_v, shown, color);
    } else if (frames->first->channels == 2) {
        wick_sample_channels(frames, 2, footprint, place, bounded_v, shown, color);
    } else {
        wick_sample_channels(frames, 4, footprint, place, bounded_v, shown, color);
    }
}

#endif
