// Wrong calls on a world are refused or ignored, and leave it as it was.
#include "support/samples.h"

#define MIXED                                                                                                          \
    "{'states': {'s': {}}, 'layers': [{'type': 'particles', 'name': 'a'}, "                                            \
    "{'type': 'heat', 'name': 'h', 'width': 8, 'height': 8}, {'type': 'fluid', 'name': 'f', 'resolution': [4, 4]}]}"

// Ends the scene.
static void assert_untouched(scene *s)
{
    scene plain = scene_at(MIXED, 0.1);
    wick_world_update(plain.world, 0.1);
    wick_world_update(s->world, 0.1);
    assert_int_equal(wick_world_hash(s->world), wick_world_hash(plain.world));
    scene_end(&plain);
    scene_end(s);
}

TEST(a_stale_id_or_no_world_is_harmless)
{
    scene s = scene_at(MIXED, 0.1);
    wick_effect *effect = effect_from(MIXED);
    wick_id id = wick_spawn(s.world, effect, NULL, NULL);
    wick_remove(s.world, id);
    wick_world *const worlds[] = {s.world, NULL};
    for (int i = 0; i < 2; i++) {
        wick_world *world = worlds[i];
        void (*const calls[])(wick_world *, wick_id) = {wick_stop, wick_start, wick_pause, wick_resume, wick_remove};
        for (size_t k = 0; k < sizeof calls / sizeof *calls; k++) {
            calls[k](world, id);
        }
        wick_set_mask(world, id, 0);
        wick_set_events(world, id, 0);
        wick_set_order(world, id, 1);
        wick_set_time_scale(world, id, 2);
        wick_set_quality(world, id, 0);
        wick_step(world, id, 1);
        assert_true(wick_get_time(world, id) == 0 && wick_fit_quality(world, id, &(wick_camera){0}, 1, 1) == 0);
        assert_call_fails(wick_restart(world, id, &error), "the id names no instance");
        assert_call_fails(wick_set_wind(world, id, (wick_vec3){0}, 0, &error), "the id names no instance");
        assert_call_fails(wick_visit_particles(world, id, NULL, scene_collect, &s, &error), "the id names no instance");
        assert_call_fails(wick_read_heat(world, id, "h", &(wick_heat_cells){0}, &error), "the id names no instance");
        assert_call_fails(wick_read_fluid(world, id, "f", &(wick_fluid_state){0}, &error), "the id names no instance");
    }
    wick_world_update(NULL, 1);
    wick_world_set_budget(NULL, 1);
    size_t count = 1;
    assert_true(!wick_world_events(NULL, &count) && count == 0 && !wick_world_events(NULL, NULL));
    assert_true(wick_world_hash(NULL) + wick_world_particle_count(NULL) + wick_world_get_stats(NULL).ticks == 0);
    assert_true(!wick_effect_camera(effect, NULL, &(wick_camera){0}));
    wick_effect_destroy(effect);
    assert_untouched(&s);
}

TEST(numbers_out_of_range_are_ignored)
{
    scene s = scene_at(MIXED, 0.1);
    wick_move(s.world, s.id, (wick_vec3){NAN, 1, 0});
    wick_teleport(s.world, s.id, (wick_vec3){1, INFINITY, 0});
    wick_scale(s.world, s.id, 2e6f);
    wick_set_quality(s.world, s.id, 1.5f);
    wick_set_time_scale(s.world, s.id, -1);
    wick_world_set_budget(s.world, 0);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 0, 900}, (wick_vec3){0}, 60);
    assert_near(wick_fit_quality(s.world, s.id, NULL, 1, 1), 1, 0);
    assert_near(wick_fit_quality(s.world, s.id, &camera, 0, 1), 1, 0);
    assert_near(wick_fit_quality(s.world, s.id, &camera, 1, 0), 1, 0);
    assert_true(wick_emit(s.world, s.id, "a", 0, NULL, NULL) && wick_world_copy(s.world, s.world, NULL));
    assert_untouched(&s);
}

TEST(a_call_on_the_wrong_kind_of_thing_says_so)
{
    scene s = scene_at(MIXED, 0.1);
    wick_heat_cells heat;
    wick_fluid_state gas;
    assert_call_fails(wick_emit(s.world, s.id, "h", 1, NULL, &error), "cannot emit from \"h\": it has no particles");
    assert_call_fails(wick_emit(s.world, s.id, NULL, 1, NULL, &error), "the effect has no layer named \"\"");
    assert_call_fails(wick_paint(s.world, s.id, "a", (wick_brush){0}, &error), "\"a\" is not a heat, ripple or fluid");
    assert_call_fails(wick_paint(s.world, s.id, "h", (wick_brush){.radius = -1}, &error), "a radius of 0 or more");
    assert_call_fails(wick_paint(s.world, s.id, "h", (wick_brush){.strength = 2}, &error), "a strength from 0 to 1");
    assert_call_fails(wick_read_heat(s.world, s.id, "f", &heat, &error), "\"f\" is not a heat layer");
    assert_call_fails(wick_read_heat(s.world, s.id, "h", NULL, &error), "`cells` is NULL");
    assert_call_fails(wick_read_fluid(s.world, s.id, "h", &gas, &error), "\"h\" is not a fluid layer");
    assert_call_fails(wick_read_fluid(s.world, s.id, "f", NULL, &error), "`state` is NULL");
    assert_call_fails(wick_set_mesh(s.world, s.id, NULL, sample_triangles, &error), "has no mesh shape or collider");
    assert_call_fails(wick_set_image(s.world, s.id, "x.png", sample_image, &error), "whose file is \"x.png\"");
    assert_call_fails(wick_set(s.world, s.id, "scene.0",
                               wick_object((wick_setting[]){wick_member("mesh", wick_text("x.obj"))}, 1), &error),
                      "only through a state or wick_replace");

    wick_effect *effect = effect_from("{'states': {'s': {}}, 'timeline': [{'time': 2}], 'layers': ['particles']}");
    wick_spawn_def def = wick_default_spawn_def();
    def.period = 1;
    scene loop = scene_with(effect_from(MIXED), NULL, &def);
    wick_id floor = wick_add_collider(loop.world, wick_text("plane"), NULL, NULL);
    assert_call_fails(wick_replace(loop.world, loop.id, effect, &error), "it ends at 2 s, after the loop of 1 s");
    assert_call_fails(wick_replace(loop.world, floor, effect, &error), "cannot replace a field or a collider");
    assert_call_fails(wick_set_wind(loop.world, floor, (wick_vec3){0}, 0, &error), "the id names a collider");
    def.position.y = NAN;
    assert_call_fails(wick_spawn(s.world, effect, &def, &error), "the position is not finite");
    wick_effect_destroy(effect);
    scene_end(&loop);
    assert_untouched(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_or_no_world_is_harmless),
        cmocka_unit_test(numbers_out_of_range_are_ignored),
        cmocka_unit_test(a_call_on_the_wrong_kind_of_thing_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
