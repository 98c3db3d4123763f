// From light to pixels: bloom, the tone curve, dither, backgrounds and straight alpha.
#include "raster/scene.h"

#include "draw/post.h"
#include "draw/tone.h"

static void add_square(scene *stage, float x, float y, float size, wick_color color)
{
    wick_texture *white = white_texture();
    scene_add(stage, white, UPRIGHT, &(sprite){.x = x, .y = y, .size = size, .color = color}, 1);
    wick_texture_release(white);
}

static void fill(scene *stage, wick_color color)
{
    add_square(stage, 0, 0, 1e4f, color);
}

static void assert_flat(const scene *stage, int red, int green, int blue, int alpha)
{
    const uint8_t expected[4] = {(uint8_t)red, (uint8_t)green, (uint8_t)blue, (uint8_t)alpha};
    for (int i = 0; i < stage->width * stage->height; i++) {
        assert_memory_equal(stage->pixels + 4 * i, expected, 4);
    }
}

static double mean_level(const scene *stage, int channel)
{
    double sum = 0;
    for (int i = 0; i < stage->width * stage->height; i++) {
        sum += stage->pixels[4 * i + channel];
    }
    return sum / (stage->width * stage->height);
}

static void curves_are_within_a_fraction_of_a_level(void **state)
{
    (void)state;
    for (int step = 0; step <= 4000; step++) {
        float share = (float)(step * step) / 16e6f;
        assert_near(wick_srgb_level(share), srgb_level(share), 1.0 / 12);
        assert_near(srgb_level(wick_tone(WICK_TONEMAP_EXPONENTIAL, share * 20)), srgb_level(1 - exp(share * -20.0)),
                    1.0 / 8);
    }
    assert_near(wick_tone(WICK_TONEMAP_EXPONENTIAL, INFINITY), 1, 1e-6);
    assert_near(wick_tone(WICK_TONEMAP_EXPONENTIAL, NAN), 0, 0);
}

static void a_flat_opaque_color_comes_out_as_itself(void **state)
{
    (void)state;
    scene *stage = scene_create(16, 16);
    memset(stage->surface.background, 200, 3);
    for (int level = 0; level < 256; level++) {
        for (int transparent = 0; transparent < 2; transparent++) {
            scene_clear(stage);
            fill(stage,
                 (wick_color){(float)linear_light(level), (float)linear_light(0x80), (float)linear_light(0x30), 1});
            stage->surface.transparent = transparent;
            scene_draw(stage);
            assert_flat(stage, level, 0x80, 0x30, 255);
        }
    }
    scene_destroy(stage);
}

static void unlit_pixels_are_exactly_the_background(void **state)
{
    (void)state;
    // A sprite with no light makes the first tile take the long way, and the second is skipped.
    scene *stage = scene_create(80, 16);
    add_square(stage, 5, 5, 8, (wick_color){0});
    for (int level = 0; level < 256; level++) {
        for (int mode = 0; mode < 2; mode++) {
            stage->list.post = (wick_post){2, mode ? 0.07f : 0, mode ? WICK_TONEMAP_EXPONENTIAL : WICK_TONEMAP_NONE,
                                           WICK_BLENDING_LINEAR};
            memcpy(stage->surface.background, (uint8_t[]){(uint8_t)level, (uint8_t)(255 - level), 7}, 3);
            scene_draw(stage);
            assert_flat(stage, level, 255 - level, 7, 255);
        }
    }
    stage->surface.transparent = true;
    scene_draw(stage);
    assert_flat(stage, 0, 0, 0, 0);
    scene_destroy(stage);
}

static void exposure_and_the_tone_curve_give_known_levels(void **state)
{
    (void)state;
    scene *stage = scene_create(16, 16);
    stage->list.post = (wick_post){.exposure = 2, .tonemap = WICK_TONEMAP_EXPONENTIAL};
    stage->surface.background[2] = 188;
    fill(stage, (wick_color){1, 0.125f, 0.25f, 0.5f});
    scene_draw(stage);
    assert_near(mean_level(stage, 0), srgb_level(1 - exp(-2)), 0.3);
    assert_near(mean_level(stage, 1), srgb_level(1 - exp(-0.25)), 0.3);
    assert_near(mean_level(stage, 2), srgb_level(1 - exp(-0.5) + exp(-0.5) * 0.5 * linear_light(188)), 0.3);
    scene_destroy(stage);
}

