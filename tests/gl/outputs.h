// One draw list through both renderers, in each kind of output.
#ifndef WICK_TESTS_GL_OUTPUTS_H
#define WICK_TESTS_GL_OUTPUTS_H

#include "gl/stage.h"

static const wick_gl_target targets[] = {
    {.output = WICK_GL_ON_BACKGROUND},
    {.output = WICK_GL_TRANSPARENT},
    {.output = WICK_GL_PREMULTIPLIED},
    {.output = WICK_GL_OVER_PICTURE, .background = {60, 120, 200}},
    {.output = WICK_GL_ON_BACKGROUND, .background = {200, 120, 60}},
};

static inline void assert_agrees(stage *s, const wick_draw_list *list, double least, const char *what)
{
    static picture drawn, expected, blank;
    draw_on_cpu(&(wick_draw_list){0}, targets[0], &blank);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const uint8_t *color = targets[i].background;
        GL(CLEARBUFFERFV, ClearBufferfv)
        (GL_COLOR, 0, (const float[4]){color[0] / 255.0f, color[1] / 255.0f, color[2] / 255.0f, 1});
        stage_draw(s, list, targets[i]);
        stage_read(&drawn);
        draw_on_cpu(list, targets[i], &expected);
        if (likeness(&drawn, &expected) < least) {
            fail_msg("%.1f dB in output %zu of %s", likeness(&drawn, &expected), i, what);
        }
        if (i == 0 && likeness(&blank, &expected) >= least) {
            fail_msg("a black picture would pass for %s", what);
        }
    }
}

#endif
