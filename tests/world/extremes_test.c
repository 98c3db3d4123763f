// Far places, late times and large counts.
#include "particles/particles.h"
#include "support/lists.h"
#include "world/world.h"

#define DRIFTING                                                                                                       \
    "{'colliders': [{'type': 'plane', 'position': [0, 0.05, 0], 'normal': [0, -1, 0]}], 'layers': ["                   \
    "{'type': 'particles', 'name': 'a', 'rate': 500, 'life': 0.5, 'speed': 0.2, 'spread': 40, "                        \
    "'radial_acceleration': 0.1, 'fields': [{'type': 'attractor', 'position': [0.1, 0, 0], 'radius': 0.2}]}]}"

TEST(an_instance_that_comes_from_afar_moves_as_if_it_began_here)
{
    wick_spawn_def parked = wick_default_spawn_def();
    parked.position = (wick_vec3){1e6f, -1e6f, 0};
    scene nearby = scene_of(DRIFTING), distant = scene_with(effect_from(DRIFTING), NULL, &parked);
    for (scene *s = &nearby; s; s = s == &nearby ? &distant : NULL) {
        wick_stop(s->world, s->id);
        wick_world_update(s->world, 0.105);
        wick_teleport(s->world, s->id, (wick_vec3){0});
        wick_start(s->world, s->id);
        wick_world_update(s->world, 0.4);
        scene_read(s, "a");
    }
    assert_int_equal(distant.count, 200);
    for (size_t i = 0; i < distant.count; i++) {
        wick_vec3 place = nearby.particles[i].position;
        assert_vec3_near(distant.particles[i].position, place.x, place.y, place.z, 1e-6);
    }
    scene_end(&nearby);
    scene_end(&distant);
}

TEST(particles_that_are_left_behind_stay_on_their_course)
{
    static const char text[] = LAYER(ONE "'life': 9, 'speed': 1, 'radial_acceleration': 2");
    scene stays = scene_at(text, 0.305), leaves = scene_at(text, 0.305);
    wick_teleport(leaves.world, leaves.id, (wick_vec3){300, 0, -400});
    for (scene *s = &stays; s; s = s == &stays ? &leaves : NULL) {
        wick_world_update(s->world, 0.5);
        scene_read(s, "a");
    }
    assert_true(stays.particles->position.y > 1.4);
    assert_vec3_near(leaves.particles->position, 0, stays.particles->position.y, 0, 1e-4);
    scene_end(&stays);
    scene_end(&leaves);
}

TEST(gas_feels_no_jolt_when_its_instance_has_come_far)
{
    static const char text[] = "{'layers': [{'type': 'fluid', 'name': 'a', 'resolution': [8, 8]}]}";
    float heat[2] = {0};
    for (int distant = 0; distant < 2; distant++) {
        scene s = scene_at(text, 0.1);
        float start = distant ? 255.9f : 0.4f;
        wick_teleport(s.world, s.id, (wick_vec3){start, 0, 0});
        for (int frame = 0; frame < 8; frame++) {
            wick_move(s.world, s.id, (wick_vec3){start + (float)frame / 32, 0, 0});
            wick_world_update(s.world, 1.0 / 60);
        }
        wick_fluid_state gas;
        assert_true(wick_read_fluid(s.world, s.id, "a", &gas, NULL));
        for (int cell = 0; cell < 64; cell++) {
            heat[distant] += gas.temperature[cell % 8 + cell / 8 * gas.pitch];
        }
        scene_end(&s);
    }
    assert_true(heat[0] > 0.1);
    assert_near(heat[1] / heat[0], 1, 0.01);
}

TEST(a_burst_between_ticks_keeps_to_the_budget)
{
    wick_world_def def = wick_default_world_def();
    def.max_particles = 500;
    scene s = scene_with(effect_from(LAYER("'rate': 10, 'thinning': false")), &def, NULL);
    wick_world_update(s.world, 0.105);
    assert_true(wick_emit(s.world, s.id, "a", 100000, NULL, NULL));
    wick_world_update(s.world, 0.001);
    assert_int_equal(wick_world_particle_count(s.world), 500);
    assert_int_equal(wick_world_get_stats(s.world).dropped_births, 100002 - 500);
    scene_end(&s);
}

TEST(a_copy_over_a_fire_with_another_seed_has_the_same_future)
{
    static const char text[] = "{'layers': [{'type': 'heat', 'name': 'a', 'width': 32, 'height': 32}]}";
    wick_spawn_def def = wick_default_spawn_def();
    def.seed = 7;
    scene original = scene_at(text, 1);
    scene copy = scene_with(effect_from(text), NULL, &def);
    wick_world_update(copy.world, 1);
    assert_true(wick_world_copy(copy.world, original.world, NULL));
    wick_world_update(original.world, 0.2);
    wick_world_update(copy.world, 0.2);
    assert_int_equal(wick_world_hash(copy.world), wick_world_hash(original.world));
    scene_end(&original);
    scene_end(&copy);
}

