#include <limits.h>

#include <wick/heat.h>

#include "heat/defaults.h"
#include "heat/palettes.h"
#include "support/test.h"

#define MOST_CELLS (64 * 64)

// In memory of exactly the stated size, so that the address sanitizer sees any step outside it.
static wick_fire start(wick_fire_def def)
{
    wick_fire_def usual = wick_default_fire_def(def.width, def.height);
    def.blur_x = usual.blur_x;
    def.blur_y = usual.blur_y;
    def.dots = usual.dots;
    def.fold = usual.fold;
    size_t size = WICK_FIRE_BYTES(def.width, def.height) +
                  (def.smooth + (def.warp > 0)) * WICK_FIRE_EXTRA_BYTES(def.width, def.height);
    void *memory = memset(malloc(size), 0xee, size);
    wick_fire fire;
    assert_int_equal(wick_fire_init(&fire, &def, memory, size - 1), WICK_HEAT_SMALL_BUFFER);
    assert_int_equal(wick_fire_init(&fire, &def, memory, size), WICK_HEAT_OK);
    return fire;
}

static void finish(wick_fire *fire)
{
    free(fire->cells);
}

static void burn(wick_fire *fire, int steps)
{
    for (int i = 0; i < steps; i++) {
        wick_fire_step(fire);
    }
}

static void scatter(uint8_t *bytes, int count, uint32_t seed)
{
    for (int i = 0; i < count; i++) {
        seed = seed * 1664525U + 1013904223U;
        bytes[i] = (uint8_t)(seed >> 24);
    }
}

static int at(const uint8_t *grid, const wick_fire *fire, int x, int y)
{
    int width = fire->def.width;
    x = fire->settings.wrap ? (x + width) % width : WICK_CLAMP(x, 0, width - 1);
    return grid[WICK_CLAMP(y, 0, fire->def.height - 1) * width + x];
}

// The rule as the manual gives it, for step `n`, with one source that covers the grid and always lights.
static void plain_step(uint8_t *grid, const wick_fire *fire, const uint8_t *source, int n)
{
    int width = fire->def.width, height = fire->def.height, rise = fire->def.rise;
    wick_heat_recipe recipe = wick_heat_default_recipe(height, fire->def.seed);
    wick_heat_cooling scale = wick_heat_default_cooling(height, rise, fire->settings.flame_height);
    uint8_t lit[MOST_CELLS] = {0}, map[64];
    for (int i = 0; i < width * height; i++) {
        lit[i] = WICK_MAX(grid[i], source[i]);
    }
    for (int y = 0; y < height; y++) {
        int v = y + rise;
        wick_heat_make_cooling_row(&recipe, map, (uint16_t)width, 16384, (uint16_t)((v + n * rise) % 16384));
        for (int x = 0; x < width; x++) {
            int cooling = fire->settings.cooling;
            cooling = cooling >= 0 ? cooling : scale.least + (map[x] * scale.gain + 128) / 256;
            int sum = at(lit, fire, x, v) + at(lit, fire, x - 1, v) + at(lit, fire, x + 1, v) +
                      at(lit, fire, x, v - 1) + at(lit, fire, x, v + 1);
            grid[y * width + x] = (uint8_t)WICK_MAX(0, sum / 5 - cooling);
        }
    }
}

static void follow_the_rule(wick_fire_def def, int cooling, bool wrap)
{
    wick_fire fire = start(def);
    uint8_t grid[MOST_CELLS] = {0}, mask[MOST_CELLS];
    wick_fire_source source = {0, 0, def.width, def.height, mask, false, 255, 256};
    fire.settings.edges = 0;
    fire.settings.sources = &source;
    fire.settings.source_count = 1;
    fire.settings.cooling = (int16_t)cooling;
    fire.settings.wrap = wrap;
    for (int n = 0; n < 200; n++) {
        scatter(mask, def.width * def.height, (uint32_t)n);
        for (int i = 0; i < def.width * def.height; i++) {
            mask[i] = (mask[i] + n) % 5 ? 0 : mask[i];
        }
        fire.settings.flame_height = (uint16_t)(100 + 3 * n);
        plain_step(grid, &fire, mask, n);
        wick_fire_step(&fire);
        if (memcmp(grid, wick_fire_cells(&fire), (size_t)def.width * def.height) != 0) {
            fail_msg("%dx%d, rise %d, cooling %d, wrap %d: step %d", def.width, def.height, def.rise, cooling, wrap, n);
        }
    }
    finish(&fire);
}

