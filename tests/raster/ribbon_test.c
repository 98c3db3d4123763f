#include "raster/strips.h"

#define ARC_POINTS 40

static void a_soft_ribbon_is_its_profile_times_its_colors(void **state)
{
    (void)state;
    scene *stage = scene_create(150, 70);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    // It tapers from 20 to 4, and the third point starts a ribbon of its own.
    const ribbon_point points[] = {
        {10, 33, 0, 0, 20, 0, {2, 0, 0, 0}}, {140, 33, 0, 0, 4, 1, {0, 1, 0, 0}}, {70, 69, 0, 0, 9, 1, WHITE_LIGHT}};
    scene_add_ribbon(stage, soft, points, 3);
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    for (int y = 0; y < 70; y++) {
        for (int x = 0; x < 150; x++) {
            double t = (x + 0.5 - 10) / 130, d = (y + 0.5 - 33) / (20 - 16 * t);
            double weight = t > 0 && t < 1 && fabs(d) < 1 ? pow(1 - d * d, 2) : 0;
            assert_near(light[y * 150 + x].r, 2 * (1 - t) * weight, 1e-3);
            assert_near(light[y * 150 + x].g, t * weight, 1e-3);
        }
    }
    free(light);
    wick_texture_release(soft);
    scene_destroy(stage);
}

static void assert_half_covered_between(const scene *stage, double inner, double outer)
{
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    for (int y = 0; y < stage->height; y++) {
        for (int x = 0; x < stage->width; x++) {
            // The ribbon's two ends meet on the right, but are not joined.
            if (x > 70 && y == 70) {
                continue;
            }
            double distance = hypot(x - 70, y - 70);
            assert_true(light[y * stage->width + x].a < 0.501);
            if (distance > inner && distance < outer) {
                assert_near(light[y * stage->width + x].a, 0.5, 1e-3);
            }
        }
    }
    free(light);
}

static void a_ring_has_no_crack_and_no_pixel_twice(void **state)
{
    (void)state;
    scene *stage = scene_create(140, 140);
    wick_texture *white = white_texture();
    // With 8 pieces, their shared edges run through pixel centers.
    for (int pieces = 8; pieces <= 1000; pieces *= 5) {
        static ribbon_point points[1001];
        for (int i = 0; i <= pieces; i++) {
            double angle = 2 * PI * (i % pieces) / pieces;
            float c = (float)round(cos(angle) * 4096) / 4096, s = (float)round(sin(angle) * 4096) / 4096;
            points[i] = (ribbon_point){70.5f + 44 * c,           70.5f + 44 * s, 0, 16 * c, 16 * s,
                                       (float)i / (float)pieces, {0, 0, 0, 0.5f}};
        }
        scene_clear(stage);
        scene_add_ribbon(stage, white, points, (size_t)pieces + 1);
        assert_half_covered_between(stage, 30, 54);
    }
    wick_texture_release(white);
    scene_destroy(stage);
}

static void thin_ribbons_keep_their_light_and_stay_whole(void **state)
{
    (void)state;
    scene *stage = scene_create(160, 160);
    wick_texture *textures[] = {stock_texture(STOCK_SOFT), white_texture(), stock_texture(STOCK_POINT)};
    uint32_t random = 0;
    for (int round = 0; round < 60; round++) {
        // The first of each kind lie along the pixels, where the place between two rows matters most.
        float angle = round < 15 ? 0 : random_between(&random, 0, 7), c = cosf(angle), s = sinf(angle);
        float radius = random_between(&random, 0.02f, 0.9f), y = random_between(&random, 80, 81);
        ribbon_point points[ARC_POINTS + 1];
        for (int i = 0; i <= ARC_POINTS; i++) {
            float distance = 3.0f * (float)i - 60;
            points[i] = (ribbon_point){80 + c * distance, y + s * distance,      0,          -s * radius,
                                       c * radius,        (float)i / ARC_POINTS, WHITE_LIGHT};
        }
        scene_clear(stage);
        scene_add_ribbon(stage, textures[round % 3], points, ARC_POINTS + 1);
        const double per_pixel[] = {radius * 16 / 15, radius * 2, 1};
        assert_near(scene_total_red(stage) / (120 * per_pixel[round % 3]), 1, 0.04);

        wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
        for (int i = 1; i < ARC_POINTS; i++) {
            assert_true(light[(int)points[i].y * 160 + (int)points[i].x].r > 0.2 * per_pixel[round % 3]);
        }
        free(light);
    }
    for (int i = 0; i < 3; i++) {
        wick_texture_release(textures[i]);
    }
    scene_destroy(stage);
}

