#include "bake/flat_tone.h"
#include "raster/pixels.h"

static void encode(const wick_flat_tone *tone, const wick_flat_row *row, uint8_t *pixels)
{
    const wick_flat_glow *glow = row->glow;
    const wick_flat_tone *own_tone = row->distances ? &(const wick_flat_tone){.tonemap = tone->tonemap} : tone;
    for (int x = 0; x < row->width; x += WICK_LANES) {
        wick_vi levels[3], alpha = wick_vi_all(255);
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            wick_vf other = wick_vf_all(0.0f);
            if (glow) {
                other = wick_mix(wick_vf_load(glow->above[channel] + x), wick_vf_load(glow->below[channel] + x),
                                 wick_vf_all(glow->share));
            }
            if (row->behind[0]) {
                other += wick_vf_load(row->behind[channel] + x) * row->gain;
            }
            wick_vf all = other + wick_vf_load(row->light[channel] + x) * row->gain;
            wick_vf added = wick_flat_added_level(own_tone, channel, all) - wick_flat_added_level(tone, channel, other);
            levels[channel] = wick_vf_to_int(wick_vf_max(added, wick_vf_all(0.0f)) + 0.5f);
        }
        if (row->distances) {
            alpha &= wick_vf_less(wick_vf_load(row->distances + x), wick_vf_all(INFINITY));
        }
        wick_store_pixels(pixels, x, row->width, wick_pack_pixels(levels[0], levels[1], levels[2], alpha));
    }
}

static void sum_rows(const float *rows, int height, float *sums)
{
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        wick_vf sum = wick_vf_load(rows + x);
        for (int row = 1; row < height; row++) {
            sum += wick_vf_load(rows + row * WICK_TILE_WIDTH + x);
        }
        wick_vf_store(sums + x, sum);
    }
}

const wick_flat_kernels WICK_KERNEL(wick_flat_kernels) = {encode, sum_rows};
