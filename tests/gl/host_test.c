// Living in a host's context: its state, framebuffers, depth and textures.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "draw/texture.h"
#include "gl/side_by_side.h"
#include "support/puff.h"

#define SQUARE LAYER(ONE "'life': 2, 'speed': 0, 'size': 1, 'texture': 'square', 'blend': 'alpha', 'color': '#ffffff'")

#define ALPHA_TEST 0xbc0 // Of the compatibility profile.

static const wick_gl_target on_black = {.output = WICK_GL_ON_BACKGROUND};
static picture first, second;

static const wick_draw_list *campfire(scene *world)
{
    *world = scene_with(built_in("campfire"), NULL, NULL);
    wick_world_advance(world->world, 1);
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 3}, (wick_vec3){0, 0.5f, 0}, 40);
    return scene_draw(world, &camera);
}

// The same list, with the puff drawn first. It lasts until the next call.
static const wick_draw_list *with_volume(const wick_draw_list *list, const puff *gas)
{
    static wick_batch batches[16];
    static wick_draw_list longer;
    assert_true(list->batch_count < WICK_COUNT_OF(batches));
    batches[0] = gas->batches[0];
    memcpy(batches + 1, list->batches, list->batch_count * sizeof *batches);
    longer = *list;
    longer.batches = batches;
    longer.batch_count++;
    return &longer;
}

static void clear_to(float level)
{
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (const float[4]){level, level, level, 1});
}

static int middle_level(void)
{
    stage_read(&first);
    return first.at[HEIGHT / 2][WIDTH / 2][0];
}

static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_RASTERIZER_DISCARD,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_DITHER,
                                  GL_FRAMEBUFFER_SRGB,
                                  GL_COLOR_LOGIC_OP,
                                  GL_PRIMITIVE_RESTART,
                                  GL_CLIP_DISTANCE0,
                                  ALPHA_TEST};

static int count_switches(wick_api api)
{
    return api == WICK_API_GLES ? 9 : (int)(sizeof switches / sizeof *switches);
}

static void set_unusual_state(wick_api api)
{
    GLuint names[4];
    for (int i = 0; i < count_switches(api); i++) {
        GL(ENABLE, Enable)(switches[i]);
    }
    for (GLuint unit = 0; unit < 16; unit++) {
        GL(GENTEXTURES, GenTextures)(3, names);
        GL(GENSAMPLERS, GenSamplers)(1, names + 3);
        GL(ACTIVETEXTURE, ActiveTexture)(GL_TEXTURE0 + unit);
        GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, names[0]);
        GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D_ARRAY, names[1]);
        GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_3D, names[2]);
        GL(BINDSAMPLER, BindSampler)(unit, names[3]);
    }
    GL(GENVERTEXARRAYS, GenVertexArrays)(1, names);
    GL(BINDVERTEXARRAY, BindVertexArray)(names[0]);
    GL(GENBUFFERS, GenBuffers)(3, names);
    GL(BINDBUFFER, BindBuffer)(GL_ARRAY_BUFFER, names[0]);
    GL(BINDBUFFER, BindBuffer)(GL_ELEMENT_ARRAY_BUFFER, names[1]);
    GL(BINDBUFFER, BindBuffer)(GL_PIXEL_UNPACK_BUFFER, names[2]);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_READ_FRAMEBUFFER, 0);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_ROW_LENGTH, 7);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_SKIP_ROWS, 3);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_IMAGE_HEIGHT, 5);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_SKIP_IMAGES, 2);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_ALIGNMENT, 8);
    GL(BLENDFUNCSEPARATE, BlendFuncSeparate)(GL_DST_ALPHA, GL_SRC_ALPHA, GL_ZERO, GL_DST_COLOR);
    GL(BLENDEQUATIONSEPARATE, BlendEquationSeparate)(GL_MIN, GL_FUNC_SUBTRACT);
    GL(COLORMASK, ColorMask)(0, 1, 0, 1);
    GL(COLORMASKI, ColorMaski)(1, 1, 0, 0, 0);
    GL(SCISSOR, Scissor)(1, 2, 3, 4);
    GL(DEPTHFUNC, DepthFunc)(GL_NEVER);
    GL(DEPTHMASK, DepthMask)(0);
    GL(DEPTHRANGEF, DepthRangef)(1, 0);
    GL(FRONTFACE, FrontFace)(GL_CW);
    GL(CULLFACE, CullFace)(GL_FRONT_AND_BACK);
    if (api == WICK_API_OPENGL) {
        GL(POLYGONMODE, PolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
        GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_SWAP_BYTES, 1);
    }
}

