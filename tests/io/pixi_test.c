// PixiJS configs, against paths worked out by hand. They are written with ' for ", as effect_from wants them.
#include "support/folder.h"
#include "support/scene.h"

// One particle at time 0, which lives for 2 seconds.
#define LONE "'lifetime': {'min': 2, 'max': 2}, 'frequency': 10, "
#define OLD(keys) "{" LONE keys "}"
#define NEW(behaviors) "{" LONE "'behaviors': [" behaviors "]}"
#define DO(type, config) "{'type': '" type "', 'config': {" config "}}"
#define WAVES(keys) "{'lifetime': {'min': 9, 'max': 9}, " keys "}"

static scene run(const char *config, double seconds)
{
    scene made = scene_of(config);
    wick_world_advance(made.world, seconds);
    scene_read(&made, NULL);
    return made;
}

static size_t count_at(const char *config, double seconds)
{
    scene made = run(config, seconds);
    scene_end(&made);
    return made.count;
}

static wick_particle lone_at(const char *config, double seconds)
{
    scene made = run(config, seconds);
    assert_int_equal(made.count, 1);
    wick_particle particle = made.particles[0];
    scene_end(&made);
    return particle;
}

// Counter-clockwise, from -180 to 180.
static double degrees_at(const char *config, double seconds)
{
    scene made = run(config, seconds);
    const wick_draw_list *list = wick_view_draw(made.view, made.world, NULL);
    assert_int_equal(list->batch_count, 1);
    double degrees = list->batches[0].rotation ? 360 * list->batches[0].rotation[0] : 0;
    scene_end(&made);
    return degrees;
}

static void assert_setting(const char *config, const char *part)
{
    wick_effect *effect = effect_from(config);
    char *json = wick_effect_to_json(effect, NULL, NULL);
    assert_non_null(json);
    assert_contains(json, part);
    assert_false(wick_effect_warning(effect, NULL));
    wick_json_destroy(json);
    wick_effect_destroy(effect);
}

static void assert_noted(const char *config, const char *key)
{
    wick_effect *effect = effect_from(config);
    wick_error warning;
    assert_true(wick_effect_warning(effect, &warning));
    assert_contains(warning.message, key);
    wick_effect_destroy(effect);
}

static void assert_refused(const char *text, const char *cause)
{
    wick_error error;
    assert_null(wick_effect_load_memory(text, strlen(text), NULL, &error));
    assert_contains(error.message, cause);
}

TEST(y_points_down_and_angles_run_clockwise)
{
    const char *config = OLD("'pos': {'x': 5, 'y': 20}, 'speed': {'start': 100, 'end': 100}, "
                             "'startRotation': {'min': 30, 'max': 30}, 'rotationSpeed': {'min': 40, 'max': 40}");
    assert_vec3_near(lone_at(config, 1).position, 5 + 86.6, -20 - 50, 0, 0.1);
    assert_near(degrees_at(config, 1), -70, 0.1);
}

TEST(speed_follows_its_curve)
{
    assert_vec3_near(lone_at(OLD("'speed': {'start': 200, 'end': 0}"), 1).position, 150, 0, 0, 1);
    assert_vec3_near(lone_at(OLD("'speed': {'start': -50, 'end': -50}"), 1).position, -50, 0, 0, 0.1);
    // The runtime loses the direction of a particle at rest.
    assert_vec3_near(lone_at(OLD("'speed': {'start': 0, 'end': 200}"), 1).position, 0, 0, 0, 0);
}

#define THROWN                                                                                                         \
    "'speed': {'start': 100, 'end': 900}, 'acceleration': {'x': 0, 'y': 200}, 'startRotation': {'min': 315, 'max': "   \
    "315}"

