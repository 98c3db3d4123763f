// Where and when a fluid is fed, and what its description refuses.
#include "fluid/fluids.h"

#define SOURCE(grid, keys) FLUID(grid INERT "'sources': [{" keys ", " SMOKY "}]")
#define MIDDLE "'position': [0, 0.5, 0], "

TEST(a_layer_with_only_a_resolution_is_a_steady_fire)
{
    const char *texts[] = {FLUID("'resolution': [24, 36]"), FLUID("'resolution': [12, 18, 12], 'size': 0.8")};
    for (size_t i = 0; i < 2; i++) {
        scene s = scene_of(texts[i]);
        for (int second = 0; second < 2; second++) {
            wick_world_advance(s.world, 1);
            cloud smoke = smoke_of(&s);
            assert_true(smoke.total > 1 && smoke.center.y > 0.2f && fabsf(smoke.center.x) < 0.1f);
            assert_non_null(wick_view_draw(s.view, s.world, NULL)->batches->volume);
            assert_false(wick_is_finished(s.world, s.id));
        }
        scene_end(&s);
    }
}

TEST(each_kind_of_source_fills_its_own_place)
{
    const struct {
        const char *text;
        wick_vec3 center, half;
    } cases[] = {
        {SOURCE(FLAT, MIDDLE "'shape': {'type': 'sphere', 'radius': 0.2}, 'scale': [2, 1, 1], 'softness': 0"),
         {0, 0.5f, 0},
         {0.4f, 0.2f, 0}},
        {SOURCE(DEEP, MIDDLE "'shape': {'type': 'box', 'size': [0.5, 0.2, 0.3], 'rotation': [0, 0, 90]}"),
         {0, 0.5f, 0},
         {0.14f, 0.29f, 0.19f}},
        {SOURCE(FLAT, "'shape': {'type': 'line', 'from': [-0.3, 0.2, 0], 'to': [0.1, 0.2, 0]}, 'thickness': 0.1"),
         {-0.1f, 0.2f, 0},
         {0.28f, 0.08f, 0}},
        {SOURCE(DEEP, MIDDLE "'shape': {'type': 'disc', 'radius': 0.25}"), {0, 0.5f, 0}, {0.3f, 0.05f, 0.3f}},
        {SOURCE(FLAT, "'edge': 'left'"), {-0.45f, 0.5f, 0}, {0.02f, 0.46f, 0}},
        {SOURCE(FLAT, "'edge': 'top', 'position': [0, -0.25, 0]"), {0, 0.7f, 0}, {0.46f, 0.03f, 0}},
        {SOURCE(FLAT, "'image': 'soft', 'size': 0.8"), {0, 0.5f, 0}, {0.21f, 0.21f, 0}},
        {SOURCE(DEEP, "'mesh': 'cube', 'size': 0.5"), {0, 0.5f, 0}, {0.3f, 0.3f, 0.3f}},
        {SOURCE(FLAT, "'mesh': 'cube'"), {0, 0.23f, 0}, {0.17f, 0.17f, 0}},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        cloud smoke = smoke_after(cases[i].text, 1 / 60.0);
        wick_vec3 center = cases[i].center, half = cases[i].half;
        assert_vec3_near(smoke.center, center.x, center.y, center.z, 0.02);
        assert_vec3_near(smoke.high, center.x + half.x, center.y + half.y, center.z + half.z, 0.05);
        assert_vec3_near(smoke.low, center.x - half.x, center.y - half.y, center.z - half.z, 0.05);
    }
}

static bool draw_bar(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    ptrdiff_t pitch;
    uint8_t *levels = request->create_bitmap(request, 40, 10, &pitch, error);
    for (int y = 0; y < 10; y++) {
        memset(levels + y * pitch, 255, 20);
    }
    return true;
}

TEST(a_text_is_fitted_to_the_grid)
{
    wick_effect_def def = wick_default_effect_def();
    def.assets.text = draw_bar;
    wick_effect *effect = wick_effect_create(&def, NULL);
    const wick_setting source[] = {wick_member("text", wick_text("-")), wick_member("smoke", wick_number(9))};
    const wick_setting layer[] = {wick_member("type", wick_text("fluid")), wick_member("name", wick_text("a")),
                                  wick_member("resolution", wick_point(32, 32))};
    assert_true(wick_effect_add(effect, "layers", wick_object(layer, 3), NULL));
    assert_true(wick_effect_add(effect, "a.sources", wick_object(source, 2), NULL));
    scene s = scene_with(effect, NULL, NULL);
    wick_world_advance(s.world, 1 / 60.0);
    assert_vec3_near(smoke_of(&s).center, -0.17, 0.23, 0, 0.04);
    scene_end(&s);
}

