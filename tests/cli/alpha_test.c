// Transparent output, as stb_image reads it back.
#include "cli/harness.h"

#define ONE_SPRITE(post, look)                                                                                         \
    "{\"wick\": 1, \"camera\": {\"position\": [0, 0, 5], \"target\": [0, 0, 0], \"height\": 2}, \"post\": " post ","   \
    "\"layers\": [{\"type\": \"particles\", \"name\": \"main\", \"bursts\": [{\"time\": 0, \"count\": 1}],"            \
    "\"speed\": 0, \"life\": 9, \"size\": 1.2, " look "}]}"
#define PLAIN "{\"bloom\": 0, \"tonemap\": \"none\"}"
#define STILL "--time", "1", "--size", "64x64"

enum {
    SIDE = 64,
    MIDDLE = SIDE / 2 * SIDE + SIDE / 2,
};

static double over(const uint8_t *pixel, int channel, int background)
{
    return (pixel[channel] * pixel[3] + background * (255 - pixel[3])) / 255.0;
}

static wick_image render_png(const char *effect, const char *flag, const char *value)
{
    write_file("effect.json", effect);
    succeeds("render", "effect.json", STILL, flag, value, "-o", "x.png");
    return read_png("x.png");
}

// Filters color and alpha apart, as a graphics card does.
static double filtered_over_white(wick_image image, int x, int y, int channel, double share)
{
    double color = 0, alpha = 0;
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *pixel = image.pixels + 4 * ((y + corner / 2) * image.width + x + corner % 2);
        double weight = (corner % 2 ? share : 1 - share) * (corner / 2 ? share : 1 - share);
        color += weight * pixel[channel];
        alpha += weight * pixel[3] / 255;
    }
    return color * alpha + 255 * (1 - alpha);
}

static void assert_no_fringe(wick_image image)
{
    int partial = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        partial += pixel[3] > 0 && pixel[3] < 255;
        for (int channel = 0; channel < 3; channel++) {
            assert_true(pixel[channel] >= 254);
            for (int step = 0; step < 4 && i % SIDE < SIDE - 1 && i / SIDE < SIDE - 1; step++) {
                assert_true(filtered_over_white(image, i % SIDE, i / SIDE, channel, step / 4.0) >= 253);
            }
        }
    }
    assert_true(partial > 20 && image.pixels[3] == 0 && image.pixels[4 * MIDDLE + 3] > 250);
    free_image(image);
}

static void row_23_a_white_particle_has_no_dark_fringe(void **state)
{
    (void)state;
    assert_no_fringe(
        render_png(ONE_SPRITE(PLAIN, "\"texture\": \"soft\", \"blend\": \"alpha\""), "--background", "transparent"));
    succeeds("render", "effect.json", STILL, "--alpha", "straight", "--supersample", "3", "--motion-blur", "1",
             "--fade-edges", "30", "--set", "main.texture=disc", "-o", "x.png");
    assert_no_fringe(read_png("x.png"));
}

#define GLOW ONE_SPRITE(PLAIN, "\"texture\": \"disc\", \"blend\": \"add\", \"color\": \"#c86400\"")

static void row_24_a_glow_keeps_its_color_and_has_no_box(void **state)
{
    (void)state;
    const int color[3] = {200, 100, 0};
    wick_image black = render_png(GLOW, "--alpha", "black"), image = render_png(GLOW, "--background", "transparent");
    assert_true(image.pixels[4 * MIDDLE + 3] >= 200);
    int unlit = 0;
    for (int channel = 0; channel < 3; channel++) {
        assert_near(black.pixels[4 * MIDDLE + channel], color[channel], 1);
        assert_near(over(image.pixels + 4 * MIDDLE, channel, 0), color[channel], 2);
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        unlit += black.pixels[4 * i] == 0;
        assert_true(black.pixels[4 * i] > 0 || image.pixels[4 * i + 3] == 0);
    }
    assert_true(unlit > SIDE * SIDE / 2);
    free_image(black);
    free_image(image);
}

static void premultiplied_alpha_holds_light_and_coverage_apart(void **state)
{
    (void)state;
    wick_image glow = render_png(GLOW, "--alpha", "premultiplied");
    assert_memory_equal(glow.pixels + 4 * MIDDLE, ((uint8_t[]){200, 100, 0, 0}), 4);
    assert_memory_equal(glow.pixels, ((uint8_t[]){0, 0, 0, 0}), 4);
    free_image(glow);

    const char *smoke = ONE_SPRITE(PLAIN, "\"texture\": \"disc\", \"blend\": \"alpha\", \"color\": \"#40404080\"");
    wick_image straight = render_png(smoke, "--alpha", "straight"),
               light = render_png(smoke, "--alpha", "premultiplied");
    assert_near(straight.pixels[4 * MIDDLE], 0x40, 1);
    assert_near(light.pixels[4 * MIDDLE], 0x20, 1);
    assert_near(light.pixels[4 * MIDDLE + 3], 0x80, 1);
    assert_int_equal(light.pixels[4 * MIDDLE + 3], straight.pixels[4 * MIDDLE + 3]);
    free_image(straight);
    free_image(light);
}

static void a_blue_flame_has_no_orange_seen_or_hidden(void **state)
{
    (void)state;
    succeeds("render", "campfire", "--state", "gas", "--loop", "--sheet", "4x2", "--size", "96x96", "--background",
             "transparent", "-o", "x.png");
    wick_image image = read_png("x.png");
    int seen = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        assert_true(pixel[2] > pixel[0]);
        seen += pixel[3] > 128;
    }
    assert_true(seen > 8 * 300);
    free_image(image);
}

static int bottom_alpha(void)
{
    wick_image image = read_png("x.png");
    int alpha = image.pixels[4 * ((SIDE - 4) * SIDE + SIDE / 2) + 3];
    free_image(image);
    return alpha;
}

static void a_cutout_leaves_out_the_scene_unless_asked(void **state)
{
    (void)state;
    succeeds("render", "campfire", STILL, "--background", "transparent", "-o", "x.png");
    assert_int_equal(bottom_alpha(), 0);
    succeeds("render", "campfire", STILL, "--background", "transparent", "--scene", "show", "-o", "x.png");
    assert_int_equal(bottom_alpha(), 255);
    succeeds("render", "campfire", STILL, "--scene", "hide", "-o", "hidden.png");
    succeeds("render", "campfire", STILL, "--alpha", "black", "-o", "black.png");
    succeeds("render", "campfire", STILL, "-o", "shown.png");
    assert_true(files_match("hidden.png", "black.png") && !files_match("hidden.png", "shown.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(row_23_a_white_particle_has_no_dark_fringe),
        cli_test(row_24_a_glow_keeps_its_color_and_has_no_box),
        cli_test(premultiplied_alpha_holds_light_and_coverage_apart),
        cli_test(a_blue_flame_has_no_orange_seen_or_hidden),
        cli_test(a_cutout_leaves_out_the_scene_unless_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
