// Goes through the meshes of Assimp's scene, where its nodes place them.
#ifndef WICK_IO_MESH_WALK_H
#define WICK_IO_MESH_WALK_H

#include <assimp/scene.h>

#include "base/vec3.h"
#include "io/assets.h"

// The images of the three axes, and of the origin.
typedef struct wick_node_frame {
    wick_vec3 x, y, z, origin;
} wick_node_frame;

static inline wick_vec3 wick_node_place(const wick_node_frame *by, wick_vec3 start, float x, float y, float z)
{
    return wick_vec3_step(wick_vec3_step(wick_vec3_step(start, by->x, x), by->y, y), by->z, z);
}

static inline bool wick_node_mirrors(const wick_node_frame *by)
{
    return wick_vec3_dot(wick_vec3_cross(by->x, by->y), by->z) < 0;
}

// As wick_mesh_import, with its faces checked and cut into triangles.
const struct aiScene *wick_mesh_import_triangles(const char *path, const wick_asset_files *files, bool with_materials,
                                                 wick_error *error);

// Returns the count of triangles. `first` is added to each index. `indices` may be NULL.
size_t wick_mesh_list_triangles(const struct aiMesh *mesh, const wick_node_frame *by, uint32_t first,
                                uint32_t *indices);

typedef void wick_mesh_visitor(const struct aiMesh *mesh, const wick_node_frame *by, void *context);

// Fails if there are no triangles, or too many.
bool wick_mesh_walk(const struct aiScene *scene, wick_mesh_visitor *visit, void *context, wick_error *error);

#endif
