#include "support/test.h"

#include <wick/io.h>
#include <wick/wick.h>

#include "base/hash.h"

#define FIRE_WITH(more)                                                                                                \
    "{\"wick\": 1, \"layers\": [{\"type\": \"heat\", \"name\": \"main\", \"width\": 70, \"height\": 30, "              \
    "\"step_rate\": 60, \"flame_height\": 0.3, \"sources\": [{\"edge\": \"bottom\"}" more "]}]}"
#define FIRE FIRE_WITH("")

static uint64_t hash_rows(const uint8_t *cells, ptrdiff_t pitch)
{
    uint64_t hash = 0;
    for (int y = 0; y < 30; y++) {
        for (int x = 0; x < 70; x++) {
            hash = wick_hash_add(hash, cells[y * pitch + x]);
        }
    }
    return hash;
}

static void lists_keep_their_cells_whatever_happens_to_the_world(void **state)
{
    (void)state;
    wick_effect *effect = wick_effect_load_memory(FIRE, strlen(FIRE), NULL, NULL);
    wick_world *world = wick_world_create(NULL, NULL), *undrawn = wick_world_create(NULL, NULL);
    wick_id id = wick_spawn(world, effect, NULL, NULL);
    assert_true(id && wick_world_copy(undrawn, world, NULL));
    wick_view *views[3] = {wick_view_create(NULL, NULL), wick_view_create(NULL, NULL), wick_view_create(NULL, NULL)};
    const wick_grid *grids[3] = {0};
    uint64_t hashes[3] = {0};
    for (uint64_t turn = 0; turn <= 400; turn++) {
        uint64_t action = wick_hash_add(7, turn) % 6;
        if (turn == 400) {
            wick_world_destroy(world);
        } else if (action < 3) {
            wick_heat_cells heat;
            assert_true(wick_read_heat(undrawn, id, "main", &heat, NULL));
            grids[action] = wick_view_draw(views[action], world, NULL)->batches[0].grid;
            hashes[action] = hash_rows(heat.cells, heat.pitch);
        } else if (action == 3) {
            wick_brush brush = {(float)(turn % 70), 9, 4, 1, false, 0, 0};
            assert_true(wick_paint(world, id, "main", brush, NULL) && wick_paint(undrawn, id, "main", brush, NULL));
        } else {
            wick_world_update(undrawn, (double)(turn % 4) / 60);
            if (action == 4) {
                wick_world_update(world, (double)(turn % 4) / 60);
            } else {
                assert_true(wick_world_copy(world, undrawn, NULL));
            }
        }
        for (int i = 0; i < 3; i++) {
            assert_true(!grids[i] || hash_rows(grids[i]->cells, grids[i]->pitch) == hashes[i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        wick_view_destroy(views[i]);
    }
    wick_world_destroy(undrawn);
    wick_effect_destroy(effect);
}

static void leaving_cold_rows_out_changes_nothing(void **state)
{
    (void)state;
    // A source at the top, though it gives no heat, has every row worked out.
    const char *const files[2] = {FIRE, FIRE_WITH(", {\"edge\": \"top\", \"heat\": 0}")};
    uint64_t hashes[2] = {0};
    for (int i = 0; i < 2; i++) {
        wick_effect *effect = wick_effect_load_memory(files[i], strlen(files[i]), NULL, NULL);
        wick_world *world = wick_world_create(NULL, NULL), *saved = wick_world_create(NULL, NULL);
        wick_view *view = wick_view_create(NULL, NULL);
        wick_id id = wick_spawn(world, effect, NULL, NULL);
        assert_true(id && wick_world_copy(saved, world, NULL));
        for (uint64_t turn = 0; turn < 2000; turn++) {
            uint64_t action = wick_hash_add(3, turn) % 24;
            if (action == 0) {
                wick_brush brush = {(float)(turn % 70), (float)(turn % 23), 3, 1, false, 0, 0};
                assert_true(wick_paint(world, id, "main", brush, NULL));
            } else if (action < 3) {
                assert_true(action == 1 ? wick_world_copy(saved, world, NULL) : wick_world_copy(world, saved, NULL));
            } else if (action < 8) {
                const wick_grid *grid = wick_view_draw(view, world, NULL)->batches[0].grid;
                hashes[i] = wick_hash_add(hashes[i], hash_rows(grid->cells, grid->pitch));
            } else {
                wick_world_update(world, 1.0 / 60);
            }
        }
        wick_view_destroy(view);
        wick_world_destroy(saved);
        wick_world_destroy(world);
        wick_effect_destroy(effect);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_keep_their_cells_whatever_happens_to_the_world),
        cmocka_unit_test(leaving_cold_rows_out_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
