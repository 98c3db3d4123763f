#include "mesh/tree.h"

#include "base/memory.h"
#include "base/sort.h"

// A tree whose triangles have moved apart is put in order again once it is this many times as loose.
#define MOST_LOOSENING 2

_Static_assert(sizeof(wick_tree_triangle) >= 2 * sizeof(wick_sort_item) + 3 * sizeof(uint32_t),
               "ordering borrows the triangles' room");

static size_t parents_of(size_t count)
{
    return WICK_MAX((count + WICK_BRANCHES - 1) / WICK_BRANCHES, 1);
}

static wick_mesh_tree *create(size_t capacity, const wick_allocator *allocator)
{
    size_t nodes = 1;
    for (size_t count = parents_of(capacity); count > 1; count = parents_of(count)) {
        nodes += count;
    }
    wick_mesh_tree *tree = wick_allocate_zeroed(allocator, 1, sizeof *tree);
    if (!tree) {
        return NULL;
    }
    tree->capacity = capacity;
    tree->levels[0] = wick_allocate(allocator, nodes, sizeof(wick_tree_node));
    tree->triangles = wick_allocate(allocator, capacity + 1, sizeof *tree->triangles);
    tree->numbers = wick_allocate(allocator, capacity + 1, sizeof *tree->numbers);
    float side = (float)(tree->occupancy.side = wick_occupancy_side(capacity));
    tree->occupancy.columns = wick_allocate(allocator, (size_t)wick_occupancy_level(side, 1) + 1, sizeof(uint32_t));
    if (!tree->occupancy.columns || !tree->levels[0] || !tree->triangles || !tree->numbers) {
        wick_mesh_tree_destroy(tree, allocator);
        return NULL;
    }
    return tree;
}

// Three times the triangle's center, on one axis.
static float center_of(const wick_triangles *mesh, size_t triangle, int axis)
{
    const uint32_t *corners = mesh->indices + 3 * triangle;
    wick_vec3 sum = wick_vec3_add(wick_vec3_add(mesh->positions[corners[0]], mesh->positions[corners[1]]),
                                  mesh->positions[corners[2]]);
    const float axes[3] = {sum.x, sum.y, sum.z};
    return axes[axis];
}

typedef struct ordering {
    const wick_triangles *mesh;
    uint32_t *lists[3]; // The triangles, sorted on each axis within each part.
    uint32_t *spare;
    bool *goes_first;
} ordering;

// Cuts a part across its longest axis, so that `middle` starts the second half.
static void cut(const ordering *self, size_t first, size_t middle, size_t end)
{
    int longest = 0;
    float lengths[3];
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t *list = self->lists[axis];
        lengths[axis] = center_of(self->mesh, list[end - 1], axis) - center_of(self->mesh, list[first], axis);
        longest = lengths[axis] > lengths[longest] ? axis : longest;
    }
    for (size_t i = first; i < end; i++) {
        self->goes_first[self->lists[longest][i]] = i < middle;
    }
    for (int other = 1; other < 3; other++) {
        uint32_t *list = self->lists[(longest + other) % 3];
        size_t early = first, late = 0;
        for (size_t i = first; i < end; i++) {
            uint32_t triangle = list[i];
            list[early] = self->spare[late] = triangle;
            early += self->goes_first[triangle];
            late += !self->goes_first[triangle];
        }
        memcpy(list + middle, self->spare, late * sizeof *list);
    }
}

// Puts neighbors together, in runs of each power of two.
static void put_in_order(wick_mesh_tree *tree, const wick_triangles *mesh)
{
    size_t count = tree->count = mesh->triangle_count;
    wick_sort_item *items = (wick_sort_item *)tree->triangles;
    uint32_t *lists = (uint32_t *)(items + 2 * count), *spare = (uint32_t *)items;
    ordering self = {mesh, {lists, lists + count, lists + 2 * count}, spare, (bool *)(spare + count)};
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t bits = wick_vf_bits(center_of(mesh, i, axis));
            items[i] = (wick_sort_item){bits >> 31 ? ~bits : bits | 0x80000000U, i};
        }
        const wick_sort_item *sorted = wick_sort(items, count);
        for (size_t i = 0; i < count; i++) {
            self.lists[axis][i] = (uint32_t)sorted[i].index;
        }
    }
    size_t half = WICK_BRANCHES;
    while (2 * half < count) {
        half *= 2;
    }
    for (; half >= WICK_BRANCHES; half /= 2) {
        for (size_t first = 0; first + half < count; first += 2 * half) {
            cut(&self, first, first + half, WICK_MIN(first + 2 * half, count));
        }
    }
    memcpy(tree->numbers, lists, count * sizeof *lists);
}

