// Switching and blending a running instance's state.
#include "support/allocator.h"
#include "support/scene.h"
#include "world/world.h"

// The layer "a", and then the effect's other keys.
#define STATED(keys, rest) "{'layers': [{'type': 'particles', 'name': 'a', " keys "}], " rest "}"

#define FLAME                                                                                                          \
    STATED("'rate': 300, 'size': 1, 'blend': 'flame', 'spread': 30, 'fields': [{'type': 'wind', 'name': 'w'}]",        \
           "'states': {'blue': {'a.palette': 'gas', 'a.size': 3, 'a.rate': 600, 'a.texture': 'ember'},"                \
           "'windy': {'a.fields.w.velocity': [5, 0, 0], 'a.size': 7, 'a.drag': {'min': 1, 'max': 2}},"                 \
           "'more': {'a.fields.1': 'gravity', 'a.shape.type': 'disc', 'a.shape.radius': 2}}")

static const wick_description *description_of(const scene *made, wick_id id)
{
    return wick_world_find(made->world, id, NULL)->stage.description;
}

static const wick_particles_description *settings_of(const scene *made)
{
    return &description_of(made, made->id)->layers[0].particles;
}

static void change(const scene *made, const char *state, double seconds)
{
    wick_error error;
    if (!wick_set_state(made->world, made->id, state, seconds, &error)) {
        fail_msg("%s", error.message);
    }
}

static wick_color hot_color(const scene *made)
{
    const wick_draw_list *list = wick_view_draw(made->view, made->world, NULL);
    assert_int_equal(list->batch_count, 1);
    return wick_palette_colors(list->batches[0].flame->palette)[128];
}

TEST(a_switch_keeps_every_particle_and_is_relative_to_the_base)
{
    scene made = scene_at(FLAME, 0.5);
    size_t count = made.count;
    wick_particle last = made.particles[count - 1];
    change(&made, "blue", 0);
    const wick_particle *particles = scene_read(&made, "a");
    assert_int_equal(made.count, count);
    assert_true(particles[count - 1].position.y == last.position.y && particles[count - 1].size == 3);
    change(&made, "windy", 0);
    assert_true(settings_of(&made)->rate.center == 300 && settings_of(&made)->size.center == 7);
    assert_string_equal(settings_of(&made)->texture_name, "soft");
    change(&made, NULL, 0);
    assert_true(scene_read(&made, "a")->size == 1);
    scene_end(&made);
}

TEST(bad_input_changes_nothing)
{
    scene made = scene_at(FLAME, 0.1), plain = scene_of(LAYER("'rate': 1"));
    const wick_description *before = description_of(&made, made.id);
    wick_error error;
    assert_false(wick_set_state(made.world, made.id, "bleu", 0, &error));
    assert_contains(error.message, "did you mean \"blue\"?");
    assert_false(wick_set_state(made.world, made.id, "blue", NAN, NULL));
    assert_false(wick_set_state(made.world, made.id, "blue", -1, NULL));
    assert_false(wick_set_state(made.world, made.id + 1, "blue", 0, NULL));
    scene_run(&made, 0.1, 60);
    assert_ptr_equal(description_of(&made, made.id), before);
    assert_false(wick_set_state(plain.world, plain.id, "blue", 0, &error));
    assert_contains(error.message, "has no states");
    assert_true(wick_set_state(plain.world, plain.id, "", 1, NULL));

    // Each is valid alone, but together they are over the limit on particles.
    assert_true(wick_set_number(made.world, made.id, "a.life", 2e5, NULL));
    assert_false(wick_set_state(made.world, made.id, "blue", 1, &error));
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    scene_run(&made, 0.1, 60);
    assert_true(settings_of(&made)->size.center == 1);
    scene_end(&made);
    scene_end(&plain);
}

