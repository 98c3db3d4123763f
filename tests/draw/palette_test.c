#include "support/allocator.h"
#include "support/test.h"

#include "draw/palette.h"

static double shown(float light)
{
    return 1.0 - exp(-9.3 * light);
}

static void fire_follows_its_formula(void **state)
{
    (void)state;
    assert_string_equal(wick_stock_palette_names[0], "fire");
    wick_palette *palette = wick_palette_create_stock(0, NULL, NULL);
    for (int i = 0; i < WICK_PALETTE_SIZE; i++) {
        double heat = i / 255.0, red = 0.016 + pow(heat, 1.9), kelvin = 1060 + 1740 * heat;
        wick_color color = wick_palette_colors(palette)[i];
        assert_near(color.r, red, 1e-5);
        assert_near(color.g, red * 5 * exp(-4900 / kelvin), 1e-5);
        assert_near(color.b, red * 22 * exp(-11500 / kelvin), 1e-5);
    }
    wick_palette_release(palette);
}

static void stock_palettes_brighten_with_heat(void **state)
{
    (void)state;
    for (int index = 0; wick_stock_palette_names[index]; index++) {
        wick_palette *palette = wick_palette_create_stock(index, NULL, NULL);
        const wick_color *colors = wick_palette_colors(palette);
        for (int i = 1; i < WICK_PALETTE_SIZE; i++) {
            assert_true(colors[i].r + colors[i].g + colors[i].b > colors[i - 1].r + colors[i - 1].g + colors[i - 1].b);
        }
        wick_palette_release(palette);
    }
}

static void gas_is_blue_throughout(void **state)
{
    (void)state;
    assert_string_equal(wick_stock_palette_names[1], "gas");
    wick_palette *palette = wick_palette_create_stock(1, NULL, NULL);
    const wick_color *colors = wick_palette_colors(palette);
    for (int i = 0; i < WICK_PALETTE_SIZE; i++) {
        assert_true(colors[i].b > colors[i].g && colors[i].g > colors[i].r);
    }
    wick_palette_release(palette);
}

static void a_gradient_shows_its_own_colors_after_the_tone_curve(void **state)
{
    (void)state;
    const float times[] = {0.0f, 0.6f, 1.0f};
    const wick_color keys[] = {{0, 0, 0, 1}, {0.1f, 0.8f, 0.3f, 1}, {0.9f, 0.9f, 0.5f, 0.5f}};
    wick_palette *palette = wick_palette_create(times, keys, 3, NULL, NULL);
    const wick_color *colors = wick_palette_colors(palette);
    assert_near(colors[0].r + colors[0].g + colors[0].b, 0, 0);
    assert_near(shown(colors[153].r), 0.1, 1e-3);
    assert_near(shown(colors[153].g), 0.8, 1e-3);
    assert_near(shown(colors[153].b), 0.3, 1e-3);
    assert_near(shown(colors[255].b), 0.25, 1e-3);
    wick_palette_release(palette);
}

static void one_bright_color_still_has_a_dim_edge(void **state)
{
    (void)state;
    wick_palette *palette = wick_palette_create(&(float){0.5f}, &(wick_color){0, 0, 1, 1}, 1, NULL, NULL);
    const wick_color *colors = wick_palette_colors(palette);
    assert_near(colors[0].b, 0.016, 1e-4);
    assert_near(colors[255].b, 1.016, 2e-3);
    assert_near(colors[255].r + colors[255].g, 0, 0);
    wick_palette_release(palette);
}

static void a_palette_lives_until_its_last_release(void **state)
{
    (void)state;
    allocation_counter counter = {.fail_at = 1};
    wick_allocator allocator = counting_allocator(&counter);
    wick_error error;
    assert_null(wick_palette_create_stock(1, &allocator, &error));
    assert_int_equal(error.status, WICK_ERROR_MEMORY);

    wick_palette *palette = wick_palette_create_stock(1, &allocator, &error);
    wick_palette_release(wick_palette_retain(palette));
    assert_true(counter.live_bytes > 0);
    wick_palette_release(palette);
    assert_int_equal(counter.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_follows_its_formula),
        cmocka_unit_test(stock_palettes_brighten_with_heat),
        cmocka_unit_test(gas_is_blue_throughout),
        cmocka_unit_test(a_gradient_shows_its_own_colors_after_the_tone_curve),
        cmocka_unit_test(one_bright_color_still_has_a_dim_edge),
        cmocka_unit_test(a_palette_lives_until_its_last_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
