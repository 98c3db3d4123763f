// What the host hears of births, deaths and ends.
#include "support/scene.h"

static scene reporting(const char *text, uint32_t events, const wick_world_def *world_def)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.events = events;
    def.user = 77;
    def.position = (wick_vec3){5, 0, 0};
    return scene_with(effect_from(text), world_def, &def);
}

TEST(each_birth_and_death_is_told_once_with_its_place)
{
    wick_world_def def = wick_default_world_def();
    def.space = (wick_space){WICK_AXIS_Z, false, 100};
    for (int hertz = 2; hertz < 999; hertz *= 15) {
        scene s = reporting(LAYER("'rate': 50, 'duration': 1, 'life': 0.31, 'speed': 2"),
                            WICK_EVENT_BIRTH | WICK_EVENT_DEATH, &def);
        uint64_t births = 0, deaths = 0;
        double latest = 0;
        for (int frame = 0; frame < 2 * hertz; frame++) {
            wick_world_update(s.world, 1.0 / hertz);
            size_t count;
            for (const wick_event *event = wick_world_events(s.world, &count); count-- > 0; event++) {
                bool dies = event->type == WICK_EVENT_DEATH;
                assert_int_equal(event->particle, dies ? deaths++ : births++);
                assert_near(event->time, (double)event->particle / 50 + (dies ? 0.31 : 0), 1e-6);
                assert_true(event->time >= latest && event->time <= wick_get_time(s.world, s.id));
                latest = event->time;
                assert_true(event->instance == s.id && event->user == 77);
                assert_string_equal(event->layer, "a");
                assert_vec3_near(event->position, 5, 0, dies ? 62 : 0, 1e-3);
                assert_vec3_near(event->velocity, 0, 0, 200, 1e-3);
            }
        }
        assert_true(births == 50 && deaths == 50);
        scene_end(&s);
    }
}

TEST(the_end_is_signaled_once)
{
    scene s = reporting(LAYERS(ONE "'start': 0.5, 'life': 1", "'on': 'a', 'when': 'death', " ONE "'life': 2"),
                        WICK_EVENT_FINISHED, NULL);
    size_t signals = 0;
    for (int frame = 0; frame < 300; frame++) {
        wick_world_update(s.world, 1.0 / 60);
        size_t count;
        const wick_event *event = wick_world_events(s.world, &count);
        signals += count;
        if (count > 0) {
            assert_int_equal(event->type, WICK_EVENT_FINISHED);
            assert_near(event->time, 3.5 + 0.5 / 60, 0.51 / 60);
        }
        assert_int_equal(wick_is_finished(s.world, s.id), signals);
    }
    assert_int_equal(signals, 1);
    scene_end(&s);
}

TEST(one_shots_remove_themselves_and_their_events_stay_readable)
{
    wick_thread_pool *pool = wick_thread_pool_create(2, NULL, NULL);
    wick_world_def world_def = wick_default_world_def();
    world_def.tasks = wick_thread_pool_tasks(pool);
    wick_world *world = wick_world_create(&world_def, NULL);
    wick_effect *effect = effect_from(LAYER(ONE "'life': {'min': 0.1, 'max': 0.4}"));
    wick_spawn_def def = wick_default_spawn_def();
    def.events = WICK_EVENT_DEATH | WICK_EVENT_FINISHED;
    def.remove_when_finished = true;
    for (def.user = 0; def.user < 700; def.user++) {
        wick_spawn(world, effect, &def, NULL);
    }
    wick_effect_destroy(effect);
    wick_world_update(world, 0.5);
    assert_int_equal(wick_world_get_stats(world).instances, 0);
    size_t count;
    const wick_event *events = wick_world_events(world, &count);
    assert_int_equal(count, 1400);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(events[i].user, i / 2);
        assert_string_equal(events[i].layer, i % 2 ? "" : "a");
    }
    wick_world_destroy(world);
    wick_thread_pool_destroy(pool);
}

TEST(an_end_is_never_dropped_and_comes_again_after_a_burst)
{
    wick_world_def def = wick_default_world_def();
    def.max_events = 5;
    scene s = reporting(LAYER("'rate': 0, 'life': 0.1"), WICK_EVENT_BIRTH | WICK_EVENT_FINISHED, &def);
    for (int lap = 0; lap < 2; lap++) {
        assert_true(wick_emit(s.world, s.id, "a", 9, NULL, NULL));
        wick_world_update(s.world, 0.5);
        size_t count;
        const wick_event *events = wick_world_events(s.world, &count);
        assert_true(count == 6 && events[5].type == WICK_EVENT_FINISHED);
    }
    scene_end(&s);
}

TEST(warming_up_and_seeking_are_silent_and_a_flood_is_counted)
{
    wick_world_def def = wick_default_world_def();
    def.max_events = 30;
    scene s = reporting("{'warmup': 1.005, 'layers': [{'type': 'particles', 'rate': 100}]}", WICK_EVENT_BIRTH, &def);
    size_t count;
    wick_world_update(s.world, 0.1);
    assert_true(wick_seek(s.world, s.id, 5, NULL));
    assert_near(wick_world_events(s.world, &count)->time, 0.005, 1e-6);
    assert_int_equal(count, 10);
    wick_world_update(s.world, 1);
    wick_world_events(s.world, &count);
    assert_int_equal(count, 30);
    assert_int_equal(wick_world_get_stats(s.world).dropped_events, 70);
    wick_set_events(s.world, s.id, 0);
    wick_world_update(s.world, 1);
    wick_world_events(s.world, &count);
    assert_int_equal(count, 0);
    scene_end(&s);
}

TEST(a_flood_keeps_its_first_events_and_every_end_with_or_without_threads)
{
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    wick_effect *busy = effect_from(LAYER("'rate': 1000"));
    for (int threaded = 0; threaded < 2; threaded++) {
        wick_world_def def = wick_default_world_def();
        def.max_events = 250;
        def.tasks = threaded ? wick_thread_pool_tasks(pool) : def.tasks;
        scene s = reporting(LAYER("'bursts': [{'count': 1}], 'life': 0.01"), WICK_EVENT_FINISHED, &def);
        wick_spawn_def spawn = wick_default_spawn_def();
        spawn.events = WICK_EVENT_BIRTH;
        for (spawn.user = 0; spawn.user < 20; spawn.user++) {
            assert_true(wick_spawn(s.world, busy, &spawn, NULL));
        }
        wick_world_update(s.world, 0.0995);
        size_t count;
        const wick_event *events = wick_world_events(s.world, &count);
        assert_int_equal(count, 251);
        assert_int_equal(events[0].type, WICK_EVENT_FINISHED);
        for (size_t i = 0; i < 250; i++) {
            assert_int_equal(events[1 + i].user, i / 100);
            assert_int_equal(events[1 + i].particle, i % 100);
        }
        assert_int_equal(wick_world_get_stats(s.world).dropped_events, 1750);
        scene_end(&s);
    }
    wick_effect_destroy(busy);
    wick_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_birth_and_death_is_told_once_with_its_place),
        cmocka_unit_test(the_end_is_signaled_once),
        cmocka_unit_test(one_shots_remove_themselves_and_their_events_stay_readable),
        cmocka_unit_test(an_end_is_never_dropped_and_comes_again_after_a_burst),
        cmocka_unit_test(warming_up_and_seeking_are_silent_and_a_flood_is_counted),
        cmocka_unit_test(a_flood_keeps_its_first_events_and_every_end_with_or_without_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
