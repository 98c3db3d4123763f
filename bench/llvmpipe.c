#include "llvmpipe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "base/srgb.h"
#include "bench.h"
#include "scene.h"

const char *const primitive_names[PRIMITIVE_COUNT] = {"points", "instances", "triangles"};

struct llvmpipe {
    EGLDisplay display;
    EGLContext context;
    GLuint light, screen; // Framebuffers.
    GLuint resolve_program, sprite_program;
    primitive shape;
    GLsizei count;
};

// In pixels, from the middle of the frame, with y down.
typedef struct vertex {
    float x, y;
    float reach_x, reach_y; // From the center to the middle of the right edge.
    uint16_t color[4];
} vertex;

static const char sprite_vertex_shader[] =
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec4 tint;\n"
    "flat out vec4 color;\n"
    "#if POINTS\n"
    "void main() { color = tint; gl_PointSize = 2.0 * place.z; gl_Position = vec4(place.xy * TO_CLIP, 0, 1); }\n"
    "#else\n"
    "out vec2 corner;\n"
    "void main() {\n"
    "    color = tint;\n"
    "    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;\n"
    "    gl_Position = vec4((place.xy + corner.x * place.zw + corner.y * vec2(-place.w, place.z)) * TO_CLIP, 0, 1);\n"
    "}\n"
    "#endif\n";

static const char sprite_fragment_shader[] =
    "flat in vec4 color;\n"
    "out vec4 light;\n"
    "#if POINTS\n"
    "#define corner (gl_PointCoord * 2.0 - 1.0)\n"
    "#else\n"
    "in vec2 corner;\n"
    "#endif\n"
    "#if SOFT\n"
    "void main() { float inside = max(1.0 - dot(corner, corner), 0.0); light = color * (inside * inside); }\n"
    "#else\n"
    "layout(binding = 1) uniform sampler2D image;\n"
    "void main() { light = color * texture(image, corner * 0.5 + 0.5); }\n"
    "#endif\n";

static const char resolve_vertex_shader[] =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }\n";

static const char resolve_fragment_shader[] =
    "layout(binding = 0) uniform sampler2D light;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb, 1); }\n";

static void attach_shader(GLuint program, GLenum stage, const char *definitions, const char *source)
{
    const char *parts[] = {"#version 450 core\n", definitions, source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, WICK_COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint create_program(const char *definitions, const char *vertex_source, const char *fragment_source)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, definitions, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, definitions, fragment_source);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        die("llvmpipe refused a shader: %s", log);
    }
    return program;
}

// Leaves its texture bound.
static GLuint create_framebuffer(GLenum format)
{
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, FRAME_WIDTH, FRAME_HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    return framebuffer;
}

void llvmpipe_choose(void)
{
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
}

static void open_context(llvmpipe *peer)
{
    llvmpipe_choose();
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    peer->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (eglInitialize(peer->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)) {
        peer->context = eglCreateContext(peer->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    }
    if (!peer->context || !eglMakeCurrent(peer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, peer->context) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
        die("cannot open llvmpipe; install libegl-mesa0 and libgl1-mesa-dri");
    }
}

llvmpipe *llvmpipe_create(void)
{
    llvmpipe *peer = allocate_or_die(1, sizeof *peer);
    open_context(peer);
    peer->screen = create_framebuffer(GL_SRGB8_ALPHA8);
    peer->light = create_framebuffer(GL_RGBA16F);
    peer->resolve_program = create_program("", resolve_vertex_shader, resolve_fragment_shader);
    glViewport(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    glActiveTexture(GL_TEXTURE1);

    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof(vertex), NULL, GL_STATIC_DRAW);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribBinding(attribute, 0);
    }
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, 0);
    glVertexAttribFormat(1, 4, GL_HALF_FLOAT, GL_FALSE, offsetof(vertex, color));
    glBindVertexBuffer(0, buffers[0], 0, sizeof(vertex));
    return peer;
}

void llvmpipe_destroy(llvmpipe *peer)
{
    eglMakeCurrent(peer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(peer->display, peer->context);
    eglTerminate(peer->display);
    free(peer);
}

// llvmpipe filters fastest from premultiplied, linear bytes, and from one mipmap level that is chosen beforehand.
static void load_texture(wick_image image, double sprite_width)
{
    size_t bytes = 4 * (size_t)image.width * image.height;
    uint8_t *texels = allocate_or_die(bytes, 1);
    for (size_t i = 0; i < bytes; i++) {
        float linear = wick_srgb_to_linear(image.pixels[i] / 255.0f);
        texels[i] = i % 4 == 3 ? image.pixels[i] : (uint8_t)lroundf(linear * image.pixels[i | 3]);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, (GLint)lround(fmax(0, log2(image.width / sprite_width))));
    free(texels);
}

static float along(const float row[4], wick_vec3 point, float w)
{
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3] * w;
}

