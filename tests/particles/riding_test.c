// Layers that emit from the particles of another.
#include "support/scene.h"

TEST(children_appear_where_and_when_their_parent_dies)
{
    const double hertz[] = {10, 240};
    for (int k = 0; k < 2; k++) {
        scene s =
            scene_of(LAYERS("'bursts': [{'time': 0, 'count': 100}], 'direction': [1, 0, 0], 'speed': 10, 'life': 1.05",
                            "'on': 'a', 'when': 'death', 'bursts': [{'time': 0, 'count': 5}], 'speed': 0, 'life': 9"));
        scene_run(&s, 1, hertz[k]);
        assert_int_equal(wick_world_particle_count(s.world), 100);
        scene_run(&s, 0.1, hertz[k]);
        const wick_particle *p = scene_read(&s, "b");
        assert_int_equal(s.count, 500);
        for (size_t i = 0; i < s.count; i++) {
            assert_near(p[i].position.x, 10.5, 1e-4);
            assert_near(p[i].age, 0.05, 1e-5);
        }
        scene_end(&s);
    }
}

TEST(a_trail_is_even_and_ends_with_its_parent)
{
    // The child comes first, so the order of layers cannot be what makes this work.
    scene s = scene_at(LAYERS("'on': 'b', 'rate': 200, 'speed': 0, 'life': 9, 'inherit_velocity': 0",
                              "'bursts': [{'time': 0.013, 'count': 1}], 'speed': 10, 'life': 0.499"),
                       1);
    assert_int_equal(s.count, 100);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(s.particles[i].position.y, 0.05 * (double)i, 1e-4);
    }
    scene_end(&s);
}

TEST(children_are_listed_in_order_of_birth_and_differ)
{
    scene s = scene_at(LAYERS("'on': 'b', 'rate': 70, 'spread': 180, 'speed': 1, 'life': 9",
                              "'rate': 37, 'speed': 0, 'life': {'min': 0.1, 'max': 0.6}"),
                       1);
    assert_true(s.count > 500);
    for (size_t i = 1; i < s.count; i++) {
        assert_true(s.particles[i].age <= s.particles[i - 1].age + 1e-6f);
        assert_true(s.particles[i].velocity.x != s.particles[i - 1].velocity.x);
    }
    scene_end(&s);
}

TEST(each_birth_fires_once_and_passes_on_its_velocity)
{
    scene s = scene_at(LAYERS("'on': 'b', 'when': 'birth', 'bursts': [{'time': 0, 'count': 3}], 'speed': 0, 'life': 9,"
                              "'inherit_velocity': 0.5",
                              "'rate': 60, 'speed': 4, 'life': 0.001"),
                       1);
    assert_int_equal(s.count, 61 * 3);
    assert_vec3_near(s.particles[7].velocity, 0, 2, 0, 1e-6);
    scene_end(&s);
}

TEST(an_effect_finishes_with_its_last_child)
{
    scene s = scene_of(LAYERS(ONE "'start': 0.5, 'life': 1", ONE "'on': 'a', 'when': 'death', 'life': 2"));
    for (int step = 1; step <= 80; step++) {
        wick_world_update(s.world, 0.05);
        assert_int_equal(wick_is_finished(s.world, s.id), step >= 70);
    }
    scene_end(&s);

    s = scene_at(LAYER("'rate': 10, 'life': 1"), 5);
    wick_stop(s.world, s.id);
    wick_world_update(s.world, 0.99);
    assert_false(wick_is_finished(s.world, s.id));
    wick_world_update(s.world, 0.02);
    assert_true(wick_is_finished(s.world, s.id));
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_appear_where_and_when_their_parent_dies),
        cmocka_unit_test(a_trail_is_even_and_ends_with_its_parent),
        cmocka_unit_test(children_are_listed_in_order_of_birth_and_differ),
        cmocka_unit_test(each_birth_fires_once_and_passes_on_its_velocity),
        cmocka_unit_test(an_effect_finishes_with_its_last_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