static void set_child(wick_tree_node *level, size_t child, wick_box box)
{
    const wick_vec3 sides[2] = {box.low, box.high};
    for (int side = 0; side < 2; side++) {
        float(*axes)[WICK_BRANCHES] = level[child / WICK_BRANCHES].sides[side];
        axes[0][child % WICK_BRANCHES] = sides[side].x;
        axes[1][child % WICK_BRANCHES] = sides[side].y;
        axes[2][child % WICK_BRANCHES] = sides[side].z;
    }
}

static wick_box box_around(const wick_tree_node *node)
{
    wick_box box = WICK_EMPTY_BOX;
    const float(*low)[WICK_BRANCHES] = node->sides[0], (*high)[WICK_BRANCHES] = node->sides[1];
    for (int k = 0; k < WICK_BRANCHES; k++) {
        box = wick_box_union(box, (wick_box){{low[0][k], low[1][k], low[2][k]}, {high[0][k], high[1][k], high[2][k]}});
    }
    return box;
}

static double girth(wick_box box)
{
    return (double)(box.high.x - box.low.x) + (box.high.y - box.low.y) + (box.high.z - box.low.z);
}

// In doubles, so that a sliver's is true as well.
static wick_vec3 normal_of(const wick_vec3 corners[3])
{
    wick_vec3 a = corners[0], b = corners[1], c = corners[2];
    double ux = (double)b.x - a.x, uy = (double)b.y - a.y, uz = (double)b.z - a.z;
    double vx = (double)c.x - a.x, vy = (double)c.y - a.y, vz = (double)c.z - a.z;
    double x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
    double length = sqrt(x * x + y * y + z * z), factor = length > 0 ? 1 / length : 0;
    return (wick_vec3){(float)(x * factor), (float)(y * factor), (float)(z * factor)};
}

// Returns its looseness: the size of the lowest nodes, over that of their triangles.
static double refit(wick_mesh_tree *tree, const wick_triangles *mesh)
{
    double triangles = 0, nodes = 0;
    for (size_t i = 0; i < tree->count; i++) {
        wick_tree_triangle *triangle = &tree->triangles[i];
        wick_box box = WICK_EMPTY_BOX;
        for (int k = 0; k < 3; k++) {
            wick_vec3 corner = triangle->corners[k] = mesh->positions[mesh->indices[3 * (size_t)tree->numbers[i] + k]];
            box = wick_box_union(box, (wick_box){corner, corner});
        }
        triangle->normal = normal_of(triangle->corners);
        set_child(tree->levels[0], i, box);
        triangles += girth(box);
    }
    tree->depth = 1;
    for (size_t children = tree->count;; children = parents_of(children), tree->depth++) {
        wick_tree_node *level = tree->levels[tree->depth - 1];
        size_t count = parents_of(children);
        for (size_t i = children; i < count * WICK_BRANCHES; i++) {
            set_child(level, i, WICK_EMPTY_BOX);
        }
        if (count == 1) {
            tree->bounds = box_around(level);
            return triangles > 0 ? nodes / triangles : 0;
        }
        tree->levels[tree->depth] = level + count;
        for (size_t i = 0; i < count; i++) {
            wick_box box = box_around(&level[i]);
            set_child(level + count, i, box);
            nodes += tree->depth == 1 ? girth(box) : 0;
        }
    }
}

bool wick_mesh_tree_fit(wick_mesh_tree **tree, const wick_triangles *triangles, const wick_allocator *allocator)
{
    wick_mesh_tree *fitted = *tree;
    size_t count = triangles->triangle_count;
    if (fitted && fitted->count == count && refit(fitted, triangles) <= MOST_LOOSENING * fitted->looseness) {
        fitted->occupancy.valid = false;
        return true;
    }
    if (!fitted || fitted->capacity < count) {
        fitted = create(fitted ? count + count / 2 : count, allocator);
        if (!fitted) {
            return false;
        }
        wick_mesh_tree_destroy(*tree, allocator);
        *tree = fitted;
    }
    put_in_order(fitted, triangles);
    fitted->looseness = refit(fitted, triangles);
    wick_occupancy_fill(&fitted->occupancy, fitted->triangles, count, fitted->bounds);
    return true;
}

void wick_mesh_tree_destroy(wick_mesh_tree *tree, const wick_allocator *allocator)
{
    if (tree) {
        wick_release(allocator, tree->levels[0]);
        wick_release(allocator, tree->triangles);
        wick_release(allocator, tree->numbers);
        wick_release(allocator, tree->occupancy.columns);
        wick_release(allocator, tree);
    }
}
