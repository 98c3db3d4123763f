#include "draw/palette.h"

#include "base/atomic.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/srgb.h"
#include "heat/palettes.h"

// At this `brightness`, one sheet of flame shows a gradient's own colors after the tone curve.
#define NOMINAL_BRIGHTNESS 9.3f

#define STOCK_KEYS 5

struct wick_palette {
    wick_color colors[WICK_PALETTE_SIZE];
    uint8_t grid_colors[256][4];
    wick_atomic references;
    wick_allocator allocator;
};

const char *const wick_stock_palette_names[] = {"fire", "gas", "toxic", "violet", "crimson", "white", NULL};

// The palettes after "fire", as sRGB gradients.
static const float stock_times[STOCK_KEYS] = {0.0f, 0.2f, 0.42f, 0.66f, 1.0f};
static const uint32_t stock_gradients[][STOCK_KEYS] = {
    {0x1018ff, 0x1c58ff, 0x3c9cff, 0x8cdcff, 0xe0faff}, {0x04a020, 0x28c818, 0x80f030, 0xd0fc78, 0xfaffdc},
    {0x5008ff, 0x9020ff, 0xd058ff, 0xf4a8ff, 0xfff0ff}, {0xff0420, 0xff1424, 0xff4844, 0xffa088, 0xfff0e0},
    {0x6878b0, 0x98a8d8, 0xd0dcf8, 0xf0f4ff, 0xfcfeff},
};
_Static_assert(WICK_COUNT_OF(stock_gradients) + 2 == WICK_COUNT_OF(wick_stock_palette_names), "one for each name");
_Static_assert(WICK_HEAT_PALETTE_COUNT + 1 == WICK_COUNT_OF(wick_stock_palette_names), "one for each name");

static float heat_of_entry(int entry)
{
    return (float)entry / (WICK_PALETTE_SIZE - 1);
}

// An artistic fit to the color of glowing soot, from 1060 K to 2800 K.
static wick_color fire_light(float heat)
{
    float kelvin = 1060.0f + 1740.0f * heat;
    float red = 0.016f + wick_pow(heat, 1.9f); // The constant term is the thin, dim edge.
    return (wick_color){red, red * 5.0f * wick_exp(-4900.0f / kelvin), red * 22.0f * wick_exp(-11500.0f / kelvin), 1};
}

// Mixes as a paint program does. In linear light, a pale key would wash out its darker neighbor.
static float mix_encoded(float from, float to, float share)
{
    float encoded_from = wick_linear_to_srgb(wick_vf_clamp(from, 0.0f, 1.0f));
    float encoded_to = wick_linear_to_srgb(wick_vf_clamp(to, 0.0f, 1.0f));
    return wick_srgb_to_linear(wick_mix(encoded_from, encoded_to, share));
}

static wick_color gradient_at(const float *times, const wick_color *colors, int count, float heat)
{
    int next = 0;
    while (next < count && times[next] <= heat) {
        next++;
    }
    wick_color from = colors[WICK_MAX(next - 1, 0)], to = colors[WICK_MIN(next, count - 1)];
    float share = next > 0 && next < count ? (heat - times[next - 1]) / (times[next] - times[next - 1]) : 0.0f;
    return (wick_color){mix_encoded(from.r, to.r, share), mix_encoded(from.g, to.g, share),
                        mix_encoded(from.b, to.b, share), wick_vf_clamp(wick_mix(from.a, to.a, share), 0.0f, 1.0f)};
}

static float apply_tone_curve(float light)
{
    return 1.0f - wick_exp(-NOMINAL_BRIGHTNESS * light);
}

static float luminance(float red, float green, float blue)
{
    return 0.2126f * red + 0.7152f * green + 0.0722f * blue;
}

static float undo_tone_curve(float shown)
{
    return wick_vf_abs(wick_log(1.0f - shown)) / NOMINAL_BRIGHTNESS;
}

// The light that shows as `color`, dimmed where it would outshine fire of the same heat. Without that, a gradient
// with a bright cold end would give a flat cutout.
static wick_color gradient_light(wick_color color, float heat)
{
    wick_color fire = fire_light(heat);
    float limit = apply_tone_curve(fire.r);
    float luminance_limit = 1.2f * luminance(limit, apply_tone_curve(fire.g), apply_tone_curve(fire.b));
    float strongest = WICK_MAX(color.r, WICK_MAX(color.g, color.b));
    float scale =
        color.a / WICK_MAX(1.0f, WICK_MAX(strongest / limit, luminance(color.r, color.g, color.b) / luminance_limit));
    return (wick_color){undo_tone_curve(color.r * scale), undo_tone_curve(color.g * scale),
                        undo_tone_curve(color.b * scale), 1};
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(wick_vf_clamp(value, 0.0f, 1.0f) * 255.0f + 0.5f);
}

