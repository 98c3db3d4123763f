// Sheets and atlases, as stb_image and json-c read them back.
#include "cli/harness.h"

#include <json.h>

#define RUN "--loop", "--size", "60x50", "--background", "transparent"
#define SPARKS                                                                                                         \
    "{\"wick\": 1, \"name\": \"a \\\"b\\\" \\\\ 100%s 火\", \"layers\": [{\"type\": \"particles\", \"life\": 1,"      \
    "\"bursts\": [{\"time\": 0.1, \"count\": 50}], \"spread\": 180, \"speed\": 1, \"size\": 0.1}]}"

enum {
    WIDTH = 60,
    HEIGHT = 50,
};

static json_object *find(json_object *root, const char *pointer)
{
    json_object *found = NULL;
    assert_int_equal(json_pointer_get(root, pointer, &found), 0);
    return found;
}

static int number(json_object *root, const char *pointer)
{
    return json_object_get_int(find(root, pointer));
}

static json_object *frame_of(json_object *atlas, int index)
{
    char pointer[32];
    (void)snprintf(pointer, sizeof pointer, "/frames/%d", index);
    return find(atlas, pointer);
}

// Lays each frame out as an engine would, and compares it with the raw frames in "out". Gives their pixels in all.
static int assert_atlas_holds_the_frames(const char *image_path, const char *atlas_path, int count)
{
    file raw = read_file("out");
    wick_image image = read_png(image_path);
    json_object *atlas = json_object_from_file(atlas_path);
    assert_true(atlas && raw.size == (size_t)count * WIDTH * HEIGHT * 4);
    assert_true(number(atlas, "/meta/size/w") == image.width && number(atlas, "/meta/size/h") == image.height);
    assert_int_equal(number(atlas, "/meta/frameTags/0/to"), count - 1);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        json_object *frame = frame_of(atlas, i);
        int left = number(frame, "/spriteSourceSize/x"), top = number(frame, "/spriteSourceSize/y");
        int width = number(frame, "/frame/w"), height = number(frame, "/frame/h");
        const uint8_t *corner =
            image.pixels + 4 * (number(frame, "/frame/y") * image.width + number(frame, "/frame/x"));
        assert_int_equal(json_object_get_boolean(find(frame, "/trimmed")), width < WIDTH || height < HEIGHT);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = at % WIDTH - left, y = at / WIDTH - top;
            const char *expected = raw.data + 4 * (i * WIDTH * HEIGHT + at);
            bool inside = x >= 0 && x < width && y >= 0 && y < height;
            assert_true(inside ? memcmp(corner + 4 * (y * image.width + x), expected, 4) == 0 : expected[3] == 0);
        }
        kept += width * height;
    }
    json_object_put(atlas);
    free_image(image);
    free(raw.data);
    return kept;
}

static void a_sheet_is_a_plain_grid_of_the_frames(void **state)
{
    (void)state;
    succeeds("render", "spray.json", RUN, "--sheet", "4x3", "--threads", "3", "-o", "x.png", "--atlas", "x.json");
    succeeds("render", "spray.json", RUN, "--sheet", "4x3", "--threads", "1", "-o", "alone.png");
    assert_true(files_match("x.png", "alone.png"));
    succeeds("render", "spray.json", RUN, "--frames", "12", "-o", "-");
    assert_int_equal(assert_atlas_holds_the_frames("x.png", "x.json", 12), 12 * WIDTH * HEIGHT);

    json_object *atlas = json_object_from_file("x.json");
    assert_true(number(atlas, "/meta/size/w") == 4 * WIDTH && number(atlas, "/meta/size/h") == 3 * HEIGHT);
    assert_true(number(atlas, "/frames/6/frame/x") == 2 * WIDTH && number(atlas, "/frames/6/frame/y") == HEIGHT);
    int milliseconds = 0;
    for (int i = 0; i < 12; i++) {
        milliseconds += number(frame_of(atlas, i), "/duration");
    }
    assert_true(milliseconds == 400 && json_object_get_boolean(find(atlas, "/meta/loop")));
    json_object_put(atlas);
}

static void a_packed_atlas_holds_a_one_shot_from_start_to_end(void **state)
{
    (void)state;
    write_file("sparks.json", SPARKS);
    succeeds("render", "sparks.json", RUN, "--frames", "11", "-o", "x.png", "--atlas", "x.json");
    succeeds("render", "sparks.json", RUN, "--frames", "11", "-o", "-");
    assert_true(assert_atlas_holds_the_frames("x.png", "x.json", 11) < 11 * WIDTH * HEIGHT / 2);
    json_object *atlas = json_object_from_file("x.json");
    assert_near(json_object_get_double(find(atlas, "/meta/fps")), 10, 0.01);
    assert_true(number(atlas, "/frames/0/frame/w") == 1 && number(atlas, "/frames/10/frame/h") > HEIGHT * 3 / 4);
    assert_false(json_object_get_boolean(find(atlas, "/meta/loop")));
    json_object_put(atlas);
}

