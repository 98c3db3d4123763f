// A particle's own color, as linear light or, if `encoded`, as sRGB values.
#ifndef WICK_SPACE_COLORS_H
#define WICK_SPACE_COLORS_H

#include "base/srgb.h"
#include "space/curves.h"
#include "space/values.h"

WICK_INLINE wick_vcolor wick_vcolor_all(wick_color color)
{
    return (wick_vcolor){wick_vf_all(color.r), wick_vf_all(color.g), wick_vf_all(color.b), wick_vf_all(color.a)};
}

WICK_INLINE wick_vcolor wick_vcolor_product(wick_vcolor a, wick_vcolor b)
{
    return (wick_vcolor){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline wick_vcolor wick_vcolor_decode(wick_vcolor color)
{
    return (wick_vcolor){wick_srgb_to_linear(color.r), wick_srgb_to_linear(color.g), wick_srgb_to_linear(color.b),
                         color.a};
}

static inline wick_vcolor wick_vcolor_encode(wick_vcolor color)
{
    return (wick_vcolor){wick_linear_to_srgb(color.r), wick_linear_to_srgb(color.g), wick_linear_to_srgb(color.b),
                         color.a};
}

WICK_INLINE wick_vcolor wick_color_within(wick_color center, wick_color spread, wick_vcolor deviates)
{
    return (wick_vcolor){
        wick_vf_clamp(center.r + deviates.r * spread.r, 0, 1), wick_vf_clamp(center.g + deviates.g * spread.g, 0, 1),
        wick_vf_clamp(center.b + deviates.b * spread.b, 0, 1), wick_vf_clamp(center.a + deviates.a * spread.a, 0, 1)};
}

// From -1 to 1, out of ten of the bits.
WICK_INLINE wick_vf wick_channel_deviate(wick_vu bits, int channel)
{
    return wick_vi_to_float((wick_vi)(bits >> 10 * channel & 1023U)) * (2.0f / 1023) - 1.0f;
}

// A color whose channels vary on their own uses `key`, and any other uses `deviate`.
WICK_INLINE wick_vcolor wick_color_at(const wick_color_value *value, wick_vf deviate, wick_vu key,
                                      wick_property_stream stream, bool encoded)
{
    if (value->distribution == WICK_CONSTANT) {
        return wick_vcolor_all(encoded ? value->encoded : value->center);
    }
    if (value->around) {
        wick_vu bits = wick_random_bits(key, stream);
        wick_vcolor deviates = {wick_channel_deviate(bits, 0), wick_channel_deviate(bits, 1),
                                wick_channel_deviate(bits, 2), deviate};
        wick_vcolor color = wick_color_within(value->encoded, value->spread, deviates);
        return encoded ? color : wick_vcolor_decode(color);
    }
    wick_vcolor color =
        wick_color_within(value->center, value->spread, (wick_vcolor){deviate, deviate, deviate, deviate});
    return encoded ? wick_vcolor_encode(color) : color;
}

// On its way from `color`, whose deviate this is, to `end_color`.
WICK_INLINE wick_vcolor wick_particle_color(const wick_particles_description *settings, wick_vf deviate, wick_vu key,
                                            wick_vf share, bool encoded)
{
    wick_vcolor start = wick_color_at(&settings->color, deviate, key, WICK_RANDOM_COLOR, encoded);
    if (!settings->end_color_given) {
        return start;
    }
    const wick_color_value *last = &settings->end_color;
    wick_vcolor end = wick_color_at(
        last, wick_keyed_deviate(last->around ? WICK_CONSTANT : last->distribution, key, WICK_RANDOM_END_COLOR), key,
        WICK_RANDOM_END_COLOR, encoded);
    return (wick_vcolor){wick_mix(start.r, end.r, share), wick_mix(start.g, end.g, share),
                         wick_mix(start.b, end.b, share), wick_mix(start.a, end.a, share)};
}

#endif
