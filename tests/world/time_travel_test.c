// Pausing, restarting, seeking, stepping and rolling back.
#include "support/allocator.h"
#include "support/scene.h"

static uint64_t straight_hash(double seconds)
{
    scene s = scene_with(built_in("campfire"), NULL, NULL);
    wick_world_advance(s.world, seconds);
    uint64_t hash = wick_world_hash(s.world);
    scene_end(&s);
    return hash;
}

TEST(seeking_either_way_equals_playing)
{
    scene s = scene_with(built_in("campfire"), NULL, NULL);
    wick_pause(s.world, s.id);
    const double times[] = {0.31, 1.5, 0.75, 0.75, 0};
    for (int i = 0; i < 5; i++) {
        assert_true(wick_seek(s.world, s.id, times[i], NULL));
        wick_world_update(s.world, 0.1);
        assert_near(wick_get_time(s.world, s.id), times[i], 1e-9);
        assert_true(wick_world_hash(s.world) == straight_hash(times[i]));
    }
    assert_false(wick_seek(s.world, s.id, NAN, NULL));
    assert_false(wick_seek(s.world, s.id, -1, NULL));
    assert_false(wick_seek(s.world, s.id + 1, 1, NULL));
    wick_resume(s.world, s.id);
    wick_world_update(s.world, 0.1);
    assert_true(wick_world_hash(s.world) == straight_hash(0.1));
    scene_end(&s);
}

TEST(a_starting_age_and_a_restart_equal_playing)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.age = 0.4;
    scene s = scene_with(built_in("campfire"), NULL, &def);
    for (int lap = 0; lap < 2; lap++) {
        wick_world_update(s.world, 0.25);
        assert_true(wick_world_hash(s.world) == straight_hash(0.65));
        wick_stop(s.world, s.id);
        assert_true(wick_restart(s.world, s.id, NULL));
        assert_int_equal(wick_world_particle_count(s.world), 0);
    }
    assert_true(wick_seek(s.world, s.id, 0.1, NULL));
    assert_true(wick_world_hash(s.world) == straight_hash(0.1));
    scene_end(&s);
}

TEST(a_step_ends_on_a_tick)
{
    scene s = scene_with(built_in("campfire"), NULL, NULL);
    wick_world_update(s.world, 0.01);
    wick_pause(s.world, s.id);
    wick_step(s.world, s.id, 1);
    wick_step(s.world, s.id, 0);
    wick_step(s.world, s.id, 5);
    assert_true(wick_world_hash(s.world) == straight_hash(0.1));
    scene_end(&s);
}

TEST(a_pause_keeps_the_time_scale)
{
    scene s = scene_of(LAYER("'rate': 1"));
    wick_set_time_scale(s.world, s.id, 0.5);
    wick_pause(s.world, s.id);
    wick_world_update(s.world, 1);
    wick_resume(s.world, s.id);
    wick_world_update(s.world, 1);
    assert_near(wick_get_time(s.world, s.id), 0.5, 1e-9);
    scene_end(&s);
}

TEST(a_rollback_keeps_what_is_pending_and_allocates_nothing)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    scene s = scene_with(built_in("campfire"), &def, NULL);
    wick_id wind = wick_add_wind(s.world, (wick_vec3){1, 0, 0}, 1, NULL, NULL);
    wick_world *saved = wick_world_create(&def, NULL);
    for (int round = 0; round < 12; round++) {
        wick_move(s.world, s.id, (wick_vec3){(float)round, 0, 0});
        wick_rotate(s.world, s.id, wick_rotation((wick_vec3){1, 0, 0}, (float)round));
        wick_rotate(s.world, wind, wick_rotation((wick_vec3){0, 1, 0}, 9.0f * (float)round));
        assert_true(wick_emit(s.world, s.id, "sparks", 2, &(wick_vec3){0, 1, 0}, NULL));
        size_t calls = counter.calls;
        assert_true(wick_world_copy(saved, s.world, NULL));
        size_t copying = counter.calls - calls;
        scene_run(&s, 8.0 / 60, 60);
        uint64_t hash = wick_world_hash(s.world);
        calls = counter.calls;
        assert_true(wick_world_copy(s.world, saved, NULL));
        assert_int_equal(counter.calls - calls + (round > 6 ? copying : 0), 0);
        scene_run(&s, 8.0 / 60, 60);
        assert_true(wick_world_hash(s.world) == hash);
    }
    wick_world_destroy(saved);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_either_way_equals_playing),
        cmocka_unit_test(a_starting_age_and_a_restart_equal_playing),
        cmocka_unit_test(a_step_ends_on_a_tick),
        cmocka_unit_test(a_pause_keeps_the_time_scale),
        cmocka_unit_test(a_rollback_keeps_what_is_pending_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
