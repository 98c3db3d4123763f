// What a ray gathers in a volume, and the light that this gives. docs/drawing.md has the same in GLSL.
#ifndef WICK_DRAW_VOLUME_LIGHT_H
#define WICK_DRAW_VOLUME_LIGHT_H

#include <wick/draw.h>

#include "base/lanes_gather.h"
#include "base/maths.h"

// The channels of a cell.
enum {
    WICK_VOLUME_FUEL,
    WICK_VOLUME_HEAT,
    WICK_VOLUME_DENSITY,
    WICK_VOLUME_SUNLIGHT,
};

// How far the coarse waves bend the fine ones, in turns.
#define WICK_VOLUME_BEND 0.25f

// The fuel past the flame's edge at which its shell has its full strength.
#define WICK_VOLUME_SHELL 0.6f

// A ray that is less clear than this has ended.
#define WICK_VOLUME_OPAQUE (1.0f / 256)

typedef struct wick_gathered {
    wick_vf glow, sun, clear;
} wick_gathered;

// Nearly a sine.
WICK_INLINE wick_vf wick_volume_wave(wick_vf turns)
{
    const wick_vf part = turns - wick_vf_round(turns);
    return part * (8.0f - 16.0f * wick_vf_abs(part));
}

// `turns` are the phases of the six waves at `place`.
WICK_INLINE wick_vf3 wick_volume_displace(const wick_volume *volume, wick_vf3 place, const wick_vf turns[6])
{
    const wick_vf x = WICK_VOLUME_BEND * wick_volume_wave(turns[0]), y = WICK_VOLUME_BEND * wick_volume_wave(turns[1]),
                  z = WICK_VOLUME_BEND * wick_volume_wave(turns[2]);
    return (wick_vf3){place.x + volume->warp * wick_volume_wave(turns[3] + (y + z)),
                      place.y + volume->warp * wick_volume_wave(turns[4] + (z + x)),
                      place.z + volume->warp * wick_volume_wave(turns[5] + (x + y))};
}

// A half's bits, moved to where a float has them, are 2^-112 of its value. This is added to keep them normal, and makes
// 0 read as 2^-15.
#define WICK_HALF_BIAS (112U << 23)

// Between the cell at `at` and the next.
WICK_INLINE void wick_volume_pair(const uint32_t *words, const int32_t *at, wick_vf share, wick_vf gas[4])
{
    wick_vu pair[4];
    wick_vu_gather_quads(words, at, pair);
    WICK_UNROLL
    for (int i = 0; i < 2; i++) {
        gas[2 * i] = wick_mix(wick_vf_from_bits(((pair[i] & 0x7fffU) << 13) + WICK_HALF_BIAS),
                              wick_vf_from_bits(((pair[i + 2] & 0x7fffU) << 13) + WICK_HALF_BIAS), share);
        gas[2 * i + 1] = wick_mix(wick_vf_from_bits((pair[i] >> 3 & 0xfffe000U) + WICK_HALF_BIAS),
                                  wick_vf_from_bits((pair[i + 2] >> 3 & 0xfffe000U) + WICK_HALF_BIAS), share);
    }
}

// Returns the cell before a place, along a side of `count` cells. The next is also there, unless `count` is 1.
WICK_INLINE wick_vi wick_volume_cell(wick_vf place, int count, wick_vf *share)
{
    place = wick_vf_clamp(place - 0.5f, 0.0f, (float)(count - 1));
    const wick_vi cell = wick_vf_to_int(wick_vf_min(place, wick_vf_all((float)WICK_MAX(count - 2, 0))));
    *share = place - wick_vi_to_float(cell);
    return cell;
}

// Where a vector of places falls among the cells.
typedef struct wick_volume_taps {
    int32_t at[WICK_LANES];
    wick_vf3 share;
} wick_volume_taps;

// Any place will do.
WICK_INLINE void wick_volume_find_taps(const wick_volume *volume, wick_vf3 place, wick_volume_taps *taps)
{
    const int row = 2 * volume->width, slab = row * volume->height;
    wick_vi_store(taps->at, wick_volume_cell(place.x, volume->width, &taps->share.x) * 2 +
                                wick_volume_cell(place.y, volume->height, &taps->share.y) * row +
                                wick_volume_cell(place.z, volume->depth, &taps->share.z) * slab);
}