TEST(a_list_and_a_copy_outlive_the_world_whose_heat_they_share)
{
    scene s = scene_at("{'layers': [{'type': 'heat', 'name': 'a', 'width': 32, 'height': 32}]}", 1);
    wick_world *copy = wick_world_create(NULL, NULL);
    assert_true(wick_world_copy(copy, s.world, NULL));
    const wick_grid *grid = scene_draw(&s, NULL)->batches->grid;
    wick_world_destroy(s.world);
    s.world = copy;
    wick_heat_cells heat;
    assert_true(wick_read_heat(copy, s.id, "a", &heat, NULL));
    assert_memory_equal(grid->cells + 31 * grid->pitch, heat.cells + 31 * heat.pitch, 32);
    scene_end(&s);
}

// Ids are stored in 32 bits.
TEST(ids_go_on_past_four_billion_births)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.events = WICK_EVENT_BIRTH;
    scene s = scene_with(effect_from(LAYERS("'rate': 100, 'life': 0.5", "'on': 'a', 'rate': 30, 'draw': 'ribbon'")),
                         NULL, &def);
    const uint64_t first = (UINT64_C(1) << 32) - 20;
    wick_particles *layer = (wick_particles *)wick_world_find(s.world, s.id, NULL)->stage.layers[0];
    layer->emission.id = layer->emission.number = first;
    wick_world_update(s.world, 0.395);
    size_t count;
    const wick_event *events = wick_world_events(s.world, &count);
    uint64_t next = first;
    for (size_t i = 0; i < count; i++) {
        if (events[i].layer[0] == 'a') {
            assert_int_equal(events[i].particle, next++);
        }
    }
    assert_int_equal(next, first + 40);
    scene_read(&s, "a");
    for (size_t i = 0; i < 40; i++) {
        assert_int_equal(s.particles[i].id, first + i);
    }
    const wick_batch *ribbons = &scene_draw(&s, NULL)->batches[1];
    int starts = 1;
    for (size_t i = 1; i < ribbons->count; i++) {
        starts += ribbons->along[i] <= ribbons->along[i - 1];
    }
    assert_between(starts, 36, 40); // One for each parent that has two points.
    scene_end(&s);
}

// After two years, the count of ticks needs more than 32 bits.
TEST(a_fountain_is_the_same_after_four_billion_ticks)
{
    static const char text[] = LAYERS("'rate': 100, 'life': 0.2, 'speed': 2, 'fields': ['gravity']",
                                      "'on': 'a', 'when': 'death', 'bursts': [{'count': 1}], 'speed': 0");
    scene young = scene_of(text), old = scene_of(text);
    for (scene *s = &young; s; s = s == &young ? &old : NULL) {
        wick_stop(s->world, s->id);
        wick_world_update(s->world, 0.1);
        wick_instance *instance = wick_world_find(s->world, s->id, NULL);
        int64_t leap = s == &old ? ((INT64_C(1) << 32) - 20) * instance->stage.tick : 0;
        instance->goal += leap;
        instance->stage.now += leap;
        instance->stage.tick_end += leap;
        wick_start(s->world, s->id);
        wick_world_update(s->world, 0.703);
        scene_read(s, NULL);
    }
    assert_int_equal(young.count, 71);
    assert_int_equal(old.count, 71);
    for (size_t i = 0; i < old.count; i++) {
        assert_near(old.particles[i].position.y, young.particles[i].position.y, 0);
        assert_near(old.particles[i].age, young.particles[i].age, 0);
    }
    scene_end(&young);
    scene_end(&old);
}

TEST(an_id_is_never_0_when_its_generation_wraps)
{
    scene s = scene_of(LAYER("'rate': 1"));
    wick_remove(s.world, s.id);
    ((wick_slot *)s.world->slots.data)->generation = UINT32_MAX - 1;
    wick_id last = scene_add(&s, LAYER("'rate': 1"), (wick_vec3){0}, 0);
    wick_remove(s.world, last);
    wick_id next = scene_add(&s, LAYER("'rate': 1"), (wick_vec3){0}, 0);
    assert_true(next != 0 && !wick_is_finished(s.world, next) && wick_is_finished(s.world, last));
    scene_end(&s);
}

TEST(a_fixed_sprite_faces_the_viewer_of_a_planar_effect)
{
    scene s = scene_at("{'planar': true, 'layers': [{'type': 'particles', 'name': 'a', 'facing': 'fixed'}]}", 0.1);
    assert_vec3_near(scene_draw(&s, NULL)->batches->up, 0, 1, 0, 0);
    assert_true(wick_set(s.world, s.id, "a.normal", wick_vector(0, 1, 0), NULL));
    assert_vec3_near(scene_draw(&s, NULL)->batches->up, 0, 0, -1, 0);
    scene_end(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_that_comes_from_afar_moves_as_if_it_began_here),
        cmocka_unit_test(particles_that_are_left_behind_stay_on_their_course),
        cmocka_unit_test(gas_feels_no_jolt_when_its_instance_has_come_far),
        cmocka_unit_test(a_burst_between_ticks_keeps_to_the_budget),
        cmocka_unit_test(a_copy_over_a_fire_with_another_seed_has_the_same_future),
        cmocka_unit_test(a_list_and_a_copy_outlive_the_world_whose_heat_they_share),
        cmocka_unit_test(ids_go_on_past_four_billion_births),
        cmocka_unit_test(a_fountain_is_the_same_after_four_billion_ticks),
        cmocka_unit_test(an_id_is_never_0_when_its_generation_wraps),
        cmocka_unit_test(a_fixed_sprite_faces_the_viewer_of_a_planar_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
