#include "gl/device.h"

#include <stdlib.h>
#include <string.h>

// Instances of one quad would leave most of a processor's vertex lanes idle.
#define QUADS_PER_INSTANCE 1024

// A lost context may report errors without end.
#define KINDS_OF_ERROR 8

typedef struct entry {
    const char *name;
    size_t offset;
} entry;

#define ENTRY(result, name, parameters) {"gl" #name, offsetof(wick_gl_device, name)},
static const entry required[] = {WICK_GL_FUNCTIONS(ENTRY)};

static bool find(wick_gl_device *gl, void *(*load)(const char *name), const char *name, size_t offset)
{
    void *address = load(name);
    memcpy((char *)gl + offset, (const void *)&address, sizeof address);
    return address != NULL;
}

#define FIND(name, suffix) find(gl, load, "gl" #name suffix, offsetof(wick_gl_device, name))

// WebGL's names may come without the GL_.
static bool has_extension(wick_gl_device *gl, const char *name)
{
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *found = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (found && strcmp(found + (strncmp(found, "GL_", 3) == 0 ? 3 : 0), name) == 0) {
            return true;
        }
    }
    return false;
}

// 33 for "3.3".
static long number_of(const char *version)
{
    char *end;
    long major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    return 10 * major + (*end == '.' ? strtol(end + 1, NULL, 10) : 0);
}

// A loader may give an address for a function that the context lacks, so the version decides.
static void find_optional(wick_gl_device *gl, void *(*load)(const char *name), long version)
{
    if (gl->embedded) {
        FIND(DepthRangef, "");
    } else {
        FIND(DepthRange, "");
        FIND(PolygonMode, "");
    }
    if (!gl->embedded || version >= 32) {
        FIND(ColorMaski, "");
        FIND(Disablei, "");
        FIND(Enablei, "");
        FIND(GetBooleani_v, "");
        FIND(GetIntegeri_v, "");
        FIND(IsEnabledi, "");
    }
    if (version >= (gl->embedded ? 32 : 40)) {
        FIND(BlendEquationSeparatei, "");
        FIND(BlendFuncSeparatei, "");
    }
    if (gl->embedded || version >= 40) {
        FIND(PauseTransformFeedback, "");
        FIND(ResumeTransformFeedback, "");
    }
    if (has_extension(gl, "EXT_clip_control")) {
        FIND(ClipControl, "EXT");
    } else if (version >= 45 || has_extension(gl, "ARB_clip_control")) {
        FIND(ClipControl, "");
    }
}

bool wick_gl_device_open(wick_gl_device *gl, void *(*load)(const char *name), wick_error *error)
{
    *gl = (wick_gl_device){.allocator = gl->allocator};
    if (!FIND(GetString, "")) {
        return wick_fail(error, WICK_ERROR_SYSTEM,
                         "the loader does not find glGetString; make a context current, and give a loader that finds "
                         "core functions too");
    }
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version) {
        return wick_fail(error, WICK_ERROR_SYSTEM, "no OpenGL context is current; make one current on this thread");
    }
    gl->web = strstr(version, "WebGL") != NULL;
    gl->embedded = strncmp(version, "OpenGL ES", 9) == 0;
    if (number_of(version) < (gl->embedded ? 30 : 33)) {
        return wick_fail(error, WICK_ERROR_SYSTEM,
                         "the context is \"%s\", but Wick needs OpenGL 3.3, OpenGL ES 3.0 or WebGL 2; ask for a newer "
                         "context, update the driver, or use the CPU renderer",
                         version);
    }
    for (size_t i = 0; i < WICK_COUNT_OF(required); i++) {
        if (!find(gl, load, required[i].name, required[i].offset)) {
            return wick_fail(error, WICK_ERROR_SYSTEM,
                             "the loader does not find %s; give one that finds core functions too", required[i].name);
        }
    }
    bool has_floats = !gl->embedded || number_of(version) >= 32;
    if (!has_floats && !has_extension(gl, "EXT_color_buffer_float")) {
        return wick_fail(error, WICK_ERROR_SYSTEM,
                         "the context \"%s\" lacks the extension EXT_color_buffer_float; enable it, update the driver, "
                         "or use the CPU renderer",
                         version);
    }
    if (!gl->embedded) {
        GLint profile = 0;
        gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
        gl->legacy = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    }
    gl->blends_floats = !gl->embedded || has_extension(gl, "EXT_float_blend");
    gl->switches_srgb = !gl->embedded || has_extension(gl, "EXT_sRGB_write_control");
    find_optional(gl, load, number_of(version));
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->largest_texture);
    gl->GetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &gl->largest_3d_texture);
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &gl->draw_buffer_count);
    return true;
}

