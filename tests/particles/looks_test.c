// What a layer's looks come to in the draw list.
#include "base/vec3.h"
#include "support/lists.h"

#define STILL ONE "'speed': 0, 'life': 1, "
#define SHEET "'texture': 'smoke', 'flipbook': {'columns': 4, 'rows': 2, 'frames': 7"

TEST(a_local_layer_follows_its_instance_in_every_space)
{
    for (int i = 0; i < 4; i++) {
        wick_world_def def = wick_default_world_def();
        def.space = (wick_space){i % 2 ? WICK_AXIS_Z : WICK_AXIS_NEGATIVE_Y, i >= 2, 10};
        scene s = scene_with(
            effect_from(LAYER(ONE "'space': 'local', 'life': 9, 'direction': [1, 0, 0], 'stretch': 1")), &def, NULL);
        wick_world_update(s.world, 0);
        wick_move(s.world, s.id, (wick_vec3){500, 0, 0});
        wick_rotate(s.world, s.id, wick_rotation((wick_vec3){0, 0, 1}, 90));
        wick_world_advance(s.world, 2.004);
        const wick_batch *batch = scene_draw(&s, NULL)->batches;
        assert_vec3_near(place_in(batch, 0), 500, 20.04, 0, 1e-3);
        assert_near(batch->stretch_y[0], 10, 1e-3);
        assert_near(scene_read(&s, "a")->position.x, 50, 1e-4);
        assert_near(s.particles->velocity.x, 0, 1e-5);

        // The camera sees the particle, but not the emitter.
        wick_camera camera = wick_camera_orthographic((wick_vec3){600, 20, 0}, (wick_vec3){500, 20, 0}, 4);
        camera.aspect = 1;
        assert_int_equal(scene_draw(&s, &camera)->sprite_count, 1);
        scene_end(&s);
    }
}

TEST(spin_and_alpha_decay_exponentially)
{
    scene s = scene_at(LAYER(STILL "'spin': 180, 'spin_decay': 2, 'alpha_decay': 3, 'blend': 'alpha'"), 0.51);
    const wick_batch *batch = scene_draw(&s, NULL)->batches;
    assert_near(batch->rotation[0], 0.5 * (1 - exp(-1.02)) / 2, 1e-6);
    assert_near(channel_in(batch, 0, 3), exp(-1.53), 2e-4);
    assert_near(s.particles->color.a, exp(-1.53), 1e-6);
    scene_end(&s);

    s = scene_at(LAYER("'bursts': [{'count': 999}], 'life': 2, 'alpha_decay': {'min': 0, 'max': 2}"), 1);
    double sum = 0;
    for (size_t i = 0; i < s.count; i++) {
        sum += s.particles[i].color.a;
    }
    assert_near(sum / 999, (1 - exp(-2)) / 2, 0.03);
    scene_end(&s);
}

TEST(a_child_multiplies_its_parents_color)
{
    scene s = scene_at(LAYERS(STILL "'visible': false, 'color': '#ffff00'",
                              STILL "'on': 'a', 'inherit_color': true, 'color': '#00ffff'"),
                       0.5);
    assert_memory_equal(scene_draw(&s, NULL)->batches->color, ((uint16_t[]){0, 0x3c00, 0}), 3 * sizeof(uint16_t));
    scene_end(&s);
}

static float frame_at(const char *text, double seconds)
{
    scene s = scene_at(text, seconds);
    float frame = scene_draw(&s, NULL)->batches->frame[0];
    scene_end(&s);
    return frame;
}

