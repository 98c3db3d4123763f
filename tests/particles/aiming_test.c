// Births and paths that are given by angles, distances and changes, against answers worked out by hand.
#include "support/scene.h"

#define FLAT(keys) "{'wick': 1, 'planar': true, 'layers': [{'type': 'particles', 'name': 'a', " keys "}]}"
#define MANY "'bursts': [{'count': 4000}], "

static wick_vec3 place_at(const char *effect, double seconds)
{
    scene s = scene_at(effect, seconds);
    assert_int_equal(s.count, 1);
    wick_vec3 place = s.particles[0].position;
    scene_end(&s);
    return place;
}

TEST(an_angle_runs_counter_clockwise_from_x_and_turns_an_outward_launch)
{
    assert_vec3_near(place_at(FLAT(ONE "'life': 2, 'speed': 2, 'angle': 120, 'distance': 1"), 1), -1.5, 2.598, 0, 1e-3);
    assert_vec3_near(place_at(FLAT(ONE "'life': 2, 'angle': 90, 'launch': 'outward',"
                                       "'shape': {'type': 'line', 'from': [0, 3, 0], 'to': [0, 3, 0]}"),
                              1),
                     -1, 3, 0, 1e-3);
}

TEST(a_fan_starts_again_with_each_burst)
{
    scene s =
        scene_at(FLAT("'bursts': [{'count': 3, 'every': 0.25}], 'angle': 10, 'fan': {'count': 3, 'step': 40}"), 0.6);
    assert_int_equal(s.count, 9);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(atan2f(s.particles[i].position.y, s.particles[i].position.x) * 180 / M_PI, 10 + i % 3 * 40, 0.01);
    }
    scene_end(&s);
}

TEST(with_an_end_distance_and_an_orbit_it_spirals_in)
{
    const char *spiral = FLAT(ONE "'life': 2, 'angle': 0, 'distance': 5, 'end_distance': 1, 'orbit': 90");
    assert_vec3_near(place_at(spiral, 1), 0, 3, 0, 2e-3);
    assert_vec3_near(place_at(spiral, 1.5), -sqrt(2), sqrt(2), 0, 2e-3);
}

TEST(a_radial_acceleration_is_steady_and_measured_from_home)
{
    const char *pushed =
        FLAT(ONE "'life': 3, 'position': [7, 0, 0], 'angle': 90, 'speed': 1, 'radial_acceleration': 2");
    assert_vec3_near(place_at(pushed, 2), 7, 6, 0, 1e-3);
    // v² / r holds it on a circle, and the emitter that leaves does not take its center along.
    scene s = scene_of(FLAT(ONE "'life': 9, 'angle': 90, 'speed': 2, 'radial_acceleration': -4,"
                                "'shape': {'type': 'line', 'from': [1, 0, 0], 'to': [1, 0, 0]}"));
    wick_world_advance(s.world, 0.1);
    wick_move(s.world, s.id, (wick_vec3){50, 0, 0});
    wick_world_advance(s.world, 3.9);
    assert_vec3_near(scene_read(&s, "a")->position, cos(8), sin(8), 0, 0.01);
    scene_end(&s);
}

TEST(a_tangential_acceleration_is_counter_clockwise)
{
    wick_vec3 place =
        place_at(FLAT(ONE "'life': 2, 'angle': 0, 'distance': 1000, 'speed': 0, 'tangential_acceleration': 4"), 1);
    assert_vec3_near(place, 1000, 2, 0, 0.01);
}

TEST(a_change_of_speed_or_angle_steers_the_launch_and_leaves_forces_alone)
{
    assert_vec3_near(place_at(FLAT(ONE "'life': 2, 'angle': 0, 'speed': 3, 'speed_change': {'to': -1},"
                                       "'fields': [{'type': 'gravity', 'acceleration': [0, -2, 0]}]"),
                              1),
                     2, -1, 0, 1e-3);
    // A quarter of a circle of radius 2 / π, to the right.
    assert_vec3_near(place_at(FLAT(ONE "'life': 2, 'angle': 450, 'angle_change': {'to': 270}"), 1), 2 / M_PI, 2 / M_PI,
                     0, 1e-3);
    assert_vec3_near(place_at(LAYER(ONE "'life': 2, 'angle_change': {'to': 270}"), 1), -2 / M_PI, 2 / M_PI, 0, 1e-3);
    assert_vec3_near(place_at(FLAT(ONE "'life': 2, 'angle': 0, 'speed': 1,"
                                       "'speed_change': {'by': 4, 'curve': [[0, 1], [0.5, -1]]}"),
                              1.5),
                     -0.5, 0, 0, 1e-3);
}

