#include "base/vec3.h"
#include "mesh/mesh.h"
#include "support/test.h"

static size_t count_edge(const wick_triangles *triangles, uint32_t from, uint32_t to)
{
    size_t count = 0;
    for (size_t i = 0; i < 3 * triangles->triangle_count; i++) {
        count += triangles->indices[i] == from && triangles->indices[i % 3 == 2 ? i - 2 : i + 1] == to;
    }
    return count;
}

static void stock_meshes_are_closed_and_wound_outward(void **state)
{
    (void)state;
    for (int index = 0; wick_stock_mesh_names[index]; index++) {
        wick_mesh *mesh = wick_mesh_create_stock(index, false, NULL, NULL);
        assert_non_null(mesh);
        const wick_triangles *triangles = &mesh->triangles;
        double volume = 0;
        for (size_t i = 0; i < 3 * triangles->triangle_count; i += 3) {
            const uint32_t *corners = triangles->indices + i;
            const wick_vec3 *p = triangles->positions;
            volume += wick_vec3_dot(p[corners[0]], wick_vec3_cross(p[corners[1]], p[corners[2]])) / 6;
            for (int k = 0; k < 3; k++) {
                assert_int_equal(count_edge(triangles, corners[(k + 1) % 3], corners[k]), 1);
            }
        }
        assert_true(volume > 0.01);
        assert_near(mesh->extent, 1, 0.1);
        wick_mesh_release(mesh);
    }
}

static void every_ticket_goes_to_its_owner_and_none_to_the_weightless(void **state)
{
    (void)state;
    enum {
        COUNT = 1000
    };
    int32_t *words = calloc(wick_odds_words(COUNT), sizeof *words);
    assert_non_null(words);
    wick_odds odds = wick_odds_in(words, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        wick_odds_weigh(&odds, i, i % 3 == 0 ? 0 : i == 500 ? 1e5f : (float)(i % 7 + 1));
    }
    wick_odds_deal(&odds, COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(odds.starts[i + 1] > odds.starts[i], i % 3 != 0);
        float within;
        if (i % 3 != 0) {
            assert_int_equal(wick_odds_pick(&odds, (uint32_t)odds.starts[i] << 2, &within), i);
            assert_int_equal(wick_odds_pick(&odds, ((uint32_t)odds.starts[i + 1] << 2) - 1, &within), i);
        }
    }
    free(words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stock_meshes_are_closed_and_wound_outward),
        cmocka_unit_test(every_ticket_goes_to_its_owner_and_none_to_the_weightless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