TEST(every_form_blends)
{
    scene made = scene_at(
        STATED(
            "'size': 1, 'color': '#000000', 'direction': [0, 9, 0], 'alpha_over_life': [[0, 0], [1, 1]]",
            "'states': {'b': {'a.size': {'min': 3, 'max': 7}, 'a.color': '#ff0000', 'a.position': [4, 0, 8],"
            "'a.rate': 250, 'a.spread': 40, 'a.direction': [1, 0, 0], 'post.exposure': 5, 'a.duration': 9,"
            "'a.alpha_over_life': [[0.5, 1], [0.5, 0]], 'a.color_over_life': [[0, '#000000']], 'a.blend': 'alpha'}}"),
        1);
    change(&made, "b", 2);
    scene_run(&made, 0.5, 60);
    const wick_particles_description *now = settings_of(&made);
    assert_true(now->size.distribution == WICK_UNIFORM && now->size.center == 2 && now->size.spread == 0.5);
    assert_true(now->color.center.r == 0.25f && now->rate.center == 100 && now->spread == 10);
    assert_vec3_near(now->direction, 0.25, 0.75, 0, 1e-6);
    assert_vec3_near(description_of(&made, made.id)->layers[0].position, 1, 0, 2, 1e-6);
    assert_true(wick_view_draw(made.view, made.world, NULL)->post.exposure == 2);
    const wick_particle *particles = scene_read(&made, "a");
    assert_true(made.count > 50);
    for (size_t i = 0; i < made.count; i++) {
        double age = particles[i].age;
        assert_near(particles[i].color.r, 0.25 * 0.75, 1e-5);
        assert_true(fabs(age - 0.5) < 1e-4 ||
                    fabs(particles[i].color.a - (0.75 * age + (age < 0.5 ? 0.25 : 0))) < 1e-4);
    }

    // A choice, and a number that was left out, switch halfway.
    scene_run(&made, 29 / 60.0, 60);
    assert_true(settings_of(&made)->blend == WICK_BLEND_ADD && isinf(description_of(&made, made.id)->layers->duration));
    scene_run(&made, 1 / 60.0, 60);
    assert_true(settings_of(&made)->blend == WICK_BLEND_ALPHA && description_of(&made, made.id)->layers->duration == 9);
    assert_true(settings_of(&made)->spread == 20);
    scene_end(&made);
}

TEST(plain_colors_points_and_steps_blend_but_timings_switch)
{
    scene made = scene_at(
        "{'ambient_color': '#004080', 'layers': [{'type': 'particles', 'name': 'a', 'cycle': 1, "
        "'size_over_life': [[0.5, 0], [0.5, 4]], 'speed': {'mean': 1, 'sigma': 1, 'scale': 1}, "
        "'fields': [{'type': 'vortex', 'axis': 'random'}]}, "
        "{'type': 'heat', 'name': 'h', 'width': 8, 'height': 8, 'sources': [{'edge': 'top'}]}], "
        "'states': {'s': {'ambient_color': '#8040c0', 'a.cycle': 5, 'a.size_over_life': [[0, 4]], 'a.speed.scale': 5, "
        "'a.fields.0.axis': [1, 0, 0], 'a.height': 3, 'h.sources.0.position': [4, 8]}}}",
        0);
    change(&made, "s", 1);
    wick_world_update(made.world, 0.25);
    const wick_particles_description *settings = settings_of(&made);
    assert_int_equal(description_of(&made, made.id)->ambient.code, 0x204090ff);
    assert_near(description_of(&made, made.id)->layers[1].grid.sources.items->position[1], 2, 1e-6);
    assert_near(settings->speed.scale, 2, 1e-6);
    const struct wick_curve_key *step = &settings->size_over_life.keys[1];
    assert_true(step[0].time == 0.5f && step[1].time == 0.5f && step[0].value == 1 && step[1].value == 4);
    assert_true(settings->cycle == 1 && settings->fields.items->axis.random && !settings->height_given);
    wick_world_update(made.world, 0.3);
    settings = settings_of(&made);
    assert_true(settings->cycle == 5 && !settings->fields.items->axis.random && settings->height.center == 3);
    scene_end(&made);
}

TEST(a_palette_fades_and_a_draw_list_keeps_its_own)
{
    scene made = scene_at(FLAME, 0.5), gas = scene_at(FLAME, 0.5);
    change(&gas, "blue", 0);
    change(&made, "blue", 1);
    wick_color earlier = hot_color(&made), end = hot_color(&gas);
    for (int i = 0; i < 10; i++) {
        const wick_palette *held = wick_view_draw(made.view, made.world, NULL)->batches[0].flame->palette;
        scene_run(&made, 0.1, 60);
        assert_true(wick_palette_colors(held)[128].b == earlier.b);
        // A change of the host's makes a new description, which must keep the mix.
        assert_true(wick_set(made.world, made.id, "a.sort", wick_text("birth"), NULL));
        wick_color color = hot_color(&made);
        assert_true(color.b > earlier.b && color.b - earlier.b < 0.25f * end.b && color.r < earlier.r);
        earlier = color;
    }
    assert_memory_equal(&earlier, &end, sizeof end);
    scene_end(&made);
    scene_end(&gas);
}

