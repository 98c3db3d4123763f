#include "raster/bloom.h"

#include "base/lanes_pack.h"

// Light outside this range is left out of the glow: the faintest would decay into slow denormal numbers.
#define FAINTEST 0x1p-30f
#define BRIGHTEST 0x1p40f

// The sums of neighbors among 2 × WICK_LANES numbers.
WICK_INLINE wick_vf sum_pairs(const float *from)
{
    wick_vu even, odd;
    wick_vu_load_pairs(from, &even, &odd);
    return wick_vf_from_bits(even) + wick_vf_from_bits(odd);
}

static void darken_past_frame(const wick_bloom *bloom, wick_tile *tile)
{
    int width = WICK_MIN(bloom->width - tile->left, WICK_TILE_WIDTH), height = bloom->height - tile->top;
    for (int row = width < WICK_TILE_WIDTH ? 0 : height; row < WICK_TILE_HEIGHT; row++) {
        int first = row < height ? width : 0;
        for (int channel = 0; channel < 3; channel++) {
            memset(&tile->planes[channel][row * WICK_TILE_WIDTH + first], 0, (WICK_TILE_WIDTH - first) * sizeof(float));
        }
    }
}

// Makes a row of texels from `size` rows of a tile.
WICK_INLINE void shrink_rows(const float *pixels, int size, float *texels)
{
    float sums[WICK_TILE_WIDTH];
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        wick_vf sum = wick_vf_load(pixels + x);
        for (int row = 1; row < size; row++) {
            sum += wick_vf_load(pixels + row * WICK_TILE_WIDTH + x);
        }
        wick_vf_store(sums + x, sum);
    }
    for (int x = 0; size == 4 && x < WICK_TILE_WIDTH / 2; x += WICK_LANES) {
        wick_vf_store(sums + x, sum_pairs(sums + 2 * x));
    }
    for (int x = 0; x < WICK_TILE_WIDTH / size; x += WICK_LANES) {
        wick_vf mean = sum_pairs(sums + 2 * x) * (1.0f / (float)(size * size));
        wick_vf_store(texels + x, wick_vf_where(wick_vf_less(wick_vf_all(FAINTEST), mean),
                                                wick_vf_min(mean, wick_vf_all(BRIGHTEST))));
    }
}

WICK_INLINE void shrink_tile(const wick_bloom *bloom, const wick_tile *tile, int size)
{
    for (int channel = 0; channel < 3; channel++) {
        float *texels = bloom->levels[0].sharp[channel] + wick_bloom_corner(bloom, tile);
        for (int row = 0; row < WICK_TILE_HEIGHT; row += size, texels += bloom->levels[0].width) {
            if (tile->lit) {
                shrink_rows(&tile->planes[channel][row * WICK_TILE_WIDTH], size, texels);
                continue;
            }
            for (int x = 0; x < WICK_TILE_WIDTH / size; x += WICK_LANES) {
                wick_vf_store(texels + x, wick_vf_all(0.0f));
            }
        }
    }
}

static void take_in(const wick_bloom *bloom, wick_tile *tile)
{
    if (tile->lit) {
        darken_past_frame(bloom, tile);
    }
    if (bloom->plan.texel_size == 2) {
        shrink_tile(bloom, tile, 2);
    } else {
        shrink_tile(bloom, tile, 4);
    }
}

WICK_INLINE void blur(const float *from, ptrdiff_t step, float *to, int width)
{
    for (int x = 0; x < width; x += WICK_LANES, from += WICK_LANES) {
        wick_vf inner = wick_vf_load(from) * WICK_BLOOM_TAP_0 +
                        (wick_vf_load(from - step) + wick_vf_load(from + step)) * WICK_BLOOM_TAP_1;
        wick_vf outer = (wick_vf_load(from - 2 * step) + wick_vf_load(from + 2 * step)) * WICK_BLOOM_TAP_2 +
                        (wick_vf_load(from - 3 * step) + wick_vf_load(from + 3 * step)) * WICK_BLOOM_TAP_3;
        wick_vf_store(to + x, inner + outer);
    }
}

