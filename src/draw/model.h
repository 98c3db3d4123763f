// Making and sharing models.
#ifndef WICK_DRAW_MODEL_H
#define WICK_DRAW_MODEL_H

#include <wick/material.h>

#include "base/box.h"

// The cosine of 40°.
#define WICK_USUAL_CREASE 0.766f

bool wick_parts_check(const wick_part *parts, int count, wick_error *error);

// Checks and copies the parts, and retains their textures. Normals are brought to length 1.
WICK_API wick_model *wick_model_create(const wick_part *parts, int count, const wick_allocator *allocator,
                                       wick_error *error);

// The same, but vertices that are alike become one, and a normal of zero is worked out from the faces at its place.
// An edge stays sharp where the dot product of its faces' normals is below `crease`.
wick_model *wick_model_create_welded(const wick_part *parts, int count, float crease, const wick_allocator *allocator,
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
