// A thinned effect against a whole one, as pictures.
#include "support/lists.h"

#define SIDE 128
#define STAGED(camera, keys)                                                                                           \
    "{'wick': 1, 'warmup': 4, 'camera': {" camera "}, 'layers': [{'type': 'particles', 'name': 'a', " keys "}]}"

#define SMOKE(alpha)                                                                                                   \
    STAGED("'position': [0, 1.5, 6], 'target': [0, 1.5, 0]",                                                           \
           "'rate': 60, 'life': 3, 'spread': 14, 'size': 0.9, 'size_over_life': [[0, 0.2], [1, 1]], "                  \
           "'color': '#999999', 'alpha_over_life': [[0, 0], [0.2, " alpha "], [1, 0]], "                               \
           "'rotation': {'min': 0, 'max': 360}, 'texture': 'smoke', 'blend': 'alpha'")
#define FOUNTAIN(rate)                                                                                                 \
    STAGED("'position': [0, -4, 30], 'target': [0, -4, 0], 'fov': 40",                                                 \
           "'rate': " rate                                                                                             \
           ", 'life': {'min': 1, 'max': 3}, 'spread': 20, 'speed': {'min': 4, 'max': 6}, 'drag': 0.2, "                \
           "'fields': [{'type': 'gravity'}], 'size': 0.4, 'size_over_life': [[0, 1], [1, 0.25]], "                     \
           "'color_over_life': [[0, '#ffffffff'], [1, '#2060ff00']]")

typedef struct viewing {
    scene scene;
    wick_camera camera;
    wick_raster *raster;
} viewing;

// Takes over `effect`.
static viewing viewing_of(wick_effect *effect, float quality)
{
    viewing made = {.scene = scene_with(wick_effect_copy(effect, NULL), NULL, NULL),
                    .raster = wick_raster_create(NULL, NULL)};
    assert_true(wick_effect_camera(effect, made.scene.world, &made.camera));
    wick_effect_destroy(effect);
    wick_set_quality(made.scene.world, made.scene.id, quality);
    return made;
}

static void viewing_end(viewing *self)
{
    wick_raster_destroy(self->raster);
    scene_end(&self->scene);
}

// The mean of the sRGB values, after some more seconds.
static double brightness_after(viewing *self, double seconds)
{
    static uint8_t pixels[SIDE * SIDE * 4];
    wick_world_advance(self->scene.world, seconds);
    wick_surface surface = {.pixels = pixels, .width = SIDE, .height = SIDE};
    assert_true(wick_raster_draw(self->raster, scene_draw(&self->scene, &self->camera), &surface, NULL));
    double sum = 0;
    for (size_t i = 0; i < sizeof pixels; i++) {
        sum += i % 4 < 3 ? pixels[i] : 0;
    }
    return sum / (3 * SIDE * SIDE);
}

static void expect_as_bright_with_a_quarter(wick_effect *effect)
{
    viewing views[2] = {viewing_of(wick_effect_copy(effect, NULL), 1), viewing_of(effect, 0.25f)};
    double light[2] = {0}, particles[2] = {0};
    for (int i = 0; i < 2; i++) {
        for (int frame = 0; frame < 12; frame++) {
            light[i] += brightness_after(&views[i], 0.37);
            particles[i] += (double)wick_world_particle_count(views[i].scene.world);
        }
        viewing_end(&views[i]);
    }
    print_message("%.3f of the particles, %.3f of the brightness\n", particles[1] / particles[0], light[1] / light[0]);
    assert_true(particles[1] <= 0.35 * particles[0]);
    assert_near(light[1] / light[0], 1, 0.15);
}

TEST(a_quarter_of_a_campfire_is_as_bright)
{
    expect_as_bright_with_a_quarter(built_in("campfire"));
}

TEST(a_quarter_of_the_smoke_is_as_bright)
{
    expect_as_bright_with_a_quarter(effect_from(SMOKE("0.15")));
    expect_as_bright_with_a_quarter(effect_from(SMOKE("0.7")));
}

TEST(a_quarter_of_a_fountain_is_as_bright)
{
    expect_as_bright_with_a_quarter(effect_from(FOUNTAIN("100")));
    expect_as_bright_with_a_quarter(effect_from(FOUNTAIN("5000")));
}

TEST(alpha_rises_as_far_as_it_can_and_then_sprites_grow)
{
    scene s = scene_of(LAYERS("'rate': 99, 'size': 1, 'blend': 'alpha', 'alpha': 0.125",
                              "'rate': 99, 'size': 1, 'blend': 'multiply'"));
    wick_set_quality(s.world, s.id, 0.25f);
    wick_world_advance(s.world, 1);
    const wick_batch *batches = scene_draw(&s, NULL)->batches;
    assert_near(channel_in(&batches[0], 0, 3), 0.5, 0);
    assert_near(batches[0].size[0], 1, 0);
    assert_near(channel_in(&batches[1], 0, 3), 1, 0);
    assert_near(batches[1].size[0], 2, 0);
    scene_end(&s);
}

static int flame_sheets(viewing *self)
{
    const wick_draw_list *list = scene_draw(&self->scene, &self->camera);
    int sheets = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        sheets += list->batches[i].flame ? list->batches[i].flame->sheets : 0;
    }
    return sheets;
}

TEST(a_flame_drops_its_sheets_and_takes_them_back_without_a_pop)
{
    viewing whole = viewing_of(built_in("campfire"), 1), thinned = viewing_of(built_in("campfire"), 1);
    double ratio = brightness_after(&thinned, 0) / brightness_after(&whole, 0);
    for (int phase = 0; phase < 2; phase++) {
        wick_set_quality(thinned.scene.world, thinned.scene.id, phase == 0 ? 0.25f : 1);
        for (int frame = 0; frame < 60; frame++) {
            double next = brightness_after(&thinned, 1.0 / 60) / brightness_after(&whole, 1.0 / 60);
            assert_near(next, ratio, 0.04);
            assert_near(next, 1, 0.2);
            ratio = next;
        }
        assert_int_equal(flame_sheets(&thinned), phase == 0 ? 1 : 3);
    }
    viewing_end(&whole);
    viewing_end(&thinned);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_of_a_campfire_is_as_bright),
        cmocka_unit_test(a_quarter_of_the_smoke_is_as_bright),
        cmocka_unit_test(a_quarter_of_a_fountain_is_as_bright),
        cmocka_unit_test(alpha_rises_as_far_as_it_can_and_then_sprites_grow),
        cmocka_unit_test(a_flame_drops_its_sheets_and_takes_them_back_without_a_pop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
