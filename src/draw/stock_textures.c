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

static float smoke(float x, float y)
{
    float lumps = noise(2.0f * x, 2.0f * y, 1) + 0.5f * noise(4.3f * x, 4.3f * y, 2);
    return soft(x, y) * (0.62f + 0.27f * lumps);
}

// The four flames give about the same light in all, so that one can replace another.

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

// Threads that wind upward: the lines along which a tall noise crosses zero.
static float wisp(float x, float y)
{
    float across = x + 0.14f * wick_sin(0.6f * y + 0.1f), envelope = sqrtf(soft(1.1f * across, y));
    if (envelope <= 0.0f) {
        return 0.0f;
    }
    float thread = WICK_MAX(1.0f - 0.95f * fabsf(noise(2.3f * across, 0.55f * y, 3)), 0.0f);
    return 1.4f * envelope * wick_smoothstep(1.0f, 0.5f, fabsf(y)) * thread * thread;
}

// A ball of rolling lumps with dark creases between them.
static float billow(float x, float y)
{
    float radius = sqrtf(x * x + y * y);
    if (radius >= 1.0f) {
        return 0.0f;
    }
    float lumps = fabsf(noise(1.3f * x, 1.3f * y, 4)) + 0.4f * fabsf(noise(3.1f * x, 3.1f * y, 5));
    float distance = radius + 0.32f - 0.14f * WICK_MIN(lumps, 2.0f);
    return wick_smoothstep(1.0f, 0.75f, distance) * 0.17f * lumps * lumps;
}

// A scatter of glowing flecks in a faint haze.
static float ember(float x, float y)
{
    static const struct {
        float x, y, radius;
    } flecks[] = {{0.08f, -0.05f, 0.24f}, {-0.52f, 0.35f, 0.17f}, {0.42f, 0.6f, 0.13f},  {-0.3f, -0.62f, 0.15f},
                  {0.66f, -0.35f, 0.12f}, {-0.12f, 0.78f, 0.09f}, {-0.78f, -0.2f, 0.09f}};
    float alpha = 0.06f * soft(x, y);
    for (size_t i = 0; i < WICK_COUNT_OF(flecks); i++) {
        alpha += 2.0f * soft((x - flecks[i].x) / flecks[i].radius, 1.5f * (y - flecks[i].y) / flecks[i].radius);
    }
    return alpha;
}

const char *const wick_stock_texture_names[] = {"soft",   "point", "smoke", "tongue", "wisp",
                                                "billow", "ember", "disc",  "square", NULL};

static const struct {
    shape_function *alpha;
    int size;
} shapes[] = {{soft, 64},    {square, 1},  {smoke, 64}, {tongue, 128}, {wisp, 128},
              {billow, 128}, {ember, 128}, {disc, 64},  {square, 4}};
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
