#include "mesh/mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/vec3.h"
#include "mesh/tree.h"

// Smaller triangles count as having none, which keeps their normals within the range of a float.
#define LEAST_AREA 1e-18

static uint32_t index_of(const wick_triangles *triangles, size_t corner)
{
    return triangles->indices ? triangles->indices[corner] : (uint32_t)corner;
}

static float area_of(const wick_triangles *triangles, size_t triangle)
{
    wick_vec3 a = triangles->positions[index_of(triangles, 3 * triangle)];
    wick_vec3 b = triangles->positions[index_of(triangles, 3 * triangle + 1)];
    wick_vec3 c = triangles->positions[index_of(triangles, 3 * triangle + 2)];
    double area = 0.5 * wick_vec3_length(wick_vec3_cross(wick_vec3_subtract(b, a), wick_vec3_subtract(c, a)));
    return area < LEAST_AREA ? 0 : (float)area;
}

static bool check_counts(const wick_triangles *triangles, wick_error *error)
{
    if (triangles->triangle_count == 0 || !triangles->positions) {
        return wick_fail(error, WICK_ERROR_INVALID, "the mesh has no triangles");
    }
    if (triangles->triangle_count > WICK_MAX_MESH_TRIANGLES || triangles->position_count > WICK_MAX_MESH_POSITIONS) {
        return wick_fail(
            error, WICK_ERROR_LIMIT, "the mesh has %zu triangles and %zu positions; the limits are %d and %d",
            triangles->triangle_count, triangles->position_count, WICK_MAX_MESH_TRIANGLES, WICK_MAX_MESH_POSITIONS);
    }
    return true;
}

static bool check(const wick_triangles *triangles, wick_error *error)
{
    if (!check_counts(triangles, error)) {
        return false;
    }
    for (size_t i = 0; i < 3 * triangles->triangle_count; i++) {
        if (index_of(triangles, i) >= triangles->position_count) {
            return wick_fail(error, WICK_ERROR_INVALID, "triangle %zu needs position %lu, and the mesh has only %zu",
                             i / 3, (unsigned long)index_of(triangles, i), triangles->position_count);
        }
    }
    for (size_t i = 0; i < triangles->position_count; i++) {
        wick_vec3 p = triangles->positions[i];
        if (!(fabsf(p.x) <= WICK_MAX_MESH_REACH && fabsf(p.y) <= WICK_MAX_MESH_REACH &&
              fabsf(p.z) <= WICK_MAX_MESH_REACH)) {
            return wick_vec3_is_finite(p)
                       ? wick_fail(error, WICK_ERROR_LIMIT, "position %zu of the mesh is over %.0f from the origin", i,
                                   (double)WICK_MAX_MESH_REACH)
                       : wick_fail(error, WICK_ERROR_INVALID, "position %zu of the mesh is not a finite number", i);
        }
    }
    for (size_t i = 0; i < triangles->triangle_count; i++) {
        if (area_of(triangles, i) > 0) {
            return true;
        }
    }
    return wick_fail(error, WICK_ERROR_INVALID, "the mesh has no area: all its triangles are points or lines");
}

static void fill(wick_mesh *mesh, const wick_triangles *from)
{
    wick_vec3 *positions = (wick_vec3 *)(mesh + 1);
    uint32_t *indices = (uint32_t *)(positions + mesh->position_room);
    memmove(positions, from->positions, from->position_count * sizeof *positions);
    wick_vec3 low = positions[index_of(from, 0)], high = low;
    for (size_t i = 0; i < 3 * from->triangle_count; i++) {
        indices[i] = index_of(from, i);
        wick_vec3 p = positions[indices[i]];
        low = (wick_vec3){WICK_MIN(low.x, p.x), WICK_MIN(low.y, p.y), WICK_MIN(low.z, p.z)};
        high = (wick_vec3){WICK_MAX(high.x, p.x), WICK_MAX(high.y, p.y), WICK_MAX(high.z, p.z)};
    }
    mesh->triangles = (wick_triangles){positions, from->position_count, indices, from->triangle_count};
    mesh->center = wick_vec3_scale(wick_vec3_add(low, high), 0.5f);
    mesh->extent = fmaxf(high.x - low.x, fmaxf(high.y - low.y, high.z - low.z));
    for (size_t i = 0; i < from->triangle_count; i++) {
        wick_odds_weigh(&mesh->areas, i, area_of(&mesh->triangles, i));
    }
    wick_odds_deal(&mesh->areas, from->triangle_count);
}

wick_mesh *wick_mesh_create(wick_triangles triangles, bool collides, const wick_allocator *allocator, wick_error *error)
{
    if (!check(&triangles, error)) {
        return NULL;
    }
    size_t array_words = 3 * (triangles.position_count + triangles.triangle_count);
    size_t words = array_words + wick_odds_words(triangles.triangle_count);
    wick_mesh *mesh = wick_allocate(allocator, 1, sizeof *mesh + words * sizeof(int32_t));
    if (!mesh) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    *mesh = (wick_mesh){
        .references = 1,
        .allocator = allocator ? *allocator : (wick_allocator){0},
        .areas = wick_odds_in((int32_t *)(mesh + 1) + array_words, triangles.triangle_count),
        .position_room = triangles.position_count,
        .triangle_room = triangles.triangle_count,
    };
    fill(mesh, &triangles);
    if (collides && !wick_mesh_tree_fit(&mesh->tree, &mesh->triangles, &mesh->allocator)) {
        wick_mesh_release(mesh);
        (void)wick_fail_memory(error);
        return NULL;
    }
    return mesh;
}

bool wick_mesh_can_hold(const wick_mesh *mesh, wick_triangles triangles)
{
    if (!mesh->tree) {
        return triangles.position_count <= mesh->position_room && triangles.triangle_count <= mesh->triangle_room;
    }
    // A tree follows new positions without memory, but not new indices.
    bool same = triangles.position_count == mesh->triangles.position_count &&
                triangles.triangle_count == mesh->triangles.triangle_count;
    for (size_t i = 0; same && i < 3 * triangles.triangle_count; i++) {
        same = index_of(&triangles, i) == mesh->triangles.indices[i];
    }
    return same;
}

bool wick_mesh_refill(wick_mesh *mesh, wick_triangles triangles, wick_error *error)
{
    if (!check(&triangles, error)) {
        return false;
    }
    fill(mesh, &triangles);
    return !mesh->tree || wick_mesh_tree_fit(&mesh->tree, &mesh->triangles, &mesh->allocator) ||
           wick_fail_memory(error);
}

wick_mesh *wick_mesh_retain(wick_mesh *mesh)
{
    if (mesh) {
        wick_atomic_add(&mesh->references, 1);
    }
    return mesh;
}

void wick_mesh_release(wick_mesh *mesh)
{
    if (mesh && wick_atomic_add(&mesh->references, -1) == 1) {
        wick_allocator allocator = mesh->allocator;
        wick_mesh_tree_destroy(mesh->tree, &allocator);
        wick_release(&allocator, mesh);
    }
}
