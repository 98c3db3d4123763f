// APNG and video, read back and compared with the raw frames of the same run.
#include "cli/harness.h"

enum {
    AREA = 64 * 48,
    FRAMES = 7,
};

#define RUN "render", "spray.json", "--size", "64x48", "--frames", "7", "--fps", "29.97"
#define AS_RGBA " -sws_flags accurate_rnd+full_chroma_int -fps_mode passthrough -f rawvideo -pix_fmt rgba -y decoded"
// Far more work than a test waits for, were it ever started.
#define ENDLESS "render", "spray.json", "--time", "10000", "--set", "main.rate=2000000"

typedef struct difference {
    double color, alpha; // In levels, for each pixel that is lit. Color counts as far as it is opaque.
    int corner;          // The greatest in the first pixel, which is background.
} difference;

// Runs a command that writes the file "decoded", and compares that with the file "raw".
static difference decode(const char *command)
{
    assert_int_equal(system(command), 0);
    file raw = read_file("raw");
    file decoded = read_file("decoded");
    assert_true(raw.size == (size_t)4 * AREA * FRAMES && decoded.size == raw.size);
    difference found = {0};
    int lit = 0;
    for (size_t at = 0; at < raw.size; at += 4) {
        const uint8_t *expected = (uint8_t *)raw.data + at;
        const uint8_t *actual = (uint8_t *)decoded.data + at;
        bool is_lit = expected[3] > 0 && memcmp(expected, raw.data, 4) != 0;
        lit += is_lit;
        found.alpha += abs(actual[3] - expected[3]);
        for (int channel = 0; channel < 3; channel++) {
            double error = abs(actual[channel] - expected[channel]) * expected[3] / 255.0;
            found.color += is_lit ? error / 3 : 0;
            found.corner = (int)fmax(found.corner, at == 0 ? error : 0);
        }
    }
    assert_true(lit > AREA / 2);
    found.color /= lit;
    found.alpha /= lit;
    free(raw.data);
    free(decoded.data);
    return found;
}

static void expect_labels(const char *path, const char *codec)
{
    char command[256];
    (void)snprintf(command, sizeof command, "ffprobe -v error -show_streams -show_format %s >labels", path);
    assert_int_equal(system(command), 0);
    file labels = read_file("labels");
    assert_contains(labels.data, codec);
    if (!strstr(path, ".mov")) { // ProRes has only the one range, and no label for it.
        assert_contains(labels.data, "color_range=tv\n");
    }
    assert_contains(labels.data, "color_space=bt709\ncolor_transfer=iec61966-2-1\ncolor_primaries=bt709\n");
    assert_contains(labels.data, "r_frame_rate=2997/100\n");
    const char *duration = strstr(strstr(labels.data, "[FORMAT]"), "duration=");
    assert_near(strtod(duration + strlen("duration="), NULL), FRAMES / 29.97, 0.001);
    free(labels.data);
}

static void opaque_video_keeps_its_colors_and_length(void **state)
{
    (void)state;
    succeeds(RUN, "--background", "#20a040", "-o", "-");
    keep_output("raw");
    succeeds(RUN, "--background", "#20a040", "-o", "x.MP4");
    expect_labels("x.MP4", "codec_name=h264");
    assert_true(file_contains("labels", "pix_fmt=yuv420p\n"));
    difference found = decode("ffmpeg -v error -i x.MP4" AS_RGBA);
    assert_near(found.corner, 0, 2);
    assert_near(found.color, 0, 6);
}

static void transparent_video_keeps_its_alpha(void **state)
{
    (void)state;
    succeeds(RUN, "--background", "transparent", "-o", "-");
    keep_output("raw");

    succeeds(RUN, "--background", "transparent", "-o", "x.webm");
    expect_labels("x.webm", "codec_name=vp9");
    difference found = decode("ffmpeg -v error -c:v libvpx-vp9 -i x.webm" AS_RGBA);
    assert_near(found.alpha, 0, 5);
    assert_near(found.color, 0, 4);

    succeeds(RUN, "--background", "transparent", "-o", "x.mov");
    expect_labels("x.mov", "profile=4444");
    found = decode("ffmpeg -v error -i x.mov" AS_RGBA);
    assert_near(found.alpha, 0, 1);
    assert_near(found.color, 0, 1);
}

