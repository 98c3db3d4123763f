#include "raster/resolve.h"

#include "base/lanes_gather.h"
#include "base/lanes_pack.h"
#include "base/srgb.h"
#include "draw/tone.h"
#include "raster/surface_formats.h"

// Less light than this cannot lift a black pixel to the next level, dither included.
#define INVISIBLE_LIGHT ((0.49f - WICK_DITHER_REACH) / WICK_SRGB_TOE_SLOPE)

// A little more, so that a value on the tie rounds up even after filtering.
#define HALF_LEVEL 0.502f

// Stretches a row of the glow across a tile.
WICK_INLINE void stretch_glow(const float *texels, int size, float gain, float *pixels)
{
    for (int x = 0; x < WICK_TILE_WIDTH / size; x += WICK_LANES) {
        wick_vf middle = wick_vf_load(texels + x) * gain;
        wick_vf left = wick_vf_load(texels + x - 1) * gain - middle,
                right = wick_vf_load(texels + x + 1) * gain - middle;
        if (size == 2) {
            wick_vu_store_pairs(pixels + 2 * x, wick_vf_bits(middle + left * 0.25f),
                                wick_vf_bits(middle + right * 0.25f));
        } else {
            wick_vu_store_quads(pixels + 4 * x, wick_vf_bits(middle + left * 0.375f),
                                wick_vf_bits(middle + left * 0.125f), wick_vf_bits(middle + right * 0.125f),
                                wick_vf_bits(middle + right * 0.375f));
        }
    }
}

// Fills the first rows of `glow` with the rows of texels that the tile lies between, exposed and as wide as it.
WICK_INLINE void stretch_glows(const wick_resolve *resolve, const wick_tile *tile, int size, wick_tile *glow)
{
    const wick_bloom_level *level = &resolve->bloom->levels[0];
    for (int channel = 0; channel < 3; channel++) {
        const float *texels = level->blurred[channel] + wick_bloom_corner(resolve->bloom, tile) - level->width;
        for (int row = 0; row < WICK_TILE_HEIGHT / size + 2; row++, texels += level->width) {
            WICK_PREFETCH(texels + 2 * WICK_TILE_WIDTH / size);
            stretch_glow(texels, size, resolve->glow_gain, glow->planes[channel] + row * WICK_TILE_WIDTH);
        }
    }
}

// Sets `sum` to one row of the exposed light and glow.
WICK_INLINE void add_glow(const wick_resolve *resolve, const wick_tile *tile, const wick_tile *glow, int row, int size,
                          float sum[3][WICK_TILE_WIDTH])
{
    const float light_gain = resolve->light_gain;
    const bool lit = tile->lit;
    const wick_vf share = wick_vf_all(((float)((row + size / 2) % size) + 0.5f) / (float)size);
    for (int channel = 0; channel < 3; channel++) {
        const float *above = glow->planes[channel] + (row + size / 2) / size * WICK_TILE_WIDTH;
        const float *light = tile->planes[channel] + row * WICK_TILE_WIDTH;
        for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
            wick_vf between = wick_mix(wick_vf_load(above + x), wick_vf_load(above + WICK_TILE_WIDTH + x), share);
            wick_vf_store(sum[channel] + x, lit ? between + wick_vf_load(light + x) * light_gain : between);
        }
    }
}

// The most exposed light that the glow adds to any channel of a tile.
static float find_brightest_glow(const wick_resolve *resolve, const wick_tile *tile)
{
    const wick_bloom_level *level = &resolve->bloom->levels[0];
    int size = resolve->bloom->plan.texel_size;
    wick_vf brightest = wick_vf_all(0.0f);
    for (int channel = 0; channel < 3; channel++) {
        const float *texels = level->blurred[channel] + wick_bloom_corner(resolve->bloom, tile) - level->width;
        for (int row = -1; row <= WICK_TILE_HEIGHT / size; row++, texels += level->width) {
            for (int x = 0; x < WICK_TILE_WIDTH / size; x += WICK_LANES) {
                wick_vf sides = wick_vf_max(wick_vf_load(texels + x - 1), wick_vf_load(texels + x + 1));
                brightest = wick_vf_max(brightest, wick_vf_max(sides, wick_vf_load(texels + x)));
            }
        }
    }
    float most = WICK_LANE(brightest, 0);
    for (int lane = 1; lane < WICK_LANES; lane++) {
        most = WICK_MAX(most, WICK_LANE(brightest, lane));
    }
    return most * resolve->glow_gain;
}

