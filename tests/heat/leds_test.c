#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <wick/heat.h>

static void convert(wick_led_def def, const uint8_t *pixels, ptrdiff_t pitch, wick_heat_format format, uint8_t *bytes)
{
    wick_leds leds;
    assert_int_equal(wick_leds_init(&leds, &def), WICK_HEAT_OK);
    assert_int_equal(wick_leds_convert(&leds, pixels, pitch, format, bytes, (size_t)def.width * def.height * 3), 0);
}

static void the_wire_visits_pixels_in_the_stated_order(void **state)
{
    (void)state;
    // abc
    // def
    static const char *const walks[4][4] = {{"abcdef", "abcfed", "adbecf", "adebcf"},
                                            {"cbafed", "cbadef", "cfbead", "cfebad"},
                                            {"defabc", "defcba", "daebfc", "dabefc"},
                                            {"fedcba", "fedabc", "fcebda", "fcbeda"}};
    for (int corner = 0; corner < 4; corner++) {
        for (int kind = 0; kind < 4; kind++) {
            uint8_t bytes[18];
            convert((wick_led_def){3, 2, corner, kind / 2, kind % 2, "RGB", 100, 255},
                    (const uint8_t *)"a..b..c..-d..e..f..", 10, WICK_HEAT_RGB, bytes);
            for (int i = 0; i < 6; i++) {
                assert_int_equal(bytes[3 * i], walks[corner][kind][i]);
            }
        }
    }
}

static void channels_come_in_the_stated_order(void **state)
{
    (void)state;
    static const char *const orders[] = {"rgb", "rbg", "grb", "gbr", "brg", "bgr"};
    for (int i = 0; i < 6; i++) {
        wick_led_def def = {1, 1, .order = orders[i], .gamma = 100, .brightness = 255};
        uint8_t bytes[3];
        convert(def, (const uint8_t *)"rgba", 0, WICK_HEAT_RGBA, bytes);
        assert_memory_equal(bytes, orders[i], 3);
        convert(def, (const uint8_t *)"bgra", 0, WICK_HEAT_BGRA, bytes);
        assert_memory_equal(bytes, orders[i], 3);
    }
}

static void levels_follow_gamma_up_to_the_brightness(void **state)
{
    (void)state;
    uint8_t ramp[768], bytes[768];
    for (int i = 0; i < 768; i++) {
        ramp[i] = (uint8_t)(i / 3);
    }
    wick_led_def def = wick_default_led_def(256, 1);
    assert_int_equal(def.brightness, 64);
    for (def.gamma = 10; def.gamma <= 500; def.gamma += 10) {
        for (int brightness = 0; brightness <= 255; brightness += 17) {
            def.brightness = (uint8_t)brightness;
            convert(def, ramp, 0, WICK_HEAT_RGB, bytes);
            for (int i = 0; i < 768; i++) {
                assert_true(fabs(bytes[i] - brightness * pow(ramp[i] / 255.0, def.gamma / 100.0)) < 0.6);
            }
        }
    }
}

static void bad_wiring_and_frames_name_their_cause(void **state)
{
    (void)state;
    static const char *const orders[] = {NULL, "", "RG", "RGG", "RGBW", "XYZ"};
    wick_leds leds;
    for (int i = 0; i < 6; i++) {
        assert_int_equal(wick_leds_init(&leds, &(wick_led_def){1, 1, .order = orders[i], .gamma = 100}),
                         WICK_HEAT_BAD_ORDER);
    }
    assert_int_equal(wick_leds_init(&leds, &(wick_led_def){1, 1, .order = "RGB", .gamma = 9}), WICK_HEAT_BAD_GAMMA);
    assert_int_equal(wick_leds_init(&leds, &(wick_led_def){1, 1, .order = "RGB", .gamma = 501}), WICK_HEAT_BAD_GAMMA);
    wick_led_def def = wick_default_led_def(2, 0);
    assert_int_equal(wick_leds_init(&leds, &def), WICK_HEAT_EMPTY);
    def.height = WICK_HEAT_MAX_SIDE + 1;
    assert_int_equal(wick_leds_init(&leds, &def), WICK_HEAT_TOO_LARGE);
    def.height = 1;
    assert_int_equal(wick_leds_init(&leds, &def), WICK_HEAT_OK);

    uint8_t pixels[6] = {0}, bytes[6];
    assert_int_equal(wick_leds_convert(&leds, pixels, 0, WICK_HEAT_RGB, bytes, 5), WICK_HEAT_SMALL_BUFFER);
    assert_int_equal(wick_leds_convert(&leds, pixels, -5, WICK_HEAT_RGB, bytes, 6), WICK_HEAT_SMALL_PITCH);
    assert_int_equal(wick_leds_convert(&leds, pixels, 0, WICK_HEAT_RGB565, bytes, 6), WICK_HEAT_BAD_FORMAT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wire_visits_pixels_in_the_stated_order),
        cmocka_unit_test(channels_come_in_the_stated_order),
        cmocka_unit_test(levels_follow_gamma_up_to_the_brightness),
        cmocka_unit_test(bad_wiring_and_frames_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
