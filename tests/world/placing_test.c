// Turning and scaling instances, and layers that move with them.
#include "support/scene.h"

#define JET "'rate': 100, 'life': 9, 'direction': [1, 0, 0], 'speed': 2, "
#define STIRRED                                                                                                        \
    JET "'position': [0.3, 0.1, 0], 'spread': 20, 'shape': {'type': 'box', 'size': [0.1, 0.2, 0.3]}, 'orbit': 20, "    \
        "'acceleration': {'y': {'min': 0, 'max': 1}}, 'size': {'min': 0.1, 'max': 0.2}, 'fields': ["                   \
        "{'type': 'attractor', 'position': [1, 1, 0]}, {'type': 'vortex', 'axis': [0, 1, 0]},"                         \
        "{'type': 'turbulence', 'position': [0, 2, 0]},"

static const wick_vec3 z_axis = {0, 0, 1};

static scene placed(const char *text, float degrees, float scale)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.rotation = wick_rotation(z_axis, degrees);
    def.scale = scale;
    scene s = scene_with(effect_from(text), NULL, &def);
    scene_run(&s, 1, 50);
    scene_read(&s, "a");
    return s;
}

TEST(scaling_keeps_the_shape)
{
    const char *text = LAYER(STIRRED "{'type': 'gravity'}]");
    scene small = placed(text, 0, 1), large = placed(text, 0, 2);
    assert_int_equal(large.count, 101);
    assert_int_equal(small.count, large.count);
    const wick_batch *a = wick_view_draw(small.view, small.world, NULL)->batches;
    const wick_batch *b = wick_view_draw(large.view, large.world, NULL)->batches;
    for (size_t i = 0; i < small.count; i++) {
        wick_vec3 p = small.particles[i].position;
        assert_vec3_near(large.particles[i].position, 2 * p.x, 2 * p.y, 2 * p.z, 1e-5);
        assert_near(large.particles[i].age, small.particles[i].age, 0);
        assert_near(b->y[i], 2 * a->y[i], 1e-5);
        assert_near(b->size[i], 2 * a->size[i], 1e-6);
    }
    scene_end(&small);
    scene_end(&large);
}

TEST(a_running_instance_is_scaled_about_its_emitter)
{
    scene s = scene_of(LAYER(JET "'size': 1"));
    wick_world_update(s.world, 0);
    wick_teleport(s.world, s.id, (wick_vec3){0, 5, 0});
    scene_run(&s, 1, 50);
    wick_scale(s.world, s.id, 3);
    wick_scale(s.world, s.id, NAN);
    wick_scale(s.world, s.id, 0);
    scene_run(&s, 0.5, 50);
    const wick_particle *p = scene_read(&s, "a");
    assert_vec3_near(p[1].position, 3 * 2 * 1.49, 5, 0, 1e-4);
    assert_vec3_near(p[s.count - 1].position, 0, 5, 0, 1e-4);
    assert_near(p[1].size, 3, 1e-6);
    scene_end(&s);
}

TEST(turning_turns_all_of_the_effect)
{
    const char *text = LAYER(STIRRED "{'type': 'gravity', 'space': 'effect'}, {'type': 'buoyancy', 'space': 'effect'},"
                                     "{'type': 'wind', 'space': 'effect', 'gust': 1}]");
    scene plain = placed(text, 0, 1), turned = placed(text, 90, 1);
    assert_int_equal(plain.count, turned.count);
    for (size_t i = 0; i < plain.count; i++) {
        wick_vec3 p = plain.particles[i].position;
        assert_vec3_near(turned.particles[i].position, -p.y, p.x, p.z, 2e-4);
    }
    scene_end(&plain);
    scene_end(&turned);
}

TEST(the_worlds_gravity_and_buoyancy_do_not_turn)
{
    const char *texts[] = {LAYER(JET "'fields': [{'type': 'gravity'}, {'type': 'buoyancy', 'strength': 1.81}]"),
                           LAYER(JET "'fields': [{'type': 'gravity'}, {'type': 'buoyancy', 'strength': 1.81}],"
                                     "'space': 'local'")};
    for (int i = 0; i < 2; i++) {
        scene s = placed(texts[i], 90, 1);
        assert_vec3_near(s.particles[0].position, 0, 2 - 4, 0, 1e-4);
        scene_end(&s);
    }
}

TEST(a_turn_is_spread_over_its_update)
{
    scene s = scene_of(LAYER(JET "'size': 1"));
    wick_world_update(s.world, 0);
    wick_rotate(s.world, s.id, wick_rotation(z_axis, 40 - 360));
    wick_rotate(s.world, s.id, (wick_quat){0});
    wick_rotate(s.world, s.id, (wick_quat){NAN, 0, 0, 1});
    wick_world_update(s.world, 0.4);
    const wick_particle *p = scene_read(&s, "a");
    assert_int_equal(s.count, 41);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(atan2f(p[i].velocity.y, p[i].velocity.x) * 180 / M_PI, (double)i, 0.1);
    }
    scene_end(&s);
}