TEST(a_source_follows_live_changes_and_new_pixels)
{
    scene s = scene_of(SOURCE(FLAT, "'image': 'soft', 'size': 0.4"));
    const uint8_t right_half[] = {0, 0, 0, 0, 255, 255, 255, 255};
    assert_true(wick_set_image(s.world, s.id, NULL, (wick_image){2, 1, right_half}, NULL));
    assert_true(wick_set_number(s.world, s.id, "a.sources.0.position.y", 0.2, NULL));
    wick_world_advance(s.world, 1 / 60.0);
    assert_vec3_near(smoke_of(&s).center, 0.2, 0.7, 0, 0.02);
    scene_end(&s);
}

TEST(invert_burns_a_red_logo_on_white)
{
    scene s = scene_of(
        SOURCE(FLAT, "'image': '" WICK_SOURCE_DIR "/tests/fuzz/seeds/image/rgb.ppm', 'size': 0.4, 'invert': true"));
    const uint8_t red_right_half[] = {255, 255, 255, 255, 255, 0, 0, 255};
    assert_true(wick_set_image(s.world, s.id, NULL, (wick_image){2, 1, red_right_half}, NULL));
    wick_world_advance(s.world, 1 / 60.0);
    assert_vec3_near(smoke_of(&s).center, 0.2, 0.5, 0, 0.02);
    wick_error error;
    assert_false(wick_set_image(s.world, s.id, NULL, (wick_image){1, 1, red_right_half}, &error));
    assert_contains(error.message, "leave out \"invert\"");
    scene_end(&s);
}

TEST(invert_takes_cream_paper_for_white)
{
    const uint8_t papers[2][4] = {{255, 255, 255, 255}, {245, 235, 205, 255}};
    float totals[2];
    for (int i = 0; i < 2; i++) {
        uint8_t pixels[9][4];
        for (int pixel = 0; pixel < 9; pixel++) {
            memcpy(pixels[pixel], pixel == 4 ? (const uint8_t[]){0, 0, 0, 255} : papers[i], 4);
        }
        scene s = scene_of(
            SOURCE(FLAT, "'image': '" WICK_SOURCE_DIR "/tests/fuzz/seeds/image/rgb.ppm', 'size': 0.6, 'invert': true"));
        assert_true(wick_set_image(s.world, s.id, NULL, (wick_image){3, 3, pixels[0]}, NULL));
        wick_world_advance(s.world, 1 / 60.0);
        totals[i] = (float)smoke_of(&s).total;
        scene_end(&s);
    }
    assert_true(totals[0] > 0);
    assert_near(totals[1], totals[0], 0);
}

TEST(heat_and_chance_scale_what_a_source_gives)
{
    double whole = smoke_after(SOURCE(FLAT, MIDDLE "'shape': 'sphere'"), 1 / 60.0).total;
    assert_near(smoke_after(SOURCE(FLAT, MIDDLE "'shape': 'sphere', 'heat': 51"), 1 / 60.0).total / whole, 0.2, 0.01);
    assert_near(smoke_after(SOURCE(FLAT, MIDDLE "'shape': 'sphere', 'chance': 0.5"), 1 / 60.0).total / whole, 0.5, 0.1);
}

TEST(a_short_source_starts_on_time_and_the_layer_then_finishes)
{
    scene s = scene_of(FLUID(FLAT "'start': 0.1, 'sources': [{" MIDDLE "'shape': {'type': 'sphere', 'radius': 0.1}, "
                                  "'start': 0.1, 'duration': 0.001}]"));
    wick_world_advance(s.world, 0.2);
    assert_true(smoke_of(&s).total == 0 && !wick_is_finished(s.world, s.id));
    wick_world_advance(s.world, 0.1);
    assert_true(smoke_of(&s).total > 0 && !wick_is_finished(s.world, s.id));
    wick_world_advance(s.world, 8);
    assert_true(wick_is_finished(s.world, s.id));
    scene_end(&s);
}

