// What the driver holds of textures and models. Each is found by its identity, not its address, and is dropped when it
// has not been drawn for WICK_GL_FRAMES_KEPT frames.
#ifndef WICK_GL_CACHE_H
#define WICK_GL_CACHE_H

#include "gl/sheets.h"

// Each form is made when it is first needed.
typedef struct wick_gl_cached {
    uint64_t identity, last_used;
    wick_gl_sheet sheet; // A texture, for sprites.
    GLuint texture;      // A texture, for solids.
    GLuint buffers[2];   // A model's vertices and indices.
} wick_gl_cached;

// Adds an empty entry if there is none. It lasts until the next call. NULL if memory runs out.
wick_gl_cached *wick_gl_cache_find(wick_gl_device *gl, uint64_t identity, wick_error *error);

// Drops what no recent frame has used.
void wick_gl_cache_sweep(wick_gl_device *gl);

void wick_gl_cache_release(wick_gl_device *gl);

#endif
