// Motion that is the particle's own, and not a field's.
#include "support/scene.h"

#define LONG ONE "'life': 2, "

TEST(each_particle_keeps_its_own_acceleration)
{
    scene s = scene_at(LAYER("'bursts': [{'count': 2000}], 'life': 9, 'speed': 0, "
                             "'acceleration': {'x': {'min': -4, 'max': 4}, 'y': 3, 'z': {'mean': 0, 'sigma': 1}}"),
                       1);
    double squares = 0, products = 0;
    for (size_t i = 0; i < s.count; i++) {
        wick_vec3 v = s.particles[i].velocity;
        assert_vec3_near(s.particles[i].position, v.x / 2, 1.5, v.z / 2, 1e-4);
        squares += v.x * v.x / 2000;
        products += v.x * v.z / 2000;
    }
    assert_near(squares, 16.0 / 3, 0.4);
    assert_near(products, 0, 0.2);
    scene_end(&s);
}

TEST(the_speed_curve_scales_the_way_and_can_rest)
{
    const char *text = LAYER(LONG "'speed': 3, 'speed_over_life': [[0, 1], [0.25, 0], [0.5, 0], [1, 2]]");
    const double times[] = {0.5, 0.9, 1.5, 1.99}, heights[] = {0.75, 0.75, 1.5, 0.75 + 3 * 0.99 * 0.99};
    for (int i = 0; i < 4; i++) {
        scene s = scene_at(text, times[i]);
        assert_near(s.particles->position.y, heights[i], 1e-3);
        assert_true(i != 1 || s.particles->velocity.y == 0);
        scene_end(&s);
    }
}

TEST(nothing_passes_the_speed_limit)
{
    scene s = scene_at(LAYER(LONG "'speed': 0, 'speed_limit': 2, 'fields': [{'type': 'gravity', "
                                  "'acceleration': [0, -10, 0]}]"),
                       1.005);
    assert_vec3_near(s.particles->velocity, 0, -2, 0, 1e-6);
    assert_near(s.particles->position.y, -0.2 - 2 * 0.805, 1e-4);
    scene_end(&s);
    s = scene_at(LAYERS(LONG "'speed': 50, 'speed_limit': 0", LONG "'speed': 0, 'speed_limit': 0"), 1);
    assert_vec3_near(scene_read(&s, "a")->position, 0, 0, 0, 0);
    assert_vec3_near(scene_read(&s, "b")->position, 0, 0, 0, 0);
    scene_end(&s);
}

TEST(an_orbit_keeps_its_radius_and_its_pace)
{
#define ORBITER                                                                                                        \
    ONE "'life': 999, 'position': [5, 0, 0], 'shape': {'type': 'line', 'from': [1, 0, 0], 'to': [1, 0, 0]}, "
    scene s = scene_at(LAYER(ORBITER "'speed': 0.5, 'orbit': 90"), 101);
    assert_vec3_near(s.particles->position, 5, 50.5, -1, 5e-3);
    assert_vec3_near(s.particles->velocity, -M_PI / 2, 0.5, 0, 0.03);
    scene_end(&s);
    s = scene_at(LAYER(ORBITER "'speed': 0, 'orbit': 3690"), 1);
    assert_vec3_near(s.particles->position, 5, 0, -1, 1e-4);
    scene_end(&s);
    s = scene_at("{'planar': true, 'layers': [{'type': 'particles', 'name': 'a', " ORBITER
                 "'direction': [1, 0, 0], 'orbit': 90}]}",
                 1);
    assert_vec3_near(s.particles->position, 5, 2, 0, 1e-4);
    scene_end(&s);
}

TEST(steering_that_begins_in_flight_moves_nothing)
{
    scene s = scene_at(LAYER(LONG "'speed': 3"), 0.505);
    assert_true(wick_set_number(s.world, s.id, "a.speed_limit", 1, NULL));
    assert_near(scene_read(&s, "a")->position.y, 1.515, 1e-5);
    wick_world_update(s.world, 0.495);
    assert_near(scene_read(&s, "a")->position.y, 3 * 31.0 / 60 + 29.0 / 60, 1e-4);
    scene_end(&s);
}

TEST(air_carries_particles_as_far_as_drag_ties_them)
{
#define AIR "{'type': 'air', 'velocity': [4, 0, 0]}"
    const char *texts[] = {
        LAYER(LONG "'speed': 0, 'drag': 2, 'fields': [" AIR "]"),
        LAYER(LONG "'speed': 0, 'drag': 1, 'fields': [" AIR ", {'type': 'wind', 'velocity': [0, 0, 0]}]"),
        LAYER(LONG "'speed': 0, 'drag': {'min': 2, 'max': 2.00001}, 'fields': [" AIR "]"),
        LAYER(LONG "'speed': 0, 'fields': [" AIR "]"),
    };
    for (int i = 0; i < 4; i++) {
        scene s = scene_at(texts[i], 1);
        assert_near(s.particles->velocity.x, i < 3 ? 4 * (1 - exp(-2)) : 0, 1e-4);
        scene_end(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_particle_keeps_its_own_acceleration),
        cmocka_unit_test(the_speed_curve_scales_the_way_and_can_rest),
        cmocka_unit_test(nothing_passes_the_speed_limit),
        cmocka_unit_test(an_orbit_keeps_its_radius_and_its_pace),
        cmocka_unit_test(steering_that_begins_in_flight_moves_nothing),
        cmocka_unit_test(air_carries_particles_as_far_as_drag_ties_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
