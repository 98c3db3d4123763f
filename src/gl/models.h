// Models and their textures in the driver's memory. Each is uploaded when it is first bound.
#ifndef WICK_GL_MODELS_H
#define WICK_GL_MODELS_H

#include "gl/device.h"

// Binds the vertices and the indices of all its parts, one part after another. A vertex array must be bound.
bool wick_gl_bind_model(wick_gl_device *gl, const wick_model *model, wick_error *error);

// Binds it premultiplied and repeating, with rows from the top and with mipmaps.
bool wick_gl_bind_model_texture(wick_gl_device *gl, const wick_texture *texture, int unit, wick_error *error);

#endif
