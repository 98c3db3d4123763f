// The API fuzzer's calls, from seeded random bytes, with any compiler.
//
//     fuzz_api_test [FIRST_SEED [COUNT]]
#include "fuzz/api_calls.h"

static unsigned long first_seed, seed_count = 150;

TEST(random_calls_break_no_promise)
{
    static api_host host;
    api_host_start(&host);
    for (unsigned long seed = first_seed; seed < first_seed + seed_count; seed++) {
        uint8_t bytes[400];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)wick_hash_add(wick_hash_add(0, seed), i);
        }
        TRACE(&host, "seed %lu\n", seed);
        api_host_run(&host, bytes, sizeof bytes);
    }
    api_host_end(&host);
    assert_int_equal(host.memory.live_bytes, 0);
}

int main(int count, char **arguments)
{
    first_seed = count > 1 ? strtoul(arguments[1], NULL, 10) : first_seed;
    seed_count = count > 2 ? strtoul(arguments[2], NULL, 10) : seed_count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_break_no_promise)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
