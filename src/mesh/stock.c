// The stock meshes. Each is a stack of rings, joined by quads.
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/vec3.h"
#include "mesh/mesh.h"

typedef struct recipe {
    int rings, segments;
    bool loops; // The last ring joins the first.
    // Seen from outside, with the rings going up, the segments go left.
    wick_vec3 (*point)(const struct recipe *self, int ring, int segment);
} recipe;

static float turns_at(const recipe *self, int segment)
{
    return (float)segment / (float)self->segments;
}

static wick_vec3 around_y(float radius, float height, float turns)
{
    return (wick_vec3){radius * wick_cos(turns), height, radius * wick_sin(turns)};
}

static bool is_pole(const recipe *self, int ring)
{
    return !self->loops && (ring == 0 || ring == self->rings - 1);
}

static wick_vec3 cube(const recipe *self, int ring, int segment)
{
    float half = is_pole(self, ring) ? 0 : 0.5f;
    return (wick_vec3){segment == 0 || segment == 3 ? half : -half, ring < 2 ? -0.5f : 0.5f,
                       segment < 2 ? half : -half};
}

static wick_vec3 sphere(const recipe *self, int ring, int segment)
{
    float from_pole = 0.5f * (float)ring / (float)(self->rings - 1);
    return around_y(0.5f * wick_sin(from_pole), -0.5f * wick_cos(from_pole), turns_at(self, segment));
}

// With three rings, this is a cone.
static wick_vec3 cylinder(const recipe *self, int ring, int segment)
{
    return around_y(is_pole(self, ring) ? 0 : 0.5f, ring < 2 ? -0.5f : 0.5f, turns_at(self, segment));
}

static wick_vec3 torus(const recipe *self, int ring, int segment)
{
    float around = (float)ring / (float)self->rings;
    return around_y(0.35f + 0.15f * wick_cos(around), 0.15f * wick_sin(around), turns_at(self, segment));
}

static wick_vec3 star(const recipe *self, int ring, int segment)
{
    float rim = segment % 2 ? 0.2f : 0.5f;
    wick_vec3 lying = around_y(is_pole(self, ring) ? 0 : rim, 0.12f * (float)(ring - 1), turns_at(self, segment));
    return (wick_vec3){lying.z, lying.x, lying.y};
}

static wick_vec3 trefoil(float t)
{
    wick_vec3 point = {wick_sin(t) + 2 * wick_sin(2 * t), wick_cos(t) - 2 * wick_cos(2 * t), -wick_sin(3 * t)};
    return wick_vec3_scale(point, 0.15f);
}

static wick_vec3 knot(const recipe *self, int ring, int segment)
{
    float step = 1.0f / (float)self->rings, t = (float)ring * step;
    wick_vec3 along = wick_vec3_normalize(wick_vec3_subtract(trefoil(t + step), trefoil(t - step)));
    wick_vec3 side = wick_vec3_normalize((wick_vec3){along.y, -along.x, 0});
    wick_vec3 across = around_y(0.05f, 0, turns_at(self, segment));
    return wick_vec3_step(wick_vec3_step(trefoil(t), side, across.x), wick_vec3_cross(side, along), across.z);
}

const char *const wick_stock_mesh_names[] = {"cube", "sphere", "cylinder", "cone", "torus", "star", "knot", NULL};

static const recipe recipes[] = {
    {4, 4, false, cube},   {25, 48, false, sphere}, {4, 48, false, cylinder}, {3, 48, false, cylinder},
    {24, 48, true, torus}, {3, 10, false, star},    {128, 12, true, knot},
};

void wick_stock_mesh_size(int index, int *rings, int *segments)
{
    *rings = recipes[index].rings + recipes[index].loops;
    *segments = recipes[index].segments;
}

wick_vec3 wick_stock_mesh_point(int index, int ring, int segment)
{
    const recipe *self = &recipes[index];
    return self->point(self, ring % self->rings, segment % self->segments);
}

static uint32_t index_of(const recipe *self, int ring, int segment)
{
    return (uint32_t)(ring % self->rings * self->segments + (is_pole(self, ring) ? 0 : segment % self->segments));
}

// Returns the count of triangles. At a pole, one of a quad's two has no area.
static size_t join_rings(const recipe *self, uint32_t *indices)
{
    size_t count = 0;
    for (int ring = 0; ring < self->rings - !self->loops; ring++) {
        for (int segment = 0; segment < self->segments; segment++) {
            uint32_t a = index_of(self, ring, segment), b = index_of(self, ring + 1, segment);
            uint32_t c = index_of(self, ring + 1, segment + 1), d = index_of(self, ring, segment + 1);
            if (b != c) {
                memcpy(indices + 3 * count++, (uint32_t[]){a, b, c}, 3 * sizeof *indices);
            }
            if (a != d) {
                memcpy(indices + 3 * count++, (uint32_t[]){a, c, d}, 3 * sizeof *indices);
            }
        }
    }
    return count;
}

wick_mesh *wick_mesh_create_stock(int index, bool collides, const wick_allocator *allocator, wick_error *error)
{
    const recipe *self = &recipes[index];
    int count = self->rings * self->segments;
    wick_vec3 *positions = wick_allocate(allocator, (size_t)count, sizeof *positions + 6 * sizeof(uint32_t));
    if (!positions) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        positions[i] = self->point(self, i / self->segments, i % self->segments);
    }
    uint32_t *indices = (uint32_t *)(positions + count);
    wick_triangles triangles = {positions, (size_t)count, indices, join_rings(self, indices)};
    wick_mesh *mesh = wick_mesh_create(triangles, collides, allocator, error);
    wick_release(allocator, positions);
    return mesh;
}
