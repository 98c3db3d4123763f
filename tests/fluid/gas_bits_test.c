// The gas solver gives the same bits however it is run.
#include "fluid/gases.h"
#include "support/races.h"

// The gas gives way to its copy if `copied`. Its smoke is wide from the start, so that threads share every pass.
static uint64_t hash_of_fire(const int size[3], int steps, wick_isa isa, const wick_tasks *tasks, bool copied)
{
    wick_gas *gas = make(size[0], size[1], size[2]);
    wick_gas_rules rules = fire(gas, 1.0f / 15);
    rules.shift[0] = 0.7f;
    add_blob(gas, WICK_GAS_SMOKE, (float[]){0.5f * (float)size[0], 0.5f * (float)size[1], 0.5f * (float)size[2]},
             0.4f * (float)size[1], 1);
    for (int i = 0; i < steps; i++) {
        if (i == steps / 2) {
            add_solid_ball(gas, (float[]){15, 9, 6}, 4);
            rules.push = push_around;
        }
        if (i == steps - 2 && copied) {
            wick_gas *copy = wick_gas_create(gas->size, NULL);
            assert_non_null(copy);
            wick_gas_copy(copy, gas);
            wick_gas_destroy(gas, NULL);
            gas = copy;
        }
        feed(gas);
        wick_gas_step(gas, &rules, isa, tasks);
    }
    assert_false(wick_gas_is_empty(gas));
    uint64_t hash = wick_gas_hash(gas, 0);
    wick_gas_destroy(gas, NULL);
    return hash;
}

static void the_bits_are_the_same_on_every_isa_and_in_a_copy(void **state)
{
    (void)state;
    static const int sizes[][3] = {{35, 18, 11}, {32, 16, 8}, {67, 41, 1}};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        uint64_t expected = hash_of_fire(sizes[i], 6, wick_isa_best(), &alone, false);
        for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
            if (wick_isa_supported(isa)) {
                assert_int_equal(hash_of_fire(sizes[i], 6, isa, &alone, true), expected);
            }
        }
    }
}

// Smaller grids than these are not shared out. The last is deep enough to be cut into slabs.
static void the_bits_are_the_same_for_any_thread_count(void **state)
{
    (void)state;
    static const int sizes[][3] = {{70, 130, 12}, {390, 303, 1}, {30, 33, 61}};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        wick_thread_pool *pool = wick_thread_pool_create(3 + (int)i, NULL, NULL);
        assert_non_null(pool);
        const wick_tasks tasks = wick_thread_pool_tasks(pool);
        assert_int_equal(hash_of_fire(sizes[i], 2, wick_isa_best(), &tasks, false),
                         hash_of_fire(sizes[i], 2, wick_isa_best(), &alone, false));
        wick_thread_pool_destroy(pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_are_the_same_on_every_isa_and_in_a_copy),
        cmocka_unit_test(the_bits_are_the_same_for_any_thread_count),
    };
    seek_races_only_in_threaded_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
