// What is left when ffmpeg is missing or fails, or the run is stopped. Scripts stand in for ffmpeg.
#include "cli/harness.h"

#include <poll.h>

// More than a pipe holds.
#define MOVIE "render", "spray.json", "--size", "128x128", "--frames", "24", "-o", "x.mp4"
// Far more work than a test waits for, were it ever started.
#define ENDLESS "render", "spray.json", "--time", "10000", "--set", "main.rate=2000000"
#define WRITE_OUTPUT "for output; do :; done; echo new >\"$output\"; "

enum {
    LIFELINE = 9, // A pipe that the scripts inherit. It stays open for as long as any of their processes lives.
};

static char *real_path;

static int enter(void **state)
{
    enter_folder(state);
    write_file("x.mp4", "old");
    return setenv("PATH", real_path, 1);
}

static void mock_ffmpeg(const char *body)
{
    char text[4096];
    (void)snprintf(text, sizeof text,
                   "#!/bin/sh\ncase $* in *-encoders) echo ' V....D libx264  H.264, not gif'; exit; esac\n%s\n", body);
    write_file("ffmpeg", text);
    (void)snprintf(text, sizeof text, ".:%s", real_path);
    assert_true(chmod("ffmpeg", 0700) == 0 && setenv("PATH", text, 1) == 0);
}

static void expect_only_the_old_file(void)
{
    assert_true(file_contains("x.mp4", "old") && file_size("x.mp4") == 3);
    assert_int_equal(count_files(".wick"), 0);
}

// Returns once the script has written a line to the lifeline.
static pid_t start_encoding(int *lifeline)
{
    int ends[2];
    assert_true(pipe(ends) == 0 && ends[0] != LIFELINE && ends[1] != LIFELINE && dup2(ends[1], LIFELINE) == LIFELINE);
    close(ends[1]);
    pid_t child = start_wick((surroundings){0}, ARGUMENTS(MOVIE));
    close(LIFELINE);
    char line = 0;
    assert_int_equal(read(ends[0], &line, 1), 1);
    *lifeline = ends[0];
    return child;
}

static void expect_no_process(int lifeline)
{
    struct pollfd end = {.fd = lifeline, .events = POLLIN};
    assert_true(poll(&end, 1, 30000) == 1 && (end.revents & POLLHUP));
    close(lifeline);
}

static void a_missing_program_or_encoder_is_found_before_any_work(void **state)
{
    (void)state;
    mock_ffmpeg("");
    fails(1, "needs the encoder libvpx-vp9", ENDLESS, "-o", "x.webm");
    fails(1, "needs the encoder gif", ENDLESS, "-o", "x.gif");
    assert_true(setenv("PATH", ".", 1) == 0 && chmod("ffmpeg", 0600) == 0);
    fails(1, "cannot start ffmpeg: Permission denied", ENDLESS, "-o", "x.mp4");
    assert_int_equal(unlink("ffmpeg"), 0);
    fails(1, "needs the ffmpeg program", ENDLESS, "-o", "x.mp4");
    expect_only_the_old_file();
}

static void a_failing_encoder_has_the_last_word(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {WRITE_OUTPUT "echo first >&2; printf 'out of\\tcheese' >&2; exit 3", "status 3: out of cheese\n"},
        {WRITE_OUTPUT "head -c 99999 >/dev/null; kill -KILL $$", "cannot write x.mp4: ffmpeg died (Killed)"},
        {WRITE_OUTPUT "yes | head -n 99999 >&2; cat >/dev/null; echo late >&2; exit 1", "status 1: late"},
        {WRITE_OUTPUT "cat >/dev/null; echo \"[error] Error closing $output: full\" >&2", "closing the output: full"},
        {WRITE_OUTPUT "exit 0", "stopped reading frames"},
        {"cat >/dev/null", "wrote nothing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mock_ffmpeg(cases[i][0]);
        fails(1, cases[i][1], MOVIE);
        expect_only_the_old_file();
    }
}

static void the_real_encoder_running_out_of_room_is_a_failure(void **state)
{
    (void)state;
    expect_in((surroundings){.largest_file = 1000}, 1, "File too large", ARGUMENTS(MOVIE));
    expect_only_the_old_file();
}

static void a_signal_takes_the_encoder_and_the_draft_with_it(void **state)
{
    (void)state;
    mock_ffmpeg(WRITE_OUTPUT "trap '' INT TERM HUP; sleep 100 & echo >&9; wait");
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++) {
        int lifeline = -1;
        pid_t child = start_encoding(&lifeline);
        assert_int_equal(kill(child, signals[i]), 0);
        expect_no_process(lifeline);
        assert_int_equal(finish_wick(child), -signals[i]);
        expect_only_the_old_file();
    }
}

static void a_killed_run_can_be_run_again(void **state)
{
    (void)state;
    mock_ffmpeg(WRITE_OUTPUT "echo >&9; exec sleep 100");
    int lifeline = -1;
    pid_t child = start_encoding(&lifeline);
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(finish_wick(child), -SIGKILL);
    expect_no_process(lifeline);
    assert_true(file_contains("x.mp4", "old") && count_files(".wick") == 1);

    mock_ffmpeg(WRITE_OUTPUT "cat >/dev/null");
    succeeds(MOVIE);
    assert_true(file_contains("x.mp4", "new") && count_files(".wick") == 0);
}

static void a_stopped_run_keeps_its_draft_and_carries_on(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("gate", 0600), 0);
    mock_ffmpeg("echo >&9; cat gate; for output; do :; done; wc -c >\"$output\"");
    int lifeline = -1;
    pid_t child = start_encoding(&lifeline);
    assert_int_equal(kill(child, SIGSTOP), 0);

    assert_int_equal(symlink("x.mp4", "same.png"), 0);
    succeeds("render", "spray.json", "--size", "16x16", "-o", "same.png");
    assert_int_equal(count_files(".wick"), 1);

    write_file("gate", "");
    assert_int_equal(kill(child, SIGCONT), 0);
    assert_int_equal(finish_wick(child), 0);
    expect_no_process(lifeline);
    assert_true(file_contains("x.mp4", "1572864") && count_files(".wick") == 0); // 24 frames of 128x128.
}

#define encoder_test(function) cmocka_unit_test_setup_teardown(function, enter, remove_shared_folder)

int main(void)
{
    const char *path = getenv("PATH");
    real_path = strdup(path ? path : "/usr/bin:/bin");
    const struct CMUnitTest tests[] = {
        encoder_test(a_missing_program_or_encoder_is_found_before_any_work),
        encoder_test(a_failing_encoder_has_the_last_word),
        encoder_test(the_real_encoder_running_out_of_room_is_a_failure),
        encoder_test(a_signal_takes_the_encoder_and_the_draft_with_it),
        encoder_test(a_killed_run_can_be_run_again),
        encoder_test(a_stopped_run_keeps_its_draft_and_carries_on),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(real_path);
    return failures;
}