// A surface need not be aligned.
WICK_INLINE void store_pixels(void *row, int x, wick_vu packed)
{
    memcpy((uint8_t *)row + 4 * x, &packed, sizeof packed);
}

WICK_INLINE wick_vf load_dither(const wick_resolve *resolve, int row, int x)
{
    return wick_vf_load(&resolve->dither[(unsigned)row % WICK_DITHER_SIZE][(unsigned)x % WICK_DITHER_SIZE]);
}

// In one row of a tile, `light` × `gain` is the exposed light.
typedef struct exposed {
    const float *light[3];
    const wick_tile *tile, *matter;
    float gain;
} exposed;

// On black, light this faint needs neither curve: both are straight there. Much of a frame with bloom is like that.
static void faint_row(const wick_resolve *resolve, const float *const light[3], int row, void *pixels)
{
    const float *red = light[0], *green = light[1], *blue = light[2];
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        wick_vf dither = load_dither(resolve, row, x);
        store_pixels(pixels, x,
                     wick_pixels_from(wick_vf_to_int(wick_vf_load(red + x) * WICK_SRGB_TOE_SLOPE + dither),
                                      wick_vf_to_int(wick_vf_load(green + x) * WICK_SRGB_TOE_SLOPE + dither),
                                      wick_vf_to_int(wick_vf_load(blue + x) * WICK_SRGB_TOE_SLOPE + dither),
                                      wick_vi_all(255)));
    }
}

WICK_INLINE void tone_light(wick_tonemap tonemap, const exposed *from, int channel, float *shown)
{
    const float gain = from->gain, *light = from->light[channel];
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        wick_vf_store(shown + x, wick_tone(tonemap, wick_vf_load(light + x) * gain));
    }
}

WICK_INLINE bool is_black(const uint8_t color[3])
{
    return !(color[0] | color[1] | color[2]);
}

// How much of the background's value shows through a tile.
WICK_INLINE wick_vf background_at(const wick_resolve *resolve, const wick_tile *tile, int channel, int at)
{
    wick_vf behind = wick_vf_all(resolve->background[channel]);
    behind = tile->covered ? behind * (1.0f - wick_vf_load(&tile->planes[WICK_COVERAGE][at])) : behind;
    return tile->tinted ? behind * wick_vf_load(&tile->tint->planes[channel][at]) : behind;
}

// The background is already what a display shows, so it joins in after the tone curve.
WICK_INLINE void tone_row(const wick_resolve *resolve, const exposed *from, int row, wick_tonemap tonemap,
                          float shown[3][WICK_TILE_WIDTH])
{
    const wick_tile *tile = from->tile;
    for (int channel = 0; channel < 3; channel++) {
        tone_light(tonemap, from, channel, shown[channel]);
    }
    if (is_black(resolve->surface.background)) {
        return;
    }
    for (int x = 0, at = row * WICK_TILE_WIDTH; x < WICK_TILE_WIDTH; x += WICK_LANES, at += WICK_LANES) {
        const wick_vf front[3] = {wick_vf_load(shown[0] + x), wick_vf_load(shown[1] + x), wick_vf_load(shown[2] + x)};
        const wick_vf coverage = tile->covered ? wick_vf_load(&tile->planes[WICK_COVERAGE][at]) : wick_vf_all(0.0f);
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            wick_vf behind = background_at(resolve, tile, channel, at);
            if (tonemap != WICK_TONEMAP_NONE) {
                behind *= (1.0f - front[channel]) * wick_background_kept(front, channel, coverage);
            }
            wick_vf_store(shown[channel] + x, wick_vf_clamp(front[channel] + behind, 0.0f, 1.0f));
        }
    }
}

