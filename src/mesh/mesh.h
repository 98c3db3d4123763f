// Triangles that are shared by reference count, for shapes and colliders.
#ifndef WICK_MESH_MESH_H
#define WICK_MESH_MESH_H

#include <wick/base.h>

#include "base/atomic.h"

// Immutable while it is shared.
typedef struct wick_mesh {
    wick_atomic references;
    wick_allocator allocator;
    wick_triangles triangles;    // Finite and in range, with indices.
    struct wick_mesh_tree *tree; // NULL unless a collider uses it.
} wick_mesh;

// Ending in NULL.
extern const char *const wick_stock_mesh_names[];

#endif
