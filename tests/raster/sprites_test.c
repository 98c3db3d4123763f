// The light that sprites leave, against a plain reference in doubles.
#include "raster/scene.h"

#define WIDTH 150
#define HEIGHT 100
#define IMAGE_SIZE 4

// Returns premultiplied linear RGBA at `across` and `along`, from -1 to 1, for a sprite of these half-axes in pixels.
typedef void texture_function(const uint8_t *image, double across, double along, double half_width, double half_length,
                              double texel[4]);

static void soft_texel(const uint8_t *image, double across, double along, double half_width, double half_length,
                       double texel[4])
{
    (void)image, (void)half_width, (void)half_length;
    texel[0] = texel[1] = texel[2] = texel[3] = pow(fmax(1 - across * across - along * along, 0), 2);
}

static double tent(double position, int texel)
{
    return fmax(1 - fabs(fmin(fmax((position + 1) * IMAGE_SIZE / 2 - 0.5, 0), IMAGE_SIZE - 1) - texel), 0);
}

static double edge_coverage(double position, double half_size)
{
    return fmin(fmax((1 - fabs(position)) * half_size + 0.5, 0), 1);
}

static void image_texel(const uint8_t *image, double across, double along, double half_width, double half_length,
                        double texel[4])
{
    double inside = edge_coverage(across, half_width) * edge_coverage(along, half_length);
    memset(texel, 0, 4 * sizeof *texel);
    for (int i = 0; inside > 0 && i < IMAGE_SIZE * IMAGE_SIZE; i++) {
        double alpha = inside * tent(across, i % IMAGE_SIZE) * tent(-along, i / IMAGE_SIZE) * image[4 * i + 3] / 255;
        for (int channel = 0; alpha > 0 && channel < 4; channel++) {
            texel[channel] += alpha * (channel < 3 ? linear_light(image[4 * i + channel]) : 1);
        }
    }
}

static void blend_reference(double (*frame)[WIDTH][4], sprite one, orientation turn, texture_function *texture,
                            const uint8_t *image)
{
    double length = turn == STRETCHED ? hypot((double)one.stretch_x, one.stretch_y) : 0;
    double angle = turn == ROTATED ? 2 * PI * one.rotation : 0;
    double top_x = length > 0 ? one.stretch_x / length : -sin(angle),
           top_y = length > 0 ? one.stretch_y / length : -cos(angle);
    double half_width = one.size / 2.0, half_length = hypot(one.size, length) / 2;
    const float color[4] = {one.color.r, one.color.g, one.color.b, one.color.a};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double right = x + 0.5 - one.x, down = y + 0.5 - one.y, texel[4];
            texture(image, (down * top_x - right * top_y) / half_width, (right * top_x + down * top_y) / half_length,
                    half_width, half_length, texel);
            for (int channel = 0; channel < 4; channel++) {
                frame[y][x][channel] =
                    frame[y][x][channel] * (1 - color[3] * texel[3]) + color[channel] * texel[channel];
            }
        }
    }
}

// A multiple of 1/64, which a half float holds exactly.
static float random_channel(uint32_t *seed)
{
    return floorf(random_between(seed, 0, 65)) / 64;
}

static void compare_with_reference(wick_texture *texture, texture_function *reference, const uint8_t *image)
{
    for (orientation turn = UPRIGHT; turn <= STRETCHED; turn++) {
        static double expected[HEIGHT][WIDTH][4];
        memset(expected, 0, sizeof expected);
        sprite sprites[70];
        uint32_t seed = 1000 * turn;
        for (size_t i = 0; i < WICK_COUNT_OF(sprites); i++) {
            sprite *one = &sprites[i];
            *one = (sprite){.size = random_between(&seed, 4.1f, i % 3 ? 10 : 120)};
            one->x = random_between(&seed, -10, WIDTH + 10);
            one->y = random_between(&seed, -10, HEIGHT + 10);
            one->color.r = random_channel(&seed);
            one->color.g = random_channel(&seed);
            one->color.b = random_channel(&seed);
            one->color.a = i % 2 ? random_channel(&seed) : 0;
            one->rotation = i % 7 ? random_between(&seed, -0.5f, 0.5f) : 0.25f;
            one->stretch_x = i % 5 ? random_between(&seed, -60, 60) : 0;
            one->stretch_y = i % 4 ? random_between(&seed, -60, 60) : 0;
            blend_reference(expected, *one, turn, reference, image);
        }
        scene *stage = scene_create(WIDTH, HEIGHT);
        scene_add(stage, texture, turn, sprites, WICK_COUNT_OF(sprites));
        wick_color *light = scene_light(stage, wick_isa_best());
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const double *pixel = expected[i / WIDTH][i % WIDTH];
            assert_near(light[i].r, pixel[0], 5e-4);
            assert_near(light[i].g, pixel[1], 5e-4);
            assert_near(light[i].b, pixel[2], 5e-4);
            assert_near(light[i].a, pixel[3], 5e-4);
        }
        free(light);
        scene_destroy(stage);
    }
    wick_texture_release(texture);
}

