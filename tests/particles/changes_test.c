// Sizes, angles and colors that each particle changes by amounts of its own.
#include "support/lists.h"

#define STILL ONE "'life': 2, 'speed': 0, "
#define SRGB(keys) "{'wick': 1, 'post': {'blending': 'srgb'}, 'layers': [{'type': 'particles', 'name': 'a', " keys "}]}"

static double degrees_at(const char *effect, double seconds)
{
    scene s = scene_at(effect, seconds);
    double degrees = 360 * scene_draw(&s, NULL)->batches->rotation[0];
    scene_end(&s);
    return degrees;
}

static wick_particle only_at(const char *effect, double seconds)
{
    scene s = scene_at(effect, seconds);
    assert_int_equal(s.count, 1);
    wick_particle only = s.particles[0];
    scene_end(&s);
    return only;
}

TEST(a_size_ends_where_it_was_told_whatever_it_began_as)
{
    const char *effect = LAYER("'bursts': [{'count': 500}], 'life': 2, 'size': {'min': 1, 'max': 3},"
                               "'size_change': {'to': {'min': 10, 'max': 20}}");
    scene young = scene_at(effect, 0), old = scene_at(effect, 1);
    double together = 0;
    for (size_t i = 0; i < young.count; i++) {
        double start = young.particles[i].size, end = 2 * old.particles[i].size - start;
        assert_true(end > 9.999 && end < 20.001);
        together += (start - 2) * (end - 15) / 500;
    }
    assert_near(together, 0, 0.25); // It would be 5 / 3 if one number chose both.
    scene_end(&young);
    scene_end(&old);
    assert_near(only_at(LAYER(STILL "'size': 2, 'size_change': {'by': 4}, 'size_over_life': [[0, 0.5]]"), 1).size, 2,
                1e-5);
    assert_near(only_at(LAYER(STILL "'size': 2, 'size_change': {'by': -9}"), 1).size, 0, 0);
}

static bool find_box(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)user, (void)error;
    static const uint8_t pixels[4 * 8 * 8];
    asset->image = (wick_image){name[0] - '0', name[2] - '0', pixels};
    return true;
}

static void assert_sides(const char *fit, double seconds, double width, double height)
{
    char text[512];
    (void)snprintf(
        text, sizeof text,
        "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"bursts\": [{\"count\": 1}], \"life\": 9, \"size\": 2,"
        "\"textures\": [\"8x2.png\", \"4x6.png\"], \"flipbook\": {\"fps\": 1, \"loop\": false}, %s}]}",
        fit);
    wick_load_def def = wick_default_load_def();
    def.assets.texture = find_box;
    scene s = scene_with(wick_effect_load_memory(text, strlen(text), &def, NULL), NULL, NULL);
    wick_world_advance(s.world, seconds);
    const wick_batch *batch = scene_draw(&s, NULL)->batches;
    assert_near(batch->size[0], width, 1e-5);
    assert_near(batch->height ? batch->height[0] : batch->size[0], height, 1e-5);
    scene_end(&s);
}

TEST(textures_keep_their_proportions_and_a_flipbook_can_stop)
{
    assert_sides("\"texture_fit\": \"square\"", 0.5, 2, 2);
    assert_sides("\"texture_fit\": \"width\"", 0.5, 2, 0.5);
    assert_sides("\"texture_fit\": \"width\"", 1.5, 2, 3);
    assert_sides("\"texture_fit\": \"widest\"", 2.5, 1, 1.5);
    assert_sides("\"height\": 1, \"height_change\": {\"to\": 10}", 3, 2, 4);
}