TEST(a_slide_is_a_velocity_that_turns_with_the_instance)
{
    const char *sliding = LAYER(ONE "'life': 2, 'speed': 0, 'drag': 5, 'slide': {'x': 3, 'y_change': {'to': -8}}");
    assert_vec3_near(place_at(sliding, 1), 3, -2, 0, 1e-3);
    wick_spawn_def turned = wick_default_spawn_def();
    turned.rotation = wick_rotation((wick_vec3){0, 0, 1}, 90);
    scene s = scene_with(effect_from(sliding), NULL, &turned);
    wick_world_advance(s.world, 1);
    assert_vec3_near(scene_read(&s, "a")->position, 2, 3, 0, 1e-3);
    scene_end(&s);
}

TEST(a_spread_is_clamped_and_chance_thins_at_random)
{
    scene s =
        scene_at(FLAT(MANY "'life': {'mean': 1, 'spread': 4}, 'size': {'mean': 0, 'spread': 2}, 'chance': 0.4"), 0);
    assert_near(s.count, 4000 * 0.4 * 5 / 8, 80);
    double none = 0;
    for (size_t i = 0; i < s.count; i++) {
        none += s.particles[i].size == 0;
        assert_true(s.particles[i].life <= 5 && s.particles[i].size <= 2);
    }
    assert_near(none / (double)s.count, 0.5, 0.05);
    scene_end(&s);
}

TEST(min_count_tops_a_layer_up_while_it_emits)
{
    scene s = scene_of(FLAT("'min_count': 30, 'start': 0.505, 'duration': 1, 'life': {'min': 0.2, 'max': 0.4}"));
    wick_world_advance(s.world, 0.5);
    assert_true(wick_world_particle_count(s.world) == 0 && !wick_is_finished(s.world, s.id));
    wick_world_advance(s.world, 0.01);
    assert_int_equal(wick_world_particle_count(s.world), 30);
    for (int i = 0; i < 90; i++) {
        wick_world_advance(s.world, 0.01);
        assert_between(wick_world_particle_count(s.world), 22, 30);
    }
    wick_world_advance(s.world, 0.6);
    assert_true(wick_is_finished(s.world, s.id));
    scene_end(&s);
}

TEST(life_and_shape_follow_the_cycle_at_each_birth)
{
    scene s = scene_at(FLAT("'rate': 10, 'cycle': 0.5, 'speed': 0, 'life': 100, 'life_over_cycle': [[0, 0.5], [1, 1]],"
                            "'shape': {'type': 'ring', 'radius': 10}, 'shape_over_cycle': [[0, 1], [1, 0]]"),
                       0.95);
    assert_int_equal(s.count, 10);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(s.particles[i].life, 50 + i % 5 * 10, 0.01);
        assert_near(hypotf(s.particles[i].position.x, s.particles[i].position.y), 10 - i % 5 * 2, 0.01);
    }
    scene_end(&s);
}

TEST(an_ellipse_with_a_dense_center_and_a_scatter)
{
    scene s = scene_at(FLAT(MANY "'speed': 0, 'shape': {'type': 'ring', 'radius': 3, 'inner_radius': 1, 'aspect': 0.1, "
                                 "'dense_center': true}"),
                       0.5);
    double mean = 0, widest = 0;
    for (size_t i = 0; i < s.count; i++) {
        double radius = hypotf(s.particles[i].position.x, 10 * s.particles[i].position.y);
        assert_true(radius > 0.999 && radius < 3.001);
        mean += radius / 4000;
    }
    assert_near(mean, 2, 0.03);
    scene_end(&s);
    s = scene_at(FLAT(MANY "'speed': 0, 'scatter': [0, 2, 5]"), 0.5);
    for (size_t i = 0; i < s.count; i++) {
        assert_true(s.particles[i].position.x == 0 && s.particles[i].position.z == 0);
        widest = fmax(widest, -s.particles[i].position.y);
    }
    assert_near(widest, 2, 0.01);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_angle_runs_counter_clockwise_from_x_and_turns_an_outward_launch),
        cmocka_unit_test(a_fan_starts_again_with_each_burst),
        cmocka_unit_test(with_an_end_distance_and_an_orbit_it_spirals_in),
        cmocka_unit_test(a_radial_acceleration_is_steady_and_measured_from_home),
        cmocka_unit_test(a_tangential_acceleration_is_counter_clockwise),
        cmocka_unit_test(a_change_of_speed_or_angle_steers_the_launch_and_leaves_forces_alone),
        cmocka_unit_test(a_slide_is_a_velocity_that_turns_with_the_instance),
        cmocka_unit_test(a_spread_is_clamped_and_chance_thins_at_random),
        cmocka_unit_test(min_count_tops_a_layer_up_while_it_emits),
        cmocka_unit_test(life_and_shape_follow_the_cycle_at_each_birth),
        cmocka_unit_test(an_ellipse_with_a_dense_center_and_a_scatter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
