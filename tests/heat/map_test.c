#include "draw/palette.h"
#include "grid/recipe.h"
#include "heat/defaults.h"
#include "heat/palettes.h"
#include "support/test.h"

#define WIDTH 301
#define ROWS 1003
#define PITCH 310

typedef struct map {
    uint8_t cells[ROWS][PITCH];
} map;

static map *make(wick_heat_recipe recipe, bool sway)
{
    map *made = test_malloc(sizeof *made);
    memset(made, 0xa5, sizeof *made);
    (sway ? wick_heat_make_sway_map : wick_heat_make_cooling_map)(&recipe, (uint8_t *)made, PITCH, WIDTH, ROWS);
    return made;
}

// The mean of (cell - center) to this power.
static double moment(const map *of, double center, int power)
{
    double sum = 0;
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < WIDTH; x++) {
            sum += pow(of->cells[y][x] - center, power);
        }
    }
    return sum / (WIDTH * ROWS);
}

static int step_across(const map *of, int x)
{
    int sum = 0;
    for (int y = 0; y < ROWS; y++) {
        sum += abs(of->cells[y][x] - of->cells[y][(x + 1) % WIDTH]);
    }
    return sum;
}

static int step_down(const map *of, int y)
{
    int sum = 0;
    for (int x = 0; x < WIDTH; x++) {
        sum += abs(of->cells[y][x] - of->cells[(y + 1) % ROWS][x]);
    }
    return sum;
}

static void maps_are_as_smooth_at_their_ends_as_inside(void **state)
{
    (void)state;
    const int heights[] = {100, 480, 1080};
    for (int i = 0; i < 6; i++) {
        map *made = make(wick_heat_default_recipe(heights[i / 2], 7), i % 2);
        int across = 0, down = 0;
        for (int x = 0; x < WIDTH - 1; x++) {
            across += step_across(made, x);
        }
        for (int y = 0; y < ROWS - 1; y++) {
            down += step_down(made, y);
        }
        assert_between(step_across(made, WIDTH - 1), 0, 2 * across / WIDTH);
        assert_between(step_down(made, ROWS - 1), 0, 2 * down / ROWS);
        test_free(made);
    }
}

static void a_cooling_map_keeps_its_mean_at_any_fold(void **state)
{
    (void)state;
    for (int fold = 0; fold <= 256; fold += 128) {
        wick_heat_recipe recipe = wick_heat_default_recipe(100, 1);
        recipe.fold = (uint16_t)fold;
        map *made = make(recipe, false);
        assert_float_equal(moment(made, 0, 1), WICK_HEAT_MAP_MEAN, 3);
        assert_true(sqrt(moment(made, WICK_HEAT_MAP_MEAN, 2)) > 20);
        test_free(made);
    }
}

static void a_sway_map_has_its_stated_mean_and_deviation(void **state)
{
    (void)state;
    for (uint16_t dots = 32768; dots >= 8192; dots /= 2) {
        map *made = make((wick_heat_recipe){.seed = 3, .blur_x = 20, .blur_y = 24, .dots = dots}, true);
        assert_float_equal(moment(made, 0, 1), 127.5, 1);
        assert_float_equal(sqrt(moment(made, 127.5, 2)), WICK_HEAT_SWAY_DEVIATION, 1.5);
        test_free(made);
    }
}

static void a_row_made_alone_is_that_row_of_the_map(void **state)
{
    (void)state;
    wick_heat_recipe recipe = wick_heat_default_recipe(32, 5);
    map *cooling = make(recipe, false), *sway = make(recipe, true);
    for (uint16_t y = 0; y < ROWS; y += 167) {
        uint8_t row[WIDTH];
        wick_heat_make_cooling_row(&recipe, row, WIDTH, ROWS, y);
        assert_memory_equal(row, cooling->cells[y], WIDTH);
        wick_heat_make_sway_row(&recipe, row, WIDTH, ROWS, y);
        assert_memory_equal(row, sway->cells[y], WIDTH);
    }
    test_free(cooling);
    test_free(sway);
}

static void extreme_recipes_fill_the_map_and_nothing_else(void **state)
{
    (void)state;
    const uint16_t sizes[] = {1, 2, 7, 40}, blurs[] = {0, 16, 200, 65535}, dots[] = {0, 1, 300, 32768};
    for (int i = 0; i < 1024; i++) {
        wick_heat_recipe recipe = {.blur_x = blurs[i & 3], .blur_y = blurs[i >> 2 & 3], .dots = dots[i >> 4 & 3]};
        uint16_t width = sizes[i >> 6 & 3], rows = sizes[i >> 8];
        uint8_t dark[41][41] = {{0}}, light[41][41];
        memset(light, 255, sizeof light);
        wick_heat_make_cooling_map(&recipe, (uint8_t *)dark, 41, width, rows);
        wick_heat_make_cooling_map(&recipe, (uint8_t *)light, 41, width, rows);
        for (int y = 0; y < 41; y++) {
            for (int x = 0; x < 41; x++) {
                assert_int_equal(light[y][x] - dark[y][x], x < width && y < rows ? 0 : 255);
            }
        }
    }
}

