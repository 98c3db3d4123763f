// Which lists blend sRGB values, and what an effect keeps for that.
#include "draw/texture.h"
#include "support/lists.h"

#define STILL ONE "'life': 9, 'speed': 0, 'size': 1, "

static const wick_camera camera = {.type = WICK_CAMERA_ORTHOGRAPHIC, .position = {0, 0, 3}, .height = 2};

static int middle_level(scene *s)
{
    uint8_t pixels[16][16][4];
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_surface surface = {.pixels = pixels, .width = 16, .height = 16};
    assert_true(wick_raster_draw(raster, scene_draw(s, &camera), &surface, NULL));
    wick_raster_destroy(raster);
    return pixels[8][8][0];
}

TEST(a_list_blends_srgb_only_if_all_its_instances_do)
{
    scene s = scene_with(as_in_2d(LAYER(STILL "'texture': 'square', 'blend': 'alpha', 'alpha': 0.5")), NULL, NULL);
    wick_world_advance(s.world, 0.1);
    assert_int_equal(middle_level(&s), 128);
    scene_add(&s, LAYER(STILL "'alpha': 0"), (wick_vec3){0}, 0);
    assert_int_equal(scene_draw(&s, &camera)->post.blending, WICK_BLENDING_LINEAR);
    assert_near(middle_level(&s), 188, 1);
    scene_end(&s);
}

TEST(smoke_darkens_light_that_was_clipped_even_with_the_same_texture)
{
    scene s =
        scene_with(as_in_2d(LAYERS("'bursts': [{'time': 0, 'count': 5}], 'life': 9, 'speed': 0, 'size': 1, "
                                   "'texture': 'square'",
                                   STILL "'texture': 'square', 'blend': 'alpha', 'color': '#000000', 'alpha': 0.6")),
                   NULL, NULL);
    wick_world_advance(s.world, 0.1);
    assert_int_equal(middle_level(&s), 102);
    scene_end(&s);
}

// Takes over the effect.
static void assert_texture_has(wick_effect *effect, bool encoded, bool uneven)
{
    scene s = scene_with(effect, NULL, NULL);
    wick_world_advance(s.world, 0.1);
    const wick_texture *texture = scene_draw(&s, &camera)->batches->texture;
    assert_int_equal(wick_texture_mipmaps_for(texture, true) != NULL, encoded);
    assert_int_equal(wick_texture_mipmaps(texture)->uneven, uneven);
    scene_end(&s);
}

TEST(textures_have_only_the_mipmaps_that_their_effect_needs)
{
#define SET STILL "'textures': ['puff', 'square']"
    assert_texture_has(effect_from(LAYER(STILL "'texture': 'puff'")), false, false);
    assert_texture_has(as_in_2d(LAYER(STILL "'texture': 'puff'")), true, false);
    assert_texture_has(effect_from(LAYER(SET)), false, false);
    assert_texture_has(effect_from(LAYER(SET ", 'texture_fit': 'widest'")), false, true);
    assert_texture_has(as_in_2d(LAYER(SET)), true, true);
    assert_texture_has(as_in_2d(LAYER(SET ", 'flipbook': {'blend': true}")), true, false);
}

TEST(heights_stay_with_their_sprites_in_any_order)
{
#define VARIED "'rate': 100, 'life': 1, 'spread': 180, 'size': {'min': 0.1, 'max': 1}, 'height': {'min': 1, 'max': 2}"
    scene plain = scene_at(LAYER(VARIED), 0.3);
    const wick_batch *expected = scene_draw(&plain, &camera)->batches;
    static const char *const sorted[] = {LAYER(VARIED ", 'sort': 'depth'"), LAYER(VARIED ", 'sort': 'reverse'")};
    for (size_t i = 0; i < WICK_COUNT_OF(sorted); i++) {
        scene s = scene_at(sorted[i], 0.3);
        const wick_batch *batch = scene_draw(&s, &camera)->batches;
        size_t matches = 0, moved = 0;
        for (size_t from = 0; from < expected->count; from++) {
            for (size_t to = 0; to < batch->count; to++) {
                matches += batch->size[to] == expected->size[from] && batch->height[to] == expected->height[from];
            }
            moved += batch->height[from] != expected->height[from];
        }
        assert_int_equal(matches, expected->count);
        assert_true(moved > 10);
        scene_end(&s);
    }
    scene_end(&plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_blends_srgb_only_if_all_its_instances_do),
        cmocka_unit_test(smoke_darkens_light_that_was_clipped_even_with_the_same_texture),
        cmocka_unit_test(textures_have_only_the_mipmaps_that_their_effect_needs),
        cmocka_unit_test(heights_stay_with_their_sprites_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