static void read_state(wick_api api, GLint (*values)[4])
{
    static const GLenum names[] = {GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_IMAGE_HEIGHT,
                                   GL_UNPACK_SKIP_IMAGES,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_COLOR_WRITEMASK,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_DEPTH_RANGE,
                                   GL_FRONT_FACE,
                                   GL_CULL_FACE_MODE,
                                   GL_ACTIVE_TEXTURE};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        GL(GETINTEGERV, GetIntegerv)(names[i], *values++);
    }
    for (int i = 0; i < count_switches(api); i++) {
        **values++ = GL(ISENABLED, IsEnabled)(switches[i]);
    }
    for (GLuint unit = 0; unit < 16; unit++, values++) {
        GL(ACTIVETEXTURE, ActiveTexture)(GL_TEXTURE0 + unit);
        GL(GETINTEGERV, GetIntegerv)(GL_TEXTURE_BINDING_2D, *values);
        GL(GETINTEGERV, GetIntegerv)(GL_TEXTURE_BINDING_2D_ARRAY, *values + 1);
        GL(GETINTEGERV, GetIntegerv)(GL_SAMPLER_BINDING, *values + 2);
        GL(GETINTEGERV, GetIntegerv)(GL_TEXTURE_BINDING_3D, *values + 3);
    }
    GL(GETINTEGERI_V, GetIntegeri_v)(GL_COLOR_WRITEMASK, 1, *values++);
    if (api == WICK_API_OPENGL) {
        GL(GETINTEGERV, GetIntegerv)(GL_POLYGON_MODE, *values);
        GL(GETINTEGERV, GetIntegerv)(GL_UNPACK_SWAP_BYTES, *values + 2);
    }
}

// As an older game has, with its fixed functions.
static void change_to_compatibility_profile(stage *s)
{
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_DEBUG,
                                 EGL_TRUE,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                 EGL_NONE};
    eglDestroyContext(s->context.display, s->context.handle);
    s->context.handle = eglCreateContext(s->context.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    assert_true(eglMakeCurrent(s->context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, s->context.handle));
    stage_prepare(s);
    ((void (*)(GLenum, float))find_function("glAlphaFunc"))(GL_NEVER, 0);
}

// It leaves the stage in a state that no other test could use.
TEST(unusual_state_is_kept_and_a_new_context_gives_the_same_picture)
{
    stage *s = stage_of(state);
    scene world;
    puff *gas = puff_create();
    const wick_draw_list *list = with_volume(campfire(&world), gas);
    clear_to(0.2f);
    stage_draw(s, list, (wick_gl_target){0});
    assert_true(middle_level() > 100);

    if (s->api == WICK_API_OPENGL) {
        change_to_compatibility_profile(s);
    } else {
        wick_context_close(&s->context);
        stage_open_context(s, s->api);
    }
    wick_gl_lose_context(s->gl);
    clear_to(0.2f);
    set_unusual_state(s->api);
    GLint before[64][4] = {{0}}, after[64][4] = {{0}};
    read_state(s->api, before);
    stage_draw(s, list, (wick_gl_target){0});
    read_state(s->api, after);
    assert_memory_equal(before, after, sizeof before);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_READ_FRAMEBUFFER, s->framebuffer);
    stage_read(&second);
    assert_memory_equal(&first, &second, sizeof first);
    puff_destroy(gas);
    scene_end(&world);
}

TEST(the_picture_may_have_samples_or_be_srgb)
{
    scene world;
    const wick_draw_list *list = campfire(&world);
    draw_on_cpu(list, (wick_gl_target){.background = {255, 255, 255}}, &second);
    static const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGB10_A2};
    stage *s = stage_of(state);
    for (int i = 0; i < 6; i++) {
        GLuint plain = stage_add_framebuffer(formats[i / 2], 0);
        stage_add_framebuffer(formats[i / 2], i % 2 * 4);
        stage_attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, i % 2 * 4);
        GL(CLEARBUFFERFI, ClearBufferfi)(GL_DEPTH_STENCIL, 0, 1, 0);
        clear_to(1);
        stage_draw(s, list, (wick_gl_target){0});
        GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, plain);
        GL(BLITFRAMEBUFFER, BlitFramebuffer)
        (0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, plain);
        stage_read(&first);
        assert_true(likeness(&first, &second) > 35);
    }
    scene_end(&world);
}

