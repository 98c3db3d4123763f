// One draw list through both renderers, on a stage that a group of tests shares. Most of a test's time goes on
// building shaders, which a new stage would do again.
#ifndef WICK_TESTS_GL_SIDE_BY_SIDE_H
#define WICK_TESTS_GL_SIDE_BY_SIDE_H

#include "gl/stage.h"

typedef struct pair {
    stage host;
    picture cpu, gpu;
} pair;

static inline int pair_open(void **state, wick_api api)
{
    pair *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    stage_open(&self->host, api);
    return 0;
}

static inline int pair_open_opengl(void **state)
{
    return pair_open(state, WICK_API_OPENGL);
}

static inline int pair_open_gles(void **state)
{
    return pair_open(state, WICK_API_GLES);
}

static inline int pair_close(void **state)
{
    stage_close(&((pair *)*state)->host);
    free(*state);
    return 0;
}

static inline stage *stage_of(void **state)
{
    return &((pair *)*state)->host;
}

static inline void pair_draw_gl(pair *self, const wick_draw_list *list, uint32_t depth_texture)
{
    stage_draw(&self->host, list, (wick_gl_target){.output = WICK_GL_ON_BACKGROUND, .depth_texture = depth_texture});
    stage_read(&self->gpu);
}

static inline void pair_draw_cpu(pair *self, const wick_draw_list *list)
{
    draw_on_cpu(list, (wick_gl_target){.output = WICK_GL_ON_BACKGROUND}, &self->cpu);
}

// The likeness, after checking that a black picture would be far from passing.
static inline double pair_compare(const pair *self)
{
    picture black;
    draw_on_cpu(&(wick_draw_list){0}, (wick_gl_target){.output = WICK_GL_ON_BACKGROUND}, &black);
    assert_true(likeness(&self->cpu, &black) < 30);
    return likeness(&self->cpu, &self->gpu);
}

static inline void assert_pair_agrees(pair *self, const wick_draw_list *list, double decibels, const char *name)
{
    pair_draw_cpu(self, list);
    pair_draw_gl(self, list, 0);
    const double found = pair_compare(self);
    if (found < decibels) {
        fail_msg("%s agrees to %.1f dB, not %.0f", name, found, decibels);
    }
}

#endif
