#include "draw/stock_textures.h"

#include "base/noise.h"
#include "base/srgb.h"
#include "draw/stock_puffs.h"
#include "draw/texture.h"

// A shape's alpha, where x and y run from -1 to 1 and y points to the texture's top.
typedef float shape_function(float x, float y);

static float noise(float x, float y, uint32_t seed)
{
    return wick_noise(x, y, 0.0f, WICK_NOISE_PERIOD, seed);
}

// (1 - d²)² inside the unit circle.
static float soft(float x, float y)
{
    float inside = WICK_MAX(1.0f - (x * x + y * y), 0.0f);
    return inside * inside;
}

static float square(float x, float y)
{
    (void)x;
    (void)y;
    return 1.0f;
}

static float disc(float x, float y)
{
    return 1.0f - wick_smoothstep(0.94f, 1.0f, sqrtf(x * x + y * y));
}

// Five points: the places that are inside at least four of a pentagram's five lines.
static float star(float x, float y)
{
    float farthest = -1.0f, second = -1.0f;
    for (int i = 0; i < 5; i++) {
        float turn = 0.2f * (float)i, distance = x * wick_sin(turn) + y * wick_sin(turn + 0.25f);
        second = WICK_MAX(second, WICK_MIN(farthest, distance));
        farthest = WICK_MAX(farthest, distance);
    }
    return wick_smoothstep(0.3f, 0.29f, second);
}

static float smoke(float x, float y)
{
    float lumps = noise(2.0f * x, 2.0f * y, 1) + 0.5f * noise(4.3f * x, 4.3f * y, 2);
    return soft(x, y) * (0.62f + 0.27f * lumps);
}

// One pointed lick of flame, with a foot that fades in and a swaying tip.
static float tongue(float x, float y)
{
    float rise = WICK_MIN(0.52f + 0.52f * y, 1.0f);
    float across = x - 0.3f * rise * wick_sin(1.1f * rise + 0.1f);
    float width = 1.5f * sqrtf(rise) * (1.0f - rise) * (1.0f - 0.4f * rise) + 0.001f;
    float distance = WICK_MIN(fabsf(across) / width, 1.0f);
    return wick_smoothstep(1.0f, 0.7f, distance) * (1.0f - 0.65f * distance) * wick_smoothstep(0.0f, 0.6f, rise) *
           wick_smoothstep(1.0f, 0.85f, rise);
}

// A veil that winds upward, with one bright edge where it turns away.
static float wisp(float x, float y)
{
    float body = WICK_MAX(1.0f - y * y, 0.0f);
    float across = x - 0.27f * wick_sin(0.5f * y + 0.05f) * (0.7f + 0.3f * y) + 0.2f;
    float edge = WICK_MAX(1.0f - fabsf(across) / (0.03f + 0.06f * body), 0.0f);
    float veil = across > 0.0f ? wick_smoothstep(0.85f * body + 0.01f, 0.0f, across) : 0.0f;
    return body * body * (1.2f * edge + 0.5f * veil * veil);
}

typedef struct circle {
    float x, y, radius;
} circle;

// A heap of rolling puffs. Each is brightest at its crown, which shows against the dim foot of the one behind.
static float billow(float x, float y)
{
    static const circle puffs[] = {{0.12f, 0.32f, 0.58f}, {-0.38f, -0.05f, 0.54f}, {0.3f, -0.3f, 0.6f}};
    float alpha = 0.0f, roughness = noise(3.3f * x, 3.3f * y, 4);
    for (size_t i = 0; i < WICK_COUNT_OF(puffs); i++) {
        float across = (x - puffs[i].x) / puffs[i].radius, up = (y - puffs[i].y) / puffs[i].radius;
        float cover = wick_smoothstep(1.02f, 0.6f, sqrtf(across * across + up * up) + 0.07f * roughness);
        float crown = wick_smoothstep(-0.7f, 1.0f, up + 0.15f * roughness);
        alpha = wick_mix(alpha, 0.85f * crown * crown + 0.02f, cover);
    }
    return alpha;
}

// A scatter of glowing flecks in a faint haze.
static float ember(float x, float y)
{
    static const circle flecks[] = {{0.08f, -0.05f, 0.12f}, {-0.52f, 0.35f, 0.09f}, {0.42f, 0.6f, 0.08f},
                                    {-0.3f, -0.62f, 0.08f}, {0.66f, -0.35f, 0.07f}, {-0.12f, 0.8f, 0.06f},
                                    {-0.8f, -0.2f, 0.06f},  {0.85f, 0.2f, 0.05f},   {0.25f, -0.8f, 0.05f}};
    float alpha = 0.12f * soft(1.5f * x, y);
    for (size_t i = 0; i < WICK_COUNT_OF(flecks); i++) {
        alpha += 2.0f * soft((x - flecks[i].x) / flecks[i].radius, (y - flecks[i].y) / flecks[i].radius);
    }
    return alpha;
}

// A wave front: sharp outside, with a wake that fades toward the middle.
static float ring(float x, float y)
{
    float distance = sqrtf(x * x + y * y), wake = wick_smoothstep(0.45f, 0.92f, distance);
    return wick_smoothstep(0.98f, 0.9f, distance) *
           (0.75f * wick_smoothstep(0.8f, 0.9f, distance) + 0.25f * wake * wake);
}

static float ray(float along, float across, float length, float width)
{
    float rest = WICK_MAX(1.0f - fabsf(along) / length, 0.0f), thin = across / (width * (0.35f + 0.65f * rest));
    return rest * rest * wick_exp(-thin * thin);
}

