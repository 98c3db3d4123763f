// Baked loops, as stb_image reads them back.
#include "cli/harness.h"

#include <glob.h>

enum {
    FRAMES = 32,
    SIDE = 96,
    FRAME_BYTES = 4 * SIDE * SIDE,
};

// The sheet is one column, so its frames follow each other. A `b` of -1 is a black frame.
static double difference(wick_image sheet, int a, int b)
{
    double sum = 0;
    for (int i = 0; i < FRAME_BYTES; i++) {
        int other = b < 0 ? (i % 4 == 3) * 255 : sheet.pixels[b * FRAME_BYTES + i];
        sum += abs(sheet.pixels[a * FRAME_BYTES + i] - other);
    }
    return sum / FRAME_BYTES;
}

static bool is_seamless(const char *effect)
{
    // A deep fluid's seam is no different on a coarse grid, which is far quicker.
    bool deep = strstr(effect, "fluid-torch") || strstr(effect, "fluid-smoke");
    succeeds("render", effect, "--loop", "--sheet", "1x32", "--size", "96x96", "--scene", "hide", "-o", "x.png",
             deep ? "--set=layers.0.resolution=[16,32,16]" : "--seed=0");
    wick_image sheet = read_png("x.png");
    double step = 0, light = 0;
    for (int i = 1; i < FRAMES; i++) {
        step += difference(sheet, i - 1, i) / (FRAMES - 1);
        light += difference(sheet, i, -1) / (FRAMES - 1);
    }
    double seam = difference(sheet, FRAMES - 1, 0) / step, first = difference(sheet, 0, -1) / light;
    free_image(sheet);
    bool good = seam >= 0.5 && seam <= 1.5 && first > 0.5;
    if (!good) {
        print_error("%s: the seam is %.2f of a mean step, and frame 0 has %.2f of the mean light\n", effect, seam,
                    first);
    }
    return good;
}

static bool is_steady(const char *path)
{
    wick_schedule schedule = {0};
    wick_effect *effect = wick_effect_load(path, NULL, NULL);
    bool steady = effect && wick_bake_schedule(effect, &schedule, NULL) && schedule.steady;
    wick_effect_destroy(effect);
    return steady;
}

static void row_25_every_steady_built_in_effect_has_no_seam(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob(WICK_SOURCE_DIR "/effects/*.json", 0, NULL, &found), 0);
    int steady = 0, seamless = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (is_steady(found.gl_pathv[i])) {
            steady++;
            seamless += is_seamless(found.gl_pathv[i]);
        }
    }
    globfree(&found);
    assert_true(steady >= 18);
    assert_int_equal(seamless, steady);
}

static void row_25_holds_for_what_cannot_repeat(void **state)
{
    (void)state;
    write_file("capped.json", "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"rate\": 900, \"max_count\": 170,"
                              "\"life\": {\"min\": 0.4, \"max\": 0.9}, \"spread\": 40, \"speed\": 2, \"size\": 0.1}]}");
    write_file("endless.json", "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"life\": 1e6, \"speed\": 1,"
                               "\"bursts\": [{\"time\": 0, \"count\": 80}], \"spread\": 180, \"size\": 0.05,"
                               "\"fields\": [{\"type\": \"attractor\", \"radius\": 1, \"strength\": 9}]}]}");
    write_file("tiled.json", "{\"wick\": 1, \"layers\": [{\"type\": \"heat\", \"width\": 96, \"height\": 96,"
                             "\"cooling\": {\"image\": \"cooling.pgm\"}}]}");
    write_file("cooling.pgm", "P5 3 5 255 \1\11\3\7\1\2\6\1\10\1\4\1\2\11\5");
    assert_true(is_seamless("capped.json"));
    assert_true(is_seamless("endless.json"));
    assert_true(is_seamless("tiled.json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(row_25_every_steady_built_in_effect_has_no_seam),
        cli_test(row_25_holds_for_what_cannot_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
