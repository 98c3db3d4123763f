// Sprites that are not square, and sets of images that keep their own sizes.
#include "draw/texture_set.h"
#include "scene.h"

enum {
    SIDE = 100
};

static void orient(scene *stage, bool oriented)
{
    stage->batches->oriented = oriented;
    stage->batches->right = stage->list.projection.right;
    stage->batches->up = stage->list.projection.up;
}

// The sum of the light, and its variance each way.
typedef struct spread {
    double total, x, y;
} spread;

static spread measure(const scene *stage)
{
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    spread found = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            found.total += light[y * SIDE + x].r;
            found.x += light[y * SIDE + x].r * pow(x + 0.5 - stage->batches->x[0], 2);
            found.y += light[y * SIDE + x].r * pow(y + 0.5 - stage->batches->y[0], 2);
        }
    }
    free(light);
    return (spread){found.total, found.x / found.total, found.y / found.total};
}

static void height_runs_along_the_textures_up(void **state)
{
    (void)state;
    static const struct {
        orientation turn;
        bool oriented;
        float size, height, across, down;
    } cases[] = {
        {UPRIGHT, false, 60, 20, 60, 20},   {UPRIGHT, false, 12, 70, 12, 70}, {ROTATED, false, 60, 20, 20, 60},
        {STRETCHED, false, 16, 30, 50, 16}, {UPRIGHT, true, 60, 20, 60, 20},  {ROTATED, true, 12, 70, 70, 12},
    };
    for (int soft = 0; soft < 2; soft++) {
        wick_texture *texture = soft ? stock_texture(STOCK_SOFT) : white_texture();
        for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
            scene *stage = scene_create(SIDE, SIDE);
            const sprite one = {50.3f, 49.6f, cases[i].size, {1, 1, 1, 0}, .rotation = 0.25f, .stretch_x = 40};
            scene_add(stage, texture, cases[i].turn, &one, 1);
            stage->batches->height = (const float[1 + WICK_BATCH_PADDING]){cases[i].height};
            orient(stage, cases[i].oriented);
            const spread found = measure(stage);
            const double squares = soft ? 32 : 12; // The variance of a side of 1 is one over this.
            assert_near(found.total / (cases[i].across * cases[i].down), soft ? PI / 12 : 1, 0.01);
            assert_near(sqrt(found.x * squares), cases[i].across, 0.3);
            assert_near(sqrt(found.y * squares), cases[i].down, 0.3);
            scene_destroy(stage);
        }
        wick_texture_release(texture);
    }
}

static void a_flat_sprite_keeps_its_light_and_one_with_no_height_has_none(void **state)
{
    (void)state;
    const float heights[] = {0.2f, 1, 2.5f, 0, -9, NAN, INFINITY};
    for (int form = 0; form < 4; form++) {
        wick_texture *texture = form & 1 ? stock_texture(STOCK_SOFT) : white_texture();
        for (size_t i = 0; i < 4 * WICK_COUNT_OF(heights); i++) {
            scene *stage = scene_create(SIDE, SIDE);
            const float height = heights[i / 4];
            scene_add(stage, texture, UPRIGHT, &(sprite){50, 50 + 0.25f * (float)(i % 4), 40, .color = {1, 1, 1, 0}},
                      1);
            stage->batches->height = (const float[1 + WICK_BATCH_PADDING]){height};
            orient(stage, form & 2);
            const double total = height > 0 && isfinite(height) ? 40 * height * (form & 1 ? PI / 12 : 1) : 0;
            assert_near(measure(stage).total, total, 0.04 * total);
            scene_destroy(stage);
        }
        wick_texture_release(texture);
    }
}

static scene *draw_frame(wick_texture *texture, float frame, wick_image shape, float scale, int form)
{
    scene *stage = scene_create(SIDE, SIDE);
    scene_add(stage, texture, UPRIGHT, &(sprite){50, 50, scale * (float)shape.width, .color = {1, 1, 1, 1}}, 1);
    const float heights[1 + WICK_BATCH_PADDING] = {scale * (float)shape.height};
    const float frames[1 + WICK_BATCH_PADDING] = {frame};
    stage->batches->height = heights;
    stage->batches->frame = frames;
    orient(stage, form & 1);
    stage->list.post.blending = form & 2 ? WICK_BLENDING_SRGB : WICK_BLENDING_LINEAR;
    scene_draw(stage);
    return stage;
}

static void an_image_in_a_set_is_drawn_exactly_as_it_is_alone(void **state)
{
    (void)state;
    static uint8_t noise[4 * 64 * 48 + 8];
    for (uint32_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)wick_scramble(i);
    }
    const wick_image images[] = {{6, 6, noise}, {64, 4, noise + 4}, {20, 48, noise + 8}, {6, 6, noise}};
    wick_texture *set =
        wick_texture_create_set(images, 4, (wick_set_options){.encoded = true, .own_sizes = true}, NULL, NULL);
    for (int frame = 0; frame < 4; frame++) {
        const wick_texture_use use = {.frames = {1, 1, 1}, .encoded = true};
        wick_texture *alone = wick_texture_create_for(images[frame], 0, use, NULL, NULL);
        for (int form = 0; form < 12; form++) {
            const float scale = form < 4 ? 1 : form < 8 ? 0.4f : 5;
            scene *expected = draw_frame(alone, 0, images[frame], scale, form);
            scene *found = draw_frame(set, (float)frame + 0.5f, images[frame], scale, form);
            assert_true(scene_pixel(found, 50, 50)[0] | scene_pixel(found, 50, 50)[1]);
            assert_memory_equal(found->pixels, expected->pixels, 4 * SIDE * SIDE);
            scene_destroy(expected);
            scene_destroy(found);
        }
        wick_texture_release(alone);
    }
    wick_texture_release(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(height_runs_along_the_textures_up),
        cmocka_unit_test(a_flat_sprite_keeps_its_light_and_one_with_no_height_has_none),
        cmocka_unit_test(an_image_in_a_set_is_drawn_exactly_as_it_is_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