TEST(acceleration_is_on_the_screens_axes_and_turns_the_sprite)
{
    assert_vec3_near(lone_at(OLD(THROWN), 1).position, 70.7, 70.7 - 100, 0, 0.2);
    assert_near(degrees_at(OLD(THROWN), 1), -61.3, 1);
    assert_near(degrees_at(OLD(THROWN ", 'noRotation': true"), 1), 0, 0.1);
    assert_near(degrees_at(OLD(THROWN ", 'rotationSpeed': {'min': 10, 'max': 10}"), 1), 35, 0.1);
    assert_near(lone_at(OLD("'acceleration': {'x': 1000}, 'maxSpeed': 50"), 1).velocity.x, 50, 0.1);
}

#define SPUN DO("rotation", "'minStart': 90, 'maxStart': 90, 'minSpeed': 10, 'maxSpeed': 10, 'accel': 40")

TEST(spin_does_not_steer)
{
    const char *config =
        NEW(DO("noRotation", "'rotation': 5") "," DO("moveSpeedStatic", "'min': 8, 'max': 8") "," SPUN);
    assert_vec3_near(lone_at(config, 1).position, 0, -8, 0, 0.01);
    assert_near(degrees_at(config, 1), -(5 + 10 + 20), 0.1);
}

TEST(a_burst_fans_out_clockwise_from_its_start)
{
    scene made = run("{" LONE "'particlesPerWave': 3, 'behaviors': ["                   //
                     DO("spawnBurst", "'start': 90, 'spacing': 90, 'distance': 10") "," //
                     DO("moveSpeedStatic", "'min': 20, 'max': 20") "]}",
                     1);
    assert_int_equal(made.count, 3);
    assert_vec3_near(made.particles[0].position, 0, -30, 0, 0.01);
    assert_vec3_near(made.particles[1].position, -30, 0, 0, 0.01);
    assert_vec3_near(made.particles[2].position, 0, 30, 0, 0.01);
    scene_end(&made);
}

TEST(waves_are_counted_as_the_runtime_does)
{
    assert_int_equal(count_at(WAVES("'frequency': 0.1, 'emitterLifetime': 0.31"), 2), 3);
    assert_int_equal(count_at(WAVES("'frequency': 0.1, 'emitterLifetime': 0.3, 'particlesPerWave': 4"), 2), 8);
    assert_int_equal(count_at(WAVES("'frequency': 0.1, 'emitterLifetime': 1"), 2), 10);
    assert_int_equal(count_at(WAVES("'frequency': 0.1, 'emitterLifetime': 0.1"), 2), 0);
    assert_int_equal(count_at(WAVES("'frequency': 0.0001, 'emitterLifetime': 0.00035, 'particlesPerWave': 5"), 2), 15);
    assert_int_equal(count_at(WAVES("'frequency': 0, 'emitterLifetime': 0"), 2.5), 3);
    assert_int_equal(count_at(WAVES("'frequency': 1e-300"), 1), 1000);
    assert_int_equal(count_at(WAVES("'frequency': 1e300, 'particlesPerWave': 1e300, 'maxParticles': 7"), 1), 7);
    assert_int_equal(count_at(WAVES("'frequency': '0.1', 'emitterLifetime': 1e9"), 0.95), 10);
    assert_int_equal(count_at(WAVES("'frequency': 0.1, 'emitterLifetime': 0.15, 'particlesPerWave': 4"), 2), 4);
    assert_setting(WAVES("'frequency': 0.01, 'emitterLifetime': 20000.005, 'particlesPerWave': 2"),
                   "\"duration\": 20000");
    assert_between(count_at(WAVES("'frequency': 0.001, 'spawnChance': 0.25"), 1), 200, 300);
}

TEST(a_rectangle_starts_at_its_corner)
{
    scene made =
        run(OLD("'particlesPerWave': 99, 'spawnType': 'rect', 'spawnRect': {'x': 9, 'y': 9, 'w': 4, 'h': -2}"), 1);
    assert_int_equal(made.count, 99);
    for (size_t i = 0; i < made.count; i++) {
        assert_near(made.particles[i].position.x, 11, 2.001);
        assert_near(made.particles[i].position.y, -8, 1.001);
    }
    scene_end(&made);
}