static void every_step_follows_the_rule(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 3}, {1, 40}, {7, 1}, {16, 16}, {33, 19}};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        for (uint8_t rise = 0; rise <= 4; rise++) {
            wick_fire_def def = {sizes[i][0], sizes[i][1], .seed = rise, .rise = rise, .smooth = rise == 2};
            follow_the_rule(def, WICK_FIRE_GENERATED, rise % 2);
            follow_the_rule(def, rise, false);
            follow_the_rule(def, 3, true);
        }
    }
    // Far enough for the map to come round again.
    follow_the_rule((wick_fire_def){3, 5, .rise = 100}, WICK_FIRE_GENERATED, false);
}

static void a_source_lights_cells_by_its_chance(void **state)
{
    (void)state;
    static const int chances[] = {0, 51, 200, 256};
    wick_fire fire = start(wick_default_fire_def(64, 64));
    for (size_t i = 0; i < WICK_COUNT_OF(chances); i++) {
        uint8_t *cells = memset(wick_fire_cells(&fire), 0, MOST_CELLS);
        wick_fire_paint(&fire, &(wick_fire_source){0, 0, 64, 64, .heat = 9, .chance = (uint16_t)chances[i]});
        int lit = 0;
        for (int cell = 0; cell < MOST_CELLS; cell++) {
            lit += cells[cell] == 9;
        }
        assert_true(abs(lit - chances[i] * 16) <= (chances[i] % 256 ? 100 : 0));
    }
    finish(&fire);
}

static void masks_scale_the_heat_and_are_cut_at_the_edges(void **state)
{
    (void)state;
    wick_fire fire = start(wick_default_fire_def(3, 3));
    wick_fire_cells(&fire)[1] = 150;
    const uint8_t levels[] = {9, 9, 9, 9, 255, 128, 9, 64, 0}, bits[] = {0x00, 0x80, 0x01, 0x40};
    wick_fire_paint(&fire, &(wick_fire_source){-1, -1, 3, 3, levels, false, 200, 256});
    wick_fire_paint(&fire, &(wick_fire_source){-7, 1, 12, 2, bits, true, 77, 256});
    wick_fire_paint(&fire, &(wick_fire_source){INT_MIN, 0, INT_MAX, INT_MAX, NULL, false, 255, 256});
    wick_fire_paint(&fire, &(wick_fire_source){0, INT_MAX, INT_MAX, INT_MAX, NULL, false, 255, 256});
    wick_fire_paint(&fire, &(wick_fire_source){0, 0, INT_MIN, 3, NULL, false, 255, 256});
    wick_fire_paint(&fire, &(wick_fire_source){2, -5, INT_MAX, 6, NULL, false, 5, 256});
    const uint8_t expected[] = {200, 150, 5, 50, 77, 0, 77, 0, 77};
    assert_memory_equal(wick_fire_cells(&fire), expected, sizeof expected);
    finish(&fire);
}

static void each_edge_burns_on_its_own_side(void **state)
{
    (void)state;
    static const int edges[] = {WICK_FIRE_TOP, WICK_FIRE_LEFT, WICK_FIRE_RIGHT, WICK_FIRE_BOTTOM};
    for (int i = 0; i < 4; i++) {
        wick_fire fire = start((wick_fire_def){.width = 3, .height = 3});
        fire.settings = (wick_fire_settings){.edges = (uint8_t)edges[i], .edge_heat = 100, .edge_chance = 256};
        wick_fire_step(&fire);
        assert_int_equal(wick_fire_cells(&fire)[1 + 2 * i], 80);
        assert_int_equal(wick_fire_cells(&fire)[7 - 2 * i], 0);
        finish(&fire);
    }
}

// Where the heat of a hot column at 32 is after four steps, on average.
static double drift(int wind, uint8_t rise)
{
    wick_fire fire = start((wick_fire_def){64, 4, .rise = rise});
    fire.settings = (wick_fire_settings){.wind = (int16_t)wind};
    wick_fire_paint(&fire, &(wick_fire_source){31, 0, 3, 4, .heat = 255, .chance = 256});
    burn(&fire, 4);
    double sum = 0, moment = 0;
    for (int x = 0; x < 64; x++) {
        sum += wick_fire_cells(&fire)[x];
        moment += wick_fire_cells(&fire)[x] * (x - 32);
    }
    finish(&fire);
    return moment / sum;
}

