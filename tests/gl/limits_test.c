// Draw calls, memory, and drivers that fall short.
#include "stage.h"
#include "support/puff.h"

static const wick_draw_list *crowd(scene *world, const char *name, int count)
{
    wick_effect *effect = built_in(name);
    *world = (scene){.world = wick_world_create(NULL, NULL), .view = wick_view_create(NULL, NULL)};
    for (int i = 0; i < count; i++) {
        wick_spawn_def def = wick_default_spawn_def();
        def.position = (wick_vec3){(float)(i % 10), 0, -10.0f * (float)i / (float)count};
        def.user = (uint64_t)i; // So that no batches merge.
        assert_true(wick_spawn(world->world, effect, &def, NULL) != 0);
    }
    wick_effect_destroy(effect);
    wick_world_advance(world->world, count > 100 ? 0.05 : 0.5);
    wick_camera camera = wick_camera_perspective((wick_vec3){5, 8, 20}, (wick_vec3){5, 0, -5}, 40);
    return scene_draw(world, &camera);
}

static int count_calls(stage *s, const char *name, int count)
{
    scene world;
    const wick_draw_list *list = crowd(&world, name, count);
    assert_true(list->batch_count >= (size_t)count);
    stage_draw(s, list, (wick_gl_target){0});
    scene_end(&world);
    return wick_gl_get_stats(s->gl).draw_calls;
}

TEST(instances_share_draw_calls)
{
    stage s;
    stage_open(&s, WICK_API_OPENGL);
    assert_in_range(count_calls(&s, "classic", 1000), 1, count_calls(&s, "classic", 1));
    int one = count_calls(&s, "campfire", 1), many = count_calls(&s, "campfire", 100);
    print_message("%d calls for one campfire, and %d for 100\n", one, many);
    assert_in_range(many, 1, 3 * one);
    stage_close(&s);
}

TEST(any_allocation_may_fail_and_a_steady_frame_makes_none)
{
    scene world;
    const wick_draw_list *list = crowd(&world, "campfire", 2);
    static picture expected, drawn;
    const wick_gl_target target = {.output = WICK_GL_ON_BACKGROUND};
    stage s;
    stage_open(&s, WICK_API_GLES);
    stage_draw(&s, list, target);
    stage_read(&expected);
    const size_t calls = s.memory.calls;
    for (int frame = 0; frame < 4; frame++) {
        stage_draw(&s, list, target);
    }
    assert_int_equal(s.memory.calls, calls);

    for (size_t failing = 1; failing < calls; failing++) {
        wick_gl_destroy(s.gl);
        s.gl = wick_gl_create(&(wick_gl_def){wick_context_load, counting_allocator(&s.memory)}, NULL);
        s.memory.fail_at = s.memory.calls + failing;
        wick_error error;
        assert_false(wick_gl_draw(s.gl, list, &target, &error));
        assert_int_equal(error.status, WICK_ERROR_MEMORY);
    }
    stage_draw(&s, list, target);
    stage_read(&drawn);
    assert_memory_equal(&drawn, &expected, sizeof drawn);
    stage_close(&s);
    scene_end(&world);
}

TEST(any_allocation_for_a_volume_may_fail)
{
    puff *gas = puff_create();
    gas->list.batch_count = 1;
    gas->list.solid_count = 0;
    gas->list.post.bloom = 0;
    stage s;
    stage_open(&s, WICK_API_GLES);
    size_t failures = 0;
    for (bool drawn = false; !drawn; failures += !drawn) {
        wick_gl_destroy(s.gl);
        s.gl = wick_gl_create(&(wick_gl_def){wick_context_load, counting_allocator(&s.memory)}, NULL);
        s.memory.fail_at = s.memory.calls + failures + 1;
        wick_error error = {0};
        drawn = wick_gl_draw(s.gl, &gas->list, NULL, &error);
        assert_int_equal(error.status, drawn ? WICK_OK : WICK_ERROR_MEMORY);
        s.memory.fail_at = 0;
        stage_draw(&s, &gas->list, (wick_gl_target){0});
    }
    assert_true(failures >= 3);
    stage_close(&s);
    puff_destroy(gas);
}

static const char *pretended_version;

static const GLubyte *get_string(GLenum name)
{
    return name == GL_VERSION && pretended_version ? (const GLubyte *)pretended_version
                                                   : GL(GETSTRING, GetString)(name);
}

static void get_integer(GLenum name, GLint *values)
{
    GL(GETINTEGERV, GetIntegerv)(name, values);
    *values = name == GL_NUM_EXTENSIONS        ? 0
              : name == GL_MAX_TEXTURE_SIZE    ? 32
              : name == GL_MAX_3D_TEXTURE_SIZE ? 20
                                               : *values;
}

// A driver with no extensions and tiny textures.
static void *load_poorly(const char *name)
{
    any_function function = strcmp(name, "glGetString") == 0     ? (any_function)get_string
                            : strcmp(name, "glGetIntegerv") == 0 ? (any_function)get_integer
                                                                 : find_function(name);
    void *address;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    return address;
}

TEST(a_poor_driver_is_told_what_it_lacks)
{
    const wick_gl_def def = {.load = load_poorly};
    wick_error error;
    assert_null(wick_gl_create(&def, &error));
    assert_contains(error.message, "no OpenGL context");
    stage s;
    stage_open(&s, WICK_API_OPENGL);
    pretended_version = "2.1 Old";
    assert_null(wick_gl_create(&def, &error));
    assert_contains(error.message, "\"2.1 Old\", but Wick needs OpenGL 3.3");
    pretended_version = "OpenGL ES 3.0";
    assert_null(wick_gl_create(&def, &error));
    assert_contains(error.message, "EXT_color_buffer_float");

    pretended_version = NULL;
    wick_gl *gl = wick_gl_create(&def, &error);
    scene world = scene_at(LAYER(ONE "'texture': 'smoke'"), 0.1);
    GL(VIEWPORT, Viewport)(0, 0, 16, 16);
    assert_false(wick_gl_draw(gl, scene_draw(&world, NULL), NULL, &error));
    assert_contains(error.message, "a texture, with its mipmaps, needs");
    assert_contains(error.message, "allows 32 a side; make it smaller");
    scene_end(&world);

    puff *gas = puff_create();
    gas->list.solid_count = 0;
    assert_false(wick_gl_draw(gl, &gas->list, NULL, &error));
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    assert_contains(error.message, "a volume has 21x24x19 cells, but the driver allows 20 a side");
    puff_destroy(gas);
    wick_gl_destroy(gl);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_share_draw_calls),
        cmocka_unit_test(any_allocation_may_fail_and_a_steady_frame_makes_none),
        cmocka_unit_test(any_allocation_for_a_volume_may_fail),
        cmocka_unit_test(a_poor_driver_is_told_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
