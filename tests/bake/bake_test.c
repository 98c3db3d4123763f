#include "support/test.h"

#include <stdio.h>

#include <wick/bake.h>
#include <wick/io.h>

#include "bake/sequence.h"
#include "support/allocator.h"

#define LAYER(members) "{\"type\": \"particles\", " members "}"
#define BURST(time, count) "\"bursts\": [{\"time\": " #time ", \"count\": " #count "}]"
// One sprite of 0.2 meters that rises from (3, 1, 0) at 2 meters a second.
#define RISING_DOT LAYER(BURST(0, 1) ", \"position\": [3, 1, 0], \"speed\": 2, \"life\": 9, \"size\": 0.2")

// Heat crosses it in a second. It is 4 meters wide and 2 high.
#define HEAT(members)                                                                                                  \
    "{\"type\": \"heat\", \"width\": 80, \"height\": 40, \"size\": 2, \"rise\": 2, \"step_rate\": 20, \"cooling\": "   \
    "5, " members "}"
#define EDGE "\"sources\": [{\"edge\": \"bottom\"}]"

// A ball of smoke, 0.5 meters wide, that stays at (0.5, 1, 0) in a domain of 2 meters.
#define STILL_SMOKE(depth, members)                                                                                    \
    "{\"type\": \"fluid\", \"resolution\": [24, 24, " #depth "], \"size\": 2, \"updraft\": 0, \"sources\": [{"         \
    "\"shape\": {\"type\": \"sphere\", \"radius\": 0.25}, \"position\": [0.5, 1, 0], \"duration\": 0.1, "              \
    "\"fuel\": 0, \"temperature\": 0, \"smoke\": 1, \"noise\": 0, \"velocity\": [0, 0, 0]}], " members "}"

static wick_effect *load(const char *top_level, const char *layers)
{
    char text[2048];
    (void)snprintf(text, sizeof text, "{\"wick\": 1, %s \"layers\": [%s]}", top_level, layers);
    wick_error error = {0};
    wick_effect *effect = wick_effect_load_memory(text, strlen(text), NULL, &error);
    assert_string_equal(error.message, "");
    return effect;
}

static wick_schedule schedule_of(const char *top_level, const char *layers)
{
    wick_effect *effect = load(top_level, layers);
    wick_schedule schedule = {0};
    assert_true(wick_bake_schedule(effect, &schedule, NULL));
    wick_effect_destroy(effect);
    return schedule;
}

static double moment_of(const char *layers)
{
    wick_effect *effect = load("", layers);
    double seconds = -1;
    assert_true(wick_bake_moment(effect, 0, NULL, &seconds, NULL));
    wick_effect_destroy(effect);
    return seconds;
}

static wick_world *world_of(const char *layers, const wick_world_def *def)
{
    wick_effect *effect = load("", layers);
    wick_world *world = wick_world_create(def, NULL);
    assert_true(world && wick_spawn(world, effect, NULL, NULL));
    wick_effect_destroy(effect);
    wick_world_advance(world, 0.5);
    return world;
}

static wick_camera camera_of(const char *layers, wick_frames frames, float aspect, const wick_world_def *def)
{
    wick_world *world = world_of(layers, def);
    uint64_t hash = wick_world_hash(world);
    wick_camera camera = {0};
    assert_true(wick_bake_camera(world, frames, aspect, def, &camera, NULL));
    assert_int_equal(wick_world_hash(world), hash);
    wick_world_destroy(world);
    return camera;
}

static void ribbons_and_sprites_on_a_plane_are_framed_as_they_are_seen(void **state)
{
    (void)state;
    // A meter long, and two wide.
    const char *ribbon = LAYER("\"draw\": \"ribbon\", \"rate\": 10, \"speed\": 2, \"size\": 2");
    wick_camera camera = camera_of(ribbon, (wick_frames){.count = 1}, 1, NULL);
    assert_near(camera.target.y, 0.5, 1e-5);
    assert_near(camera.height, 1.1 * 2, 1e-5);

    const char *leaning = LAYER(BURST(0, 1) ", \"size\": 1, \"facing\": \"fixed\", \"normal\": [0, 4, 3]");
    assert_near(camera_of(leaning, (wick_frames){.count = 1}, 4, NULL).height, 1.1 * 0.6, 1e-5);
}

