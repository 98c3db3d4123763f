#include "support/test.h"

#include <wick/io.h>
#include <wick/wick.h>

#include "base/hash.h"

#define FIRE                                                                                                           \
    "{\"wick\": 1, \"layers\": [{\"type\": \"heat\", \"name\": \"main\", \"width\": 70, \"height\": 30, "              \
    "\"step_rate\": 60, \"sources\": [{\"edge\": \"bottom\"}]}]}"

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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(lists_keep_their_cells_whatever_happens_to_the_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
