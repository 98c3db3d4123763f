#include "raster/strips.h"

static const wick_vec3 across_ground = {1, 0, 0}, into_ground = {0, 0, 1};

// What the pixel sees of the ground at y = 1, in a frame of 160 pixels with a focal length of 60.
static bool find_ground(double x, double y, double *ground_x, double *ground_z)
{
    *ground_z = 60 / (y - 80);
    *ground_x = (x - 80) * *ground_z / 60;
    return *ground_z >= 1;
}

static void a_sprite_on_the_ground_is_in_true_perspective_up_to_the_near_plane(void **state)
{
    (void)state;
    scene *stage = scene_create(160, 160);
    scene_use_perspective(stage, 60, 1);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    // The last has its center behind the camera.
    const float depths[] = {5, 2, -1};
    for (int i = 0; i < 3; i++) {
        scene_clear(stage);
        scene_add(stage, soft, ROTATED,
                  &(sprite){.x = 0.5f, .y = 1, .z = depths[i], .size = 7, .color = WHITE_LIGHT, .rotation = 0.1f}, 1);
        lay_last_batch(stage, across_ground, into_ground);
        wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
        for (int y = 0; y < 160; y++) {
            for (int x = 0; x < 160; x++) {
                double ground_x, ground_z;
                bool seen = find_ground(x + 0.5, y + 0.5, &ground_x, &ground_z);
                double d = hypot(ground_x - 0.5, ground_z - depths[i]) / 3.5;
                assert_near(light[y * 160 + x].r, seen && d < 1 ? pow(1 - d * d, 2) : 0, 1e-3);
            }
        }
        free(light);
    }
    wick_texture_release(soft);
    scene_destroy(stage);
}

static void rotation_turns_from_right_toward_up(void **state)
{
    (void)state;
    scene *stage = scene_create(160, 160);
    scene_use_perspective(stage, 60, 1);
    wick_texture *corners =
        image_texture(2, 2, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255});
    // Far left, far right, near left and near right.
    const int pixels[4][2] = {{62, 102}, {97, 102}, {40, 129}, {119, 129}};
    const uint8_t expected[2][4][3] = {{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}},
                                       {{0, 255, 0}, {255, 255, 255}, {255, 0, 0}, {0, 0, 255}}};
    for (int quarters = 0; quarters < 2; quarters++) {
        scene_clear(stage);
        scene_add(stage, corners, ROTATED,
                  &(sprite){.y = 1, .z = 2, .size = 2, .color = WHITE_LIGHT, .rotation = 0.25f * (float)quarters}, 1);
        lay_last_batch(stage, across_ground, into_ground);
        scene_draw(stage);
        for (int i = 0; i < 4; i++) {
            assert_memory_equal(scene_pixel(stage, pixels[i][0], pixels[i][1]), expected[quarters][i], 3);
        }
    }
    wick_texture_release(corners);
    scene_destroy(stage);
}

static void small_sprites_at_a_low_angle_keep_their_light(void **state)
{
    (void)state;
    scene *stage = scene_create(160, 160);
    scene_use_perspective(stage, 600, 1);
    wick_texture *textures[] = {stock_texture(STOCK_SOFT), white_texture(), named_texture("ring")};
    uint32_t random = 0;
    for (int round = 0; round < 300; round++) {
        wick_texture *texture = textures[round % 3];
        sprite splash = {.x = random_between(&random, -0.5f, 0.5f),
                         .y = 1,
                         .z = random_between(&random, 10, 60),
                         .size = random_between(&random, 0.02f, 0.8f),
                         .color = WHITE_LIGHT,
                         .rotation = random_between(&random, -0.5f, 0.5f)};
        scene_clear(stage);
        scene_add(stage, texture, ROTATED, &splash, 1);
        lay_last_batch(stage, across_ground, into_ground);
        double area = splash.size * splash.size * 600 * 600 / pow(splash.z, 3);
        assert_near(scene_total_red(stage) / (area * wick_texture_mipmaps(texture)->mean.r), 1, 0.1);
    }
    for (int i = 0; i < 3; i++) {
        wick_texture_release(textures[i]);
    }
    scene_destroy(stage);
}

static void a_ring_at_a_low_angle_keeps_its_hole(void **state)
{
    (void)state;
    scene *stage = scene_create(160, 160);
    scene_use_perspective(stage, 600, 1);
    wick_texture *ring = named_texture("ring");
    // It is 80 pixels wide and 8 high.
    scene_add(stage, ring, UPRIGHT, &(sprite){.y = 1, .z = 10, .size = 4.0f / 3, .color = WHITE_LIGHT}, 1);
    lay_last_batch(stage, across_ground, into_ground);
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    assert_true(light[140 * 160 + 80].r < 0.01f && light[140 * 160 + 115].r > 0.8f && light[140 * 160 + 121].r < 0.01f);
    free(light);
    wick_texture_release(ring);
    scene_destroy(stage);
}

static void add_square(scene *stage, wick_batch_blend blend, wick_color color)
{
    wick_texture *white = white_texture();
    scene_add(stage, white, UPRIGHT, &(sprite){.x = 20, .y = 20, .size = 30, .color = color}, 1);
    last_batch(stage)->blend = blend;
    wick_texture_release(white);
}

static void assert_middle_shows(const scene *stage, const double linear[3])
{
    for (int channel = 0; channel < 3; channel++) {
        assert_near(scene_pixel(stage, 20, 20)[channel], srgb_level(linear[channel]), 1.1);
    }
}