// A glint: a hot core in a halo, with four long rays and four short ones.
static float flare(float x, float y)
{
    float squared = x * x + y * y, a = 0.7071f * (x + y), b = 0.7071f * (x - y);
    return soft(x, y) * 0.006f / (0.005f + squared) + 0.9f * (ray(x, y, 1.0f, 0.035f) + ray(y, x, 1.0f, 0.035f)) +
           0.45f * (ray(a, b, 0.55f, 0.025f) + ray(b, a, 0.55f, 0.025f));
}

// A tapering spike that leaves the y axis at `root`, in the direction (`out`, `up`).
static float spike(float x, float y, float root, float out, float up, float length)
{
    float along = wick_vf_clamp(x * out + (y - root) * up, 0.0f, length);
    float dx = x - along * out, dy = y - root - along * up, width = 0.042f - 0.02f * along / length;
    return wick_smoothstep(width + 0.014f, width - 0.014f, sqrtf(dx * dx + dy * dy));
}

// Six fern-like arms around a plate.
static float snowflake(float x, float y)
{
    // Mirrors bring every point beside the arm that points up.
    x = fabsf(x);
    y = fabsf(y);
    float beyond = WICK_MAX(0.866f * x - 0.5f * y, 0.0f);
    x = fabsf(x - 2.0f * beyond * 0.866f);
    y += beyond;

    static const float branches[][2] = {{0.3f, 0.2f}, {0.49f, 0.27f}, {0.69f, 0.16f}};
    float alpha =
        WICK_MAX(spike(x, y, 0.0f, 0.0f, 1.0f, 0.93f), 0.6f * wick_smoothstep(0.2f, 0.17f, 0.5f * x + 0.866f * y));
    for (size_t i = 0; i < WICK_COUNT_OF(branches); i++) {
        alpha = WICK_MAX(alpha, spike(x, y, branches[i][0], 0.866f, 0.5f, branches[i][1]));
    }
    return alpha;
}

// Water, head first: the round end is at the top, where stretched sprites point. It has a bright rim and a highlight.
static float drop(float x, float y)
{
    float back = wick_vf_clamp((0.38f - y) / 1.34f, 0.0f, 1.0f), ahead = WICK_MAX(y - 0.38f, 0.0f);
    float width = 0.56f * (1.0f - back * back * (2.0f - back)) + 0.001f;
    float distance = sqrtf(x * x + ahead * ahead) / width;
    float body = wick_smoothstep(1.0f, 0.85f, distance) * (0.4f + 0.45f * distance * distance) * (1.0f - back * back);
    return body + 0.8f * soft((x + 0.18f) / 0.22f, (y - 0.55f) / 0.26f);
}

// The stock flipbook has this many columns and rows.
#define ROLL_CELLS 4

const char *const wick_stock_texture_names[] = {"soft", "point",  "smoke", "tongue",   "wisp",  "billow",    "ember",
                                                "disc", "square", "star",  "ring",     "flare", "snowflake", "drop",
                                                "puff", "puff2",  "puff3", "puff_4x4", NULL};

// Those without `alpha` are puffs, with `cells` frames on each side.
static const struct {
    shape_function *alpha;
    int size, cells;
    uint32_t seed;
    bool faint; // It has a halo that 8 bits of alpha would show in steps, so a gray makes up the rest.
} shapes[] = {
    {.alpha = soft, .size = 64},
    {.alpha = square, .size = 1},
    {.alpha = smoke, .size = 64},
    {.alpha = tongue, .size = 128},
    {.alpha = wisp, .size = 128},
    {.alpha = billow, .size = 128},
    {.alpha = ember, .size = 128},
    {.alpha = disc, .size = 64},
    {.alpha = square, .size = 4},
    {.alpha = star, .size = 256},
    {.alpha = ring, .size = 128},
    {.alpha = flare, .size = 128, .faint = true},
    {.alpha = snowflake, .size = 128},
    {.alpha = drop, .size = 64},
    {.size = WICK_LARGEST_PUFF, .cells = 1, .seed = 1},
    {.size = WICK_LARGEST_PUFF, .cells = 1, .seed = 2},
    {.size = WICK_LARGEST_PUFF, .cells = 1, .seed = 3},
    {.size = 96 * ROLL_CELLS, .cells = ROLL_CELLS, .seed = 4},
};
_Static_assert(WICK_COUNT_OF(shapes) + 1 == WICK_COUNT_OF(wick_stock_texture_names), "one for each name");

int wick_stock_texture_size(int index)
{
    return shapes[index].size;
}

static void paint_puffs(uint32_t seed, int cells, int size, uint8_t *rgba)
{
    const int cell_size = size / cells, count = cells * cells;
    for (int frame = 0; frame < count; frame++) {
        size_t corner = (size_t)(frame / cells * size + frame % cells) * cell_size;
        wick_paint_puff(seed, (float)frame / (float)count, cell_size, rgba + 4 * corner, 4 * (size_t)size);
    }
}

void wick_stock_texture_paint(int index, uint8_t *rgba)
{
    int size = shapes[index].size;
    if (!shapes[index].alpha) {
        paint_puffs(shapes[index].seed, shapes[index].cells, size, rgba);
        return;
    }
    for (int row = 0; row < size; row++) {
        float y = 1.0f - (float)(2 * row + 1) / (float)size;
        for (int column = 0; column < size; column++, rgba += 4) {
            float x = (float)(2 * column + 1) / (float)size - 1.0f;
            float level = 255.0f * wick_vf_clamp(shapes[index].alpha(x, y), 0.0f, 1.0f);
            float alpha = shapes[index].faint ? ceilf(level) : wick_vf_round(level);
            float gray = alpha > level && shapes[index].faint ? wick_linear_to_srgb(level / alpha) : 1;
            rgba[0] = rgba[1] = rgba[2] = (uint8_t)wick_vf_round(255.0f * gray);
            rgba[3] = (uint8_t)alpha;
        }
    }
}