TEST(a_rotation_counts_from_the_screen_the_launch_or_the_heading)
{
#define THROWN                                                                                                         \
    ONE "'life': 2, 'angle': 45, 'speed': 1.41421356, 'rotation': 10, 'fields': [{'type': 'gravity', 'acceleration': " \
        "[0, -2, 0]}], "
    assert_near(degrees_at(LAYER(THROWN "'rotation_from': 'launch'"), 1), 55, 0.01);
    assert_near(degrees_at(LAYER(THROWN "'rotation_from': 'heading'"), 1), -35, 0.01);
    assert_near(degrees_at(LAYER(THROWN "'rotation_change': {'to': 410}"), 1), -150, 0.01);
    assert_near(degrees_at(LAYER(THROWN "'spin': 5, 'spin_acceleration': 40"), 1.5), 62.5, 0.01);
    assert_near(degrees_at(LAYER(STILL "'angle': 100, 'angle_change': {'by': 120}, 'rotation_from': 'heading'"), 1),
                160, 0.01);
}

TEST(colors_mix_as_light_or_as_stored_values)
{
#define FADING STILL "'color': '#ffffff', 'end_color': '#0000ff', 'color_over_life': [[0, '#ffffff'], [1, '#ffff00']]"
    wick_color light = only_at(LAYER(FADING), 1).color, stored = only_at(SRGB(FADING), 1).color;
    assert_true(fabs(light.r - 0.5) < 1e-4 && fabs(light.b - 0.5) < 1e-4);
    assert_true(fabs(stored.r - 0.21404) < 1e-4 && fabs(stored.b - 0.21404) < 1e-4);
    assert_near(only_at(LAYER(STILL "'alpha': 0.2, 'alpha_change': {'to': 1}, 'alpha_power': 2"), 1).color.a, 0.36,
                1e-5);
}

TEST(a_list_holds_stored_values_only_if_every_instance_blends_them)
{
    scene s = scene_at(SRGB(STILL "'color': '#808080', 'alpha': 0.5, 'blend': 'alpha'"), 1);
    assert_near(channel_in(scene_draw(&s, NULL)->batches, 0, 0), 0.5 * 128 / 255, 1e-3);
    scene_add(&s, LAYER("'rate': 0"), (wick_vec3){0}, 0);
    assert_near(channel_in(scene_draw(&s, NULL)->batches, 0, 0), 0.5 * 0.21586, 1e-3);
    scene_end(&s);
}

TEST(with_a_spread_each_channel_varies_on_its_own)
{
    scene s = scene_at(LAYER("'bursts': [{'count': 2000}], 'color': {'mean': '#ffff80', 'spread': '#808000'}"), 0.5);
    double both_full = 0, dimmest = 1;
    for (size_t i = 0; i < s.count; i++) {
        wick_color color = s.particles[i].color;
        both_full += (color.r > 0.9999f && color.g > 0.9999f) / 2000.0;
        dimmest = fmin(dimmest, color.g);
        assert_true(fabs(color.b - 0.21586) < 1e-4 && color.a == 1);
    }
    assert_near(both_full, 0.25, 0.04);
    assert_near(dimmest, 0.212, 0.005);
    scene_end(&s);
}

TEST(what_cannot_work_is_refused_by_name)
{
    static const char *const faults[][3] = {
        {"post.blending", "\"srgb\"", "the flame blend needs \"linear\""},
        {"a.height", "2", "has only its \"size\""},
        {"a.height_change.to", "2", "needs a \"height\""},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char assignment[64];
        wick_error error;
        (void)snprintf(assignment, sizeof assignment, "%s=%s", faults[i][0], faults[i][1]);
        wick_effect *effect = effect_from(LAYER("'blend': 'flame'"));
        assert_true(wick_effect_assign(effect, assignment, NULL, &error));
        assert_false(wick_effect_check(effect, &error));
        assert_contains(error.message, faults[i][2]);
        wick_effect_destroy(effect);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_ends_where_it_was_told_whatever_it_began_as),
        cmocka_unit_test(textures_keep_their_proportions_and_a_flipbook_can_stop),
        cmocka_unit_test(a_rotation_counts_from_the_screen_the_launch_or_the_heading),
        cmocka_unit_test(colors_mix_as_light_or_as_stored_values),
        cmocka_unit_test(a_list_holds_stored_values_only_if_every_instance_blends_them),
        cmocka_unit_test(with_a_spread_each_channel_varies_on_its_own),
        cmocka_unit_test(what_cannot_work_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
