// What happens to files, pipes and terminals when the command writes.
#include "cli/harness.h"

#define TINY "--size", "16x16"
// Far more work than a test waits for, were it ever started.
#define ENDLESS "--time", "10000", "--set", "main.rate=2000000"

static mode_t mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void an_input_is_never_replaced(void **state)
{
    (void)state;
    succeeds("render", "spray.json", TINY, "-o", "puff3.png");
    succeeds("render", "spray.json", TINY, "-o", "expected.png");
    succeeds("convert", "spray.json", "--set", "main.texture=puff3.png", "-o", "puffs.json");
    assert_true(symlink("spray.json", "soft.png") == 0 && link("spray.json", "hard.png") == 0);

    fails(1, "is an input", "convert", "spray.json", "-o", "./spray.json");
    fails(1, "is an input", "render", "spray.json", "-o", "soft.png");
    fails(1, "is an input", "render", "spray.json", "-o", "hard.png");
    fails(1, "is an input", "render", "puffs.json", "-o", "puff3.png");
    fails(1, "is an input", "render", "puffs.json", "--set", "main.texture=soft", "-o", "puff3.png");
    fails(1, "is an input", "render", "spray.json", "--set", "main.texture=puff3.png", "-o", "puff3.png");
    fails(1, "puff3.png is an input", "render", "puffs.json", "--frames", "5", "-o", "puff%d.png");
    write_file("prop.obj", "mtllib prop.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n");
    write_file("prop.mtl", "newmtl skin\nmap_Kd puff3.png\n");
    fails(1, "is an input", "render", "spray.json", "--set", "scene=[{\"mesh\": \"prop.obj\"}]", "-o", "puff3.png");
    assert_int_equal(file_size("puff0.png"), -1);
    assert_true(file_contains("spray.json", SPRAY) && files_match("puff3.png", "expected.png"));
}

static void an_unwritable_place_is_found_before_any_work(void **state)
{
    (void)state;
    assert_true(mkdir("folder7.png", 0700) == 0 && symlink("ring.png", "ring.png") == 0);
    fails(1, "cannot write absent/x.webp", "render", "spray.json", ENDLESS, "-o", "absent/x.webp");
    fails(1, "cannot write spray.json/x.png", "render", "spray.json", ENDLESS, "-o", "spray.json/x.png");
    fails(1, "cannot write folder7.png", "render", "spray.json", ENDLESS, "-o", "folder%d.png");
    fails(1, "cannot write ring.png", "render", "spray.json", ENDLESS, "-o", "ring.png");
}

static void permissions_follow_the_umask_or_the_old_file(void **state)
{
    (void)state;
    mode_t mask = umask(027);
    succeeds("render", "spray.json", TINY, "-o", "x.png");
    umask(mask);
    assert_int_equal(mode_of("x.png") & 0777, 0640);
    assert_int_equal(chmod("x.png", 0604), 0);
    succeeds("render", "spray.json", TINY, "-o", "x.png");
    assert_int_equal(mode_of("x.png") & 0777, 0604);
}

static void links_and_pipes_are_written_through(void **state)
{
    (void)state;
    succeeds("render", "spray.json", TINY, "-o", "expected.png");
    assert_true(mkdir("in", 0700) == 0 && symlink("../target.png", "in/link.png") == 0);
    for (int round = 0; round < 2; round++) { // The link dangles in the first.
        succeeds("render", "spray.json", TINY, "-o", "in/link.png");
        assert_true(S_ISLNK(mode_of("in/link.png")) && files_match("target.png", "expected.png"));
        write_file("target.png", "old");
    }

    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    int reader = open("pipe.png", O_RDONLY | O_NONBLOCK);
    succeeds("render", "spray.json", TINY, "-o", "pipe.png");
    char bytes[4096];
    assert_int_equal(read(reader, bytes, sizeof bytes), file_size("expected.png"));
    assert_true(S_ISFIFO(mode_of("pipe.png")));
    close(reader);
}

static void a_failed_write_is_reported_and_leaves_the_old_output_whole(void **state)
{
    (void)state;
    const surroundings cramped = {.largest_file = 200};
    const char *const outputs[][2] = {{"render", "x.png"}, {"render", "x.webp"}, {"convert", "x.json"}};
    for (int i = 0; i < 3; i++) {
        write_file(outputs[i][1], "old");
        const char *size = i < 2 ? "--size=32x32" : "--";
        expect_in(cramped, 1, "cannot write x.", ARGUMENTS(outputs[i][0], "campfire", "-o", outputs[i][1], size));
        assert_true(file_contains(outputs[i][1], "old") && file_size(outputs[i][1]) == 3);
    }
    assert_int_equal(count_files(".wick"), 0);
    expect_in(cramped, 1, "cannot write standard output", ARGUMENTS("dump", "campfire"));
    expect_in(cramped, 1, "cannot write standard output", ARGUMENTS("--help"));
}

