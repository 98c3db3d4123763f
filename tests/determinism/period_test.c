#include <wick/io.h>
#include <wick/wick.h>

#include "base/hash.h"
#include "support/test.h"

enum {
    FRAMES_A_SECOND = 24, // Most frames fall between two ticks.
    PERIOD = 2,
    PERIOD_FRAMES = PERIOD * FRAMES_A_SECOND,
    WIDTH = 75,
    HEIGHT = 101,
};

typedef struct stage {
    wick_world *world;
    wick_view *view;
    wick_raster *raster;
    wick_camera camera;
} stage;

static stage light(const char *path, double period)
{
    wick_effect *effect = wick_effect_load(path, NULL, NULL);
    stage fire = {.world = wick_world_create(NULL, NULL), .view = wick_view_create(NULL, NULL)};
    fire.raster = wick_raster_create(NULL, NULL);
    assert_true(effect && fire.world && fire.view && fire.raster);
    wick_spawn_def def = wick_default_spawn_def();
    def.period = period;
    assert_true(wick_spawn(fire.world, effect, &def, NULL));
    assert_true(wick_effect_camera(effect, fire.world, &fire.camera));
    wick_effect_destroy(effect);
    wick_world_update(fire.world, 0);
    return fire;
}

static void put_out(stage fire)
{
    wick_raster_destroy(fire.raster);
    wick_view_destroy(fire.view);
    wick_world_destroy(fire.world);
}

static uint64_t hash_pixels(stage fire)
{
    uint8_t pixels[4 * WIDTH * HEIGHT];
    wick_surface surface = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    assert_true(wick_raster_draw(fire.raster, wick_view_draw(fire.view, fire.world, &fire.camera), &surface, NULL));
    return wick_hash_bytes(0, pixels, sizeof pixels);
}

static void assert_repeats(const char *path)
{
    stage fire = light(path, PERIOD);
    uint64_t states[PERIOD_FRAMES], pictures[PERIOD_FRAMES];
    for (int frame = 0; frame < PERIOD_FRAMES; frame++) {
        states[frame] = wick_world_hash(fire.world);
        pictures[frame] = hash_pixels(fire);
        assert_true(frame == 0 || (states[frame] != states[0] && pictures[frame] != pictures[0]));
        wick_world_update(fire.world, 1.0 / FRAMES_A_SECOND);
    }
    for (int frame = 0; frame < PERIOD_FRAMES; frame++) {
        assert_int_equal(hash_pixels(fire), pictures[frame]);
        assert_int_equal(wick_world_hash(fire.world), states[frame]);
        wick_world_update(fire.world, 1.0 / FRAMES_A_SECOND);
    }
    wick_world_advance(fire.world, 5 * PERIOD);
    assert_int_equal(hash_pixels(fire), pictures[0]);
    assert_int_equal(wick_world_hash(fire.world), states[0]);
    put_out(fire);
}

static void given_a_period_the_campfire_repeats_exactly(void **state)
{
    (void)state;
    assert_repeats(WICK_SOURCE_DIR "/effects/campfire.json");
}

static void given_a_period_the_classic_fire_repeats_exactly(void **state)
{
    (void)state;
    assert_repeats(WICK_SOURCE_DIR "/effects/classic.json");
}

static void given_a_period_riding_layers_and_fields_repeat_exactly(void **state)
{
    (void)state;
    assert_repeats(WICK_SOURCE_DIR "/tests/determinism/effects/riders.json");
}

static void without_a_period_the_campfire_does_not_repeat(void **state)
{
    (void)state;
    stage fire = light(WICK_SOURCE_DIR "/effects/campfire.json", 0);
    uint64_t first = hash_pixels(fire);
    wick_world_advance(fire.world, PERIOD);
    assert_int_not_equal(hash_pixels(fire), first);
    put_out(fire);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(given_a_period_the_campfire_repeats_exactly),
        cmocka_unit_test(given_a_period_the_classic_fire_repeats_exactly),
        cmocka_unit_test(given_a_period_riding_layers_and_fields_repeat_exactly),
        cmocka_unit_test(without_a_period_the_campfire_does_not_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
