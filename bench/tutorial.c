#include "tutorial.h"

#include <stddef.h>

static void light_edge(tutorial_fire *fire)
{
    uint8_t *edge = fire->heat + (size_t)(fire->height - 1) * fire->width;
    uint32_t random = fire->random;
    for (int x = 0, width = fire->width; x < width; x++) {
        random = random * 1664525U + 1013904223U;
        edge[x] = random < UINT32_MAX / 5 ? 255 : edge[x];
    }
    fire->random = random;
}

// Narrow types let the compiler work on more cells at once.
static inline uint8_t cooled_mean(uint16_t sum, uint8_t cooling)
{
    uint8_t mean = (uint8_t)(sum / 5);
    return (uint8_t)((mean > cooling ? mean : cooling) - cooling);
}

static void burn_row(uint8_t *restrict to, const uint8_t *above, const uint8_t *row, const uint8_t *below,
                     const uint8_t *cooling, int width)
{
    int last = width - 1;
    to[0] = cooled_mean(above[0] + below[0] + 2 * row[0] + row[1], cooling[0]);
    for (int x = 1; x < last; x++) {
        to[x] = cooled_mean(above[x] + below[x] + row[x - 1] + row[x] + row[x + 1], cooling[x]);
    }
    to[last] = cooled_mean(above[last] + below[last] + row[last - 1] + 2 * row[last], cooling[last]);
}

static void color(uint32_t *restrict pixels, const uint8_t *restrict heat, const uint32_t *restrict palette,
                  size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pixels[i] = palette[heat[i]];
    }
}

static const uint8_t *nearest_row(const tutorial_fire *fire, int y)
{
    return fire->heat + (size_t)(y < 0 ? 0 : y < fire->height ? y : fire->height - 1) * fire->width;
}

void tutorial_frame(tutorial_fire *fire, uint32_t *pixels)
{
    size_t width = (size_t)fire->width;
    light_edge(fire);
    for (int y = 0; y < fire->height; y++) {
        int from = y + fire->rise;
        burn_row(fire->next + y * width, nearest_row(fire, from - 1), nearest_row(fire, from),
                 nearest_row(fire, from + 1), fire->cooling + (from + fire->scroll) % fire->cooling_rows * width,
                 fire->width);
    }
    fire->scroll = (fire->scroll + fire->rise) % fire->cooling_rows;
    uint8_t *result = fire->next;
    fire->next = fire->heat;
    fire->heat = result;
    color(pixels, result, fire->palette, width * fire->height);
}
