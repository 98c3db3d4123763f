// Bouncing, sliding, resting, dying and being sensed, at colliders that stand still.
#include "particles/collisions.h"

#define DROPPED ONE GRAVITY "'speed': 0, 'life': 100, "

static double highest(scene *s, double seconds, double hertz)
{
    double top = -INFINITY;
    for (long i = lround(seconds * hertz); i > 0; i--) {
        wick_world_update(s->world, 1 / hertz);
        top = fmax(top, only_particle(s).position.y);
    }
    return top;
}

TEST(fast_particles_do_not_cross_a_thin_wall)
{
    const char *walls[] = {"'type': 'box', 'size': [0.01, 400, 400]", "'type': 'box', 'size': [0, 400, 400]",
                           "'type': 'plane', 'normal': [-1, 0, 0]"};
    for (int k = 0; k < 3 * 2 * 2; k++) {
        int hertz = k % 2 ? 30 : 100;
        scene s =
            scene_with(layer_with(k / 2 % 2 ? "" : "'tick_rate': 30,",
                                  "'bursts': [{'time': 0, 'count': 10000}], 'direction': [1, 0, 0], 'spread': 30, "
                                  "'speed': 1000, 'life': 9, 'colliders': [{%s, 'position': [50, 0, 0]}]",
                                  walls[k / 4]),
                       NULL, NULL);
        for (int step = 0; step < hertz / 5; step++) {
            wick_world_update(s.world, 1.0 / hertz);
            scene_read(&s, "a");
            assert_int_equal(s.count, 10000);
            for (size_t i = 0; i < s.count; i++) {
                assert_true(s.particles[i].position.x < 50 && (step < hertz / 10 || s.particles[i].velocity.x < -400));
            }
        }
        scene_end(&s);
    }
}

TEST(a_rebound_is_as_high_at_any_rate)
{
    const char *rates[] = {"", "'tick_rate': 30,", "'tick_rate': 240,"};
    for (int k = 0; k < 3 * SOLID_COUNT * 2; k++) {
        double hertz = k % 2 ? 30 : 240;
        scene s = scene_with(
            layer_with(rates[k / 2 % 3], DROPPED "'position': [0, 5.5, 0], 'colliders': [{%s}]", solids[k / 6]), NULL,
            NULL);
        scene_run(&s, 1.1, hertz);
        assert_near(highest(&s, 0.8, hertz) - 0.5, 1.25, 0.005);
        scene_end(&s);
    }
}

TEST(a_perfect_bounce_keeps_its_energy)
{
    scene s = scene_with(layer_with("'tick_rate': 30,",
                                    DROPPED "'position': [0, 0.7, 0], 'colliders': [{'type': 'plane', 'bounce': 1}]"),
                         NULL, NULL);
    scene_run(&s, 60, 30);
    assert_near(highest(&s, 1, 240), 0.7, 0.003);
    scene_end(&s);
}

TEST(drag_slows_a_rebound_too)
{
    scene s = scene_at(LAYER(ONE "'position': [0, 1, 0], 'direction': [0, -1, 0], 'speed': 20, 'drag': 5, 'life': 9, "
                                 "'colliders': [{'type': 'plane', 'bounce': 1}]"),
                       4);
    assert_near(only_particle(&s).position.y, 20.0 / 5 - 1, 0.01);
    scene_end(&s);
}

TEST(a_resting_particle_is_still_and_silent)
{
    const char *rates[] = {"'tick_rate': 20,", "", "'tick_rate': 960,"};
    for (int k = 0; k < 3 * SOLID_COUNT; k++) {
        scene s = scene_telling(layer_with(rates[k % 3],
                                           DROPPED "'position': [0.1, 1, 0.05], 'collision_radius': 0.1, "
                                                   "'colliders': [{%s, 'friction': 2, 'bounce': %g}]",
                                           solids[k / 3], k / 3 == 1 ? 0 : 0.5),
                                WICK_EVENT_COLLISION);
        assert_between(scene_tally(&s, WICK_EVENT_COLLISION, 2, 60).count, 1, 9);
        wick_vec3 rest = only_particle(&s).position;
        assert_near(k / 3 == 1 ? length_of(rest) : rest.y, 0.6, 1e-4);
        assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 5, 144).count, 0);
        assert_vec3_near(only_particle(&s).position, rest.x, rest.y, rest.z, 1e-7);
        assert_near(length_of(only_particle(&s).velocity), 0, 1e-6);
        scene_end(&s);
    }
}