static void a_steady_effect_has_developed_once_its_last_layer_is_full(void **state)
{
    (void)state;
    wick_schedule schedule =
        schedule_of("\"warmup\": 1, \"tick_rate\": 50,",
                    LAYER("\"life\": 1") "," LAYER("\"start\": 20, \"life\": {\"min\": 1, \"max\": 3}"));
    assert_true(schedule.steady && isinf(schedule.end));
    assert_near(schedule.developed, 22, 1e-6);
    assert_near(schedule.tick, 0.02, 1e-12);
    assert_near(schedule_of("\"warmup\": 5,", LAYER("\"life\": 1")).developed, 0, 0);
}

static void a_one_shot_ends_with_its_last_descendant(void **state)
{
    (void)state;
    wick_schedule schedule = schedule_of("", LAYER("\"name\": \"a\", \"start\": 0.5, \"life\": 1, " BURST(
                                                 0.25, 1)) "," LAYER("\"on\": \"a\", \"rate\": 10, \"life\": 2"));
    assert_false(schedule.steady);
    assert_near(schedule.end, 3.75, 1e-6);
    assert_near(schedule_of("", LAYER("\"duration\": 4, \"life\": 1")).end, 5, 1e-6);
}

static void the_moment_of_a_steady_effect_does_not_wait_for_endless_lives(void **state)
{
    (void)state;
    assert_near(moment_of(LAYER("\"start\": 2, \"life\": 1.5")), 3.5, 1e-6);
    assert_near(moment_of(LAYER("\"rate\": 1, \"life\": 3000")), 30, 1e-6);
    assert_near(moment_of(LAYER("\"rate\": 1e6, \"life\": 90")), 3.75, 1e-6);
}

static void the_moment_of_a_fading_burst_is_the_middle_of_its_life(void **state)
{
    (void)state;
    // Its width grows as t and its light falls as 1 - t, and their product peaks at a half.
    assert_near(moment_of(LAYER(BURST(3, 100) ", \"life\": 1, \"speed\": 5, \"spread\": 180, \"size\": 0.01,"
                                              "\"alpha_over_life\": [[0, 1], [1, 0]]")),
                3.5, 0.05);
}

static void the_moment_of_a_dense_burst_waits_for_its_pile_to_spread(void **state)
{
    (void)state;
    double moment = moment_of(LAYER(BURST(0, 4000) ", \"life\": 1, \"speed\": 2, \"spread\": 180, \"size\": 1,"
                                                   "\"alpha_decay\": 2.5, \"size_over_life\": [[0, 1], [1, 0]]"));
    assert_true(moment > 0.4 && moment < 0.9);
}

static void one_crop_holds_every_frame(void **state)
{
    (void)state;
    // From 0.5 to 2.5 seconds the dot covers y from 1.9 to 6.1.
    wick_camera camera = camera_of(RISING_DOT, (wick_frames){21, 0.1}, 1, NULL);
    assert_int_equal(camera.type, WICK_CAMERA_ORTHOGRAPHIC);
    assert_near(camera.target.x, 3, 1e-4);
    assert_near(camera.target.y, 4, 1e-4);
    assert_near(camera.height, 1.1 * 4.2, 1e-3);
    assert_true(camera.position.z > 0.1f);
    assert_near(camera_of(RISING_DOT, (wick_frames){1, 0}, 0.25f, NULL).height, 1.1 * 0.2 * 4, 1e-4);
}

