// A context with a framebuffer and a renderer, which fails the test on any complaint from the driver.
#ifndef WICK_TESTS_GL_STAGE_H
#define WICK_TESTS_GL_STAGE_H

#include <GL/glcorearb.h>

#include <wick/gl.h>

#include "headless/context.h"
#include "support/allocator.h"
#include "support/lists.h"

// The host's own call, as in GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, 0).
#define GL(TYPE, name) ((PFNGL##TYPE##PROC)find_function("gl" #name))

enum {
    WIDTH = 160,
    HEIGHT = 120
};

typedef struct picture {
    uint8_t at[HEIGHT][WIDTH][4]; // From the top.
} picture;

typedef struct stage {
    wick_context context;
    wick_api api;
    GLuint framebuffer;
    wick_gl *gl;
    allocation_counter memory;
    int messages;
} stage;

typedef void (*any_function)(void);

static inline any_function find_function(const char *name)
{
    void *address = wick_context_load(name);
    any_function function;
    memcpy((void *)&function, (const void *)&address, sizeof function);
    return function;
}

// For a loader.
static inline void *address_of(any_function function)
{
    void *address;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    return address;
}

static inline void stage_hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const char *text,
                              const void *user)
{
    (void)id, (void)length;
    if (wick_context_is_complaint(source, type, severity)) {
        print_error("the driver says: %s\n", text);
        ((stage *)user)->messages++;
    }
}

static inline void stage_attach(GLenum attachment, GLenum format, int samples)
{
    GLuint buffer;
    GL(GENRENDERBUFFERS, GenRenderbuffers)(1, &buffer);
    GL(BINDRENDERBUFFER, BindRenderbuffer)(GL_RENDERBUFFER, buffer);
    GL(RENDERBUFFERSTORAGEMULTISAMPLE, RenderbufferStorageMultisample)(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    GL(FRAMEBUFFERRENDERBUFFER, FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static inline GLuint stage_add_framebuffer(GLenum format, int samples)
{
    GLuint framebuffer;
    GL(GENFRAMEBUFFERS, GenFramebuffers)(1, &framebuffer);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    stage_attach(GL_COLOR_ATTACHMENT0, format, samples);
    return framebuffer;
}

// Makes the current context ready to draw, with a new framebuffer.
static inline void stage_prepare(stage *self)
{
    GL(ENABLE, Enable)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    GL(DEBUGMESSAGECALLBACK, DebugMessageCallback)(stage_hear, self);
    self->framebuffer = stage_add_framebuffer(GL_RGBA8, 0);
    GL(VIEWPORT, Viewport)(0, 0, WIDTH, HEIGHT);
}

static inline void stage_open_context(stage *self, wick_api api)
{
    wick_error error;
    if (!wick_context_open(&self->context, api, true, &error)) {
        fail_msg("%s", error.message);
    }
    self->api = api;
    stage_prepare(self);
}

// Replaces the renderer by one that finds its functions with `load`.
static inline void stage_load(stage *self, void *(*load)(const char *name))
{
    wick_gl_destroy(self->gl);
    self->gl = wick_gl_create(&(wick_gl_def){load, counting_allocator(&self->memory)}, NULL);
    assert_non_null(self->gl);
}

static inline void stage_open(stage *self, wick_api api)
{
    *self = (stage){0};
    stage_open_context(self, api);
    stage_load(self, wick_context_load);
}

// cmocka would not count a failed assertion in a group's teardown.
static inline void stage_close(stage *self)
{
    wick_gl_destroy(self->gl);
    wick_context_close(&self->context);
    if (self->messages > 0 || self->memory.live_bytes > 0) {
        print_error("the driver has %d complaints, and %zu bytes leak\n", self->messages, self->memory.live_bytes);
        exit(EXIT_FAILURE);
    }
}

static inline void stage_draw(stage *self, const wick_draw_list *list, wick_gl_target target)
{
    wick_error error;
    if (!wick_gl_draw(self->gl, list, &target, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(self->messages, 0);
}

static inline void stage_read(picture *to)
{
    for (int y = 0; y < HEIGHT; y++) {
        GL(READPIXELS, ReadPixels)(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, to->at[y]);
    }
}

static inline void draw_on_cpu(const wick_draw_list *list, wick_gl_target target, picture *to)
{
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_surface surface = {.pixels = to,
                            .width = WIDTH,
                            .height = HEIGHT,
                            .transparent = target.output >= WICK_GL_TRANSPARENT,
                            .premultiplied = target.output == WICK_GL_PREMULTIPLIED};
    memcpy(surface.background, target.background, sizeof surface.background);
    assert_true(wick_raster_draw(raster, list, &surface, NULL));
    wick_raster_destroy(raster);
}

// The peak signal-to-noise ratio, in dB, of the colors times alpha.
static inline double likeness(const picture *a, const picture *b)
{
    const uint8_t *first = (const uint8_t *)a, *second = (const uint8_t *)b;
    double sum = 1e-6;
    for (size_t i = 0; i < sizeof *a; i++) {
        double difference =
            i % 4 == 3 ? first[i] - second[i] : (first[i] * first[i | 3] - second[i] * second[i | 3]) / 255.0;
        sum += difference * difference;
    }
    return 10 * log10(255.0 * 255.0 * 3 * WIDTH * HEIGHT / sum);
}

#endif
