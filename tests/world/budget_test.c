// Quality for each instance, and the world's budget.
#include "support/allocator.h"
#include "support/scene.h"

#define THOUSAND "'rate': 1000, 'life': 1"

static size_t count_of(scene *s, wick_id id, const char *layer)
{
    s->id = id;
    scene_read(s, layer);
    return s->count;
}

TEST(quality_thins_one_instance_and_spares_an_exempt_layer)
{
    wick_effect *effect = effect_from(LAYERS(THOUSAND, THOUSAND ", 'thinning': false"));
    scene s = scene_with(wick_effect_copy(effect, NULL), NULL, NULL);
    wick_id thinned = s.id, whole = wick_spawn(s.world, effect, NULL, NULL);
    scene_run(&s, 1, 10);
    wick_set_quality(s.world, thinned, 0.25f);
    wick_set_quality(s.world, thinned, NAN);
    assert_near((double)count_of(&s, thinned, "a"), 1000, 1);
    scene_run(&s, 1, 10);
    assert_near((double)count_of(&s, thinned, "a"), 250, 1);
    assert_near((double)count_of(&s, thinned, "b"), 1000, 1);
    assert_near((double)count_of(&s, whole, "a"), 1000, 1);
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(quality_follows_the_size_on_screen)
{
    scene s = scene_at(LAYER(THOUSAND ", 'speed': 0, 'size': 0, 'shape': {'type': 'box', 'size': [2, 2, 0]}"), 1);
    wick_vec3 origin = {0}, eye = {0, 0, 9};
    wick_camera cameras[] = {wick_camera_orthographic(eye, origin, 16), wick_camera_orthographic(eye, origin, 4),
                             wick_camera_perspective((wick_vec3){0, 0, 9}, origin, 90),
                             wick_camera_perspective(eye, (wick_vec3){0, 0, 99}, 90)};
    assert_near(wick_fit_quality(s.world, s.id, cameras, 1, 0.25f), 0.25, 0);
    assert_near(wick_fit_quality(s.world, s.id, cameras, 2, 0.25f), 1, 0);
    assert_near(wick_fit_quality(s.world, s.id, cameras + 2, 1, 0.25f), 0.25, 0);
    assert_near(wick_fit_quality(s.world, s.id, cameras + 3, 1, 0.25f), 0.0625, 0);
    assert_near(wick_fit_quality(s.world, s.id, &(wick_camera){0}, 1, 0.25f), 0.0625, 0);
    scene_run(&s, 1, 10);
    assert_near((double)wick_world_particle_count(s.world), 62.5, 1);
    scene_end(&s);
}

TEST(the_budget_holds_at_every_moment_and_is_shared_fairly)
{
    wick_world_def def = wick_default_world_def();
    def.max_particles = 3000;
    wick_effect *effect = effect_from(LAYER(THOUSAND));
    scene s = scene_with(effect_from(LAYER(THOUSAND ", 'thinning': false")), &def, NULL);
    wick_id exempt = s.id, ids[10];
    for (int frame = 0; frame < 400; frame++) {
        if (frame % 20 == 0 && frame < 200) {
            ids[frame / 20] = wick_spawn(s.world, effect, NULL, NULL);
        }
        wick_world_update(s.world, 1.0 / 60);
        assert_true(wick_world_particle_count(s.world) <= 3000);
    }
    assert_near((double)count_of(&s, exempt, "a"), 1000, 1);
    for (int i = 0; i < 10; i++) {
        assert_near((double)count_of(&s, ids[i], "a"), 187, 14);
    }
    for (int i = 1; i < 10; i++) {
        wick_remove(s.world, ids[i]);
    }
    scene_run(&s, 1.1, 60);
    assert_near((double)count_of(&s, ids[0], "a"), 1000, 1);
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(an_exempt_layer_loses_nothing_to_newcomers)
{
    wick_world_def def = wick_default_world_def();
    def.max_particles = 3000;
    wick_effect *effect = effect_from(LAYER("'rate': 5000, 'life': {'min': 0.5, 'max': 2}"));
    scene s = scene_with(effect_from(LAYER(THOUSAND ", 'thinning': false")), &def, NULL);
    wick_id exempt = s.id;
    for (int frame = 0; frame < 240; frame++) {
        if (frame % 30 == 0) {
            wick_spawn(s.world, effect, NULL, NULL);
        }
        wick_world_update(s.world, 1.0 / 60);
        assert_true(wick_world_particle_count(s.world) <= 3000);
        assert_true(frame < 60 || count_of(&s, exempt, "a") >= 999);
    }
    wick_effect_destroy(effect);
    scene_end(&s);
}

static scene budgeted(const char *text, size_t budget)
{
    scene s = scene_of(text);
    wick_world_set_budget(s.world, budget);
    return s;
}

TEST(an_exempt_burst_is_whole_in_a_full_world)
{
    scene s = budgeted(LAYERS("'rate': 0, 'thinning': false", "'rate': 5000"), 2000);
    scene_run(&s, 2, 60);
    assert_true(wick_emit(s.world, s.id, "a", 500, NULL, NULL));
    wick_world_update(s.world, 0.1);
    assert_int_equal(count_of(&s, s.id, "a"), 500);
    scene_end(&s);
}

TEST(one_shots_ask_only_for_what_they_have_left)
{
    wick_effect *effect = effect_from(LAYER("'bursts': [{'count': 1000}], 'life': {'min': 0.1, 'max': 2}"));
    scene s = budgeted(LAYER("'rate': 0"), 8000);
    for (int frame = 0; frame < 200; frame++) {
        s.id = frame % 10 == 0 ? wick_spawn(s.world, effect, NULL, NULL) : s.id;
        wick_world_update(s.world, 1.0 / 60);
        assert_true(frame % 10 != 0 || count_of(&s, s.id, "a") == 1000);
    }
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(the_budget_allows_for_timelines_and_for_what_an_earlier_rate_left)
{
    scene s = budgeted("{'states': {'big': {'a.rate': 100000}}, 'timeline': [{'time': 0.1, 'state': 'big'}], "
                       "'layers': [{'type': 'particles', 'name': 'a', 'rate': 10, 'life': 2}]}",
                       1000);
    assert_true(wick_seek(s.world, s.id, 1.9, NULL));
    assert_between(wick_world_particle_count(s.world), 400, 1000);
    scene_end(&s);

    s = budgeted(LAYER("'rate': 900"), 1000);
    wick_world_update(s.world, 1);
    assert_true(wick_set_number(s.world, s.id, "a.rate", 0, NULL));
    wick_effect *burst = effect_from(LAYER("'bursts': [{'count': 900}]"));
    wick_spawn(s.world, burst, NULL, NULL);
    wick_world_update(s.world, 0.01);
    assert_between(wick_world_particle_count(s.world), 900, 1000);
    wick_effect_destroy(burst);
    scene_end(&s);
}

TEST(a_flood_of_capped_children_takes_little_memory)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.max_particles = 20000;
    def.allocator = counting_allocator(&counter);
    scene s = scene_with(effect_from(LAYERS("'rate': 0", "'on': 'a', 'rate': 20000, 'life': 0.1, 'max_count': 100")),
                         &def, NULL);
    assert_true(wick_emit(s.world, s.id, "a", 5000, NULL, NULL));
    scene_run(&s, 2.0 / 60, 60);
    assert_true(count_of(&s, s.id, "b") == 100 && counter.peak_bytes < 30000000);
    scene_end(&s);
}

TEST(the_hosts_bursts_and_a_racing_emitter_stop_at_the_budget)
{
    wick_world_def def = wick_default_world_def();
    def.max_particles = 5000;
    scene s =
        scene_with(effect_from(LAYERS("'rate_over_distance': 10, 'life': 9", "'on': 'a', 'rate': 100")), &def, NULL);
    wick_world_update(s.world, 0);
    for (int frame = 1; frame < 60; frame++) {
        wick_move(s.world, s.id, (wick_vec3){1e6f * (float)frame, 0, 0});
        assert_true(wick_emit(s.world, s.id, "a", 1000000, NULL, NULL));
        wick_world_update(s.world, 1.0 / 60);
        assert_true(wick_world_particle_count(s.world) <= 5000);
    }
    assert_true(wick_world_particle_count(s.world) > 2500);
    assert_true(wick_world_get_stats(s.world).dropped_births > 1000000);
    scene_end(&s);
}

TEST(a_racing_emitter_alone_stops_at_the_budget)
{
    scene s = budgeted(LAYER("'rate_over_distance': 1, 'life': 1"), 100000);
    wick_world_update(s.world, 0);
    for (int frame = 1; frame < 30; frame++) {
        wick_move(s.world, s.id, (wick_vec3){1e4f * (float)frame, 0, 0});
        wick_world_update(s.world, 1.0 / 60);
        assert_true(wick_world_particle_count(s.world) <= 100000);
    }
    assert_true(wick_world_particle_count(s.world) > 25000);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quality_thins_one_instance_and_spares_an_exempt_layer),
        cmocka_unit_test(quality_follows_the_size_on_screen),
        cmocka_unit_test(the_budget_holds_at_every_moment_and_is_shared_fairly),
        cmocka_unit_test(an_exempt_layer_loses_nothing_to_newcomers),
        cmocka_unit_test(an_exempt_burst_is_whole_in_a_full_world),
        cmocka_unit_test(one_shots_ask_only_for_what_they_have_left),
        cmocka_unit_test(the_budget_allows_for_timelines_and_for_what_an_earlier_rate_left),
        cmocka_unit_test(a_flood_of_capped_children_takes_little_memory),
        cmocka_unit_test(the_hosts_bursts_and_a_racing_emitter_stop_at_the_budget),
        cmocka_unit_test(a_racing_emitter_alone_stops_at_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
