// A grid's colors as premultiplied floats, and back.
#ifndef WICK_RASTER_TEXELS_H
#define WICK_RASTER_TEXELS_H

#include <wick/raster.h>

#include "base/lanes_gather.h"
#include "base/srgb.h"
#include "raster/pixels.h"

typedef enum wick_texel_kind {
    WICK_TEXELS_ENCODED,  // sRGB values times alpha.
    WICK_TEXELS_STORED,   // The same, from pixels that are premultiplied already.
    WICK_TEXELS_COVERING, // Linear light times alpha.
    WICK_TEXELS_GLOWING,  // The light that the color gives on black. It hides nothing.
} wick_texel_kind;

// Red, green, blue and alpha, from 0 to 1.
typedef struct wick_texels {
    wick_vf channels[4];
} wick_texels;

WICK_INLINE wick_texels wick_texels_of(wick_vu pixels, wick_texel_kind kind)
{
    wick_texels texels;
    wick_vf alpha = wick_vi_to_float(wick_pixel_channel(pixels, 3)) * (1.0f / 255.0f);
    WICK_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        wick_vf value = wick_vi_to_float(wick_pixel_channel(pixels, channel)) * (1.0f / 255.0f);
        texels.channels[channel] = kind == WICK_TEXELS_ENCODED    ? value * alpha
                                   : kind == WICK_TEXELS_STORED   ? value
                                   : kind == WICK_TEXELS_COVERING ? wick_srgb_to_linear(value) * alpha
                                                                  : wick_srgb_to_linear(value * alpha);
    }
    texels.channels[3] = kind == WICK_TEXELS_GLOWING ? wick_vf_all(0.0f) : alpha;
    return texels;
}

WICK_INLINE wick_texels wick_texels_read(wick_vu pixels, const wick_surface *surface)
{
    return surface->premultiplied ? wick_texels_of(pixels, WICK_TEXELS_STORED)
                                  : wick_texels_of(pixels, WICK_TEXELS_ENCODED);
}

// Texel `index` of an array that has four floats for each.
WICK_INLINE wick_texels wick_texels_gather(const float *array, wick_vi index)
{
    int32_t starts[WICK_LANES];
    wick_vu words[4];
    wick_vi_store(starts, index * 4);
    wick_vu_gather_quads((const uint32_t *)array, starts, words);
    return (wick_texels){{wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2]),
                          wick_vf_from_bits(words[3])}};
}

// The cells of one row of the grid that an overlay lies on. All zeros is none.
typedef struct wick_overlay_part {
    const uint8_t *coverage;
    int left, count;
} wick_overlay_part;

WICK_INLINE wick_overlay_part wick_overlay_row(const wick_overlay *overlay, int y, int grid_width)
{
    int64_t row = (int64_t)y - overlay->top, right = WICK_MIN((int64_t)overlay->left + overlay->width, grid_width);
    int left = WICK_MAX(overlay->left, 0);
    if (row < 0 || row >= overlay->height || left >= right) {
        return (wick_overlay_part){0};
    }
    return (wick_overlay_part){overlay->coverage + row * overlay->pitch + (left - overlay->left), left,
                               (int)right - left};
}

WICK_INLINE wick_texels wick_overlay_texels(const wick_overlay *overlay, wick_texel_kind kind)
{
    uint32_t color;
    memcpy(&color, overlay->color, sizeof color);
    return wick_texels_of(wick_vu_all(color), kind == WICK_TEXELS_ENCODED ? kind : WICK_TEXELS_COVERING);
}

// Lays `color` over `under`, as far as `coverage` says, which is from 0 to 255.
WICK_INLINE wick_texels wick_texels_over(wick_texels color, wick_vi coverage, wick_texels under)
{
    wick_vf share = wick_vi_to_float(coverage) * (1.0f / 255.0f), kept = 1.0f - share * color.channels[3];
    WICK_UNROLL
    for (int channel = 0; channel < 4; channel++) {
        under.channels[channel] = color.channels[channel] * share + under.channels[channel] * kept;
    }
    return under;
}

// The pixels that show encoded texels on this surface.
WICK_INLINE wick_vu wick_texels_show(wick_texels texels, const wick_surface *surface)
{
    wick_vf alpha = texels.channels[3];
    wick_vi levels[3], opacity = wick_vi_all(255);
    wick_vf gain = wick_vf_all(255.0f), behind = 1.0f - alpha;
    if (surface->transparent) {
        opacity = wick_vf_to_int(wick_vf_min(alpha * 255.0f + 0.5f, gain));
        wick_vf straightening = gain / wick_vf_max(alpha, wick_vf_all(0x1p-10f));
        gain = surface->premultiplied ? gain : wick_vf_where(wick_vi_less(wick_vi_all(0), opacity), straightening);
        behind = wick_vf_all(0.0f);
    }
    WICK_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        wick_vf level = texels.channels[channel] * gain + behind * (float)surface->background[channel];
        levels[channel] = wick_vf_to_int(wick_vf_min(level + 0.5f, wick_vf_all(255.0f)));
    }
    return wick_pixels_from(levels[0], levels[1], levels[2], opacity);
}

#endif