TEST(a_blend_can_begin_in_the_middle_of_another)
{
    scene made = scene_at(FLAME, 0.5);
    change(&made, "blue", 1);
    scene_run(&made, 0.25, 60);
    change(&made, "blue", 9); // It is already on its way.
    scene_run(&made, 0.5, 60);
    assert_near(settings_of(&made)->size.center, 2.5, 1e-9);
    change(&made, "windy", 2);
    scene_run(&made, 1, 60);
    assert_near(settings_of(&made)->size.center, 4.75, 1e-9);
    assert_near(settings_of(&made)->rate.center, 412.5, 1e-9);
    change(&made, "more", 1);
    scene_run(&made, 1, 60);
    assert_true(settings_of(&made)->rate.center == 300 && settings_of(&made)->fields.count == 2);
    assert_true(settings_of(&made)->palette_choice.stock == 0 && settings_of(&made)->fields.items->velocity.x == 1);
    scene_end(&made);
}

TEST(the_hosts_own_changes_survive)
{
    scene made = scene_at(FLAME, 0.5);
    assert_true(wick_set_number(made.world, made.id, "a.speed", 9, NULL));
    assert_true(wick_set_number(made.world, made.id, "a.fields.w.gust", 2, NULL));
    change(&made, "windy", 0);
    change(&made, "blue", 1);
    scene_run(&made, 0.25, 60);
    assert_true(wick_set_number(made.world, made.id, "a.spin", 4, NULL));
    assert_false(wick_set_number(made.world, made.id, "a.size", -1, NULL));
    assert_true(wick_set_number(made.world, made.id, "a.rate", 11, NULL)); // It leaves the blend, and the rest go on.
    scene_run(&made, 0.5, 60);
    assert_true(settings_of(&made)->rate.center == 11 && settings_of(&made)->size.center == 4);
    scene_run(&made, 0.5, 60);
    const wick_particles_description *now = settings_of(&made);
    assert_true(now->speed.center == 9 && now->spin.center == 4 && now->rate.center == 11 && now->size.center == 3);
    assert_true(now->fields.items->gust == 2 && now->fields.items->velocity.x == 1);
    assert_string_equal(now->texture_name, "ember");

    change(&made, "more", 0);
    now = settings_of(&made);
    assert_true(now->rate.center == 300 && now->fields.count == 2 && now->shape.radius == 2);
    change(&made, "", 0);
    now = settings_of(&made);
    assert_true(now->speed.center == 9 && now->fields.count == 1 && now->shape.type == WICK_SHAPE_POINT);
    scene_end(&made);
}

