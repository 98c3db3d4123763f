// Draw lists, cameras and the host's space.
#include "support/lists.h"

#define DOT LAYER(ONE "'speed': 0, 'life': 9, 'size': 1, 'blend': 'alpha'")

TEST(a_newborn_is_drawn_at_its_true_age)
{
    scene s = scene_of(
        LAYER("'position': [50, 50, 0], 'bursts': [{'time': 0.004, 'count': 1}], 'speed': 0, 'life': 1,"
              "'size': 1, 'size_over_life': [[0, 0], [1, 1]], 'alpha_over_life': [[0, 0], [1, 1]], 'blend': 'alpha'"));
    wick_world_update(s.world, 0.003);
    assert_int_equal(scene_draw(&s, NULL)->sprite_count, 0);
    wick_world_update(s.world, 0.003);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->sprite_count, 1);
    assert_near(list->batches->x[0], 50, 0);
    assert_near(list->batches->y[0], 50, 0);
    assert_near(list->batches->size[0], 0.002, 1e-7);
    assert_near(wick_vf_from_half(list->batches->color[3]), 0.002, 2e-6);
    scene_end(&s);
}

TEST(a_newborn_of_a_placed_emitter_does_not_flash)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.position = (wick_vec3){50, 50, 0};
    scene s =
        scene_with(effect_from(LAYER(
                       "'bursts': [{'time': 0.004, 'count': 1}], 'speed': 0, 'life': 1, 'blend': 'alpha', 'size': 4, "
                       "'size_over_life': [[0, 0], [0.01, 1]], 'alpha_over_life': [[0, 0], [0.004, 1]], "
                       "'color_over_life': [[0, '#ff0000'], [0.008, '#0000ff']]")),
                   NULL, &def);
    wick_world_update(s.world, 0.006);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->sprite_count, 1);
    assert_vec3_near(place_in(list->batches, 0), 50, 50, 0, 0);
    assert_near(list->batches->size[0], 0.8, 1e-4);
    const double premultiplied[] = {0.75 * 0.5, 0, 0.25 * 0.5, 0.5};
    for (int channel = 0; channel < 4; channel++) {
        assert_near(channel_in(list->batches, 0, channel), premultiplied[channel], 1e-3);
    }

    // A pixel is one unit, and the picture holds both the origin and the emitter.
    uint8_t pixels[64][64][4];
    wick_camera camera = wick_camera_orthographic((wick_vec3){25.5f, 25.5f, 5}, (wick_vec3){25.5f, 25.5f, 0}, 64);
    scene_render(&s, &camera, 64, pixels);
    assert_true(pixels[7][56][0] > pixels[7][56][2] && pixels[7][56][2] > 0);
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            assert_true((abs(x - 56) <= 1 && abs(y - 7) <= 1) || memcmp(pixels[y][x], "\0\0", 3) == 0);
        }
    }
    scene_end(&s);
}

TEST(overlapping_particles_stay_in_birth_order_as_others_die)
{
    // Each is born a little further along x, and there are enough for blocks to be compacted and merged.
    scene s = scene_of(LAYER("'rate': 9000, 'speed': 0, 'life': {'min': 0.1, 'max': 2}, 'blend': 'alpha'"));
    wick_camera camera = wick_camera_orthographic((wick_vec3){0, 0, 5}, (wick_vec3){0}, 10);
    wick_world_update(s.world, 0);
    for (int frame = 1; frame <= 200; frame++) {
        wick_move(s.world, s.id, (wick_vec3){(float)frame, 0, 0});
        wick_world_update(s.world, 0.02);
        const wick_batch *batch = scene_draw(&s, &camera)->batches;
        assert_int_equal(batch->count, wick_world_particle_count(s.world));
        for (size_t i = 1; i < batch->count; i++) {
            assert_true(batch->x[i] > batch->x[i - 1]);
        }
    }
    scene_end(&s);
}

TEST(the_youngest_opaque_particle_stays_on_top_when_the_oldest_dies)
{
    // Three squares, each two units to the right of the last. All three cover the middle.
    // Their lives are so unlike that each stays within one band of the gradient: red, green and blue, in that order.
    const double lives[] = {0.51, 9, 1000};
    const uint8_t red[] = {255, 0, 0}, green[] = {0, 255, 0}, blue[] = {0, 0, 255}, black[] = {0, 0, 0};
    scene s = scene_of(
        LAYER("'bursts': [{'time': 0.05, 'count': 1}, {'time': 0.15, 'count': 1}, "
              "{'time': 0.25, 'count': 1}], 'speed': 0, 'size': 8, 'texture': 'square', 'blend': 'alpha', "
              "'color_over_life': [[0.01, '#0000ff'], [0.011, '#00ff00'], [0.3, '#00ff00'], [0.4, '#ff0000']]"));
    for (int i = 0; i < 3; i++) {
        assert_true(wick_set_number(s.world, s.id, "a.life", lives[i], NULL));
        wick_teleport(s.world, s.id, (wick_vec3){2 * (float)i - 2, 0, 0});
        wick_world_update(s.world, 0.1);
    }
    wick_camera camera = wick_camera_orthographic((wick_vec3){0, 0, 5}, (wick_vec3){0}, 16);
    for (int frame = 0; frame < 120; frame++) {
        bool first_lives = frame < 16;
        uint8_t pixels[64][64][4];
        scene_render(&s, &camera, 64, pixels);
        assert_int_equal(wick_world_particle_count(s.world), 2 + first_lives);
        assert_memory_equal(pixels[32][12], first_lives ? red : black, 3);
        assert_memory_equal(pixels[32][20], green, 3);
        assert_memory_equal(pixels[32][32], blue, 3);
        wick_world_update(s.world, 1.0 / 60);
    }
    scene_end(&s);
}

