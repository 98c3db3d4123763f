#include "draw/stock_textures.h"

#include "base/noise.h"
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

const char *const wick_stock_texture_names[] = {"soft",  "point", "smoke",  "tongue", "wisp", "billow",
                                                "ember", "disc",  "square", "star",   NULL};

static const struct {
    shape_function *alpha;
    int size;
} shapes[] = {{soft, 64},    {square, 1},  {smoke, 64}, {tongue, 128}, {wisp, 128},
              {billow, 128}, {ember, 128}, {disc, 64},  {square, 4},   {star, 256}};
_Static_assert(WICK_COUNT_OF(shapes) + 1 == WICK_COUNT_OF(wick_stock_texture_names), "one for each name");

int wick_stock_texture_size(int index)
{
    return shapes[index].size;
}

void wick_stock_texture_paint(int index, uint8_t *rgba)
{
    int size = shapes[index].size;
    for (int row = 0; row < size; row++) {
        float y = 1.0f - (float)(2 * row + 1) / (float)size;
        for (int column = 0; column < size; column++, rgba += 4) {
            float x = (float)(2 * column + 1) / (float)size - 1.0f;
            rgba[0] = rgba[1] = rgba[2] = 255;
            rgba[3] = (uint8_t)wick_vf_round(255.0f * wick_vf_clamp(shapes[index].alpha(x, y), 0.0f, 1.0f));
        }
    }
}
