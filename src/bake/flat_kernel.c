#include "bake/flat_tone.h"
#include "raster/pixels.h"
#include "raster/solid_triangles.h"

// What to add once black smoke has covered the picture, and before the glow is added to both.
WICK_INLINE wick_vf added_to_smoke(const wick_flat_tone *tone, int channel, wick_vf light, wick_vf glow, wick_vf behind,
                                   wick_vf coverage)
{
    const wick_vf clear = 1.0f - coverage, background = wick_vf_all(tone->background[channel]);
    return wick_flat_level_over(tone, light + glow + behind * clear, background * clear) -
           clear * wick_flat_level_over(tone, glow + behind, background) -
           coverage * wick_flat_added_level(tone, channel, glow);
}

static void encode(const wick_flat_tone *tone, const wick_flat_row *row, uint8_t *pixels)
{
    const wick_flat_glow *glow = row->glow;
    const wick_flat_tone *own_tone = row->owners ? &(const wick_flat_tone){.tonemap = tone->tonemap} : tone;
    for (int x = 0; x < row->width; x += WICK_LANES) {
        wick_vi levels[3], alpha = wick_vi_all(255);
        wick_vf sum =
            wick_vf_load(row->light[0] + x) + wick_vf_load(row->light[1] + x) + wick_vf_load(row->light[2] + x);
        if (row->owners) {
            alpha &= wick_vi_equal(wick_vi_load(row->owners + x), wick_vi_all(row->owner));
        } else if (!wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), sum) &
                                   wick_mask_first(WICK_MIN(row->width - x, WICK_LANES)))) {
            // Much of a flame's patch is dark.
            wick_store_pixels(pixels, x, row->width,
                              wick_pack_pixels(wick_vi_all(0), wick_vi_all(0), wick_vi_all(0), alpha));
            continue;
        }
        wick_vf coverage = wick_vf_all(0.0f);
        if (row->coverage) {
            const wick_vi black = wick_vi_all(0);
            coverage = wick_vf_clamp(wick_vf_load(row->coverage + x), 0.0f, 1.0f);
            wick_store_pixels(row->smoke, x, row->width,
                              wick_pack_pixels(black, black, black, wick_vf_to_int(coverage * 255.0f + 0.5f)));
        }
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            wick_vf later = wick_vf_all(0.0f), behind = later;
            if (glow) {
                later = wick_mix(wick_vf_load(glow->above[channel] + x), wick_vf_load(glow->below[channel] + x),
                                 wick_vf_all(glow->share));
            }
            if (row->behind[0]) {
                behind = wick_vf_load(row->behind[channel] + x) * row->gain;
            }
            const wick_vf light = wick_vf_load(row->light[channel] + x) * row->gain, other = later + behind;
            const wick_vf added = row->coverage ? added_to_smoke(tone, channel, light, later, behind, coverage)
                                                : wick_flat_added_level(own_tone, channel, other + light) -
                                                      wick_flat_added_level(tone, channel, other);
            levels[channel] = wick_vf_to_int(wick_vf_clamp(added, 0.0f, 255.0f) + 0.5f);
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

static void find_owners(const wick_solid_pass *pass, const wick_visibility *seen, int32_t *owners)
{
    memset(owners, 0xff, sizeof *owners * WICK_TILE_WIDTH * WICK_TILE_HEIGHT);
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_BLOCK_HEIGHT) {
        for (int column = 0; column < WICK_TILE_WIDTH; column += WICK_BLOCK_WIDTH) {
            const int32_t *numbers = seen->numbers + wick_block_place(column, row);
            unsigned shown = wick_mask_bits(wick_vi_less(wick_vi_all(-1), wick_vi_load(numbers)));
            for (int lane = 0; shown; shown >>= 1, lane++) {
                if (shown & 1) {
                    owners[(row + lane / WICK_BLOCK_WIDTH) * WICK_TILE_WIDTH + column + lane % WICK_BLOCK_WIDTH] =
                        (int32_t)(wick_find_owner(pass, (uint32_t)numbers[lane])->solid - pass->list->solids);
                }
            }
        }
    }
}

const wick_flat_kernels WICK_KERNEL(wick_flat_kernels) = {encode, sum_rows, find_owners};