// In the dark, all of a row is often on the straight part of the sRGB curve, at least in some channel.
WICK_INLINE bool passes_toe(const float *light)
{
    wick_vf brightest = wick_vf_all(0.0f);
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        brightest = wick_vf_max(brightest, wick_vf_load(light + x));
    }
    return wick_mask_bits(wick_vf_less(wick_vf_all(WICK_SRGB_TOE), brightest));
}

WICK_INLINE wick_vf level_of(wick_vf light, bool curved)
{
    return curved ? wick_srgb_level(light) : light * WICK_SRGB_TOE_SLOPE;
}

static void opaque_row(const wick_resolve *resolve, const exposed *from, int row, void *pixels)
{
    _Alignas(64) float shown[3][WICK_TILE_WIDTH];
    if (resolve->tonemap == WICK_TONEMAP_NONE) {
        tone_row(resolve, from, row, WICK_TONEMAP_NONE, shown);
    } else {
        tone_row(resolve, from, row, WICK_TONEMAP_EXPONENTIAL, shown);
    }
    _Alignas(64) int32_t levels[3][WICK_TILE_WIDTH];
    for (int channel = 0; channel < 3; channel++) {
        const bool curved = passes_toe(shown[channel]);
        for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
            wick_vf level = level_of(wick_vf_load(shown[channel] + x), curved);
            wick_vi_store(levels[channel] + x, wick_vf_to_int(level + load_dither(resolve, row, x)));
        }
    }
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        store_pixels(pixels, x,
                     wick_pixels_from(wick_vi_load(levels[0] + x), wick_vi_load(levels[1] + x),
                                      wick_vi_load(levels[2] + x), wick_vi_all(255)));
    }
}

// From 0 to 1, both before and after.
WICK_NOINLINE static void encode_row(float *values)
{
    const bool curved = passes_toe(values);
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        wick_vf level = level_of(wick_vf_load(values + x), curved);
        wick_vf_store(values + x, wick_vf_min(level * (1.0f / 255.0f), wick_vf_all(1.0f)));
    }
}

// Sets a row of sRGB values for what glows, and one for what covers.
static void split_row(const wick_resolve *resolve, const exposed *from, int channel, int row, const float *coverage,
                      float *fire, float *matter)
{
    const wick_tonemap tonemap = resolve->tonemap;
    const float gain = from->gain, exposure = resolve->exposure, *light = from->light[channel];
    if (!from->matter) {
        tone_light(tonemap, from, channel, fire);
        memset(matter, 0, WICK_TILE_WIDTH * sizeof *matter);
    } else {
        const float *covering = &from->matter->planes[channel][row * WICK_TILE_WIDTH];
        for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
            wick_vf own = wick_vf_load(covering + x) * exposure;
            wick_vf_store(fire + x, wick_tone(tonemap, wick_vf_load(light + x) * gain - own));
            wick_vf_store(matter + x,
                          wick_tone(tonemap, own / wick_vf_max(wick_vf_load(coverage + x), wick_vf_all(0x1p-20f))));
        }
        encode_row(matter);
    }
    encode_row(fire);
}

