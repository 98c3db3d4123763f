// Lights, for the host and on the effect's own layers.
#include "support/lists.h"

#define LIT(light, keys)                                                                                               \
    "{'wick': 1, 'lights': [{" light "}], 'layers': [{'type': 'particles', 'name': 'a', " keys "}]}"

TEST(a_light_moves_turns_and_grows_with_its_instance)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.user = 7;
    scene s = scene_with(
        effect_from(LIT("'position': [1, 0, 0], 'color': '#ff0000', 'intensity': 3, 'radius': 2", "'rate': 9")), NULL,
        &def);
    assert_int_equal(scene_draw(&s, NULL)->light_count, 0);
    wick_move(s.world, s.id, (wick_vec3){50, 0, 0});
    wick_rotate(s.world, s.id, wick_rotation((wick_vec3){0, 0, 1}, 90));
    wick_scale(s.world, s.id, 2);
    wick_world_update(s.world, 0.1);
    const wick_light *light = scene_draw(&s, NULL)->lights;
    assert_vec3_near(light->position, 50, 2, 0, 1e-5);
    assert_vec3_near(light->color, 3, 0, 0, 1e-6);
    assert_near(light->radius, 4, 0);
    assert_int_equal(light->user, 7);

    wick_camera reached = wick_camera_rectangle(53, 0, 2, 2), beyond = wick_camera_rectangle(55, 0, 2, 2);
    assert_int_equal(scene_draw(&s, &reached)->light_count, 1);
    assert_int_equal(scene_draw(&s, &beyond)->light_count, 0);
    scene_end(&s);
}

TEST(flicker_is_smooth_and_repeats_with_a_loop)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.period = 2;
    scene s =
        scene_with(effect_from(LIT("'intensity': {'mean': 5, 'sigma': 1, 'speed': 9.3}", "'rate': 9")), NULL, &def);
    float levels[800];
    double variance = 0;
    for (int i = 0; i < 800; i++) {
        wick_world_update(s.world, 0.005);
        levels[i] = scene_draw(&s, NULL)->lights->color.x;
        assert_near(levels[i], levels[i >= 400 ? i - 400 : i], 0);
        assert_near(levels[i], levels[i > 0 ? i - 1 : i], 0.4);
        variance += (levels[i] - 5) * (levels[i] - 5) / 800;
    }
    assert_near(sqrt(variance), 1, 0.4);
    scene_end(&s);
}

TEST(a_light_dies_down_with_the_fire_and_not_with_its_smoke)
{
    scene s = scene_at(LIT("", "'rate': 500}, {'type': 'particles', 'blend': 'alpha', 'life': 9"), 2);
    wick_stop(s.world, s.id);
    assert_near(scene_draw(&s, NULL)->lights->color.x, 1, 0.01);
    wick_world_advance(s.world, 0.5);
    assert_near(scene_draw(&s, NULL)->lights->color.x, 0.25, 0.01);
    wick_world_advance(s.world, 0.51);
    assert_int_equal(scene_draw(&s, NULL)->light_count, 0);
    assert_false(wick_is_finished(s.world, s.id));
    scene_end(&s);
}

TEST(carried_lights_fade_with_their_carriers_up_to_a_limit)
{
    scene s = scene_at(
        LIT("'on': 'a', 'position': [1, 0, 0]", "'visible': false, 'rate': 4, 'alpha_over_life': [[0, 1], [1, 0]]"),
        0.6);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->light_count, 3);
    assert_vec3_near(list->lights[1].position, 1, 0.35, 0, 1e-5);
    assert_near(list->lights[1].color.y, 0.65, 1e-5);
    assert_true(wick_emit(s.world, s.id, "a", 2 * WICK_MAX_LIGHT_CARRIERS, NULL, NULL));
    wick_world_update(s.world, 0.1);
    assert_int_equal(scene_draw(&s, NULL)->light_count, WICK_MAX_LIGHT_CARRIERS);
    scene_end(&s);
}

TEST(a_lit_layer_takes_its_own_instances_light)
{
    scene s = scene_at(LIT("'color': '#ff0000', 'intensity': 8, 'radius': 2",
                           "'rate': 1, 'life': 9, 'lit': 0.5, 'alpha': 0.5, 'blend': 'alpha'"),
                       0);
    scene_add(&s, "{'wick': 1, 'lights': [{}], 'layers': [{'type': 'particles', 'visible': false}]}", (wick_vec3){0},
              -1);
    wick_world_advance(s.world, 3);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->light_count, 2);
    assert_near(channel_in(list->batches, 0, 0), 0.5, 0);
    assert_near(channel_in(list->batches, 2, 0), 0.5 * (1 + 4 * 0.75 * 0.75), 2e-3);
    assert_near(channel_in(list->batches, 2, 1), 0.5, 0);
    assert_near(channel_in(list->batches, 2, 3), 0.5, 0);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_moves_turns_and_grows_with_its_instance),
        cmocka_unit_test(flicker_is_smooth_and_repeats_with_a_loop),
        cmocka_unit_test(a_light_dies_down_with_the_fire_and_not_with_its_smoke),
        cmocka_unit_test(carried_lights_fade_with_their_carriers_up_to_a_limit),
        cmocka_unit_test(a_lit_layer_takes_its_own_instances_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
