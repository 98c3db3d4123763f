#include "bake/flat_tone.h"
#include "raster/pixels.h"
#include "raster/solid_triangles.h"

WICK_INLINE wick_vf glow_at(const wick_flat_glow *glow, int channel, int x)
{
    return glow ? wick_mix(wick_vf_load(glow->above[channel] + x), wick_vf_load(glow->below[channel] + x),
                           wick_vf_all(glow->share))
                : wick_vf_all(0.0f);
}

WICK_INLINE wick_vi byte_of(wick_vf level)
{
    return wick_vf_to_int(wick_vf_clamp(level, 0.0f, 255.0f) + 0.5f);
}

typedef struct veiling {
    wick_vf light[3]; // From wick_background_kept.
    wick_vf value[3]; // What the veil multiplies by.
} veiling;

// `open` is 0 where a solid shows, and otherwise 1.
WICK_INLINE veiling store_veil(const wick_flat_tone *tone, const wick_flat_row *row, int x, wick_vf coverage,
                               wick_vf open)
{
    const wick_vf one = wick_vf_all(1.0f), strength = open * tone->daylight;
    wick_vf toned[3];
    wick_vi levels[3];
    veiling kept;
    WICK_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        toned[channel] = wick_tone(tone->tonemap, wick_vf_load(row->light[channel] + x) * row->gain);
    }
    WICK_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        const wick_vf share = wick_background_kept(toned, channel, coverage);
        kept.light[channel] = wick_mix(one, share, strength);
        levels[channel] =
            byte_of(wick_mix(one, wick_flat_veil(tone, channel, toned[channel], share), strength) * 255.0f);
        kept.value[channel] = wick_vi_to_float(levels[channel]) * (1.0f / 255.0f);
    }
    // With the least alpha that can do it, a pixel that changes nothing is clear, like those around a patch.
    const wick_vi least = byte_of(wick_vf_min(wick_vf_min(kept.value[0], kept.value[1]), kept.value[2]) * 255.0f);
    wick_store_pixels(row->veil, x, row->width,
                      wick_pixels_from(levels[0] - least, levels[1] - least, levels[2] - least, 255 - least));
    return kept;
}

static void encode(const wick_flat_tone *tone, const wick_flat_row *row, uint8_t *pixels)
{
    const wick_vf zero = wick_vf_all(0.0f), one = wick_vf_all(1.0f);
    const wick_vi black = wick_vi_all(0), opaque = wick_vi_all(255);
    for (int x = 0; x < row->width; x += WICK_LANES) {
        const wick_vf coverage = row->coverage ? wick_vf_clamp(wick_vf_load(row->coverage + x), 0.0f, 1.0f) : zero;
        const wick_vf sum = wick_vf_load(row->light[0] + x) + wick_vf_load(row->light[1] + x) +
                            wick_vf_load(row->light[2] + x) + coverage;
        // Much of a flame's patch is dark.
        if (!wick_mask_bits(wick_vf_less(zero, sum) & wick_mask_first(WICK_MIN(row->width - x, WICK_LANES)))) {
            wick_store_pixels(pixels, x, row->width, wick_pixels_from(black, black, black, opaque));
            continue;
        }
        if (row->coverage) {
            wick_store_pixels(row->smoke, x, row->width,
                              wick_pixels_from(black, black, black, byte_of(coverage * 255.0f)));
        }
        const wick_vf clear = 1.0f - coverage;
        const wick_vf open = row->owners ? wick_vf_where(wick_vi_less(wick_vi_load(row->owners + x), black), one) : one;
        const veiling kept =
            row->veil ? store_veil(tone, row, x, coverage, open) : (veiling){{one, one, one}, {one, one, one}};
        wick_vi levels[3];
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            const wick_vf light = wick_vf_load(row->light[channel] + x) * row->gain;
            const wick_vf glow = glow_at(row->glow, channel, x), background = open * tone->background[channel];
            const wick_vf solid = row->owners ? wick_vf_load(row->behind[channel] + x) * row->gain : zero;
            // What the pixel would end up as with nothing added here.
            wick_vf without = wick_flat_level_over(tone, glow + solid, background) -
                              (1.0f - kept.value[channel]) * tone->background_level[channel];
            if (row->coverage) {
                without = wick_mix(without, wick_flat_added_level(tone, channel, glow), coverage);
            }
            const wick_vf wanted =
                wick_flat_level_over(tone, light + glow + solid * clear, background * clear * kept.light[channel]);
            levels[channel] = byte_of(wanted - without);
        }
        wick_store_pixels(pixels, x, row->width, wick_pixels_from(levels[0], levels[1], levels[2], opaque));
    }
}

static void encode_solid(const wick_flat_tone *tone, const wick_flat_row *row, int32_t owner, uint8_t *pixels)
{
    for (int x = 0; x < row->width; x += WICK_LANES) {
        wick_vi levels[3];
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            const wick_vf glow = glow_at(row->glow, channel, x);
            const wick_vf light = wick_vf_load(row->behind[channel] + x) * row->gain;
            levels[channel] = byte_of(wick_flat_level_over(tone, glow + light, wick_vf_all(0.0f)) -
                                      wick_flat_added_level(tone, channel, glow));
        }
        const wick_vi alpha = wick_vi_all(255) & wick_vi_equal(wick_vi_load(row->owners + x), wick_vi_all(owner));
        wick_store_pixels(pixels, x, row->width, wick_pixels_from(levels[0], levels[1], levels[2], alpha));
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

const wick_flat_kernels WICK_KERNEL(wick_flat_kernels) = {encode, encode_solid, sum_rows, find_owners};