static void soft_sprites_match_the_reference(void **state)
{
    (void)state;
    compare_with_reference(stock_texture(STOCK_SOFT), soft_texel, NULL);
}

static void white_gray_and_colored_images_match_the_reference(void **state)
{
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        uint8_t image[4 * IMAGE_SIZE * IMAGE_SIZE];
        for (uint32_t i = 0; i < sizeof image; i++) {
            image[i] = i % 4 == 3 || kind == 2 ? (uint8_t)wick_scramble(i)
                       : kind                  ? (uint8_t)wick_scramble(i / 4 + 99)
                                               : 255;
        }
        compare_with_reference(image_texture(IMAGE_SIZE, IMAGE_SIZE, image), image_texel, image);
    }
}

static void skipping_the_clear_parts_of_an_image_loses_nothing(void **state)
{
    (void)state;
    const int lone_texels[] = {3, 6, 9, 12}; // In corners, and away from all edges.
    for (size_t i = 0; i < WICK_COUNT_OF(lone_texels); i++) {
        uint8_t image[4 * IMAGE_SIZE * IMAGE_SIZE] = {0};
        memset(image + 4 * lone_texels[i], 255, 4);
        compare_with_reference(image_texture(IMAGE_SIZE, IMAGE_SIZE, image), image_texel, image);
    }
}

static void an_image_at_its_own_size_shows_each_texel(void **state)
{
    (void)state;
    uint8_t image[16][16][4];
    for (uint32_t i = 0; i < sizeof image; i++) {
        ((uint8_t *)image)[i] = (uint8_t)wick_scramble(i);
    }
    wick_texture *texture = image_texture(16, 16, (const uint8_t *)image);
    scene *stage = scene_create(WIDTH, HEIGHT);
    scene_add(stage, texture, ROTATED,
              &(sprite){.x = 64, .y = 32, .size = 16, .color = {1, 1, 1, 1}, .rotation = 0.25f}, 1);
    wick_color *light = scene_light(stage, wick_isa_best());
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        // A quarter turn counter-clockwise puts the top row on the left, running up.
        int row = i % WIDTH - 56, column = 39 - i / WIDTH;
        const uint8_t *texel =
            row >= 0 && row < 16 && column >= 0 && column < 16 ? image[row][column] : (const uint8_t[4]){0};
        assert_near(light[i].a, texel[3] / 255.0, 2e-4);
        assert_near(light[i].g, linear_light(texel[1]) * texel[3] / 255, 2e-4);
    }
    free(light);
    scene_destroy(stage);
    wick_texture_release(texture);
}

typedef struct moments {
    double total, x, y;
} moments;

static moments measure(scene *stage, wick_texture *texture, orientation turn, sprite one)
{
    scene_clear(stage);
    scene_add(stage, texture, turn, &one, 1);
    wick_color *light = scene_light(stage, wick_isa_best());
    moments sums = {0};
    for (int y = 0; y < stage->height; y++) {
        for (int x = 0; x < stage->width; x++) {
            double red = light[y * stage->width + x].r;
            sums = (moments){sums.total + red, sums.x + red * (x + 0.5), sums.y + red * (y + 0.5)};
        }
    }
    free(light);
    return (moments){sums.total, sums.x / sums.total, sums.y / sums.total};
}

