#include "headless/offscreen.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <EGL/egl.h>
#include <GL/glcorearb.h>

#include "base/error.h"

// Calls the function of this name, whose type has the same name in capitals.
#define CALL(name, NAME) ((PFNGL##NAME##PROC)eglGetProcAddress("gl" #name))

struct wick_offscreen {
    wick_context context;
    wick_gl *gl;
    GLuint framebuffer, renderbuffer, query;
    int width, height;
    wick_error complaint; // The driver's first.
};

static void APIENTRY note_complaint(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                    const GLchar *message, const void *user)
{
    (void)id, (void)length;
    wick_error *complaint = (wick_error *)user;
    if (wick_context_is_complaint(source, type, severity) && complaint->status == WICK_OK) {
        wick_error_set(complaint, WICK_ERROR_SYSTEM, "OpenGL says: %s", message);
    }
}

static void listen_to_driver(wick_offscreen *self)
{
    CALL(Enable, ENABLE)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    CALL(DebugMessageControl, DEBUGMESSAGECONTROL)(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    CALL(DebugMessageCallback, DEBUGMESSAGECALLBACK)(note_complaint, &self->complaint);
}

wick_offscreen *wick_offscreen_create(wick_api api, bool debug, wick_error *error)
{
    wick_offscreen *self = calloc(1, sizeof *self);
    if (!self) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    if (wick_context_open(&self->context, api, debug, error)) {
        if (debug) {
            listen_to_driver(self);
        }
        CALL(GenFramebuffers, GENFRAMEBUFFERS)(1, &self->framebuffer);
        CALL(GenRenderbuffers, GENRENDERBUFFERS)(1, &self->renderbuffer);
        CALL(GenQueries, GENQUERIES)(1, &self->query);
        self->gl = wick_gl_create(&(wick_gl_def){.load = wick_context_load}, error);
    }
    if (!self->gl) {
        wick_offscreen_destroy(self);
        return NULL;
    }
    return self;
}

void wick_offscreen_destroy(wick_offscreen *self)
{
    if (self) {
        wick_gl_destroy(self->gl);
        wick_context_close(&self->context);
        free(self);
    }
}

const char *wick_offscreen_device(const wick_offscreen *self)
{
    (void)self;
    return (const char *)CALL(GetString, GETSTRING)(GL_RENDERER);
}

static bool check_driver(const wick_offscreen *self, wick_error *error)
{
    GLenum code = CALL(GetError, GETERROR)();
    if (self->complaint.status != WICK_OK) {
        return wick_fail(error, self->complaint.status, "%s", self->complaint.message);
    }
    return code == GL_NO_ERROR ||
           wick_fail(error, WICK_ERROR_SYSTEM, "OpenGL failed with error 0x%x%s; try a smaller size, or --renderer cpu",
                     code, code == GL_OUT_OF_MEMORY ? ", out of memory" : "");
}

static bool resize(wick_offscreen *self, int width, int height, wick_error *error)
{
    if (width == self->width && height == self->height) {
        return true;
    }
    GLint most = 0;
    CALL(GetIntegerv, GETINTEGERV)(GL_MAX_RENDERBUFFER_SIZE, &most);
    if (width > most || height > most) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "this OpenGL driver draws at most %d pixels a side; use --renderer cpu", most);
    }
    CALL(BindRenderbuffer, BINDRENDERBUFFER)(GL_RENDERBUFFER, self->renderbuffer);
    CALL(RenderbufferStorage, RENDERBUFFERSTORAGE)(GL_RENDERBUFFER, GL_RGBA8, width, height);
    CALL(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, self->framebuffer);
    CALL(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER)
    (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, self->renderbuffer);
    CALL(Viewport, VIEWPORT)(0, 0, width, height);
    self->width = 0;
    if (!check_driver(self, error)) {
        return false;
    }
    self->width = width;
    self->height = height;
    return true;
}

static bool submit(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface, wick_error *error)
{
    wick_gl_output with_alpha = surface->premultiplied ? WICK_GL_PREMULTIPLIED : WICK_GL_TRANSPARENT;
    wick_gl_target target = {.output = surface->transparent ? with_alpha : WICK_GL_ON_BACKGROUND};
    memcpy(target.background, surface->background, sizeof target.background);
    return wick_gl_draw(self->gl, list, &target, error);
}

// OpenGL's rows start at the bottom.
static void flip(uint32_t *pixels, int width, int height)
{
    for (int y = 0; y < height / 2; y++) {
        uint32_t *top = pixels + (ptrdiff_t)y * width, *bottom = pixels + (ptrdiff_t)(height - 1 - y) * width;
        for (int x = 0; x < width; x++) {
            uint32_t pixel = top[x];
            top[x] = bottom[x];
            bottom[x] = pixel;
        }
    }
}

bool wick_offscreen_draw(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface,
                         wick_error *error)
{
    if (!resize(self, surface->width, surface->height, error) || !submit(self, list, surface, error)) {
        return false;
    }
    CALL(ReadPixels, READPIXELS)(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, surface->pixels);
    flip(surface->pixels, self->width, self->height);
    return check_driver(self, error);
}

static int64_t thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

bool wick_offscreen_time(wick_offscreen *self, const wick_draw_list *list, const wick_surface *surface,
                         wick_gl_timing *timing, wick_error *error)
{
    if (!resize(self, surface->width, surface->height, error)) {
        return false;
    }
    CALL(BeginQuery, BEGINQUERY)(GL_TIME_ELAPSED, self->query);
    int64_t before = thread_nanoseconds();
    bool done = submit(self, list, surface, error);
    timing->submit = thread_nanoseconds() - before;
    CALL(EndQuery, ENDQUERY)(GL_TIME_ELAPSED);
    CALL(GetQueryObjecti64v, GETQUERYOBJECTI64V)(self->query, GL_QUERY_RESULT, &timing->device);
    timing->draw_calls = wick_gl_get_stats(self->gl).draw_calls;
    return done && check_driver(self, error);
}