TEST(srgb_values_blend_with_the_picture_however_it_is_stored)
{
    static const struct {
        GLenum format;
        wick_gl_output output;
        float behind, expected; // As the framebuffer holds them.
    } cases[] = {
        {GL_RGBA8, WICK_GL_OVER_PICTURE, 0.2f, 0.6f},    {GL_SRGB8_ALPHA8, WICK_GL_OVER_PICTURE, 0, 0.502f},
        {GL_RGB10_A2, WICK_GL_OVER_PICTURE, 0.2f, 0.6f}, {GL_SRGB8_ALPHA8, WICK_GL_LINEAR, 0, 0.502f},
        {GL_RGBA16F, WICK_GL_LINEAR, 0.0331f, 0.3185f},  {GL_RGBA16F, WICK_GL_LINEAR, 3, 2},
    };
    scene world = scene_with(
        as_in_2d(LAYER(ONE "'life': 2, 'speed': 0, 'size': 1, 'texture': 'square', 'blend': 'alpha', 'alpha': 0.5")),
        NULL, NULL);
    wick_world_advance(world.world, 0.1);
    const wick_camera camera = wick_camera_orthographic((wick_vec3){0, 0, 3}, (wick_vec3){0}, 2);
    stage *s = stage_of(state);
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        stage_add_framebuffer(cases[i].format, 0);
        clear_to(cases[i].behind);
        GL(VIEWPORT, Viewport)(WIDTH / 2 - 20, HEIGHT / 2 - 20, 40, 40);
        stage_draw(s, scene_draw(&world, &camera), (wick_gl_target){.output = cases[i].output});
        for (int inside = 0; inside < 2; inside++) {
            const int x = WIDTH / 2 - (inside ? 0 : 15), y = HEIGHT / 2;
            float values[4];
            if (cases[i].format == GL_RGBA16F) {
                GL(READPIXELS, ReadPixels)(x, y, 1, 1, GL_RGBA, GL_FLOAT, values);
            } else {
                stage_read(&first);
                values[0] = (float)first.at[y][x][0] / 255;
            }
            assert_near(values[0], inside ? cases[i].expected : cases[i].behind, 0.006);
        }
    }
    scene_end(&world);
}

// A white square is 4 ahead, and the host has a wall at `wall`. The planes are at 1 and 10.
static int level_before_wall(stage *s, scene *world, float wall, bool reversed, GLuint texture)
{
    const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -4, 1}, sign = reversed ? -1.0f : 1.0f;
    const float projection[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, sign * -11 / 9, -1, 0, 0, sign * -20 / 9, 0};
    const wick_camera camera = wick_camera_matrices(view, projection);
    const float depth = 0.5f + 0.5f * (projection[14] / wall - projection[10]);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_DEPTH, 0, &depth);
    clear_to(0);
    stage_draw(s, scene_draw(world, &camera), (wick_gl_target){.output = WICK_GL_LINEAR, .depth_texture = texture});
    return middle_level();
}

