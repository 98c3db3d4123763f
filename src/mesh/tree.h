// A tree of boxes around triangles, which finds what a short path runs into.
#ifndef WICK_MESH_TREE_H
#define WICK_MESH_TREE_H

#include <wick/base.h>

typedef struct wick_mesh_tree wick_mesh_tree;

// Makes `*tree`, which may be NULL, fit the triangles. They are finite and in range, and have indices. If only their
// positions differ from last time, this is quick and allocates nothing. Without memory, nothing changes.
bool wick_mesh_tree_fit(wick_mesh_tree **tree, const wick_triangles *triangles, const wick_allocator *allocator);

// Accepts NULL.
void wick_mesh_tree_destroy(wick_mesh_tree *tree, const wick_allocator *allocator);

#endif
