// Flames. All those of a frame are prepared together, and each is then one quad of added light among the other batches.
#ifndef WICK_GL_FLAME_H
#define WICK_GL_FLAME_H

#include "gl/device.h"

typedef struct wick_gl_flames wick_gl_flames;

typedef struct wick_gl_flame_quad {
    float left, bottom, right, top; // In the viewport's pixels, from its bottom left corner. It may have no area.
    float data[8];                  // For flame_light.
} wick_gl_flame_quad;

// Part of the fragment shader that draws the batches. It defines
//     vec3 flame_light(vec2 pixel, vec4 first, vec4 second);
// which gives the light at gl_FragCoord.xy from the quad's `data`, dimmed through shown_softly if DEPTH_TESTED is 1. It
// declares the samplers flame_0 to flame_3 that it needs, for the units from WICK_GL_UNIT_FLAMES. It may not use
// `params` or derivatives, and its other names start with flame_.
extern const char wick_gl_flame_shader[];

// Called in a frame that has flames, after the solids. Makes `*flames` if it is NULL, sets one of `quads` for each
// flame batch in order, empty ones included, and leaves bound what flame_light reads.
bool wick_gl_flames_prepare(wick_gl_flames **flames, wick_gl_device *gl, const wick_draw_list *list,
                            wick_gl_flame_quad *quads, wick_error *error);

// Accepts NULL.
void wick_gl_flames_destroy(wick_gl_flames *flames, wick_gl_device *gl);

#endif
