// A puff is a heap of lobes with smaller lobes on them, painted from back to front and then frayed by noise.
#include "draw/stock_puffs.h"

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
    float radius;
    float depth; // Its z at age 0, so that lobes never change places.
    float light; // From where it sits on the larger lobes.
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
    return wick_fraction(wick_scramble(++puff->draws));
}

// Lobes roll from the middle of the front toward the rim.
static wick_vec3 find_direction(float turn, float from_front)
{
    float out = wick_sin(from_front);
    return (wick_vec3){out * wick_cos(turn), out * wick_sin(turn), wick_cos(from_front)};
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
    added.depth = parent.depth + wick_cos(from_front) * distance;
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
    float scale = 1.0f / (1.15f * ball->radius), up = (line->y - ball->center.y) * scale;
    if (up * up >= 1.0f) {
        return;
    }
    float per_unit = 1.0f / (line->x[1] - line->x[0]), middle = (ball->center.x - line->x[0]) * per_unit;
    float reach = sqrtf(1.0f - up * up) / scale * per_unit, relief = 0.1f + 0.45f * ball->radius;
    for (int i = WICK_MAX((int)(middle - reach), 0); i < WICK_MIN((int)(middle + reach) + 1, size); i++) {
        float across = (line->x[i] - ball->center.x) * scale;
        float inside = WICK_MAX(1.0f - up * up - across * across, 0.0f),
              share = inside * inside * (3.0f - 2.0f * inside);
        float light = ball->light + relief * (across * sun.x + up * sun.y + (inside - 0.5f) * sun.z);
        line->light[i] += (light - line->light[i]) * share;
        line->cover[i] += (1.0f - line->cover[i]) * share;
        line->thickness[i] += share * ball->radius;
    }
}

static void finish_pixel(const row *line, int i, uint32_t seed, float age, float edge, uint8_t *pixel)
{
    pixel[0] = pixel[1] = pixel[2] = 200;
    pixel[3] = 0;
    if (line->cover[i] < 0.004f) {
        return;
    }
    float x = line->x[i], y = line->y;
    float coarse = wick_noise(2.4f * x, 2.4f * y, 0.9f * age, WICK_NOISE_PERIOD, seed);
    float fine = wick_noise(7.3f * x + 0.25f * coarse, 7.3f * y, 1.5f * age, WICK_NOISE_PERIOD, seed + 1) +
                 0.5f * wick_noise(17.0f * x, 17.0f * y + 0.3f * coarse, 2.0f * age, WICK_NOISE_PERIOD, seed + 2);
    float late = age * age, rags = wick_exp((0.2f + 0.75f * age) * coarse + 0.2f * fine);
    float density = line->thickness[i] * rags * wick_mix(3.2f, 0.25f, age * (2.0f - age));
    float alpha = (1.0f - wick_exp(-density)) * line->cover[i] * (1.0f - 0.6f * late) * edge;
    // Thin smoke shades itself less.
    float light = wick_mix(line->light[i] / line->cover[i], 0.62f, 0.6f * late) + 0.01f * fine + 0.01f * coarse;
    pixel[0] = pixel[1] = pixel[2] = (uint8_t)wick_vf_round(wick_srgb_level(wick_vf_clamp(light * 1.1f, 0.12f, 1.0f)));
    pixel[3] = (uint8_t)wick_vf_round(255.0f * alpha);
}

void wick_paint_puff(uint32_t seed, float age, int size, uint8_t *rgba, size_t pitch)
{
    heap puff = {.draws = seed << 16, .age = age};
    grow(&puff);
    for (int y = 0; y < size; y++) {
        row line = {.y = 1.0f - (float)(2 * y + 1) / (float)size};
        for (int x = 0; x < size; x++) {
            line.x[x] = (float)(2 * x + 1) / (float)size - 1.0f;
        }
        for (int i = 0; i < puff.count; i++) {
            paint_lobe(&line, size, &puff.lobes[i]);
        }
        for (int x = 0; x < size; x++) {
            float edge = wick_smoothstep(1.0f, 0.75f, line.x[x] * line.x[x] + line.y * line.y);
            finish_pixel(&line, x, seed, age, edge, rgba + y * pitch + 4 * x);
        }
    }
}
