// The ways of emitting, beyond a steady rate.
#include "support/scene.h"

#define STILL "'speed': 0, 'life': 99, "

static size_t count_at(const char *text, double seconds, double hertz, const char *layer)
{
    scene s = scene_of(text);
    scene_run(&s, seconds, hertz);
    scene_read(&s, layer);
    scene_end(&s);
    return s.count;
}

static void expect_refusal(const char *text, const char *message)
{
    char json[512];
    for (size_t i = 0; i <= strlen(text); i++) {
        json[i] = text[i] == '\'' ? '"' : text[i];
    }
    wick_error error;
    assert_null(wick_effect_load_memory(json, strlen(json), NULL, &error));
    assert_contains(error.message, message);
}

TEST(a_burst_repeats_on_time)
{
    scene s = scene_at(LAYER(STILL "'bursts': [{'time': 0.1, 'count': 2, 'every': 0.007}]"), 0.2);
    assert_int_equal(s.count, 2 * 15);
    for (size_t i = 0; i < s.count; i += 2) {
        assert_near(s.particles[i].age, 0.1 - 0.0035 * (double)i, 1e-6);
    }
    assert_false(wick_is_finished(s.world, s.id));
    scene_end(&s);
    assert_int_equal(count_at(LAYER(STILL "'bursts': [{'count': 5, 'every': 0.25, 'times': 3}]"), 9, 7, "a"), 15);
    assert_int_equal(count_at(LAYER(STILL "'duration': 1, 'bursts': [{'count': 5, 'every': 0.25}]"), 9, 7, "a"), 20);
    assert_int_equal(
        count_at(LAYERS(ONE "'life': 1.1", STILL "'on': 'a', 'bursts': [{'count': 3, 'every': 0.5}]"), 9, 7, "b"), 9);
    expect_refusal(LAYER("'bursts': [{'count': 5, 'times': 3}]"), "bursts.0.times: it needs \"every\"");
    expect_refusal(LAYER("'life': 1000, 'bursts': [{'count': 1000, 'every': 0.001}]"), "over the limit");
}

TEST(repeating_bursts_count_in_the_schedule)
{
    const char *texts[] = {LAYER("'bursts': [{'count': 1, 'every': 3}]"),
                           LAYER("'bursts': [{'time': 0.5, 'count': 1, 'every': 3, 'times': 3}]")};
    for (int i = 0; i < 2; i++) {
        wick_effect *effect = effect_from(texts[i]);
        wick_schedule schedule;
        assert_true(wick_bake_schedule(effect, &schedule, NULL));
        assert_true(i == 0 ? schedule.steady : schedule.end == 7.5);
        wick_effect_destroy(effect);
    }
}

TEST(repeating_bursts_and_cycles_fit_a_loop)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.period = 1;
    scene s = scene_with(effect_from(LAYERS("'bursts': [{'time': 0.1, 'count': 2, 'every': 0.3}], 'spread': 90",
                                            "'rate': 99, 'cycle': 0.4, 'rate_over_cycle': [[0, 0], [1, 1]]")),
                         NULL, &def);
    wick_world_update(s.world, 0.01);
    uint64_t hash = wick_world_hash(s.world);
    wick_world_update(s.world, 1);
    assert_true(wick_world_hash(s.world) == hash);
    scene_read(&s, "a");
    assert_int_equal(s.count, 6);
    scene_end(&s);
}

TEST(a_rate_curve_loops)
{
#define RAMP STILL "'rate': 1000, 'cycle': 2, 'rate_over_cycle': [[0, 0], [1, 1]]"
    assert_near((double)count_at(LAYER(RAMP), 1, 10, "a"), 250, 1);
    assert_near((double)count_at(LAYER(RAMP), 3, 144, "a"), 1250, 1);
    assert_near((double)count_at(LAYER(RAMP ", 'start': 0.5"), 1.5, 10, "a"), 250, 1);
    assert_near((double)count_at(LAYERS(ONE "'life': 9", RAMP ", 'on': 'a'"), 3, 10, "b"), 1250, 8);
}

