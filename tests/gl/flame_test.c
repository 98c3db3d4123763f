// Flames through OpenGL, against the CPU renderer's.
#include "draw/model.h"
#include "draw/texture.h"
#include "gl/side_by_side.h"

#define AGREEMENT 40

// A flame with more keys for its layer, and for its `flame`.
#define FLAME(keys, flame)                                                                                             \
    LAYER("'blend': 'flame', 'rate': 500, 'life': 0.8, 'size': 0.16, 'intensity': 1.5, 'speed': 1, "                   \
          "'shape': {'type': 'disc', 'radius': 0.2}, " keys "'flame': {" flame "}")

static const wick_vec3 middle = {0, 0.4f, 0};

static wick_camera camera_at(float x, float y, float z)
{
    return wick_camera_perspective((wick_vec3){x, y, z}, middle, 40);
}

static void assert_scene_agrees(pair *both, scene *s, wick_camera camera, const char *name)
{
    assert_pair_agrees(both, scene_draw(s, &camera), AGREEMENT, name);
}

static void built_in_flames_agree(void **state)
{
    static const struct {
        const char *name;
        wick_vec3 eye, target;
    } views[] = {
        {"campfire", {0, 0.8f, 2.5f}, {0, 0.5f, 0}},     {"campfire", {0.1f, 2.5f, 0.2f}, {0, 0.3f, 0}},
        {"campfire", {0.2f, 0.4f, 0.6f}, {0, 0.4f, 0}},  {"campfire", {0, 0.3f, 0.1f}, {0, 0.6f, -1}},
        {"torch", {0, 0.3f, 1}, {0, 0.2f, 0}},           {"candle", {0, 0.03f, 0.1f}, {0, 0.02f, 0}},
        {"burning-star", {0.5f, 0.5f, 3}, {0, 0.3f, 0}},
    };
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        scene s = scene_with(built_in(views[i].name), NULL, NULL);
        wick_world_advance(s.world, 1.5);
        wick_camera camera = wick_camera_perspective(views[i].eye, views[i].target, 40);
        wick_draw_list list = *scene_draw(&s, &camera);
        list.solid_count = 0;
        assert_pair_agrees(*state, &list, AGREEMENT, views[i].name);
        scene_end(&s);
    }
}

static void thinned_flames_agree(void **state)
{
    scene s = scene_with(built_in("campfire"), NULL, NULL);
    wick_set_quality(s.world, s.id, 0.2f);
    wick_world_advance(s.world, 1.5);
    assert_scene_agrees(*state, &s, camera_at(0, 0.8f, 2.5f), "a thinned campfire");
    scene_end(&s);
}

static void unlike_flames_share_a_frame(void **state)
{
    static const char *const others[] = {
        FLAME("'palette': 'gas', 'texture': 'tongue', ", "'sheets': 1"),
        FLAME("'palette': 'toxic', 'stretch': 0.2, ", "'sheets': 5, 'onset': 0"),
        FLAME("'palette': 'violet', 'texture': 'square', 'rotation': {'min': 0, 'max': 360}, ", "'sheets': 2"),
        FLAME("'palette': 'gas', 'texture': 'tongue', ", "'ridges': 2"),
    };
    scene s = scene_of(FLAME("", ""));
    scene_add(&s, others[0], (wick_vec3){50, 0, 0}, 0);
    for (int i = 0; i < 4; i++) {
        scene_add(&s, others[i], (wick_vec3){0.5f * (float)(i < 2 ? i - 2 : i - 1), 0, 0}, i);
    }
    wick_world_advance(s.world, 1);
    assert_scene_agrees(*state, &s, camera_at(0, 0.6f, 2.6f), "in perspective");
    assert_scene_agrees(*state, &s, wick_camera_rectangle(-1.2f, 0.1f, 2, 1), "cut off by a rectangle");
    scene_end(&s);
}

static void a_crowd_takes_no_more_draws(void **state)
{
    pair *both = *state;
    scene s = scene_of(FLAME("", ""));
    wick_world_advance(s.world, 1);
    const wick_camera camera = camera_at(0, 3, 7);
    pair_draw_gl(both, scene_draw(&s, &camera), 0);
    const int alone = wick_gl_get_stats(both->host.gl).draw_calls;
    for (int i = 0; i < 99; i++) {
        const int column = i % 11 - 5, row = i / 11 - 5;
        scene_add(&s, FLAME("", ""), (wick_vec3){0.6f * (float)column, 0, 0.6f * (float)row}, 0);
    }
    wick_world_advance(s.world, 1);
    assert_scene_agrees(both, &s, camera, "a crowd");
    assert_int_equal(wick_gl_get_stats(both->host.gl).draw_calls, alone);
    scene_end(&s);
}

