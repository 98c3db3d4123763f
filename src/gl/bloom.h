// The glow of draw/post.h.
#ifndef WICK_GL_BLOOM_H
#define WICK_GL_BLOOM_H

#include "draw/post.h"
#include "gl/device.h"

// The texels around each level, for the glow to spread into.
#define WICK_GL_BLOOM_MARGIN 8

// Its levels have their rows from the top, so that their texels lie where the CPU renderer's do.
typedef struct wick_gl_bloom {
    wick_bloom_plan plan;
    wick_gl_image blurred[WICK_MAX_BLOOM_LEVELS], sums[WICK_MAX_BLOOM_LEVELS];
    wick_gl_program shrink, blur, add;
} wick_gl_bloom;

// Leaves the glow in the first of `sums`.
bool wick_gl_bloom_draw(wick_gl_bloom *bloom, wick_gl_device *gl, const wick_gl_image *light, wick_error *error);

void wick_gl_bloom_release(wick_gl_bloom *bloom, wick_gl_device *gl);

#endif
