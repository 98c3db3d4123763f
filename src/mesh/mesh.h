// Triangles that are shared by reference count, for shapes and colliders.
#ifndef WICK_MESH_MESH_H
#define WICK_MESH_MESH_H

#include <wick/base.h>

#include "base/atomic.h"
#include "mesh/odds.h"

#define WICK_MAX_MESH_REACH 1e6f // Of a position from the origin, on each axis.

// Immutable while it is shared. Its arrays follow it in memory, and a word can be read past the end of each.
typedef struct wick_mesh {
    wick_atomic references;
    wick_allocator allocator;
    wick_triangles triangles;    // Finite and in range, with indices.
    struct wick_mesh_tree *tree; // NULL unless a collider uses it.
    wick_odds areas;
    wick_vec3 center; // Of the box around its triangles.
    float extent;     // That box's longest side, above 0.
    size_t position_room, triangle_room;
} wick_mesh;

// Checks and copies `triangles`. A mesh that `collides` gets a tree.
wick_mesh *wick_mesh_create(wick_triangles triangles, bool collides, const wick_allocator *allocator,
                            wick_error *error);

// Whether wick_mesh_refill can take these, which need not have been checked.
bool wick_mesh_can_hold(const wick_mesh *mesh, wick_triangles triangles);

// Gives an unshared mesh other triangles, and allocates nothing. If they are broken, nothing changes.
bool wick_mesh_refill(wick_mesh *mesh, wick_triangles triangles, wick_error *error);

// Safe from any thread. Both accept NULL.
wick_mesh *wick_mesh_retain(wick_mesh *mesh);
void wick_mesh_release(wick_mesh *mesh);

// Ending in NULL.
extern const char *const wick_stock_mesh_names[];

// A stock mesh as rings of points. If its last ring joins its first, that is there twice. Segments wrap around.
void wick_stock_mesh_size(int index, int *rings, int *segments);
wick_vec3 wick_stock_mesh_point(int index, int ring, int segment);

// `index` is into wick_stock_mesh_names. Each is closed, wound outward, and about 1 across, around the origin.
wick_mesh *wick_mesh_create_stock(int index, bool collides, const wick_allocator *allocator, wick_error *error);

#endif
