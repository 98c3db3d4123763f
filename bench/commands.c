// The command rows: whole runs of `wick`, from start to exit.
#define _GNU_SOURCE
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

enum {
    MOST_WORDS = 32
};

typedef struct command_row {
    const char *name, *words;
    bool threaded; // It is also run with two threads.
} command_row;

#define LOOP "render campfire --loop --size 256x256 "

static const command_row rows[] = {
    {"command-start", "list", false},
    {"command-check", "check campfire", false},
    {"command-convert", "convert campfire -o fire.json", false},
    {"command-convert-c", "convert campfire -o fire.c", false},
    {"command-schema", "schema", false},
    {"command-dump", "dump fountain --time 3 --set main.rate=50000", false},
    {"command-icon", "render campfire --size 32x32 -o fire.png", true},
    {"command-4k", "render campfire --size 3840x2160 -o fire.png", true},
    {"command-frames", "render fireworks --size 1920x1080 --frames 20 -o %02d.png", true},
    {"command-sheet", LOOP "--sheet 8x8 --background transparent -o fire.png --atlas fire.json", true},
    {"command-gif", LOOP "--frames 32 -o fire.gif", true},
    {"command-webp", LOOP "--frames 32 -o fire.webp", true},
};

// In milliseconds. `threads` may be NULL.
static double time_command(const char *folder, const char *line, const char *threads)
{
    char text[512], *words[MOST_WORDS] = {WICK_COMMAND}, *rest = text;
    snprintf(text, sizeof text, threads ? "%s --threads %s" : "%s", line, threads);
    for (int count = 1; rest; count++) {
        words[count] = strsep(&rest, " ");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t process;
    int status;
    double start = wall_nanoseconds();
    if (posix_spawn(&process, words[0], &actions, NULL, words, environ) != 0 || waitpid(process, &status, 0) < 0) {
        die("cannot start %s", words[0]);
    }
    double time = (wall_nanoseconds() - start) / 1e6;
    if (status != 0) {
        die("`wick %s` failed; see %s/output", line, folder);
    }
    posix_spawn_file_actions_destroy(&actions);
    return time;
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *walk)
{
    (void)about;
    (void)type;
    (void)walk;
    return remove(path);
}

static void run_row(const command_row *row, const bench_options *options)
{
    char folder[] = P_tmpdir "/wick_bench.XXXXXX";
    if (!mkdtemp(folder)) {
        die("cannot make a folder in " P_tmpdir);
    }
    double one = INFINITY, two = INFINITY;
    for (int round = 0; round < options->rounds; round++) {
        one = fmin(one, time_command(folder, row->words, row->threaded ? "1" : NULL));
        if (row->threaded) {
            two = fmin(two, time_command(folder, row->words, "2"));
        }
    }
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    if (row->threaded) {
        printf("%-18s %7.1f %7.1f %5.2fx  %s\n", row->name, one, two, one / two, row->words);
    } else {
        printf("%-18s %7.1f %14s  %s\n", row->name, one, "", row->words);
    }
}

int run_command_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                printf("\nCommands: the fewest milliseconds, with the best instruction set\n"
                       "row                    one     two threads\n");
            }
            run_row(&rows[i], options);
        }
    }
    return count;
}