// Where the next level holds the start of a pair of rows.
WICK_INLINE ptrdiff_t coarser_start(const wick_bloom_level *level, int row)
{
    return (ptrdiff_t)(row / 2 + WICK_BLOOM_MARGIN / 2) * level[1].width + WICK_BLOOM_MARGIN / 2;
}

static void descend(const wick_bloom *bloom, int index, int row, float *scratch)
{
    const wick_bloom_level *level = &bloom->levels[index];
    const int width = level->width;
    memset(scratch + width, 0, WICK_BLOOM_REACH * sizeof *scratch);
    for (int channel = 0; channel < 3; channel++) {
        const float *sharp = level->sharp[channel] + (ptrdiff_t)row * width;
        float *blurred = level->blurred[channel] + (ptrdiff_t)row * width;
        for (int at = 0; at < 2 * width; at += width) {
            blur(sharp + at, width, scratch, width);
            blur(scratch, 1, blurred + at, width);
        }
        if (index + 1 < bloom->plan.level_count) {
            float *coarser = level[1].sharp[channel] + coarser_start(level, row);
            for (int x = 0; x < width; x += 2 * WICK_LANES, coarser += WICK_LANES) {
                wick_vf mean = (sum_pairs(blurred + x) + sum_pairs(blurred + width + x)) * 0.25f;
                wick_vf_store(coarser, wick_vf_where(wick_vf_less(wick_vf_all(FAINTEST), mean), mean));
            }
        }
    }
}

// Stretches the next level to one row of this one, between its rows at `near` and at `far`.
WICK_INLINE void enlarge(const float *near, const float *far, float *to, int width)
{
    for (int x = 0; x < width / 2; x += WICK_LANES) {
        wick_vf left = wick_vf_load(near + x - 1) * 3.0f + wick_vf_load(far + x - 1);
        wick_vf middle = (wick_vf_load(near + x) * 3.0f + wick_vf_load(far + x)) * 3.0f;
        wick_vf right = wick_vf_load(near + x + 1) * 3.0f + wick_vf_load(far + x + 1);
        wick_vu_store_pairs(to + 2 * x, wick_vf_bits(middle + left), wick_vf_bits(middle + right));
    }
}

static void ascend(const wick_bloom *bloom, int index, int row, float *scratch)
{
    const wick_bloom_level level = bloom->levels[index];
    const float share = bloom->plan.shares[index];
    for (int half = 0; half < 2; half++) {
        ptrdiff_t start = (ptrdiff_t)(row + half) * level.width;
        for (int channel = 0; channel < 3; channel++) {
            if (index + 1 < bloom->plan.level_count) {
                const wick_bloom_level *next = &bloom->levels[index + 1];
                const float *near = next->blurred[channel] + coarser_start(next - 1, row);
                enlarge(near, half ? near + next->width : near - next->width, scratch, level.width);
            } else {
                memset(scratch, 0, level.width * sizeof *scratch);
            }
            float *texels = level.blurred[channel] + start;
            for (int x = 0; x < level.width; x += WICK_LANES) {
                wick_vf_store(texels + x,
                              wick_vf_load(texels + x) * share + wick_vf_load(scratch + x) * (1.0f / 16.0f));
            }
        }
        for (ptrdiff_t at = start; index == 0 && at < start + level.width; at += WICK_LANES) {
            wick_vf glow[3] = {wick_vf_load(level.blurred[0] + at), wick_vf_load(level.blurred[1] + at),
                               wick_vf_load(level.blurred[2] + at)};
            wick_saturate_glow(glow);
            for (int channel = 0; channel < 3; channel++) {
                wick_vf_store(level.blurred[channel] + at, glow[channel]);
            }
        }
    }
}

const wick_bloom_kernels WICK_KERNEL(wick_bloom_kernels) = {take_in, descend, ascend};