TEST(friction_is_coulombs)
{
    const char *floors[] = {"'type': 'plane'", "'type': 'box', 'size': [20, 2, 20], 'position': [0, -1, 0]",
                            "'type': 'mesh', 'scale': 20, 'position': [0, -10, 0]"};
    for (int k = 0; k < 6; k++) {
        scene s = scene_telling(layer_with(k % 2 ? "'tick_rate': 30," : "'tick_rate': 240,",
                                           ONE GRAVITY
                                           "'position': [-2, 0, 0.3], 'direction': [1, 0, 0], 'speed': 5, 'life': 9, "
                                           "'colliders': [{%s, 'friction': 0.25}]",
                                           floors[k / 2]),
                                WICK_EVENT_COLLISION);
        assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 3, 60).count, 0);
        assert_vec3_near(only_particle(&s).position, -2 + 25 / (2 * 0.25 * 10), 0, 0.3, 0.01);
        scene_end(&s);
    }
    // A blow of 1.5 × 3 takes 0.2 of that off the sliding speed.
    scene s = scene_at(LAYER(ONE "'position': [0, 1, 0], 'direction': [4, -3, 0], 'speed': 5, 'life': 9, "
                                 "'colliders': [{'type': 'plane', 'friction': 0.2}]"),
                       1);
    assert_vec3_near(only_particle(&s).velocity, 3.1, 1.5, 0, 1e-4);
    scene_end(&s);
}

TEST(a_slope_holds_until_it_is_steeper_than_the_friction)
{
    const char *slopes[] = {"'type': 'plane', 'normal': [-1, 2, 0]",
                            "'type': 'mesh', 'scale': 20, 'rotation': [0, 0, 26.56505], 'position': [0, -11.18034, 0]"};
    for (int k = 0; k < 4; k++) {
        double friction = k % 2 ? 0.55 : 0.25;
        scene s = scene_with(layer_with("", DROPPED "'colliders': [{%s, 'friction': %g}]", slopes[k / 2], friction),
                             NULL, NULL);
        scene_run(&s, 2, 60);
        assert_near(length_of(only_particle(&s).position), 2 * fmax(10 * (1 - 2 * friction) / sqrt(5), 0), 0.01);
        scene_end(&s);
    }
}

TEST(a_particle_slides_down_a_groove_and_rests_in_a_pit)
{
#define GROOVE                                                                                                         \
    "'position': [0.3, 1, 0], 'colliders': [{'type': 'plane', 'normal': [2, 1, 0.2], 'bounce': 0}, {'type': 'plane', " \
    "'normal': [-2, 1, 0.2], 'bounce': 0}"
    scene s = scene_telling(effect_from(LAYER(DROPPED GROOVE "]")), WICK_EVENT_COLLISION);
    scene_run(&s, 2, 60);
    double speed = length_of(only_particle(&s).velocity);
    assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 1, 60).count, 0);
    assert_near(length_of(only_particle(&s).velocity) - speed, 10 * 0.2 / sqrt(1.04), 0.02);
    assert_near(only_particle(&s).position.x, 0, 1e-3);
    scene_end(&s);

    s = scene_telling(effect_from(LAYER(DROPPED GROOVE ", {'type': 'plane', 'normal': [0, 0.3, -1], 'bounce': 0}]")),
                      WICK_EVENT_COLLISION);
    scene_run(&s, 3, 60);
    assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 2, 60).count, 0);
    assert_near(length_of(only_particle(&s).position), 0, 1e-3);
    assert_near(length_of(only_particle(&s).velocity), 0, 1e-3);
    scene_end(&s);
}

TEST(a_corner_is_turned_within_one_tick)
{
    scene s = scene_at(LAYER(ONE "'direction': [1, 1, 1], 'speed': 173.20508, 'life': 9, 'position': [0.1, 0, -0.1], "
                                 "'colliders': [{'type': 'box', 'inside': true, 'size': [2, 2, 2], 'bounce': 1}]"),
                       1.0 / 60);
    assert_vec3_near(only_particle(&s).position, 0.2333, 0.3333, 0.4333, 1e-3);
    assert_vec3_near(only_particle(&s).velocity, -100, -100, -100, 1e-3);
    scene_end(&s);
}

