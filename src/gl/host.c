#include "gl/host.h"

#include <math.h>

// Either end of the range is what a buffer was cleared to, whichever way depth runs.
static const char distance_shader[] =
    "uniform sampler2D depths;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 corner = textureSize(depths, 0) == ivec2(SIZE) ? vec2(0) : params[2].xy;\n"
    "    float depth = texel_near(depths, ivec2(gl_FragCoord.xy + corner)).r;\n"
    "    vec4 point = vec4(gl_FragCoord.xy / SIZE * 2.0 - 1.0, depth * params[2].z + params[2].w, 1);\n"
    "    result = vec4(depth > 0.0 && depth < 1.0 ? dot(params[0], point) / dot(params[1], point) : NOTHING);\n"
    "}\n";

static const wick_gl_source distance_source = {
    "the host's depth", {wick_gl_cover_shader}, {distance_shader}, {"depths"}};

// 0 if nothing is attached.
static GLint ask(wick_gl_device *gl, GLenum attachment, GLenum name)
{
    GLint value = GL_NONE;
    if (attachment != GL_NONE) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                                &value);
    }
    if (value != GL_NONE) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    }
    return value;
}

static GLenum find_color_attachment(wick_gl_device *gl)
{
    GLint buffer = GL_NONE;
    gl->GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    return gl->embedded         ? (GLenum)buffer
           : buffer == GL_BACK  ? GL_BACK_LEFT
           : buffer == GL_FRONT ? GL_FRONT_LEFT
                                : (GLenum)buffer;
}

bool wick_gl_host_is_srgb(wick_gl_device *gl, const wick_gl_state *state)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    return ask(gl, find_color_attachment(gl), GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

bool wick_gl_host_check_blending(wick_gl_device *gl, const wick_gl_state *state, wick_error *error)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    return gl->blends_floats || ask(gl, find_color_attachment(gl), GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) < 32 ||
           wick_fail(error, WICK_ERROR_SYSTEM,
                     "the framebuffer holds 32-bit floats, which a context without EXT_float_blend cannot blend into; "
                     "use GL_RGBA16F");
}