TEST(by_distance_births_are_evenly_spaced_at_any_speed)
{
    scene s = scene_of(LAYER(STILL "'rate_over_distance': 4"));
    scene_run(&s, 1, 60);
    assert_int_equal(wick_world_particle_count(s.world), 0);
    float x = 0;
    for (int frame = 0; frame < 30; frame++) {
        x += (float)(frame % 4) * 0.37f;
        wick_move(s.world, s.id, (wick_vec3){x, 0, 0});
        wick_world_update(s.world, 0.013);
    }
    wick_teleport(s.world, s.id, (wick_vec3){500, 0, 0});
    wick_world_update(s.world, 0.1);
    const wick_particle *p = scene_read(&s, "a");
    assert_int_equal(s.count, (size_t)(x * 4) + 1);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(p[i].position.x, 0.25 * (double)i, 1e-4);
    }
    scene_end(&s);
}

TEST(children_by_distance_follow_a_slowing_parent)
{
    for (int hertz = 7; hertz < 999; hertz *= 30) {
        scene s =
            scene_of(LAYERS(ONE "'speed': 10.1, 'drag': 2, 'life': 9", STILL "'on': 'a', 'rate_over_distance': 10"));
        scene_run(&s, 5, hertz);
        const wick_particle *p = scene_read(&s, "b");
        assert_int_equal(s.count, 51);
        for (size_t i = 0; i < s.count; i++) {
            assert_near(p[i].position.y, 0.1 * (double)i, 1e-4);
        }
        scene_end(&s);
    }
}

TEST(the_cap_is_reached_and_never_passed)
{
    scene s = scene_of(LAYER("'rate': 3000, 'life': {'min': 0.1, 'max': 0.5}, 'max_count': 100"));
    size_t most = 0;
    for (int frame = 0; frame < 400; frame++) {
        wick_world_update(s.world, 0.005);
        size_t count = wick_world_particle_count(s.world);
        assert_true(frame < 10 || count > 75);
        most = count > most ? count : most;
    }
    assert_int_equal(most, 100);
    assert_int_equal(wick_world_get_stats(s.world).dropped_births, 0);
    scene_end(&s);
    assert_int_equal(count_at(LAYER(STILL "'bursts': [{'count': 50}], 'max_count': 7"), 1, 9, "a"), 7);
    assert_int_equal(count_at(LAYER(STILL "'max_count': 0"), 1, 9, "a"), 0);
}

TEST(the_host_fires_bursts_while_earlier_ones_live)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.position = (wick_vec3){1, 0, 0};
    scene s = scene_with(effect_from("{'warmup': 2, 'layers': [{'type': 'particles', 'name': 'a', 'rate': 0, 'life': 1,"
                                     "'speed': 0}, {'type': 'particles', 'name': 'b', 'on': 'a', 'rate': 0}]}"),
                         NULL, &def);
    assert_true(wick_emit(s.world, s.id, "a", 3, NULL, NULL));
    assert_false(wick_is_finished(s.world, s.id));
    wick_world_update(s.world, 0.5);
    wick_stop(s.world, s.id);
    assert_true(wick_emit(s.world, s.id, "a", 2, &(wick_vec3){7, 0, 0}, NULL));
    assert_true(wick_emit(s.world, s.id, "a", 1, &(wick_vec3){0, 8, 0}, NULL));
    wick_world_update(s.world, 0.25);
    const wick_particle *p = scene_read(&s, "a");
    assert_int_equal(s.count, 6);
    assert_vec3_near(p[2].position, 1, 0, 0, 0);
    assert_near(p[2].age, 0.75, 1e-6);
    assert_vec3_near(p[3].position, 7, 0, 0, 0);
    assert_vec3_near(p[5].position, 0, 8, 0, 0);
    assert_near(p[5].age, 0.25, 1e-6);

    wick_error error;
    assert_false(wick_emit(s.world, s.id, "b", 1, NULL, &error));
    assert_contains(error.message, "another layer");
    assert_false(wick_emit(s.world, s.id, "c", 1, NULL, &error));
    assert_false(wick_emit(s.world, s.id, "a", -1, NULL, &error));
    assert_false(wick_emit(s.world, s.id, "a", 1, &(wick_vec3){NAN, 0, 0}, &error));
    wick_world_update(s.world, 1);
    assert_true(wick_is_finished(s.world, s.id));
    scene_end(&s);
}