TEST(a_particle_slides_from_box_to_box)
{
    scene s = scene_at(LAYER(ONE GRAVITY "'direction': [1, 0, 0], 'speed': 2, 'life': 9, 'colliders': ["
                                         "{'type': 'box', 'position': [0, -0.5, 0]}, {'type': 'box', 'position': "
                                         "[50.5, -0.5, 0], 'size': [100, 1, 1]}]"),
                       2);
    assert_vec3_near(only_particle(&s).position, 4, 0, 0, 2e-3);
    scene_end(&s);
}

TEST(a_particle_born_in_a_solid_is_put_on_its_surface)
{
    for (int k = 0; k < 3; k++) {
        scene s = scene_telling(
            layer_with("", ONE "'position': [0, 0.2, 0], 'speed': 0, 'life': 9, 'colliders': [{%s}]", solids[k]),
            WICK_EVENT_COLLISION);
        assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 1, 60).count, 0);
        assert_vec3_near(only_particle(&s).position, 0, 0.5, 0, 1e-4);
        scene_end(&s);

        s = scene_telling(
            layer_with("",
                       "'rate': 100, 'duration': 1, 'speed': 500, 'life': 9, 'colliders': [{%s, 'response': 'kill'}]",
                       solids[k]),
            WICK_EVENT_DEATH);
        assert_int_equal(scene_tally(&s, WICK_EVENT_DEATH, 1.5, 144).count, 100);
        scene_end(&s);
    }
}

TEST(a_particle_born_on_a_deadly_surface_may_leave_it)
{
    for (int k = 0; k < SOLID_COUNT; k++) {
        scene s = scene_with(layer_with("",
                                        "'rate': 6000, 'duration': 1, 'position': [0, 0.5, 0], 'spread': 80, 'life': "
                                        "9, 'colliders': [{%s, 'response': 'kill'}]",
                                        solids[k]),
                             NULL, NULL);
        scene_run(&s, 1.5, 60);
        assert_int_equal(wick_world_particle_count(s.world), 6000);
        scene_end(&s);
    }
}

TEST(a_kill_ends_a_life_at_the_place_and_instant_of_the_hit)
{
    for (int k = 0; k < SOLID_COUNT; k++) {
        scene s =
            scene_telling(layer_with("",
                                     ONE "'position': [0, 10, 0], 'direction': [0, -1, 0], 'speed': 7, 'life': 9, "
                                         "'colliders': [{%s, 'response': 'kill'}]",
                                     solids[k]),
                          ALL_EVENTS);
        tally deaths = scene_tally(&s, WICK_EVENT_DEATH, 2, 1000);
        assert_int_equal(deaths.count, 1);
        assert_near(deaths.first.time, 9.5 / 7, 1e-4);
        assert_near(deaths.first.position.y, 0.5001, 0.0001);
        assert_true(wick_is_finished(s.world, s.id));
        scene_end(&s);
    }
}

TEST(each_kill_is_one_collision_and_one_death)
{
    // At a speed of 6, hits fall on the very ends of ticks.
    const char *speeds[] = {"6", "{'min': 1, 'max': 9}"};
    for (int k = 0; k < 4; k++) {
        wick_event_type type = k % 2 ? WICK_EVENT_DEATH : WICK_EVENT_COLLISION;
        scene s = scene_telling(
            layer_with("",
                       "'rate': 6000, 'duration': 1, 'speed': %s, 'life': 9, 'colliders': [{'type': 'plane', "
                       "'position': [0, 1, 0], 'normal': [0, -1, 0], 'response': 'kill'}]",
                       speeds[k / 2]),
            type);
        assert_int_equal(scene_tally(&s, type, 2.5, 100).count, 6000);
        scene_end(&s);
    }
}

TEST(the_dead_hit_nothing)
{
    const char *responses[] = {"bounce", "kill", "sense"};
    for (int k = 0; k < 6; k++) {
        // It would arrive at 0.105 s, in the tick in which it dies.
        scene s = scene_telling(
            layer_with("",
                       ONE "'position': [0, 1.05, 0], 'direction': [0, -1, 0], 'speed': 10, 'life': 0.103, "
                           "'colliders': [{'type': 'plane', 'response': '%s'}]",
                       responses[k / 2]),
            ALL_EVENTS);
        tally found = scene_tally(&s, k % 2 ? WICK_EVENT_DEATH : WICK_EVENT_COLLISION, 1, 60);
        assert_int_equal(found.count, k % 2);
        assert_near(found.first.position.y, k % 2 ? 0.02 : 0, 1e-4);
        scene_end(&s);
    }
}

