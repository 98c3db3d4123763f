// A tree of boxes around triangles, which finds what a short path runs into.
#ifndef WICK_MESH_TREE_H
#define WICK_MESH_TREE_H

#include <wick/base.h>

#include "mesh/occupancy.h"

// As many as the widest vector tests at once.
#define WICK_BRANCHES 16

// The boxes around a node's children. Those that it lacks are empty.
typedef struct wick_tree_node {
    float sides[2][3][WICK_BRANCHES]; // Low, then high; on each axis.
} wick_tree_node;

typedef struct wick_tree_triangle {
    wick_vec3 corners[3];
    wick_vec3 normal; // Of length 1, or 0 if it has no area.
} wick_tree_triangle;

// Enough for as many triangles as 32 bits count.
#define WICK_MAX_TREE_DEPTH 8

// Child k of node n of one level is node n × WICK_BRANCHES + k of the level below. The children of level 0 are the
// triangles, and the top level is one node.
typedef struct wick_mesh_tree {
    wick_tree_node *levels[WICK_MAX_TREE_DEPTH];
    int depth;
    wick_box bounds;
    wick_occupancy occupancy; // Not kept up while the triangles move, as it takes longer than the rest.
    wick_tree_triangle *triangles;
    uint32_t *numbers; // Each triangle's place in the mesh.
    size_t count, capacity;
    double looseness; // What it was when the triangles were last put in order.
} wick_mesh_tree;

// Makes `*tree`, which may be NULL, fit the triangles. They are finite and in range, and have indices. If only their
// positions differ from last time, this is quick and allocates nothing. Without memory, nothing changes.
bool wick_mesh_tree_fit(wick_mesh_tree **tree, const wick_triangles *triangles, const wick_allocator *allocator);

// Accepts NULL.
void wick_mesh_tree_destroy(wick_mesh_tree *tree, const wick_allocator *allocator);

#endif