TEST(a_flipbook_never_shows_an_empty_cell)
{
    assert_near(frame_at(LAYER(STILL SHEET "}"), 3.9999 / 7), 3, 0);
    assert_near(frame_at(LAYER(STILL SHEET "}"), 4.0001 / 7), 4, 0);
    assert_near(frame_at(LAYER(STILL SHEET "}"), 0.999999), 6, 0);
    assert_near(frame_at(LAYER(STILL SHEET ", 'blend': true}"), 0.5), 3.5, 1e-5);
    assert_near(frame_at(LAYER(STILL SHEET ", 'blend': true}"), 0.999999), 6, 0);
    assert_near(frame_at(LAYER(STILL SHEET ", 'fps': 10}"), 0.4), 4, 0);
    assert_near(frame_at(LAYER(STILL SHEET ", 'fps': 10, 'blend': true}"), 0.675), 6.75, 1e-5);
    assert_near(frame_at(LAYER(STILL SHEET ", 'fps': 10}"), 0.95), 2, 0);
}

// Four cells by two, of eight texels a side. Each has a corner of the color cube, and the empty last one is black.
static bool give_sheet(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)name;
    (void)error;
    uint8_t *bytes = user;
    for (int i = 0; i < 32 * 16 * 4; i++) {
        int x = i / 4 % 32, y = i / 4 / 32, channel = i % 4, cell = y / 8 * 4 + x / 8;
        bytes[i] = channel == 3 || (7 - cell) >> channel & 1 ? 255 : 0;
    }
    *asset = (wick_texture_asset){.image = {32, 16, bytes}};
    return true;
}

static void expect_cell(double frame, int column, int row)
{
    uint8_t sheet[16][32][4], pixels[32][32][4];
    wick_effect *effect =
        wick_effect_create(&(wick_effect_def){.assets = {.texture = give_sheet, .user = sheet}}, NULL);
    assert_true(wick_effect_add_particles(effect, "a", NULL));
    assert_true(wick_effect_set(effect, "a.texture", wick_text("sheet.png"), NULL));
    assert_true(wick_effect_set(effect, "a.blend", wick_text("alpha"), NULL));
    // The first particle is the only one, and a frame lasts a second.
    const struct {
        const char *path;
        double value;
    } numbers[] = {{"a.rate", 0.01},          {"a.speed", 0},         {"a.life", 7},           {"a.size", 24},
                   {"a.flipbook.columns", 4}, {"a.flipbook.rows", 2}, {"a.flipbook.frames", 7}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        assert_true(wick_effect_set(effect, numbers[i].path, wick_number(numbers[i].value), NULL));
    }
    scene s = scene_with(effect, NULL, NULL);
    wick_world_advance(s.world, frame);
    wick_camera camera = wick_camera_orthographic((wick_vec3){0, 0, 5}, (wick_vec3){0}, 32);
    assert_int_equal(scene_draw(&s, &camera)->sprite_count, 1);
    assert_near(scene_draw(&s, &camera)->batches->frame[0], 4 * row + column, 0);
    scene_render(&s, &camera, 32, pixels);
    const uint8_t *color = sheet[8 * (size_t)row][8 * (size_t)column];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            // The sprite's edge may fade, but only toward the background.
            bool inside = x >= 6 && x < 26 && y >= 6 && y < 26;
            for (int channel = 0; channel < 3; channel++) {
                assert_between(pixels[y][x][channel], inside ? color[channel] : 0, color[channel]);
            }
        }
    }
    scene_end(&s);
}

TEST(a_flipbook_draws_its_own_cell_and_nothing_of_a_neighbor)
{
    expect_cell(3.9999, 3, 0);
    expect_cell(4, 0, 1);
    expect_cell(6, 2, 1);
    expect_cell(7 - 1e-6, 2, 1);
}

TEST(random_frames_and_textures_are_shared_out_evenly)
{
    scene s = scene_at(LAYERS("'bursts': [{'count': 2100}], " SHEET ", 'random_start': true}",
                              "'bursts': [{'count': 900}], 'textures': ['smoke', 'wisp', 'ember']"),
                       0.6);
    const wick_batch *batches = scene_draw(&s, NULL)->batches;
    for (int layer = 0; layer < 2; layer++) {
        int uses[7] = {0}, frames = layer == 0 ? 7 : 3;
        for (size_t i = 0; i < batches[layer].count; i++) {
            float frame = batches[layer].frame[i];
            assert_true(frame >= 0 && frame < (float)frames && frame == floorf(frame));
            uses[(int)frame]++;
        }
        for (int i = 0; i < frames; i++) {
            assert_between(uses[i], 240, 360);
        }
    }
    scene_end(&s);
}