TEST(a_ring_is_even_in_radius_and_launches_outward)
{
    scene made = run(OLD("'particlesPerWave': 1000, 'spawnType': 'ring', 'speed': {'start': 100, 'end': 100}, "
                         "'spawnCircle': {'x': 0, 'y': 0, 'r': 90, 'minR': 10}"),
                     1);
    double sum = 0;
    for (size_t i = 0; i < made.count; i++) {
        double radius = hypotf(made.particles[i].position.x, made.particles[i].position.y);
        assert_near(radius, 150, 40.01);
        sum += radius;
    }
    assert_near(sum / 1000, 150, 3);
    scene_end(&made);
}

TEST(the_pieces_of_a_chain_share_the_births_by_length)
{
    scene made =
        run(WAVES("'frequency': 0.01, 'emitterLifetime': 1.005, 'spawnType': 'polygonalChain', 'spawnPolygon': "
                  "[[{'x': 0, 'y': 5}, {'x': 30, 'y': 5}], [], [{'x': 0, 'y': -5}, {'x': 10, 'y': -5}]]"),
            2);
    int below = 0;
    for (size_t i = 0; i < made.count; i++) {
        assert_near(fabsf(made.particles[i].position.y), 5, 0.001);
        below += made.particles[i].position.y < 0;
    }
    assert_int_equal(made.count, 100);
    assert_int_equal(below, 75);
    scene_end(&made);
}

#define STAIRS "'list': [{'time': 0, 'value': 1}, {'time': 0.4, 'value': 0.6}, {'time': 1, 'value': 0}]"
#define SQUARE "'ease': [{'s': 0, 'cp': 0, 'e': 1}]"

TEST(curves_are_stepped_eased_and_clamped)
{
    assert_near(lone_at(OLD("'alpha': {" STAIRS "}"), 1).color.a, 0.5, 0.001);
    assert_near(lone_at(OLD("'alpha': {" STAIRS ", 'isStepped': true}"), 0.79).color.a, 1, 0.001);
    assert_near(lone_at(OLD("'alpha': {" STAIRS ", 'isStepped': true}"), 0.81).color.a, 0.6, 0.001);
    assert_near(lone_at(OLD("'alpha': {" STAIRS "}, " SQUARE), 1).color.a, 0.75, 0.005);
    assert_near(lone_at(OLD("'alpha': {" STAIRS ", " SQUARE "}, " SQUARE), 1).color.a, 0.9375, 0.005);
    assert_near(lone_at(OLD("'alpha': {'start': 2, 'end': 0}"), 1.5).color.a, 0.5, 0.001);
    const char *two_keys =
        "{" LONE "'alpha': {'isStepped': true, 'list': [{'time': 0, 'value': 1}, {'time': 1, 'value': 0}]}}";
    assert_near(lone_at(two_keys, 1).color.a, 0.5, 0.001);
}

TEST(colors_blending_and_order_are_kept)
{
    assert_setting(OLD("'color': {'start': '0x80FF8000', 'end': '#0000ff'}"), "[[0, \"#ff8000\"], [1, \"#0000ff\"]]");
    assert_setting(NEW(DO("colorStatic", "'color': '123456'")), "\"color\": \"#123456\"");
    assert_setting(OLD("'blendMode': 'SCREEN npm'"), "\"blend\": \"screen\"");
    assert_setting(OLD("'addAtBack': true"), "\"sort\": \"reverse\"");
}

#define FRAMES "'textures': ['wide.pgm', {'texture': 'narrow.pgm', 'count': 2}]"