static void frames_are_not_spread_over_an_effect_that_outlasts_a_minute(void **state)
{
    (void)state;
    write_file("sparks.json", SPARKS);
    succeeds("render", "sparks.json", "--set", "layers.0.life=1000", "--sheet", "2x2", "--size", "8x8", "-o", "x.png",
             "--atlas", "x.json");
    json_object *atlas = json_object_from_file("x.json");
    assert_near(json_object_get_double(find(atlas, "/meta/fps")), 30, 0.01);
    json_object_put(atlas);
}

static void names_stay_text_and_the_image_is_found_from_the_atlas(void **state)
{
    (void)state;
    write_file("sparks.json", SPARKS);
    assert_true(mkdir("art", 0700) == 0 && mkdir("artwork", 0700) == 0);
    const char *image = "art/-a \"b\" 5%s\\\n火.png";
    succeeds("render", "sparks.json", RUN, "--frames", "3", "-o", image, "--atlas", "artwork/x.json");
    json_object *atlas = json_object_from_file("artwork/x.json");
    assert_string_equal(json_object_get_string(find(atlas, "/meta/image")), "../art/-a \"b\" 5%25s\\\n火.png");
    assert_string_equal(json_object_get_string(find(atlas, "/meta/frameTags/0/name")), "a \"b\" \\ 100%s 火");
    assert_non_null(json_object_object_get(find(atlas, "/animations"), "a \"b\" \\ 100%s 火"));
    json_object_put(atlas);

    succeeds("render", "sparks.json", RUN, "--frames", "3", "-o", image, "--atlas", "x.tres");
    assert_true(file_contains("x.tres", "load_steps=5 format=3]"));
    assert_true(file_contains("x.tres", "path=\"art/-a \\\"b\\\" 5%s\\\\\\u000a火.png\""));
    assert_true(file_contains("x.tres", "margin = Rect2(0, 0, 59, 49)") && file_contains("x.tres", "\"loop\": false"));
    fails(1, "not UTF-8", "render", "sparks.json", "-o", "caf\xe9.png", "--atlas", "x.json");
}

static void an_effect_that_is_cut_off_gets_a_warning(void **state)
{
    (void)state;
#define CLOSE "spray.json", RUN, "--sheet", "2x2", "--set", "camera={\"position\": [0, 0, 1], \"target\": [0, 0, 0]}"
    fails(0, "cuts the effect off; try --fit", "render", CLOSE, "-o", "x.png");
    fails(0, "off; try --fade-edges", "render", CLOSE, "--fit", "--set", "post.bloom=1", "--set", "main.intensity=50",
          "-o", "x.png");
    succeeds("render", CLOSE, "--fit", "-o", "x.png");
    succeeds("render", CLOSE, "--fade-edges", "6", "-o", "x.png");
    succeeds("render", "campfire", "--loop", "--sheet", "8x8", "--size", "64x64", "--alpha", "straight", "-o", "x.png");
}

static void what_cannot_be_written_is_refused_before_drawing(void **state)
{
    (void)state;
#define SLOW "render", "spray.json", "--time", "10000"
    fails(2, "32768x32768 pixels; the limit is 16384", SLOW, "--sheet", "8x8", "--size", "4096x4096", "-o", "x.png");
    fails(2, "room for 9 frames", SLOW, "--size", "4096x4096", "-o", "x.png", "--atlas", "x.json");
    fails(2, "16383", SLOW, "--sheet", "64x1", "-o", "x.webp");
    fails(2, "no room for 5 frames", SLOW, "--sheet", "2x2", "--frames", "5", "-o", "x.png");
    fails(2, "must be NAME.png", SLOW, "--sheet", "2x2", "-o", "x_%02d.png");
    fails(2, "--range", SLOW, "--sheet", "2x2", "--range", "0:2", "-o", "x.png");
    fails(2, ".tres", SLOW, "-o", "x.png", "--atlas", "x.xml");
    fails(2, "--padding", SLOW, "--sheet", "2x2", "--padding", "4", "-o", "x.png");
    fails(2, "--background", SLOW, "--alpha", "black", "--background", "#102030", "-o", "x.png");
    fails(2, "would be drawn at 32768x8", SLOW, "--size", "4096x1", "--supersample", "8", "-o", "x.png");
    fails(1, "is an input", SLOW, "-o", "x.png", "--atlas", "spray.json");
    fails(1, "missing/x.json", SLOW, "-o", "x.png", "--atlas", "missing/x.json");
    assert_int_equal(count_files("x"), 0);
}

static void a_full_disk_leaves_neither_file(void **state)
{
    (void)state;
    // The image fits, and its atlas does not.
    expect_in((surroundings){.largest_file = 8000}, 1, "x.json",
              ARGUMENTS("render", "spray.json", "--sheet", "8x8", "--size", "2x2", "-o", "x.png", "--atlas", "x.json"));
    assert_int_equal(count_files("x") + count_files(".w") + count_files(".x"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_sheet_is_a_plain_grid_of_the_frames),
        cli_test(a_packed_atlas_holds_a_one_shot_from_start_to_end),
        cli_test(frames_are_not_spread_over_an_effect_that_outlasts_a_minute),
        cli_test(names_stay_text_and_the_image_is_found_from_the_atlas),
        cli_test(an_effect_that_is_cut_off_gets_a_warning),
        cli_test(what_cannot_be_written_is_refused_before_drawing),
        cli_test(a_full_disk_leaves_neither_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
