// Lists that blend sRGB values, against the arithmetic of an 8-bit 2D engine.
#include "scene.h"

enum {
    SIDE = 70,
    MIDDLE = SIDE / 2
};

static scene *encoded_scene(uint8_t red, uint8_t green, uint8_t blue)
{
    scene *stage = scene_create(SIDE, SIDE);
    stage->list.post.blending = WICK_BLENDING_SRGB;
    memcpy(stage->surface.background, (const uint8_t[]){red, green, blue}, 3);
    return stage;
}

static void add_square(scene *stage, wick_batch_blend blend, wick_color color)
{
    wick_texture *white = white_texture();
    scene_add(stage, white, UPRIGHT, &(sprite){.x = MIDDLE, .y = MIDDLE, .size = 40, .color = color}, 1);
    stage->batches[stage->list.batch_count - 1].blend = blend;
    wick_texture_release(white);
}

static void assert_middle(scene *stage, const uint8_t expected[4])
{
    scene_draw(stage);
    for (int x = MIDDLE - 8; x < MIDDLE + 8; x++) {
        for (int channel = 0; channel < 4; channel++) {
            assert_int_equal(scene_pixel(stage, x, MIDDLE)[channel], expected[channel]);
        }
    }
}

static void values_are_blended_as_they_are_stored(void **state)
{
    (void)state;
    scene *stage = encoded_scene(0, 0, 0);
    add_square(stage, WICK_BATCH_OVER, (wick_color){0.5f, 0.5f, 0.5f, 0.5f});
    assert_middle(stage, (const uint8_t[]){128, 128, 128, 255});
    scene_clear(stage);
    for (int i = 0; i < 2; i++) {
        add_square(stage, WICK_BATCH_OVER, (wick_color){64 / 255.0f, 64 / 255.0f, 64 / 255.0f, 0});
    }
    assert_middle(stage, (const uint8_t[]){128, 128, 128, 255});
    scene_destroy(stage);
}

// Adds a square of any blend, and does to `values` what an engine would.
static void add_any_square(scene *stage, uint32_t *seed, double values[3])
{
    const int kind = (int)random_between(seed, 0, 4.99f) % 4; // Add, alpha, multiply or screen.
    const float alpha = random_between(seed, 0.2f, 1);
    float color[3];
    for (int i = 0; i < 3; i++) {
        const double source = color[i] = random_between(seed, 0, 1) * alpha;
        const double kept = kind == 0 ? 1 : kind == 3 ? 1 - source : 1 - alpha;
        values[i] = fmin(source * (kind == 2 ? values[i] : 1) + values[i] * kept, 1);
    }
    add_square(stage,
               kind == 2   ? WICK_BATCH_MULTIPLY
               : kind == 3 ? WICK_BATCH_SCREEN
                           : WICK_BATCH_OVER,
               (wick_color){color[0], color[1], color[2], kind == 0 ? 0 : alpha});
}

static void any_stack_of_blends_is_clipped_after_each(void **state)
{
    (void)state;
    uint32_t seed = 0;
    for (int round = 0; round < 200; round++) {
        scene *stage = round % 2 ? encoded_scene(230, 120, 0) : encoded_scene(0, 0, 0);
        const uint8_t *background = stage->surface.background;
        double values[3] = {background[0] / 255.0, background[1] / 255.0, background[2] / 255.0};
        for (int i = 0; i <= round % 11; i++) {
            add_any_square(stage, &seed, values);
        }
        scene_draw(stage);
        for (int channel = 0; channel < 3; channel++) {
            assert_near(scene_pixel(stage, MIDDLE, MIDDLE)[channel], 255 * values[channel], 0.75);
        }
        assert_memory_equal(scene_pixel(stage, 2, MIDDLE), background, 3);
        scene_destroy(stage);
    }
}

static void texels_are_averaged_as_stored_values_only_in_such_a_list(void **state)
{
    (void)state;
    uint8_t checks[64][64][4];
    for (int i = 0; i < 64 * 64; i++) {
        const uint8_t level = (i + i / 64) % 2 ? 200 : 0;
        memcpy(checks[i / 64][i % 64], (const uint8_t[]){level, level, 40, 255}, 4);
    }
    const wick_texture_use use = {.frames = {1, 1, 1}, .encoded = true};
    wick_texture *texture = wick_texture_create_for((wick_image){64, 64, &checks[0][0][0]}, 0, use, NULL, NULL);
    for (int oriented = 0; oriented < 2; oriented++) {
        scene *stage = encoded_scene(0, 0, 0);
        scene_add(stage, texture, UPRIGHT, &(sprite){.x = MIDDLE, .y = MIDDLE, .size = 22, .color = {1, 1, 1, 1}}, 1);
        stage->batches->oriented = oriented;
        stage->batches->right = stage->list.projection.right;
        stage->batches->up = stage->list.projection.up;
        assert_middle(stage, (const uint8_t[]){100, 100, 40, 255});
        stage->list.post.blending = WICK_BLENDING_LINEAR;
        scene_draw(stage);
        assert_near(scene_pixel(stage, MIDDLE, MIDDLE)[0], srgb_level(linear_light(200) / 2), 1);
        scene_destroy(stage);
    }
    wick_texture_release(texture);
}

