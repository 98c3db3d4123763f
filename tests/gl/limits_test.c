// Draw calls, memory, and drivers that fall short.
#include "draw/model.h"
#include "draw/texture.h"
#include "gl/side_by_side.h"
#include "support/puff.h"

enum {
    LARGEST_TEXTURE = 2048, // The least that OpenGL ES may offer.
    MOST_REQUESTS = 200,
};

// How the real driver is made to seem worse.
static struct {
    const char *version, *missing_function;
    bool has_no_extensions, skips_draws;
    int largest_3d_texture; // 0 for the real limits.
    GLenum pending_error;
    bool refuses_new_requests; // For memory. It grants one that it has refused before.
    int request_count, requests[MOST_REQUESTS][4];
} driver;

static const GLubyte *get_string(GLenum name)
{
    return name == GL_VERSION && driver.version ? (const GLubyte *)driver.version : GL(GETSTRING, GetString)(name);
}

static void get_integer(GLenum name, GLint *values)
{
    GL(GETINTEGERV, GetIntegerv)(name, values);
    if (name == GL_NUM_EXTENSIONS && driver.has_no_extensions) {
        *values = 0;
    } else if (name == GL_MAX_TEXTURE_SIZE && driver.largest_3d_texture) {
        *values = LARGEST_TEXTURE;
    } else if (name == GL_MAX_3D_TEXTURE_SIZE && driver.largest_3d_texture) {
        *values = driver.largest_3d_texture;
    }
}

static GLenum get_error(void)
{
    const GLenum code = driver.pending_error;
    driver.pending_error = GL_NO_ERROR;
    return code;
}

// As in Mesa, an error is lost while another is pending.
static bool grants(int kind, int width, int height, int depth)
{
    const int request[4] = {kind, width, height, depth};
    bool granted = !driver.refuses_new_requests;
    for (int i = 0; i < driver.request_count; i++) {
        granted |= memcmp(driver.requests[i], request, sizeof request) == 0;
    }
    if (!granted) {
        assert_true(driver.request_count < MOST_REQUESTS);
        memcpy(driver.requests[driver.request_count++], request, sizeof request);
        driver.pending_error = driver.pending_error ? driver.pending_error : GL_OUT_OF_MEMORY;
    }
    return granted;
}

static void image_2d(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height, GLint border,
                     GLenum channels, GLenum type, const void *texels)
{
    if (grants(format, width, height, 0)) {
        GL(TEXIMAGE2D, TexImage2D)(target, level, format, width, height, border, channels, type, texels);
    }
}

static void image_3d(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height, GLsizei depth,
                     GLint border, GLenum channels, GLenum type, const void *texels)
{
    if (grants(format, width, height, depth)) {
        GL(TEXIMAGE3D, TexImage3D)(target, level, format, width, height, depth, border, channels, type, texels);
    }
}

static void buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (grants((int)target, (int)size, 0, 0)) {
        GL(BUFFERDATA, BufferData)(target, size, data, usage);
    }
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    if (!driver.skips_draws) {
        GL(DRAWARRAYSINSTANCED, DrawArraysInstanced)(mode, first, count, instances);
    }
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices, GLsizei instances)
{
    if (!driver.skips_draws) {
        GL(DRAWELEMENTSINSTANCED, DrawElementsInstanced)(mode, count, type, indices, instances);
    }
}

static void *load(const char *name)
{
    static const struct {
        const char *name;
        any_function function;
    } replacements[] = {{"glGetString", (any_function)get_string},
                        {"glGetIntegerv", (any_function)get_integer},
                        {"glGetError", (any_function)get_error},
                        {"glTexImage2D", (any_function)image_2d},
                        {"glTexImage3D", (any_function)image_3d},
                        {"glBufferData", (any_function)buffer_data},
                        {"glDrawArraysInstanced", (any_function)draw_arrays},
                        {"glDrawElementsInstanced", (any_function)draw_elements}};
    if (driver.missing_function && strcmp(name, driver.missing_function) == 0) {
        return NULL;
    }
    for (size_t i = 0; i < WICK_COUNT_OF(replacements); i++) {
        if (strcmp(name, replacements[i].name) == 0) {
            return address_of(replacements[i].function);
        }
    }
    return wick_context_load(name);
}

// Draws are slow, and few of these tests look at the picture.
static int reset(void **state)
{
    memset(&driver, 0, sizeof driver);
    driver.skips_draws = true;
    stage_prepare(stage_of(state));
    stage_load(stage_of(state), load);
    return 0;
}

