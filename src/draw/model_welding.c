// Joins the vertices that are alike, and gives normals to those that have none.
#include <string.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/sort.h"
#include "draw/model.h"

// Corners at one place are compared in pairs, so more than this many are taken in turns.
#define MOST_NEIGHBORS 128

// A corner is a place in a part's indices.
typedef struct welder {
    const wick_part *part;
    float crease;
    wick_vec3 *normals; // Of each corner.
    uint32_t *twins;    // For each corner, the first that is like it.
} welder;

static wick_vec3 place_of(const wick_part *part, size_t corner)
{
    // Adding 0 turns -0 into 0.
    return wick_vec3_add(part->vertices[part->indices[corner]].position, (wick_vec3){0});
}

static wick_vertex vertex_of(const welder *self, size_t corner)
{
    wick_vertex vertex = self->part->vertices[self->part->indices[corner]];
    vertex.normal = self->normals[corner];
    return vertex;
}

static bool are_alike(wick_vertex a, wick_vertex b)
{
    return wick_vec3_equal(a.position, b.position) && wick_vec3_equal(a.normal, b.normal) && a.u == b.u && a.v == b.v &&
           memcmp(a.color, b.color, 3) == 0;
}

static void weld_corners(const welder *self, const wick_sort_item *corners, size_t count)
{
    wick_vec3 faces[MOST_NEIGHBORS];
    float openings[MOST_NEIGHBORS]; // They grow with the corner's angle, so how a face is cut up hardly matters.
    for (size_t i = 0; i < count; i++) {
        size_t corner = corners[i].index, first = corner - corner % 3;
        wick_vec3 here = place_of(self->part, corner);
        wick_vec3 a = wick_vec3_normalize(wick_vec3_subtract(place_of(self->part, first + (corner + 1) % 3), here));
        wick_vec3 b = wick_vec3_normalize(wick_vec3_subtract(place_of(self->part, first + (corner + 2) % 3), here));
        faces[i] = wick_vec3_normalize(wick_vec3_cross(a, b));
        openings[i] = (float)wick_vec3_length(wick_vec3_subtract(a, b));
    }
    for (size_t i = 0; i < count; i++) {
        size_t corner = corners[i].index;
        wick_vec3 normal = self->part->vertices[self->part->indices[corner]].normal;
        bool lacking = wick_vec3_equal(normal, (wick_vec3){0});
        for (size_t j = 0; lacking && j < count; j++) {
            if (wick_vec3_dot(faces[i], faces[j]) >= self->crease) {
                normal = wick_vec3_step(normal, faces[j], openings[j]);
            }
        }
        self->normals[corner] = normal;
        size_t twin = 0;
        while (twin < i && !are_alike(vertex_of(self, corners[twin].index), vertex_of(self, corner))) {
            twin++;
        }
        self->twins[corner] = (uint32_t)corners[twin].index;
    }
}

// Returns how many different vertices there are.
static size_t find_twins(const welder *self, wick_sort_item *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        wick_vec3 place = place_of(self->part, i);
        items[i] = (wick_sort_item){wick_hash_bytes(0, &place, sizeof place), i};
    }
    const wick_sort_item *sorted = wick_sort(items, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && end - first < MOST_NEIGHBORS && sorted[end].key == sorted[first].key) {
            end++;
        }
        weld_corners(self, sorted + first, end - first);
    }
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        different += self->twins[i] == i;
    }
    return different;
}

// The caller releases the two arrays of `to`, even on failure.
static bool weld(const wick_part *from, float crease, wick_part *to, const wick_allocator *allocator)
{
    size_t count = 3 * from->triangle_count;
    wick_sort_item *items = wick_allocate(allocator, count, 2 * sizeof *items + sizeof(wick_vec3));
    uint32_t *indices = wick_allocate(allocator, count, sizeof *indices);
    *to = (wick_part){NULL, 0, indices, from->triangle_count, from->color, from->texture};
    if (items && indices) {
        welder self = {from, crease, (wick_vec3 *)(items + 2 * count), indices};
        wick_vertex *vertices = wick_allocate(allocator, find_twins(&self, items, count), sizeof *vertices);
        for (size_t i = 0; vertices && i < count; i++) {
            if (indices[i] == i) {
                indices[i] = (uint32_t)to->vertex_count;
                vertices[to->vertex_count++] = vertex_of(&self, i);
            } else {
                indices[i] = indices[indices[i]];
            }
        }
        to->vertices = vertices;
    }
    wick_release(allocator, items);
    return to->vertices != NULL;
}

static WICK_NOINLINE wick_model *create(const wick_part *parts, int count, float crease,
                                        const wick_allocator *allocator, wick_error *error)
{
    if (!wick_parts_check(parts, count, error)) {
        return NULL;
    }
    wick_part *welded = wick_allocate_zeroed(allocator, (size_t)count, sizeof *welded);
    bool done = welded != NULL;
    for (int i = 0; done && i < count; i++) {
        done = weld(&parts[i], crease, &welded[i], allocator);
    }
    wick_model *model = done || wick_fail_memory(error) ? wick_model_create(welded, count, allocator, error) : NULL;
    for (int i = 0; welded && i < count; i++) {
        wick_release(allocator, (void *)welded[i].vertices);
        wick_release(allocator, (void *)welded[i].indices);
    }
    wick_release(allocator, welded);
    return model;
}

wick_model *wick_model_create_welded(const wick_part *parts, int count, float crease, const wick_allocator *allocator,
                                     wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    wick_model *model = create(parts, count, crease, allocator, error);
    wick_float_mode_leave(host);
    return model;
}
