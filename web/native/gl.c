// wick_gl on the context that web/src/gl-bridge.ts has made current.
#include <string.h>

#include <wick/gl.h>

#include "gl/api.h"
#include "web.h"

// The browser has these, besides those that every context has.
#define WEB_GL_FUNCTIONS(F)                                                                                            \
    WICK_GL_FUNCTIONS(F)                                                                                               \
    F(void, ClipControlEXT, (GLenum, GLenum))                                                                          \
    F(void, DepthRangef, (float, float))                                                                               \
    F(void, PauseTransformFeedback, (void))                                                                            \
    F(void, ResumeTransformFeedback, (void))

#define DECLARE(result, name, parameters) WEB_IMPORT("gl", #name) result web_gl##name parameters;
WEB_GL_FUNCTIONS(DECLARE)
DECLARE(bool, EnableExtension, (const char *))

// WebGL has an extension only once it is asked for.
static const char *const extensions[] = {"EXT_color_buffer_float", "EXT_float_blend", "EXT_clip_control"};

static const char *get_version(GLenum name)
{
    (void)name;
    return "OpenGL ES 3.0 (WebGL 2)";
}

static const char *get_extension(GLenum name, GLuint index)
{
    (void)name;
    return web_glEnableExtension(extensions[index]) ? extensions[index] : NULL;
}

static void get_integers(GLenum name, GLint *values)
{
    if (name == GL_NUM_EXTENSIONS) {
        *values = WICK_COUNT_OF(extensions);
    } else {
        web_glGetIntegerv(name, values);
    }
}

static void *load(const char *name)
{
#define ENTRY(result, function, parameters) {"gl" #function, (void *)web_gl##function},
    static const struct {
        const char *name;
        void *address;
    } entries[] = {{"glGetString", (void *)get_version},
                   {"glGetStringi", (void *)get_extension},
                   {"glGetIntegerv", (void *)get_integers},
                   WEB_GL_FUNCTIONS(ENTRY)};
    for (size_t i = 0; i < WICK_COUNT_OF(entries); i++) {
        if (strcmp(entries[i].name, name) == 0) {
            return entries[i].address;
        }
    }
    return NULL;
}

WEB_EXPORT wick_gl *web_gl_create(wick_error *error)
{
    return wick_gl_create(&(wick_gl_def){.load = load}, error);
}

WEB_EXPORT bool web_gl_draw(wick_gl *gl, const wick_draw_list *list, wick_gl_output output, int32_t background,
                            uint32_t depth_texture, wick_error *error)
{
    wick_gl_target target = {.output = output, .depth_texture = depth_texture};
    web_unpack_background(background, target.background);
    return wick_gl_draw(gl, list, &target, error);
}
