// The commands that write text: dump, bench, schema and convert.
#include "cli/harness.h"

#include <inttypes.h>

#define HEADER "layer,id,x,y,z,vx,vy,vz,age,life,size,r,g,b,a\n"

static void dump_shows_exactly_the_time_asked_for(void **state)
{
    (void)state;
    write_file("dot.json", "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"name\": \"dot\", \"life\": 4,"
                           "\"speed\": 2, \"size\": 0.1, \"bursts\": [{\"time\": 0, \"count\": 1}]}]}");
    succeeds("dump", "dot.json", "--time", "1.2345");
    file csv = read_file("out");
    assert_memory_equal(csv.data, HEADER "dot,0,", strlen(HEADER "dot,0,"));
    assert_contains(csv.data, ",0.100000001,");
    char *cell = csv.data + strlen(HEADER "dot,0");
    const double expected[] = {0, 2.469, 0, 0, 2, 0, 1.2345, 4, 0.1, 1, 1, 1, 1};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_near(strtod(cell + 1, &cell), expected[i], 1e-5);
    }
    assert_string_equal(cell, "\n");
    free(csv.data);

    succeeds("dump", "dot.json", "--time", "5", "--layer", "dot");
    assert_int_equal(file_size("out"), strlen(HEADER));
}

static void layer_names_stay_text_in_csv(void **state)
{
    (void)state;
    succeeds("dump", "spray.json", "--time", "0.1", "--set", "main.name=\"a, \\\"b\\\" %s\"");
    assert_true(file_contains("out", "\n\"a, \"\"b\"\" %s\",0,"));
    succeeds("dump", "spray.json", "--time", "0.1", "--set", "main.name=\"@SUM(1)\"");
    assert_true(file_contains("out", "\n'@SUM(1),0,"));
}

static void the_hash_is_the_library_s_however_it_is_reached(void **state)
{
    (void)state;
    wick_effect *effect = wick_effect_load("spray.json", NULL, NULL);
    wick_world *world = wick_world_create(NULL, NULL);
    assert_true(effect && world && wick_spawn(world, effect, NULL, NULL));
    wick_world_advance(world, 2.51);
    char line[32];
    (void)snprintf(line, sizeof line, "%016" PRIx64 "\n", wick_world_hash(world));
    write_file("expected", line);
    wick_world_destroy(world);
    wick_effect_destroy(effect);

    const char *const ways[][2] = {{"--seed", "0"},  {"--fps", "30"},    {"--fps", "144"},   {"--fps", "29.97"},
                                   {"--fps", "0.5"}, {"--threads", "5"}, {"--isa", "scalar"}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        succeeds("dump", "spray.json", "--time", "2.51", "--hash", ways[i][0], ways[i][1]);
        assert_true(files_match("out", "expected"));
    }
    succeeds("dump", "spray.json", "--time", "2.51", "--hash", "--seed", "1");
    assert_false(files_match("out", "expected"));
}

static double result(const char *key)
{
    file json = read_file("out");
    const char *found = strstr(json.data, key);
    assert_non_null(found);
    double value = strtod(found + strlen(key) + strlen("\": "), NULL);
    free(json.data);
    return value;
}

static void bench_waits_for_the_steady_state(void **state)
{
    (void)state;
    succeeds("bench", "spray.json", "--json", "--size", "32x32", "--frames", "4", "--isa", "scalar", "--set",
             "main.start=20", "--set", "main.life=12", "--set", "main.rate=10", "--instances", "3");
    assert_true(file_contains("out", "{\"isa\": \"scalar\", \"threads\": 1,"));
    assert_near(result("particles"), 3 * 120, 3);
    assert_true(result("update_ns") > 0 && result("draw_list_ns") > 0 && result("render_ns") > 0);
}

static void bench_catches_a_one_shot_alive(void **state)
{
    (void)state;
    succeeds("bench", "spray.json", "--json", "--size", "32x32", "--set", "main.rate=0", "--set",
             "main.bursts=[{\"time\": 1, \"count\": 50}]");
    assert_near(result("particles"), 50, 1);
}

static void schema_prints_the_library_s(void **state)
{
    (void)state;
    char *schema = wick_schema_json(NULL);
    assert_non_null(schema);
    write_file("expected", schema);
    wick_json_destroy(schema);
    succeeds("schema");
    assert_true(files_match("out", "expected"));
}

static void a_converted_effect_plays_the_same(void **state)
{
    (void)state;
    succeeds("convert", "campfire", "--set", "flames.rate=500", "-o", "fire.json");
    succeeds("dump", "campfire", "--set", "flames.rate=500", "--hash");
    keep_output("expected");
    succeeds("dump", "fire.json", "--hash");
    assert_true(files_match("out", "expected"));
    succeeds("convert", "fire.json", "-o", "-");
    assert_true(files_match("out", "fire.json"));
}

static void convert_brings_the_images_along(void **state)
{
    (void)state;
    assert_true(mkdir("from", 0700) == 0 && mkdir("to", 0700) == 0);
    succeeds("render", "spray.json", "--size", "16x12", "--background", "transparent", "-o", "from/puff.png");
    write_file("from/spray.json", SPRAY);
    succeeds("convert", "from/spray.json", "--set", "main.texture=puff.png", "-o", "from/puffs.json");
    assert_true(file_contains("from/puffs.json", "\"puff.png\""));
    succeeds("render", "from/puffs.json", "--size", "48x48", "-o", "expected.png");

    write_file("to/puff.png", "someone else's");
    succeeds("convert", "from/puffs.json", "-o", "to/copy.json");
    assert_true(file_contains("to/puff.png", "someone else's"));
    assert_int_equal(unlink("from/puff.png"), 0);
    succeeds("render", "to/copy.json", "--size", "48x48", "-o", "actual.png");
    assert_true(files_match("actual.png", "expected.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(dump_shows_exactly_the_time_asked_for),
        cli_test(layer_names_stay_text_in_csv),
        cli_test(the_hash_is_the_library_s_however_it_is_reached),
        cli_test(bench_waits_for_the_steady_state),
        cli_test(bench_catches_a_one_shot_alive),
        cli_test(schema_prints_the_library_s),
        cli_test(a_converted_effect_plays_the_same),
        cli_test(convert_brings_the_images_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
