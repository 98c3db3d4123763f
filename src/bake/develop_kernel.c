#include "bake/develop.h"

#include "draw/tone.h"
#include "raster/texels.h"

static float *sums_of(const wick_film *film, int y, int channel)
{
    return film->sums + (size_t)(4 * y + channel) * wick_film_pitch(film->surface.width);
}

WICK_INLINE wick_texels decode(const wick_film *film, wick_vu pixels)
{
    wick_texels texels = wick_texels_read(pixels, &film->surface);
    for (int channel = 0; !film->surface.transparent && channel < 3; channel++) {
        texels.channels[channel] = wick_vf_gather(film->linear, wick_pixel_channel(pixels, channel));
    }
    return texels;
}

// One of the samples across each of the frame's pixels from `x` on.
WICK_INLINE wick_vu load_samples(const wick_film *film, const uint8_t *row, int x, int sample)
{
    int width = film->surface.width;
    if (film->supersample == 1) {
        return wick_load_pixels(row, x, width);
    }
    uint32_t words[WICK_LANES];
    for (int lane = 0; lane < WICK_LANES; lane++) {
        memcpy(&words[lane], row + 4 * (WICK_MIN(x + lane, width - 1) * film->supersample + sample), 4);
    }
    return wick_vu_load(words);
}

static void expose(const wick_film *film, const uint8_t *picture, float weight, bool first, int y)
{
    const int width = film->surface.width, factor = film->supersample;
    const size_t pitch = 4 * (size_t)width * (size_t)factor;
    const float share = weight / (float)(factor * factor);
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_texels sum = {{wick_vf_all(0.0f), wick_vf_all(0.0f), wick_vf_all(0.0f), wick_vf_all(0.0f)}};
        for (int row = y * factor; row < (y + 1) * factor; row++) {
            for (int sample = 0; sample < factor; sample++) {
                wick_texels texels = decode(film, load_samples(film, picture + (size_t)row * pitch, x, sample));
                WICK_UNROLL
                for (int channel = 0; channel < 4; channel++) {
                    sum.channels[channel] += texels.channels[channel];
                }
            }
        }
        WICK_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            float *total = sums_of(film, y, channel) + x;
            wick_vf_store(total, sum.channels[channel] * share + (first ? wick_vf_all(0.0f) : wick_vf_load(total)));
        }
    }
}

// 0 for the outermost pixels.
WICK_INLINE wick_vf fade_at(const wick_film *film, wick_vf place, int size)
{
    wick_vf inset = wick_vf_min(place, (float)(size - 1) - place);
    return film->edge_fade > 0 ? wick_smoothstep(0.0f, film->edge_fade, inset) : wick_vf_all(1.0f);
}

static void develop(const wick_film *film, uint8_t *pixels, int y)
{
    const wick_surface surface = film->surface;
    const wick_vf row_fade = fade_at(film, wick_vf_all((float)y), surface.height);
    uint8_t *row = pixels + 4 * (size_t)y * (size_t)surface.width;
    for (int x = 0; x < surface.width; x += WICK_LANES) {
        wick_vf fade = row_fade * fade_at(film, wick_vi_to_float(wick_vi_index() + x), surface.width);
        wick_texels texels;
        WICK_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            texels.channels[channel] = wick_vf_load(sums_of(film, y, channel) + x) * fade;
        }
        if (!surface.transparent) {
            for (int channel = 0; channel < 3; channel++) {
                wick_vf light = texels.channels[channel] + (1.0f - fade) * film->linear[surface.background[channel]];
                texels.channels[channel] = wick_srgb_level(wick_vf_clamp(light, 0.0f, 1.0f)) * (1.0f / 255.0f);
            }
            texels.channels[3] = wick_vf_all(1.0f);
        }
        wick_store_pixels(row, x, surface.width, wick_texels_show(texels, &surface));
    }
}

const wick_develop_kernels WICK_KERNEL(wick_develop_kernels) = {expose, develop};
