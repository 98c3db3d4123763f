#include "cli/harness.h"

static void help_shows_examples_for_every_command(void **state)
{
    (void)state;
    const char *const commands[] = {"list", "render", "check", "convert", "dump", "bench", "schema", "manual"};
    succeeds("--help");
    keep_output("overview");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        char example[64];
        (void)snprintf(example, sizeof example, "\n  wick %s", commands[i]);
        assert_true(file_contains("overview", example));
        succeeds(commands[i], "--help");
        assert_true(file_contains("out", example));
    }
    succeeds("help", "dump");
    assert_true(file_contains("out", "--hash"));
    assert_false(file_contains("out", "--size"));
    succeeds("--version");
    assert_true(file_contains("out", "wick " WICK_VERSION "\n"));
}

static void wrong_usage_is_status_2(void **state)
{
    (void)state;
    expect_in((surroundings){0}, 2, "no command", (const char *const[]){"wick", NULL});
    fails(2, "unknown command \"burn\"", "burn");
    fails(2, "unknown flag --colour", "render", "spray.json", "--colour", "red");
    fails(2, "--time needs a value", "dump", "spray.json", "--time");
    fails(2, "--hash takes no value", "dump", "spray.json", "--hash=1");
    fails(2, "needs an effect", "dump");
    fails(2, "does not expect \"more\"", "dump", "spray.json", "more");
    fails(2, "does not expect \"more\"", "list", "more");
    fails(2, "dump does not take --size", "dump", "spray.json", "--size", "8x8");
    fails(2, "does not go with --layer", "dump", "spray.json", "--hash", "--layer", "main");
    fails(2, "needs an output", "render", "spray.json");
    fails(2, "needs an output", "convert", "spray.json");
    fails(2, "must end in .png", "render", "spray.json", "-o", "x.jpg");
    fails(2, "must end in .json", "convert", "spray.json", "-o", "x.png");
    fails(2, "holds one frame, not 2", "render", "spray.json", "--frames", "2", "-o", "x.png");
    fails(2, "only one place", "render", "spray.json", "-o", "x%d_%d.png");
    fails(2, "only a .png", "render", "spray.json", "-o", "x%d.webp");
    fails(2, "goes past", "render", "spray.json", "--frames", "4", "--range", "2:5", "-o", "x%d.png");
    fails(2, "is 30 frames", "render", "spray.json", "--frames", "4", "--duration", "1", "--fps", "30", "-o", "x.webp");
    assert_int_equal(count_files("x"), 0);
}

static void values_are_read_strictly(void **state)
{
    (void)state;
    const char *const cases[][12] = {
        {"--time", "", "1s", " 1", "-1", "nan", "inf", "0x10", "1e999", "1,5", "1000001"},
        {"--duration", "0", "-2", "1e7"},
        {"--fps", "0", "30fps", "10001"},
        {"--frames", "0", "1.5", "+3", "1e2", "1000001", "4294967297"},
        {"--size", "64", "64x", "x64", "0x64", "64x-1", "64x64x1", "16385x1", "16384x16384"},
        {"--range", "3", "3:3", "4:2", ":2", "-1:2"},
        {"--background", "red", "#fff", "#12345g", "#1234567", "123456"},
        {"--seed", "-1", "1.0", "18446744073709551615", "18446744073709551616"},
        {"--threads", "0", "257"},
        {"--isa", "mmx"},
        {"--renderer", "vulkan"},
        {"--set", "main.rate", "=3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (const char *const *value = cases[i] + 1; *value; value++) {
            fails(2, cases[i][0], "render", "spray.json", "-o", "x.png", cases[i][0], *value);
        }
    }
}

static void runs_past_a_limit_are_refused(void **state)
{
    (void)state;
    fails(2, "the limits are", "render", "spray.json", "--duration", "100000", "-o", "x%d.png");
    fails(2, "frames a second", "render", "spray.json", "--duration", "0.1", "--frames", "5000", "-o", "x%d.png");
    fails(2, "10000 frames", "render", "spray.json", "--frames", "10001", "-o", "x.webp");
    fails(2, "16383", "render", "spray.json", "--size", "16384x1", "-o", "x.webp");
    fails(2, "up to 90 frames", "render", "spray.json", "--fps", "120", "-o", "x.webp");
    fails(1, "the most is", "bench", "spray.json", "--set", "main.rate=10000", "--instances", "100000");
    fails(1, "choose a --time", "bench", "spray.json", "--set", "main.start=1000");
}

static void what_this_machine_lacks_says_so(void **state)
{
    (void)state;
    fails(1, "cannot run --isa wasm", "dump", "campfire", "--isa", "wasm");
}

static void bad_input_is_status_1_and_names_the_place(void **state)
{
    (void)state;
    write_file("bad.json", "{\"wick\": 1,\n\"layers\": [{\"type\": \"particles\", \"lfie\": 1}]}");
    write_file("empty.json", "");
    fails(1, "bad.json:2", "check", "spray.json", "bad.json");
    fails(1, "empty.json", "render", "empty.json", "-o", "x.png");
    fails(1, "absent.json", "dump", "absent.json");
    fails(1, "see wick list", "bench", "bonfire");
    fails(1, "main.life", "dump", "spray.json", "--set", "main.life=-1");
    fails(1, "absent.png", "convert", "spray.json", "--set", "main.texture=absent.png", "-o", "x.json");
    fails(1, "absent", "dump", "spray.json", "--layer", "absent");
    assert_int_equal(file_size("out"), 0);
    assert_int_equal(count_files("x"), 0);

    assert_int_equal(finish_wick(start_wick((surroundings){0}, ARGUMENTS("check", "bad.json", "empty.json"))), 1);
    assert_true(file_contains("err", "bad.json") && file_contains("err", "empty.json"));
}

static void every_built_in_effect_is_described_and_valid(void **state)
{
    (void)state;
    succeeds("list");
    assert_true(file_contains("out", "campfire ") && file_contains("out", "classic "));
    file list = read_file("out");
    for (char *line = strtok(list.data, "\n"); line; line = strtok(NULL, "\n")) {
        char name[64];
        char description[64];
        assert_int_equal(sscanf(line, "%63s %63s", name, description), 2);
        succeeds("check", name);
        assert_int_equal(file_size("out"), 0);
    }
    free(list.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(help_shows_examples_for_every_command),
        cli_test(wrong_usage_is_status_2),
        cli_test(values_are_read_strictly),
        cli_test(runs_past_a_limit_are_refused),
        cli_test(what_this_machine_lacks_says_so),
        cli_test(bad_input_is_status_1_and_names_the_place),
        cli_test(every_built_in_effect_is_described_and_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