TEST(sprites_stand_lie_or_point)
{
    scene s = scene_at(LAYERS(STILL "'facing': 'upright'", STILL "'facing': 'fixed'"), 0);
    wick_camera camera = wick_camera_perspective((wick_vec3){5, 3, 0}, (wick_vec3){0}, 40);
    const wick_batch *batches = scene_draw(&s, &camera)->batches;
    assert_true(batches[0].oriented && batches[1].oriented);
    assert_vec3_near(batches[0].right, 0, 0, -1, 1e-6);
    assert_vec3_near(batches[1].right, 1, 0, 0, 1e-6);
    assert_vec3_near(batches[1].up, 0, 0, -1, 1e-6);
    wick_rotate(s.world, s.id, wick_rotation((wick_vec3){1, 0, 0}, 90));
    wick_world_update(s.world, 0.1);
    camera.position.x = 0;
    batches = scene_draw(&s, &camera)->batches;
    assert_vec3_near(batches[0].right, 1, 0, 0, 1e-6);
    assert_vec3_near(batches[0].up, 0, 1, 0, 1e-6);
    assert_vec3_near(batches[1].up, 0, 1, 0, 1e-6);
    scene_end(&s);

    s = scene_at(LAYERS(ONE "'facing': 'velocity', 'direction': [-1, 0, 0], 'speed': 900, 'size': 1",
                        STILL "'facing': 'velocity'"),
                 0.1);
    batches = scene_draw(&s, NULL)->batches;
    assert_near(batches->stretch_x[0], -0.015, 0.005);
    assert_near(batches->stretch_x[1], 0, 0);
    scene_end(&s);
}

TEST(a_flame_turns_with_its_instance)
{
    scene s = scene_at(LAYER("'blend': 'flame'"), 0);
    wick_rotate(s.world, s.id, wick_rotation((wick_vec3){0, 0, 1}, 90));
    wick_world_update(s.world, 0.1);
    assert_vec3_near(scene_draw(&s, NULL)->batches->flame->axes[1], -1, 0, 0, 1e-6);
    scene_end(&s);
}

TEST(each_blend_has_its_own_batch)
{
    scene s = scene_at(LAYERS(STILL "'blend': 'multiply', 'alpha': 0.5", STILL "'blend': 'screen'"), 0);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->batch_count, 2);
    assert_int_equal(list->batches[0].blend, WICK_BATCH_MULTIPLY);
    assert_near(channel_in(list->batches, 0, 3), 0.5, 0);
    assert_int_equal(list->batches[1].blend, WICK_BATCH_SCREEN);
    scene_end(&s);
}

// Size, alpha and rotation each tell a sprite's age, so they show whether its attributes stay together.
#define AGING                                                                                                          \
    "'speed': 0, 'blend': 'alpha', 'size': 1, 'size_over_life': [[0, 0], [1, 1]], 'alpha_over_life': [[0, 0], [1, "    \
    "1]], 'spin': 90, "
#define CLOUD(rate) LAYER(AGING "'rate': " rate ", 'sort': 'depth', 'shape': {'type': 'sphere', 'radius': 1}")

static void expect_whole_sprites(const wick_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        assert_near(channel_in(batch, i, 3), batch->size[i], 1e-3);
        assert_near(4 * batch->rotation[i], batch->size[i], 1e-5);
    }
}