TEST(each_of_the_hosts_bursts_keeps_the_pose_that_it_was_asked_in)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.age = 5;
    scene s = scene_with(effect_from(LAYER("'rate': 0, 'direction': [1, 0, 0], 'life': 2")), NULL, &def);
    for (int lap = 0; lap < 2; lap++) {
        for (int i = 0; i < 3; i++) {
            (lap ? wick_move : wick_teleport)(s.world, s.id, (wick_vec3){0, 0, (float)i});
            wick_rotate(s.world, s.id, wick_rotation((wick_vec3){0, 0, 1}, 90.0f * (float)i));
            assert_true(wick_emit(s.world, s.id, "a", 1, NULL, NULL));
        }
        wick_scale(s.world, s.id, 2);
        wick_world_update(s.world, 1);
        const wick_particle *p = scene_read(&s, "a");
        assert_int_equal(s.count, 3);
        assert_vec3_near(p[0].position, 2, 0, 0, 1e-5);
        assert_vec3_near(p[1].position, 0, 2, 1, 1e-5);
        assert_vec3_near(p[2].position, -2, 0, 2, 1e-5);
        scene_run(&s, 2, 1);
    }
    scene_end(&s);
}

TEST(a_burst_later_than_the_period_still_loops)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.period = 0.75;
    scene s = scene_with(effect_from(LAYER("'bursts': [{'time': 0.9, 'count': 3}], 'life': 0.7")), NULL, &def);
    wick_world_update(s.world, 0.01);
    uint64_t hash = wick_world_hash(s.world);
    wick_world_update(s.world, 0.75);
    assert_true(wick_world_hash(s.world) == hash);
    scene_end(&s);
}

TEST(children_inherit_color_when_asked)
{
    scene s = scene_of(LAYERS("'bursts': [{'count': 5}], 'color': {'min': '#ff0000', 'max': '#0000ff'},"
                              "'alpha_over_life': [[0, 1], [1, 0]]",
                              "'on': 'a', 'when': 'death', 'bursts': [{'count': 1}], 'inherit_color': true"));
    wick_world_update(s.world, 0.5);
    wick_particle parents[5];
    memcpy(parents, scene_read(&s, "a"), sizeof parents);
    wick_world_update(s.world, 0.6);
    const wick_particle *p = scene_read(&s, "b");
    assert_int_equal(s.count, 5);
    for (int i = 0; i < 5; i++) {
        assert_near(p[i].color.r, parents[i].color.r, 1e-6);
        assert_near(p[i].color.b, parents[i].color.b, 1e-6);
        assert_near(p[i].color.a, 1, 0);
    }
    scene_end(&s);
    expect_refusal(LAYER("'inherit_color': true"), "it needs \"on\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_repeats_on_time),
        cmocka_unit_test(repeating_bursts_count_in_the_schedule),
        cmocka_unit_test(repeating_bursts_and_cycles_fit_a_loop),
        cmocka_unit_test(a_rate_curve_loops),
        cmocka_unit_test(by_distance_births_are_evenly_spaced_at_any_speed),
        cmocka_unit_test(children_by_distance_follow_a_slowing_parent),
        cmocka_unit_test(the_cap_is_reached_and_never_passed),
        cmocka_unit_test(the_host_fires_bursts_while_earlier_ones_live),
        cmocka_unit_test(each_of_the_hosts_bursts_keeps_the_pose_that_it_was_asked_in),
        cmocka_unit_test(a_burst_later_than_the_period_still_loops),
        cmocka_unit_test(children_inherit_color_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