static void colored_light_keeps_its_hue_on_a_background_and_smoke_only_covers(void **state)
{
    (void)state;
    // The last number is the share of the background's blue that is kept.
    const struct {
        wick_color color;
        double kept;
    } cases[] = {{{2, 0, 0, 0}, 0},
                 {{0.2877f, 0, 0, 0}, 0.5},
                 {{0.5f, 0.5f, 0.5f, 0}, 1},
                 {{0, 0, 0.5f, 0}, 1},
                 {{0.5f, 0, 0, 0.5f}, 1}};
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        scene *stage = scene_create(16, 16);
        stage->list.post = (wick_post){.exposure = 1, .tonemap = WICK_TONEMAP_EXPONENTIAL};
        stage->surface.background[2] = 188;
        const wick_color color = cases[i].color;
        fill(stage, color);
        scene_draw(stage);
        const double passed = exp(-color.b), behind = (1 - color.a) * linear_light(188);
        assert_near(mean_level(stage, 2), srgb_level(1 - passed + passed * behind * cases[i].kept), 0.4);
        scene_destroy(stage);
    }
}

static void dither_shows_what_lies_between_levels(void **state)
{
    (void)state;
    scene *stage = scene_create(16, 16);
    fill(stage, (wick_color){(float)linear_light(5.3), (float)linear_light(5.5), (float)linear_light(5.7), 0});
    scene_draw(stage);
    assert_near(mean_level(stage, 0), 5.3, 0.1);
    assert_near(mean_level(stage, 1), 5.5, 0.1);
    assert_near(mean_level(stage, 2), 5.7, 0.1);
    scene_destroy(stage);
}

static void straight_alpha_keeps_glow_and_matter_apart(void **state)
{
    (void)state;
    scene *stage = scene_create(16, 16);
    stage->surface.transparent = true;
    fill(stage, (wick_color){0.2f * (float)linear_light(100), 0.2f * (float)linear_light(200), 0.2f, 0.2f});
    scene_draw(stage);
    assert_flat(stage, 100, 200, 255, 51);

    // Red light of 0.8, encoded, has an alpha of 0.92, and the matter shows through the rest.
    fill(stage, (wick_color){(float)linear_light(0.8 * 255), 0, 0, 0});
    scene_draw(stage);
    double alpha = 1 - 0.08 * 0.8;
    assert_near(mean_level(stage, 3), 255 * alpha, 0.4);
    assert_near(mean_level(stage, 0), (0.8 * 255 + 0.2 * 100 * 0.2) / alpha, 0.4);
    assert_near(mean_level(stage, 1), 0.2 * 200 / alpha, 0.4);

    // The faintest glow is trimmed away.
    scene_clear(stage);
    fill(stage, (wick_color){(float)linear_light(5), 0, 0, 0});
    scene_draw(stage);
    assert_flat(stage, 0, 0, 0, 0);
    scene_destroy(stage);
}

static scene *draw_glow(int height, wick_color color)
{
    scene *stage = scene_create(height, height);
    stage->list.post.bloom = 0.5f;
    add_square(stage, (float)height / 2, (float)height / 2, (float)height / 8, color);
    scene_draw(stage);
    return stage;
}

static void bloom_has_the_same_shape_at_any_height(void **state)
{
    (void)state;
    const int heights[] = {128, 500, 520};
    scene *tall = draw_glow(1080, (wick_color){8, 8, 8, 0});
    for (size_t i = 0; i < WICK_COUNT_OF(heights); i++) {
        scene *stage = draw_glow(heights[i], (wick_color){8, 8, 8, 0});
        for (int x = heights[i] * 6 / 10; x < heights[i]; x++) {
            const uint8_t *expected = scene_pixel(tall, (2 * x + 1) * 540 / heights[i], 540);
            const uint8_t *found = scene_pixel(stage, x, heights[i] / 2);
            assert_near(found[0], expected[0], 7);
        }
        scene_destroy(stage);
    }
    scene_destroy(tall);
}