static void video_keeps_its_rate_when_the_duration_is_not_whole_frames(void **state)
{
    (void)state;
#define UNEVEN "render", "spray.json", "--size", "64x48", "--duration", "0.25", "--fps", "29.97"
    succeeds(UNEVEN, "-o", "x.mp4");
    expect_labels("x.mp4", "codec_name=h264");
    succeeds(UNEVEN, "--loop", "-o", "x.webm");
    expect_labels("x.webm", "codec_name=vp9");
    succeeds(UNEVEN, "-o", "x.mov");
    expect_labels("x.mov", "profile=4444");
}

static unsigned big_endian(const char *bytes, int count)
{
    unsigned value = 0;
    for (int i = 0; i < count; i++) {
        value = value << 8 | (uint8_t)bytes[i];
    }
    return value;
}

static void an_apng_is_lossless_and_its_delays_are_exact(void **state)
{
    (void)state;
    succeeds(RUN, "--background", "transparent", "-o", "-");
    keep_output("raw");
    succeeds(RUN, "--background", "transparent", "-o", "x.apng");
    difference found = decode("ffmpeg -v error -i x.apng" AS_RGBA);
    assert_true(found.alpha == 0 && found.color == 0);

    file apng = read_file("x.apng");
    int controls = 0;
    for (const char *chunk = apng.data + 8; chunk < apng.data + apng.size; chunk += 12 + big_endian(chunk, 4)) {
        if (memcmp(chunk + 4, "acTL", 4) == 0) {
            assert_true(big_endian(chunk + 8, 4) == FRAMES && big_endian(chunk + 12, 4) == 0); // It plays forever.
            controls++;
        } else if (memcmp(chunk + 4, "fcTL", 4) == 0) {
            assert_true(big_endian(chunk + 28, 2) == 100 && big_endian(chunk + 30, 2) == 2997);
            controls++;
        }
    }
    assert_int_equal(controls, 1 + FRAMES);
    free(apng.data);
}

static void awkward_names_and_pipes_get_the_same_movie(void **state)
{
    (void)state;
    succeeds(RUN, "-o", "plain.mp4");
    const char *name = "-y pipe:1 '100%' \"$x\" \xe7\x81\xab.mp4";
    succeeds(RUN, "-o", name);
    assert_true(files_match(name, "plain.mp4"));

    assert_int_equal(symlink("/dev/stdout", "stream.mp4"), 0);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    expect_in((surroundings){.output = ends[1]}, 0, NULL, ARGUMENTS(RUN, "-o", "stream.mp4"));
    file plain = read_file("plain.mp4");
    char bytes[1 << 15];
    assert_int_equal(read(ends[0], bytes, sizeof bytes), plain.size);
    assert_memory_equal(bytes, plain.data, plain.size);
    free(plain.data);
    setenv("TMPDIR", "absent", 1);
    expect_in((surroundings){.output = ends[1]}, 1, "temporary file in absent", ARGUMENTS(RUN, "-o", "stream.mp4"));
    unsetenv("TMPDIR");
    close(ends[0]);
    close(ends[1]);
}

static void what_a_format_cannot_hold_is_refused_before_any_work(void **state)
{
    (void)state;
    fails(2, "MP4 cannot be transparent; write .webm", ENDLESS, "--background", "transparent", "-o", "x.mp4");
    fails(2, "not 33x16; use --size 34x16", ENDLESS, "--size", "33x16", "-o", "x.mp4");
    fails(2, "at most 1000 frames a second", ENDLESS, "--fps", "1001", "-o", "x.webm");
    fails(2, "at most 655 seconds", ENDLESS, "--fps", "0.001", "--frames", "2", "-o", "x.gif");
    fails(1, "cannot write absent/x.mov", ENDLESS, "-o", "absent/x.mov");
    assert_int_equal(count_files("x."), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(opaque_video_keeps_its_colors_and_length),
        cli_test(transparent_video_keeps_its_alpha),
        cli_test(video_keeps_its_rate_when_the_duration_is_not_whole_frames),
        cli_test(an_apng_is_lossless_and_its_delays_are_exact),
        cli_test(awkward_names_and_pipes_get_the_same_movie),
        cli_test(what_a_format_cannot_hold_is_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