static void encode_grid_color(wick_color color, uint8_t encoded[4])
{
    encoded[0] = to_byte(wick_linear_to_srgb(color.r));
    encoded[1] = to_byte(wick_linear_to_srgb(color.g));
    encoded[2] = to_byte(wick_linear_to_srgb(color.b));
    encoded[3] = to_byte(color.a);
}

// Splits a stock color into a brighter one and an alpha that give it back over black. Alpha is more than the least
// that would do, which keeps a flame's edge from turning pale on a light background.
static void make_stock_grid_color(int index, int heat, uint8_t color[4])
{
    wick_heat_palette_color((uint8_t)index, (uint8_t)heat, color);
    int strongest = WICK_MAX(color[0], WICK_MAX(color[1], color[2]));
    int alpha = WICK_MIN(255, strongest + strongest * strongest / 400);
    for (int channel = 0; alpha > 0 && channel < 3; channel++) {
        color[channel] = (uint8_t)((color[channel] * 255 + alpha / 2) / alpha);
    }
    color[3] = (uint8_t)alpha;
}

static wick_palette *allocate_palette(const wick_allocator *allocator, wick_error *error)
{
    wick_palette *palette = wick_allocate_zeroed(allocator, 1, sizeof *palette);
    if (!palette) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_atomic_store(&palette->references, 1);
    if (allocator) {
        palette->allocator = *allocator;
    }
    return palette;
}

wick_palette *wick_palette_create(const float *times, const wick_color *colors, int count,
                                  const wick_allocator *allocator, wick_error *error)
{
    wick_palette *palette = allocate_palette(allocator, error);
    for (int i = 0; palette && i < WICK_PALETTE_SIZE; i++) {
        float heat = heat_of_entry(i);
        palette->colors[i] = gradient_light(gradient_at(times, colors, count, heat), heat);
    }
    for (int i = 0; palette && i < 256; i++) {
        encode_grid_color(gradient_at(times, colors, count, (float)i / 255.0f), palette->grid_colors[i]);
    }
    return palette;
}

static float decode_channel(uint32_t color, int shift)
{
    return wick_srgb_to_linear((float)(color >> shift & 255U) / 255.0f);
}

static wick_palette *create_stock_lights(int index, const wick_allocator *allocator, wick_error *error)
{
    if (index > 0) {
        wick_color colors[STOCK_KEYS];
        for (int i = 0; i < STOCK_KEYS; i++) {
            uint32_t color = stock_gradients[index - 1][i];
            colors[i] = (wick_color){decode_channel(color, 16), decode_channel(color, 8), decode_channel(color, 0), 1};
        }
        return wick_palette_create(stock_times, colors, STOCK_KEYS, allocator, error);
    }
    wick_palette *palette = allocate_palette(allocator, error);
    for (int i = 0; palette && i < WICK_PALETTE_SIZE; i++) {
        palette->colors[i] = fire_light(heat_of_entry(i));
    }
    return palette;
}

wick_palette *wick_palette_create_stock(int index, const wick_allocator *allocator, wick_error *error)
{
    wick_palette *palette = create_stock_lights(index, allocator, error);
    for (int i = 0; palette && i < 256; i++) {
        make_stock_grid_color(index, i, palette->grid_colors[i]);
    }
    return palette;
}

// Through square roots, which is near to how the eye sees. In linear light a trace of blue would turn a fire pink.
static float mix_light(float from, float to, float share)
{
    float root = wick_mix(sqrtf(from), sqrtf(to), share);
    return root * root;
}

wick_palette *wick_palette_create_mix(const wick_palette *from, const wick_palette *to, float share,
                                      const wick_allocator *allocator)
{
    wick_palette *palette = allocate_palette(allocator, NULL);
    for (int i = 0; palette && i < WICK_PALETTE_SIZE; i++) {
        wick_color a = from->colors[i], b = to->colors[i];
        palette->colors[i] =
            (wick_color){mix_light(a.r, b.r, share), mix_light(a.g, b.g, share), mix_light(a.b, b.b, share), 1};
    }
    for (int i = 0; palette && i < 256; i++) {
        for (int k = 0; k < 4; k++) {
            palette->grid_colors[i][k] =
                (uint8_t)(wick_mix(from->grid_colors[i][k], to->grid_colors[i][k], share) + 0.5f);
        }
    }
    return palette;
}

wick_palette *wick_palette_retain(wick_palette *palette)
{
    if (palette) {
        wick_atomic_add(&palette->references, 1);
    }
    return palette;
}

void wick_palette_release(wick_palette *palette)
{
    if (palette && wick_atomic_add(&palette->references, -1) == 1) {
        wick_allocator allocator = palette->allocator;
        wick_release(&allocator, palette);
    }
}

const wick_color *wick_palette_colors(const wick_palette *palette)
{
    return palette ? palette->colors : NULL;
}

const uint8_t (*wick_palette_grid_colors(const wick_palette *palette))[4]
{
    return palette->grid_colors;
}
