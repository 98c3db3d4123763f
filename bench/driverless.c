#include "driverless.h"

#include <stdlib.h>
#include <string.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <wick/gl.h>

#include "bench.h"
#include "headless/context.h"
#include "scene.h"

struct driverless {
    wick_context context;
    wick_gl *gl;
};

static void do_nothing(void)
{
}

static int links;

static void link_program(GLuint program)
{
    links++;
    glLinkProgram(program);
}

static void *load(const char *name)
{
    if (strcmp(name, "glLinkProgram") == 0) {
        return (void *)link_program;
    }
    bool draws = strncmp(name, "glDrawArrays", 12) == 0 || strncmp(name, "glDrawElements", 14) == 0 ||
                 strcmp(name, "glClear") == 0 || strncmp(name, "glClearBuffer", 13) == 0;
    return draws ? (void *)do_nothing : wick_context_load(name);
}

static void *load_without_uploads(const char *name)
{
    return strncmp(name, "glTexSubImage", 13) == 0 || strcmp(name, "glBufferData") == 0 ? (void *)do_nothing
                                                                                        : load(name);
}

driverless *driverless_create(bool uploads)
{
    driverless *self = allocate_or_die(1, sizeof *self);
    wick_error error;
    bool open = wick_context_open(&self->context, WICK_API_OPENGL, false, &error);
    self->gl = open ? wick_gl_create(&(wick_gl_def){.load = uploads ? load : load_without_uploads}, &error) : NULL;
    if (!self->gl) {
        die("%s", error.message);
    }
    GLuint framebuffer, renderbuffer;
    glCreateRenderbuffers(1, &renderbuffer);
    glNamedRenderbufferStorage(renderbuffer, GL_RGBA8, FRAME_WIDTH, FRAME_HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
    return self;
}

void driverless_destroy(driverless *self)
{
    wick_gl_destroy(self->gl);
    wick_context_close(&self->context);
    free(self);
}

driverless_counts driverless_draw(driverless *self, const wick_draw_list *list)
{
    links = 0;
    wick_error error;
    if (!wick_gl_draw(self->gl, list, &(wick_gl_target){.output = WICK_GL_ON_BACKGROUND}, &error)) {
        die("%s", error.message);
    }
    wick_gl_stats stats = wick_gl_get_stats(self->gl);
    return (driverless_counts){stats.draw_calls, links, stats.uploaded_bytes};
}