// Moves a sprite about the corner of four tiles, turning it, and returns how far its total strays from `expected`.
static double worst_error(wick_texture *texture, orientation turn, float size, float length, float alpha,
                          double expected)
{
    scene *stage = scene_create(WICK_TILE_WIDTH + 20, WICK_TILE_HEIGHT + 20);
    double worst = 0;
    for (int step = 0; step < 48; step++) {
        int column = step % 4, row = step / 4 % 4, third = step / 16;
        float turns = (float)third / 16;
        sprite one = {.x = WICK_TILE_WIDTH - 0.25f + (float)column / 4,
                      .y = WICK_TILE_HEIGHT - 0.5f + (float)row / 4,
                      .size = size,
                      .color = {1, 1, 1, alpha},
                      .rotation = turns,
                      .stretch_x = length * wick_sin(turns),
                      .stretch_y = length * wick_cos(turns)};
        moments found = measure(stage, texture, turn, one);
        worst = fmax(worst, fabs(found.total / expected - 1));
        assert_near(found.x, one.x, 0.15);
        assert_near(found.y, one.y, 0.15);
    }
    scene_destroy(stage);
    return worst;
}

static void soft_sprites_keep_their_total_at_every_size_and_place(void **state)
{
    (void)state;
    wick_texture *soft = stock_texture(STOCK_SOFT);
    const float sizes[] = {0.001f, 0.3f, 1, 1.9f, 2.3f, 2.32f, 3, 3.99f, 4.01f, 5, 7.9f, 8.1f, 9.5f};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        double total = PI / 12 * sizes[i] * sizes[i];
        assert_near(worst_error(soft, UPRIGHT, sizes[i], 0, 0, total), 0, sizes[i] < 4 ? 1e-4 : 0.02);
        assert_near(worst_error(soft, UPRIGHT, sizes[i], 0, 0.5f, total), 0, sizes[i] < 4 ? 1e-4 : 0.02);
    }
    wick_texture_release(soft);
}

static void thin_sparks_do_not_twinkle(void **state)
{
    (void)state;
    wick_texture *soft = stock_texture(STOCK_SOFT);
    const float widths[] = {0.01f, 0.9f, 2}, lengths[] = {0, 1.5f, 2.4f, 3.9f, 4.2f, 5, 5.5f, 7, 30};
    for (size_t i = 0; i < WICK_COUNT_OF(widths); i++) {
        for (size_t j = 0; j < WICK_COUNT_OF(lengths); j++) {
            double total = PI / 12 * widths[i] * hypot((double)widths[i], lengths[j]);
            assert_near(worst_error(soft, STRETCHED, widths[i], lengths[j], 0, total), 0, 0.035);
        }
    }
    wick_texture_release(soft);
}

static void small_images_keep_their_total(void **state)
{
    (void)state;
    // One texel in nine is lit, which would sparkle without mipmaps.
    uint8_t image[63][63][4] = {0};
    for (int i = 0; i < 21 * 21; i++) {
        memset(image[i / 21 * 3 + 1][i % 21 * 3 + 1], 255, 4);
    }
    wick_texture *dots = image_texture(63, 63, (const uint8_t *)image);
    const float sizes[] = {0.01f, 0.9f, 1.99f, 2.01f, 3, 5, 9};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        double size = sizes[i];
        assert_near(worst_error(dots, UPRIGHT, sizes[i], 0, 0, size * size / 9), 0, 0.01);
        assert_near(worst_error(dots, ROTATED, sizes[i], 0, 0, size * size / 9), 0, size < 2 ? 0.001 : 0.08);
        assert_near(worst_error(dots, STRETCHED, sizes[i], 20, 0, size * hypot(size, 20) / 9), 0, 0.04);
    }
    wick_texture_release(dots);
}

static void a_point_is_one_pixel_of_light_that_moves_smoothly(void **state)
{
    (void)state;
    wick_texture *point = stock_texture(STOCK_POINT);
    scene *stage = scene_create(80, 40);
    for (int step = 0; step < 30; step++) {
        sprite one = {.x = 62.5f + 0.1f * (float)step,
                      .y = 31.3f + 0.05f * (float)step,
                      .size = step % 2 ? 0.001f : 500,
                      .color = {1, 1, 1, 0},
                      .stretch_x = 9};
        moments found = measure(stage, point, (orientation)(step % 3), one);
        assert_near(found.total, 1, 1e-5);
        assert_near(found.x, one.x, 1e-4);
        assert_near(found.y, one.y, 1e-4);
    }
    scene_destroy(stage);
    wick_texture_release(point);
}