static void bloom_is_smooth_and_even_on_all_sides(void **state)
{
    (void)state;
    scene *stage = draw_glow(1024, (wick_color){8, 8, 8, 0});
    assert_between(scene_pixel(stage, 620, 512)[0], 60, 200);
    for (int x = 620; x < 1023; x++) {
        int level = scene_pixel(stage, x, 512)[0];
        assert_near(scene_pixel(stage, x + 1, 512)[0], level, 2);
        assert_near(scene_pixel(stage, 1023 - x, 512)[0], level, 1);
        assert_near(scene_pixel(stage, 512, x)[0], level, 1);
        assert_near(scene_pixel(stage, 512, 1023 - x)[0], level, 1);
    }
    scene_destroy(stage);
}

static void bloom_adds_its_share_of_even_light(void **state)
{
    (void)state;
    const int heights[] = {1, 64, 511, 512, 1080, WICK_MAX_SURFACE_SIZE};
    for (size_t i = 0; i < WICK_COUNT_OF(heights); i++) {
        wick_bloom_plan plan = wick_plan_bloom(heights[i]);
        float sum = plan.sharp_share;
        for (int level = 0; level < plan.level_count; level++) {
            sum += plan.shares[level];
        }
        assert_near(sum, 1, 1e-5);
    }
    scene *stage = scene_create(200, 200);
    stage->list.post.bloom = 1;
    fill(stage, (wick_color){0.25f, 0.25f, 0.25f, 0});
    scene_draw(stage);
    assert_near(scene_pixel(stage, 100, 100)[1], srgb_level(0.5), 1.5);
    scene_destroy(stage);
}

static void the_glow_takes_its_lights_hue_and_stays_saturated(void **state)
{
    (void)state;
    scene *orange = draw_glow(128, (wick_color){8, 3, 0.5f, 0}), *blue = draw_glow(128, (wick_color){0.5f, 3, 8, 0});
    const uint8_t *warm = scene_pixel(orange, 78, 64), *cold = scene_pixel(blue, 78, 64);
    assert_memory_equal(warm, ((uint8_t[]){cold[2], cold[1], cold[0]}), 3);
    assert_near(linear_light(warm[1]) / linear_light(warm[0]), 0.375 * (0.4 + 0.6 * 0.375), 0.02);
    scene_destroy(orange);
    scene_destroy(blue);
}

static void light_outside_the_frame_does_not_glow(void **state)
{
    (void)state;
    scene *stage = scene_create(70, 70);
    stage->list.post.bloom = 1;
    add_square(stage, 80, 30, 18, (wick_color){99, 99, 99, 0});
    add_square(stage, 30, 80, 18, (wick_color){99, 99, 99, 0});
    add_square(stage, 72, 72, 4, (wick_color){99, 99, 99, 0});
    scene_draw(stage);
    assert_flat(stage, 0, 0, 0, 255);
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_are_within_a_fraction_of_a_level),
        cmocka_unit_test(a_flat_opaque_color_comes_out_as_itself),
        cmocka_unit_test(unlit_pixels_are_exactly_the_background),
        cmocka_unit_test(exposure_and_the_tone_curve_give_known_levels),
        cmocka_unit_test(colored_light_keeps_its_hue_on_a_background_and_smoke_only_covers),
        cmocka_unit_test(dither_shows_what_lies_between_levels),
        cmocka_unit_test(straight_alpha_keeps_glow_and_matter_apart),
        cmocka_unit_test(bloom_has_the_same_shape_at_any_height),
        cmocka_unit_test(bloom_is_smooth_and_even_on_all_sides),
        cmocka_unit_test(bloom_adds_its_share_of_even_light),
        cmocka_unit_test(the_glow_takes_its_lights_hue_and_stays_saturated),
        cmocka_unit_test(light_outside_the_frame_does_not_glow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