TEST(a_rotation_means_the_same_in_every_space)
{
    for (int i = 0; i < 8; i++) {
        wick_world_def def = wick_default_world_def();
        def.space = (wick_space){(wick_axis)(i / 2), i % 2, 10};
        scene s = scene_with(effect_from(LAYER(ONE "'direction': [1, 0, 0], 'life': 2")), &def, NULL);
        wick_rotate(s.world, s.id, wick_rotation((wick_vec3){1, 1, 1}, 120));
        wick_world_update(s.world, 1);
        const wick_batch *batch = wick_view_draw(s.view, s.world, NULL)->batches;
        assert_vec3_near(((wick_vec3){batch->x[0], batch->y[0], batch->z[0]}), 0, 10, 0, 1e-4);
        scene_end(&s);
    }
}

TEST(a_local_layer_goes_along_and_its_children_stay_behind)
{
    scene s = scene_of(LAYERS(ONE "'space': 'local', 'position': [1, 0, 0], 'speed': 0, 'life': 9",
                              "'on': 'a', 'rate': 10, 'speed': 0, 'life': 9"));
    wick_world_update(s.world, 0);
    wick_move(s.world, s.id, (wick_vec3){0, 0, 10});
    wick_world_update(s.world, 1);
    wick_rotate(s.world, s.id, wick_rotation(z_axis, 90));
    wick_world_update(s.world, 0.05);
    assert_vec3_near(scene_read(&s, "a")->position, 0, 1, 10, 1e-5);
    const wick_particle *p = scene_read(&s, "b");
    assert_int_equal(s.count, 11);
    for (size_t i = 0; i < s.count; i++) {
        assert_vec3_near(p[i].position, 1, 0, (double)i, 1e-5);
    }
    scene_end(&s);
}

TEST(a_swung_emitter_flings_what_inherits_its_velocity)
{
    scene s = scene_of(LAYER("'rate': 60, 'position': [1, 0, 0], 'speed': 0, 'inherit_velocity': 1, 'start': 0.1"));
    for (int frame = 0; frame < 30; frame++) {
        wick_rotate(s.world, s.id, wick_rotation(z_axis, 6.0f * (float)frame));
        wick_world_update(s.world, 1.0 / 60);
    }
    const wick_particle *p = scene_read(&s, "a");
    assert_true(s.count > 20 && p->velocity.y > 0);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(hypotf(p[i].velocity.x, p[i].velocity.y), 2 * M_PI, 1e-3);
    }
    scene_end(&s);
}

TEST(a_local_layer_follows_while_paused_and_its_ribbon_survives_jumps)
{
    scene s = scene_of(LAYER(JET "'space': 'local', 'draw': 'ribbon'"));
    for (int frame = 0; frame < 10; frame++) {
        wick_teleport(s.world, s.id, (wick_vec3){0, (float)frame, 0});
        wick_world_update(s.world, 0.01);
    }
    assert_true(wick_view_draw(s.view, s.world, NULL)->sprite_count >= 11);
    wick_pause(s.world, s.id);
    wick_move(s.world, s.id, (wick_vec3){5, 0, 0});
    wick_rotate(s.world, s.id, wick_rotation(z_axis, 90));
    wick_world_update(s.world, 0.01);
    assert_vec3_near(scene_read(&s, "a")->position, 5, 0.2, 0, 1e-5);
    scene_end(&s);
}

TEST(a_shape_turns_with_its_normals)
{
    scene s = placed(LAYER("'shape': {'type': 'disc', 'rotation': [90, 0, 0]}, 'launch': 'normal', 'life': 9"), 0, 1);
    for (size_t i = 0; i < s.count; i++) {
        assert_vec3_near(s.particles[i].velocity, 0, 0, 1, 1e-6);
        assert_near(s.particles[i].position.z, s.particles[i].age, 1e-5);
    }
    assert_true(s.count > 40 && fabsf(s.particles[0].position.y) > 0.01f);
    scene_end(&s);
}

TEST(a_grid_turns_and_scales)
{
    scene s = placed("{'layers': [{'type': 'heat', 'name': 'a', 'width': 16, 'height': 16}]}", 90, 2);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 0, 9}, (wick_vec3){0}, 60);
    const wick_grid *grid = wick_view_draw(s.view, s.world, &camera)->batches->grid;
    assert_vec3_near(grid->corner, -2, -1, 0, 1e-5);
    assert_vec3_near(grid->across, 0, 2, 0, 1e-5);
    assert_vec3_near(grid->down, 2, 0, 0, 1e-5);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaling_keeps_the_shape),
        cmocka_unit_test(a_running_instance_is_scaled_about_its_emitter),
        cmocka_unit_test(turning_turns_all_of_the_effect),
        cmocka_unit_test(the_worlds_gravity_and_buoyancy_do_not_turn),
        cmocka_unit_test(a_turn_is_spread_over_its_update),
        cmocka_unit_test(a_rotation_means_the_same_in_every_space),
        cmocka_unit_test(a_local_layer_goes_along_and_its_children_stay_behind),
        cmocka_unit_test(a_swung_emitter_flings_what_inherits_its_velocity),
        cmocka_unit_test(a_local_layer_follows_while_paused_and_its_ribbon_survives_jumps),
        cmocka_unit_test(a_shape_turns_with_its_normals),
        cmocka_unit_test(a_grid_turns_and_scales),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
