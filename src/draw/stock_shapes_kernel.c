// Each shape gives its alpha, where x and y run from -1 to 1 and y points to the texture's top.
#include "draw/stock_shapes.h"

#include "base/lanes_pixels.h"
#include "base/noise.h"
#include "base/srgb.h"

static WICK_NOINLINE wick_vf noise(wick_vf x, wick_vf y, uint32_t seed)
{
    return wick_noise(x, y, wick_vf_all(0), WICK_NOISE_PERIOD, seed);
}

static wick_vf positive(wick_vf value)
{
    return wick_vf_max(value, wick_vf_all(0));
}

static wick_vf up_to_one(wick_vf value)
{
    return wick_vf_min(value, wick_vf_all(1));
}

static wick_vf length_of(wick_vf x, wick_vf y)
{
    return wick_vf_sqrt(x * x + y * y);
}

// wick_smoothstep between edges that vary.
static wick_vf step_between(wick_vf from, wick_vf to, wick_vf x)
{
    return wick_smoothstep(0, 1, (x - from) * (1.0f / (to - from)));
}

// (1 - d²)² inside the unit circle.
static wick_vf soft(wick_vf x, wick_vf y)
{
    wick_vf inside = positive(1.0f - (x * x + y * y));
    return inside * inside;
}

static wick_vf square(wick_vf x, wick_vf y)
{
    (void)x;
    (void)y;
    return wick_vf_all(1);
}

static wick_vf disc(wick_vf x, wick_vf y)
{
    return 1.0f - wick_smoothstep(0.94f, 1.0f, length_of(x, y));
}

// Five points: the places that are inside at least four of a pentagram's five lines.
static wick_vf star(wick_vf x, wick_vf y)
{
    wick_vf farthest = wick_vf_all(-1), second = farthest;
    for (int i = 0; i < 5; i++) {
        wick_vf turn = wick_vf_all(0.2f * (float)i), distance = x * wick_sin(turn) + y * wick_sin(turn + 0.25f);
        second = wick_vf_max(second, wick_vf_min(farthest, distance));
        farthest = wick_vf_max(farthest, distance);
    }
    return wick_smoothstep(0.3f, 0.29f, second);
}

static wick_vf smoke(wick_vf x, wick_vf y)
{
    wick_vf lumps = noise(2.0f * x, 2.0f * y, 1) + 0.5f * noise(4.3f * x, 4.3f * y, 2);
    return soft(x, y) * (0.62f + 0.27f * lumps);
}

// One pointed lick of flame, with a foot that fades in and a swaying tip.
static wick_vf tongue(wick_vf x, wick_vf y)
{
    wick_vf rise = up_to_one(0.52f + 0.52f * y);
    wick_vf across = x - 0.3f * rise * wick_sin(1.1f * rise + 0.1f);
    wick_vf width = 1.5f * wick_vf_sqrt(rise) * (1.0f - rise) * (1.0f - 0.4f * rise) + 0.001f;
    wick_vf distance = up_to_one(wick_vf_abs(across) / width);
    return wick_smoothstep(1.0f, 0.7f, distance) * (1.0f - 0.65f * distance) * wick_smoothstep(0.0f, 0.6f, rise) *
           wick_smoothstep(1.0f, 0.85f, rise);
}

// A veil that winds upward, with one bright edge where it turns away.
static wick_vf wisp(wick_vf x, wick_vf y)
{
    wick_vf body = positive(1.0f - y * y), zero = wick_vf_all(0);
    wick_vf across = x - 0.27f * wick_sin(0.5f * y + 0.05f) * (0.7f + 0.3f * y) + 0.2f;
    wick_vf edge = positive(1.0f - wick_vf_abs(across) / (0.03f + 0.06f * body));
    wick_vf veil = wick_vf_where(wick_vf_less(zero, across), step_between(0.85f * body + 0.01f, zero, across));
    return body * body * (1.2f * edge + 0.5f * veil * veil);
}

