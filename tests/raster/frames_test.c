#include "draw/texture_set.h"
#include "raster/strips.h"

#define FRAME_COUNT 7

// Each of the 8 cells has its own choice of channels. The last, which holds no frame, is white.
static wick_texture *create_sheet(int width, int height)
{
    uint8_t *pixels = malloc((size_t)width * height * 4);
    assert_non_null(pixels);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int cell = (2 * y + 1) / height * 4 + (4 * x + 2) / width;
            for (int channel = 0; channel < 4; channel++) {
                pixels[4 * (y * width + x) + channel] = (cell | 8) >> channel & 1 ? 255 : 0;
            }
        }
    }
    wick_texture *sheet = wick_texture_create_for((wick_image){width, height, pixels}, 0,
                                                  (wick_texture_use){.frames = {4, 2, FRAME_COUNT}}, NULL, NULL);
    assert_non_null(sheet);
    free(pixels);
    return sheet;
}

// Every pixel must be the mix of two cells' colors, times its alpha.
static void assert_only_frame(const scene *stage, float frame)
{
    int first = (int)frame, second = (first + 1) % FRAME_COUNT;
    double fade = frame - (float)first, covered = 0;
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    for (int i = 0; i < stage->width * stage->height; i++) {
        const float channels[] = {light[i].r, light[i].g, light[i].b};
        for (int channel = 0; channel < 3; channel++) {
            double share = (first >> channel & 1) * (1 - fade) + (second >> channel & 1) * fade;
            assert_near(channels[channel], share * light[i].a, 1e-4 * light[i].a + 1e-9);
        }
        covered += light[i].a;
    }
    assert_true(covered > 0);
    free(light);
}

static void a_frame_shows_its_own_cell_and_no_other_at_any_size(void **state)
{
    (void)state;
    scene *stage = scene_create(70, 70);
    const int sheet_sizes[][2] = {{64, 32}, {50, 27}, {4, 2}, {7, 3}};
    const float frames[] = {0, 3, 4, 6, 3.25f, 6.5f}, sizes[] = {0.3f, 2.5f, 7, 60};
    for (size_t which = 0; which < WICK_COUNT_OF(sheet_sizes); which++) {
        wick_texture *sheet = create_sheet(sheet_sizes[which][0], sheet_sizes[which][1]);
        for (int round = 0; round < 6 * 4 * 2; round++) {
            scene_clear(stage);
            scene_add_frames(stage, sheet,
                             &(sprite){.x = 35.2f,
                                       .y = 33,
                                       .size = sizes[round / 6 % 4],
                                       .color = {1, 1, 1, 1},
                                       .rotation = frames[round % 6]},
                             1);
            if (round >= 6 * 4) {
                lay_last_batch(stage, (wick_vec3){0.8f, 0.6f, 0}, (wick_vec3){0.36f, -0.48f, 0.8f});
            }
            assert_only_frame(stage, frames[round % 6]);
        }
        wick_texture_release(sheet);
    }
    scene_destroy(stage);
}

static void a_frame_out_of_range_is_the_nearest(void **state)
{
    (void)state;
    scene *stage = scene_create(20, 20);
    wick_texture *sheet = create_sheet(64, 32);
    const float frames[][2] = {{7, 6}, {INFINITY, 6}, {-3, 0}, {NAN, 0}};
    for (size_t i = 0; i < WICK_COUNT_OF(frames); i++) {
        scene_clear(stage);
        scene_add_frames(stage, sheet,
                         &(sprite){.x = 10, .y = 10, .size = 9, .color = {1, 1, 1, 1}, .rotation = frames[i][0]}, 1);
        assert_only_frame(stage, frames[i][1]);
    }
    wick_texture_release(sheet);
    scene_destroy(stage);
}

static void each_of_many_sprites_keeps_its_own_frame(void **state)
{
    (void)state;
    enum {
        SIDE = 40
    };
    static sprite sprites[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i * 7 % SIDE, row = i / SIDE;
        sprites[i] = (sprite){.x = (float)column * 6 + 3,
                              .y = (float)row * 6 + 3,
                              .size = 5,
                              .color = WHITE_LIGHT,
                              .rotation = (float)(i % FRAME_COUNT)};
    }
    scene *stage = scene_create(6 * SIDE, 6 * SIDE);
    wick_texture *sheet = create_sheet(64, 32);
    scene_add_frames(stage, sheet, sprites, WICK_COUNT_OF(sprites));
    scene_draw(stage);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *pixel = scene_pixel(stage, (int)sprites[i].x, (int)sprites[i].y);
        assert_int_equal(pixel[0] / 255 + pixel[1] / 255 * 2 + pixel[2] / 255 * 4, i % FRAME_COUNT);
    }
    wick_texture_release(sheet);
    scene_destroy(stage);
}

static void a_set_stretches_each_image_over_a_frame(void **state)
{
    (void)state;
    static uint8_t large[5000 * 3 * 4];
    for (size_t i = 0; i < sizeof large; i += 4) {
        memcpy(large + i, (const uint8_t[]){0, 255, 0, 255}, 4);
    }
    // The clear pixel's color must not show.
    const uint8_t small[] = {255, 0, 0, 255, 0, 0, 255, 0};
    const wick_image images[] = {{2, 1, small}, {5000, 3, large}, {2, 1, small}};
    wick_texture *set = wick_texture_create_set(images, 3, (wick_set_options){0}, NULL, NULL);
    assert_non_null(set);
    wick_frame_grid grid = wick_texture_frames(set);
    assert_true(grid.columns == 2 && grid.rows == 2 && grid.count == 3);
    assert_int_equal(wick_texture_image(set).width, WICK_MAX_SET_SIZE);
    const wick_color means[] = {{0.5f, 0, 0, 0.5f}, {0, 1, 0, 1}, {0.5f, 0, 0, 0.5f}};
    for (int frame = 0; frame < 3; frame++) {
        wick_color mean = wick_texture_mipmaps(set)[frame].mean;
        assert_near(mean.r, means[frame].r, 0.003);
        assert_near(mean.g, means[frame].g, 0.003);
        assert_near(mean.b, means[frame].b, 0.003);
        assert_near(mean.a, means[frame].a, 0.003);
    }
    wick_texture_release(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_shows_its_own_cell_and_no_other_at_any_size),
        cmocka_unit_test(a_frame_out_of_range_is_the_nearest),
        cmocka_unit_test(each_of_many_sprites_keeps_its_own_frame),
        cmocka_unit_test(a_set_stretches_each_image_over_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
