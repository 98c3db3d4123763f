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
    const wick_gl_image *light;
    const wick_gl_image
        *aside;   // May be NULL. The light of matter if the output is transparent, and otherwise the tint.
    bool encoded; // The light is a grid that fills the target: sRGB values times alpha.
} wick_gl_resolving;

bool wick_gl_resolve_draw(wick_gl_resolve *resolve, wick_gl_device *gl, wick_gl_host *host, const wick_gl_state *state,
                          const wick_gl_resolving *job, wick_error *error);

void wick_gl_resolve_release(wick_gl_resolve *resolve, wick_gl_device *gl);

#endif