TEST(the_hosts_mesh_survives)
{
    static const wick_vec3 corners[] = {{50, 0, 0}, {51, 0, 0}, {50, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2};
    wick_triangles far = {.positions = corners, .position_count = 3, .indices = indices, .triangle_count = 1};
    scene made = scene_of(STATED("'life': 0.1, 'shape': {'type': 'mesh'}",
                                 "'states': {'b': {'a.shape': {'type': 'mesh', 'even': true}, 'a.size': 2,"
                                 "'colliders': [{'type': 'mesh', 'file': 'sphere'}]}}"));
    change(&made, "b", 1);
    scene_run(&made, 0.2, 60);
    assert_true(wick_set_mesh(made.world, made.id, "cube", far, NULL));
    scene_run(&made, 1.2, 60);
    assert_true(scene_read(&made, "a")->position.x >= 50 && made.particles->size == 2);
    change(&made, NULL, 0);
    scene_run(&made, 0.3, 60);
    assert_true(scene_read(&made, "a")->position.x >= 50 && made.count > 0);
    scene_end(&made);
}

TEST(the_campfires_light_follows_its_state)
{
    scene made = scene_with(built_in("campfire"), NULL, NULL);
    wick_world_update(made.world, 0);
    wick_vec3 warm = wick_view_draw(made.view, made.world, NULL)->lights->color;
    change(&made, "gas", 0);
    wick_vec3 cold = wick_view_draw(made.view, made.world, NULL)->lights->color;
    assert_true(warm.x > 4 * warm.z && cold.z > 4 * cold.x);
    scene_end(&made);
}

// One instance goes by shared descriptions, and the other, which the host has touched, by copying properties.
TEST(a_touched_instance_changes_as_an_untouched_one_does)
{
    const char *text =
        "{'layers': [{'type': 'particles', 'name': 'a', 'fields': ['wind', 'vortex'], 'life': 0.3},"
        "{'type': 'heat', 'name': 'h', 'width': 32, 'height': 24}], 'states': {"
        "'p': {'a.fields.0': null, 'a.bursts.0': {'count': 9, 'every': 0.1}, 'h.cooling': 3, 'h.palette': 'gas'},"
        "'q': {'a.fields.1.type': 'attractor', 'a.life.max': 0.5, 'h.sources.0.heat': 99, 'h.step_rate': 50},"
        "'r': {'a.fields.1.axis': [1, 0, 0], 'a.shape.type': 'ring', 'a.shape.inner_radius': 0.2, 'h.wind': 1},"
        "'s': {'a.flipbook.columns': 2, 'a.max_count': 5, 'a.colliders.0': 'plane', 'h.cooling.fold': 0}}}";
    static const char *const names[] = {"", "p", "q", "r", "s"};
    scene plain = scene_of(text), touched = scene_of(text);
    assert_true(wick_set_number(touched.world, touched.id, "a.spread", 0, NULL));
    for (uint32_t i = 0, dice = 1; i < 200; i++) {
        dice = dice * 1664525 + 1013904223;
        change(&plain, names[(dice >> 8) % 5], (dice >> 16) % 4 * 0.07);
        change(&touched, names[(dice >> 8) % 5], (dice >> 16) % 4 * 0.07);
        int frames = 1 + (int)(dice >> 28);
        scene_run(&plain, frames / 50.0, 50);
        wick_world_update(touched.world, frames / 50.0);
        assert_int_equal(wick_world_hash(plain.world), wick_world_hash(touched.world));
    }
    scene_end(&plain);
    scene_end(&touched);
}

TEST(a_blend_through_a_limit_ends_early)
{
    scene made = scene_of(STATED("'rate': 1e6, 'life': 0.001", "'states': {'b': {'a.rate': 1, 'a.life': 1e6}}"));
    change(&made, "b", 1);
    scene_run(&made, 0.1, 60);
    assert_true(settings_of(&made)->rate.center == 1 && wick_world_particle_count(made.world) < 10);
    scene_end(&made);
}

TEST(instances_share_a_state_and_a_blend_seldom_allocates)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    wick_effect *effect = effect_from(STATED("'rate': 30", "'states': {'big': {'a.size': 2, 'a.texture': 'ember'}}"));
    scene made = scene_with(wick_effect_copy(effect, NULL), &def, NULL);
    wick_id other = wick_spawn(made.world, effect, NULL, NULL);
    wick_effect_destroy(effect);
    scene_run(&made, 3, 60);
    size_t calls = counter.calls;
    assert_true(wick_set_state(made.world, other, "big", 0, NULL));
    assert_int_equal(counter.calls, calls);

    change(&made, "big", 4);
    int allocating_ticks = 0;
    for (int i = 0; i < 240; i++) {
        scene_run(&made, 1 / 60.0, 60);
        allocating_ticks += counter.calls > calls;
        calls = counter.calls;
    }
    assert_int_equal(allocating_ticks, 2); // The first, and the one halfway.
    assert_ptr_equal(description_of(&made, made.id), description_of(&made, other));
    scene_end(&made);
}

TEST(a_copy_in_mid_blend_goes_on_alike_and_allocates_nothing)
{
    allocation_counter counter = {0};
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(&counter);
    scene made = scene_at(FLAME, 0.5), copy = scene_with(effect_from(FLAME), &def, NULL);
    change(&made, "windy", 1);
    wick_world_update(made.world, 0.31);
    assert_true(wick_world_copy(copy.world, made.world, NULL));
    wick_world_update(copy.world, 0.1);
    size_t calls = counter.calls;
    assert_true(wick_world_copy(copy.world, made.world, NULL));
    assert_int_equal(counter.calls, calls);

    double size = settings_of(&copy)->size.center;
    scene_run(&made, 0.5, 144);
    assert_true(settings_of(&copy)->size.center == size);
    wick_world_update(copy.world, 0.5);
    assert_int_equal(wick_world_hash(copy.world), wick_world_hash(made.world));
    assert_true(settings_of(&copy)->size.center == settings_of(&made)->size.center);
    scene_end(&made);
    scene_end(&copy);
    assert_int_equal(counter.live_bytes, 0);
}