static void multiply_and_screen_follow_their_rules_over_light_and_background(void **state)
{
    (void)state;
    scene *stage = scene_create(40, 40);
    const uint8_t background[3] = {150, 120, 180};
    memcpy(stage->surface.background, background, 3);
    const float s[3] = {0.5f, 0.125f, 0}, alpha = 0.75f;
    for (wick_batch_blend blend = WICK_BATCH_MULTIPLY; blend <= WICK_BATCH_SCREEN; blend++) {
        scene_clear(stage);
        add_square(stage, WICK_BATCH_OVER, (wick_color){0.25f, 0.25f, 0.25f, 0.5f});
        add_square(stage, blend, (wick_color){s[0], s[1], s[2], alpha});
        add_square(stage, WICK_BATCH_OVER, (wick_color){0.125f, 0.125f, 0.125f, 0.25f});
        scene_draw(stage);
        double expected[3];
        for (int channel = 0; channel < 3; channel++) {
            double target = 0.25 + 0.5 * linear_light(background[channel]);
            target = blend == WICK_BATCH_MULTIPLY ? target * (s[channel] + 1 - alpha)
                                                  : s[channel] + target * (1 - s[channel]);
            expected[channel] = 0.125 + 0.75 * target;
        }
        assert_middle_shows(stage, expected);
        assert_memory_equal(scene_pixel(stage, 1, 1), background, 3);
    }
    scene_destroy(stage);
}

static void screen_is_clamped_and_never_darkens_the_background(void **state)
{
    (void)state;
    scene *stage = scene_create(40, 40);
    stage->list.post.exposure = 0.5f;
    add_square(stage, WICK_BATCH_SCREEN, (wick_color){9, 9, 9, 1});
    scene_draw(stage);
    assert_middle_shows(stage, (const double[]){0.5, 0.5, 0.5});

    stage->list.post = (wick_post){.exposure = 1, .tonemap = WICK_TONEMAP_EXPONENTIAL};
    memset(stage->surface.background, 255, 3);
    scene_draw(stage);
    assert_middle_shows(stage, (const double[]){1, 1, 1});
    scene_destroy(stage);
}

static void on_a_transparent_surface_multiply_is_a_shadow_and_screen_a_glow(void **state)
{
    (void)state;
    scene *stage = scene_create(40, 40);
    stage->surface.transparent = true;
    add_square(stage, WICK_BATCH_MULTIPLY, (wick_color){0.25f, 0.25f, 0.25f, 1});
    scene_draw(stage);
    assert_middle_shows(stage, (const double[]){0, 0, 0});
    assert_near(scene_pixel(stage, 20, 20)[3], 0.75 * 255, 1);

    scene_clear(stage);
    add_square(stage, WICK_BATCH_OVER, (wick_color){1, 1, 1, 1});
    add_square(stage, WICK_BATCH_MULTIPLY, (wick_color){0.5f, 0.25f, 0, 1});
    scene_draw(stage);
    assert_middle_shows(stage, (const double[]){0.5, 0.25, 0});
    assert_int_equal(scene_pixel(stage, 20, 20)[3], 255);

    uint8_t glow[2][4];
    for (int i = 0; i < 2; i++) {
        scene_clear(stage);
        add_square(stage, i ? WICK_BATCH_SCREEN : WICK_BATCH_OVER, (wick_color){0.25f, 0.125f, 0, (float)i});
        scene_draw(stage);
        memcpy(glow[i], scene_pixel(stage, 20, 20), 4);
    }
    assert_memory_equal(glow[0], glow[1], 4);
    scene_destroy(stage);
}

static void filtering_sprites_have_the_shape_of_others(void **state)
{
    (void)state;
    scene *stage = scene_create(100, 100);
    const char *names[] = {"soft", "tongue", "point"};
    for (int round = 0; round < 9; round++) {
        wick_texture *texture = named_texture(names[round % 3]);
        scene_clear(stage);
        scene_add(stage, texture, (orientation)(round / 3), &(sprite){50.3f, 47, 64, {0.5f, 0, 0, 0}, 0.2f, 30, 20, 0},
                  1);
        wick_color *added = scene_light(stage, WICK_ISA_SCALAR);
        double total = scene_total_red(stage);
        last_batch(stage)->blend = WICK_BATCH_SCREEN;
        wick_color *screened = scene_light(stage, WICK_ISA_SCALAR);
        for (int i = 0; round % 3 < 2 && i < 100 * 100; i++) {
            assert_near(screened[i].r, added[i].r, 0.04);
        }
        assert_near(scene_total_red(stage) / total, 1, 0.05);
        free(added);
        free(screened);
        wick_texture_release(texture);
    }
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_on_the_ground_is_in_true_perspective_up_to_the_near_plane),
        cmocka_unit_test(rotation_turns_from_right_toward_up),
        cmocka_unit_test(small_sprites_at_a_low_angle_keep_their_light),
        cmocka_unit_test(a_ring_at_a_low_angle_keeps_its_hole),
        cmocka_unit_test(multiply_and_screen_follow_their_rules_over_light_and_background),
        cmocka_unit_test(screen_is_clamped_and_never_darkens_the_background),
        cmocka_unit_test(on_a_transparent_surface_multiply_is_a_shadow_and_screen_a_glow),
        cmocka_unit_test(filtering_sprites_have_the_shape_of_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