static void transparent_row(const wick_resolve *resolve, const exposed *from, int row, void *pixels)
{
    _Alignas(64) float coverages[WICK_TILE_WIDTH], fires[3][WICK_TILE_WIDTH], matters[3][WICK_TILE_WIDTH];
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        const float *covered = &from->tile->planes[WICK_COVERAGE][row * WICK_TILE_WIDTH + x];
        wick_vf_store(coverages + x,
                      from->matter ? wick_vf_clamp(wick_vf_load(covered), 0.0f, 1.0f) : wick_vf_all(0.0f));
    }
    for (int channel = 0; channel < 3; channel++) {
        split_row(resolve, from, channel, row, coverages, fires[channel], matters[channel]);
    }
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        wick_vf coverage = wick_vf_load(coverages + x), fire[3], matter[3], color[3];
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            fire[channel] = wick_vf_load(fires[channel] + x);
            matter[channel] = wick_vf_load(matters[channel] + x);
        }
        bool straight = !resolve->surface.premultiplied;
        wick_vf opacity = straight ? wick_straight_alpha(fire, matter, coverage, color) : coverage;
        for (int channel = 0; !straight && channel < 3; channel++) {
            color[channel] = wick_premultiplied(fire[channel], matter[channel], coverage);
        }
        wick_vf dither = load_dither(resolve, row, x);
        wick_vi alpha = wick_vf_to_int(opacity * 255.0f + dither);
        wick_vu packed =
            wick_pixels_from(wick_vf_to_int(color[0] * 255.0f + dither), wick_vf_to_int(color[1] * 255.0f + dither),
                             wick_vf_to_int(color[2] * 255.0f + dither), alpha);
        packed = straight ? packed & (wick_vu)wick_vi_less(wick_vi_all(0), alpha) : packed;
        store_pixels(pixels, x, packed);
    }
}

static void clip_tile(const wick_resolve *resolve, wick_tile *tile)
{
    for (int channel = 0; channel < 3; channel++) {
        for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
            float *values = &tile->planes[channel][at];
            wick_vf room = wick_vf_max(1.0f - background_at(resolve, tile, channel, at), wick_vf_all(0.0f));
            wick_vf_store(values, wick_vf_min(wick_vf_load(values), room));
        }
    }
}

static void decode_tile(wick_tile *tile)
{
    for (int channel = 0; channel < 3; channel++) {
        for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
            float *values = &tile->planes[channel][at];
            if (wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), wick_vf_load(values)))) {
                wick_vf_store(values, wick_srgb_to_linear(wick_vf_load(values)));
            }
        }
    }
}

// For a list that blends sRGB values. Those that were never decoded get no dither, as in an 8-bit engine.
static void encoded_row(const wick_resolve *resolve, const exposed *from, int row, void *pixels)
{
    const wick_surface *surface = &resolve->surface;
    const bool straight = surface->transparent && !surface->premultiplied;
    _Alignas(64) float encoded[3][WICK_TILE_WIDTH];
    const float *fronts[3];
    for (int channel = 0; channel < 3; channel++) {
        fronts[channel] = resolve->decodes ? encoded[channel] : from->light[channel];
        if (resolve->decodes) {
            tone_light(resolve->tonemap, from, channel, encoded[channel]);
            encode_row(encoded[channel]);
        }
    }
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        const int at = row * WICK_TILE_WIDTH + x;
        const wick_vf zero = wick_vf_all(0.0f), one = wick_vf_all(1.0f);
        wick_vf color[3], opacity = surface->transparent ? zero : one;
        if (surface->transparent && from->tile->covered) {
            opacity = wick_vf_clamp(wick_vf_load(&from->tile->planes[WICK_COVERAGE][at]), 0.0f, 1.0f);
        }
        WICK_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            wick_vf front = wick_vf_load(fronts[channel] + x);
            color[channel] = wick_vf_clamp(front + background_at(resolve, from->tile, channel, at), 0.0f, 1.0f);
            opacity = straight ? wick_vf_max(opacity, color[channel]) : opacity;
        }
        const wick_vf gain = straight ? 255.0f / wick_vf_max(opacity, wick_vf_all(0x1p-20f)) : wick_vf_all(255.0f);
        const wick_vf dither = resolve->decodes ? load_dither(resolve, row, x) : wick_vf_all(HALF_LEVEL);
        wick_vi alpha = wick_vf_to_int(opacity * 255.0f + dither);
        wick_vu packed =
            wick_pixels_from(wick_vf_to_int(color[0] * gain + dither), wick_vf_to_int(color[1] * gain + dither),
                             wick_vf_to_int(color[2] * gain + dither), alpha);
        store_pixels(pixels, x, straight ? packed & (wick_vu)wick_vi_less(wick_vi_all(0), alpha) : packed);
    }
}