TEST(restarting_and_replacing_keep_the_state)
{
    scene made = scene_at(FLAME, 0.5);
    change(&made, "blue", 1);
    scene_run(&made, 0.1, 60);
    assert_true(wick_restart(made.world, made.id, NULL));
    assert_true(settings_of(&made)->size.center == 3);
    wick_effect *same_name = effect_from(STATED("'size': 5", "'states': {'x': {}, 'blue': {'a.size': 6}}"));
    wick_effect *stateless = effect_from(LAYER("'size': 8"));
    assert_true(wick_replace(made.world, made.id, same_name, NULL));
    assert_true(settings_of(&made)->size.center == 6);
    change(&made, "x", 1);
    scene_run(&made, 0.1, 60);
    assert_true(wick_replace(made.world, made.id, stateless, NULL));
    scene_run(&made, 1, 60);
    assert_true(settings_of(&made)->size.center == 8);
    wick_effect_destroy(same_name);
    wick_effect_destroy(stateless);
    scene_end(&made);
}

static void play_with(const wick_allocator *allocator, const wick_effect *source)
{
    wick_setting whole;
    wick_world_def def = wick_default_world_def();
    def.allocator = *allocator;
    wick_effect *effect = wick_effect_create(&(wick_effect_def){.allocator = *allocator}, NULL);
    wick_world *world = wick_world_create(&def, NULL), *copy = wick_world_create(&def, NULL);
    assert_true(wick_effect_get(source, "", &whole, NULL));
    (void)wick_effect_set(effect, "", whole, NULL);
    (void)wick_effect_set(effect, "states.blue.a.spin", wick_number(1), NULL);
    wick_id id = wick_spawn(world, effect, NULL, NULL);
    wick_world_update(world, 0.15);
    (void)wick_set_number(world, id, "a.size", 2, NULL);
    (void)wick_world_copy(copy, world, NULL);
    wick_world_update(world, 0.2);
    (void)wick_set_state(world, id, "windy", 0.05, NULL);
    wick_world_update(world, 0.1);
    (void)wick_seek(world, id, 0.05, NULL);
    (void)wick_replace(world, id, effect, NULL);
    (void)wick_effect_apply_state(effect, "more", NULL);
    wick_effect_destroy(effect);
    wick_world_update(copy, 0.1);
    wick_world_destroy(world);
    wick_world_destroy(copy);
}

TEST(any_allocation_may_fail)
{
    wick_effect *effect = effect_from(FLAME);
    assert_true(wick_effect_assign(
        effect, "timeline=[{\"time\": 0.1, \"state\": \"blue\", \"over\": 0.1}, {\"time\": 0.3, \"state\": \"more\"}]",
        NULL, NULL));
    size_t fail_at = 1;
    for (bool failed = true; failed; fail_at++) {
        for (int keep_failing = 0; keep_failing < 2; keep_failing++) {
            allocation_counter counter = {.fail_at = fail_at, .keep_failing = keep_failing};
            wick_allocator allocator = counting_allocator(&counter);
            play_with(&allocator, effect);
            assert_int_equal(counter.live_bytes, 0);
            failed = counter.failures > 0;
        }
    }
    assert_true(fail_at > 100);
    wick_effect_destroy(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_switch_keeps_every_particle_and_is_relative_to_the_base),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(every_form_blends),
        cmocka_unit_test(plain_colors_points_and_steps_blend_but_timings_switch),
        cmocka_unit_test(a_palette_fades_and_a_draw_list_keeps_its_own),
        cmocka_unit_test(a_blend_can_begin_in_the_middle_of_another),
        cmocka_unit_test(the_hosts_own_changes_survive),
        cmocka_unit_test(the_hosts_mesh_survives),
        cmocka_unit_test(the_campfires_light_follows_its_state),
        cmocka_unit_test(a_touched_instance_changes_as_an_untouched_one_does),
        cmocka_unit_test(a_blend_through_a_limit_ends_early),
        cmocka_unit_test(instances_share_a_state_and_a_blend_seldom_allocates),
        cmocka_unit_test(a_copy_in_mid_blend_goes_on_alike_and_allocates_nothing),
        cmocka_unit_test(restarting_and_replacing_keep_the_state),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
