#include "draw/model.h"

#include <float.h>
#include <string.h>

#include "base/atomic.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/vec3.h"
#include "draw/texture.h"

struct wick_model {
    wick_atomic references;
    wick_allocator allocator;
    uint64_t identity;
    wick_box bounds;
    float radius;
    wick_vertex *vertices; // Of all parts, like the indices.
    uint32_t *indices;
    int part_count;
    wick_part parts[];
};

static bool is_tame(wick_vec3 v)
{
    return wick_vec3_equal(v, wick_vec3_tame(v));
}

static bool check_part(const wick_part *part, int index, wick_error *error)
{
    if (!part->vertices || !part->indices || !part->vertex_count || !part->triangle_count) {
        return wick_fail(error, WICK_ERROR_INVALID, "part %d has no triangles", index);
    }
    if (!is_tame(part->color) || part->color.x < 0 || part->color.y < 0 || part->color.z < 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "part %d has a color that is negative or not finite", index);
    }
    if (part->texture && !wick_texture_mipmaps(part->texture)) {
        return wick_fail(error, WICK_ERROR_INVALID, "part %d has a texture without pixels", index);
    }
    for (size_t i = 0; i < part->vertex_count; i++) {
        const wick_vertex *vertex = &part->vertices[i];
        if (!is_tame(vertex->position) || !is_tame(vertex->normal) || !is_tame((wick_vec3){vertex->u, vertex->v, 0})) {
            return wick_fail(error, WICK_ERROR_INVALID, "vertex %zu of part %d is not finite, or beyond 1e12", i,
                             index);
        }
    }
    for (size_t i = 0; i < 3 * part->triangle_count; i++) {
        if (part->indices[i] >= part->vertex_count) {
            return wick_fail(error, WICK_ERROR_INVALID, "triangle %zu of part %d names vertex %lu, but there are %zu",
                             i / 3, index, (unsigned long)part->indices[i], part->vertex_count);
        }
    }
    return true;
}

// One that is as near to length 1 as rounding leaves it stays, so that a model made from another's parts has its bits.
static wick_vec3 unit_normal(wick_vec3 normal)
{
    double length = wick_vec3_length(normal);
    if (fabs(length - 1) <= FLT_EPSILON / 2) {
        return normal;
    }
    return length > 0 ? wick_vec3_normalize(normal) : (wick_vec3){0, 1, 0};
}

static void copy_part(wick_model *model, const wick_part *from, wick_vertex *vertices, uint32_t *indices)
{
    for (size_t i = 0; i < from->vertex_count; i++) {
        wick_vertex vertex = from->vertices[i];
        vertex.normal = unit_normal(vertex.normal);
        vertex.color[3] = 255;
        vertices[i] = vertex;
        model->bounds = wick_box_union(model->bounds, (wick_box){vertex.position, vertex.position});
        float distance = (float)wick_vec3_length(vertex.position);
        model->radius = WICK_MAX(model->radius, distance);
    }
    const size_t index_bytes = 3 * from->triangle_count * sizeof *indices;
    memcpy(indices, from->indices, index_bytes);

    wick_part *part = &model->parts[model->part_count++];
    *part = *from;
    part->vertices = vertices;
    part->indices = indices;
    wick_texture_retain((wick_texture *)part->texture);

    uint64_t hash = wick_hash_add(model->identity, part->texture ? wick_texture_identity(part->texture) : 0);
    hash = wick_hash_bytes(hash, &part->color, sizeof part->color);
    hash = wick_hash_bytes(hash, vertices, part->vertex_count * sizeof *vertices);
    model->identity = wick_hash_bytes(hash, indices, index_bytes);
}

static bool count_parts(const wick_part *parts, int count, size_t *vertices, size_t *triangles, wick_error *error)
{
    if (!parts || count < 1) {
        return wick_fail(error, WICK_ERROR_INVALID, "the model has no parts");
    }
    if (count > WICK_MAX_MODEL_PARTS) {
        return wick_fail(error, WICK_ERROR_LIMIT, "the model has %d parts, but the limit is %d", count,
                         WICK_MAX_MODEL_PARTS);
    }
    for (int i = 0; i < count; i++) {
        if (parts[i].triangle_count > WICK_MAX_MESH_TRIANGLES - *triangles ||
            parts[i].vertex_count > WICK_MAX_MESH_POSITIONS - *vertices) {
            return wick_fail(error, WICK_ERROR_LIMIT,
                             "the model has more than %d triangles, or three times as many vertices; simplify it",
                             WICK_MAX_MESH_TRIANGLES);
        }
        *vertices += parts[i].vertex_count;
        *triangles += parts[i].triangle_count;
        if (!check_part(&parts[i], i, error)) {
            return false;
        }
    }
    return true;
}

bool wick_parts_check(const wick_part *parts, int count, wick_error *error)
{
    size_t vertices = 0, triangles = 0;
    return count_parts(parts, count, &vertices, &triangles, error);
}

static WICK_NOINLINE wick_model *create(const wick_part *parts, int count, const wick_allocator *allocator,
                                        wick_error *error)
{
    size_t vertex_count = 0, triangle_count = 0;
    if (!count_parts(parts, count, &vertex_count, &triangle_count, error)) {
        return NULL;
    }
    wick_model *model = wick_allocate(allocator, 1, sizeof *model + (size_t)count * sizeof *parts);
    if (!model) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    *model = (wick_model){
        .references = 1,
        .allocator = allocator ? *allocator : (wick_allocator){0},
        .bounds = WICK_EMPTY_BOX,
        .vertices = wick_allocate(allocator, vertex_count, sizeof *model->vertices),
        .indices = wick_allocate(allocator, 3 * triangle_count, sizeof *model->indices),
    };
    if (!model->vertices || !model->indices) {
        wick_model_release(model);
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_vertex *vertices = model->vertices;
    uint32_t *indices = model->indices;
    for (int i = 0; i < count; i++) {
        copy_part(model, &parts[i], vertices, indices);
        vertices += parts[i].vertex_count;
        indices += 3 * parts[i].triangle_count;
    }
    return model;
}

wick_model *wick_model_create(const wick_part *parts, int count, const wick_allocator *allocator, wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    wick_model *model = create(parts, count, allocator, error);
    wick_float_mode_leave(host);
    return model;
}

wick_model *wick_model_retain(wick_model *model)
{
    if (model) {
        wick_atomic_add(&model->references, 1);
    }
    return model;
}

void wick_model_release(wick_model *model)
{
    if (model && wick_atomic_add(&model->references, -1) == 1) {
        wick_allocator allocator = model->allocator;
        for (int i = 0; i < model->part_count; i++) {
            wick_texture_release((wick_texture *)model->parts[i].texture);
        }
        wick_release(&allocator, model->vertices);
        wick_release(&allocator, model->indices);
        wick_release(&allocator, model);
    }
}

const wick_part *wick_model_part(const wick_model *model, int index)
{
    return model && index >= 0 && index < model->part_count ? &model->parts[index] : NULL;
}

uint64_t wick_model_identity(const wick_model *model)
{
    return model->identity;
}

wick_box wick_model_bounds(const wick_model *model)
{
    return model->bounds;
}

float wick_model_radius(const wick_model *model)
{
    return model->radius;
}
