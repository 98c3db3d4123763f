// Meshes and images that come from the host: through its callbacks, and while an instance runs.
#include "support/allocator.h"
#include "support/scene.h"

#define STILL "'rate': 0, 'speed': 0, 'life': 0.05, "
#define MESH LAYER(STILL "'shape': {'type': 'mesh'}, 'colliders': [{'type': 'mesh', 'position': [0, -50, 0]}]")
#define IMAGE(keys) LAYER(STILL "'shape': {'type': 'image', 'file': 'soft', 'size': 1" keys "}")

// White, red at half alpha, black and clear.
static const uint8_t pixels[] = {255, 255, 255, 255, 255, 0, 0, 128, 0, 0, 0, 255, 255, 255, 255, 0};
static const wick_image strip = {4, 1, pixels};

static bool set_level(const scene *s, wick_id id, float y, wick_error *error)
{
    const wick_vec3 corners[] = {{-9, y, -9}, {0, y, 9}, {9, y, -9}};
    return wick_set_mesh(s->world, id, "cube", (wick_triangles){corners, 3, NULL, 1}, error);
}

static void fire(scene *s, int count)
{
    wick_world_update(s->world, 0.1);
    assert_true(wick_emit(s->world, s->id, "a", count, NULL, NULL));
    wick_world_update(s->world, 0.02);
    scene_read(s, "a");
    assert_int_equal(s->count, count);
}

static void expect_level(scene *s, float y)
{
    fire(s, 20);
    for (size_t i = 0; i < s->count; i++) {
        assert_near(s->particles[i].position.y, y, 1e-6);
    }
}

static void expect_columns(scene *s, const double percents[4])
{
    fire(s, 50000);
    double counts[4] = {0};
    for (size_t i = 0; i < s->count; i++) {
        counts[(int)fminf(s->particles[i].position.x + 2, 3)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_near(counts[i] / 500, percents[i], percents[i] > 0 ? 0.7 : 0.01);
    }
}

TEST(a_new_mesh_lasts_and_is_the_instances_own)
{
    scene s = scene_of(MESH), copy = s;
    assert_true(set_level(&s, s.id, 3, NULL));
    expect_level(&s, 3);
    copy.world = wick_world_create(NULL, NULL);
    assert_true(wick_world_copy(copy.world, s.world, NULL));
    assert_true(set_level(&s, s.id, 4, NULL));
    assert_true(wick_set(s.world, s.id, "a.blend", wick_text("alpha"), NULL));
    expect_level(&s, 4);
    expect_level(&copy, 3);
    copy.view = NULL;
    scene_end(&copy);
    scene_end(&s);
}

TEST(a_broken_mesh_changes_nothing)
{
    scene s = scene_of(MESH);
    assert_true(set_level(&s, s.id, 3, NULL));
    const wick_vec3 line[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}};
    const struct {
        const char *name, *cause;
        wick_triangles triangles;
    } cases[] = {
        {NULL, "no triangles", {0}},
        {NULL, "no area", {line, 3, NULL, 1}},
        {NULL, "needs position 3", {line, 3, NULL, 2}},
        {NULL, "needs position 7", {line, 3, (const uint32_t[]){0, 1, 7}, 1}},
        {NULL, "limits", {line, 3, NULL, SIZE_MAX}},
        {"hull", "whose file is \"hull\"", {line, 3, NULL, 1}},
    };
    wick_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(wick_set_mesh(s.world, s.id, cases[i].name, cases[i].triangles, &error));
        assert_contains(error.message, cases[i].cause);
    }
    assert_false(set_level(&s, s.id, NAN, &error));
    assert_contains(error.message, "not a finite number");
    assert_false(set_level(&s, s.id + 1, 1, NULL));
    assert_false(wick_set_image(s.world, s.id, NULL, strip, &error));
    assert_contains(error.message, "no image shape");
    expect_level(&s, 3);
    scene_end(&s);
}

TEST(the_hosts_collider_takes_a_mesh)
{
    scene s = scene_of(LAYER(ONE "'direction': [0, -1, 0], 'speed': 10, 'life': 9"));
    wick_setting members[] = {wick_member("type", wick_text("mesh")), wick_member("bounce", wick_number(0))};
    wick_id floor = wick_add_collider(s.world, wick_object(members, 2), NULL, NULL);
    assert_true(set_level(&s, floor, -3, NULL));
    scene_run(&s, 1, 60);
    assert_near(scene_read(&s, "a")->position.y, -3, 0.01);
    scene_end(&s);
}

TEST(pixels_share_births_by_their_weight)
{
    scene s = scene_of(IMAGE(""));
    assert_true(wick_set_image(s.world, s.id, "soft", strip, NULL));
    expect_columns(&s, (double[]){66.58, 33.42, 0, 0});
    assert_true(wick_set(s.world, s.id, "a.shape.weight", wick_text("alpha"), NULL));
    expect_columns(&s, (double[]){39.97, 20.06, 39.97, 0});
    assert_true(wick_set(s.world, s.id, "a.shape.weight", wick_text("darkness"), NULL));
    wick_error error;
    assert_false(wick_set_image(s.world, s.id, NULL, (wick_image){1, 1, pixels + 12}, &error));
    assert_contains(error.message, "blank");
    assert_false(wick_set_image(s.world, s.id, NULL, (wick_image){-1, 1, pixels}, NULL));
    expect_columns(&s, (double[]){0, 0, 100, 0});
    scene_end(&s);
}