TEST(instances_are_sorted_together_from_far_to_near)
{
    const char *const clouds[] = {CLOUD("9"), CLOUD("200"), CLOUD("9000")};
    const wick_camera cameras[] = {wick_camera_perspective((wick_vec3){3, 4, 5}, (wick_vec3){0}, 60),
                                   wick_camera_orthographic((wick_vec3){-3, 0, -5}, (wick_vec3){0}, 9)};
    for (size_t k = 0; k < 2 * WICK_COUNT_OF(clouds); k++) {
        scene s = scene_of(clouds[k / 2]);
        scene_add(&s, clouds[k / 2], (wick_vec3){0.3f, 0, 0.2f}, 0);
        wick_world_advance(s.world, 1.3);
        const wick_draw_list *list = scene_draw(&s, &cameras[k % 2]);
        assert_int_equal(list->batch_count, 1);
        assert_int_equal(list->sprite_count, wick_world_particle_count(s.world));
        for (size_t i = 1; i < list->sprite_count; i++) {
            wick_vec3 step = wick_vec3_subtract(place_in(list->batches, i), place_in(list->batches, i - 1));
            assert_true(wick_vec3_dot(step, list->projection.forward) < 2e-6f);
        }
        expect_whole_sprites(list->batches);
        scene_end(&s);
    }
}

TEST(birth_settles_ties_in_depth_and_can_be_reversed)
{
    scene s = scene_of(LAYERS(AGING "'rate': 60, 'sort': 'depth', 'shape': {'type': 'box', 'size': [2, 2, 0]}",
                              AGING "'rate': 61, 'sort': 'reverse'"));
    scene_add(&s, CLOUD("50"), (wick_vec3){0, 0, -5}, 0);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 0, 5}, (wick_vec3){0}, 60);
    for (int frame = 0; frame < 40; frame++) {
        wick_world_update(s.world, 0.047);
        const wick_batch *batches = scene_draw(&s, &camera)->batches;
        for (size_t i = 1; i < batches[0].count; i++) {
            assert_true(batches[0].z[i - 1] != 0 || batches[0].size[i] < batches[0].size[i - 1]);
        }
        for (size_t i = 1; i < batches[1].count; i++) {
            assert_true(batches[1].size[i] > batches[1].size[i - 1]);
        }
        expect_whole_sprites(&batches[1]);
    }
    scene_end(&s);
}

TEST(what_cannot_work_is_refused)
{
    const char *const cases[][3] = {
        {LAYER("'blend': 'flame'"), "a.draw=ribbon", "needs sprites"},
        {LAYER("'blend': 'flame'"), "a.sort=depth", "no order"},
        {LAYER("'blend': 'flame'"), "a.facing=fixed", "face the camera"},
        {LAYER("'draw': 'ribbon'"), "a.spin=9", "cannot be turned"},
        {LAYER("'draw': 'ribbon'"), "a.texture=point", "made of points"},
        {LAYER("'facing': 'upright'"), "a.stretch=1", "needs the facing"},
        {LAYER("'facing': 'velocity'"), "a.rotation=9", "cannot be turned"},
        {LAYER("'rate': 1"), "a.lit=1", "no \"lights\""},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_effect *effect = effect_from(cases[i][0]);
        wick_error error;
        assert_false(wick_effect_assign(effect, cases[i][1], NULL, &error) && wick_effect_check(effect, &error));
        assert_contains(error.message, cases[i][2]);
        wick_effect_destroy(effect);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_local_layer_follows_its_instance_in_every_space),
        cmocka_unit_test(spin_and_alpha_decay_exponentially),
        cmocka_unit_test(a_child_multiplies_its_parents_color),
        cmocka_unit_test(a_flipbook_never_shows_an_empty_cell),
        cmocka_unit_test(a_flipbook_draws_its_own_cell_and_nothing_of_a_neighbor),
        cmocka_unit_test(random_frames_and_textures_are_shared_out_evenly),
        cmocka_unit_test(sprites_stand_lie_or_point),
        cmocka_unit_test(a_flame_turns_with_its_instance),
        cmocka_unit_test(each_blend_has_its_own_batch),
        cmocka_unit_test(instances_are_sorted_together_from_far_to_near),
        cmocka_unit_test(birth_settles_ties_in_depth_and_can_be_reversed),
        cmocka_unit_test(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
