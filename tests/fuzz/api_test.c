// The API fuzzer's calls, from seeded random bytes, with any compiler.
//
//     fuzz_api_test [FIRST_SEED [COUNT]]
#include "fuzz/api_calls.h"
#include "support/sanitized.h"

static unsigned long first_seed, seed_count = IS_SANITIZED ? 50 : 150;

TEST(random_calls_break_no_promise)
{
    static api_host host;
    api_host_start(&host);
    for (unsigned long seed = first_seed; seed < first_seed + seed_count; seed++) {
        uint8_t bytes[400];
        for (size_t i = 0; i < sizeof bytes; i++) {
            uint64_t bits = wick_hash_add(wick_hash_add(0, seed), i);
            // In every other run more bytes are high, which makes more numbers awkward.
            bytes[i] = (uint8_t)(bits | (seed % 2 && bits >> 61 == 0 ? 0xe0 : 0));
        }
        TRACE(&host, "seed %lu\n", seed);
        api_host_run(&host, bytes, sizeof bytes);
    }
    api_host_end(&host);
    assert_int_equal(host.memory.live_bytes, 0);
}

// Random bytes seldom make several numbers extreme at once.
static void send_far(api_host *host, int sample, float units_per_meter, float scale, float distance)
{
    TRACE(host, "sample %d, %g units in a meter, scale %g, distance %g\n", sample, units_per_meter, scale, distance);
    wick_world_def def = wick_default_world_def();
    def.space.units_per_meter = units_per_meter;
    def.max_particles = 100;
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.position.x = -distance;
    spawn.scale = scale;
    spawn.events = WICK_EVENT_BIRTH | WICK_EVENT_COLLISION;
    host->world = wick_world_create(&def, NULL);
    wick_id id = wick_spawn(host->world, host->samples[sample], &spawn, NULL);
    wick_id ball = wick_add_collider(host->world, wick_text("sphere"), &spawn, NULL);
    for (int step = 0; step < 4; step++) {
        (step % 2 ? wick_move : wick_teleport)(host->world, step < 3 ? id : ball,
                                               (wick_vec3){step % 2 ? distance : -distance, 0, 0});
        wick_scale(host->world, id, step == 2 ? 1 / scale : scale);
        wick_world_update(host->world, 0.025);
        check_events(host);
        check_list(host, wick_view_draw(host->view, host->world, NULL));
        REQUIRE(host, wick_visit_particles(host->world, id, NULL, check_particle, host, NULL));
    }
    wick_world_destroy(host->world);
}

TEST(the_farthest_places_at_the_most_extreme_scales_stay_finite)
{
    static api_host host;
    api_host_start(&host);
    host.view = wick_view_create(NULL, NULL);
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        for (int choice = 0; choice < 8; choice++) {
            send_far(&host, sample, choice & 1 ? 1e6f : 1e-6f, choice & 2 ? 1e6f : 1e-6f, choice & 4 ? FLT_MAX : 1e9f);
        }
    }
    wick_view_destroy(host.view);
    api_host_end(&host);
}

int main(int count, char **arguments)
{
    first_seed = count > 1 ? strtoul(arguments[1], NULL, 10) : first_seed;
    seed_count = count > 2 ? strtoul(arguments[2], NULL, 10) : seed_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_break_no_promise),
        cmocka_unit_test(the_farthest_places_at_the_most_extreme_scales_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