static void a_ribbon_that_tapers_to_nothing_has_the_light_of_its_area(void **state)
{
    (void)state;
    scene *stage = scene_create(140, 40);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    for (int way = -1; way <= 1; way += 2) {
        const ribbon_point points[] = {{10, 20.3f, 0, 0, 0, 0, WHITE_LIGHT},
                                       {130, 22, 0, 0, 6.0f * (float)way, 1, WHITE_LIGHT}};
        scene_clear(stage);
        scene_add_ribbon(stage, soft, points, 2);
        assert_near(scene_total_red(stage) / (120 * 3 * 16.0 / 15), 1, 0.01);
    }
    wick_texture_release(soft);
    scene_destroy(stage);
}

static void the_texture_has_u_0_at_minus_and_its_top_at_the_head(void **state)
{
    (void)state;
    scene *stage = scene_create(100, 60);
    wick_texture *corners =
        image_texture(2, 2, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255});
    const ribbon_point points[] = {{10, 30, 0, 0, 20, 0, WHITE_LIGHT}, {90, 30, 0, 0, 20, 1, WHITE_LIGHT}};
    scene_add_ribbon(stage, corners, points, 2);
    scene_draw(stage);
    assert_memory_equal(scene_pixel(stage, 85, 12), ((uint8_t[]){255, 0, 0}), 3);
    assert_memory_equal(scene_pixel(stage, 85, 47), ((uint8_t[]){0, 255, 0}), 3);
    assert_memory_equal(scene_pixel(stage, 15, 12), ((uint8_t[]){0, 0, 255}), 3);
    wick_texture_release(corners);
    scene_destroy(stage);
}

static void a_ribbon_through_the_near_plane_is_in_true_perspective(void **state)
{
    (void)state;
    scene *stage = scene_create(160, 160);
    scene_use_perspective(stage, 60, 1);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    const ribbon_point points[] = {{0, 1, -4, 1, 0, 0, {1, 0, 0, 0}}, {0, 1, 6, 1, 0, 1, {0, 0, 0, 0}}};
    scene_add_ribbon(stage, soft, points, 2);
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    for (int y = 0; y < 160; y++) {
        for (int x = 0; x < 160; x++) {
            double z = 60 / (y + 0.5 - 80), d = (x + 0.5 - 80) * z / 60;
            assert_near(light[y * 160 + x].r, z >= 1 && z < 6 && fabs(d) < 1 ? (6 - z) / 10 * pow(1 - d * d, 2) : 0,
                        1e-3);
        }
    }
    free(light);
    wick_texture_release(soft);
    scene_destroy(stage);
}

static void a_ribbon_runs_on_from_one_slice_to_the_next(void **state)
{
    (void)state;
    enum {
        COUNT = WICK_SLICE_SPRITES + 17
    };
    static ribbon_point points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] =
            (ribbon_point){4.0f * (float)(i - WICK_SLICE_SPRITES) + 64, 8.5f, 0, 0, 3, (float)i / COUNT, WHITE_LIGHT};
    }
    scene *stage = scene_create(128, 16);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    scene_add_ribbon(stage, soft, points, COUNT);
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    for (int x = 0; x < 128; x++) {
        assert_near(light[8 * 128 + x].r, 1, 1e-4);
    }
    free(light);
    wick_texture_release(soft);
    scene_destroy(stage);
}

static void a_ribbon_without_its_arrays_is_refused(void **state)
{
    (void)state;
    scene *stage = scene_create(8, 8);
    wick_texture *soft = stock_texture(STOCK_SOFT);
    scene_add_ribbon(stage, soft, (const ribbon_point[]){{.along = 0}}, 1);
    scene_draw(stage);
    last_batch(stage)->along = NULL;
    wick_error error;
    wick_raster *raster = wick_raster_create(NULL, NULL);
    assert_false(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
    assert_contains(error.message, "batch 0 lacks the array `side` or `along`");
    wick_raster_destroy(raster);
    wick_texture_release(soft);
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soft_ribbon_is_its_profile_times_its_colors),
        cmocka_unit_test(a_ring_has_no_crack_and_no_pixel_twice),
        cmocka_unit_test(thin_ribbons_keep_their_light_and_stay_whole),
        cmocka_unit_test(a_ribbon_that_tapers_to_nothing_has_the_light_of_its_area),
        cmocka_unit_test(the_texture_has_u_0_at_minus_and_its_top_at_the_head),
        cmocka_unit_test(a_ribbon_through_the_near_plane_is_in_true_perspective),
        cmocka_unit_test(a_ribbon_runs_on_from_one_slice_to_the_next),
        cmocka_unit_test(a_ribbon_without_its_arrays_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
