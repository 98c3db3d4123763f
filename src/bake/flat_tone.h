// What to add to a picture's sRGB values so that it looks as if light had been added.
#ifndef WICK_BAKE_FLAT_TONE_H
#define WICK_BAKE_FLAT_TONE_H

#include "draw/tone.h"
#include "raster/solids.h"

typedef struct wick_flat_tone {
    wick_tonemap tonemap;
    float background[3], background_level[3]; // Linear, and from 0 to 255.
    float veiled[3], veiled_level[3];         // Likewise, the background that veils are made for.
    float daylight; // From 0 on a dark background to 1: the strength of the veils that keep the color of fire.
} wick_flat_tone;

// From 0 to 255, for a value of a list from 0 to 1: light, or if `encoded` an sRGB value.
WICK_INLINE wick_vf wick_flat_level_of(wick_vf value, bool encoded)
{
    return encoded ? value * 255.0f : wick_srgb_level(value);
}

// From 0 to 255, for exposed light over a linear background.
WICK_INLINE wick_vf wick_flat_level_over(const wick_flat_tone *tone, wick_vf light, wick_vf behind)
{
    wick_vf front = wick_tone(tone->tonemap, light);
    wick_vf sum = tone->tonemap == WICK_TONEMAP_NONE ? front + behind : front + (1.0f - front) * behind;
    return wick_srgb_level(wick_vf_min(sum, wick_vf_all(1.0f)));
}

// How far that is above the background.
WICK_INLINE wick_vf wick_flat_added_level(const wick_flat_tone *tone, int channel, wick_vf light)
{
    wick_vf level = wick_flat_level_over(tone, light, wick_vf_all(tone->background[channel]));
    return wick_vf_clamp(level - tone->background_level[channel], 0.0f, 255.0f);
}

// What a veil multiplies one channel's sRGB value by, so that the toned light's own value can be added to it. That is
// right on black as well as on the background, so a picture may have both. `kept` is from wick_background_kept.
WICK_INLINE wick_vf wick_flat_veil(const wick_flat_tone *tone, int channel, wick_vf toned, wick_vf kept)
{
    const wick_vf rest =
        wick_srgb_level(toned + (1.0f - toned) * kept * tone->veiled[channel]) - wick_srgb_level(toned);
    return wick_vf_clamp(rest / tone->veiled_level[channel], 0.0f, 1.0f);
}

// The exposed glow along a row of a tile: `share` of the way from one row to another.
typedef struct wick_flat_glow {
    float above[3][WICK_TILE_WIDTH], below[3][WICK_TILE_WIDTH], share;
} wick_flat_glow;

// Rows of light can be read a vector past their `width`.
typedef struct wick_flat_row {
    const float *light[3];
    float gain;
    const wick_flat_glow *glow; // NULL, or light that is added later. The pixels leave room for it.
    const int32_t *owners;      // NULL, or which solid shows at each pixel, or -1.
    const float *behind[3];     // With `owners`: the light of those solids. It has the same `gain`.
    const float *coverage;      // NULL, or how much of them and of the background a volume hides.
    uint8_t *smoke;             // With `coverage`: gets black pixels of that alpha, which are drawn earlier.
    uint8_t *veil;              // NULL, or gets pixels that multiply the background, which are drawn first of all.
    int width;
} wick_flat_row;

typedef struct wick_flat_kernels {
    // Pixels that add the row's light.
    void (*encode)(const wick_flat_tone *tone, const wick_flat_row *row, uint8_t *pixels);
    // Pixels that show `behind`, and are opaque where this solid owns them.
    void (*encode_solid)(const wick_flat_tone *tone, const wick_flat_row *row, int32_t owner, uint8_t *pixels);
    // Adds up `height` rows of a tile's plane into `sums`, which has the tile's width.
    void (*sum_rows)(const float *rows, int height, float *sums);
    // Gives each pixel of a tile the place of its solid in the list, or -1.
    void (*find_owners)(const wick_solid_pass *pass, const wick_visibility *seen, int32_t *owners);
} wick_flat_kernels;

WICK_DECLARE_KERNELS(wick_flat_kernels)

#endif