typedef struct circle {
    float x, y, radius;
} circle;

// A heap of rolling puffs. Each is brightest at its crown, which shows against the dim foot of the one behind.
static wick_vf billow(wick_vf x, wick_vf y)
{
    static const circle puffs[] = {{0.12f, 0.32f, 0.58f}, {-0.38f, -0.05f, 0.54f}, {0.3f, -0.3f, 0.6f}};
    wick_vf alpha = wick_vf_all(0), roughness = noise(3.3f * x, 3.3f * y, 4);
    for (size_t i = 0; i < WICK_COUNT_OF(puffs); i++) {
        wick_vf across = (x - puffs[i].x) / puffs[i].radius, up = (y - puffs[i].y) / puffs[i].radius;
        wick_vf cover = wick_smoothstep(1.02f, 0.6f, length_of(across, up) + 0.07f * roughness);
        wick_vf crown = wick_smoothstep(-0.7f, 1.0f, up + 0.15f * roughness);
        alpha = wick_mix(alpha, 0.85f * crown * crown + 0.02f, cover);
    }
    return alpha;
}

// A scatter of glowing flecks in a faint haze.
static wick_vf ember(wick_vf x, wick_vf y)
{
    static const circle flecks[] = {{0.08f, -0.05f, 0.12f}, {-0.52f, 0.35f, 0.09f}, {0.42f, 0.6f, 0.08f},
                                    {-0.3f, -0.62f, 0.08f}, {0.66f, -0.35f, 0.07f}, {-0.12f, 0.8f, 0.06f},
                                    {-0.8f, -0.2f, 0.06f},  {0.85f, 0.2f, 0.05f},   {0.25f, -0.8f, 0.05f}};
    wick_vf alpha = 0.12f * soft(1.5f * x, y);
    for (size_t i = 0; i < WICK_COUNT_OF(flecks); i++) {
        alpha += 2.0f * soft((x - flecks[i].x) / flecks[i].radius, (y - flecks[i].y) / flecks[i].radius);
    }
    return alpha;
}

// A wave front: sharp outside, with a wake that fades toward the middle.
static wick_vf ring(wick_vf x, wick_vf y)
{
    wick_vf distance = length_of(x, y), wake = wick_smoothstep(0.45f, 0.92f, distance);
    return wick_smoothstep(0.98f, 0.9f, distance) *
           (0.75f * wick_smoothstep(0.8f, 0.9f, distance) + 0.25f * wake * wake);
}

static WICK_NOINLINE wick_vf ray(wick_vf along, wick_vf across, float length, float width)
{
    wick_vf rest = positive(1.0f - wick_vf_abs(along) / length), thin = across / (width * (0.35f + 0.65f * rest));
    return rest * rest * wick_exp(-thin * thin);
}

// A glint: a hot core in a halo, with four long rays and four short ones.
static wick_vf flare(wick_vf x, wick_vf y)
{
    wick_vf squared = x * x + y * y, a = 0.7071f * (x + y), b = 0.7071f * (x - y);
    return soft(x, y) * 0.006f / (0.005f + squared) + 0.9f * (ray(x, y, 1.0f, 0.035f) + ray(y, x, 1.0f, 0.035f)) +
           0.45f * (ray(a, b, 0.55f, 0.025f) + ray(b, a, 0.55f, 0.025f));
}

// A tapering spike that leaves the y axis at `root`, in the direction (`out`, `up`).
static WICK_NOINLINE wick_vf spike(wick_vf x, wick_vf y, float root, float out, float up, float length)
{
    wick_vf along = wick_vf_clamp(x * out + (y - root) * up, 0.0f, length), width = 0.042f - 0.02f * along / length;
    return step_between(width + 0.014f, width - 0.014f, length_of(x - along * out, y - root - along * up));
}

