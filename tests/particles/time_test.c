// Births, deaths and motion must not depend on how often the host updates.
#include "base/vec3.h"
#include "support/lists.h"

TEST(a_fast_emitter_leaves_an_even_trail)
{
    scene s = scene_of(LAYER("'rate': 600, 'speed': 0, 'life': 100"));
    wick_world_update(s.world, 0);
    for (int i = 1; i <= 10; i++) {
        wick_move(s.world, s.id, (wick_vec3){60.0f * (float)i, 0, 0});
        wick_world_update(s.world, 0.1);
    }
    const wick_particle *p = scene_read(&s, "a");
    assert_between(s.count, 599, 601);
    for (size_t i = 1; i < s.count; i++) {
        assert_near(p[i].position.x - p[i - 1].position.x, 1, 0.001);
    }
    scene_end(&s);
}

TEST(a_jet_does_not_break_into_puffs)
{
    scene s = scene_of(LAYER("'rate': 100, 'speed': 100, 'life': 100"));
    scene_run(&s, 1, 10);
    const wick_particle *p = scene_read(&s, "a");
    assert_int_equal(s.count, 101);
    for (size_t i = 1; i < s.count; i++) {
        assert_near(p[i - 1].position.y - p[i].position.y, 1, 0.001);
        assert_near(p[i - 1].age - p[i].age, 0.01, 1e-6);
        assert_int_equal(p[i].id, i);
    }
    scene_end(&s);
}

TEST(relocating_draws_no_streak)
{
    enum {
        TELEPORT,
        STOP_AND_MOVE,
        PAUSE_AND_MOVE,
        PLACE_FIRST,
        WAYS
    };
    const wick_vec3 far = {1000, 0, 0};
    for (int way = 0; way < WAYS; way++) {
        scene s = scene_of(LAYER("'rate': 1000, 'speed': 0, 'life': 100, 'inherit_velocity': 1"));
        if (way != PLACE_FIRST) {
            wick_world_update(s.world, 0.105);
        }
        if (way == TELEPORT) {
            wick_teleport(s.world, s.id, far);
        } else if (way == STOP_AND_MOVE) {
            wick_stop(s.world, s.id);
            wick_move(s.world, s.id, far);
            wick_start(s.world, s.id);
        } else if (way == PAUSE_AND_MOVE) {
            wick_set_time_scale(s.world, s.id, 0);
            wick_move(s.world, s.id, far);
            wick_world_update(s.world, 0.1);
            wick_set_time_scale(s.world, s.id, 1);
        } else {
            wick_move(s.world, s.id, far);
        }
        wick_world_update(s.world, 0.1);
        const wick_particle *p = scene_read(&s, "a");
        size_t arrived = 0;
        for (size_t i = 0; i < s.count; i++) {
            assert_true(p[i].position.x == 0 || p[i].position.x == 1000);
            assert_vec3_near(p[i].velocity, 0, 0, 0, 0);
            arrived += p[i].position.x == 1000;
        }
        assert_between(arrived, 100, 101);
        scene_end(&s);
    }
}

TEST(rates_are_not_rounded_to_frames)
{
    const double rates[] = {0.5, 7, 90}, hertz[] = {30, 60, 144};
    for (int i = 0; i < 9; i++) {
        scene s = scene_of(LAYER("'life': 100"));
        assert_true(wick_set_number(s.world, s.id, "a.rate", rates[i / 3], NULL));
        scene_run(&s, 10, hertz[i % 3]);
        assert_int_equal(wick_world_particle_count(s.world), 10 * rates[i / 3] + 1);
        scene_end(&s);
    }
}

TEST(a_rate_changed_every_frame_keeps_its_fractions)
{
    scene s = scene_of(LAYER("'life': 100"));
    for (int frame = 0; frame < 1000; frame++) {
        assert_true(wick_set_number(s.world, s.id, "a.rate", frame % 2 ? 0 : 8 + frame % 4 * 2, NULL));
        wick_world_update(s.world, 0.01);
    }
    assert_between(wick_world_particle_count(s.world), 50, 51);
    scene_end(&s);
}

