#include "draw/builder_solids.h"
#include "draw/model_stock.h"
#include "support/allocator.h"
#include "support/lists.h"

#define STEADY "'layers': [{'type': 'particles', 'name': 'a'}]"
#define SCENE(objects) "{'wick': 1, 'scene': [" objects "], " STEADY "}"
#define DEBRIS(keys) LAYER("'draw': 'mesh', " keys)

static wick_box only_box(scene *s)
{
    const wick_draw_list *list = scene_draw(s, NULL);
    assert_int_equal(list->solid_count, 1);
    return wick_solid_bounds(list->solids);
}

TEST(an_object_follows_its_instance_in_any_space)
{
    wick_world_def world = wick_default_world_def();
    world.space = (wick_space){.up = WICK_AXIS_Z, .units_per_meter = 10};
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.position = (wick_vec3){100, 0, 0};
    spawn.rotation = wick_rotation((wick_vec3){0, 0, 1}, 90);
    spawn.scale = 2;
    scene s = scene_with(effect_from(SCENE("{'position': [1, 2, 0], 'rotation': [0, 0, 90], 'scale': [1, 2, 3]}")),
                         &world, &spawn);
    wick_world_update(s.world, 0.1);
    // It is 2 wide, 1 high and 3 deep, and the instance has turned its width onto the host's y.
    wick_box box = only_box(&s);
    assert_vec3_near(box.low, 70, 0, 30, 1e-3);
    assert_vec3_near(box.high, 130, 40, 50, 1e-3);

    assert_true(wick_set(s.world, s.id, "scene.0.space", wick_text("world"), NULL));
    box = only_box(&s);
    assert_vec3_near(box.low, 0, -15, 15, 1e-3);
    assert_vec3_near(box.high, 20, 15, 25, 1e-3);
    scene_end(&s);
}

TEST(fit_centers_a_model_and_one_number_scales_every_axis)
{
    scene s = scene_at(SCENE("{'mesh': 'embers', 'fit': 2, 'scale': 3}"), 0.1);
    wick_box box = only_box(&s);
    assert_vec3_near(wick_vec3_add(box.low, box.high), 0, 0, 0, 1e-5);
    assert_near(fmaxf(box.high.x, box.high.z), 3, 1e-5);
    scene_end(&s);
}

TEST(solids_are_grouped_across_effects_and_outlive_the_world)
{
    scene s = scene_at(SCENE("{'mesh': 'cube'}, {'mesh': 'log'}, {'mesh': 'cube'}"), 0.1);
    scene_add(&s, SCENE("{'mesh': 'log'}, {'mesh': 'cube'}"), (wick_vec3){5, 0, 0}, 0);
    const wick_draw_list *list = scene_draw(&s, NULL);
    wick_world_destroy(s.world);
    s.world = NULL;
    assert_int_equal(list->solid_count, 5);
    int changes = 0, textured = 0;
    for (size_t i = 0; i < 5; i++) {
        changes += i > 0 && list->solids[i].model != list->solids[i - 1].model;
        textured += wick_model_part(list->solids[i].model, 0)->texture != NULL;
        assert_near(list->solids[i].ambient.x, 0.8, 1e-6);
    }
    assert_int_equal(changes, 1);
    assert_int_equal(textured, 2);
    scene_end(&s);
}

TEST(objects_are_culled_one_by_one_and_can_be_hidden)
{
    scene s = scene_at(SCENE("{'position': [0, 50, 0]}, {'position': [0, 50, 0], 'visible': false}, {}, "
                             "{'position': [0, 40, 0], 'scale': 20}"),
                       0.1);
    wick_camera camera = wick_camera_rectangle(-1, 49, 2, 2);
    assert_int_equal(scene_draw(&s, &camera)->solid_count, 2);
    assert_int_equal(scene_draw(&s, NULL)->solid_count, 3);
    wick_view_def def = wick_default_view_def();
    def.hides_scenes = true;
    wick_view *bare = wick_view_create(&def, NULL);
    assert_int_equal(wick_view_draw(bare, s.world, NULL)->solid_count, 0);
    wick_view_destroy(bare);
    scene_end(&s);
}

TEST(a_solid_gets_the_strongest_lights_of_its_own_instance)
{
    scene s = scene_at("{'lights': [{'intensity': 99}], " STEADY "}", 0.1);
    scene_add(&s,
              "{'lights': [{'intensity': 1}, {'intensity': 2}, {'intensity': 3}, {'intensity': 4}, {'intensity': 5}, "
              "{'intensity': 6}, {'intensity': 7}, {'intensity': 8}, {'intensity': 9}, {'intensity': 10}], "
              "'scene': [{}], " STEADY "}",
              (wick_vec3){0}, 0);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->light_count, 11);
    assert_int_equal(list->solids->light_count, WICK_MAX_SOLID_LIGHTS);
    float sum = 0;
    for (uint32_t i = 0; i < WICK_MAX_SOLID_LIGHTS; i++) {
        sum += list->lights[list->solids->first_light + i].color.x;
    }
    assert_near(sum, 55 - 3, 1e-3);
    scene_end(&s);
}