// Six fern-like arms around a plate.
static wick_vf snowflake(wick_vf x, wick_vf y)
{
    // Mirrors bring every point beside the arm that points up.
    x = wick_vf_abs(x);
    y = wick_vf_abs(y);
    wick_vf beyond = positive(0.866f * x - 0.5f * y);
    x = wick_vf_abs(x - 2.0f * beyond * 0.866f);
    y += beyond;

    static const float branches[][2] = {{0.3f, 0.2f}, {0.49f, 0.27f}, {0.69f, 0.16f}};
    wick_vf alpha =
        wick_vf_max(spike(x, y, 0.0f, 0.0f, 1.0f, 0.93f), 0.6f * wick_smoothstep(0.2f, 0.17f, 0.5f * x + 0.866f * y));
    for (size_t i = 0; i < WICK_COUNT_OF(branches); i++) {
        alpha = wick_vf_max(alpha, spike(x, y, branches[i][0], 0.866f, 0.5f, branches[i][1]));
    }
    return alpha;
}

// Water, head first: the round end is at the top, where stretched sprites point. It has a bright rim and a highlight.
static wick_vf drop(wick_vf x, wick_vf y)
{
    wick_vf back = wick_vf_clamp((0.38f - y) / 1.34f, 0.0f, 1.0f), ahead = positive(y - 0.38f);
    wick_vf width = 0.56f * (1.0f - back * back * (2.0f - back)) + 0.001f;
    wick_vf distance = length_of(x, ahead) / width;
    wick_vf body = wick_smoothstep(1.0f, 0.85f, distance) * (0.4f + 0.45f * distance * distance) * (1.0f - back * back);
    return body + 0.8f * soft((x + 0.18f) / 0.22f, (y - 0.55f) / 0.26f);
}

// A faint halo would show in steps with 8 bits of alpha, so then a gray makes up the rest.
static wick_vu encode(wick_vf share, bool faint)
{
    wick_vf level = 255.0f * wick_vf_clamp(share, 0.0f, 1.0f), alpha = wick_vf_round(level), gray = wick_vf_all(1);
    if (faint) {
        alpha = -wick_vf_floor(-level);
        gray = wick_vf_select(wick_vf_less(level, alpha), wick_linear_to_srgb(level / wick_vf_max(alpha, gray)), gray);
    }
    wick_vi shade = wick_vf_to_int(wick_vf_round(255.0f * gray));
    return wick_pixels_from(shade, shade, shade, wick_vf_to_int(alpha));
}

static void paint(wick_stock_shape shape, int size, uint8_t *rgba)
{
    static wick_vf (*const formulas[])(wick_vf, wick_vf) = {
        [WICK_STOCK_SOFT] = soft,     [WICK_STOCK_SQUARE] = square, [WICK_STOCK_SMOKE] = smoke,
        [WICK_STOCK_TONGUE] = tongue, [WICK_STOCK_WISP] = wisp,     [WICK_STOCK_BILLOW] = billow,
        [WICK_STOCK_EMBER] = ember,   [WICK_STOCK_DISC] = disc,     [WICK_STOCK_STAR] = star,
        [WICK_STOCK_RING] = ring,     [WICK_STOCK_FLARE] = flare,   [WICK_STOCK_SNOWFLAKE] = snowflake,
        [WICK_STOCK_DROP] = drop,
    };
    for (int row = 0; row < size; row++) {
        wick_vf y = wick_vf_all(1.0f - (float)(2 * row + 1) / (float)size);
        for (int column = 0; column < size; column += WICK_LANES) {
            wick_vf x = wick_vi_to_float(2 * (wick_vi_index() + column) + 1) / (float)size - 1.0f;
            wick_vu pixels = encode(formulas[shape](x, y), shape == WICK_STOCK_FLARE);
            memcpy(rgba + 4 * (row * size + column), &pixels, 4 * (size_t)WICK_MIN(size - column, WICK_LANES));
        }
    }
}

const wick_stock_shape_kernels WICK_KERNEL(wick_stock_shape_kernels) = {paint};