static void WICK_GL_CALL forget_many(GLsizei count, const GLuint *names)
{
    (void)count, (void)names;
}

static void WICK_GL_CALL forget_one(GLuint name)
{
    (void)name;
}

void wick_gl_device_abandon(wick_gl_device *gl)
{
    gl->DeleteBuffers = gl->DeleteFramebuffers = forget_many;
    gl->DeleteSamplers = gl->DeleteTextures = gl->DeleteVertexArrays = forget_many;
    gl->DeleteProgram = gl->DeleteShader = forget_one;
}

void wick_gl_device_release(wick_gl_device *gl)
{
    gl->DeleteVertexArrays(1, &gl->quad_array);
    gl->DeleteBuffers(1, &gl->quad_indices);
    gl->quad_array = gl->quad_indices = 0;
}

bool wick_gl_ran_out(wick_gl_device *gl)
{
    bool ran_out = false;
    GLenum code = GL_NO_ERROR;
    for (int i = 0; i < KINDS_OF_ERROR && (code = gl->GetError()) != GL_NO_ERROR; i++) {
        ran_out |= code == GL_OUT_OF_MEMORY;
    }
    return ran_out;
}

void wick_gl_blend(wick_gl_device *gl, GLenum source, GLenum target)
{
    (source == GL_ONE && target == GL_ZERO ? gl->Disable : gl->Enable)(GL_BLEND);
    gl->BlendFuncSeparate(source, target, source, target);
}

bool wick_gl_device_prepare(wick_gl_device *gl, wick_error *error)
{
    if (gl->quad_array) {
        return true;
    }
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * QUADS_PER_INSTANCE];
    for (int i = 0; i < 6 * QUADS_PER_INSTANCE; i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    gl->GenVertexArrays(1, &gl->quad_array);
    gl->BindVertexArray(gl->quad_array);
    gl->GenBuffers(1, &gl->quad_indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->quad_indices);
    (void)wick_gl_ran_out(gl);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    if (wick_gl_ran_out(gl)) {
        wick_gl_device_release(gl);
        return wick_fail(error, WICK_ERROR_MEMORY, "the driver has no memory for the indices of sprites");
    }
    return true;
}

void wick_gl_draw_triangles(wick_gl_device *gl, size_t count)
{
    gl->BindVertexArray(gl->quad_array);
    gl->DrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)(3 * count), 1);
    gl->stats.draw_calls++;
}

void wick_gl_cover(wick_gl_device *gl)
{
    wick_gl_draw_triangles(gl, 1);
}

void wick_gl_draw_quads(wick_gl_device *gl, const wick_gl_program *program, size_t count)
{
    if (count == 0) {
        return;
    }
    size_t instances = (count + QUADS_PER_INSTANCE - 1) / QUADS_PER_INSTANCE;
    GLsizei each = (GLsizei)((count + instances - 1) / instances);
    gl->BindVertexArray(gl->quad_array);
    gl->Uniform1i(program->quads_each, each);
    gl->DrawElementsInstanced(GL_TRIANGLES, 6 * each, GL_UNSIGNED_SHORT, NULL, (GLsizei)instances);
    gl->stats.draw_calls++;
}