static vertex project(const wick_projection *projection, const wick_batch *batch, size_t index)
{
    wick_vec3 center = {batch->x[index], batch->y[index], batch->z[index]};
    float w = along(projection->clip_w, center, 1);
    float radius = batch->size[index] / 2 * along(projection->clip_y, projection->up, 0) / w * FRAME_HEIGHT / 2;
    float angle = batch->rotation ? batch->rotation[index] * 2 * (float)M_PI : 0;
    vertex result = {
        .x = along(projection->clip_x, center, 1) / w * (projection->fit_width ? FRAME_HEIGHT : FRAME_WIDTH) / 2,
        .y = -along(projection->clip_y, center, 1) / w * FRAME_HEIGHT / 2,
        .reach_x = radius * cosf(angle),
        .reach_y = -radius * sinf(angle),
    };
    memcpy(result.color, batch->color + 4 * index, sizeof result.color);
    return result;
}

static void load_vertices(const wick_projection *projection, const wick_batch *batch, size_t copies)
{
    vertex *vertices = allocate_or_die(batch->count * copies, sizeof *vertices);
    for (size_t i = 0; i < batch->count * copies; i++) {
        vertices[i] = i % copies == 0 ? project(projection, batch, i / copies) : vertices[i - 1];
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * copies * sizeof *vertices), vertices, GL_STATIC_DRAW);
    free(vertices);
}

static void load_triangle_indices(size_t sprites)
{
    static const GLuint corners[6] = {0, 1, 2, 2, 1, 3};
    GLuint *indices = allocate_or_die(6 * sprites, sizeof *indices);
    for (size_t i = 0; i < 6 * sprites; i++) {
        indices[i] = (GLuint)(i / 6 * 4) + corners[i % 6];
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(6 * sprites * sizeof *indices), indices, GL_STATIC_DRAW);
    free(indices);
}

// Light that is only added needs a cheaper blend.
static bool is_additive(const wick_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->color[4 * i + 3] != 0) {
            return false;
        }
    }
    return true;
}

bool llvmpipe_load(llvmpipe *peer, const wick_draw_list *list, primitive shape)
{
    peer->count = 0;
    if (!list) {
        return true;
    }
    const wick_batch *batch = list->batches;
    if (list->batch_count != 1 || batch->type != WICK_BATCH_SPRITES || batch->stretch_x) {
        die("llvmpipe is given only single batches of plain sprites");
    }
    if (shape == PRIMITIVE_POINTS && batch->rotation) {
        return false;
    }

    bool soft = wick_texture_get_type(batch->texture) == WICK_TEXTURE_SOFT;
    char definitions[128];
    snprintf(definitions, sizeof definitions,
             "#define POINTS %d\n#define SOFT %d\n#define TO_CLIP (2.0 / vec2(%d, %d))\n", shape == PRIMITIVE_POINTS,
             soft, FRAME_WIDTH, FRAME_HEIGHT);
    glDeleteProgram(peer->sprite_program);
    peer->sprite_program = create_program(definitions, sprite_vertex_shader, sprite_fragment_shader);
    if (!soft) {
        vertex first = project(&list->projection, batch, 0);
        load_texture(wick_texture_image(batch->texture), 2 * hypotf(first.reach_x, first.reach_y));
    }
    load_vertices(&list->projection, batch, shape == PRIMITIVE_TRIANGLES ? 4 : 1);
    if (shape == PRIMITIVE_TRIANGLES) {
        load_triangle_indices(batch->count);
    }
    glVertexBindingDivisor(0, shape == PRIMITIVE_INSTANCES);
    glBlendFunc(GL_ONE, is_additive(batch) ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    peer->shape = shape;
    peer->count = (GLsizei)batch->count;
    return true;
}

static void draw_sprites(const llvmpipe *peer)
{
    glEnable(GL_BLEND);
    glUseProgram(peer->sprite_program);
    if (peer->shape == PRIMITIVE_POINTS) {
        glDrawArrays(GL_POINTS, 0, peer->count);
    } else if (peer->shape == PRIMITIVE_INSTANCES) {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, peer->count);
    } else {
        glDrawElements(GL_TRIANGLES, 6 * peer->count, GL_UNSIGNED_INT, NULL);
    }
    glDisable(GL_BLEND);
}

void llvmpipe_draw(const llvmpipe *peer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, peer->light);
    glClear(GL_COLOR_BUFFER_BIT);
    if (peer->count > 0) {
        draw_sprites(peer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, peer->screen);
    glUseProgram(peer->resolve_program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
    GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        die("llvmpipe failed with error 0x%x", error);
    }
}

void llvmpipe_read(uint8_t *pixels)
{
    glReadPixels(0, 0, FRAME_WIDTH, FRAME_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
