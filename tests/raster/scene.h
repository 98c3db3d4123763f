// Draw lists made by hand, in a space of pixels with y down, and ways to look at what they draw.
#ifndef WICK_TESTS_RASTER_SCENE_H
#define WICK_TESTS_RASTER_SCENE_H

#include <wick/raster.h>

#include "base/lanes_pack.h"
#include "base/random.h"
#include "draw/texture.h"
#include "raster/sprites.h"
#include "support/test.h"

#define PI 3.14159265358979323846
#define MOST_BATCHES 150

enum {
    STOCK_SOFT,
    STOCK_POINT
};

typedef enum orientation {
    UPRIGHT,
    ROTATED,
    STRETCHED
} orientation;

typedef struct sprite {
    float x, y, size;
    wick_color color; // Premultiplied.
    float rotation, stretch_x, stretch_y, z;
} sprite;

typedef struct scene {
    int width, height;
    wick_draw_list list;
    wick_batch batches[MOST_BATCHES];
    void *memory[MOST_BATCHES];
    wick_texture *textures[MOST_BATCHES];
    uint8_t *pixels;
    wick_surface surface;
} scene;

static inline float random_between(uint32_t *state, float low, float high)
{
    return low + (high - low) * wick_fraction(wick_scramble(++*state));
}

static inline scene *scene_create(int width, int height)
{
    scene *made = calloc(1, sizeof *made);
    assert_non_null(made);
    made->width = width;
    made->height = height;
    made->list = (wick_draw_list){.batches = made->batches,
                                  .projection = {.clip_x = {2.0f / (float)width, 0, 0, -1},
                                                 .clip_y = {0, -2.0f / (float)height, 0, 1},
                                                 .clip_w = {0, 0, 0, 1},
                                                 .right = {1, 0, 0},
                                                 .up = {0, -1, 0},
                                                 .forward = {0, 0, 1}},
                                  .post = {.exposure = 1, .tonemap = WICK_TONEMAP_NONE}};
    made->pixels = calloc((size_t)width * height, 4);
    assert_non_null(made->pixels);
    made->surface = (wick_surface){.pixels = made->pixels, .width = width, .height = height};
    return made;
}

static inline void scene_clear(scene *stage)
{
    for (size_t i = 0; i < stage->list.batch_count; i++) {
        free(stage->memory[i]);
        wick_texture_release(stage->textures[i]);
    }
    stage->list.batch_count = stage->list.sprite_count = 0;
}

static inline void scene_destroy(scene *stage)
{
    scene_clear(stage);
    free(stage->pixels);
    free(stage);
}

static inline uint16_t to_half(float value)
{
    return (uint16_t)wick_vf_to_halves(value, 0.0f);
}

// The padding after each array is filled with sprites that would show, or with NaN.
static inline void scene_add(scene *stage, wick_texture *texture, orientation turn, const sprite *sprites, size_t count)
{
    size_t room = count + WICK_BATCH_PADDING, index = stage->list.batch_count++;
    float *arrays = calloc(room, 10 * sizeof *arrays);
    assert_non_null(arrays);
    uint16_t *colors = (uint16_t *)(arrays + 8 * room);
    for (size_t i = 0; i < room; i++) {
        sprite one = i < count ? sprites[i] : (sprite){.x = i % 2 ? NAN : 1, .y = 1, .size = 50, .color = {9, 9, 9, 1}};
        const float values[] = {one.x, one.y, one.z, one.size, one.rotation, one.stretch_x, one.stretch_y};
        for (size_t field = 0; field < WICK_COUNT_OF(values); field++) {
            arrays[field * room + i] = values[field];
        }
        const uint16_t halves[] = {to_half(one.color.r), to_half(one.color.g), to_half(one.color.b),
                                   to_half(one.color.a)};
        memcpy(colors + 4 * i, halves, sizeof halves);
    }
    stage->batches[index] = (wick_batch){.count = count,
                                         .texture = texture,
                                         .x = arrays,
                                         .y = arrays + room,
                                         .z = arrays + 2 * room,
                                         .size = arrays + 3 * room,
                                         .color = colors,
                                         .rotation = turn == ROTATED ? arrays + 4 * room : NULL,
                                         .stretch_x = turn == STRETCHED ? arrays + 5 * room : NULL,
                                         .stretch_y = turn == STRETCHED ? arrays + 6 * room : NULL,
                                         .stretch_z = turn == STRETCHED ? arrays + 7 * room : NULL};
    stage->memory[index] = arrays;
    stage->textures[index] = wick_texture_retain(texture);
    stage->list.sprite_count += count;
}

static inline wick_texture *stock_texture(int index)
{
    wick_texture *texture = wick_texture_create_stock(index, NULL, NULL);
    assert_non_null(texture);
    return texture;
}

static inline wick_texture *image_texture(int width, int height, const uint8_t *pixels)
{
    wick_texture *texture = wick_texture_create((wick_image){width, height, pixels}, 0, NULL, NULL);
    assert_non_null(texture);
    return texture;
}

static inline wick_texture *white_texture(void)
{
    return image_texture(1, 1, (const uint8_t[]){255, 255, 255, 255});
}

static inline void scene_draw_with(scene *stage, const wick_raster_def *def)
{
    wick_error error = {0};
    wick_raster *raster = wick_raster_create(def, &error);
    assert_non_null(raster);
    wick_raster_draw(raster, &stage->list, &stage->surface, &error);
    assert_string_equal(error.message, "");
    wick_raster_destroy(raster);
}

static inline void scene_draw(scene *stage)
{
    scene_draw_with(stage, NULL);
}

static inline const uint8_t *scene_pixel(const scene *stage, int x, int y)
{
    return stage->pixels + 4 * ((size_t)y * stage->width + x);
}

// The light and coverage before they become pixels, which the caller frees.
static inline wick_color *scene_light(const scene *stage, wick_isa isa)
{
    static wick_tile tile;
    wick_color *light = calloc((size_t)stage->width * stage->height, sizeof *light);
    assert_non_null(light);
    wick_screen screen = wick_screen_for(&stage->list.projection, stage->width, stage->height);
    wick_bins bins = {0};
    assert_true(wick_bins_fill(&bins, &stage->list, &screen, isa, &(wick_tasks){0}, NULL));
    for (tile.top = 0; tile.top < stage->height; tile.top += WICK_TILE_HEIGHT) {
        for (tile.left = 0; tile.left < stage->width; tile.left += WICK_TILE_WIDTH) {
            tile.lit = tile.covered = false;
            for (size_t i = 0; i < stage->list.batch_count; i++) {
                wick_draw_slices((const wick_binned_batch *)bins.batches.data + i, &screen, isa, &tile, false);
            }
            wick_tile_light(&tile);
            wick_tile_cover(&tile);
            for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at++) {
                int x = tile.left + at % WICK_TILE_WIDTH, y = tile.top + at / WICK_TILE_WIDTH;
                if (x < stage->width && y < stage->height) {
                    light[y * stage->width + x] =
                        (wick_color){tile.planes[0][at], tile.planes[1][at], tile.planes[2][at], tile.planes[3][at]};
                }
            }
        }
    }
    wick_bins_release(&bins, NULL);
    return light;
}

static inline double srgb_level(double linear)
{
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static inline double linear_light(double level)
{
    return level <= 255 * 0.04045 ? level / 255 / 12.92 : pow((level / 255 + 0.055) / 1.055, 2.4);
}

#endif
