// Turns Assimp's scene into one list of triangles.
#include <stdlib.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "base/error.h"
#include "base/vec3.h"
#include "io/mesh.h"
#include "io/mesh/formats.h"
#include "io/mesh/import.h"
#include "mesh/mesh.h"

// The time to cut a face into triangles grows much faster than its corners.
#define MOST_CORNERS 4096

// The images of the three axes, and of the origin.
typedef struct placement {
    wick_vec3 x, y, z, origin;
} placement;

// Without arrays, it only counts.
typedef struct collector {
    const struct aiScene *scene;
    wick_vec3 *positions;
    uint32_t *indices;
    size_t position_count, triangle_count;
} collector;

static wick_vec3 place(const placement *by, wick_vec3 start, float x, float y, float z)
{
    return wick_vec3_step(wick_vec3_step(wick_vec3_step(start, by->x, x), by->y, y), by->z, z);
}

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

static void collect_mesh(collector *self, const struct aiMesh *mesh, const placement *by)
{
    // A mirror turns the triangles inside out.
    bool mirrored = wick_vec3_dot(wick_vec3_cross(by->x, by->y), by->z) < 0;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        for (int i = 0; self->indices && face->mNumIndices == 3 && i < 3; i++) {
            self->indices[3 * self->triangle_count + i] =
                (uint32_t)self->position_count + face->mIndices[mirrored ? 2 - i : i];
        }
        self->triangle_count += face->mNumIndices == 3;
    }
    for (unsigned i = 0; self->positions && mesh->mVertices && i < mesh->mNumVertices; i++) {
        const struct aiVector3D *v = &mesh->mVertices[i];
        self->positions[self->position_count + i] = place(by, by->origin, v->x, v->y, v->z);
    }
    self->position_count += mesh->mNumVertices;
}

static bool collect(collector *self, const struct aiNode *node, const placement *parent, int depth, wick_error *error)
{
    if (depth > WICK_MAX_MESH_DEPTH) {
        return wick_fail(error, WICK_ERROR_LIMIT, "its nodes are over %d levels deep", WICK_MAX_MESH_DEPTH);
    }
    const struct aiMatrix4x4 *m = &node->mTransformation;
    wick_vec3 zero = {0};
    placement by = {place(parent, zero, m->a1, m->b1, m->c1), place(parent, zero, m->a2, m->b2, m->c2),
                    place(parent, zero, m->a3, m->b3, m->c3), place(parent, parent->origin, m->a4, m->b4, m->c4)};
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] < self->scene->mNumMeshes) {
            collect_mesh(self, self->scene->mMeshes[node->mMeshes[i]], &by);
        }
        if (self->triangle_count > WICK_MAX_MESH_TRIANGLES || self->position_count > WICK_MAX_MESH_POSITIONS) {
            return wick_fail(error, WICK_ERROR_LIMIT, "it is over the limit of %d triangles or %d vertices",
                             WICK_MAX_MESH_TRIANGLES, WICK_MAX_MESH_POSITIONS);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!collect(self, node->mChildren[i], &by, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

static void *flatten(const struct aiScene *scene, wick_triangles *triangles, wick_error *error)
{
    const placement same = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    collector counts = {.scene = scene};
    if (scene->mRootNode && !collect(&counts, scene->mRootNode, &same, 0, error)) {
        return NULL;
    }
    if (counts.triangle_count == 0) {
        wick_error_set(error, WICK_ERROR_INVALID, "it has no faces; points and lines have no area");
        return NULL;
    }
    wick_vec3 *positions = calloc(counts.position_count + counts.triangle_count, sizeof *positions);
    if (!positions) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    collector all = {
        .scene = scene, .positions = positions, .indices = (uint32_t *)(positions + counts.position_count)};
    (void)collect(&all, scene->mRootNode, &same, 0, error);
    *triangles = (wick_triangles){positions, all.position_count, all.indices, all.triangle_count};
    return positions;
}

void *wick_mesh_file_read(const char *path, wick_triangles *triangles, wick_error *error)
{
    const struct aiScene *scene = wick_mesh_import(path, error);
    void *memory = NULL;
    if (scene && check_faces(scene, error)) {
        // On failure this releases the scene.
        scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
        if (scene) {
            memory = flatten(scene, triangles, error);
        } else {
            wick_error_set(error, WICK_ERROR_INVALID, "its faces cannot be cut into triangles");
        }
    }
    aiReleaseImport(scene);
    return memory;
}
