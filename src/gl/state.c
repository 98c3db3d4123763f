#include "gl/state.h"

#include <string.h>

// The first SHARED_SWITCHES are in OpenGL ES too, and an extension adds the next. The last LEGACY_SWITCHES are only in
// a compatibility profile.
#define SHARED_SWITCHES 9
#define LEGACY_SWITCHES 2
static const GLenum switches[] = {
    GL_CULL_FACE,           GL_DEPTH_TEST,
    GL_STENCIL_TEST,        GL_SCISSOR_TEST,
    GL_RASTERIZER_DISCARD,  GL_DITHER,
    GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE,     GL_FRAMEBUFFER_SRGB,
    GL_COLOR_LOGIC_OP,      GL_PRIMITIVE_RESTART,
    GL_DEPTH_CLAMP,         GL_POLYGON_SMOOTH,
    GL_SAMPLE_MASK,         GL_SAMPLE_ALPHA_TO_ONE,
    GL_CLIP_DISTANCE0,      GL_CLIP_DISTANCE0 + 1,
    GL_CLIP_DISTANCE0 + 2,  GL_CLIP_DISTANCE0 + 3,
    GL_CLIP_DISTANCE0 + 4,  GL_CLIP_DISTANCE0 + 5,
    GL_CLIP_DISTANCE0 + 6,  GL_CLIP_DISTANCE0 + 7,
    GL_ALPHA_TEST,          GL_POLYGON_STIPPLE,
};

static const GLenum blend_functions[6] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                          GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static size_t count_switches(const wick_gl_device *gl)
{
    return gl->embedded ? SHARED_SWITCHES + (size_t)gl->switches_srgb
                        : WICK_COUNT_OF(switches) - (gl->legacy ? 0 : LEGACY_SWITCHES);
}

static int count_blendings(const wick_gl_device *gl)
{
    return gl->ColorMaski ? WICK_MIN(gl->draw_buffer_count, WICK_GL_DRAW_BUFFERS) : 1;
}

// GL_NONE for one that the context lacks.
static GLenum unpack_setting(const wick_gl_device *gl, int index)
{
    const GLenum settings[WICK_GL_UNPACK_SETTINGS] = {GL_UNPACK_ALIGNMENT,
                                                      GL_UNPACK_ROW_LENGTH,
                                                      GL_UNPACK_IMAGE_HEIGHT,
                                                      GL_UNPACK_SKIP_ROWS,
                                                      GL_UNPACK_SKIP_PIXELS,
                                                      GL_UNPACK_SKIP_IMAGES,
                                                      gl->embedded ? GL_NONE : GL_UNPACK_SWAP_BYTES,
                                                      gl->web ? GL_UNPACK_FLIP_Y_WEBGL : GL_NONE,
                                                      gl->web ? GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL : GL_NONE};
    return settings[index];
}

static void save_blending(wick_gl_device *gl, GLuint index, wick_gl_blending *blending)
{
    if (gl->ColorMaski) {
        blending->enabled = gl->IsEnabledi(GL_BLEND, index);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, index, blending->mask);
    } else {
        blending->enabled = gl->IsEnabled(GL_BLEND);
        gl->GetBooleanv(GL_COLOR_WRITEMASK, blending->mask);
    }
    for (int i = 0; i < 6; i++) {
        if (gl->BlendFuncSeparatei) {
            gl->GetIntegeri_v(blend_functions[i], index, &blending->functions[i]);
        } else {
            gl->GetIntegerv(blend_functions[i], &blending->functions[i]);
        }
    }
}

static bool is_same_blending(const wick_gl_blending *a, const wick_gl_blending *b)
{
    return a->enabled == b->enabled && memcmp(a->mask, b->mask, sizeof a->mask) == 0 &&
           memcmp(a->functions, b->functions, sizeof a->functions) == 0;
}

// The first goes to every draw buffer, and each of the others to its own.
static void set_blending(wick_gl_device *gl, GLuint index, const wick_gl_blending *blending)
{
    const GLenum *functions = (const GLenum *)blending->functions;
    const GLboolean *mask = blending->mask;
    if (index == 0) {
        (blending->enabled ? gl->Enable : gl->Disable)(GL_BLEND);
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
        gl->BlendFuncSeparate(functions[0], functions[1], functions[2], functions[3]);
        gl->BlendEquationSeparate(functions[4], functions[5]);
        return;
    }
    (blending->enabled ? gl->Enablei : gl->Disablei)(GL_BLEND, index);
    gl->ColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
    if (gl->BlendFuncSeparatei) {
        gl->BlendFuncSeparatei(index, functions[0], functions[1], functions[2], functions[3]);
        gl->BlendEquationSeparatei(index, functions[4], functions[5]);
    }
}