TEST(a_fast_particle_leaves_an_unbroken_trail_even_after_a_stop)
{
    scene s = scene_of("{'wick': 1, 'layers': [" FLUID_LAYER(
        FLAT INERT "'sources': [{'on': 'b', " SMOKY "}]") ", "
                                                          "{'type': 'particles', 'name': 'b', " ONE
                                                          "'position': [-0.4, 0.3, 0], 'direction': [1, 0, 0], "
                                                          "'speed': 12}]}");
    wick_world_advance(s.world, 0);
    wick_stop(s.world, s.id);
    wick_world_advance(s.world, 4 / 60.0);
    wick_fluid_state fluid = fluid_of(&s);
    for (int x = 3; x < 29; x++) {
        assert_true(fluid.smoke[x + 9 * fluid.pitch] > 0.9f);
        assert_true(fluid.smoke[x + 13 * fluid.pitch] == 0);
    }
    scene_end(&s);
}

TEST(a_brush_lights_and_stirs_it)
{
    scene s = scene_of(FLUID(FLAT "'sources': []"));
    assert_true(wick_is_finished(s.world, s.id));
    assert_true(
        wick_paint(s.world, s.id, "a", (wick_brush){.x = 8, .y = 24, .radius = 4, .strength = 1, .vx = 90}, NULL));
    wick_fluid_state fluid = fluid_of(&s);
    assert_near(fluid.fuel[8 + 8 * fluid.pitch], 1, 1e-3);
    wick_world_advance(s.world, 0.1);
    assert_true(smoke_of(&s).center.x > -0.2f);
    assert_false(wick_paint(s.world, s.id, "a", (wick_brush){.vy = NAN}, NULL));
    scene_end(&s);
}

static void assert_refused(const char *path, wick_setting setting, const char *words)
{
    wick_effect *effect = effect_from(FLUID("'resolution': [256, 256, 256]"));
    wick_error error;
    assert_false(wick_effect_set(effect, path, setting, &error) && wick_effect_check(effect, &error));
    if (!strstr(error.message, words)) {
        fail_msg("%s", error.message);
    }
    wick_effect_destroy(effect);
}

TEST(what_cannot_run_is_refused_with_the_reason)
{
    assert_refused("a.resolution", wick_vector(1024, 1024, 1024), "would need 128.9 GB of memory");
    assert_refused("a.resolution", wick_vector(4, 4096, 2048), "with their padding, which would need 16.2 GB");
    assert_refused("a.resolution", wick_point(5000, 8), "a side is over the limit of 4096");
    assert_refused("a.resolution", wick_vector(64, 64, 2), "at least 4 cells");
    assert_refused("a.resolution", wick_point(64, 64.5), "a whole number");
    assert_refused("a.resolution", wick_number(64), "two or three whole numbers");
    assert_refused("warmup", wick_number(10), "over the limit");
    assert_refused("post.blending", wick_text("srgb"), "a fluid needs \"linear\"");
    const wick_setting flow[] = {wick_member("type", wick_text("flow")), wick_member("layer", wick_text("b"))};
    assert_refused("fields.0", wick_object(flow, 2), "there is no fluid layer \"b\"");
    const wick_setting lost = wick_member("mesh", wick_text("cubes"));
    assert_refused("a.sources.0", wick_object(&lost, 1), "sources.0.mesh: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_with_only_a_resolution_is_a_steady_fire),
        cmocka_unit_test(each_kind_of_source_fills_its_own_place),
        cmocka_unit_test(a_text_is_fitted_to_the_grid),
        cmocka_unit_test(a_source_follows_live_changes_and_new_pixels),
        cmocka_unit_test(invert_burns_a_red_logo_on_white),
        cmocka_unit_test(invert_takes_cream_paper_for_white),
        cmocka_unit_test(heat_and_chance_scale_what_a_source_gives),
        cmocka_unit_test(a_short_source_starts_on_time_and_the_layer_then_finishes),
        cmocka_unit_test(a_fast_particle_leaves_an_unbroken_trail_even_after_a_stop),
        cmocka_unit_test(a_brush_lights_and_stirs_it),
        cmocka_unit_test(what_cannot_run_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
