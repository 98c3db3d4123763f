// Making and sharing models.
#ifndef WICK_DRAW_MODEL_H
#define WICK_DRAW_MODEL_H

#include <wick/material.h>

#include "base/box.h"

#define WICK_MAX_MODEL_PARTS 4096
#define WICK_MAX_MODEL_TRIANGLES 4000000

// Checks and copies the parts, and retains their textures. Normals are brought to length 1.
WICK_API wick_model *wick_model_create(const wick_part *parts, int count, const wick_allocator *allocator,
                                       wick_error *error);

// Equal for models with the same parts, so that solids are grouped across effects.
WICK_API uint64_t wick_model_identity(const wick_model *model);

// Around all its vertices.
WICK_API wick_box wick_model_bounds(const wick_model *model);

// How far its farthest vertex is from its origin.
WICK_API float wick_model_radius(const wick_model *model);

// Safe from any thread. Both accept NULL.
WICK_API wick_model *wick_model_retain(wick_model *model);
WICK_API void wick_model_release(wick_model *model);

#endif
