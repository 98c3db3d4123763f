// Turns Assimp's scene into one list of triangles.
#include <stdlib.h>

#include <assimp/cimport.h>

#include "base/error.h"
#include "io/mesh.h"
#include "io/mesh/walk.h"

// Without arrays, it only counts.
typedef struct collector {
    wick_vec3 *positions;
    uint32_t *indices;
    size_t position_count, triangle_count;
} collector;

static void collect_mesh(const struct aiMesh *mesh, const wick_node_frame *by, void *context)
{
    collector *self = context;
    uint32_t *indices = self->indices ? self->indices + 3 * self->triangle_count : NULL;
    self->triangle_count += wick_mesh_list_triangles(mesh, by, (uint32_t)self->position_count, indices);
    for (unsigned i = 0; self->positions && mesh->mVertices && i < mesh->mNumVertices; i++) {
        const struct aiVector3D *v = &mesh->mVertices[i];
        self->positions[self->position_count + i] = wick_node_place(by, by->origin, v->x, v->y, v->z);
    }
    self->position_count += mesh->mNumVertices;
}

static void *flatten(const struct aiScene *scene, wick_triangles *triangles, wick_error *error)
{
    collector counts = {0};
    if (!wick_mesh_walk(scene, collect_mesh, &counts, error)) {
        return NULL;
    }
    wick_vec3 *positions = calloc(counts.position_count + counts.triangle_count, sizeof *positions);
    if (!positions) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    collector all = {.positions = positions, .indices = (uint32_t *)(positions + counts.position_count)};
    (void)wick_mesh_walk(scene, collect_mesh, &all, error);
    *triangles = (wick_triangles){positions, all.position_count, all.indices, all.triangle_count};
    return positions;
}

void *wick_mesh_file_read(const char *path, const wick_asset_files *files, wick_triangles *triangles, wick_error *error)
{
    const struct aiScene *scene = wick_mesh_import_triangles(path, files, false, error);
    void *memory = scene ? flatten(scene, triangles, error) : NULL;
    aiReleaseImport(scene);
    return memory;
}