TEST(a_state_blends_an_object_and_its_glow_dies_with_the_fire)
{
    scene s = scene_at("{'scene': [{'name': 'it', 'glow': 2}], " STEADY ", 'states': {'far': "
                       "{'scene.it.position': [4, 0, 0], 'scene.it.scale': 3, 'scene.it.mesh': 'log'}}}",
                       0.1);
    assert_true(wick_set_state(s.world, s.id, "far", 1, NULL));
    wick_world_advance(s.world, 0.5);
    const wick_solid *solid = scene_draw(&s, NULL)->solids;
    assert_near(solid->position.x, 2, 0.2);
    assert_near(solid->axes[1].y, 2, 0.1);
    assert_near(solid->glow.y, 2, 1e-6);
    wick_stop(s.world, s.id);
    wick_world_advance(s.world, 2);
    solid = scene_draw(&s, NULL)->solids;
    assert_non_null(wick_model_part(solid->model, 0)->texture);
    assert_near(solid->glow.y, 0, 0);
    scene_end(&s);
}

TEST(an_emptied_scene_leaves_the_states_working)
{
    wick_effect *effect = built_in("campfire");
    assert_true(wick_effect_set(effect, "scene", wick_list(NULL, 0), NULL));
    scene s = scene_with(effect, NULL, NULL);
    assert_true(wick_set_state(s.world, s.id, "roaring", 0, NULL));
    wick_world_update(s.world, 0.05);
    assert_int_equal(scene_draw(&s, NULL)->solid_count, 0);
    scene_end(&s);
}

TEST(framing_takes_in_props_but_not_a_wide_ground)
{
    scene s = scene_at(
        "{'scene': [{'mesh': 'ground', 'scale': 8}, {'position': [0, -1.5, 0], 'scale': [0.5, 1, 0.5]}], " STEADY "}",
        1);
    wick_camera camera;
    assert_true(wick_bake_camera(s.world, (wick_frames){.count = 1}, 1, NULL, &camera, NULL));
    assert_near(camera.height, 1.1 * 3.05, 0.1);
    scene_end(&s);
}

TEST(debris_tumbles_about_axes_of_its_own)
{
    scene s = scene_at(DEBRIS("'mesh': 'cube', 'bursts': [{'count': 2}], 'speed': 2, 'size': 0.6, 'alpha': 0.5, "
                              "'spin': 180, 'color': '#ff0000', 'intensity': 2, 'glow': 3"),
                       0.5);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->batch_count, 0);
    assert_int_equal(list->solid_count, 2);
    for (const wick_solid *solid = list->solids; solid < list->solids + 2; solid++) {
        assert_vec3_near(solid->position, 0, 1, 0, 1e-4);
        assert_vec3_near(solid->glow, 6, 0, 0, 1e-4);
        assert_near(wick_vec3_length(solid->axes[0]), 0.3, 1e-5);
        // A quarter turn about any axis has a trace of 1.
        assert_near(solid->axes[0].x + solid->axes[1].y + solid->axes[2].z, 0.3, 1e-4);
    }
    assert_true(wick_vec3_length(wick_vec3_subtract(list->solids[0].axes[0], list->solids[1].axes[0])) > 0.01);
    scene_end(&s);
}

TEST(cold_debris_does_not_keep_a_light_burning)
{
    scene s = scene_at("{'lights': [{}], 'layers': [{'type': 'particles', 'name': 'a', " ONE "'life': 0.2}, "
                       "{'type': 'particles', 'draw': 'mesh', " ONE "'life': 9}]}",
                       1);
    const wick_draw_list *list = scene_draw(&s, NULL);
    assert_int_equal(list->solid_count, 1);
    assert_int_equal(list->light_count, 0);
    scene_end(&s);
}

TEST(what_cannot_apply_is_refused)
{
    static const char *const cases[][3] = {
        {"a.blend", "alpha", "a.blend: a mesh is solid"},  {"a.texture", "smoke", "a.texture: a mesh brings"},
        {"a.facing", "fixed", "a.facing: a mesh tumbles"}, {"a.sort", "depth", "a.sort: meshes hide"},
        {"a.draw", "sprite", "a.mesh: it needs"},          {"a.mesh", "stoen", "\"stone\""},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_effect *effect = effect_from(DEBRIS("'mesh': 'cube'"));
        wick_error error;
        assert_false(wick_effect_set(effect, cases[i][0], wick_text(cases[i][1]), &error) &&
                     wick_effect_check(effect, &error));
        assert_contains(error.message, cases[i][2]);
        wick_effect_destroy(effect);
    }
}

