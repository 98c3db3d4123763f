#include "cli/harness.h"

#include <webp/demux.h>

#define SMALL "--size", "48x40"

enum {
    FRAME_BYTES = 48 * 40 * 4,
};

static int brightest(const void *pixels)
{
    int most = 0;
    for (int i = 0; i < FRAME_BYTES; i += 4) {
        int red = ((const uint8_t *)pixels)[i];
        most = red > most ? red : most;
    }
    return most;
}

static void a_png_holds_the_raw_frame(void **state)
{
    (void)state;
    const struct {
        const char *name;
        uint8_t corner[4];
    } backgrounds[] = {{"#1020aB", {0x10, 0x20, 0xab, 255}}, {"transparent", {0}}};
    for (int i = 0; i < 2; i++) {
        succeeds("render", "spray.json", SMALL, "--set", "post.bloom=0", "--background", backgrounds[i].name, "-o",
                 "x.png");
        succeeds("render", "spray.json", SMALL, "--set", "post.bloom=0", "--background", backgrounds[i].name, "-o",
                 "-");
        file raw = read_file("out");
        wick_image image = read_png("x.png");
        assert_true(image.width == 48 && image.height == 40 && raw.size == FRAME_BYTES);
        assert_memory_equal(image.pixels, raw.data, FRAME_BYTES);
        assert_int_equal(image.pixels[3], backgrounds[i].corner[3]);
        if (image.pixels[3]) {
            assert_memory_equal(image.pixels, backgrounds[i].corner, 3);
        }
        assert_true(brightest(image.pixels) > 200);
        free_image(image);
        free(raw.data);
    }
}

static void a_range_has_the_numbers_and_pixels_of_the_whole_run(void **state)
{
    (void)state;
    succeeds("render", "spray.json", SMALL, "--frames", "40", "--fps", "29.97", "--threads", "3", "-o", "all%03d.png");
    succeeds("render", "spray.json", SMALL, "--frames", "40", "--fps", "29.97", "--threads", "1", "--range", "37:39",
             "-o", "part%d.png");
    assert_int_equal(count_files("all"), 40);
    assert_int_equal(count_files("part"), 2);
    assert_true(files_match("all037.png", "part37.png") && files_match("all038.png", "part38.png"));
    assert_false(files_match("all000.png", "all039.png"));
}

static void frame_times_do_not_drift(void **state)
{
    (void)state;
    const char *const camera = "camera={\"position\": [0, 0.5, 3], \"target\": [0, 0.5, 0], \"fov\": 30}";
    succeeds("render", "spray.json", SMALL, "--set", camera, "--time", "0.25", "--fps", "7", "--frames", "71", "-o",
             "run%d.png");
    succeeds("render", "spray.json", SMALL, "--set", camera, "--time", "10.25", "-o", "still.png");
    assert_true(files_match("run70.png", "still.png"));
}

static void a_loop_returns_to_its_first_frame(void **state)
{
    (void)state;
    succeeds("render", "campfire", SMALL, "--loop", "--duration", "0.5", "--time", "0", "--range", "0:1", "-o",
             "a.png");
    succeeds("render", "campfire", SMALL, "--loop", "--duration", "0.5", "--time", "0.5", "--range", "0:1", "-o",
             "b.png");
    assert_true(files_match("a.png", "b.png"));
    succeeds("render", "campfire", SMALL, "--loop", "--duration", "0.5", "--time", "0", "--range", "14:15", "-o",
             "b.png");
    assert_false(files_match("a.png", "b.png"));
}

static void a_one_shot_is_shown_at_its_peak_or_from_start_to_end(void **state)
{
    (void)state;
    succeeds("convert", "spray.json", "--set", "main.rate=0", "--set", "main.bursts=[{\"time\": 1.5, \"count\": 50}]",
             "-o", "burst.json");
    succeeds("render", "burst.json", SMALL, "-o", "-");
    file raw = read_file("out");
    assert_true(brightest(raw.data) > 128);
    free(raw.data);
    succeeds("render", "burst.json", SMALL, "--fps", "10", "-o", "x%d.png");
    assert_int_equal(count_files("x"), 20);
}

static void a_percent_sign_is_text_unless_it_is_a_number_s_place(void **state)
{
    (void)state;
    assert_int_equal(mkdir("%d", 0700), 0);
    succeeds("render", "spray.json", SMALL, "--frames", "2", "-o", "%d/%s%n 火 %02d%.png");
    assert_true(file_size("%d/%s%n 火 00%.png") > 0 && file_size("%d/%s%n 火 01%.png") > 0);
    succeeds("render", "-o", "-100%done%20dog.PNG", SMALL, "--", "spray.json");
    assert_true(file_size("-100%done%20dog.PNG") > 0);
}

static void a_webp_plays_the_raw_frames_for_exactly_the_duration(void **state)
{
    (void)state;
    const char *const backgrounds[] = {"#000000", "transparent"};
    for (int i = 0; i < 2; i++) {
        succeeds("render", "spray.json", SMALL, "--duration", "0.71", "--background", backgrounds[i], "-o", "x.webp");
        succeeds("render", "spray.json", SMALL, "--duration", "0.71", "--background", backgrounds[i], "-o", "-");
        file raw = read_file("out");
        file webp = read_file("x.webp");
        WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){(uint8_t *)webp.data, webp.size}, NULL);
        WebPAnimInfo info;
        assert_true(decoder && WebPAnimDecoderGetInfo(decoder, &info));
        assert_true(info.canvas_width == 48 && info.canvas_height == 40 && info.loop_count == 0);
        assert_int_equal(info.frame_count, 21);
        assert_int_equal(raw.size, 21 * FRAME_BYTES);

        int time = 0;
        for (int frame = 0; frame < 21; frame++) {
            int before = time;
            uint8_t *pixels = NULL;
            assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &time));
            assert_between(time - before, 33, 34);
            assert_memory_equal(pixels, raw.data + frame * FRAME_BYTES, FRAME_BYTES);
        }
        assert_int_equal(time, 710);
        WebPAnimDecoderDelete(decoder);
        free(webp.data);
        free(raw.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_png_holds_the_raw_frame),
        cli_test(a_range_has_the_numbers_and_pixels_of_the_whole_run),
        cli_test(frame_times_do_not_drift),
        cli_test(a_loop_returns_to_its_first_frame),
        cli_test(a_one_shot_is_shown_at_its_peak_or_from_start_to_end),
        cli_test(a_percent_sign_is_text_unless_it_is_a_number_s_place),
        cli_test(a_webp_plays_the_raw_frames_for_exactly_the_duration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
