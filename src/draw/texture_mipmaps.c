#include "draw/texture_mipmaps.h"

#include "base/srgb.h"

// A texture with more texels than this starts at half its size, which keeps its mipmaps below 360 MB.
#define MOST_TEXELS (4096 * 4096)

// Samplers load whole pairs of texels, also at the clear corners.
#define SPARE_WORDS 8

// What a level is shrunk from: the level before it, or else the image.
typedef struct source {
    int width, height, channels;
    const uint32_t *words;
    const uint8_t *pixels;
    size_t pitch;
    const float *values; // Of each sRGB level.
} source;

int wick_count_channels(wick_cell image)
{
    int channels = 1;
    for (int y = 0; y < image.height; y++) {
        const uint8_t *pixel = image.pixels + y * image.pitch;
        for (int x = 0; x < image.width; x++, pixel += 4) {
            if (pixel[3] == 0) {
                continue;
            }
            if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) {
                return 4;
            }
            channels = pixel[0] == 255 ? channels : 2;
        }
    }
    return channels;
}

static size_t count_words(const wick_mipmap *level, int channels)
{
    return (size_t)(level->width + 1) * (level->height + 2) * channels;
}

size_t wick_mipmaps_plan(wick_mipmaps *mipmaps, wick_cell image, int channels, int frame_count)
{
    *mipmaps = (wick_mipmaps){.channels = channels};
    size_t words = 2 * SPARE_WORDS;
    for (wick_mipmap level = {.width = image.width, .height = image.height};;) {
        if (level.width * level.height <= MOST_TEXELS / frame_count) {
            mipmaps->levels[mipmaps->count++] = level;
            words += count_words(&level, mipmaps->channels);
        }
        if (level.width == 1 && level.height == 1) {
            return words;
        }
        level.width = (level.width + 1) / 2;
        level.height = (level.height + 1) / 2;
    }
}

static void add_texel(const source *from, int x, int y, float weight, float sums[4])
{
    if (from->words) {
        const uint32_t *texel = from->words + ((size_t)y * (from->width + 1) + x) * from->channels;
        for (int channel = 0; channel < from->channels; channel++) {
            sums[channel] += (float)(texel[channel] & 0xffffU) * weight;
        }
        return;
    }
    const uint8_t *pixel = from->pixels + y * from->pitch + 4 * (size_t)x;
    float alpha = (float)pixel[3] * ((float)WICK_TEXEL_ONE / 255.0f) * weight;
    for (int channel = 0; channel < from->channels; channel++) {
        sums[channel] += channel == from->channels - 1 ? alpha : from->values[pixel[channel]] * alpha;
    }
}

// The share of texel `to` of `to_count` that lies within texel `from` of `from_count`.
static float overlap(int to, int to_count, int from, int from_count)
{
    int start = WICK_MAX(to * from_count, from * to_count);
    int end = WICK_MIN((to + 1) * from_count, (from + 1) * to_count);
    return (float)(end - start) / (float)from_count;
}

// To the nearest, and to the even one on a tie. Adding 2^23 leaves just that in the low bits.
static uint32_t to_texel(float value)
{
    return wick_vf_bits(value + 0x1p23f) & 0xffffU;
}

static void copy_row(const source *from, int y, uint32_t *restrict row)
{
    const uint8_t *pixel = from->pixels + y * from->pitch;
    for (int x = 0, colors = from->channels - 1; x < from->width; x++, pixel += 4, row += colors + 1) {
        float alpha = (float)pixel[3] * ((float)WICK_TEXEL_ONE / 255.0f);
        if (colors > 0) {
            row[0] = to_texel(from->values[pixel[0]] * alpha);
        }
        if (colors > 1) {
            row[1] = to_texel(from->values[pixel[1]] * alpha);
            row[2] = to_texel(from->values[pixel[2]] * alpha);
        }
        row[colors] = to_texel(alpha);
    }
}

// The usual way to shrink. Two words side by side hold all four texels.
static void halve_row(const source *from, int y, uint32_t *restrict row)
{
    const int channels = from->channels, count = from->width / 2 * channels;
    const uint32_t *words = from->words + (size_t)2 * y * (from->width + 1) * channels;
    for (int i = 0; i < count; i++) {
        const uint32_t *left = words + i + (i & -channels);
        uint32_t halves = left[0] + left[channels], sum = (halves & 0xffffU) + (halves >> 16);
        row[i] = (sum + 1 + (sum / 4 & 1)) / 4;
    }
}