static void wind_carries_heat_by_its_stated_speed(void **state)
{
    (void)state;
    static const int winds[] = {0, 64, -128, 256, -600};
    for (size_t i = 0; i < WICK_COUNT_OF(winds); i++) {
        for (uint8_t rise = 1; rise <= 2; rise++) {
            double error = drift(winds[i], rise) - 4.0 * rise * winds[i] / 256;
            assert_true(error > -0.15 && error < 0.15);
        }
    }
}

static void warp_sways_a_column_both_ways(void **state)
{
    (void)state;
    wick_fire fire = start((wick_fire_def){33, 64, .warp = 100});
    fire.settings = (wick_fire_settings){0};
    wick_fire_paint(&fire, &(wick_fire_source){15, 0, 3, 64, .heat = 255, .chance = 256});
    burn(&fire, 3);
    int left = 0, right = 0;
    for (const uint8_t *row = wick_fire_cells(&fire); row < wick_fire_cells(&fire) + 33 * 64; row += 33) {
        left += row[14] > row[18] + 20;
        right += row[18] > row[14] + 20;
    }
    assert_true(left > 5 && right > 5);
    finish(&fire);
}

static void extreme_settings_keep_even_heat_even(void **state)
{
    (void)state;
    wick_fire fire = start((wick_fire_def){5, 3, .rise = 255, .warp = 255, .smooth = true});
    fire.settings = (wick_fire_settings){.wind = INT16_MIN, .wrap = true};
    memset(wick_fire_cells(&fire), 200, 15);
    burn(&fire, 2);
    for (int i = 0; i < 15; i++) {
        assert_int_equal(wick_fire_cells(&fire)[i], 200);
    }
    finish(&fire);
}

static void flames_follow_their_height_while_they_burn(void **state)
{
    (void)state;
    wick_fire fire = start(wick_default_fire_def(64, 32));
    for (int height = 200; height >= 100; height -= 100) {
        fire.settings.flame_height = (uint16_t)height;
        burn(&fire, 40);
        int warm = 0;
        for (int step = 0; step < 200; step++) {
            wick_fire_step(&fire);
            for (int i = 0; i < 64 * 32; i++) {
                warm += wick_fire_cells(&fire)[i] > 8;
            }
        }
        assert_between(warm / (200 * 8), height * 7 / 10, height * 13 / 10);
    }
    finish(&fire);
}

static void time_gives_the_same_steps_however_it_is_cut(void **state)
{
    (void)state;
    wick_fire fine = start(wick_default_fire_def(16, 16)), whole = start(wick_default_fire_def(16, 16));
    fine.settings.step_rate = 37;
    int steps = 0;
    for (int time = 7; time <= 2100; time += 7) {
        steps += wick_fire_advance(&fine, 7);
        assert_int_equal(steps, time * 37 / 1000);
    }
    burn(&whole, steps);
    assert_memory_equal(wick_fire_cells(&fine), wick_fire_cells(&whole), 256);
    whole.settings.step_rate = 40;
    assert_int_equal(wick_fire_advance(&whole, UINT32_MAX), 10);
    finish(&fine);
    finish(&whole);
}

static void draw_heat(const wick_fire *fire, uint8_t *heat, int width, int height)
{
    assert_int_equal(wick_fire_draw(fire, &(wick_heat_surface){heat, width, height, 0, WICK_HEAT_INDICES}), 0);
}

static void smooth_drawing_blends_the_last_two_steps(void **state)
{
    (void)state;
    wick_fire fire = start((wick_fire_def){1, 1, .smooth = true});
    fire.settings = (wick_fire_settings){.step_rate = 10, .cooling = 100};
    wick_fire_cells(&fire)[0] = 200;
    wick_fire_advance(&fire, 100);
    for (int quarter = 0; quarter < 8; quarter++) {
        uint8_t heat;
        draw_heat(&fire, &heat, 1, 1);
        assert_int_equal(heat, 200 - 25 * quarter);
        wick_fire_advance(&fire, 25);
    }
    finish(&fire);
}