// `kind` is GL_COLOR or GL_DEPTH. Leaves the host's framebuffer bound for reading.
static bool prepare_copy(wick_gl_device *gl, wick_gl_image *image, GLenum kind, GLenum format,
                         const wick_gl_state *state, wick_error *error)
{
    const wick_gl_image before = *image;
    if (!wick_gl_image_fit(gl, image, format, WICK_MAX(state->viewport[0] + gl->width, 1),
                           WICK_MAX(state->viewport[1] + gl->height, 1), "the viewport", error)) {
        return false;
    }
    wick_gl_draw_into(gl, image);
    // A copy leaves out what lies beyond the framebuffer, and a new texture may hold anything. A depth of 0 hides
    // nothing.
    if (image->format != before.format || image->width != before.width || image->height != before.height) {
        gl->ClearBufferfv(kind, 0, (const float[4]){0});
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    return true;
}

static void copy(wick_gl_device *gl, const wick_gl_image *image, const wick_gl_state *state, GLuint buffers)
{
    int left = WICK_MAX(state->viewport[0], 0), bottom = WICK_MAX(state->viewport[1], 0);
    gl->BlitFramebuffer(left, bottom, image->width, image->height, left, bottom, image->width, image->height, buffers,
                        GL_NEAREST);
}

// Samples resolve only between equal formats.
static GLenum find_color_format(wick_gl_device *gl, GLenum attachment)
{
    GLint bits = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    bool has_alpha = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    switch (bits) {
    case 5:
        return gl->embedded && !has_alpha ? GL_RGB565 : GL_RGBA8;
    case 10:
        return GL_RGB10_A2;
    case 11:
        return GL_R11F_G11F_B10F;
    case 16:
        return GL_RGBA16F;
    case 32:
        return GL_RGBA32F;
    default:
        return has_alpha ? GL_RGBA8 : GL_RGB8;
    }
}

bool wick_gl_host_copy_picture(wick_gl_host *host, wick_gl_device *gl, const wick_gl_state *state, wick_error *error)
{
    bool srgb = wick_gl_host_is_srgb(gl, state);
    GLenum attachment = find_color_attachment(gl);
    if (!prepare_copy(gl, &host->picture, GL_COLOR, srgb ? GL_SRGB8_ALPHA8 : find_color_format(gl, attachment), state,
                      error)) {
        return false;
    }
    if (attachment != GL_NONE) {
        GLint read_buffer = GL_NONE;
        gl->GetIntegerv(GL_READ_BUFFER, &read_buffer);
        gl->ReadBuffer(attachment);
        // Before OpenGL 4.4 a copy may decode sRGB even with this off, and would then not encode it again.
        const bool encodes = srgb && gl->switches_srgb;
        if (encodes) {
            gl->Enable(GL_FRAMEBUFFER_SRGB);
        }
        copy(gl, &host->picture, state, GL_COLOR_BUFFER_BIT);
        if (encodes) {
            gl->Disable(GL_FRAMEBUFFER_SRGB);
        }
        gl->ReadBuffer((GLenum)read_buffer);
    }
    return true;
}

// GL_NONE if there is no depth buffer.
static GLenum find_depth_format(wick_gl_device *gl, const wick_gl_state *state)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    GLenum depth = state->draw_framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    GLint bits = ask(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits <= 16) {
        return bits > 0 ? GL_DEPTH_COMPONENT16 : GL_NONE;
    }
    // A canvas's depth comes with a stencil, even where the browser reports none.
    bool has_stencil = (gl->web && !state->draw_framebuffer) || ask(gl, state->draw_framebuffer ? depth : GL_STENCIL,
                                                                    GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (bits <= 24) {
        return has_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
    bool floating = gl->embedded || ask(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    return !floating ? GL_DEPTH_COMPONENT32 : has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
}

static double determinant(const float *const rows[4])
{
    double sum = 0;
    static const int splits[6][4] = {{0, 1, 2, 3}, {2, 0, 1, 3}, {0, 3, 1, 2},
                                     {1, 2, 0, 3}, {3, 1, 0, 2}, {2, 3, 0, 1}};
    for (int i = 0; i < 6; i++) {
        const int *c = splits[i];
        sum += ((double)rows[0][c[0]] * rows[1][c[1]] - (double)rows[0][c[1]] * rows[1][c[0]]) *
               ((double)rows[2][c[2]] * rows[3][c[3]] - (double)rows[2][c[3]] * rows[3][c[2]]);
    }
    return sum;
}

// Finds how much of each of the projection's rows makes up `row`, by Cramer's rule. Fails if depth tells no distance.
static bool mix_rows(const wick_gl_frame *frame, const float clip_z[4], const float row[4], float shares[4])
{
    bool finite = true;
    for (int i = 0; i < 4; i++) {
        const float *rows[4] = {frame->clip_x, frame->clip_y, clip_z, frame->clip_w};
        double whole = determinant(rows);
        rows[i] = row;
        shares[i] = whole != 0 ? (float)(determinant(rows) / whole) : NAN;
        finite = finite && isfinite(shares[i]);
    }
    return finite;
}

bool wick_gl_host_read_depth(wick_gl_host *host, wick_gl_device *gl, const wick_gl_state *state,
                             const wick_gl_target *target, const float clip_z[4], wick_error *error)
{
    GLuint texture = target->depth_texture;
    if (texture && !wick_gl_is_texture(gl, texture)) {
        return wick_fail(
            error, WICK_ERROR_INVALID,
            "depth_texture is %u, which is no GL_TEXTURE_2D in this context; resolve a multisampled one first",
            texture);
    }
    GLenum format = !texture && target->output <= WICK_GL_LINEAR ? find_depth_format(gl, state) : GL_NONE;
    float params[3][4] = {{0}}, range = state->depth_range[1] - state->depth_range[0];
    if (!(texture || format) || range == 0 || !mix_rows(&gl->frame, clip_z, gl->frame.depth, params[0]) ||
        !mix_rows(&gl->frame, clip_z, (const float[4]){0, 0, 0, 1}, params[1])) {
        return true;
    }
    float lowest = state->clip_depth == GL_ZERO_TO_ONE ? 0.0f : -1.0f;
    params[2][0] = (float)state->viewport[0];
    params[2][1] = (float)state->viewport[1];
    params[2][2] = (1 - lowest) / range;
    params[2][3] = lowest - state->depth_range[0] * params[2][2];
    if (!texture) {
        if (!prepare_copy(gl, &host->depth, GL_DEPTH, format, state, error)) {
            return false;
        }
        copy(gl, &host->depth, state, GL_DEPTH_BUFFER_BIT);
        texture = host->depth.texture;
    }
    if (!wick_gl_image_fit(gl, &host->distances, GL_R32F, gl->width, gl->height, "the viewport", error) ||
        !wick_gl_use(gl, &host->to_distances, &distance_source, params, 3, error)) {
        return false;
    }
    // The host's texture may be set to filter or to compare.
    if (!host->depth_sampler) {
        gl->GenSamplers(1, &host->depth_sampler);
        gl->SamplerParameteri(host->depth_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->SamplerParameteri(host->depth_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    wick_gl_draw_into(gl, &host->distances);
    wick_gl_bind(gl, 0, texture);
    gl->BindSampler(0, host->depth_sampler);
    wick_gl_cover(gl);
    gl->BindSampler(0, 0);
    wick_gl_bind(gl, 0, 0);
    wick_gl_bind(gl, WICK_GL_UNIT_HOST_DISTANCE, host->distances.texture);
    gl->frame.host_depth = target->depth_texture ? 2 : 1;
    return true;
}

void wick_gl_host_release(wick_gl_host *host, wick_gl_device *gl)
{
    wick_gl_image_release(gl, &host->picture);
    wick_gl_image_release(gl, &host->depth);
    wick_gl_image_release(gl, &host->distances);
    wick_gl_program_release(gl, &host->to_distances);
    gl->DeleteSamplers(1, &host->depth_sampler);
    host->depth_sampler = 0;
}
