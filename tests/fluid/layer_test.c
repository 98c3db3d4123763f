// A fluid layer as part of an instance: placing, time, copies, changes and memory.
#include <wick/baker.h>

#include "fluid/fluids.h"
#include "support/frugal.h"
#include "support/races.h"

#define BUSY(resolution)                                                                                               \
    "{'wick': 1, 'fields': [{'type': 'flow'}, {'type': 'turbulence', 'scale': 0.3}, {'type': 'attractor'}], "          \
    "'colliders': [{'type': 'mesh', 'scale': 0.2, 'position': [0, 0.6, 0]}], "                                         \
    "'states': {'blue': {'a.palette': 'gas', 'a.buoyancy': 9}}, 'layers': [" FLUID_LAYER(                              \
        "'resolution': " resolution ", 'sources': [{'edge': 'bottom', 'chance': 0.5}, {'on': 'b', 'roughness': 0.2}, " \
        "{'shape': {'type': 'ring', 'radius': 0.2}, 'outflow': 1}]") ", "                                              \
                                                                     "{'type': 'particles', 'name': 'b', 'rate': 40, " \
                                                                     "'life': 0.3, 'spread': 30}]}"

TEST(a_move_leaves_smoke_behind_and_a_teleport_takes_it_along)
{
    scene s = scene_of(FLUID(DEEP INERT PUFF));
    wick_world_advance(s.world, 0.05);
    wick_move(s.world, s.id, (wick_vec3){0.2f, 0, -0.1f});
    wick_world_advance(s.world, 0.1);
    assert_vec3_near(smoke_of(&s).center, -0.2, 0.5, 0.1, 0.02);
    wick_teleport(s.world, s.id, (wick_vec3){50, 0, 0});
    wick_scale(s.world, s.id, 3);
    wick_world_advance(s.world, 0.1);
    assert_vec3_near(smoke_of(&s).center, -0.2, 0.5, 0.1, 0.02);
    const wick_volume *volume = wick_view_draw(s.view, s.world, NULL)->batches->volume;
    assert_near(volume->axes[0].x, 3 / 16.0, 1e-5);
    assert_near(volume->corner.x, 49, 0.6);
    scene_end(&s);
}

TEST(flames_rise_in_the_world_when_the_instance_is_turned)
{
    scene s = scene_of(
        FLUID(FLAT "'sources': [{'shape': {'type': 'sphere', 'radius': 0.1}, 'position': [0, 0.5, 0], 'grip': 0}]"));
    wick_rotate(s.world, s.id, wick_rotation((wick_vec3){0, 0, 1}, 90));
    wick_world_advance(s.world, 1);
    cloud smoke = smoke_of(&s);
    assert_true(smoke.center.x > 0.1f && fabsf(smoke.center.y - 0.5f) < 0.08f);
    scene_end(&s);
}

TEST(it_dies_down_after_a_stop_and_burns_again_after_a_start)
{
    scene s = scene_of(FLUID("'resolution': [16, 24]"));
    wick_world_advance(s.world, 0.5);
    wick_stop(s.world, s.id);
    assert_false(wick_is_finished(s.world, s.id));
    wick_world_advance(s.world, 8);
    assert_true(wick_is_finished(s.world, s.id));
    wick_start(s.world, s.id);
    wick_world_advance(s.world, 0.5);
    assert_true(smoke_of(&s).total > 0);
    scene_end(&s);
}

TEST(slices_instruction_sets_threads_copies_and_seeks_give_the_same_bits)
{
    const char *texts[] = {BUSY("[37, 21]"), BUSY("[19, 12, 9]")};
    for (size_t i = 0; i < WICK_COUNT_OF(texts); i++) {
        scene first = scene_of(texts[i]);
        wick_world_advance(first.world, 0.4);
        uint64_t expected = wick_world_hash(first.world);
        wick_world_advance(first.world, 0.1);
        assert_true(wick_seek(first.world, first.id, 0.4, NULL));
        assert_int_equal(wick_world_hash(first.world), expected);
        scene_end(&first);

        wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
        wick_world_def def = wick_default_world_def();
        def.tasks = wick_thread_pool_tasks(pool);
        for (def.isa = WICK_ISA_SCALAR; def.isa < WICK_ISA_COUNT; def.isa++) {
            if (!wick_isa_supported(def.isa)) {
                continue;
            }
            scene s = scene_with(effect_from(texts[i]), &def, NULL);
            scene_run(&s, 0.21, 100);
            wick_world *copy = wick_world_create(&def, NULL);
            assert_true(wick_world_copy(copy, s.world, NULL));
            wick_world_destroy(s.world);
            s.world = copy;
            scene_run(&s, 0.19, 300);
            assert_int_equal(wick_world_hash(s.world), expected);
            scene_end(&s);
        }
        wick_thread_pool_destroy(pool);
    }
}