static void other_sizes_get_averages_or_blocks(void **state)
{
    (void)state;
    wick_fire fire = start(wick_default_fire_def(5, 2));
    memcpy(wick_fire_cells(&fire), (const uint8_t[]){10, 20, 0, 0, 255, 30, 42, 0, 0, 255}, 10);
    uint8_t heat[30];
    draw_heat(&fire, heat, 2, 1);
    assert_memory_equal(heat, ((const uint8_t[]){26, 85}), 2);
    draw_heat(&fire, heat, 2, 2);
    assert_memory_equal(heat, ((const uint8_t[]){15, 85, 36, 85}), 4);
    draw_heat(&fire, heat, 10, 3);
    for (int i = 0; i < 30; i++) {
        assert_int_equal(heat[i], wick_fire_cells(&fire)[i / 20 * 5 + i % 10 / 2]);
    }
    finish(&fire);
}

static void each_format_fills_its_pixels_and_not_the_gaps(void **state)
{
    (void)state;
    wick_fire fire = start(wick_default_fire_def(16, 16));
    for (int i = 0; i < 256; i++) {
        wick_fire_cells(&fire)[i] = (uint8_t)i;
    }
    uint8_t colors[768], frame[16][71], expected[16][71];
    scatter(colors, 768, 1);
    static const size_t sizes[] = {4, 4, 3, 2, 1};
    for (int turn = 0; turn < 10; turn++) {
        int format = turn / 2, upwards = turn % 2;
        fire.settings.palette = WICK_FIRE_PALETTE_WHITE - format;
        fire.settings.colors = upwards ? colors : NULL;
        memset(frame, 0x11, sizeof frame);
        memset(expected, 0x11, sizeof expected);
        for (int i = 0; i < 256; i++) {
            uint8_t rgb[3] = {colors[3 * i], colors[3 * i + 1], colors[3 * i + 2]};
            if (!upwards) {
                wick_heat_palette_color((uint8_t)fire.settings.palette, (uint8_t)i, rgb);
            }
            uint16_t packed = (uint16_t)(rgb[0] / 8 * 2048 + rgb[1] / 4 * 32 + rgb[2] / 8);
            uint8_t rgba[] = {rgb[0], rgb[1], rgb[2], 255}, bgra[] = {rgb[2], rgb[1], rgb[0], 255}, index = (uint8_t)i;
            const void *pixels[] = {rgba, bgra, rgb, &packed, &index};
            memcpy(&expected[upwards ? 15 - i / 16 : i / 16][i % 16 * sizes[format]], pixels[format], sizes[format]);
        }
        wick_heat_surface surface = {frame[upwards ? 15 : 0], 16, 16, upwards ? -71 : 71, format};
        assert_int_equal(wick_fire_draw(&fire, &surface), WICK_HEAT_OK);
        assert_memory_equal(frame, expected, sizeof frame);
    }
    finish(&fire);
}

static void drawing_to_leds_equals_converting_a_frame(void **state)
{
    (void)state;
    wick_fire fire = start(wick_default_fire_def(16, 12));
    scatter(wick_fire_cells(&fire), 16 * 12, 2);
    wick_leds leds;
    assert_int_equal(wick_leds_init(&leds, &(wick_led_def){8, 6, WICK_LED_TOP_RIGHT, true, true, "GBR", 220, 99}), 0);
    uint8_t frame[8 * 6 * 3], direct[sizeof frame], converted[sizeof frame];
    assert_int_equal(wick_fire_draw(&fire, &(wick_heat_surface){frame, 8, 6, 0, WICK_HEAT_RGB}), 0);
    assert_int_equal(wick_leds_convert(&leds, frame, 0, WICK_HEAT_RGB, converted, sizeof converted), 0);
    assert_int_equal(wick_fire_draw_leds(&fire, &leds, direct, sizeof direct - 1), WICK_HEAT_SMALL_BUFFER);
    assert_int_equal(wick_fire_draw_leds(&fire, &leds, direct, sizeof direct), 0);
    assert_memory_equal(direct, converted, sizeof direct);
    finish(&fire);
}