TEST(size_is_the_scale_times_the_textures_width)
{
    assert_near(lone_at(OLD("'scale': {'start': 1, 'end': 3}"), 1).size, 2 * 44, 0.01);
    const char *config = NEW(DO("scaleStatic", "'min': 3, 'max': 3") "," DO("textureSingle", "'texture': 'wide.pgm'"));
    assert_near(lone_at(config, 1).size, 3 * 8, 0.01);
    assert_setting(config, "\"texture_fit\": \"width\"");
    assert_setting(NEW(DO("textureRandom", "'textures': ['narrow.pgm', 'wide.pgm']")), "\"texture_fit\": \"widest\"");
}

TEST(animations_become_flipbooks)
{
    const char *single = NEW(DO("animatedSingle", "'anim': {'framerate': 0, " FRAMES "}"));
    assert_setting(single, "[\"wide.pgm\", \"narrow.pgm\", \"narrow.pgm\"]");
    assert_setting(single, "\"flipbook\": {\"fps\": 60, \"loop\": false}");
    assert_setting(NEW(DO("animatedSingle", "'anim': {'framerate': 12, " FRAMES "}")), "\"fps\": 12");
    assert_setting(NEW(DO("animatedSingle", "'anim': {'framerate': -1, " FRAMES "}")), "\"flipbook\": {}");

    scene made = run(WAVES("'frequency': 0.1, 'emitterLifetime': 0.55, 'behaviors': [" //
                           DO("animatedRandom", "'anims': [{" FRAMES "}, {" FRAMES "}]") "]"),
                     1);
    assert_int_equal(made.count, 5);
    scene_read(&made, "particles_2");
    assert_int_equal(made.count, 2);
    assert_near(made.particles[0].age, 0.9, 0.001);
    scene_end(&made);
}

TEST(what_is_not_carried_over_is_noted_by_key)
{
    assert_noted(NEW(DO("movePath", "'path': 'sin(x)', 'speed': {'start': 0, 'end': 9}")), "movePath");
    assert_noted(OLD("'extraData': {'path': 'x'}"), "extraData.path");
    assert_noted(NEW(DO("wobble", "")), "wobble");
    assert_noted(NEW(SPUN "," DO("rotationStatic", "'min': 0, 'max': 0")), "rotationStatic");
    assert_noted(OLD("'spawnType': 'sphere'"), "spawnType");
    assert_noted(OLD("'emitterLifetime': 5"), "emitterLifetime");
    assert_noted(NEW(DO("textureOrdered", "'textures': ['narrow.pgm', 'wide.pgm']")), "textureOrdered");
    assert_noted(NEW(DO("animatedSingle", "'anim': {'textures': [{'texture': 'wide.pgm', 'count': 1e6}]}")),
                 "textures");
    assert_noted(NEW(DO("scaleStatic", "'min': -1, 'max': 2")), "sprites are not turned over");
    assert_noted("{" LONE "'particlesPerWave': 3, 'spawnChance': 0.5, 'behaviors': [" //
                 DO("spawnBurst", "'spacing': 90") "]}",
                 "a burst has gaps");
    assert_noted("{" LONE "'particlesPerWave': 3, 'behaviors': [" DO("spawnBurst", "'spacing': 90") "," //
                 DO("animatedRandom", "'anims': [{" FRAMES "}, {" FRAMES "}]") "]}",
                 "its directions are filled at random");
    assert_noted(OLD("'blendMode': 'erase'"), "blendMode");
    assert_noted(OLD("'speed': {'start': 9, 'end': -9}"), "speed");
}

TEST(text_from_javascript_loads)
{
    const char *text =
        "// It's a spark.\n{lifetime: {min: .5, 'max': .5,}, /* a: */ name: 'say \"it\\'s\"', frequency: 9};\n";
    scene made = scene_with(wick_effect_load_memory(text, strlen(text), NULL, NULL), NULL, NULL);
    wick_world_advance(made.world, 0.1);
    assert_near(scene_read(&made, NULL)->life, 0.5, 0);
    scene_end(&made);
}

