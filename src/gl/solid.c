#include "gl/solid.h"

bool wick_gl_solids_draw(wick_gl_solids **solids, wick_gl_device *gl, const wick_draw_list *list,
                         const wick_gl_image *light, const wick_gl_image *distance, wick_error *error)
{
    (void)solids, (void)list, (void)light, (void)distance, (void)error;
    gl->frame.has_solids = 0;
    return true;
}

void wick_gl_solids_destroy(wick_gl_solids *solids, wick_gl_device *gl)
{
    (void)solids, (void)gl;
}