TEST(a_sensor_reports_each_entry_once_and_changes_nothing)
{
#define SHOWER                                                                                                         \
    "'rate': 1200, 'duration': 1, 'position': [0, 1.5, 0], 'direction': [0, -1, 0], 'life': 9, 'shape': {'type': "     \
    "'disc', 'radius': 0.3}, "
    const char *speeds[] = {"6", "{'min': 0.6, 'max': 2}", "{'min': 50, 'max': 900}"};
    for (int k = 0; k < 3 * SOLID_COUNT * 2; k++) {
        scene both[2];
        for (int told = 0; told < 2; told++) {
            both[told] = scene_telling(
                layer_with("", SHOWER "'speed': %s, 'collision_radius': %g, 'colliders': [{%s, 'response': 'sense'}]",
                           speeds[k / 2 % 3], k % 2 * 0.1, solids[k / 6]),
                told ? WICK_EVENT_COLLISION : 0);
            tally entries = scene_tally(&both[told], WICK_EVENT_COLLISION, 5, 50);
            assert_int_equal(entries.count, told * 1200);
            assert_true(!told || (entries.last.normal.y > 0.7 && entries.last.position.y > 0.39 &&
                                  entries.last.position.y < 0.601));
        }
        assert_true(wick_world_hash(both[0].world) == wick_world_hash(both[1].world));
        scene_end(&both[0]);
        scene_end(&both[1]);
    }
    scene s =
        scene_telling(effect_from(LAYER(SHOWER "'colliders': [{'type': 'sphere', 'radius': 2, 'response': 'sense'}]")),
                      WICK_EVENT_COLLISION);
    assert_int_equal(scene_tally(&s, WICK_EVENT_COLLISION, 5, 60).count, 1200);
    scene_end(&s);
}

TEST(a_planar_effect_stays_in_its_plane)
{
    const char *colliders[] = {"'type': 'plane', 'normal': [0.3, 1, 2]",
                               "'type': 'sphere', 'position': [0, 0, 0.3]",
                               "'type': 'box', 'size': [1, 1, 0]",
                               "'type': 'box', 'rotation': [30, 20, 10]",
                               "'type': 'mesh', 'file': 'knot'",
                               "'type': 'sphere', 'inside': true, 'radius': 2, 'position': [0, 0, 1]",
                               "'type': 'box', 'inside': true, 'size': [2, 3, 0]"};
    for (int k = 0; k < 7; k++) {
        scene s = scene_telling(layer_with("'planar': true,",
                                           GRAVITY "'rate': 300, 'position': [0, 1, 0], 'spread': 20, 'life': 9, "
                                                   "'colliders': [{%s, 'friction': 0.1}]",
                                           colliders[k]),
                                WICK_EVENT_COLLISION);
        assert_true(scene_tally(&s, WICK_EVENT_COLLISION, 2, 60).count > 100);
        scene_read(&s, "a");
        for (size_t i = 0; i < s.count; i++) {
            assert_true(s.particles[i].position.z == 0 && s.particles[i].velocity.z == 0);
        }
        scene_end(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_particles_do_not_cross_a_thin_wall),
        cmocka_unit_test(a_rebound_is_as_high_at_any_rate),
        cmocka_unit_test(a_perfect_bounce_keeps_its_energy),
        cmocka_unit_test(drag_slows_a_rebound_too),
        cmocka_unit_test(a_resting_particle_is_still_and_silent),
        cmocka_unit_test(friction_is_coulombs),
        cmocka_unit_test(a_slope_holds_until_it_is_steeper_than_the_friction),
        cmocka_unit_test(a_particle_slides_down_a_groove_and_rests_in_a_pit),
        cmocka_unit_test(a_corner_is_turned_within_one_tick),
        cmocka_unit_test(a_particle_slides_from_box_to_box),
        cmocka_unit_test(a_particle_born_in_a_solid_is_put_on_its_surface),
        cmocka_unit_test(a_particle_born_on_a_deadly_surface_may_leave_it),
        cmocka_unit_test(a_kill_ends_a_life_at_the_place_and_instant_of_the_hit),
        cmocka_unit_test(each_kill_is_one_collision_and_one_death),
        cmocka_unit_test(the_dead_hit_nothing),
        cmocka_unit_test(a_sensor_reports_each_entry_once_and_changes_nothing),
        cmocka_unit_test(a_planar_effect_stays_in_its_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