static void perspective_shrinks_far_sprites_and_hides_those_behind(void **state)
{
    (void)state;
    wick_texture *soft = stock_texture(STOCK_SOFT);
    scene *stage = scene_create(200, 100);
    stage->list.projection = (wick_projection){.clip_x = {1, 0, 0, 0},
                                               .clip_y = {0, 1, 0, 0},
                                               .clip_w = {0, 0, -1, 0},
                                               .fit_width = true,
                                               .near_w = 0.1f,
                                               .right = {1, 0, 0},
                                               .up = {0, 1, 0},
                                               .forward = {0, 0, -1}};
    // A unit is 50 pixels at a depth of 1.
    moments found = measure(stage, soft, UPRIGHT, (sprite){.x = 2, .y = 1, .z = -4, .size = 2, .color = {1, 1, 1, 0}});
    assert_near(found.total, PI / 12 * 25 * 25, 0.1);
    assert_near(found.x, 125, 0.01);
    assert_near(found.y, 37.5, 0.01);
    assert_near(measure(stage, soft, UPRIGHT, (sprite){.z = 4, .size = 2, .color = {1, 1, 1, 0}}).total, 0, 0);
    assert_near(measure(stage, soft, UPRIGHT, (sprite){.z = -0.05f, .size = 2, .color = {1, 1, 1, 0}}).total, 0, 0);

    // Without `fit_width` the same view is stretched across the frame, and the sprite with it.
    stage->list.projection.fit_width = false;
    found = measure(stage, soft, UPRIGHT, (sprite){.x = 2, .y = 1, .z = -4, .size = 2, .color = {1, 1, 1, 0}});
    assert_near(found.total, PI / 12 * 50 * 25, 0.1);
    assert_near(found.x, 150, 0.01);
    scene_destroy(stage);
    wick_texture_release(soft);
}

static void order_holds_across_slices_and_sizes(void **state)
{
    (void)state;
    // Each sprite hides the middle pixel wholly. Sizes differ by slice, so the slices' cells do too.
    size_t count = 2 * WICK_SLICE_SPRITES + 3;
    sprite *sprites = calloc(count, sizeof *sprites);
    assert_non_null(sprites);
    for (size_t i = 0; i < count; i++) {
        sprites[i] = (sprite){
            .x = 63.5f, .y = 31.5f, .size = i < WICK_SLICE_SPRITES ? 6 : 1, .color = {(float)(i % 1000), 0, 0, 1}};
    }
    wick_texture *soft = stock_texture(STOCK_SOFT), *point = stock_texture(STOCK_POINT);
    const size_t counts[] = {5, WICK_SLICE_SPRITES, count};
    for (size_t i = 0; i < WICK_COUNT_OF(counts); i++) {
        scene *stage = scene_create(128, 64);
        scene_add(stage, counts[i] == count ? point : soft, UPRIGHT, sprites, counts[i]);
        wick_color *light = scene_light(stage, wick_isa_best());
        assert_near(light[31 * 128 + 63].r, (double)((counts[i] - 1) % 1000), 0.01);
        free(light);
        scene_destroy(stage);
    }
    free(sprites);
    wick_texture_release(soft);
    wick_texture_release(point);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soft_sprites_match_the_reference),
        cmocka_unit_test(white_gray_and_colored_images_match_the_reference),
        cmocka_unit_test(skipping_the_clear_parts_of_an_image_loses_nothing),
        cmocka_unit_test(an_image_at_its_own_size_shows_each_texel),
        cmocka_unit_test(soft_sprites_keep_their_total_at_every_size_and_place),
        cmocka_unit_test(thin_sparks_do_not_twinkle),
        cmocka_unit_test(small_images_keep_their_total),
        cmocka_unit_test(a_point_is_one_pixel_of_light_that_moves_smoothly),
        cmocka_unit_test(perspective_shrinks_far_sprites_and_hides_those_behind),
        cmocka_unit_test(order_holds_across_slices_and_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
