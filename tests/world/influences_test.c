// The host's own wind and fields.
#include "support/scene.h"

#define MOTE ONE "'speed': 0, 'life': 99"

static wick_id add_field(wick_world *world, const char *type, const wick_spawn_def *def)
{
    wick_id id = wick_add_field(world, wick_text(type), def, NULL);
    assert_true(id != 0);
    return id;
}

TEST(a_wind_blows_through_every_instance_that_its_mask_allows)
{
    wick_world_def world_def = wick_default_world_def();
    world_def.space = (wick_space){WICK_AXIS_Z, true, 100};
    wick_effect *effect = effect_from(LAYER(MOTE ", 'drag': 50"));
    wick_spawn_def def = wick_default_spawn_def();
    def.mask = 1;
    scene s = scene_with(wick_effect_copy(effect, NULL), &world_def, &def);
    def.scale = 3;
    wick_spawn(s.world, effect, &def, NULL);
    def.mask = 2;
    wick_spawn(s.world, effect, &def, NULL);
    wick_world_update(s.world, 0.5);

    def = wick_default_spawn_def();
    def.mask = 1;
    wick_id wind = wick_add_wind(s.world, (wick_vec3){0, 200, 0}, 0, &def, NULL);
    wick_world_update(s.world, 1);
    assert_true(wick_set_wind(s.world, wind, (wick_vec3){0, 0, 100}, 0, NULL));
    assert_false(wick_set_wind(s.world, wind, (wick_vec3){9, 9, 9}, NAN, NULL));
    assert_false(wick_set_wind(s.world, wind, (wick_vec3){NAN, 0, 0}, 0, NULL));
    assert_false(wick_set_wind(s.world, s.id, (wick_vec3){0}, 0, NULL));
    wick_world_update(s.world, 1);
    wick_remove(s.world, wind);
    wick_world_update(s.world, 1);

    const wick_batch *batch = wick_view_draw(s.view, s.world, NULL)->batches;
    assert_int_equal(batch->count, 3);
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(((wick_vec3){batch->x[i], batch->y[i], batch->z[i]}), 0, i < 2 ? 200 : 0, i < 2 ? 100 : 0,
                         0.01);
    }
    wick_effect_destroy(effect);
    scene_end(&s);
}

TEST(a_field_acts_where_the_host_puts_it)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.position = (wick_vec3){100, 0, 0};
    scene s = scene_with(
        effect_from("{'unit': 0.01, 'layers': [{'type': 'particles', 'name': 'a', " MOTE ", 'drag': 5}]}"), NULL, &def);
    wick_id field = add_field(s.world, "attractor", &def);
    assert_true(wick_set_number(s.world, field, "fields.0.strength", 20, NULL));
    wick_move(s.world, field, (wick_vec3){101, 0.5f, 0});
    scene_run(&s, 10, 60);
    assert_vec3_near(scene_read(&s, "a")->position, 10100, 50, 0, 0.1);
    wick_set_mask(s.world, field, 0);
    wick_teleport(s.world, field, (wick_vec3){102, 0, 0});
    scene_run(&s, 1, 60);
    assert_vec3_near(scene_read(&s, "a")->position, 10100, 50, 0, 0.1);
    assert_false(wick_is_finished(s.world, field));
    scene_end(&s);
}

TEST(a_field_turns_and_lifts_those_who_had_no_temperature)
{
    scene s = scene_at(LAYER(MOTE), 1);
    wick_id field = add_field(s.world, "buoyancy", NULL);
    wick_rotate(s.world, field, wick_rotation((wick_vec3){0, 0, 1}, -90));
    wick_world_update(s.world, 1);
    assert_vec3_near(scene_read(&s, "a")->velocity, 1, 0, 0, 1e-4);
    scene_end(&s);
}

TEST(slices_and_copies_feel_the_same_gusts)
{
    const char *text = LAYER("'drag': 2, 'life': 9");
    scene whole = scene_of(text), sliced = scene_of(text);
    wick_add_wind(whole.world, (wick_vec3){1, 0, 0}, 2, NULL, NULL);
    wick_add_wind(sliced.world, (wick_vec3){1, 0, 0}, 2, NULL, NULL);
    add_field(whole.world, "turbulence", NULL);
    add_field(sliced.world, "turbulence", NULL);
    wick_world_update(whole.world, 1);
    scene_run(&sliced, 0.5, 250);
    wick_world *copy = wick_world_create(NULL, NULL);
    assert_true(wick_world_copy(copy, sliced.world, NULL));
    scene_end(&sliced);
    wick_world_update(copy, 0.5);
    assert_true(wick_world_hash(copy) == wick_world_hash(whole.world));
    wick_world_destroy(copy);
    scene_end(&whole);
}

TEST(steps_feel_the_same_wind_however_they_are_cut)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        scene s = scene_of(LAYER("'drag': 2"));
        wick_add_wind(s.world, (wick_vec3){1, 0, 0}, 2, NULL, NULL);
        wick_world_update(s.world, 1);
        for (int step = 0; step < (i ? 30 : 1); step++) {
            wick_step(s.world, s.id, i ? 1 : 30);
        }
        hashes[i] = wick_world_hash(s.world);
        scene_end(&s);
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(a_collider_that_is_scaled_flings_nothing)
{
    scene s = scene_of(LAYER(MOTE ", 'position': [15, 0, 0]"));
    wick_id ball = wick_add_collider(s.world, wick_text("sphere"), NULL, NULL);
    assert_true(wick_set_number(s.world, ball, "colliders.0.position.x", 10, NULL));
    wick_world_update(s.world, 0.1);
    wick_scale(s.world, ball, 2);
    wick_world_update(s.world, 0.1);
    assert_vec3_near(scene_read(&s, "a")->position, 15, 0, 0, 0);
    scene_end(&s);
}

TEST(a_bad_field_is_refused)
{
    scene s = scene_of(LAYER(MOTE));
    wick_error error;
    assert_int_equal(wick_add_field(s.world, wick_text("vortx"), NULL, &error), 0);
    assert_contains(error.message, "vortex");
    wick_setting members[] = {wick_member("type", wick_text("vortex")), wick_member("on", wick_text("a"))};
    assert_int_equal(wick_add_field(s.world, wick_object(members, 2), NULL, &error), 0);
    assert_int_equal(wick_add_wind(NULL, (wick_vec3){0}, 0, NULL, &error), 0);
    assert_int_equal(wick_add_wind(s.world, (wick_vec3){INFINITY, 0, 0}, 0, NULL, &error), 0);
    assert_int_equal(wick_world_get_stats(s.world).instances, 1);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wind_blows_through_every_instance_that_its_mask_allows),
        cmocka_unit_test(a_field_acts_where_the_host_puts_it),
        cmocka_unit_test(a_field_turns_and_lifts_those_who_had_no_temperature),
        cmocka_unit_test(slices_and_copies_feel_the_same_gusts),
        cmocka_unit_test(steps_feel_the_same_wind_however_they_are_cut),
        cmocka_unit_test(a_collider_that_is_scaled_flings_nothing),
        cmocka_unit_test(a_bad_field_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