TEST(sprites_carry_light_rotation_and_stretch)
{
    scene s = scene_at(LAYERS(ONE "'life': 9, 'color': '#ff000080', 'intensity': 4, 'rotation': 90, 'spin': 180",
                              ONE "'life': 9, 'direction': [1, 0, 0], 'speed': 3, 'stretch': 0.5"),
                       1);
    const wick_batch *batches = scene_draw(&s, NULL)->batches;
    assert_near(wick_vf_from_half(batches[0].color[0]), 4 * 128 / 255.0, 0.002);
    assert_int_equal(batches[0].color[3], 0);
    assert_near(batches[0].rotation[0], -0.25, 1e-6);
    assert_null(batches[0].stretch_x);
    assert_near(batches[1].stretch_x[0], 1.5, 1e-6);
    assert_null(batches[1].rotation);
    scene_end(&s);
}

TEST(instances_go_by_order_then_far_to_near_and_merge_within_an_order)
{
    scene s = scene_of(DOT);
    scene_add(&s, DOT, (wick_vec3){1, 0, 1}, -1);
    scene_add(&s, DOT, (wick_vec3){2, 0, -3}, 0);
    scene_add(&s, DOT, (wick_vec3){3, 0, 0}, 0);
    scene_add(&s, DOT, (wick_vec3){4, 0, 2}, 0);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 0, 20}, (wick_vec3){0}, 60);
    const wick_draw_list *list = scene_draw(&s, &camera);
    assert_int_equal(list->batch_count, 2);
    assert_int_equal(list->batches[0].order, -1);
    assert_memory_equal(list->batches[1].x, ((float[]){2, 0, 3, 4}), 4 * sizeof(float));
    assert_memory_equal(scene_draw(&s, NULL)->batches[1].x, ((float[]){0, 2, 3, 4}), 4 * sizeof(float));
    scene_end(&s);
}

TEST(masks_and_cameras_leave_out_only_what_cannot_be_seen)
{
    scene s = scene_of(DOT);
    scene_add(&s, DOT, (wick_vec3){5.4f, 0, 0}, 0);
    scene_add(&s, DOT, (wick_vec3){0, -9, 0}, 0);
    scene_add(&s, DOT, (wick_vec3){-9, 0, 0}, 0);
    scene_add(&s, LAYER(ONE "'position': [-90, 0, 0]"), (wick_vec3){90, 0, 0}, 0);
    wick_camera camera = wick_camera_rectangle(-5, -5, 10, 10);
    assert_int_equal(scene_draw(&s, NULL)->sprite_count, 5);
    assert_int_equal(scene_draw(&s, &camera)->sprite_count, 3);
    camera = wick_camera_perspective((wick_vec3){0, 0, 30}, (wick_vec3){0, 0, 40}, 60);
    assert_int_equal(scene_draw(&s, &camera)->sprite_count, 0);
    wick_set_mask(s.world, s.id, 0);
    assert_int_equal(scene_draw(&s, NULL)->sprite_count, 4);
    scene_end(&s);
}

TEST(a_degenerate_camera_is_reported)
{
    scene s = scene_at(DOT, 0);
    const wick_vec3 away = {0, 0, 1}, origin = {0};
    const float zeros[16] = {0};
    const wick_camera cameras[] = {
        wick_camera_perspective(origin, origin, 40), wick_camera_perspective(away, origin, 180),
        wick_camera_orthographic(away, origin, 0),   wick_camera_perspective((wick_vec3){NAN, 0, 0}, origin, 40),
        wick_camera_rectangle(0, 0, 0, 1),           wick_camera_matrices(zeros, zeros)};
    for (size_t i = 0; i < WICK_COUNT_OF(cameras); i++) {
        const wick_draw_list *list = wick_view_draw(s.view, s.world, &cameras[i]);
        assert_int_equal(list->status, WICK_ERROR_INVALID);
        assert_int_equal(list->batch_count, 0);
    }
    scene_end(&s);
}

#define WIDTH 96
#define HEIGHT 128