static int count_calls(stage *s, const char *name, int count)
{
    wick_effect *effect = built_in(name);
    scene world = {.world = wick_world_create(NULL, NULL), .view = wick_view_create(NULL, NULL)};
    for (int i = 0; i < count; i++) {
        wick_spawn_def def = wick_default_spawn_def();
        def.position = (wick_vec3){(float)(i % 10), 0, -10.0f * (float)i / (float)count};
        def.user = (uint64_t)i; // So that no batches merge.
        assert_true(wick_spawn(world.world, effect, &def, NULL) != 0);
    }
    wick_effect_destroy(effect);
    wick_world_advance(world.world, 0.2);
    const wick_camera camera = wick_camera_perspective((wick_vec3){5, 8, 20}, (wick_vec3){5, 0, -5}, 40);
    const wick_draw_list *list = scene_draw(&world, &camera);
    assert_true(list->batch_count >= (size_t)count);
    stage_draw(s, list, (wick_gl_target){0});
    scene_end(&world);
    return wick_gl_get_stats(s->gl).draw_calls;
}

TEST(instances_share_draw_calls)
{
    stage *s = stage_of(state);
    assert_between(count_calls(s, "classic", 100), 1, count_calls(s, "classic", 1));
    assert_between(count_calls(s, "campfire", 30), 1, count_calls(s, "campfire", 1) + 10);
}

// A frame with everything that takes memory: solids with a texture, sprites, a flame, a volume, a grid and bloom.
typedef struct frame {
    scene world;
    puff *gas;
    wick_model *model;
    wick_solid solid;
    wick_grid grid;
    wick_batch batches[16];
    wick_draw_list list;
} frame;

static void frame_make(frame *self)
{
    static const uint8_t pixels[4 * 4 * 4] = {200, 100, 50, 255, 50, 100, 200, 255};
    wick_texture *texture = wick_texture_create((wick_image){4, 4, pixels}, 0, NULL, NULL);
    const wick_vertex corners[] = {{.position = {-1, 0, 0}}, {.position = {1, 0, 0}, .u = 1}, {.position = {0, 1, 0}}};
    const wick_part part = {corners, 3, (uint32_t[]){0, 1, 2}, 1, {1, 1, 1}, texture};
    *self = (frame){
        .world = scene_at(LAYERS("'blend': 'flame', 'rate': 300, 'life': 1, 'size': 0.3, 'speed': 1",
                                 ONE "'life': 9, 'texture': 'smoke', 'blend': 'alpha'"),
                          0.5),
        .gas = puff_create(),
        .model = wick_model_create(&part, 1, NULL, NULL),
        .grid = {.width = 4, .height = 4, .cells = pixels, .pitch = 16, .across = {1, 0, 0}, .down = {0, -1, 0}}};
    wick_texture_release(texture);
    const wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 3}, (wick_vec3){0}, 40);
    self->list = *scene_draw(&self->world, &camera);
    self->solid = (wick_solid){.model = self->model, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    self->batches[0] = self->gas->batches[0];
    self->batches[1] = (wick_batch){.type = WICK_BATCH_GRID, .grid = &self->grid};
    memcpy(self->batches + 2, self->list.batches, self->list.batch_count * sizeof *self->batches);
    self->list.batches = self->batches;
    self->list.batch_count += 2;
    self->list.solids = &self->solid;
    self->list.solid_count = 1;
    self->list.post.bloom = 0.2f;
}

static void frame_release(frame *self)
{
    wick_model_release(self->model);
    puff_destroy(self->gas);
    scene_end(&self->world);
}

static void take_picture(stage *s, const wick_draw_list *list, picture *to)
{
    driver.skips_draws = false;
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (const float[4]){0, 0, 0, 1});
    stage_draw(s, list, (wick_gl_target){0});
    stage_read(to);
    driver.skips_draws = true;
}

// Each draw gets a step further than the one before, as a renderer keeps what it has made.
TEST(any_memory_may_run_out_and_a_steady_frame_takes_none)
{
    stage *s = stage_of(state);
    frame all;
    frame_make(&all);
    stage_attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_DEPTH, 0, (const float[1]){1});
    size_t failures = 0;
    wick_error error;
    for (size_t granted = 0;; granted = 1, failures++) {
        s->memory.fail_at = s->memory.calls + granted + 1;
        if (wick_gl_draw(s->gl, &all.list, NULL, &error)) {
            break;
        }
        assert_int_equal(error.status, WICK_ERROR_MEMORY);
    }
    s->memory.fail_at = 0;
    static picture recovered, expected;
    take_picture(s, &all.list, &recovered);

    stage_load(s, load);
    size_t allocations = s->memory.calls;
    take_picture(s, &all.list, &expected);
    assert_memory_equal(&recovered, &expected, sizeof expected);
    assert_int_equal(failures, s->memory.calls - allocations);
    allocations = s->memory.calls;
    for (int i = 0; i < 4; i++) {
        stage_draw(s, &all.list, (wick_gl_target){0});
    }
    assert_int_equal(s->memory.calls, allocations);

    stage_load(s, load);
    driver.refuses_new_requests = true;
    for (failures = 0;; failures++) {
        driver.pending_error = failures % 2 ? GL_INVALID_ENUM : GL_OUT_OF_MEMORY; // The host's own.
        if (wick_gl_draw(s->gl, &all.list, NULL, &error)) {
            break;
        }
        assert_int_equal(error.status, WICK_ERROR_MEMORY);
        assert_contains(error.message, "the driver has no memory for");
        assert_int_equal(failures + 1, driver.request_count);
    }
    assert_true(failures == (size_t)driver.request_count && failures > 15);
    take_picture(s, &all.list, &recovered);
    assert_memory_equal(&recovered, &expected, sizeof expected);
    frame_release(&all);
}

