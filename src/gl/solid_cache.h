// Models and their textures in the driver's memory. Each is found by its identity, not its address, and is dropped when
// it has not been drawn for a while.
#ifndef WICK_GL_SOLID_CACHE_H
#define WICK_GL_SOLID_CACHE_H

#include "gl/device.h"

// All zeros is an empty one. It holds either models or textures.
typedef struct wick_gl_cache {
    wick_buffer entries; // In the order of their identities.
    size_t count;
} wick_gl_cache;

// Binds the vertices and the indices of all its parts, one part after another. A vertex array must be bound.
bool wick_gl_cache_bind_model(wick_gl_cache *cache, wick_gl_device *gl, const wick_model *model, wick_error *error);

// Binds it premultiplied and repeating, with rows from the top and with mipmaps.
bool wick_gl_cache_bind_texture(wick_gl_cache *cache, wick_gl_device *gl, const wick_texture *texture, int unit,
                                wick_error *error);

void wick_gl_cache_drop_unused(wick_gl_cache *cache, wick_gl_device *gl);
void wick_gl_cache_release(wick_gl_cache *cache, wick_gl_device *gl);

#endif
