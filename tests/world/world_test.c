// Instances, live changes, copies and memory.
#include <fenv.h>

#include "support/allocator.h"
#include "support/scene.h"

#define JET LAYER("'rate': 100, 'life': 9, 'spread': 30, 'size': 1")
#define FOUNTAIN LAYER("'rate': 20000, 'life': {'min': 0.5, 'max': 1.5}, 'spread': 30, 'fields': [{'type': 'gravity'}]")
#define FIREWORK                                                                                                       \
    LAYERS("'rate': 30, 'life': {'min': 0.3, 'max': 0.6}, 'spread': 20",                                               \
           "'on': 'a', 'when': 'death', 'bursts': [{'time': 0, 'count': 40}], 'spread': 180, 'life': 0.5,"             \
           "'fields': [{'type': 'vortex', 'on': 'a', 'axis': 'random'}]")

TEST(a_stale_id_is_harmless)
{
    scene s = scene_at(JET, 1);
    wick_remove(s.world, s.id);
    wick_effect *effect = effect_from(JET);
    wick_id fresh = wick_spawn(s.world, effect, NULL, NULL);
    const wick_id stale[] = {s.id, 0, UINT64_MAX, fresh + 1};
    for (int i = 0; i < 4; i++) {
        wick_error error;
        wick_teleport(s.world, stale[i], (wick_vec3){9, 9, 9});
        wick_stop(s.world, stale[i]);
        wick_remove(s.world, stale[i]);
        assert_true(wick_is_finished(s.world, stale[i]));
        assert_false(wick_set_number(s.world, stale[i], "a.rate", 0, &error));
        assert_contains(error.message, "removed");
    }
    wick_world_update(s.world, 1);
    assert_int_equal(wick_world_particle_count(s.world), 101);
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(ids_stay_good_among_thousands_that_come_and_go)
{
    enum {
        COUNT = 3000
    };
    scene s = scene_of(JET);
    wick_effect *effect = effect_from(LAYER(ONE "'speed': 0, 'life': 99"));
    wick_spawn_def def = wick_default_spawn_def();
    wick_id ids[COUNT] = {0};
    for (int step = 0; step < 4 * COUNT; step++) {
        int i = (int)((unsigned)step * (unsigned)step % 7919 % COUNT);
        wick_remove(s.world, ids[i]);
        def.position.x = (float)i;
        ids[i] = step % 3 ? wick_spawn(s.world, effect, &def, NULL) : 0;
    }
    wick_world_update(s.world, 0.1);
    size_t alive = 1;
    for (int i = 0; i < COUNT; i++) {
        if (ids[i]) {
            s.id = ids[i];
            assert_near(scene_read(&s, "a")->position.x, i, 0);
            alive++;
        }
    }
    assert_int_equal(wick_world_get_stats(s.world).instances, alive);
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(a_live_change_touches_one_instance_and_a_refused_one_none)
{
    scene s = scene_of(JET);
    wick_effect *effect = effect_from(JET);
    wick_id first = wick_spawn(s.world, effect, NULL, NULL), second = wick_spawn(s.world, effect, NULL, NULL);
    wick_world_update(s.world, 0.505);
    uint64_t hash = wick_world_hash(s.world);
    assert_false(wick_set_number(s.world, first, "a.life", -1, NULL));
    assert_false(wick_set_number(s.world, first, "a.rate", NAN, NULL));
    assert_false(wick_set_number(s.world, first, "a.rate", 1e8, NULL));
    assert_false(wick_set_number(s.world, first, "tick_rate", 30, NULL));
    assert_int_equal(wick_world_hash(s.world), hash);

    assert_true(wick_set_number(s.world, first, "a.size", 3, NULL));
    assert_true(wick_set_number(s.world, first, "a.life", 5, NULL));
    assert_true(wick_set(s.world, first, "a.rotation", wick_min_max(0, 360), NULL));
    wick_world_update(s.world, 0.1);
    s.id = first;
    const wick_particle *p = scene_read(&s, "a");
    assert_int_equal(s.count, 61);
    assert_true(p[50].size == 3 && p[50].life == 9 && p[51].life == 5);
    s.id = second;
    assert_near(scene_read(&s, "a")->size, 1, 0);
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(replacing_an_effect_keeps_the_layers_that_match)
{
    scene s = scene_at(LAYERS("'rate': 10, 'life': 1.25, 'speed': 1", "'rate': 10, 'life': 9"), 1);
    wick_effect *next =
        effect_from("{'wick': 1, 'layers': [{'type': 'particles', 'name': 'c', 'on': 'a', 'when': 'death', " ONE
                    "'speed': 0}, {'type': 'particles', 'name': 'a', 'rate': 0}]}");
    assert_true(wick_replace(s.world, s.id, next, NULL));
    assert_int_equal(wick_world_particle_count(s.world), 11);
    wick_world_update(s.world, 0.5);
    const wick_particle *p = scene_read(&s, "c");
    assert_int_equal(s.count, 3);
    assert_near(p->position.y, 1.25, 1e-5);
    wick_effect_destroy(next);
    scene_end(&s);
}

TEST(a_layer_that_returns_to_the_emitter_owes_no_births)
{
    wick_effect *alone = effect_from(LAYERS("'rate': 0", "'rate': 100, 'life': 99"));
    wick_effect *riding = effect_from(LAYERS("'rate': 0", "'on': 'a'"));
    scene s = scene_with(wick_effect_copy(alone, NULL), NULL, NULL);
    wick_world_update(s.world, 0.505);
    assert_true(wick_replace(s.world, s.id, riding, NULL));
    wick_world_advance(s.world, 10);
    assert_true(wick_replace(s.world, s.id, alone, NULL));
    wick_world_update(s.world, 0.1);
    assert_int_equal(wick_world_particle_count(s.world), 61);
    wick_effect_destroy(alone);
    wick_effect_destroy(riding);
    scene_end(&s);
}

TEST(a_rocket_is_not_finished_until_it_has_burst)
{
    for (int tenths = 1; tenths <= 20; tenths++) {
        scene s = scene_of(LAYERS(ONE "'life': 1", "'on': 'a', 'when': 'death', " ONE "'life': 0.5"));
        assert_true(wick_set_number(s.world, s.id, "a.life", tenths / 10.0, NULL));
        int frames = 0;
        for (; frames < 999 && !wick_is_finished(s.world, s.id); frames++) {
            wick_world_update(s.world, 1.0 / 60);
        }
        assert_near(frames, 6 * tenths + 30, 1);
        scene_end(&s);
    }
}

TEST(a_failed_copy_leaves_the_old_ids_stale)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    wick_effect *effect = effect_from(JET);
    scene to = scene_with(wick_effect_copy(effect, NULL), &def, NULL), from = scene_at(FIREWORK, 1);
    counter.fail_at = counter.calls + 1;
    assert_false(wick_world_copy(to.world, from.world, NULL));
    assert_int_equal(wick_world_get_stats(to.world).instances, 0);
    wick_id fresh = wick_spawn(to.world, effect, NULL, NULL);
    wick_remove(to.world, to.id);
    assert_false(wick_is_finished(to.world, fresh));
    wick_effect_destroy(effect);
    scene_end(&to);
    scene_end(&from);
}

TEST(null_arguments_are_refused)
{
    wick_effect *effect = built_in("campfire");
    scene s = scene_at(JET, 1);
    wick_error error;
    assert_false(wick_visit_particles(s.world, s.id, NULL, NULL, NULL, &error));
    assert_contains(error.message, "NULL");
    assert_false(wick_effect_camera(effect, s.world, NULL));
    uint8_t pixel[4];
    wick_surface surface = {.pixels = pixel, .width = 1, .height = 1};
    assert_false(wick_raster_draw(NULL, wick_view_draw(s.view, s.world, NULL), &surface, NULL));
    wick_camera camera = wick_camera_matrices(NULL, NULL);
    assert_int_equal(wick_view_draw(s.view, s.world, &camera)->status, WICK_ERROR_INVALID);
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(a_copy_has_the_same_future_and_rolls_back_without_allocating)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    scene s = scene_with(built_in("campfire"), &def, NULL);
    wick_world *saved = wick_world_create(&def, NULL);
    wick_world_update(s.world, 0.507);
    wick_move(s.world, s.id, (wick_vec3){1, 0, 0});
    assert_true(wick_world_copy(saved, s.world, NULL));
    scene_run(&s, 0.2, 100);
    uint64_t future = wick_world_hash(s.world);
    assert_int_not_equal(wick_world_hash(saved), future);

    size_t calls = counter.calls;
    assert_true(wick_world_copy(s.world, saved, NULL));
    scene_run(&s, 0.2, 100);
    assert_int_equal(wick_world_hash(s.world), future);
    assert_int_equal(counter.calls, calls);
    wick_world_destroy(saved);
    scene_end(&s);
    assert_int_equal(counter.live_bytes, 0);
}

TEST(a_steady_effect_allocates_nothing)
{
    wick_effect *effects[] = {built_in("campfire"), built_in("classic"), effect_from(FOUNTAIN), effect_from(FIREWORK)};
    for (int i = 0; i < 4; i++) {
        allocation_counter counter = {0};
        wick_world_def def = wick_default_world_def();
        wick_view_def view_def = wick_default_view_def();
        def.allocator = view_def.allocator = counting_allocator(&counter);
        scene s = scene_with(effects[i], &def, NULL);
        wick_view *view = wick_view_create(&view_def, NULL);
        size_t settled = 0;
        for (int frame = 0; frame < 900; frame++) {
            settled = frame == 180 ? counter.calls : settled;
            wick_move(s.world, s.id, (wick_vec3){sinf((float)frame / 50), 0, 0});
            assert_true(wick_set_number(s.world, s.id, "post.exposure", 1 + frame % 2, NULL));
            wick_world_update(s.world, 1.0 / 60);
            wick_view_draw(view, s.world, NULL);
        }
        assert_int_equal(counter.calls, settled);
        wick_view_destroy(view);
        scene_end(&s);
    }
}

// Returns whether any failure was reported.
static bool use_everything(allocation_counter *counter, const wick_effect *effect, const wick_effect *other)
{
    wick_world_def def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    def.allocator = view_def.allocator = counting_allocator(counter);
    wick_world *world = wick_world_create(&def, NULL), *copy = wick_world_create(&def, NULL);
    wick_view *view = wick_view_create(&view_def, NULL);
    wick_id id = wick_spawn(world, effect, NULL, NULL);
    wick_world_update(world, 0.7);
    bool done =
        wick_set(world, id, "b.spin", wick_min_max(0, 9), NULL) && wick_set_number(world, id, "a.rate", 300, NULL);
    wick_world_update(world, 0.7);
    done = wick_world_copy(copy, world, NULL) && done;
    done = wick_replace(copy, id, other, NULL) && done;
    wick_world_update(copy, 0.3);
    done = wick_view_draw(view, copy, NULL)->status == WICK_OK && done;
    done = done && wick_world_get_stats(copy).dropped_births == 0;
    wick_view_destroy(view);
    wick_world_destroy(copy);
    wick_world_destroy(world);
    return !done;
}

TEST(running_out_of_memory_never_crashes_or_leaks)
{
    wick_effect *effect = effect_from(FIREWORK), *other = effect_from(FOUNTAIN);
    allocation_counter whole = {0};
    assert_false(use_everything(&whole, effect, other));
    size_t reported = 0;
    for (size_t call = 0; call < 2 * whole.calls; call++) {
        allocation_counter counter = {.fail_at = call / 2 + 1, .keep_failing = call % 2};
        reported += use_everything(&counter, effect, other) && counter.keep_failing;
        assert_int_equal(counter.live_bytes, 0);
    }
    assert_int_equal(reported, whole.calls);
    wick_effect_destroy(effect);
    wick_effect_destroy(other);
}

TEST(births_that_find_no_memory_are_counted)
{
    allocation_counter counter = {.keep_failing = true};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    scene s = scene_with(effect_from(LAYER("'rate': 10000, 'life': 99")), &def, NULL);
    wick_world_update(s.world, 0.1);
    counter.fail_at = counter.calls + 1;
    wick_world_update(s.world, 0.9);
    assert_true(wick_world_get_stats(s.world).dropped_births > 0);
    assert_int_equal(wick_world_particle_count(s.world) + wick_world_get_stats(s.world).dropped_births, 10001);
    scene_end(&s);
}

TEST(the_hosts_rounding_mode_is_neither_used_nor_changed)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        wick_effect *effect = built_in("campfire");
        assert_int_equal(fesetround(i ? FE_UPWARD : FE_TONEAREST), 0);
        scene s = scene_with(effect, NULL, NULL);
        wick_world_update(s.world, 0.125);
        hashes[i] = wick_world_hash(s.world);
        volatile float one = 1, tiny = 1e-20f;
        assert_int_equal(one + tiny > one, i);
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        scene_end(&s);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_is_harmless),
        cmocka_unit_test(ids_stay_good_among_thousands_that_come_and_go),
        cmocka_unit_test(a_live_change_touches_one_instance_and_a_refused_one_none),
        cmocka_unit_test(replacing_an_effect_keeps_the_layers_that_match),
        cmocka_unit_test(a_layer_that_returns_to_the_emitter_owes_no_births),
        cmocka_unit_test(a_rocket_is_not_finished_until_it_has_burst),
        cmocka_unit_test(a_failed_copy_leaves_the_old_ids_stale),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(a_copy_has_the_same_future_and_rolls_back_without_allocating),
        cmocka_unit_test(a_steady_effect_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_never_crashes_or_leaks),
        cmocka_unit_test(births_that_find_no_memory_are_counted),
        cmocka_unit_test(the_hosts_rounding_mode_is_neither_used_nor_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