typedef struct picture {
    uint8_t bytes[WIDTH * HEIGHT * 4];
} picture;

// The world is gone before the list is rendered, which a list must survive.
static picture campfire_in(wick_space space, wick_camera camera)
{
    wick_world_def def = wick_default_world_def();
    def.space = space;
    scene s = scene_with(built_in("campfire"), &def, NULL);
    wick_world_update(s.world, 0.51);
    const wick_draw_list *list = scene_draw(&s, &camera);
    wick_world_destroy(s.world);
    s.world = NULL;

    picture made;
    wick_raster *raster = wick_raster_create(NULL, NULL);
    assert_true(
        wick_raster_draw(raster, list, &(wick_surface){.pixels = made.bytes, .width = WIDTH, .height = HEIGHT}, NULL));
    wick_raster_destroy(raster);
    scene_end(&s);
    return made;
}

// Other units round differently, so a level or two may differ.
static void expect_same_picture(picture expected, picture actual)
{
    int bright = 0;
    for (size_t i = 0; i < sizeof expected.bytes; i++) {
        assert_near(actual.bytes[i], expected.bytes[i], 2);
        bright += i % 4 == 0 && expected.bytes[i] > 200;
    }
    assert_true(bright > 300);
}

TEST(the_campfire_looks_the_same_in_a_z_up_world)
{
    picture y_up = campfire_in((wick_space){WICK_AXIS_Y, false, 1},
                               wick_camera_perspective((wick_vec3){1, 1.5f, 2.5f}, (wick_vec3){0, 0.6f, 0}, 30));
    expect_same_picture(y_up,
                        campfire_in((wick_space){WICK_AXIS_Z, false, 1},
                                    wick_camera_perspective((wick_vec3){1, -2.5f, 1.5f}, (wick_vec3){0, 0, 0.6f}, 30)));
    expect_same_picture(y_up,
                        campfire_in((wick_space){WICK_AXIS_Z, true, 100},
                                    wick_camera_perspective((wick_vec3){100, 250, 150}, (wick_vec3){0, 0, 60}, 30)));
    expect_same_picture(y_up,
                        campfire_in((wick_space){WICK_AXIS_Y, true, 1},
                                    wick_camera_perspective((wick_vec3){1, 1.5f, -2.5f}, (wick_vec3){0, 0.6f, 0}, 30)));
}

TEST(the_campfire_looks_the_same_in_y_down_pixels)
{
    picture meters = campfire_in((wick_space){WICK_AXIS_Y, false, 1},
                                 wick_camera_orthographic((wick_vec3){0, 0.7f, 3}, (wick_vec3){0, 0.7f, 0}, 1.6f));
    expect_same_picture(meters, campfire_in((wick_space){WICK_AXIS_NEGATIVE_Y, false, 80},
                                            wick_camera_rectangle(-48, -120, WIDTH, HEIGHT)));
}

TEST(the_hosts_matrices_give_the_picture_of_the_same_camera)
{
    const wick_space space = {WICK_AXIS_Y, false, 1};
    // From (3, 0.6, 0), looking along -x.
    const float view[16] = {0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -0.6f, -3, 1};
    const float zoom = 1 / tanf(15 * (float)M_PI / 180), aspect = (float)WIDTH / HEIGHT;
    const float perspective[16] = {zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0};
    const float orthographic[16] = {1.25f / aspect, 0, 0, 0, 0, 1.25f, 0, 0, 0, 0, -0.1f, 0, 0, 0, 0, 1};
    const wick_vec3 position = {3, 0.6f, 0}, target = {0, 0.6f, 0};
    expect_same_picture(campfire_in(space, wick_camera_perspective(position, target, 30)),
                        campfire_in(space, wick_camera_matrices(view, perspective)));
    expect_same_picture(campfire_in(space, wick_camera_orthographic(position, target, 1.6f)),
                        campfire_in(space, wick_camera_matrices(view, orthographic)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newborn_is_drawn_at_its_true_age),
        cmocka_unit_test(a_newborn_of_a_placed_emitter_does_not_flash),
        cmocka_unit_test(overlapping_particles_stay_in_birth_order_as_others_die),
        cmocka_unit_test(the_youngest_opaque_particle_stays_on_top_when_the_oldest_dies),
        cmocka_unit_test(sprites_carry_light_rotation_and_stretch),
        cmocka_unit_test(instances_go_by_order_then_far_to_near_and_merge_within_an_order),
        cmocka_unit_test(masks_and_cameras_leave_out_only_what_cannot_be_seen),
        cmocka_unit_test(a_degenerate_camera_is_reported),
        cmocka_unit_test(the_campfire_looks_the_same_in_a_z_up_world),
        cmocka_unit_test(the_campfire_looks_the_same_in_y_down_pixels),
        cmocka_unit_test(the_hosts_matrices_give_the_picture_of_the_same_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
