// From linear light to what a display shows.
#ifndef WICK_DRAW_TONE_H
#define WICK_DRAW_TONE_H

#include <wick/draw.h>

#include "base/maths.h"

// Up to this much light the sRGB curve is a straight line, with this many levels to a unit.
#define WICK_SRGB_TOE 0.0031308f
#define WICK_SRGB_TOE_SLOPE (12.92f * 255.0f)

// From 0 to 1, for any `light`. Good to an eighth of a level.
WICK_INLINE wick_vf wick_tone(wick_tonemap tonemap, wick_vf light)
{
    if (tonemap == WICK_TONEMAP_NONE) {
        return wick_vf_clamp(light, 0.0f, 1.0f);
    }
    // 1 - exp(-c) is p / (1 + p) with p = exp(c) - 1, and p need only be close while it is small.
    wick_vf c = wick_vf_clamp(light, 0.0f, 64.0f), c2 = c * c;
    wick_vf p = c + c2 * (0.505272786f + c * (0.182234354f + 0.0284807459f * c2));
    return p / (1.0f + p);
}

// The sRGB level, from 0 to 255, of linear light from 0 to 1. Good to a twelfth of a level.
WICK_INLINE wick_vf wick_srgb_level(wick_vf linear)
{
    wick_vf s = wick_vf_sqrt(linear);
    wick_vf odd = 387.082876f + linear * (518.097176f + linear * 131.922876f);
    wick_vf even = -10.2283285f + linear * (-357.722105f + linear * -414.070051f);
    return wick_vf_select(wick_vf_at_most(linear, wick_vf_all(WICK_SRGB_TOE)), linear * WICK_SRGB_TOE_SLOPE,
                          even + odd * s);
}

// Orange added to a blue sky is pink. So where toned light is weak in one channel and strong in another, only this
// share of the background's weak channel is kept. What `coverage` accounts for is matter, which hides by itself.
WICK_INLINE wick_vf wick_background_kept(const wick_vf toned[3], int channel, wick_vf coverage)
{
    wick_vf brightest = wick_vf_max(wick_vf_max(toned[0], toned[1]), toned[2]);
    return 1.0f - wick_smoothstep(0.0f, 0.5f, brightest - coverage - toned[channel]);
}

// Glowing `fire` in front of `matter`, both sRGB from 0 to 1, as light. The alpha that goes with it is `coverage`.
WICK_INLINE wick_vf wick_premultiplied(wick_vf fire, wick_vf matter, wick_vf coverage)
{
    return fire + coverage * matter * (1.0f - fire);
}

// Stands in for glowing `fire` in front of `matter`, both sRGB from 0 to 1, with one color and one alpha. It works on
// encoded values because browsers and image viewers blend those.
WICK_INLINE wick_vf wick_straight_alpha(const wick_vf fire[3], const wick_vf matter[3], wick_vf coverage,
                                        wick_vf color[3])
{
    // Faint glow is trimmed, or it would be a haze on light backgrounds; dim edges are made more solid.
    wick_vf brightest = wick_vf_max(wick_vf_max(fire[0], fire[1]), fire[2]);
    wick_vf trim = wick_smoothstep(0.0f, 0.3f, brightest);
    brightest *= trim;
    wick_vf fire_alpha = brightest + 0.6f * (1.0f - brightest) * wick_smoothstep(0.3f, 0.7f, brightest);
    wick_vf alpha = fire_alpha + coverage * (1.0f - fire_alpha);
    wick_vf to_straight = 1.0f / wick_vf_max(alpha, wick_vf_all(0x1p-20f));
    for (int channel = 0; channel < 3; channel++) {
        wick_vf light = wick_premultiplied(fire[channel] * trim, matter[channel], coverage);
        color[channel] = wick_vf_clamp(light * to_straight, 0.0f, 1.0f);
    }
    return alpha;
}

#endif