static void a_sheet_is_not_replaced_without_its_atlas(void **state)
{
    (void)state;
    const char *const *arguments = ARGUMENTS("render", "spray.json", "--size", "4x4", "--sheet", "6x6", "--fade-edges",
                                             "1", "-o", "x.png", "--atlas", "x.json");
    expect_in((surroundings){0}, 0, NULL, arguments);
    assert_int_equal(count_files(".wick"), 0);
    const surroundings room_for_the_sheet = {.largest_file = (rlim_t)file_size("x.png")};
    write_file("x.png", "old");
    write_file("x.json", "old");
    expect_in(room_for_the_sheet, 1, "cannot write x.json", arguments);
    assert_true(file_size("x.png") == 3 && file_size("x.json") == 3 && count_files(".wick") == 0);
}

static void a_closed_pipe_is_reported(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    const surroundings closed = {.output = ends[1]};
    expect_in(closed, 1, "standard output", ARGUMENTS("render", "spray.json", TINY, "--frames", "100", "-o", "-"));
    expect_in(closed, 1, "standard output", ARGUMENTS("dump", "campfire"));
    expect_in(closed, 1, "standard output", ARGUMENTS("schema"));
    expect_in(closed, 1, "standard output", ARGUMENTS("list"));
    close(ends[1]);
}

static void an_interrupted_run_leaves_only_whole_files(void **state)
{
    (void)state;
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++) {
        // The signal is sent once a temporary file has been seen, so it mostly lands in the middle of a write.
        pid_t child = start_wick((surroundings){0}, ARGUMENTS("render", "spray.json", TINY, "--frames", "20000",
                                                              "--threads", "3", "-o", "x%d.png"));
        while (count_files(".wick") == 0 && file_size("x200.png") < 0 && file_size("err") <= 0) {
        }
        assert_int_equal(kill(child, signals[i]), 0);
        assert_int_equal(finish_wick(child), -signals[i]);
        assert_int_equal(count_files(".wick"), 0);
        for (int frame = count_files("x") - 1; frame >= 0; frame--) {
            char path[32];
            (void)snprintf(path, sizeof path, "x%d.png", frame);
            free_image(read_png(path));
            assert_int_equal(unlink(path), 0);
        }
    }
}

static void running_again_clears_away_what_a_killed_run_left(void **state)
{
    (void)state;
    const char *const *arguments = ARGUMENTS("render", "spray.json", TINY, "--frames", "100", "-o", "x%d.png");
    // The run is stopped again and again, until that catches it in the middle of a write.
    while (count_files(".wick") == 0) {
        pid_t child = start_wick((surroundings){0}, arguments);
        int status = 0;
        do {
            kill(child, SIGCONT);
            usleep(200);
            kill(child, SIGSTOP);
            assert_int_equal(waitpid(child, &status, WUNTRACED), child);
        } while (WIFSTOPPED(status) && count_files(".wick") == 0);
        assert_true(WIFSTOPPED(status) ? kill(child, SIGKILL) == 0 && finish_wick(child) == -SIGKILL : status == 0);
    }
    expect_in((surroundings){0}, 0, NULL, arguments);
    assert_true(count_files("x") == 100 && count_files(".wick") == 0);
}

static void an_interrupted_animation_leaves_the_old_one(void **state)
{
    (void)state;
    write_file("x.webp", "old");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    assert_int_equal(setenv("TERM", "xterm", 1), 0);
    pid_t child = start_wick((surroundings){.errors = screen},
                             ARGUMENTS("render", "campfire", "--size", "256x256", "--frames", "10000", "-o", "x.webp"));
    close(screen);

    // The progress bar says when it is under way.
    char line[256] = {0};
    while (!strstr(line, "/10000 frames")) {
        assert_true(read(terminal, line, sizeof line - 1) > 0);
    }
    assert_int_equal(kill(child, SIGINT), 0);
    assert_int_equal(finish_wick(child), -SIGINT);
    assert_true(file_contains("x.webp", "old") && count_files(".wick") == 0);
    close(terminal);
}

static void raw_frames_are_not_written_to_a_terminal(void **state)
{
    (void)state;
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    expect_in((surroundings){.output = screen}, 2, "terminal", ARGUMENTS("render", "spray.json", TINY, "-o", "-"));
    fails(1, "terminal", "render", "spray.json", TINY, "-o", ptsname(terminal));
    close(screen);
    close(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(an_input_is_never_replaced),
        cli_test(an_unwritable_place_is_found_before_any_work),
        cli_test(permissions_follow_the_umask_or_the_old_file),
        cli_test(links_and_pipes_are_written_through),
        cli_test(a_failed_write_is_reported_and_leaves_the_old_output_whole),
        cli_test(a_sheet_is_not_replaced_without_its_atlas),
        cli_test(a_closed_pipe_is_reported),
        cli_test(an_interrupted_run_leaves_only_whole_files),
        cli_test(running_again_clears_away_what_a_killed_run_left),
        cli_test(an_interrupted_animation_leaves_the_old_one),
        cli_test(raw_frames_are_not_written_to_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