// How far the normals stray from their faces', as a cosine, and the volume that the faces enclose.
static double flattest_normal(const wick_part *part, double *volume)
{
    double least = 1;
    for (const uint32_t *at = part->indices; at < part->indices + 3 * part->triangle_count; at += 3) {
        wick_vec3 a = part->vertices[at[0]].position;
        wick_vec3 face = wick_vec3_cross(wick_vec3_subtract(part->vertices[at[1]].position, a),
                                         wick_vec3_subtract(part->vertices[at[2]].position, a));
        *volume += wick_vec3_dot(a, face) / 6;
        for (int i = 0; i < 3; i++) {
            least = fmin(least, wick_vec3_dot(wick_vec3_normalize(face), part->vertices[at[i]].normal));
        }
    }
    return least;
}

TEST(stock_models_face_outward_and_are_smooth_only_where_round)
{
    for (int i = 0; wick_stock_model_names[i]; i++) {
        const char *name = wick_stock_model_names[i];
        wick_model *model = wick_model_create_stock(i, NULL, NULL);
        const wick_part *part = wick_model_part(model, 0);
        double volume = 0, least = flattest_normal(part, &volume);
        bool flat = strcmp(name, "ground") == 0;
        assert_true(flat ? part->vertices->normal.y > 0.9 : volume > 0);
        assert_true(least > (strcmp(name, "cube") == 0 ? 0.9999 : 0.2));
        for (size_t k = 0; strcmp(name, "sphere") == 0 && k < part->vertex_count; k++) {
            assert_near(wick_vec3_dot(part->vertices[k].normal, part->vertices[k].position), 0.5, 1e-3);
        }
        wick_model_release(model);
    }
}

// Two parts with one image. `user` is the index of the triangle's last corner.
static bool supply_model(const char *name, wick_model_asset *asset, void *user, wick_error *error)
{
    (void)name, (void)error;
    static const wick_vertex corners[] = {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
    static const uint8_t red[] = {255, 0, 0, 255};
    static const wick_image images[] = {{1, 1, red}, {1, 1, red}};
    static uint32_t indices[] = {0, 1, 2};
    static const wick_part parts[] = {{corners, 3, indices, 1, {1, 1, 1}, NULL},
                                      {corners, 3, indices, 1, {0, 1, 0}, NULL}};
    indices[2] = *(const uint32_t *)user;
    *asset = (wick_model_asset){parts, 2, images};
    return true;
}

TEST(a_host_supplies_a_model_and_any_allocation_may_fail)
{
    const wick_setting mine = wick_member("mesh", wick_text("mine")), stock = wick_member("mesh", wick_text("coal"));
    const wick_setting objects[] = {wick_object(&mine, 1), wick_object(&stock, 1)};
    uint32_t last = 2;
    bool done = false;
    for (size_t fail_at = 3; !done; fail_at++) {
        allocation_counter counter = {.fail_at = fail_at};
        wick_effect_def def = {counting_allocator(&counter), {.model = supply_model, .user = &last}, NULL};
        wick_effect *effect = wick_effect_create(&def, NULL);
        wick_error error = {0};
        done = wick_effect_set(effect, "scene", wick_list(objects, 2), &error);
        assert_int_equal(done, counter.failures == 0);
        if (done) {
            const wick_model *model = wick_effect_model(effect, 0, NULL);
            assert_vec3_near(wick_model_part(model, 1)->vertices->normal, 0, 0, 1, 1e-6);
            assert_non_null(wick_model_part(model, 0)->texture);
            assert_ptr_equal(wick_model_part(model, 0)->texture, wick_model_part(model, 1)->texture);
            last = 3;
            counter.fail_at = 0;
            assert_false(wick_effect_set(effect, "scene.0.mesh", wick_text("broken"), &error));
            assert_contains(error.message, "names vertex 3, but there are 3");
        } else {
            assert_int_equal(error.status, WICK_ERROR_MEMORY);
        }
        wick_effect_destroy(effect);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_follows_its_instance_in_any_space),
        cmocka_unit_test(fit_centers_a_model_and_one_number_scales_every_axis),
        cmocka_unit_test(solids_are_grouped_across_effects_and_outlive_the_world),
        cmocka_unit_test(objects_are_culled_one_by_one_and_can_be_hidden),
        cmocka_unit_test(a_solid_gets_the_strongest_lights_of_its_own_instance),
        cmocka_unit_test(a_state_blends_an_object_and_its_glow_dies_with_the_fire),
        cmocka_unit_test(an_emptied_scene_leaves_the_states_working),
        cmocka_unit_test(framing_takes_in_props_but_not_a_wide_ground),
        cmocka_unit_test(debris_tumbles_about_axes_of_its_own),
        cmocka_unit_test(cold_debris_does_not_keep_a_light_burning),
        cmocka_unit_test(what_cannot_apply_is_refused),
        cmocka_unit_test(stock_models_face_outward_and_are_smooth_only_where_round),
        cmocka_unit_test(a_host_supplies_a_model_and_any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