TEST(bad_configs_are_refused_with_their_line_and_key)
{
    assert_refused("{behaviors: []}", "lifetime: it is missing");
    assert_refused("{lifetime: {min: -1, max: 0}}", "lifetime: no particle would live");
    assert_refused("{lifetime: {min: 1,\nmax: 1e300}}", ":2: lifetime.max: it is out of range");
    assert_refused("{lifetime: {min: NaN, max: 1}}", "lifetime.min: it is not a number");
    assert_refused("{lifetime: {min: 1, max: 1}, color: {start: 'red', end: 'red'}}", "color.start: \"red\" is not");
    assert_refused("{lifetime: {min: 1, max: 1}, alpha: {list: []}}", "value: it is missing");
    assert_refused("{lifetime: {min: 1, max: 1}, behaviors: 3}", "behaviors: expected a list");
    assert_refused("{lifetime: {min: 1, max: 1}, scale: {start: 1e6, end: 1}}", "scale: it makes sprites over");
    assert_refused(
        "{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureSingle', config: {texture: 'gone.png?v=2'}}]}",
        ":1: the texture \"gone.png\" is missing");
    assert_refused("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureSingle', config: {}}]}",
                   "texture: it is missing");
    assert_refused("{lifetime: {min: 'long', max: 1}}", "lifetime.min: expected a number");
    assert_refused("{lifetime: {min: 1, max: 1}, color: {start: '123', end: '123'}}", "color.start: \"123\" is not");
    assert_refused("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureSingle', config: {texture: "
                   "'data:image/png;base64,'}}]}",
                   "the data URL holds no image");
    assert_refused("{lifetime: {min: 1, max: 1} /* open", "never closed");
    assert_refused("{lifetime: {min: 1; max: 1}}", "not valid JSON");
    assert_refused("{lifetime: {min: 1, max: 1}, name: 'a\\", "cut short");
    assert_refused("{lifetime: {min: 1, max: .", "not valid JSON");
    assert_refused("{lifetime: {min: 1, ", "cut short");
}

TEST(effects_and_atlases_are_not_taken_for_emitters)
{
    assert_refused("{\"lifetime\": {\"min\": 1, \"max\": 1}, \"wick\": 1, \"layers\": []}", "lifetime: unknown");
    assert_refused("{\"frames\": {\"lifetime\": {}}, \"meta\": {\"app\": \"lifetime\"}}", "frames: unknown");
}

static int write_textures(void **state)
{
    int status = enter_shared_folder(state);
    if (status == 0) {
        write_file("wide.pgm", "P5 8 2 255\nzzzzzzzzzzzzzzzz");
        write_file("narrow.pgm", "P5 2 2 255\nzzzz");
    }
    return status;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(y_points_down_and_angles_run_clockwise),
        cmocka_unit_test(speed_follows_its_curve),
        cmocka_unit_test(acceleration_is_on_the_screens_axes_and_turns_the_sprite),
        cmocka_unit_test(spin_does_not_steer),
        cmocka_unit_test(a_burst_fans_out_clockwise_from_its_start),
        cmocka_unit_test(waves_are_counted_as_the_runtime_does),
        cmocka_unit_test(a_rectangle_starts_at_its_corner),
        cmocka_unit_test(a_ring_is_even_in_radius_and_launches_outward),
        cmocka_unit_test(the_pieces_of_a_chain_share_the_births_by_length),
        cmocka_unit_test(curves_are_stepped_eased_and_clamped),
        cmocka_unit_test(colors_blending_and_order_are_kept),
        cmocka_unit_test(size_is_the_scale_times_the_textures_width),
        cmocka_unit_test(animations_become_flipbooks),
        cmocka_unit_test(what_is_not_carried_over_is_noted_by_key),
        cmocka_unit_test(text_from_javascript_loads),
        cmocka_unit_test(bad_configs_are_refused_with_their_line_and_key),
        cmocka_unit_test(effects_and_atlases_are_not_taken_for_emitters),
    };
    return cmocka_run_group_tests(tests, write_textures, remove_shared_folder);
}
