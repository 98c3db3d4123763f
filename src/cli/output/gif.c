// Each pixel is one of two colors of the palette, by an ordered dither, which stays still from frame to frame.
#include "cli/output/gif.h"

#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cli/output/quantize.h"

enum {
    SAMPLED_FRAMES = 64,
    CELL_WIDTH = 4, // Colors are counted and looked up in cubes of this many levels a side.
    CELLS_A_SIDE = 256 / CELL_WIDTH,
    CELLS = CELLS_A_SIDE * CELLS_A_SIDE * CELLS_A_SIDE,
    BACKGROUND_INDEX = 0, // If there is a background.
    CLEAR_INDEX = 255,    // An opaque GIF uses it for pixels that have not changed.
    DITHER_SIDE = 8,
    DITHER_LEVELS = DITHER_SIDE * DITHER_SIDE,
    // Between these, a share of the pixels is kept. Fainter glow would be a field of stray, bright dots.
    CLEAR_ALPHA = 40,
    SOLID_ALPHA = 200,
    KNOWN = 1 << 16,
};

struct wick_gif {
    wick_surface surface;
    int count;
    wick_swatch swatches[WICK_MAX_SWATCHES];
    uint8_t thresholds[DITHER_SIDE][DITHER_SIDE];
    atomic_uint pairs[CELLS]; // Two indices and KNOWN, once a pixel has needed them.
};

typedef struct cell_tally {
    uint64_t count, sums[3];
} cell_tally;

typedef struct census {
    const wick_surface *surface;
    cell_tally cells[CELLS];
} census;

static int cell_of(const uint8_t *pixel)
{
    return (pixel[0] / CELL_WIDTH * CELLS_A_SIDE + pixel[1] / CELL_WIDTH) * CELLS_A_SIDE + pixel[2] / CELL_WIDTH;
}

static bool is_empty(const wick_surface *surface, const uint8_t *pixel)
{
    return surface->transparent ? pixel[3] <= CLEAR_ALPHA : memcmp(pixel, surface->background, 3) == 0;
}

static bool count_colors(const wick_reel_frame *frame, void *user, wick_error *error)
{
    (void)error;
    census *seen = user;
    const uint8_t *pixel = frame->image.pixels;
    for (int left = frame->image.width * frame->image.height; left > 0; left--, pixel += 4) {
        if (!is_empty(seen->surface, pixel)) {
            cell_tally *cell = &seen->cells[cell_of(pixel)];
            cell->count++;
            for (int channel = 0; channel < 3; channel++) {
                cell->sums[channel] += pixel[channel];
            }
        }
    }
    return true;
}

static void choose_palette(wick_gif *gif, const census *seen, wick_weighted_color *colors)
{
    int count = 0;
    for (const cell_tally *cell = seen->cells; cell < seen->cells + CELLS; cell++) {
        if (cell->count > 0) {
            // The root keeps a wide, dim glow from taking the colors that sparks need.
            colors[count].weight = sqrtf((float)cell->count);
            for (int channel = 0; channel < 3; channel++) {
                colors[count].channels[channel] = (float)cell->sums[channel] / (float)cell->count;
            }
            count++;
        }
    }
    int reserved = !gif->surface.transparent;
    memcpy(gif->swatches[BACKGROUND_INDEX].channels, gif->surface.background, 3);
    gif->count = reserved + wick_quantize(colors, count, gif->swatches + reserved, CLEAR_INDEX - reserved);
}

// Bayer's matrix.
static void fill_thresholds(wick_gif *gif)
{
    for (int y = 0; y < DITHER_SIDE; y++) {
        for (int x = 0; x < DITHER_SIDE; x++) {
            int level = 0;
            for (int bit = 1; bit < DITHER_SIDE; bit *= 2) {
                level = 4 * level + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
            }
            gif->thresholds[y][x] = (uint8_t)level;
        }
    }
}

wick_gif *wick_gif_create(const wick_movie_def *def, wick_reel *reel, wick_error *error)
{
    wick_gif *gif = calloc(1, sizeof *gif);
    census *seen = calloc(1, sizeof *seen);
    wick_weighted_color *colors = malloc(CELLS * sizeof *colors);
    bool done = (gif && seen && colors) || wick_fail_memory(error);
    if (done) {
        gif->surface = def->surface;
        seen->surface = &def->surface;
        int step = (def->end - def->first + SAMPLED_FRAMES - 1) / SAMPLED_FRAMES;
        wick_reel_pass pass = {def->first, def->end, step, "frames for the palette", NULL, count_colors, seen};
        done = wick_reel_play(reel, &pass, error);
    }
    if (done) {
        choose_palette(gif, seen, colors);
        fill_thresholds(gif);
    }
    free(colors);
    free(seen);
    if (!done) {
        free(gif);
        return NULL;
    }
    return gif;
}

