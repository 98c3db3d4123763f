// Turns Assimp's scene into parts, one for each material.
#include <stdlib.h>

#include <assimp/cimport.h>

#include "base/error.h"
#include "base/srgb.h"
#include "io/mesh.h"
#include "io/mesh/surface.h"
#include "io/mesh/walk.h"

// What a material gathers. Without arrays, it only counts.
typedef struct pile {
    wick_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    bool painted; // Its vertices have colors.
    wick_surface surface;
} pile;

typedef struct collector {
    wick_surface_reader reader;
    pile *piles;
} collector;

static uint8_t level_of(float channel, bool is_linear)
{
    channel = channel > 0 ? WICK_MIN(channel, 1) : 0;
    return (uint8_t)(255 * (is_linear ? wick_linear_to_srgb(channel) : channel) + 0.5f);
}

// Zero if it is broken, so that it is worked out anew.
static wick_vec3 turn_normal(const wick_node_frame *by, const struct aiVector3D *normal)
{
    wick_node_frame across = {
        .x = wick_vec3_cross(by->y, by->z), .y = wick_vec3_cross(by->z, by->x), .z = wick_vec3_cross(by->x, by->y)};
    wick_vec3 turned = wick_node_place(&across, across.origin, normal->x, normal->y, normal->z);
    return wick_vec3_is_finite(turned) ? wick_vec3_scale(wick_vec3_normalize(turned), wick_node_mirrors(by) ? -1 : 1)
                                       : (wick_vec3){0};
}

static void collect_mesh(const struct aiMesh *mesh, const wick_node_frame *by, void *context)
{
    const collector *self = context;
    pile *to = &self->piles[mesh->mMaterialIndex < self->reader.scene->mNumMaterials ? mesh->mMaterialIndex : 0];
    size_t triangles = wick_mesh_list_triangles(mesh, by, (uint32_t)to->vertex_count,
                                                to->indices ? to->indices + 3 * to->triangle_count : NULL);
    if (triangles == 0) {
        return;
    }
    const struct aiVector3D *places = mesh->mTextureCoords[to->surface.channel];
    const struct aiColor4D *colors = mesh->mColors[0];
    bool linear = self->reader.is_gltf;
    for (unsigned i = 0; to->vertices && i < mesh->mNumVertices; i++) {
        const struct aiVector3D *v = &mesh->mVertices[i];
        struct aiColor4D color = colors ? colors[i] : (struct aiColor4D){1, 1, 1, 1};
        to->vertices[to->vertex_count + i] = (wick_vertex){
            .position = wick_node_place(by, by->origin, v->x, v->y, v->z),
            .normal = mesh->mNormals ? turn_normal(by, &mesh->mNormals[i]) : (wick_vec3){0},
            .u = places ? places[i].x : 0,
            .v = places ? 1 - places[i].y : 0,
            .color = {level_of(color.r, linear), level_of(color.g, linear), level_of(color.b, linear), 255},
        };
    }
    to->painted |= colors != NULL;
    to->vertex_count += mesh->mNumVertices;
    to->triangle_count += triangles;
}

// Gives a pile that has been counted its arrays, and empties it.
static bool begin_part(collector *self, unsigned material, wick_part *part, wick_error *error)
{
    pile *from = &self->piles[material];
    size_t bytes = from->vertex_count * sizeof *from->vertices + 3 * from->triangle_count * sizeof *from->indices;
    from->vertices = wick_asset_files_keep(self->reader.files, malloc(bytes), error);
    if (!from->vertices || !wick_surface_read(&self->reader, material, from->painted, &from->surface, error)) {
        return false;
    }
    from->indices = (uint32_t *)(from->vertices + from->vertex_count);
    *part =
        (wick_part){from->vertices, from->vertex_count, from->indices, from->triangle_count, from->surface.color, NULL};
    from->vertex_count = from->triangle_count = 0;
    return true;
}

static bool gather(collector *self, wick_model_asset *asset, wick_error *error)
{
    const struct aiScene *scene = self->reader.scene;
    size_t room = WICK_MAX(scene->mNumMaterials, 1);
    self->piles = wick_asset_files_keep(self->reader.files,
                                        calloc(room, sizeof(pile) + sizeof(wick_part) + sizeof(wick_image)), error);
    if (!self->piles || !wick_mesh_walk(scene, collect_mesh, self, error)) {
        return false;
    }
    wick_part *parts = (wick_part *)(self->piles + room);
    wick_image *images = (wick_image *)(parts + room);
    int count = 0;
    for (unsigned i = 0; i < room; i++) {
        if (self->piles[i].triangle_count == 0) {
            continue;
        }
        if (count == WICK_MAX_MODEL_PARTS) {
            return wick_fail(error, WICK_ERROR_LIMIT, "it uses more materials than the limit of %d", count);
        }
        if (!begin_part(self, i, &parts[count], error)) {
            return false;
        }
        images[count++] = self->piles[i].surface.image;
    }
    *asset = (wick_model_asset){parts, count, images};
    return wick_mesh_walk(scene, collect_mesh, self, error);
}

bool wick_model_file_read(const char *path, wick_asset_files *files, wick_model_asset *asset, wick_error *error)
{
    const struct aiScene *scene = wick_mesh_import_triangles(path, files, true, error);
    bool done = scene && gather(&(collector){.reader = wick_surface_reader_for(scene, path, files)}, asset, error);
    aiReleaseImport(scene);
    return done;
}