static void save(wick_gl_device *gl, wick_gl_state *state)
{
    *state = (wick_gl_state){.clip_origin = GL_LOWER_LEFT, .clip_depth = GL_NEGATIVE_ONE_TO_ONE};
    for (size_t i = 0; i < count_switches(gl); i++) {
        state->enabled |= (uint32_t)(gl->IsEnabled(switches[i]) != 0) << i;
    }
    for (int i = 0; i < count_blendings(gl); i++) {
        save_blending(gl, (GLuint)i, &state->blending[i]);
    }
    for (int i = 0; i < WICK_GL_UNPACK_SETTINGS; i++) {
        if (unpack_setting(gl, i)) {
            gl->GetIntegerv(unpack_setting(gl, i), &state->unpack[i]);
        }
    }
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    gl->GetFloatv(GL_DEPTH_RANGE, state->depth_range);
    if (gl->PolygonMode) {
        gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    }
    if (gl->ClipControl) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &state->clip_origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip_depth);
    }
    if (gl->PauseTransformFeedback) {
        GLint active = 0, paused = 0;
        gl->GetIntegerv(GL_TRANSFORM_FEEDBACK_ACTIVE, &active);
        gl->GetIntegerv(GL_TRANSFORM_FEEDBACK_PAUSED, &paused);
        state->feeding_back = active && !paused;
    }
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (GLuint unit = 0; unit < WICK_GL_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        gl->GetIntegerv(GL_TEXTURE_BINDING_3D, &state->textures_3d[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
}

// All but the framebuffers, the program and the viewport, which have no plain value.
// `now` is the present state, which saves most of the calls; or NULL.
static void set_modes(wick_gl_device *gl, const wick_gl_state *state, const wick_gl_state *now, int blending_count)
{
    for (size_t i = 0; i < count_switches(gl); i++) {
        if (!now || (now->enabled ^ state->enabled) >> i & 1) {
            (state->enabled >> i & 1 ? gl->Enable : gl->Disable)(switches[i]);
        }
    }
    for (int i = 0; i < blending_count; i++) {
        if (i == 0 || !is_same_blending(&state->blending[i], &state->blending[0])) {
            set_blending(gl, (GLuint)i, &state->blending[i]);
        }
    }
    for (int i = 0; i < WICK_GL_UNPACK_SETTINGS; i++) {
        if (unpack_setting(gl, i) && (!now || now->unpack[i] != state->unpack[i])) {
            gl->PixelStorei(unpack_setting(gl, i), state->unpack[i]);
        }
    }
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    gl->DepthMask((GLboolean)state->depth_mask);
    gl->FrontFace((GLenum)state->front_face);
    if (gl->embedded) {
        gl->DepthRangef(state->depth_range[0], state->depth_range[1]);
    } else {
        gl->DepthRange(state->depth_range[0], state->depth_range[1]);
    }
    // Only a compatibility profile can set the two sides apart, and only it is sure to report both.
    if (gl->PolygonMode && state->polygon_mode[1] && state->polygon_mode[1] != state->polygon_mode[0]) {
        gl->PolygonMode(GL_FRONT, (GLenum)state->polygon_mode[0]);
        gl->PolygonMode(GL_BACK, (GLenum)state->polygon_mode[1]);
    } else if (gl->PolygonMode) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    }
    if (gl->ClipControl) {
        gl->ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    }
    for (GLuint unit = 0; unit < WICK_GL_UNITS; unit++) {
        if (now && now->textures[unit] == state->textures[unit] && now->textures_3d[unit] == state->textures_3d[unit] &&
            now->samplers[unit] == state->samplers[unit]) {
            continue;
        }
        wick_gl_bind(gl, (int)unit, (GLuint)state->textures[unit]);
        gl->BindTexture(GL_TEXTURE_3D, (GLuint)state->textures_3d[unit]);
        gl->BindSampler(unit, (GLuint)state->samplers[unit]);
    }
}

void wick_gl_state_take(wick_gl_device *gl, wick_gl_state *state)
{
    static const wick_gl_state plain = {
        .blending = {{0, {1, 1, 1, 1}, {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD}}},
        .unpack = {1},
        .depth_mask = 1,
        .front_face = GL_CCW,
        .polygon_mode = {GL_FILL},
        .clip_origin = GL_LOWER_LEFT,
        .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
        .depth_range = {0, 1},
    };
    save(gl, state);
    if (state->feeding_back) {
        gl->PauseTransformFeedback();
    }
    set_modes(gl, &plain, state, 1);
}

void wick_gl_state_restore(wick_gl_device *gl, const wick_gl_state *state)
{
    set_modes(gl, state, NULL, count_blendings(gl));
    gl->ActiveTexture((GLenum)state->active_texture);
    // One that the host deleted while it was current is gone now.
    gl->UseProgram(gl->IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->DepthFunc((GLenum)state->depth_function);
    if (state->feeding_back) {
        gl->ResumeTransformFeedback();
    }
}