static void expect_births_then_finish(const char *text, double hertz, size_t births)
{
    scene s = scene_of(text);
    scene_run(&s, 3, hertz);
    assert_int_equal(wick_world_particle_count(s.world), births);
    assert_false(wick_is_finished(s.world, s.id));
    scene_run(&s, 3, hertz);
    assert_true(wick_is_finished(s.world, s.id));
    scene_end(&s);
}

TEST(a_short_emission_is_not_missed)
{
    expect_births_then_finish(LAYER("'duration': 0.02, 'bursts': [{'time': 0.01, 'count': 20}], 'life': 4"), 10, 20);
    expect_births_then_finish(LAYER("'duration': 2, 'rate': 3, 'life': 4"), 5, 6);
    expect_births_then_finish(LAYER("'duration': 2, 'rate': 3, 'life': 4"), 60, 6);
    expect_births_then_finish(LAYER("'start': 0.37, 'duration': 1, 'rate': 10, 'life': 4"), 60, 10);
}

TEST(slow_motion_keeps_its_speed_and_is_smooth)
{
    scene s = scene_of(LAYER(ONE "'life': 1, 'speed': 1"));
    wick_set_time_scale(s.world, s.id, 0.1);
    for (int frame = 1; frame < 600; frame++) {
        wick_world_update(s.world, 1.0 / 60);
        assert_near(scene_read(&s, "a")->position.y, frame / 600.0, 1e-5);
    }
    wick_world_update(s.world, 1.0 / 60);
    assert_int_equal(wick_world_particle_count(s.world), 0);
    scene_end(&s);
}

TEST(drag_is_exact_at_any_update_rate)
{
    const double hertz[] = {30, 60, 240};
    for (int i = 0; i < 3; i++) {
        scene s = scene_of(LAYER(ONE "'life': 9, 'speed': 100, 'drag': 2"));
        scene_run(&s, 1, hertz[i]);
        const wick_particle *p = scene_read(&s, "a");
        assert_near(p->velocity.y, 13.533528, 0.001);
        assert_near(p->position.y, 43.233236, 0.001);
        scene_end(&s);
    }
}

TEST(one_long_frame_releases_no_burst)
{
    for (int capped = 0; capped < 2; capped++) {
        scene s = scene_at(LAYER("'rate': 100, 'life': 1"), 3);
        if (capped) {
            wick_world_update(s.world, 10);
        } else {
            wick_world_advance(s.world, 10);
        }
        assert_near(wick_get_time(s.world, s.id), capped ? 4 : 13, 1e-9);
        const wick_particle *p = scene_read(&s, "a");
        assert_between(s.count, 99, 101);
        for (size_t i = 0; i < s.count; i++) {
            assert_near(p[i].age, (double)(s.count - 1 - i) / 100, 1e-5);
        }
        scene_end(&s);
    }
}

TEST(catching_up_is_capped_but_seeking_is_not)
{
    scene s = scene_of(LAYER("'rate': 10, 'life': 1"));
    wick_world_update(s.world, 3600);
    assert_int_equal(wick_world_get_stats(s.world).ticks, 60);
    assert_near(wick_world_get_stats(s.world).dropped_seconds, 3599, 0);
    wick_world_update(s.world, 1.0 / 60);
    assert_int_equal(wick_world_get_stats(s.world).ticks, 61);
    wick_world_advance(s.world, 100);
    assert_int_equal(wick_world_get_stats(s.world).ticks, 6061);
    scene_end(&s);
}

// Updates that take no time must leave the particles and the picture alone, each of them.
static void expect_standstill(scene *s, double seconds, int updates)
{
    uint8_t before[32 * 32 * 4], after[32 * 32 * 4];
    uint64_t hash = wick_world_hash(s->world);
    scene_render(s, NULL, 32, before);
    assert_memory_not_equal(before, before + 4, sizeof before - 4);
    for (int i = 0; i < updates; i++) {
        wick_world_update(s->world, seconds);
        scene_render(s, NULL, 32, after);
        assert_int_equal(wick_world_hash(s->world), hash);
        assert_memory_equal(before, after, sizeof before);
    }
}

