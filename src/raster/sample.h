// Bilinear reads of a texture, a vector of points at a time.
#ifndef WICK_RASTER_SAMPLE_H
#define WICK_RASTER_SAMPLE_H

#include "base/lanes_gather.h"
#include "draw/texture.h"

#define WICK_ROW_SHARE_BITS 14
#define WICK_ROW_SHARE_ONE (1 << WICK_ROW_SHARE_BITS)

// Turns what wick_filter_texels gives into the range from 0 to 1.
#define WICK_SAMPLE_SCALE (1.0f / ((float)WICK_TEXEL_ONE * WICK_ROW_SHARE_ONE))

// Where a vector of points falls among the texels.
typedef struct wick_taps {
    int32_t word[WICK_LANES]; // The first of the top left texel.
    wick_vu row_shares;       // Of the upper and the lower row, in the halves of each lane.
    wick_vf right_share;
} wick_taps;

// The largest level that has at most these many texels across and down.
WICK_INLINE const wick_mipmap *wick_choose_mipmap(const wick_mipmaps *mipmaps, float across, float down)
{
    const wick_mipmap *level = mipmaps->levels, *last = level + mipmaps->count - 1;
    while (level < last && ((float)level->width > across || (float)level->height > down)) {
        level++;
    }
    return level;
}

// A sprite's frame, and the one that it fades toward.
typedef struct wick_frame_pair {
    const wick_mipmaps *first, *second;
    float fade;
} wick_frame_pair;

// A `frame` that is out of range, or NaN, gives the nearest.
WICK_INLINE wick_frame_pair wick_find_frames(const wick_mipmaps *frames, int count, float frame)
{
    frame = frame > 0.0f ? frame : 0.0f;
    frame = frame < (float)count && count > 1 ? frame : (float)(count - 1);
    int whole = (int)frame;
    if (frames->uneven) {
        return (wick_frame_pair){frames + whole, frames + whole, 0.0f};
    }
    return (wick_frame_pair){frames + whole, frames + (whole + 1 < count ? whole + 1 : 0), frame - (float)whole};
}

// `x` counts texels and `y` counts in steps of 1 / WICK_ROW_SHARE_ONE of one, from the center of the texel that word
// `start` belongs to. Both must be within the level, which each lane may have its own of.
WICK_INLINE void wick_find_taps_among(wick_taps *taps, wick_vi start, wick_vu width, int channels, wick_vf x, wick_vf y)
{
    wick_vi column = wick_vf_to_int(x);
    wick_vu fine_row = (wick_vu)wick_vf_to_int(y);
    wick_vu lower_share = fine_row & (WICK_ROW_SHARE_ONE - 1U);
    wick_vi row_start = wick_vu_dot_halves(fine_row >> WICK_ROW_SHARE_BITS, width + 1U);
    wick_vi_store(taps->word, start + ((row_start + column) << channels / 2)); // Times 1, 2 or 4.
    taps->row_shares = (lower_share << 16) + ((uint32_t)WICK_ROW_SHARE_ONE - lower_share);
    taps->right_share = x - wick_vi_to_float(column);
}

WICK_INLINE void wick_find_taps_within(wick_taps *taps, const wick_mipmap *level, int channels, wick_vf x, wick_vf y)
{
    wick_find_taps_among(taps, wick_vi_all(0), wick_vu_all((uint32_t)level->width), channels, x, y);
}

// Texel (0, 0) has its center at x = 0, y = 0. A point outside, or NaN, reads the edge.
WICK_INLINE void wick_find_taps(wick_taps *taps, const wick_mipmap *level, int channels, wick_vf x, wick_vf y)
{
    wick_find_taps_within(taps, level, channels, wick_vf_clamp(x, 0.0f, (float)(level->width - 1)),
                          wick_vf_clamp(y, 0.0f, (float)(level->height - 1)) * (float)WICK_ROW_SHARE_ONE);
}

WICK_INLINE wick_vf wick_filter_texels(const wick_taps *taps, wick_vu left_words, wick_vu right_words)
{
    wick_vi left = wick_vu_dot_halves(left_words, taps->row_shares);
    wick_vi right = wick_vu_dot_halves(right_words, taps->row_shares);
    return wick_vi_to_float(left) + wick_vi_to_float(right - left) * taps->right_share;
}

// Which of a texture's channels holds red, green, blue or alpha.
WICK_INLINE int wick_channel_of(int plane, int channels)
{
    return channels == 4 ? plane : plane == 3 ? channels - 1 : 0;
}

// Red, green, blue and alpha, in the units of wick_filter_texels.
WICK_INLINE void wick_filter_color(const uint32_t *words, int channels, const wick_taps *taps, wick_vf color[4])
{
    wick_vu texels[8];
    wick_vu_gather_quads(words, taps->word, texels);
    if (channels == 4) {
        wick_vu_gather_quads(words + 4, taps->word, texels + 4);
    }
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        int channel = wick_channel_of(plane, channels);
        color[plane] = wick_filter_texels(taps, texels[channel], texels[channel + channels]);
    }
}

// Alpha from 0 to 1, where `across` runs from -1 at the left edge to 1 at the right, and `along` from -1 at the bottom
// to 1 at the top. It is 0 outside.
WICK_INLINE wick_vf wick_sample_alpha(const wick_mipmap *level, int channels, wick_vf across, wick_vf along)
{
    wick_taps taps;
    wick_find_taps(&taps, level, channels, (across + 1.0f) * (0.5f * (float)level->width) - 0.5f,
                   (1.0f - along) * (0.5f * (float)level->height) - 0.5f);
    wick_vu left[4], right[4];
    wick_vu_gather_quads(level->words + channels - 1, taps.word, left);
    if (channels == 4) {
        wick_vu_gather_quads(level->words + 7, taps.word, right);
    } else {
        right[0] = channels == 1 ? left[1] : left[2];
    }
    wick_mask inside = wick_vf_less(wick_vf_max(wick_vf_abs(across), wick_vf_abs(along)), wick_vf_all(1.0f));
    return wick_vf_where(inside, wick_filter_texels(&taps, left[0], right[0]) * WICK_SAMPLE_SCALE);
}

#endif