static void transparent_surfaces_keep_color_and_alpha(void **state)
{
    (void)state;
    scene *stage = encoded_scene(9, 9, 9);
    stage->surface.transparent = true;
    add_square(stage, WICK_BATCH_OVER, (wick_color){0.4f, 0.16f, 0.08f, 0.4f});
    assert_middle(stage, (const uint8_t[]){255, 102, 51, 102});
    stage->surface.premultiplied = true;
    assert_middle(stage, (const uint8_t[]){102, 41, 20, 102});

    scene_clear(stage);
    add_square(stage, WICK_BATCH_OVER, (wick_color){0.2f, 0.08f, 0, 0});
    assert_middle(stage, (const uint8_t[]){51, 20, 0, 0});
    stage->surface.premultiplied = false;
    assert_middle(stage, (const uint8_t[]){255, 102, 0, 51});

    scene_clear(stage);
    add_square(stage, WICK_BATCH_OVER, (wick_color){0, 0, 0, 0});
    add_square(stage, WICK_BATCH_MULTIPLY, (wick_color){1, 1, 1, 1});
    assert_middle(stage, (const uint8_t[]){0, 0, 0, 0});
    scene_destroy(stage);
}

static void straight_alpha_over_black_is_the_opaque_picture(void **state)
{
    (void)state;
    uint32_t seed = 0;
    for (int round = 0; round < 40; round++) {
        scene *stage = encoded_scene(0, 0, 0);
        if (round % 2) {
            stage->list.post = (wick_post){1.5f, 0.3f, WICK_TONEMAP_EXPONENTIAL, WICK_BLENDING_SRGB};
        }
        for (int i = 0; i <= round % 7; i++) {
            add_any_square(stage, &seed, (double[3]){0});
        }
        scene_draw(stage);
        uint8_t opaque[SIDE][4];
        memcpy(opaque, scene_pixel(stage, 0, MIDDLE), sizeof opaque);
        stage->surface.transparent = true;
        scene_draw(stage);
        for (int i = 0; i < 3 * SIDE; i++) {
            const uint8_t *pixel = scene_pixel(stage, i / 3, MIDDLE), *expected = opaque[i / 3];
            assert_near(pixel[i % 3] * pixel[3] / 255.0, expected[i % 3], 1.7);
        }
        scene_destroy(stage);
    }
}

static void post_treats_a_lone_sprite_as_it_would_its_light(void **state)
{
    (void)state;
    scene *stages[] = {encoded_scene(0, 0, 0), scene_create(SIDE, SIDE)};
    add_square(stages[0], WICK_BATCH_OVER, (wick_color){200 / 255.0f, 90 / 255.0f, 0, 1});
    add_square(stages[1], WICK_BATCH_OVER, (wick_color){(float)linear_light(200), (float)linear_light(90), 0, 1});
    for (int i = 0; i < 2; i++) {
        stages[i]->list.post = (wick_post){2, 0.5f, WICK_TONEMAP_EXPONENTIAL, stages[i]->list.post.blending};
        scene_draw(stages[i]);
    }
    assert_true(scene_pixel(stages[0], 12, MIDDLE)[0] > 10);
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        assert_near(stages[0]->pixels[i], stages[1]->pixels[i], 1);
    }
    scene_destroy(stages[0]);
    scene_destroy(stages[1]);
}

static void assert_refused(const scene *stage, const char *words)
{
    wick_error error = {0};
    wick_raster *raster = wick_raster_create(NULL, NULL);
    assert_false(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
    assert_int_equal(error.status, WICK_ERROR_INVALID);
    assert_contains(error.message, words);
    wick_raster_destroy(raster);
}

static void what_has_no_stored_values_is_refused(void **state)
{
    (void)state;
    scene *stage = encoded_scene(0, 0, 0);
    wick_texture *gray = image_texture(1, 1, (const uint8_t[]){90, 90, 90, 255});
    scene_add(stage, gray, UPRIGHT, &(sprite){.size = 1}, 1);
    assert_refused(stage, "post.blending");
    stage->batches->type = WICK_BATCH_FLAME;
    assert_refused(stage, "is a flame");
    stage->batches->type = WICK_BATCH_GRID;
    stage->batches->grid = &(wick_grid){.width = 1, .height = 1, .cells = stage->pixels};
    assert_refused(stage, "is a grid");
    stage->list.solid_count = 1;
    assert_refused(stage, "solids");
    stage->list.post.blending = (wick_blending)2;
    assert_refused(stage, "unknown blending 2");
    wick_texture_release(gray);
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_blended_as_they_are_stored),
        cmocka_unit_test(any_stack_of_blends_is_clipped_after_each),
        cmocka_unit_test(texels_are_averaged_as_stored_values_only_in_such_a_list),
        cmocka_unit_test(transparent_surfaces_keep_color_and_alpha),
        cmocka_unit_test(straight_alpha_over_black_is_the_opaque_picture),
        cmocka_unit_test(post_treats_a_lone_sprite_as_it_would_its_light),
        cmocka_unit_test(what_has_no_stored_values_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