static void empty_row(const wick_resolve *resolve, void *pixels)
{
    const uint8_t *color = resolve->surface.background;
    wick_vu packed = resolve->surface.transparent ? wick_vu_all(0) : wick_pixels_all(color[0], color[1], color[2], 255);
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_LANES) {
        store_pixels(pixels, x, packed);
    }
}

WICK_INLINE void fetch_row(const void *words)
{
    for (int x = 0; x < WICK_TILE_WIDTH; x += WICK_MAX_LANES) {
        WICK_PREFETCH((const uint8_t *)words + 4 * x);
    }
}

static void resolve_tile(const wick_resolve *resolve, const wick_tile *tile, const wick_tile *matter,
                         wick_tile *scratch)
{
    const wick_surface *surface = &resolve->surface;
    exposed from = {.tile = tile, .matter = matter, .gain = resolve->bloom ? 1.0f : resolve->light_gain};
    float brightest = tile->lit ? INFINITY : resolve->bloom ? find_brightest_glow(resolve, tile) : 0.0f;
    bool on_black = !surface->transparent && is_black(surface->background);
    bool empty = brightest <= INVISIBLE_LIGHT, faint = on_black && brightest <= WICK_SRGB_TOE;
    const int glow_size = resolve->bloom && !empty ? resolve->bloom->plan.texel_size : 0;
    if (glow_size == 2) {
        stretch_glows(resolve, tile, 2, scratch);
    } else if (glow_size == 4) {
        stretch_glows(resolve, tile, 4, scratch);
    }

    int width = WICK_MIN(surface->width - tile->left, WICK_TILE_WIDTH);
    int height = WICK_MIN(surface->height - tile->top, WICK_TILE_HEIGHT);
    bool direct = width == WICK_TILE_WIDTH && surface->format == WICK_PIXELS_RGBA;
    uint8_t *corner = wick_surface_at(surface, tile->left, tile->top);
    // The next tile is most likely the one to the right. With bloom it is drawn already, and follows this in memory.
    const bool has_next = tile->left + 2 * WICK_TILE_WIDTH <= surface->width;
    const bool fetches_light = has_next && resolve->bloom && tile[1].lit;
    for (int row = 0; row < height; row++) {
        if (has_next && direct) {
            fetch_row(corner + row * surface->pitch + 4 * WICK_TILE_WIDTH);
        }
        _Alignas(64) float sum[3][WICK_TILE_WIDTH];
        for (int channel = 0; channel < 3; channel++) {
            from.light[channel] = glow_size ? sum[channel] : tile->planes[channel] + row * WICK_TILE_WIDTH;
            if (fetches_light) {
                fetch_row(tile[1].planes[channel] + row * WICK_TILE_WIDTH);
            }
        }
        if (glow_size == 2) {
            add_glow(resolve, tile, scratch, row, 2, sum);
        } else if (glow_size == 4) {
            add_glow(resolve, tile, scratch, row, 4, sum);
        }
        uint8_t whole_row[4 * WICK_TILE_WIDTH], *to = direct ? corner + row * surface->pitch : whole_row;
        if (empty) {
            empty_row(resolve, to);
        } else if (faint) {
            faint_row(resolve, from.light, row, to);
        } else if (resolve->encoded) {
            encoded_row(resolve, &from, row, to);
        } else if (surface->transparent) {
            transparent_row(resolve, &from, row, to);
        } else {
            opaque_row(resolve, &from, row, to);
        }
        if (!direct) {
            wick_surface_put(surface, tile->left, tile->top + row, whole_row, width);
        }
    }
}

const wick_resolve_kernels WICK_KERNEL(wick_resolve_kernels) = {resolve_tile, clip_tile, decode_tile};
