// A puff is a heap of lobes with smaller lobes on them, painted from back to front and then frayed by noise.
#include "draw/stock_puffs.h"

#include "base/lanes_pixels.h"
#include "base/noise.h"
#include "base/random.h"
#include "base/vec3.h"
#include "draw/tone.h"

#define TRUNKS 9
#define BRANCHES 6
#define TWIGS 3
#define LOBE_COUNT (TRUNKS * (1 + BRANCHES * (1 + TWIGS)))

// The sprite spans -1 to 1, with y up and z toward the viewer.
typedef struct lobe {
    wick_vec3 center;
    float radius, scale; // The second takes a distance to a share of the way to where it ends.
    float depth;         // Its z at age 0, so that lobes never change places.
    float light;         // From where it sits on the larger lobes.
} lobe;

typedef struct heap {
    lobe lobes[LOBE_COUNT];
    int count;
    uint32_t draws;
    float age;
} heap;

static const wick_vec3 sun = {-0.28f, 0.8f, 0.53f};

static float draw_fraction(heap *puff)
{
    return WICK_LANE(wick_fraction(wick_scramble(wick_vu_all(++puff->draws))), 0);
}

static WICK_NOINLINE float sine(float turns)
{
    return WICK_LANE(wick_sin(wick_vf_all(turns)), 0);
}

static WICK_NOINLINE float cosine(float turns)
{
    return WICK_LANE(wick_cos(wick_vf_all(turns)), 0);
}

// Lobes roll from the middle of the front toward the rim.
static wick_vec3 find_direction(float turn, float from_front)
{
    float out = sine(from_front);
    return (wick_vec3){out * cosine(turn), out * sine(turn), cosine(from_front)};
}

static void keep_in_order(heap *puff, lobe added)
{
    int at = puff->count++;
    for (; at > 0 && puff->lobes[at - 1].depth > added.depth; at--) {
        puff->lobes[at] = puff->lobes[at - 1];
    }
    puff->lobes[at] = added;
}

// Adds the lobe that is `index` of `count` on the front of its parent, along a spiral that spreads them evenly.
static lobe add_lobe(heap *puff, lobe parent, int index, int count, float reach, float size, float relief)
{
    float turn = 0.382f * (float)index + 0.09f * draw_fraction(puff) + 7.0f * parent.radius;
    float from_front = 0.29f * sqrtf(((float)index + draw_fraction(puff)) / (float)count);
    float distance = parent.radius * reach * (0.8f + 0.35f * draw_fraction(puff));
    wick_vec3 out = find_direction(turn, from_front * (1.0f + 0.3f * puff->age));
    lobe added = {
        .center = {parent.center.x + out.x * distance, parent.center.y + out.y * distance, 0.0f},
        .radius = parent.radius * size * (0.8f + 0.4f * draw_fraction(puff)),
        .light = parent.light + relief * (wick_vec3_dot(out, sun) - 0.3f),
    };
    added.scale = 1.0f / (1.15f * added.radius);
    added.depth = parent.depth + cosine(from_front) * distance;
    keep_in_order(puff, added);
    return added;
}

static void grow(heap *puff)
{
    const lobe root = {.radius = 0.62f + 0.02f * draw_fraction(puff), .light = 0.56f};
    for (int i = 0; i < TRUNKS; i++) {
        lobe trunk = add_lobe(puff, root, i, TRUNKS, 0.74f, 0.53f, 0.17f);
        for (int j = 0; j < BRANCHES; j++) {
            lobe branch = add_lobe(puff, trunk, j, BRANCHES, 0.72f, 0.52f, 0.25f);
            for (int k = 0; k < TWIGS; k++) {
                add_lobe(puff, branch, k, TWIGS, 0.72f, 0.55f, 0.13f);
            }
        }
    }
}

// One row of pixels, as the lobes pile up on it.
typedef struct row {
    float x[WICK_LARGEST_PUFF], y;
    float light[WICK_LARGEST_PUFF], cover[WICK_LARGEST_PUFF], thickness[WICK_LARGEST_PUFF];
} row;