static void assert_refused(const char *message)
{
    wick_error error;
    assert_null(wick_gl_create(&(wick_gl_def){.load = load}, &error));
    assert_int_equal(error.status, WICK_ERROR_SYSTEM);
    assert_contains(error.message, message);
}

TEST(a_poor_driver_is_told_what_it_lacks)
{
    stage *s = stage_of(state);
    driver.missing_function = "glGetString";
    assert_refused("the loader does not find glGetString");
    driver.missing_function = "glViewport";
    assert_refused("the loader does not find glViewport");
    driver.missing_function = NULL;
    driver.has_no_extensions = true;
    driver.version = "3.2 Old";
    assert_refused("\"3.2 Old\", but Wick needs OpenGL 3.3");
    driver.version = "OpenGL ES 2.0";
    assert_refused("\"OpenGL ES 2.0\", but Wick needs");
    driver.version = "OpenGL ES 3.1";
    assert_refused("EXT_color_buffer_float");

    driver.version = "OpenGL ES 3.2";
    stage_load(s, load);
    scene world = scene_at(LAYER(ONE "'life': 9"), 0.1);
    const wick_gl_target linear = {.output = WICK_GL_LINEAR};
    stage_add_framebuffer(GL_RGBA16F, 0);
    stage_draw(s, scene_draw(&world, NULL), linear);
    stage_add_framebuffer(GL_RGBA32F, 0);
    wick_error error;
    assert_false(wick_gl_draw(s->gl, scene_draw(&world, NULL), &linear, &error));
    assert_contains(error.message, "without EXT_float_blend");
    scene_end(&world);

    wick_gl_lose_context(s->gl);
    wick_context_close(&s->context);
    driver.version = NULL;
    assert_refused("no OpenGL context is current");
    stage_open_context(s, WICK_API_GLES);
}

// With `excess` 0 the list must be drawn, and with 1 refused.
static void assert_limit(stage *s, const wick_draw_list *list, int excess, const char *message)
{
    wick_error error = {0};
    assert_int_equal(wick_gl_draw(s->gl, list, NULL, &error), !excess);
    assert_int_equal(error.status, excess ? WICK_ERROR_LIMIT : WICK_OK);
    assert_contains(error.message, excess ? message : "");
}

TEST(each_limit_is_exact)
{
    stage *s = stage_of(state);
    uint8_t *zeros = calloc(LARGEST_TEXTURE * (size_t)LARGEST_TEXTURE, 4);
    puff *gas = puff_create();
    gas->list.solid_count = 0;
    wick_draw_list list = gas->list;
    wick_batch batch;
    list.batches = &batch;
    list.batch_count = 1;
    for (int excess = 0; excess < 2; excess++) {
        driver.largest_3d_texture = PUFF_SIDE - excess;
        stage_load(s, load);
        assert_limit(s, &gas->list, excess, "a volume has 21x24x19 cells, but the driver allows 23 a side");

        batch = gas->batches[1];
        GL(VIEWPORT, Viewport)(0, 0, LARGEST_TEXTURE + excess, 1);
        assert_limit(s, &list, excess, "the viewport needs 2049x1 texels, but the driver allows 2048 a side");
        GL(VIEWPORT, Viewport)(0, 0, WIDTH, HEIGHT);

        wick_texture *texture = wick_texture_create((wick_image){1363 + excess, 1, zeros}, 0, NULL, NULL);
        batch.texture = texture;
        assert_limit(s, &list, excess, "a texture, with its mipmaps, needs 2049x");
        wick_texture_release(texture);

        const wick_grid grid = {.width = LARGEST_TEXTURE,
                                .height = LARGEST_TEXTURE - 1 + excess,
                                .cells = zeros,
                                .pitch = 4 * (ptrdiff_t)LARGEST_TEXTURE};
        batch = (wick_batch){.type = WICK_BATCH_GRID, .grid = &grid};
        assert_limit(s, &list, excess, "the driver's textures hold 16 MB");
    }
    batch = gas->batches[1];
    batch.count = (1 << 24) + 1;
    assert_limit(s, &list, 1, "the frame has 16777217 sprites");
    assert_int_equal(s->messages, 0);
    puff_destroy(gas);
    free(zeros);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(instances_share_draw_calls, reset),
        cmocka_unit_test_setup(any_memory_may_run_out_and_a_steady_frame_takes_none, reset),
        cmocka_unit_test_setup(each_limit_is_exact, reset),
        cmocka_unit_test_setup(a_poor_driver_is_told_what_it_lacks, reset),
    };
    return cmocka_run_group_tests(tests, pair_open_gles, pair_close);
}
