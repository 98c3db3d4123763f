#include "bake/flat_tone.h"
#include "raster/pixels.h"

// `glow` may be NULL.
WICK_INLINE void encode_row(const wick_flat_tone *tone, const float *const light[3], float gain,
                            const wick_flat_glow *glow, int width, uint8_t *pixels)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vi levels[3];
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            wick_vf exposed = wick_vf_load(light[channel] + x) * gain;
            wick_vf shown = wick_vf_all(0.0f);
            if (glow) {
                wick_vf before = wick_mix(wick_vf_load(glow->above[channel] + x),
                                          wick_vf_load(glow->below[channel] + x), wick_vf_all(glow->share));
                shown = wick_flat_added_level(tone, channel, before);
                exposed += before;
            }
            wick_vf added = wick_flat_added_level(tone, channel, exposed) - shown;
            levels[channel] = wick_vf_to_int(wick_vf_max(added, wick_vf_all(0.0f)) + 0.5f);
        }
        wick_store_pixels(pixels, x, width, wick_pack_pixels(levels[0], levels[1], levels[2], wick_vi_all(255)));
    }
}

static void encode(const wick_flat_tone *tone, const float *const light[3], float gain, int width, uint8_t *pixels)
{
    encode_row(tone, light, gain, NULL, width, pixels);
}

static void encode_over(const wick_flat_tone *tone, const float *const light[3], float gain, const wick_flat_glow *glow,
                        int width, uint8_t *pixels)
{
    encode_row(tone, light, gain, glow, width, pixels);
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

const wick_flat_kernels WICK_KERNEL(wick_flat_kernels) = {encode, encode_over, sum_rows};