TEST(an_upper_left_origin_turns_everything_over)
{
    stage *s = stage_of(state);
    puff *gas = puff_create();
    for (int is_grid = 0; is_grid < 2; is_grid++) {
        scene world;
        const wick_draw_list *list = with_volume(campfire(&world), gas);
        if (is_grid) {
            scene_end(&world);
            world = scene_with(built_in("wall"), NULL, NULL);
            wick_world_advance(world.world, 2);
            list = scene_draw(&world, NULL);
        }
        GL(CLIPCONTROL, ClipControl)(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        stage_draw(s, list, on_black);
        stage_read(&first);
        for (int y = 0; y < HEIGHT; y++) {
            memcpy(second.at[y], first.at[HEIGHT - 1 - y], sizeof first.at[y]);
        }
        assert_true(likeness(&first, &second) < 25);
        GL(CLIPCONTROL, ClipControl)(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        stage_draw(s, list, on_black);
        stage_read(&first);
        assert_true(likeness(&first, &second) > 35);
        scene_end(&world);
    }
    GL(CLIPCONTROL, ClipControl)(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    puff_destroy(gas);
}

TEST(depth_cuts_or_fades)
{
    scene world = scene_at(SQUARE, 0.1);
    stage *s = stage_of(state);
    GLuint texture;
    GL(GENTEXTURES, GenTextures)(1, &texture);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, texture);
    GL(TEXSTORAGE2D, TexStorage2D)(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT32F, WIDTH, HEIGHT);
    GL(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    for (int reversed = 0; reversed < 2; reversed++) {
        assert_int_equal(level_before_wall(s, &world, 3.95f, reversed, 0), 0);
        assert_int_equal(level_before_wall(s, &world, 4.05f, reversed, 0), 255);
        assert_int_equal(level_before_wall(s, &world, 3.95f, reversed, texture), 0);
        assert_near(level_before_wall(s, &world, 4.05f, reversed, texture), 51, 1);
        assert_int_equal(level_before_wall(s, &world, 5, reversed, texture), 255);
    }
    // The wall is only behind the right half, which is the viewport.
    level_before_wall(s, &world, 3.95f, false, texture);
    GL(VIEWPORT, Viewport)(WIDTH / 2, 0, WIDTH / 2, HEIGHT);
    GL(ENABLE, Enable)(GL_SCISSOR_TEST);
    GL(SCISSOR, Scissor)(0, 0, WIDTH / 2, HEIGHT);
    level_before_wall(s, &world, 9, false, texture);
    assert_int_equal(first.at[HEIGHT / 2][WIDTH * 3 / 4][0], 0);
    GL(DISABLE, Disable)(GL_SCISSOR_TEST);
    scene_end(&world);
}

// For as long as it takes to drop what is not used.
static void idle(stage *s)
{
    for (int frame = 0; frame < 601; frame++) {
        stage_draw(s, &(wick_draw_list){0}, (wick_gl_target){0});
    }
}

static int count_textures(void)
{
    int count = 0;
    for (GLuint name = 1; name < 1000; name++) {
        count += GL(ISTEXTURE, IsTexture)(name);
    }
    return count;
}

TEST(textures_are_the_hosts_or_are_known_by_content_and_dropped)
{
    scene world = scene_at(SQUARE, 0.1);
    wick_draw_list list = *scene_draw(&world, NULL);
    wick_batch batch = list.batches[0];
    list.batches = &batch;
    list.post = (wick_post){1, 0, WICK_TONEMAP_NONE, WICK_BLENDING_LINEAR};
    stage *s = stage_of(state);
    idle(s);
    GLuint handle;
    GL(GENTEXTURES, GenTextures)(1, &handle);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, handle);
    GL(TEXIMAGE2D, TexImage2D)
    (GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[4]){150, 0, 0, 255});
    for (int level = 50; level <= 200; level += 50) {
        list.post.blending = level == 200 ? WICK_BLENDING_SRGB : WICK_BLENDING_LINEAR;
        const uint8_t pixel[4] = {(uint8_t)level, 0, 0, 255};
        wick_texture *texture = level < 150 ? wick_texture_create((wick_image){1, 1, pixel}, 0, NULL, NULL)
                                            : wick_texture_create((wick_image){0}, handle, NULL, NULL);
        batch.texture = texture;
        stage_draw(s, &list, on_black);
        assert_int_equal(middle_level(), WICK_MIN(level, 150));
        wick_texture_release(texture);
    }
    const int count = count_textures();
    idle(s);
    assert_int_equal(count_textures(), count - 2);
    scene_end(&world);
}

TEST(any_viewport_is_harmless)
{
    scene world;
    const wick_draw_list *list = campfire(&world);
    stage *s = stage_of(state);
    static const int viewports[][4] = {{0, 0, 1, 1}, {0, 0, 0, 0}, {-20, -9, 300, 31}, {40, 30, 77, 51}};
    for (int i = 0; i < 4; i++) {
        clear_to(1);
        GL(VIEWPORT, Viewport)(viewports[i][0], viewports[i][1], viewports[i][2], viewports[i][3]);
        stage_draw(s, list, (wick_gl_target){0});
        stage_draw(s, list, on_black);
    }
    stage_read(&first);
    assert_int_equal(first.at[HEIGHT - 81][39][2], 255);
    assert_true(first.at[HEIGHT - 81][40][2] < 30);
    scene_end(&world);
}

static int reset(void **state)
{
    stage_prepare(stage_of(state));
    return 0;
}

// OpenGL ES has the stricter rules for copying a picture, and no glClipControl.
int main(void)
{
    const struct CMUnitTest opengl[] = {
        cmocka_unit_test_setup(textures_are_the_hosts_or_are_known_by_content_and_dropped, reset),
        cmocka_unit_test_setup(an_upper_left_origin_turns_everything_over, reset),
        cmocka_unit_test_setup(srgb_values_blend_with_the_picture_however_it_is_stored, reset),
        cmocka_unit_test_setup(depth_cuts_or_fades, reset),
        cmocka_unit_test_setup(unusual_state_is_kept_and_a_new_context_gives_the_same_picture, reset),
    };
    const struct CMUnitTest gles[] = {
        cmocka_unit_test_setup(textures_are_the_hosts_or_are_known_by_content_and_dropped, reset),
        cmocka_unit_test_setup(the_picture_may_have_samples_or_be_srgb, reset),
        cmocka_unit_test_setup(srgb_values_blend_with_the_picture_however_it_is_stored, reset),
        cmocka_unit_test_setup(depth_cuts_or_fades, reset),
        cmocka_unit_test_setup(any_viewport_is_harmless, reset),
        cmocka_unit_test_setup(unusual_state_is_kept_and_a_new_context_gives_the_same_picture, reset),
    };
    int failures = cmocka_run_group_tests(opengl, pair_open_opengl, pair_close);
    return failures + cmocka_run_group_tests(gles, pair_open_gles, pair_close);
}