static void a_wall_hides_what_is_behind_it(void **state)
{
    pair *both = *state;
    const wick_vec3 normal = {0, 0, 1};
    const wick_vertex corners[] = {{.position = {-9, -9, 0}, .normal = normal},
                                   {.position = {9, -9, 0}, .normal = normal},
                                   {.position = {0, 9, 0}, .normal = normal}};
    const wick_part part = {
        .vertices = corners, .vertex_count = 3, .indices = (uint32_t[]){0, 1, 2}, .triangle_count = 1};
    wick_model *model = wick_model_create(&part, 1, NULL, NULL);
    const wick_solid wall = {.model = model, .axes = {{0.6f, 0, 0.8f}, {0, 1, 0}, {-0.8f, 0, 0.6f}}};

    scene s = scene_of(FLAME("", ""));
    wick_world_advance(s.world, 1);
    const wick_camera camera = camera_at(0, 0.5f, 1.5f);
    wick_draw_list list = *scene_draw(&s, &camera);
    pair_draw_gl(both, &list, 0);
    list.solids = &wall;
    list.solid_count = 1;
    pair_draw_cpu(both, &list);
    assert_true(pair_compare(both) < 30);
    assert_pair_agrees(both, &list, AGREEMENT, "a flame in a wall");
    scene_end(&s);
    wick_model_release(model);
}

static void the_hosts_texture_shapes_a_flame(void **state)
{
    pair *both = *state;
    const uint8_t pixels[2][4] = {{255, 255, 255, 255}, {255, 255, 255, 40}};
    GLuint name;
    GL(GENTEXTURES, GenTextures)(1, &name);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, name);
    GL(TEXPARAMETERI, TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GL(TEXPARAMETERI, TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    GL(TEXIMAGE2D, TexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    wick_texture *textures[] = {wick_texture_create((wick_image){1, 2, (const uint8_t *)pixels}, 0, NULL, NULL),
                                wick_texture_create((wick_image){0}, name, NULL, NULL),
                                wick_texture_create((wick_image){0}, 9999, NULL, NULL)};

    scene s = scene_of(FLAME("", ""));
    wick_world_advance(s.world, 1);
    const wick_camera camera = camera_at(0, 0.5f, 1.5f);
    wick_draw_list list = *scene_draw(&s, &camera);
    wick_batch batch = list.batches[0];
    list.batches = &batch;
    batch.texture = textures[0];
    pair_draw_cpu(both, &list);
    batch.texture = textures[1];
    pair_draw_gl(both, &list, 0);
    assert_true(pair_compare(both) >= AGREEMENT);

    wick_error error;
    batch.texture = textures[2];
    assert_false(wick_gl_draw(both->host.gl, &list, NULL, &error));
    assert_contains(error.message, "9999");
    for (int i = 0; i < 3; i++) {
        wick_texture_release(textures[i]);
    }
    scene_end(&s);
}

// They are past the bound on nodes, which then lie farther apart than the CPU renderer's.
static void many_large_flames_may_overlap(void **state)
{
    const char *text = FLAME("", "'sheets': 8, 'brightness': 0.06");
    scene s = scene_of(text);
    wick_world_advance(s.world, 1);
    const wick_camera camera = camera_at(0, 0.5f, 1.5f);
    wick_draw_list list = *scene_draw(&s, &camera);
    wick_batch copies[400];
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        copies[i] = list.batches[0];
    }
    list.batches = copies;
    list.batch_count = sizeof copies / sizeof *copies;
    assert_pair_agrees(*state, &list, 35, "overlapping flames");
    scene_end(&s);
}

static const GLubyte *extension_but_float_blending(GLenum name, GLuint index)
{
    const GLubyte *extension = GL(GETSTRINGI, GetStringi)(name, index);
    return strstr((const char *)extension, "float_blend") ? (const GLubyte *)"" : extension;
}

static void *load_without_float_blending(const char *name)
{
    return strcmp(name, "glGetStringi") == 0 ? address_of((any_function)extension_but_float_blending)
                                             : wick_context_load(name);
}

static int open_with_half_floats(void **state)
{
    pair_open_gles(state);
    stage_load(stage_of(state), load_without_float_blending);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_flames_agree),
        cmocka_unit_test(thinned_flames_agree),
        cmocka_unit_test(unlike_flames_share_a_frame),
        cmocka_unit_test(a_crowd_takes_no_more_draws),
        cmocka_unit_test(the_hosts_texture_shapes_a_flame),
        cmocka_unit_test(a_wall_hides_what_is_behind_it),
    };
    const struct CMUnitTest slow[] = {cmocka_unit_test(many_large_flames_may_overlap)};
    int failures = cmocka_run_group_tests_name("overlap", slow, pair_open_opengl, pair_close);
    failures += cmocka_run_group_tests_name("OpenGL", tests, pair_open_opengl, pair_close);
    return failures +
           cmocka_run_group_tests_name("OpenGL ES, in half floats", tests, open_with_half_floats, pair_close);
}