TEST(a_pause_changes_nothing)
{
    scene runs[2];
    for (int paused = 0; paused < 2; paused++) {
        scene *s = &runs[paused];
        *s = scene_of(LAYER("'rate': 300, 'spread': 90, 'inherit_velocity': 1, 'life': 2"));
        for (int frame = 0; frame < 100; frame++) {
            wick_move(s->world, s->id, (wick_vec3){0.005f * (float)frame, 0, 0});
            if (paused && frame == 50) {
                expect_standstill(s, 0, 1000);
                expect_standstill(s, -1, 10);
                expect_standstill(s, NAN, 10);
            }
            wick_world_update(s->world, 0.007);
        }
    }
    assert_int_equal(wick_world_hash(runs[0].world), wick_world_hash(runs[1].world));
    assert_near(scene_read(&runs[1], "a")[runs[1].count - 1].position.x, 0.495, 0.01);
    for (size_t i = 0; i < runs[1].count; i++) {
        assert_true(wick_vec3_is_finite(runs[1].particles[i].position));
        assert_true(wick_vec3_is_finite(runs[1].particles[i].velocity));
    }
    scene_end(&runs[0]);
    scene_end(&runs[1]);
}

TEST(a_time_between_ticks_is_shown_exactly)
{
    scene s = scene_at(LAYER("'rate': 1000, 'life': 0.1005, 'speed': 2"), 0.5042);
    assert_int_equal(s.count, 101);
    assert_int_equal(s.particles[0].id, 404);
    assert_near(s.particles[100].age, 0.0002, 1e-7);
    assert_near(s.particles[0].position.y, 2 * 0.1002, 1e-6);
    scene_end(&s);
}

TEST(gravity_and_drag_are_exact_between_ticks)
{
    // dv/dt = -10 - 2v from v = 3, so v = 8 exp(-2t) - 5 and y = 4 (1 - exp(-2t)) - 5t.
    scene s = scene_at(LAYER("'rate': 2, 'life': 5, 'speed': 3, 'drag': 2, 'fields': [{'type': 'gravity', "
                             "'acceleration': [0, -10, 0]}]"),
                       1.005);
    assert_int_equal(s.count, 3);
    for (int i = 0; i < 3; i++) {
        double age = 1.005 - 0.5 * i;
        assert_near(s.particles[i].velocity.y, 8 * exp(-2 * age) - 5, 2e-5);
        assert_near(s.particles[i].position.y, 4 * (1 - exp(-2 * age)) - 5 * age, 2e-5);
    }
    scene_end(&s);
}

TEST(warm_up_happens_where_the_instance_is_placed)
{
    scene s =
        scene_of("{'wick': 1, 'warmup': 2, 'layers': [{'type': 'particles', 'rate': 10, 'life': 9, 'speed': 0}]}");
    wick_move(s.world, s.id, (wick_vec3){5, 6, 7});
    wick_world_update(s.world, 0);
    const wick_particle *p = scene_read(&s, NULL);
    assert_int_equal(s.count, 21);
    assert_near(p->age, 2, 1e-6);
    assert_vec3_near(p->position, 5, 6, 7, 0);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_emitter_leaves_an_even_trail),
        cmocka_unit_test(a_jet_does_not_break_into_puffs),
        cmocka_unit_test(relocating_draws_no_streak),
        cmocka_unit_test(rates_are_not_rounded_to_frames),
        cmocka_unit_test(a_rate_changed_every_frame_keeps_its_fractions),
        cmocka_unit_test(a_short_emission_is_not_missed),
        cmocka_unit_test(slow_motion_keeps_its_speed_and_is_smooth),
        cmocka_unit_test(drag_is_exact_at_any_update_rate),
        cmocka_unit_test(one_long_frame_releases_no_burst),
        cmocka_unit_test(catching_up_is_capped_but_seeking_is_not),
        cmocka_unit_test(a_pause_changes_nothing),
        cmocka_unit_test(a_time_between_ticks_is_shown_exactly),
        cmocka_unit_test(gravity_and_drag_are_exact_between_ticks),
        cmocka_unit_test(warm_up_happens_where_the_instance_is_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