// Interpolates the cells. With `flat`, the volume is one cell deep.
WICK_INLINE void wick_volume_filter(const wick_volume *volume, const wick_volume_taps *taps, bool flat, wick_vf gas[4])
{
    const uint32_t *words = (const uint32_t *)(const void *)volume->cells;
    const int row = 2 * volume->width, slab = row * volume->height, next_row = volume->height > 1 ? row : 0;
    wick_vf slabs[2][4];
    WICK_UNROLL
    for (int z = 0; z < 2 - flat; z++) {
        wick_vf low[4], high[4];
        wick_volume_pair(words + z * slab, taps->at, taps->share.x, low);
        wick_volume_pair(words + z * slab + next_row, taps->at, taps->share.x, high);
        WICK_UNROLL
        for (int i = 0; i < 4; i++) {
            slabs[z][i] = wick_mix(low[i], high[i], taps->share.y);
        }
    }
    WICK_UNROLL
    for (int i = 0; i < 4; i++) {
        gas[i] = flat ? slabs[0][i] : wick_mix(slabs[0][i], slabs[1][i], taps->share.z);
    }
}

// At or below this density a sample hides nothing at all, so skipping it changes no bit.
static inline float wick_volume_thinnest(const wick_volume *volume)
{
    return volume->clearing + 0x1p-14f;
}

// Takes in a sample that stands for `reach` cells of the ray.
WICK_INLINE void wick_volume_gather(const wick_volume *volume, const wick_vf gas[4], wick_vf reach, bool flat,
                                    wick_gathered *ray)
{
    const wick_vf zero = wick_vf_all(0.0f);
    const wick_vf depth = wick_vf_max(gas[WICK_VOLUME_DENSITY] - wick_volume_thinnest(volume), zero) * reach;
    const wick_vf alpha = wick_vf_where(wick_vf_less(zero, depth), wick_vf_max(1.0f - wick_exp(-depth), zero));
    const wick_vf inside = wick_vf_max(gas[WICK_VOLUME_FUEL] - 1.0f, zero);
    const wick_vf power = gas[WICK_VOLUME_HEAT] * gas[WICK_VOLUME_HEAT];
    const wick_vf burning = flat ? inside
                                 : power * wick_smoothstep(0.0f, WICK_VOLUME_SHELL, inside) *
                                       (volume->core + (1.0f - volume->core) / (1.0f + inside * inside));
    ray->glow += ray->clear * (volume->flame * burning * reach + volume->embers * power * alpha);
    ray->sun += ray->clear * alpha * gas[WICK_VOLUME_SUNLIGHT];
    ray->clear *= 1.0f - alpha;
    ray->clear = wick_vf_where(wick_vf_at_most(wick_vf_all(WICK_VOLUME_OPAQUE), ray->clear), ray->clear);
}

// The light of the smoke, and its coverage.
WICK_INLINE void wick_volume_matter(const wick_volume *volume, wick_gathered ray, wick_vf color[4])
{
    color[3] = wick_vf_max(1.0f - ray.clear, wick_vf_all(0.0f));
    color[0] = volume->shaded.x * color[3] + volume->sunlit.x * ray.sun;
    color[1] = volume->shaded.y * color[3] + volume->sunlit.y * ray.sun;
    color[2] = volume->shaded.z * color[3] + volume->sunlit.z * ray.sun;
}

// Adds the light of the fire to `color`.
WICK_INLINE void wick_volume_add_fire(const wick_volume *volume, wick_vf glow, wick_vf color[4])
{
    const uint32_t *colors = (const uint32_t *)(const void *)wick_palette_colors(volume->palette);
    const wick_vf strength = volume->brightness * wick_smoothstep(0.0f, volume->softness, glow);
    wick_vf share;
    int32_t at[WICK_LANES];
    wick_vi_store(
        at,
        wick_volume_cell((1.0f - wick_exp(-glow)) * (WICK_PALETTE_SIZE - 1.0f) + 0.5f, WICK_PALETTE_SIZE, &share) * 4);
    wick_vu colder[4], hotter[4];
    wick_vu_gather_quads(colors, at, colder);
    wick_vu_gather_quads(colors + 4, at, hotter);
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        color[i] += strength * wick_mix(wick_vf_from_bits(colder[i]), wick_vf_from_bits(hotter[i]), share);
    }
}

#endif
