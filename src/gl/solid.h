// Solids, which are drawn before everything else.
#ifndef WICK_GL_SOLID_H
#define WICK_GL_SOLID_H

#include "gl/device.h"

typedef struct wick_gl_solids wick_gl_solids;

// For a list that has solids. Makes `*solids` if it is NULL. Both images have the viewport's size. `light` is
// GL_RGBA16F and cleared, and gets their light with an alpha of 1. `distance` is GL_R32F and not cleared: every pixel
// gets the distance of its nearest solid, or WICK_GL_NOTHING. Whatever is beyond host_distance() is left out. The
// framebuffer and depth buffer are the pass's own.
bool wick_gl_solids_draw(wick_gl_solids **solids, wick_gl_device *gl, const wick_draw_list *list,
                         const wick_gl_image *light, const wick_gl_image *distance, wick_error *error);

// Accepts NULL.
void wick_gl_solids_destroy(wick_gl_solids *solids, wick_gl_device *gl);

#endif