TEST(a_new_image_lasts_through_a_change_of_state)
{
    scene s = scene_of("{'wick': 1, 'states': {'dark': {'a.shape.weight': 'alpha'}}, 'layers': [{'type': 'particles', "
                       "'name': 'a', " STILL "'shape': {'type': 'image', 'file': 'soft'}}]}");
    assert_true(wick_set_image(s.world, s.id, NULL, strip, NULL));
    assert_true(wick_set_state(s.world, s.id, "dark", 0, NULL));
    expect_columns(&s, (double[]){39.97, 20.06, 39.97, 0});
    scene_end(&s);
}

TEST(a_particle_can_take_its_pixels_color)
{
    scene s = scene_of(IMAGE(", 'colored': true"));
    assert_true(wick_set_image(s.world, s.id, NULL, (wick_image){1, 2, pixels}, NULL));
    fire(&s, 100);
    for (size_t i = 0; i < s.count; i++) {
        assert_near(s.particles[i].color.r, 1, 1e-5);
        assert_near(s.particles[i].color.g, s.particles[i].position.y > 0, 1e-5);
    }
    scene_end(&s);
}

static bool supply_both(const scene *s, float y)
{
    return set_level(s, s->id, y, NULL) && wick_set_image(s->world, s->id, NULL, strip, NULL);
}

static scene scene_of_both(allocation_counter *counter)
{
    wick_world_def def = wick_default_world_def();
    def.allocator = counting_allocator(counter);
    return scene_with(effect_from(LAYERS(STILL "'shape': 'mesh', 'colliders': ['mesh']",
                                         "'shape': {'type': 'image', 'file': 'soft'}")),
                      &def, NULL);
}

TEST(replacing_every_frame_allocates_nothing)
{
    allocation_counter counter = {0};
    scene s = scene_of_both(&counter);
    assert_true(supply_both(&s, 0));
    size_t calls = counter.calls;
    for (int frame = 1; frame <= 20; frame++) {
        assert_true(supply_both(&s, (float)frame));
    }
    assert_int_equal(counter.calls, calls);
    scene_end(&s);
}

TEST(any_allocation_may_fail)
{
    for (size_t spared = 0, failures = 1; failures > 0; spared++) {
        allocation_counter counter = {0};
        scene s = scene_of_both(&counter);
        counter.fail_at = counter.calls + spared + 1;
        assert_true(supply_both(&s, 1) || counter.failures > 0);
        failures = counter.failures;
        scene_run(&s, 0.1, 60);
        scene_end(&s);
        assert_int_equal(counter.live_bytes, 0);
    }
}

static bool count_calls(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    (void)name, (void)error;
    static const wick_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    *triangles = (wick_triangles){corners, 3, NULL, 1};
    ++*(int *)user;
    return true;
}

TEST(the_mesh_callback_runs_once_for_each_name)
{
    int calls = 0;
    wick_effect *effect = wick_effect_create(&(wick_effect_def){.assets = {.mesh = count_calls, .user = &calls}}, NULL);
    wick_setting members[] = {wick_member("type", wick_text("mesh")), wick_member("file", wick_text("hull"))};
    assert_true(wick_effect_add_particles(effect, "a", NULL));
    assert_true(wick_effect_set(effect, "a.shape", wick_object(members, 2), NULL));
    assert_true(wick_effect_add(effect, "colliders", wick_object(members, 2), NULL));
    assert_true(wick_effect_add(effect, "a.colliders", wick_object(members, 2), NULL));
    assert_int_equal(calls, 1);
    wick_effect_destroy(effect);
}

TEST(shapes_that_cannot_work_are_refused)
{
    static const char *const cases[][2] = {
        {"a.shape={\"type\": \"mesh\", \"file\": \"tourus\"}", "torus"},
        {"a.shape={\"type\": \"cone\", \"open\": true}", "a.shape.open: it needs"},
        {"a.shape=polyline", "a.shape.points: a polyline needs two"},
        {"a.shape=image", "a.shape.file: it is missing"},
        {"a.shape=text", "a.shape.text: it is missing"},
        {"a.shape={\"type\": \"image\", \"file\": \"soft\", \"weight\": \"darkness\"}", "all that shows is bright"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_effect *effect = effect_from(LAYER("'rate': 1"));
        wick_error error;
        assert_false(wick_effect_assign(effect, cases[i][0], NULL, &error) && wick_effect_check(effect, &error));
        assert_contains(error.message, cases[i][1]);
        wick_effect_destroy(effect);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_mesh_lasts_and_is_the_instances_own),
        cmocka_unit_test(a_broken_mesh_changes_nothing),
        cmocka_unit_test(the_hosts_collider_takes_a_mesh),
        cmocka_unit_test(pixels_share_births_by_their_weight),
        cmocka_unit_test(a_new_image_lasts_through_a_change_of_state),
        cmocka_unit_test(a_particle_can_take_its_pixels_color),
        cmocka_unit_test(replacing_every_frame_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_mesh_callback_runs_once_for_each_name),
        cmocka_unit_test(shapes_that_cannot_work_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
