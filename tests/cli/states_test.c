#include "cli/harness.h"

static void a_state_equals_its_changes(void **state)
{
    (void)state;
    succeeds("render", "classic", "--size", "64x64", "--state", "wisp", "-o", "state.png");
    succeeds("render", "classic", "--size", "64x64", "--set", "flames.texture=wisp", "-o", "set.png");
    succeeds("render", "classic", "--size", "64x64", "-o", "base.png");
    assert_true(files_match("state.png", "set.png") && !files_match("state.png", "base.png"));
    fails(1, "did you mean \"wisp\"?", "dump", "classic", "--state", "whisp");
}

static void set_edits_the_state_or_overrides_it(void **state)
{
    (void)state;
    succeeds("convert", "campfire", "--set", "states.gas.flames.size=0.25", "--set", "sparks.rate=77", "--state", "gas",
             "-o", "gas.json");
    assert_true(file_contains("gas.json", "\"size\": 0.25") && file_contains("gas.json", "\"rate\": 77"));
    assert_false(file_contains("gas.json", "states"));
}

static void the_gas_fire_has_nothing_orange(void **state)
{
    (void)state;
    succeeds("render", "campfire", "--size", "96x96", "--set", "timeline=[{\"time\": 0, \"state\": \"gas\"}]", "--time",
             "0", "--set", "scene=[]", "-o", "gas.png");
    wick_image image = read_png("gas.png");
    int blue = 0;
    for (int i = 0; i < 96 * 96; i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        assert_true(pixel[0] <= pixel[2] + 1);
        blue += pixel[2] > 200;
    }
    assert_true(blue > 200);
    free_image(image);
}

static void convert_copies_an_image_that_only_a_state_names(void **state)
{
    (void)state;
    succeeds("render", "classic", "--size", "8x8", "-o", "puff.png");
    write_file("in.json", "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\"}],"
                          "\"states\": {\"b\": {\"a.texture\": \"puff.png\"}}}");
    assert_int_equal(mkdir("far", 0700), 0);
    succeeds("convert", "in.json", "-o", "far/out.json");
    assert_true(file_contains("far/out.json", "out.texture1.png"));
    succeeds("dump", "far/out.json", "--state", "b", "--hash");
}

static void convert_copies_a_mesh_that_only_a_state_names(void **state)
{
    (void)state;
    write_file("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_file("in.json", "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"shape\": \"mesh\"}],"
                          "\"states\": {\"b\": {\"a.shape.file\": \"one.obj\"}}}");
    assert_int_equal(mkdir("far", 0700), 0);
    succeeds("convert", "in.json", "-o", "far/out.json");
    succeeds("dump", "far/out.json", "--state", "b", "--hash");
}

static void an_animation_plays_a_timeline_to_its_end(void **state)
{
    (void)state;
    write_file("in.json", "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"rate\": 0}],"
                          "\"states\": {\"lit\": {\"a.rate\": 9}},"
                          "\"timeline\": [{\"time\": 2, \"state\": \"lit\"}, {\"time\": 6}]}");
    succeeds("render", "in.json", "--size", "8x8", "--fps", "2", "-o", "f_%02d.png");
    assert_between(count_files("f_"), 14, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_state_equals_its_changes),
        cli_test(set_edits_the_state_or_overrides_it),
        cli_test(the_gas_fire_has_nothing_orange),
        cli_test(convert_copies_an_image_that_only_a_state_names),
        cli_test(convert_copies_a_mesh_that_only_a_state_names),
        cli_test(an_animation_plays_a_timeline_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
