// What lies under the water: an image stretched over the grid, or pebbles.
#include "base/lanes_pixels.h"
#include "base/random.h"
#include "draw/texture.h"
#include "grid/ripple.h"

// The pixels of one axis of an image that a cell covers, as a box of at least one pixel.
typedef struct span {
    float from, to;
    int first, end;
} span;

static span span_of(int cell, int cells, int pixels)
{
    float scale = (float)pixels / (float)cells, middle = ((float)cell + 0.5f) * scale, half = WICK_MAX(scale, 1) / 2;
    float from = WICK_MAX(middle - half, 0), to = WICK_MIN(middle + half, (float)pixels);
    return (span){from, to, (int)from, (int)to + ((float)(int)to < to)};
}

static float overlap(span box, int pixel)
{
    return WICK_MIN(box.to, (float)pixel + 1) - WICK_MAX(box.from, (float)pixel);
}

// Colors count by their alpha, so that those of clear pixels do not show.
static uint32_t average(wick_image image, span across, span down)
{
    double sums[3] = {0}, alpha = 0, area = 0;
    for (int y = down.first; y < down.end; y++) {
        for (int x = across.first; x < across.end; x++) {
            const uint8_t *pixel = image.pixels + 4 * ((ptrdiff_t)y * image.width + x);
            double share = overlap(across, x) * overlap(down, y), weight = share * pixel[3];
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += weight * pixel[channel];
            }
            alpha += weight;
            area += share;
        }
    }
    double scale = alpha > 0 ? 1 / alpha : 0;
    return wick_pixels_all((int)(sums[0] * scale + 0.5), (int)(sums[1] * scale + 0.5), (int)(sums[2] * scale + 0.5),
                           (int)(alpha / area + 0.5));
}

static void stretch_image(const wick_bed *bed, wick_image image)
{
    for (int y = 0; y < bed->height; y++) {
        span down = span_of(y, bed->height, image.height);
        for (int x = 0; x < bed->width; x++) {
            wick_bed_row(bed, y)[x] = average(image, span_of(x, bed->width, image.width), down);
        }
    }
}

static const float water_color[3] = {16, 66, 84};

// `clarity` is how much of the stone's own color gets through the water.
static wick_pebble pebble_at(int column, int row, float spacing, float clarity, uint32_t key)
{
    static const float stones[][3] = {{150, 160, 150}, {176, 160, 120}, {96, 124, 130}, {200, 200, 180},
                                      {150, 116, 90},  {70, 96, 104},   {116, 146, 124}};
    const float *stone = stones[wick_scramble(key) % WICK_COUNT_OF(stones)];
    float length = spacing * (0.36f + 0.3f * wick_random(key, 1));
    wick_pebble pebble = {.x = spacing * ((float)column + 0.5f * (float)(row & 1) + 0.6f * wick_random(key, 2)),
                          .y = spacing * ((float)row + 0.6f * wick_random(key, 3)),
                          .length = length,
                          .breadth = length * (0.6f + 0.3f * wick_random(key, 4)),
                          .turns = wick_random(key, 5),
                          .relief = WICK_MIN(clarity * 2.5f, 1)};
    for (int channel = 0; channel < 3; channel++) {
        pebble.color[channel] = wick_mix(water_color[channel], stone[channel], clarity);
    }
    return pebble;
}

static void scatter_pebbles(const wick_bed *bed, const wick_ripple_kernels *kernels)
{
    static const struct {
        float spacing, clarity, share;
    } courses[] = {{0.035f, 0.14f, 1}, {0.06f, 0.26f, 0.9f}, {0.1f, 0.38f, 0.6f}};

    for (int y = 0; y < bed->height; y++) {
        for (int x = 0; x < bed->width; x++) {
            wick_bed_row(bed, y)[x] =
                wick_pixels_all((int)water_color[0], (int)water_color[1], (int)water_color[2], 255);
        }
    }
    // On a small grid, clear pebbles would hide the rings.
    float size = (float)WICK_MAX(bed->height, 64), clearness = WICK_CLAMP((float)bed->height / 200, 0.25f, 1);
    for (uint32_t i = 0; i < WICK_COUNT_OF(courses); i++) {
        float spacing = courses[i].spacing * size;
        for (int row = -1; (float)(row - 1) * spacing < (float)bed->height; row++) {
            for (int column = -1; (float)(column - 1) * spacing < (float)bed->width; column++) {
                uint32_t key = wick_scramble(wick_scramble((uint32_t)row * 4 + i) + (uint32_t)column);
                if (wick_random(key, 6) < courses[i].share) {
                    wick_pebble pebble = pebble_at(column, row, spacing, courses[i].clarity * clearness, key);
                    kernels->lay_pebble(bed, &pebble);
                }
            }
        }
    }
}

static bool is_same(const wick_bed *bed, int width, int height, uint64_t identity)
{
    return bed->width == width && bed->height == height && bed->identity == identity;
}

static size_t bytes_in(const wick_bed *bed)
{
    return (size_t)bed->pitch * ((size_t)bed->height + 1) * sizeof(uint32_t);
}

static bool reshape(wick_bed *bed, int width, int height, uint64_t identity, const wick_allocator *allocator)
{
    *bed = (wick_bed){width, height, width + WICK_MAX_LANES, identity, bed->pixels};
    if (!wick_buffer_renew(&bed->pixels, bytes_in(bed), 1, allocator)) {
        *bed = (wick_bed){0};
        return false;
    }
    return true;
}

bool wick_bed_make(wick_bed *bed, int width, int height, const wick_texture *texture, const wick_services *services)
{
    wick_image image = texture ? wick_texture_image(texture) : (wick_image){0};
    uint64_t identity = image.pixels ? wick_texture_identity(texture) : 0;
    if (is_same(bed, width, height, identity)) {
        return true;
    }
    if (!reshape(bed, width, height, identity, &services->allocator)) {
        return false;
    }
    memset(bed->pixels.data, 0, bytes_in(bed));
    if (image.pixels) {
        stretch_image(bed, image);
    } else {
        scatter_pebbles(bed, wick_ripple_kernels_for(services->isa));
    }
    return true;
}

bool wick_bed_copy(wick_bed *to, const wick_bed *from, const wick_allocator *allocator)
{
    if (is_same(to, from->width, from->height, from->identity)) {
        return true;
    }
    if (!reshape(to, from->width, from->height, from->identity, allocator)) {
        return false;
    }
    memcpy(to->pixels.data, from->pixels.data, bytes_in(from));
    return true;
}
