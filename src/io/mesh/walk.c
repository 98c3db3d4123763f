#include "io/mesh/walk.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "base/error.h"
#include "io/mesh/formats.h"
#include "io/mesh/import.h"

// The time to cut a face into triangles grows much faster than its corners.
#define MOST_CORNERS 4096

typedef struct walker {
    const struct aiScene *scene;
    wick_mesh_visitor *visit;
    void *context;
    size_t position_count, triangle_count;
} walker;

static bool check_faces(const struct aiScene *scene, wick_error *error)
{
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        for (unsigned f = 0; f < mesh->mNumFaces; f++) {
            const struct aiFace *face = mesh->mFaces ? &mesh->mFaces[f] : NULL;
            if (face && face->mNumIndices > MOST_CORNERS) {
                return wick_fail(error, WICK_ERROR_LIMIT, "a face has %u corners, over the limit of %d",
                                 face->mNumIndices, MOST_CORNERS);
            }
            bool sound = face && face->mNumIndices > 0 && mesh->mVertices;
            for (unsigned i = 0; sound && i < face->mNumIndices; i++) {
                sound = face->mIndices[i] < mesh->mNumVertices;
            }
            if (!sound) {
                return wick_fail(error, WICK_ERROR_INVALID, "face %u is empty, or needs a vertex that is not there", f);
            }
        }
    }
    return true;
}

const struct aiScene *wick_mesh_import_triangles(const char *path, const wick_asset_files *files, bool with_materials,
                                                 wick_error *error)
{
    const struct aiScene *scene = wick_mesh_import(path, files, with_materials, error);
    if (!scene || !check_faces(scene, error)) {
        aiReleaseImport(scene);
        return NULL;
    }
    // On failure this releases the scene.
    scene = aiApplyPostProcessing(scene, aiProcess_Triangulate | (with_materials ? aiProcess_TransformUVCoords : 0));
    if (!scene) {
        wick_error_set(error, WICK_ERROR_INVALID, "its faces cannot be cut into triangles");
    }
    return scene;
}

size_t wick_mesh_list_triangles(const struct aiMesh *mesh, const wick_node_frame *by, uint32_t first, uint32_t *indices)
{
    // A mirror turns the triangles inside out.
    bool mirrored = wick_node_mirrors(by);
    size_t count = 0;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        for (int i = 0; indices && face->mNumIndices == 3 && i < 3; i++) {
            indices[3 * count + i] = first + face->mIndices[mirrored ? 2 - i : i];
        }
        count += face->mNumIndices == 3;
    }
    return count;
}

static bool walk(walker *self, const struct aiNode *node, const wick_node_frame *parent, int depth, wick_error *error)
{
    if (depth > WICK_MAX_MESH_DEPTH) {
        return wick_fail(error, WICK_ERROR_LIMIT, "its nodes are over %d levels deep", WICK_MAX_MESH_DEPTH);
    }
    const struct aiMatrix4x4 *m = &node->mTransformation;
    wick_vec3 zero = {0};
    wick_node_frame by = {wick_node_place(parent, zero, m->a1, m->b1, m->c1),
                          wick_node_place(parent, zero, m->a2, m->b2, m->c2),
                          wick_node_place(parent, zero, m->a3, m->b3, m->c3),
                          wick_node_place(parent, parent->origin, m->a4, m->b4, m->c4)};
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= self->scene->mNumMeshes) {
            continue;
        }
        const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[i]];
        self->triangle_count += wick_mesh_list_triangles(mesh, &by, 0, NULL);
        self->position_count += mesh->mNumVertices;
        if (self->triangle_count > WICK_MAX_MESH_TRIANGLES || self->position_count > WICK_MAX_MESH_POSITIONS) {
            return wick_fail(error, WICK_ERROR_LIMIT, "it is over the limit of %d triangles or %d vertices",
                             WICK_MAX_MESH_TRIANGLES, WICK_MAX_MESH_POSITIONS);
        }
        self->visit(mesh, &by, self->context);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!walk(self, node->mChildren[i], &by, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

bool wick_mesh_walk(const struct aiScene *scene, wick_mesh_visitor *visit, void *context, wick_error *error)
{
    const wick_node_frame same = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    walker self = {.scene = scene, .visit = visit, .context = context};
    if (scene->mRootNode && !walk(&self, scene->mRootNode, &same, 0, error)) {
        return false;
    }
    return self.triangle_count > 0 ||
           wick_fail(error, WICK_ERROR_INVALID, "it has no faces; points and lines have no area");
}