static void the_crop_follows_the_host_s_space(void **state)
{
    (void)state;
    wick_world_def def = wick_default_world_def();
    def.space.up = WICK_AXIS_Z;
    def.space.units_per_meter = 100;
    wick_camera camera = camera_of(RISING_DOT, (wick_frames){21, 0.1}, 1, &def);
    assert_near(camera.target.z, 400, 0.01);
    assert_near(camera.height, 110 * 4.2, 0.1);
}

static void what_cannot_be_seen_does_not_widen_the_crop(void **state)
{
    (void)state;
    wick_frames now = {1, 0};
    const char *layers = RISING_DOT "," LAYER("\"visible\": false") "," LAYER("\"alpha_over_life\": [[0, 0]]");
    assert_near(camera_of(layers, now, 1, NULL).height, 1.1 * 0.2, 1e-4);
    assert_near(camera_of(LAYER("\"start\": 5"), now, 1, NULL).height, 2, 1e-4);
}

static void frames_and_aspects_that_make_no_sense_are_refused(void **state)
{
    (void)state;
    wick_world *world = world_of(RISING_DOT, NULL);
    wick_camera camera;
    assert_false(wick_bake_camera(world, (wick_frames){0, 1}, 1, NULL, &camera, NULL));
    assert_false(wick_bake_camera(world, (wick_frames){2, NAN}, 1, NULL, &camera, NULL));
    assert_false(wick_bake_camera(world, (wick_frames){2, INFINITY}, 1, NULL, &camera, NULL));
    wick_error error;
    assert_false(wick_bake_camera(world, (wick_frames){2, 1}, 1e-30f, NULL, &camera, &error));
    assert_string_equal(error.message, "aspect is 1e-30; it must be from 1/16384 to 16384");
    assert_false(wick_bake_camera(world, (wick_frames){2, 1}, 16385, NULL, &camera, NULL));
    assert_true(wick_bake_camera(world, (wick_frames){1, 0}, 1.0f / 16384, NULL, &camera, NULL));
    assert_near(camera.height, 1.1 * 0.2 * 16384, 1);
    wick_world_destroy(world);
}

static void a_null_argument_is_refused_by_name(void **state)
{
    (void)state;
    wick_effect *effect = load("", HEAT(EDGE));
    wick_world *world = world_of(RISING_DOT, NULL);
    wick_error error;
    wick_schedule schedule;
    wick_camera camera;
    double seconds = 7;
    assert_false(wick_bake_schedule(effect, NULL, &error));
    assert_contains(error.message, "`schedule` is NULL");
    assert_false(wick_bake_moment(effect, 0, NULL, NULL, NULL) || wick_bake_length(effect, 0, NULL, NULL, &error));
    assert_contains(error.message, "`seconds` is NULL");
    assert_false(wick_bake_schedule(NULL, &schedule, NULL) || wick_bake_grid_size(NULL, NULL, NULL));
    assert_false(wick_bake_moment(NULL, 0, NULL, &seconds, NULL) || wick_bake_length(NULL, 0, NULL, &seconds, NULL));
    assert_true(seconds == 7 && wick_bake_grid_size(effect, NULL, NULL));
    assert_false(wick_bake_camera(NULL, (wick_frames){1, 0}, 1, NULL, &camera, &error));
    assert_string_equal(error.message, "the world is NULL");
    assert_false(wick_bake_camera(world, (wick_frames){1, 0}, 1, NULL, NULL, &error));
    assert_string_equal(error.message, "the camera is NULL");
    wick_world_destroy(world);
    wick_effect_destroy(effect);
}