void wick_gif_destroy(wick_gif *gif)
{
    free(gif);
}

// The dot product of the ways from `origin` to two colors.
static int dot_from(const uint8_t *origin, const uint8_t *color, const uint8_t *other)
{
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        sum += (color[channel] - origin[channel]) * (other[channel] - origin[channel]);
    }
    return sum;
}

static int brightness(const uint8_t *color)
{
    return 2 * color[0] + 5 * color[1] + color[2];
}

// The nearest color, and the one that mixes with it best. The darker is in the low byte, so patterns join up.
static unsigned find_pair(const wick_gif *gif, const uint8_t *color)
{
    int nearest = 0;
    int least = INT_MAX;
    for (int i = 0; i < gif->count; i++) {
        int distance = dot_from(gif->swatches[i].channels, color, color);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    const uint8_t *origin = gif->swatches[nearest].channels;
    int partner = nearest;
    float best = 0;
    for (int i = 0; i < gif->count; i++) {
        const uint8_t *other = gif->swatches[i].channels;
        float along = (float)dot_from(origin, color, other);
        if (along > 0) {
            // The error that mixing removes, less a part of the grain that it adds.
            float removed = along * along / (float)dot_from(origin, other, other);
            float gain = removed - (along - removed) / 8;
            partner = gain > best ? i : partner;
            best = WICK_MAX(best, gain);
        }
    }
    bool is_darker = brightness(origin) <= brightness(gif->swatches[partner].channels);
    return (unsigned)(is_darker ? nearest | partner << 8 : partner | nearest << 8);
}

static uint8_t dither(wick_gif *gif, const uint8_t *pixel, int threshold)
{
    // A pair depends only on its cell, so threads that race store the same.
    atomic_uint *stored = &gif->pairs[cell_of(pixel)];
    unsigned pair = atomic_load_explicit(stored, memory_order_relaxed);
    if (!pair) {
        uint8_t middle[3];
        for (int channel = 0; channel < 3; channel++) {
            middle[channel] = (uint8_t)(pixel[channel] / CELL_WIDTH * CELL_WIDTH + CELL_WIDTH / 2);
        }
        pair = KNOWN | find_pair(gif, middle);
        atomic_store_explicit(stored, pair, memory_order_relaxed);
    }
    const uint8_t *dark = gif->swatches[(uint8_t)pair].channels;
    const uint8_t *light = gif->swatches[(uint8_t)(pair >> 8)].channels;
    bool is_light =
        2 * DITHER_LEVELS * dot_from(dark, pixel, light) > (2 * threshold + 1) * dot_from(dark, light, light);
    return (uint8_t)(is_light ? pair >> 8 : pair);
}

static uint8_t index_of(wick_gif *gif, const uint8_t *pixel, int threshold)
{
    if (gif->surface.transparent) {
        bool shows = DITHER_LEVELS * (pixel[3] - CLEAR_ALPHA) > threshold * (SOLID_ALPHA - CLEAR_ALPHA);
        return shows ? dither(gif, pixel, threshold) : CLEAR_INDEX;
    }
    return is_empty(&gif->surface, pixel) ? BACKGROUND_INDEX : dither(gif, pixel, threshold);
}

bool wick_gif_index(wick_gif *gif, wick_image image, wick_bytes *bytes)
{
    uint32_t palette[WICK_MAX_SWATCHES];
    for (int i = 0; i < WICK_MAX_SWATCHES; i++) {
        const uint8_t *color = gif->swatches[i].channels;
        palette[i] = (i == CLEAR_INDEX ? 0 : 0xff000000U) | (uint32_t)(color[0] << 16 | color[1] << 8 | color[2]);
    }
    size_t area = (size_t)image.width * image.height;
    uint8_t *indices = malloc(area + sizeof palette);
    if (!indices) {
        return false;
    }
    size_t at = 0;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++, at++) {
            indices[at] = index_of(gif, image.pixels + 4 * at, gif->thresholds[y % DITHER_SIDE][x % DITHER_SIDE]);
        }
    }
    // ffmpeg clears a frame away only if some of it is transparent. A full one would show through the next.
    if (gif->surface.transparent && !memchr(indices, CLEAR_INDEX, area)) {
        indices[0] = CLEAR_INDEX;
    }
    memcpy(indices + area, palette, sizeof palette);
    *bytes = (wick_bytes){(char *)indices, area + sizeof palette};
    return true;
}