TEST(a_replacement_keeps_the_gas_unless_the_resolution_changes)
{
    scene s = scene_of(FLUID(FLAT INERT PUFF));
    wick_world_advance(s.world, 0.1);
    wick_effect *alike = effect_from(FLUID(FLAT "'size': 2")), *other = effect_from(FLUID(DEEP "'size': 2"));
    assert_true(wick_replace(s.world, s.id, alike, NULL));
    assert_near(smoke_of(&s).center.y, 1, 0.01);
    assert_true(wick_replace(s.world, s.id, other, NULL));
    assert_true(fluid_of(&s).depth == 16 && smoke_of(&s).total == 0);
    assert_false(wick_set(s.world, s.id, "a.resolution", wick_point(8, 8), NULL));
    wick_effect_destroy(alike);
    wick_effect_destroy(other);
    scene_end(&s);
}

TEST(a_state_blends_its_palette)
{
    scene s = scene_of(BUSY("[16, 16]"));
    wick_world_advance(s.world, 0.2);
    assert_true(wick_set_state(s.world, s.id, "blue", 0.2, NULL));
    float redness = INFINITY;
    for (int look = 0; look < 3; look++) {
        const wick_palette *palette = wick_view_draw(s.view, s.world, NULL)->batches->volume->palette;
        wick_color color = wick_palette_colors(palette)[WICK_PALETTE_SIZE / 2];
        assert_true(color.r - color.b < redness);
        redness = color.r - color.b;
        wick_world_advance(s.world, 0.11);
    }
    scene_end(&s);
}

TEST(a_steady_fluid_allocates_nothing_and_survives_a_lack_of_memory)
{
    assert_frugal((painted_layer){BUSY("[8, 8, 4]"), BUSY("[20, 9]"), "a.cooling", 1 / 60.0});
}

TEST(the_baker_fades_a_steady_fire_into_a_loop_and_finds_a_fireballs_end)
{
    wick_effect *fire = effect_from(FLUID("'resolution': [16, 24]"));
    wick_baker_def def = wick_default_baker_def();
    def.surface.width = def.surface.height = 16;
    def.frames = (wick_frames){8, 1 / 30.0};
    def.loop = true;
    wick_baker *baker = wick_baker_create(fire, &def, NULL);
    wick_bake_plan plan = wick_baker_plan(baker);
    assert_true(plan.seam == WICK_SEAM_FADED && plan.time < 5 && plan.shares_badly && plan.bytes > 16 * 24 * 120);
    wick_baker_destroy(baker);

    wick_schedule schedule;
    double length;
    assert_true(wick_effect_set(fire, "a.sources.0.duration", wick_number(0.1), NULL));
    assert_true(wick_bake_schedule(fire, &schedule, NULL) && !schedule.steady && !schedule.loops);
    assert_true(wick_bake_length(fire, 1, NULL, &length, NULL));
    assert_true(length > 0.3 && length < schedule.end);
    wick_effect_destroy(fire);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_leaves_smoke_behind_and_a_teleport_takes_it_along),
        cmocka_unit_test(flames_rise_in_the_world_when_the_instance_is_turned),
        cmocka_unit_test(it_dies_down_after_a_stop_and_burns_again_after_a_start),
        cmocka_unit_test(slices_instruction_sets_threads_copies_and_seeks_give_the_same_bits),
        cmocka_unit_test(a_replacement_keeps_the_gas_unless_the_resolution_changes),
        cmocka_unit_test(a_state_blends_its_palette),
        cmocka_unit_test(a_steady_fluid_allocates_nothing_and_survives_a_lack_of_memory),
        cmocka_unit_test(the_baker_fades_a_steady_fire_into_a_loop_and_finds_a_fireballs_end),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