static void the_crop_holds_a_sprite_however_it_is_shaped_and_turned(void **state)
{
    (void)state;
#define STILL(members) LAYER(BURST(0, 1) ", \"life\": 9, \"size\": 3, " members)
#define SQUARE "\"texture\": \"square\", "
    const struct {
        const char *layer;
        double height;
    } cases[] = {
        {STILL("\"height\": 4"), 4},
        {STILL("\"height\": 2"), 2},
        {STILL("\"height\": 2, \"rotation\": 30"), 3},
        {STILL(SQUARE "\"height\": 4, \"rotation\": 30"), 5}, // Its diagonal.
        {STILL(SQUARE "\"speed\": 2, \"stretch\": 0.5"), 3 * sqrt(2) + 1},
        {STILL(SQUARE "\"facing\": \"fixed\", \"normal\": [0, 4, 3], \"height\": 5"), 0.6 * 5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        // So wide a frame is fitted by its height, with no room added for glow.
        assert_near(camera_of(cases[i].layer, (wick_frames){.count = 1}, 9, NULL).height, 1.1 * cases[i].height, 1e-3);
    }
}

static void the_crop_holds_a_flame_s_light_and_not_its_cold_sprites(void **state)
{
    (void)state;
#define FLAME(members) STILL("\"blend\": \"flame\", \"flame\": {\"sheets\": 1, \"warp\": 0, " members "}")
    const wick_frames now = {1, 0};
    // A soft sprite has a heat of 0.56 halfway to its edge.
    assert_near(camera_of(FLAME("\"threshold\": 0.56, \"ridges\": 0"), now, 9, NULL).height, 1.1 * 1.5, 0.25);
    // A ridge of 1 can make that of a heat of 0.21, which is 0.74 of the way.
    assert_near(camera_of(FLAME("\"threshold\": 0.56, \"ridges\": 1"), now, 9, NULL).height, 1.1 * 2.2, 0.25);
    assert_near(camera_of(FLAME("\"threshold\": 9") "," RISING_DOT, now, 9, NULL).height, 1.1 * 0.2, 1e-4);
}

static void water_and_a_timeline_set_the_end(void **state)
{
    (void)state;
    wick_schedule water = schedule_of("", "{\"type\": \"ripple\", \"duration\": 2, \"damping\": 4}");
    assert_near(water.developed, 1.5, 1e-6);
    assert_near(water.end, 2 + 1.5, 1e-6);

    // The last state stops the births by 4 seconds, and a life is 2.
    wick_schedule doused = schedule_of(
        "\"states\": {\"out\": {\"a.rate\": 0}}, \"timeline\": [{\"time\": 3, \"state\": \"out\", \"over\": 1}],",
        LAYER("\"name\": \"a\", \"rate\": 9, \"life\": 2"));
    assert_false(doused.steady);
    assert_near(doused.end, 6, 1e-6);
}

static void any_two_of_a_runs_numbers_give_the_third(void **state)
{
    (void)state;
    const struct {
        wick_timing timing;
        int count;
        double fps;
        const char *refusal;
    } cases[] = {
        {{.duration = 2, .fps = 25}, 50, 25, NULL},
        {{.duration = 2, .frames = 8}, 8, 4, NULL},
        {{.frames = 8, .default_fps = 30}, 8, 30, NULL},
        {{.default_fps = 30, .default_seconds = 3}, 90, 30, NULL},
        {{.duration = 100, .fps = WICK_MAX_FPS}, WICK_MAX_FRAMES, WICK_MAX_FPS, NULL},
        {{.duration = 101, .fps = WICK_MAX_FPS}, 0, 0, "the run has 1010000 frames"},
        {{.frames = 1001, .fps = WICK_MIN_FPS}, 0, 0, "in 1001000 seconds"},
        {{.duration = 1, .frames = WICK_MAX_FPS + 1}, 0, 0, "give 10001 frames a second"},
        {{.duration = 2000, .frames = 1}, 0, 0, "give 0.0005 frames a second"},
        {{.duration = 2, .fps = 25, .frames = 49}, 0, 0, "is 50 frames, not --frames 49"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_sequence run = {0};
        wick_error error = {0};
        assert_int_equal(wick_sequence_plan(&cases[i].timing, &run, &error), !cases[i].refusal);
        assert_contains(error.message, cases[i].refusal ? cases[i].refusal : "");
        assert_int_equal(run.frames.count, cases[i].count);
        assert_near(run.frames.interval * cases[i].fps, !cases[i].refusal, 1e-12);
    }
}

static void frames_with_no_length_are_spread_over_a_one_shot(void **state)
{
    (void)state;
    wick_effect *once = load("", LAYER(BURST(0, 1) ", \"life\": 2")), *steady = load("", LAYER("\"rate\": 9"));
    wick_timing spread = {.frames = 8, .time = 0.5}, looped = {.frames = 8, .time = -1, .loop = true};
    assert_true(wick_timing_suit(&spread, once, NULL, NULL) && wick_timing_suit(&looped, steady, NULL, NULL));
    assert_near(spread.duration, 1.5, 0.05);
    assert_true(looped.duration == 0 && looped.default_seconds == 3);
    assert_false(wick_timing_suit(&spread, NULL, NULL, NULL));
    wick_effect_destroy(once);
    wick_effect_destroy(steady);
}

static void fail_each_allocation(const char *layers)
{
    const wick_frames frames = {4, 0.25};
    wick_effect *effect = load("", layers);
    wick_world *world = world_of(layers, NULL);
    double right_moment = moment_of(layers);
    float right_height = camera_of(layers, frames, 1, NULL).height;
    for (size_t fail_at = 1, failures = 1; failures > 0; fail_at++) {
        allocation_counter counter = {.fail_at = fail_at};
        wick_world_def def = wick_default_world_def();
        def.allocator = counting_allocator(&counter);
        wick_error error = {0};
        wick_camera camera;
        double moment = 0;
        if (wick_bake_moment(effect, 0, &def, &moment, &error) &&
            wick_bake_camera(world, frames, 1, &def, &camera, &error)) {
            assert_true(moment == right_moment && camera.height == right_height);
        } else {
            assert_int_equal(error.status, WICK_ERROR_MEMORY);
        }
        assert_int_equal(counter.live_bytes, 0);
        failures = counter.failures;
    }
    wick_world_destroy(world);
    wick_effect_destroy(effect);
}

static void running_out_of_memory_is_an_error_and_never_a_wrong_answer(void **state)
{
    (void)state;
#define JET "\"duration\": 1, \"rate\": 2000, \"life\": 1, \"speed\": 1"
    fail_each_allocation(LAYER(JET));
    fail_each_allocation(LAYER(JET ", \"blend\": \"flame\""));
}

static void a_grid_develops_as_heat_crosses_it_and_ends_when_it_is_cold(void **state)
{
    (void)state;
    wick_schedule steady = schedule_of("", HEAT(EDGE ", \"start\": 2"));
    assert_true(steady.steady && steady.loops);
    assert_near(steady.developed, 3, 1e-9);

    const char *const brief[] = {
        HEAT(EDGE ", \"duration\": 1"),
        LAYER(BURST(0, 9) ", \"name\": \"dots\", \"life\": 1, \"speed\": 0.1") "," HEAT(
            "\"sources\": [{\"on\": \"dots\"}]"),
    };
    for (size_t i = 0; i < 2; i++) {
        wick_schedule schedule = schedule_of("", brief[i]);
        assert_near(schedule.end, 1 + 52 / 20.0, 1e-6);
        assert_true(moment_of(brief[i]) > 0.2 && moment_of(brief[i]) <= schedule.developed);
    }
}

static void only_a_lone_grid_with_no_camera_is_a_picture_by_itself(void **state)
{
    (void)state;
    const char *const effects[][2] = {
        {"", HEAT(EDGE)},
        {"", HEAT(EDGE) "," LAYER("\"rate\": 1, \"visible\": false")},
        {"", HEAT(EDGE) "," RISING_DOT},
        {"", RISING_DOT},
        {"\"camera\": {\"position\": [0, 0, 5]},", HEAT(EDGE)},
    };
    for (int i = 0; i < 5; i++) {
        wick_effect *effect = load(effects[i][0], effects[i][1]);
        int width = 0, height = 0;
        assert_int_equal(wick_bake_grid_size(effect, &width, &height), i < 2);
        assert_true(i >= 2 || (width == 80 && height == 40));
        wick_effect_destroy(effect);
    }
}

static void the_crop_holds_a_grid(void **state)
{
    (void)state;
    wick_camera camera = camera_of(HEAT(EDGE) "," RISING_DOT, (wick_frames){.count = 1}, 1, NULL);
    assert_near(camera.target.x, (-2 + 3.1) / 2, 1e-3);
    assert_near(camera.height, 1.1 * 5.1, 1e-3);
}

static void the_crop_holds_a_fluid_s_gas_and_not_its_box(void **state)
{
    (void)state;
    static const char *const layers[] = {STILL_SMOKE(12, "\"smoke_fade\": 0"), STILL_SMOKE(1, "\"smoke_fade\": 0")};
    for (int i = 0; i < 2; i++) {
        wick_camera camera = camera_of(layers[i], (wick_frames){.count = 1}, 1, NULL);
        assert_near(camera.target.x, 0.5, 0.05);
        assert_near(camera.target.y, 1, 0.05);
        assert_near(camera.height, 0.8, 0.25);
    }
}

static void a_fluid_s_one_shot_lasts_until_its_smoke_cannot_be_seen(void **state)
{
    (void)state;
    static const char *const layers[] = {STILL_SMOKE(1, "\"smoke_fade\": 4, \"look\": {\"smoke_density\": 20}"),
                                         STILL_SMOKE(1, "\"smoke_fade\": 4, \"look\": {\"smoke_density\": 2}")};
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        wick_effect *effect = load("", layers[i]);
        assert_true(wick_bake_length(effect, 0, NULL, &seconds[i], NULL));
        wick_effect_destroy(effect);
    }
    // A tenth of the density is as faint ln(10) / 4 seconds sooner.
    assert_near(seconds[0] - seconds[1], log(10) / 4, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_effect_has_developed_once_its_last_layer_is_full),
        cmocka_unit_test(a_one_shot_ends_with_its_last_descendant),
        cmocka_unit_test(the_moment_of_a_steady_effect_does_not_wait_for_endless_lives),
        cmocka_unit_test(the_moment_of_a_fading_burst_is_the_middle_of_its_life),
        cmocka_unit_test(a_grid_develops_as_heat_crosses_it_and_ends_when_it_is_cold),
        cmocka_unit_test(only_a_lone_grid_with_no_camera_is_a_picture_by_itself),
        cmocka_unit_test(the_crop_holds_a_grid),
        cmocka_unit_test(the_moment_of_a_dense_burst_waits_for_its_pile_to_spread),
        cmocka_unit_test(the_crop_holds_a_fluid_s_gas_and_not_its_box),
        cmocka_unit_test(a_fluid_s_one_shot_lasts_until_its_smoke_cannot_be_seen),
        cmocka_unit_test(one_crop_holds_every_frame),
        cmocka_unit_test(the_crop_follows_the_host_s_space),
        cmocka_unit_test(what_cannot_be_seen_does_not_widen_the_crop),
        cmocka_unit_test(frames_and_aspects_that_make_no_sense_are_refused),
        cmocka_unit_test(ribbons_and_sprites_on_a_plane_are_framed_as_they_are_seen),
        cmocka_unit_test(a_null_argument_is_refused_by_name),
        cmocka_unit_test(the_crop_holds_a_sprite_however_it_is_shaped_and_turned),
        cmocka_unit_test(the_crop_holds_a_flame_s_light_and_not_its_cold_sprites),
        cmocka_unit_test(water_and_a_timeline_set_the_end),
        cmocka_unit_test(any_two_of_a_runs_numbers_give_the_third),
        cmocka_unit_test(frames_with_no_length_are_spread_over_a_one_shot),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_never_a_wrong_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
