// Programs that are built from one source with different parts switched on, each when it is first needed.
#ifndef WICK_GL_VARIANTS_H
#define WICK_GL_VARIANTS_H

#include "gl/device.h"

typedef struct wick_gl_variants {
    wick_buffer programs;
    size_t count;
} wick_gl_variants;

// As wick_gl_use. Each of `switches`, which end in NULL, is defined as its bit of `key`. The source's first parts are
// left for that. Returns NULL on failure.
const wick_gl_program *wick_gl_use_variant(wick_gl_device *gl, wick_gl_variants *variants, wick_gl_source source,
                                           const char *const *switches, unsigned key, const void *params, int count,
                                           wick_error *error);

void wick_gl_variants_release(wick_gl_device *gl, wick_gl_variants *variants);

#endif