static void paint_lobe(row *line, int size, const lobe *ball)
{
    float up = (line->y - ball->center.y) * ball->scale;
    if (up * up >= 1.0f) {
        return;
    }
    float per_unit = 1.0f / (line->x[1] - line->x[0]), middle = (ball->center.x - line->x[0]) * per_unit;
    float reach = sqrtf(1.0f - up * up) / ball->scale * per_unit, relief = 0.1f + 0.45f * ball->radius;
    int first = WICK_MAX((int)(middle - reach), 0), end = WICK_MIN((int)(middle + reach) + 1, size);
    for (int i = first / WICK_LANES * WICK_LANES; i < end; i += WICK_LANES) {
        wick_vf across = (wick_vf_load(line->x + i) - ball->center.x) * ball->scale;
        wick_vf inside = wick_vf_max(1.0f - up * up - across * across, wick_vf_all(0));
        wick_mask reached = wick_mask_first(end - i) & ~wick_mask_first(first - i);
        wick_vf share = wick_vf_where(reached, inside * inside * (3.0f - 2.0f * inside));
        wick_vf light = ball->light + relief * (across * sun.x + up * sun.y + (inside - 0.5f) * sun.z);
        wick_vf_store(line->light + i, wick_mix(wick_vf_load(line->light + i), light, share));
        wick_vf_store(line->cover + i, wick_mix(wick_vf_load(line->cover + i), wick_vf_all(1), share));
        wick_vf_store(line->thickness + i, wick_vf_load(line->thickness + i) + share * ball->radius);
    }
}

static WICK_NOINLINE wick_vf noise(wick_vf x, wick_vf y, float z, uint32_t seed)
{
    return wick_noise(x, y, wick_vf_all(z), WICK_NOISE_PERIOD, seed);
}

static wick_vu finish_pixels(const row *line, int i, uint32_t seed, float age)
{
    const wick_vu clear = wick_pixels_all(200, 200, 200, 0);
    wick_vf x = wick_vf_load(line->x + i), y = wick_vf_all(line->y), cover = wick_vf_load(line->cover + i);
    wick_mask bare = wick_vf_less(cover, wick_vf_all(0.004f));
    if (wick_mask_bits(bare) == WICK_ALL_LANES) {
        return clear;
    }
    wick_vf coarse = noise(2.4f * x, 2.4f * y, 0.9f * age, seed);
    wick_vf fine = noise(7.3f * x + 0.25f * coarse, 7.3f * y, 1.5f * age, seed + 1) +
                   0.5f * noise(17.0f * x, 17.0f * y + 0.3f * coarse, 2.0f * age, seed + 2);
    float late = age * age;
    wick_vf rags = wick_exp((0.2f + 0.75f * age) * coarse + 0.2f * fine);
    wick_vf density = wick_vf_load(line->thickness + i) * rags *
                      wick_mix(wick_vf_all(3.2f), wick_vf_all(0.25f), wick_vf_all(age * (2.0f - age)));
    wick_vf edge = wick_smoothstep(1.0f, 0.75f, x * x + y * y);
    wick_vf alpha = (1.0f - wick_exp(-density)) * cover * (1.0f - 0.6f * late) * edge;
    // Thin smoke shades itself less.
    wick_vf light = wick_vf_load(line->light + i) / wick_vf_select(bare, wick_vf_all(1), cover);
    light = wick_mix(light, wick_vf_all(0.62f), wick_vf_all(0.6f * late)) + 0.01f * fine + 0.01f * coarse;
    wick_vi gray = wick_vf_to_int(wick_vf_round(wick_srgb_level(wick_vf_clamp(light * 1.1f, 0.12f, 1.0f))));
    wick_vu pixels = wick_pixels_from(gray, gray, gray, wick_vf_to_int(wick_vf_round(255.0f * alpha)));
    return (wick_vu)wick_vi_select(bare, (wick_vi)clear, (wick_vi)pixels);
}

static void paint(uint32_t seed, float age, int size, uint8_t *rgba, size_t pitch)
{
    heap puff = {.draws = seed << 16, .age = age};
    grow(&puff);
    for (int y = 0; y < size; y++) {
        row line = {.y = 1.0f - (float)(2 * y + 1) / (float)size};
        for (int x = 0; x < size; x += WICK_LANES) {
            wick_vf_store(line.x + x, wick_vi_to_float(2 * (wick_vi_index() + x) + 1) / (float)size - 1.0f);
        }
        for (int i = 0; i < puff.count; i++) {
            paint_lobe(&line, size, &puff.lobes[i]);
        }
        for (int x = 0; x < size; x += WICK_LANES) {
            wick_vu pixels = finish_pixels(&line, x, seed, age);
            memcpy(rgba + y * pitch + 4 * x, &pixels, sizeof pixels);
        }
    }
}

const wick_puff_kernels WICK_KERNEL(wick_puff_kernels) = {paint};
