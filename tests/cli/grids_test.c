#include "cli/harness.h"

#define SMALL_FIRE                                                                                                     \
    "{\"wick\": 1, \"layers\": [{\"type\": \"heat\", \"name\": \"main\", \"width\": 50, \"height\": 20, \"rise\": 1,"  \
    "\"step_rate\": 30, \"cooling\": 9, \"sources\": [{\"edge\": \"bottom\", \"chance\": 1}]}]}"

static void a_heat_layer_dumps_as_a_pgm(void **state)
{
    (void)state;
    write_file("fire.json", SMALL_FIRE);
    succeeds("dump", "fire.json", "--layer", "main", "--time", "0.05");
    file image = read_file("out");
    const char header[] = "P5\n50 20\n255\n";
    assert_int_equal(image.size, strlen(header) + 1000);
    assert_memory_equal(image.data, header, strlen(header));
    // After one step only the last three rows are warm. Their five cells had one, four and five lit.
    const uint8_t *cells = (const uint8_t *)image.data + strlen(header), last_rows[] = {0, 51 - 9, 204 - 9, 255 - 9};
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(cells[i], last_rows[i < 800 ? 0 : i / 50 - 16]);
    }
    free(image.data);
    fails(1, "is a ripple layer", "dump", "ripples", "--layer", "water");
}

static void a_lone_grid_fills_a_frame_of_its_own_size(void **state)
{
    (void)state;
    write_file("fire.json", SMALL_FIRE);
    succeeds("render", "fire.json", "--set", "main.width=300", "-o", "own.png");
    succeeds("render", "fire.json", "-o", "tiny.png");
    wick_image own = read_png("own.png"), tiny = read_png("tiny.png");
    assert_true(own.width == 300 && own.height == 20 && tiny.width == 500 && tiny.height == 200);
    assert_true(own.pixels[4 * 300 * 19] > 200 && tiny.pixels[4 * (500 * 200 - 1)] > 200);
    free_image(own);
    free_image(tiny);
}

static void bench_counts_cells(void **state)
{
    (void)state;
    write_file("fire.json", SMALL_FIRE);
    succeeds("bench", "fire.json", "--frames", "2", "--instances", "3", "--size", "64x64", "--json");
    assert_true(file_contains("out", "\"cells\": 3000,"));
    fails(1, "grid cells; the most is", "bench", "fire.json", "--instances", "100000");
}

static void a_fluid_dumps_its_cells_and_bench_counts_them(void **state)
{
    (void)state;
    write_file("fire.json", "{\"layers\": [{\"type\": \"fluid\", \"resolution\": [8, 16, 8]}]}");
    succeeds("dump", "fire.json", "--layer", "fluid", "--time", "0.1");
    assert_true(file_contains("out", "x,y,z,vx,vy,vz,fuel,temperature,smoke\n"));
    assert_true(file_contains("out", "\n-0.03125,0.15625,0.03125,"));
    succeeds("bench", "fire.json", "--frames", "2", "--time", "0.1", "--instances", "3", "--size", "64x64", "--json");
    assert_true(file_contains("out", "\"cells\": 3072,"));
    fails(1, "fluid cells; the most is", "bench", "fire.json", "--time", "0", "--instances", "100000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_heat_layer_dumps_as_a_pgm),
        cli_test(a_lone_grid_fills_a_frame_of_its_own_size),
        cli_test(bench_counts_cells),
        cli_test(a_fluid_dumps_its_cells_and_bench_counts_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