static void bad_grids_and_surfaces_name_their_cause(void **state)
{
    (void)state;
    static const int cases[][3] = {
        {0, 4, WICK_HEAT_EMPTY},           {4, INT_MIN, WICK_HEAT_EMPTY},           {8193, 1, WICK_HEAT_TOO_LARGE},
        {4097, 4096, WICK_HEAT_TOO_LARGE}, {INT_MAX, INT_MAX, WICK_HEAT_TOO_LARGE}, {9, 9, WICK_HEAT_SMALL_BUFFER}};
    uint8_t memory[64];
    wick_fire fire = start(wick_default_fire_def(2, 2));
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_fire_def def = wick_default_fire_def(cases[i][0], cases[i][1]);
        assert_int_equal(wick_fire_init(&fire, &def, memory, sizeof memory), cases[i][2]);
    }
    assert_int_equal(wick_fire_init(&fire, &fire.def, NULL, 1000), WICK_HEAT_SMALL_BUFFER);
    assert_int_equal(wick_fire_draw(&fire, &(wick_heat_surface){memory, 0, 2, 0, WICK_HEAT_RGB}), WICK_HEAT_EMPTY);
    assert_int_equal(wick_fire_draw(&fire, &(wick_heat_surface){NULL, 2, 2, 0, 0}), WICK_HEAT_SMALL_BUFFER);
    assert_int_equal(wick_fire_draw(&fire, &(wick_heat_surface){memory, 2, 2, 7, 0}), WICK_HEAT_SMALL_PITCH);
    assert_int_equal(wick_fire_draw(&fire, &(wick_heat_surface){memory, 2, 2, 0, 5}), WICK_HEAT_BAD_FORMAT);
    fire.settings.palette = WICK_HEAT_PALETTE_COUNT;
    assert_int_equal(wick_fire_draw(&fire, &(wick_heat_surface){memory, 2, 2, 0, 0}), WICK_HEAT_BAD_PALETTE);
    assert_string_equal(wick_heat_message(WICK_HEAT_SMALL_BUFFER), "buffer is too small");
    finish(&fire);
}

static void wind_brings_cold_air(void **state)
{
    (void)state;
    for (int wind = -128; wind <= 128; wind += 256) {
        wick_fire fire = start((wick_fire_def){9, 1, .rise = 1});
        fire.settings = (wick_fire_settings){.wind = (int16_t)wind};
        memset(wick_fire_cells(&fire), 200, 9);
        burn(&fire, 1);
        assert_int_equal(wick_fire_cells(&fire)[wind > 0 ? 0 : 8], 100);
        assert_int_equal(wick_fire_cells(&fire)[wind > 0 ? 8 : 0], 200);
        finish(&fire);
    }
}

// Even heat shows the map after one step. A wind of a cell a row then moves each row by its height, give or take one.
static void the_cooling_map_leans_with_the_wind(void **state)
{
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        wick_fire fires[2] = {start(wick_default_fire_def(24, 32)), start(wick_default_fire_def(24, 32))};
        for (int i = 0; i < 2; i++) {
            fires[i].settings.edges = 0;
            fires[i].settings.wrap = true;
            fires[i].settings.wind = (int16_t)(256 * way * i);
            memset(wick_fire_cells(&fires[i]), 200, (size_t)24 * 32);
            burn(&fires[i], 1);
        }
        int leaning = 0, upright = 0;
        for (int y = 0; y < 32; y++) {
            for (int x = 0; x < 24; x++) {
                int calm = wick_fire_cells(&fires[0])[y * 24 + x];
                leaning += abs(wick_fire_cells(&fires[1])[y * 24 + (48 + x + way * (32 - y)) % 24] - calm);
                upright += abs(wick_fire_cells(&fires[1])[y * 24 + (48 + x + way) % 24] - calm);
            }
        }
        assert_true(leaning * 3 < upright);
        finish(&fires[0]);
        finish(&fires[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_follows_the_rule),
        cmocka_unit_test(a_source_lights_cells_by_its_chance),
        cmocka_unit_test(masks_scale_the_heat_and_are_cut_at_the_edges),
        cmocka_unit_test(each_edge_burns_on_its_own_side),
        cmocka_unit_test(wind_carries_heat_by_its_stated_speed),
        cmocka_unit_test(warp_sways_a_column_both_ways),
        cmocka_unit_test(extreme_settings_keep_even_heat_even),
        cmocka_unit_test(flames_follow_their_height_while_they_burn),
        cmocka_unit_test(time_gives_the_same_steps_however_it_is_cut),
        cmocka_unit_test(smooth_drawing_blends_the_last_two_steps),
        cmocka_unit_test(other_sizes_get_averages_or_blocks),
        cmocka_unit_test(each_format_fills_its_pixels_and_not_the_gaps),
        cmocka_unit_test(drawing_to_leds_equals_converting_a_frame),
        cmocka_unit_test(bad_grids_and_surfaces_name_their_cause),
        cmocka_unit_test(wind_brings_cold_air),
        cmocka_unit_test(the_cooling_map_leans_with_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