// Each texel is the mean of the area that it covers, so every level has the same total, also at odd sizes.
static void shrink_row(const source *from, const wick_mipmap *level, int y, uint32_t *row)
{
    for (int x = 0; x < level->width; x++) {
        float sums[4] = {0};
        for (int v = y * from->height / level->height; v * level->height < (y + 1) * from->height; v++) {
            float share = overlap(y, level->height, v, from->height);
            for (int u = x * from->width / level->width; u * level->width < (x + 1) * from->width; u++) {
                add_texel(from, u, v, share * overlap(x, level->width, u, from->width), sums);
            }
        }
        for (int channel = 0; channel < from->channels; channel++) {
            *row++ = to_texel(sums[channel]);
        }
    }
}

static void fill_row(const source *from, const wick_mipmap *level, int y, uint32_t *row)
{
    if (from->width == level->width && from->height == level->height) {
        copy_row(from, y, row);
    } else if (from->words && from->width == 2 * level->width && from->height == 2 * level->height) {
        halve_row(from, y, row);
    } else {
        shrink_row(from, level, y, row);
    }
    memset(row + level->width * from->channels, 0, from->channels * sizeof *row);
}

// Colors are premultiplied, so only a texel with alpha has any.
static wick_octagon find_outline(const wick_mipmap *level, int channels)
{
    wick_octagon outline = {{2, 2, 4, 4}, {-2, -2, -4, -4}};
    const float across = 2.0f / (float)level->width, down = 2.0f / (float)level->height;
    for (int y = 0; y < level->height; y++) {
        const uint32_t *alphas = level->words + ((size_t)y * (level->width + 1) + 1) * channels - 1;
        int first = 0, last = level->width - 1;
        while (first <= last && !(alphas[first * channels] & 0xffffU)) {
            first++;
        }
        while (first < last && !(alphas[last * channels] & 0xffffU)) {
            last--;
        }
        const float left = ((float)first - 0.5f) * across - 1.0f, right = ((float)last + 1.5f) * across - 1.0f;
        const float top = ((float)y - 0.5f) * down - 1.0f, bottom = ((float)y + 1.5f) * down - 1.0f;
        const wick_octagon row = {{left, top, left + top, left - bottom}, {right, bottom, right + bottom, right - top}};
        for (int side = 0; first <= last && side < 4; side++) {
            outline.low[side] = WICK_MIN(outline.low[side], row.low[side]);
            outline.high[side] = WICK_MAX(outline.high[side], row.high[side]);
        }
    }
    return outline;
}

void wick_list_levels(float values[256], bool encoded)
{
    for (int level = 0; level < 256; level++) {
        values[level] = encoded ? (float)level / 255.0f : wick_srgb_to_linear((float)level / 255.0f);
    }
}

uint32_t *wick_mipmaps_fill(wick_mipmaps *mipmaps, wick_cell image, const float values[256], uint32_t *words)
{
    int channels = mipmaps->channels;
    source from = {image.width, image.height, channels, NULL, image.pixels, image.pitch, values};
    memset(words, 0, SPARE_WORDS * sizeof *words);
    words += SPARE_WORDS;
    for (int index = 0; index < mipmaps->count; index++) {
        wick_mipmap *level = &mipmaps->levels[index];
        size_t stride = (size_t)(level->width + 1) * channels, count = count_words(level, channels);
        memset(words, 0, stride * sizeof *words);
        for (int y = 0; y < level->height; y++) {
            fill_row(&from, level, y, words + (y + 1) * stride);
        }
        memset(words + count - stride, 0, stride * sizeof *words);
        for (size_t i = 0; i + stride < count; i++) {
            words[i] |= words[i + stride] << 16;
        }
        level->words = words + stride;
        level->outline = find_outline(level, channels);
        from = (source){level->width, level->height, channels, level->words, NULL, 0, NULL};
        words += count;
    }
    memset(words, 0, SPARE_WORDS * sizeof *words);

    float mean[4] = {0};
    add_texel(&from, 0, 0, 1.0f / WICK_TEXEL_ONE, mean);
    mipmaps->mean = channels == 4 ? (wick_color){mean[0], mean[1], mean[2], mean[3]}
                                  : (wick_color){mean[0], mean[0], mean[0], mean[channels - 1]};
    return words + SPARE_WORDS;
}
