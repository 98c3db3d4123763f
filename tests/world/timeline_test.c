// States that change by themselves.
#include "support/scene.h"

#define WITH_TIMELINE(cues)                                                                                            \
    "{'warmup': 1, 'layers': [{'type': 'particles', 'name': 'a', 'rate': 0, 'life': 0.4, 'size': 1, 'spread': 30}],"   \
    "'states': {'lit': {'a.rate': 100}, 'big': {'a.rate': 200, 'a.size': 3, 'a.drag': 2}}, 'timeline': [" cues "]}"

#define BUSY                                                                                                           \
    WITH_TIMELINE("{'time': 0, 'state': 'lit'}, {'time': 0.305, 'state': 'big', 'over': 0.4},"                         \
                  "{'time': 0.6, 'over': 0.33}")

static uint64_t hash_at(const char *text, double seconds)
{
    scene made = scene_at(text, seconds);
    uint64_t hash = wick_world_hash(made.world);
    scene_end(&made);
    return hash;
}

TEST(times_count_from_the_end_of_the_warm_up)
{
    const char *text = WITH_TIMELINE("{'time': 0.505, 'state': 'lit'}, {'time': 0.75, 'state': 'big'}");
    scene made = scene_at(text, 0.5);
    assert_int_equal(made.count, 0);
    wick_world_update(made.world, 0.249);
    assert_near(scene_read(&made, "a")->age, 0.244, 1e-5);
    assert_true(made.count == 25 && made.particles->size == 1);
    wick_world_update(made.world, 0.001);
    assert_true(scene_read(&made, "a")->size == 3);
    scene_end(&made);
}

TEST(how_time_is_cut_makes_no_difference)
{
    const double rates[] = {7, 60, 144, 1000};
    for (int i = 0; i < 4; i++) {
        scene made = scene_of(BUSY);
        scene_run(&made, 1, rates[i]);
        assert_true(wick_world_particle_count(made.world) > 10);
        assert_int_equal(wick_world_hash(made.world), hash_at(BUSY, 1));
        scene_end(&made);
    }
}

TEST(seeking_and_a_starting_age_equal_straight_playback)
{
    scene made = scene_of(BUSY);
    const double times[] = {2, 0.7, 0.45, 0.8, 0.1};
    for (int i = 0; i < 5; i++) {
        assert_true(wick_seek(made.world, made.id, times[i], NULL));
        assert_int_equal(wick_world_hash(made.world), hash_at(BUSY, times[i]));
    }
    scene_end(&made);
    wick_spawn_def def = wick_default_spawn_def();
    def.age = 0.5;
    made = scene_with(effect_from(BUSY), NULL, &def);
    wick_world_update(made.world, 0.2);
    assert_int_equal(wick_world_hash(made.world), hash_at(BUSY, 0.7));
    scene_end(&made);
}

TEST(it_finishes_only_after_the_last_change)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.remove_when_finished = true;
    const char *text = WITH_TIMELINE("{'time': 0.1, 'state': 'lit'}, {'time': 0.2},"
                                     "{'time': 2, 'state': 'big', 'over': 0.5}, {'time': 3, 'over': 1}");
    scene made = scene_with(effect_from(text), NULL, &def), stopped = scene_at(text, 1);
    scene_run(&made, 1.5, 60);
    assert_true(wick_world_particle_count(made.world) == 0 && !wick_is_finished(made.world, made.id));
    scene_run(&made, 2.5, 60);
    assert_true(wick_world_particle_count(made.world) > 0 && !wick_is_finished(made.world, made.id));
    scene_run(&made, 0.5, 60);
    assert_int_equal(wick_world_get_stats(made.world).instances, 0);
    wick_stop(stopped.world, stopped.id);
    assert_true(wick_is_finished(stopped.world, stopped.id));
    scene_end(&made);
    scene_end(&stopped);
}

TEST(a_loop_repeats_its_timeline_exactly)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.period = 0.9;
    wick_effect *effect = effect_from(BUSY);
    wick_world *world = wick_world_create(NULL, NULL);
    wick_error error;
    assert_int_equal(wick_spawn(world, effect, &def, &error), 0);
    assert_contains(error.message, "timeline.2: it ends at 0.93 s");
    wick_world_destroy(world);

    def.period = 1;
    scene made = scene_with(effect, NULL, &def);
    uint64_t hashes[10];
    wick_world_update(made.world, 0);
    for (int i = 0; i < 30; i++) {
        hashes[i % 10] = i < 10 ? wick_world_hash(made.world) : hashes[i % 10];
        assert_int_equal(wick_world_hash(made.world), hashes[i % 10]);
        float size = scene_read(&made, "a")->size;
        assert_true(made.count > 0 && (size == 1) == (i % 10 < 4));
        wick_world_update(made.world, 0.1);
    }
    scene_end(&made);
}

TEST(the_host_may_cut_in_and_the_timeline_goes_on)
{
    scene made = scene_at(WITH_TIMELINE("{'time': 0, 'state': 'lit'}, {'time': 1, 'state': 'lit'}"), 0.5);
    assert_true(wick_set_state(made.world, made.id, "big", 0, NULL));
    wick_world_update(made.world, 0.4);
    assert_true(scene_read(&made, "a")->size == 3);
    wick_world_update(made.world, 0.2);
    assert_true(scene_read(&made, "a")->size == 1);

    // A new effect's timeline is joined at the present time.
    wick_effect *other = effect_from(WITH_TIMELINE("{'time': 0.7, 'state': 'big'}, {'time': 1.3, 'state': 'lit'}"));
    assert_true(wick_replace(made.world, made.id, other, NULL));
    assert_true(scene_read(&made, "a")->size == 3);
    wick_world_update(made.world, 0.2);
    assert_true(scene_read(&made, "a")->size == 1);
    wick_effect_destroy(other);
    scene_end(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_count_from_the_end_of_the_warm_up),
        cmocka_unit_test(how_time_is_cut_makes_no_difference),
        cmocka_unit_test(seeking_and_a_starting_age_equal_straight_playback),
        cmocka_unit_test(it_finishes_only_after_the_last_change),
        cmocka_unit_test(a_loop_repeats_its_timeline_exactly),
        cmocka_unit_test(the_host_may_cut_in_and_the_timeline_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