static void every_height_burns_at_a_like_pace(void **state)
{
    (void)state;
    assert_int_equal(wick_heat_default_rise(480), 3);
    assert_int_equal(wick_heat_default_step_rate(480), 60);
    for (int height = 8; height <= 8192; height++) {
        int percent = wick_heat_default_rise(height) * wick_heat_default_step_rate(height) * 800 / (3 * height);
        assert_between(percent, 97, height < 96 ? 200 : 103);
    }
}

static void lower_flames_cool_faster(void **state)
{
    (void)state;
    for (int height = 8; height <= 8192; height *= 2) {
        int last = 0;
        for (uint16_t flame_height = 512; flame_height >= 16; flame_height /= 2) {
            wick_heat_cooling cooling = wick_heat_default_cooling(height, wick_heat_default_rise(height), flame_height);
            int loss = cooling.least * 256 + cooling.gain * WICK_HEAT_MAP_MEAN;
            assert_true(cooling.gain <= 256 && loss > last);
            last = loss;
        }
    }
}

static void live_settings_keep_the_maps(void **state)
{
    (void)state;
    wick_layer_description layer = {.grid = {.width = 64, .height = 48}};
    layer.heat.cooling = (wick_cooling_description){.density = 0.001f, .blur = 1, .tallness = 4, .fold = 1};
    uint64_t identity = wick_heat_map_identity(&layer);
    layer.heat.flame_height = 0.3f;
    layer.heat.rise = 4;
    layer.grid.step_rate = 7;
    assert_true(wick_heat_map_identity(&layer) == identity);

    wick_cooling_description *cooling = &layer.heat.cooling;
    float *shapes[] = {&cooling->density, &cooling->blur, &cooling->tallness, &cooling->fold};
    for (int i = 0; i < 4; i++) {
        *shapes[i] /= 2;
        assert_true(wick_heat_map_identity(&layer) != identity);
        *shapes[i] *= 2;
    }
}

static void the_fire_palette_has_its_known_colors(void **state)
{
    (void)state;
    const uint8_t known[][4] = {{0, 0, 0, 0},
                                {8, 0x43, 0x09, 0},
                                {26, 0x8f, 0x22, 0},
                                {80, 0xbc, 0x41, 0x03},
                                {144, 0xeb, 0x90, 0x23},
                                {176, 0xf8, 0xc5, 0x4e},
                                {208, 0xfe, 0xef, 0x91},
                                {255, 0xff, 0xff, 0xf2}};
    for (size_t i = 0; i < WICK_COUNT_OF(known); i++) {
        uint8_t rgb[3];
        wick_heat_palette_color(0, known[i][0], rgb);
        assert_memory_equal(rgb, known[i] + 1, 3);
    }
}

static void a_layer_shows_the_stock_colors_over_black(void **state)
{
    (void)state;
    for (uint8_t index = 0; index < WICK_HEAT_PALETTE_COUNT; index++) {
        wick_palette *palette = wick_palette_create_stock(index, NULL, NULL);
        const uint8_t(*colors)[4] = wick_palette_grid_colors(palette);
        assert_int_equal(colors[0][3], 0);
        assert_int_equal(colors[128][3], 255);
        for (int heat = 0; heat < 256; heat++) {
            uint8_t rgb[3];
            wick_heat_palette_color(index, (uint8_t)heat, rgb);
            for (int channel = 0; channel < 3; channel++) {
                assert_int_equal((colors[heat][channel] * colors[heat][3] + 127) / 255, rgb[channel]);
            }
        }
        wick_palette_release(palette);
    }
}

static void a_gradient_keeps_its_own_colors_and_alpha(void **state)
{
    (void)state;
    const float times[] = {0, 1};
    const wick_color keys[] = {{0, 1, 0, 0}, {1, 0, 0, 1}};
    wick_palette *palette = wick_palette_create(times, keys, 2, NULL, NULL);
    for (int heat = 0; heat < 256; heat++) {
        const uint8_t expected[4] = {(uint8_t)heat, (uint8_t)(255 - heat), 0, (uint8_t)heat};
        assert_memory_equal(wick_palette_grid_colors(palette)[heat], expected, 4);
    }
    wick_palette_release(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_as_smooth_at_their_ends_as_inside),
        cmocka_unit_test(a_cooling_map_keeps_its_mean_at_any_fold),
        cmocka_unit_test(a_sway_map_has_its_stated_mean_and_deviation),
        cmocka_unit_test(a_row_made_alone_is_that_row_of_the_map),
        cmocka_unit_test(extreme_recipes_fill_the_map_and_nothing_else),
        cmocka_unit_test(every_height_burns_at_a_like_pace),
        cmocka_unit_test(lower_flames_cool_faster),
        cmocka_unit_test(live_settings_keep_the_maps),
        cmocka_unit_test(the_fire_palette_has_its_known_colors),
        cmocka_unit_test(a_layer_shows_the_stock_colors_over_black),
        cmocka_unit_test(a_gradient_keeps_its_own_colors_and_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
