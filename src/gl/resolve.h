// From the summed light to the host's framebuffer.
#ifndef WICK_GL_RESOLVE_H
#define WICK_GL_RESOLVE_H

#include "gl/bloom.h"
#include "gl/host.h"
#include "gl/variants.h"

typedef struct wick_gl_resolve {
    wick_gl_bloom bloom;
    wick_gl_variants programs;
} wick_gl_resolve;

typedef struct wick_gl_resolving {
    wick_gl_target target;
    wick_post post;
    wick_gl_image *light;
    // NULL, or for a list that blends sRGB values the picture of bytes that they are blended into. `light` is then
    // only room for decoding them.
    wick_gl_image *values;
    // May be NULL. The light of matter if the output is transparent, and otherwise the tint.
    const wick_gl_image *aside;
    bool encoded; // The light is a grid that fills the target: sRGB values times alpha.
} wick_gl_resolving;

// Fills the job's `values` with what lies behind the list.
bool wick_gl_resolve_begin(wick_gl_resolve *resolve, wick_gl_device *gl, wick_gl_host *host, const wick_gl_state *state,
                           const wick_gl_resolving *job, wick_error *error);

bool wick_gl_resolve_draw(wick_gl_resolve *resolve, wick_gl_device *gl, wick_gl_host *host, const wick_gl_state *state,
                          const wick_gl_resolving *job, wick_error *error);

void wick_gl_resolve_release(wick_gl_resolve *resolve, wick_gl_device *gl);

#endif
