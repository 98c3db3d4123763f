#include "base/lanes_vec3.h"
#include "base/random.h"
#include "mesh/tree.h"
#include "support/allocator.h"
#include "support/test.h"

#define MOST 5000

typedef struct soup {
    wick_vec3 positions[3 * MOST];
    uint32_t indices[3 * MOST];
} soup;

// Small triangles all over a unit cube.
static wick_triangles scatter(soup *self, size_t count, uint32_t seed)
{
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t key = seed * 1000003 + i / 3 * 3;
        wick_vec3 center = {wick_fraction(wick_scramble(key)), wick_fraction(wick_scramble(key + 1)),
                            wick_fraction(wick_scramble(key + 2))};
        self->positions[i] = wick_vec3_step(center, (wick_vec3){i % 3 == 0, i % 3 == 1, i % 3 == 2}, 0.01f);
        self->indices[i] = i;
    }
    return (wick_triangles){self->positions, 3 * count, self->indices, count};
}

static bool child_holds(const wick_tree_node *level, size_t child, wick_vec3 point)
{
    const float axes[3] = {point.x, point.y, point.z};
    const wick_tree_node *node = &level[child / WICK_BRANCHES];
    bool holds = true;
    for (int axis = 0; axis < 3; axis++) {
        holds &= node->sides[0][axis][child % WICK_BRANCHES] <= axes[axis] &&
                 axes[axis] <= node->sides[1][axis][child % WICK_BRANCHES];
    }
    return holds;
}

// Each triangle is there once, within all the boxes above it, and the boxes are tight enough to be of use.
static void assert_fits(const wick_mesh_tree *tree, const wick_triangles *mesh)
{
    bool seen[MOST] = {0};
    size_t around_center = 0;
    assert_int_equal(tree->count, mesh->triangle_count);
    for (size_t i = 0; i < tree->count; i++) {
        assert_false(seen[tree->numbers[i]]);
        seen[tree->numbers[i]] = true;
        for (size_t k = 0; k < 3; k++) {
            wick_vec3 corner = mesh->positions[3 * (size_t)tree->numbers[i] + k];
            assert_true(wick_vec3_equal(corner, tree->triangles[i].corners[k]));
            for (int level = 0; level < tree->depth; level++) {
                assert_true(child_holds(tree->levels[level], i >> 4 * level, corner));
            }
        }
        around_center +=
            tree->depth > 1 && child_holds(tree->levels[1], i / WICK_BRANCHES, (wick_vec3){0.4f, 0.4f, 0.4f});
    }
    assert_true(tree->count <= (size_t)1 << 4 * tree->depth);
    assert_true(around_center <= 8 * (size_t)WICK_BRANCHES);
}

static void a_tree_fits_any_triangles_and_keeps_its_room(void **state)
{
    (void)state;
    static soup room;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_mesh_tree *tree = NULL;
    const size_t counts[] = {1, 16, 17, 256, 257, MOST, MOST, 4097, 3, MOST};
    size_t calls = 0;
    for (uint32_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        wick_triangles mesh = scatter(&room, counts[i], i);
        assert_true(wick_mesh_tree_fit(&tree, &mesh, &allocator));
        assert_fits(tree, &mesh);
        calls = i <= 5 ? counter.calls : calls;
    }
    assert_int_equal(counter.calls, calls);
    wick_mesh_tree_destroy(tree, &allocator);
    assert_int_equal(counter.live_bytes, 0);
}

static wick_vf3 random_place(uint32_t key, float size)
{
    return (wick_vf3){(wick_fraction(wick_scramble(3 * key)) - 0.5f) * size,
                      (wick_fraction(wick_scramble(3 * key + 1)) - 0.5f) * size,
                      (wick_fraction(wick_scramble(3 * key + 2)) - 0.5f) * size};
}

// Triangles of all sizes and slopes, in a box that is flat on each axis in turn, and paths of all lengths.
static void the_occupancy_misses_no_triangle_and_clears_most_space(void **state)
{
    (void)state;
    static soup room;
    for (uint32_t trial = 0; trial < 24; trial++) {
        wick_triangles mesh = scatter(&room, 40, trial);
        for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++) {
            wick_vf3 step = random_place(1000 * trial + i, trial < 12 ? 0.05f : 1);
            wick_vec3 place = wick_vec3_add(room.positions[i], (wick_vec3){step.x, step.y, step.z});
            float flat = trial % 4 == 3 ? 0 : 0.3f;
            room.positions[i] =
                (wick_vec3){place.x * (trial % 3 == 0 ? flat : 1), place.y * (trial % 3 == 1 ? flat : 2),
                            place.z * (trial % 3 == 2 ? flat : 3)};
        }
        wick_mesh_tree *tree = NULL;
        assert_true(wick_mesh_tree_fit(&tree, &mesh, NULL));
        assert_true(tree->occupancy.valid);
        int clear = 0;
        for (uint32_t i = 0; i < 4000; i++) {
            const wick_vec3 *corners = room.positions + (size_t)3 * (i % 40);
            wick_vf3 shares = random_place(i, 1), way = random_place(i + 5000, 8.0f / (float)(1 << i % 13));
            wick_vf3 edge = wick_vf3_step(wick_vf3_all(corners[0]),
                                          wick_vf3_all(wick_vec3_subtract(corners[1], corners[0])), shares.x + 0.5f);
            wick_vf3 on = wick_vf3_step(edge, wick_vf3_subtract(wick_vf3_all(corners[2]), edge), shares.y + 0.5f);
            assert_true(wick_occupancy_near(&tree->occupancy, wick_vf3_step(on, way, shares.z - 0.5f),
                                            wick_vf3_step(on, way, shares.z + 0.5f), 1e-5f));
            wick_vf3 anywhere = wick_vf3_add(shares, (wick_vf3){0.5f, 0.5f, 0.5f});
            clear += !wick_occupancy_near(&tree->occupancy, anywhere, anywhere, 1e-5f);
        }
        assert_true(trial >= 12 || clear > 3600);
        wick_mesh_tree_destroy(tree, NULL);
    }
}

static void without_memory_a_tree_stays_as_it_was(void **state)
{
    (void)state;
    static soup rooms[2];
    wick_triangles small = scatter(&rooms[0], 40, 1), large = scatter(&rooms[1], 400, 2);
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    wick_mesh_tree *tree = NULL;
    assert_true(wick_mesh_tree_fit(&tree, &small, &allocator));
    for (size_t i = 1, calls = counter.calls; i <= calls; i++) {
        counter.fail_at = counter.calls + i;
        assert_false(wick_mesh_tree_fit(&tree, &large, &allocator));
        assert_fits(tree, &small);
    }
    wick_mesh_tree_destroy(tree, &allocator);
    assert_int_equal(counter.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_fits_any_triangles_and_keeps_its_room),
        cmocka_unit_test(the_occupancy_misses_no_triangle_and_clears_most_space),
        cmocka_unit_test(without_memory_a_tree_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
