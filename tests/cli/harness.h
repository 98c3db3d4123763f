// Runs the built command as a user would, in a temporary folder that each test has to itself.
#ifndef WICK_TESTS_CLI_HARNESS_H
#define WICK_TESTS_CLI_HARNESS_H

#define _GNU_SOURCE

#include "support/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <wick/io.h>
#include <wick/wick.h>

// A steady spray with no camera.
#define SPRAY                                                                                                          \
    "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"name\": \"main\", \"rate\": 200, \"life\": 0.5,"           \
    "\"spread\": 40, \"speed\": 2, \"size\": 0.15, \"color\": \"#ff8030\", \"texture\": \"soft\", \"blend\": "         \
    "\"add\"}]}"

#define ARGUMENTS(...) ((const char *const[]){"wick", __VA_ARGS__, NULL})
#define cli_test(function) cmocka_unit_test_setup_teardown(function, enter_folder, remove_shared_folder)

typedef struct file {
    char *data; // Ends in a zero. The caller frees it.
    size_t size;
} file;

static inline file read_file(const char *path)
{
    struct stat status;
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    assert_true(fstat(fileno(stream), &status) == 0);
    file content = {calloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
    assert_non_null(content.data);
    assert_int_equal(fread(content.data, 1, content.size, stream), content.size);
    assert_int_equal(fclose(stream), 0);
    return content;
}

static inline bool file_contains(const char *path, const char *part)
{
    file content = read_file(path);
    bool found = strstr(content.data, part) != NULL;
    free(content.data);
    return found;
}

static inline bool files_match(const char *path, const char *other)
{
    file first = read_file(path);
    file second = read_file(other);
    bool same = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    free(first.data);
    free(second.data);
    return same;
}

static inline long file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (long)status.st_size : -1;
}

// Counts the names in the test's folder that start so.
static inline int count_files(const char *prefix)
{
    DIR *folder = opendir(".");
    assert_non_null(folder);
    int count = 0;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        count += strncmp(entry->d_name, prefix, strlen(prefix)) == 0;
    }
    closedir(folder);
    return count;
}

static inline int enter_folder(void **state)
{
    assert_int_equal(enter_shared_folder(state), 0);
    write_file("spray.json", SPRAY);
    return 0;
}

// All zeros sends standard output to the file "out" and standard error to "err".
typedef struct surroundings {
    int output, errors; // Descriptors.
    rlim_t largest_file;
} surroundings;

static inline pid_t start_wick(surroundings around, const char *const *arguments)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) {
        return child;
    }
    dup2(around.output ? around.output : creat("out", 0600), STDOUT_FILENO);
    dup2(around.errors ? around.errors : creat("err", 0600), STDERR_FILENO);
    if (around.largest_file) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){around.largest_file, around.largest_file});
        setenv("LLVM_PROFILE_FILE", "/dev/null", 1); // A coverage build's counts would not fit either.
    }
    // A shell ignores these for jobs in the background.
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGHUP, SIG_DFL);
    alarm(120);
    execv(WICK_COMMAND, (char *const *)arguments);
    _exit(127);
}

// The exit status, or minus the signal that ended it.
static inline int finish_wick(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

// Checks the exit status, and that standard error has one line containing `message`, or nothing if that is NULL.
static inline void expect_in(surroundings around, int status, const char *message, const char *const *arguments)
{
    int actual = finish_wick(start_wick(around, arguments));
    file errors = read_file("err");
    bool one_line = errors.size > 0 && strchr(errors.data, '\n') == errors.data + errors.size - 1;
    bool right = actual == status && (message ? one_line && strstr(errors.data, message) : errors.size == 0);
    if (!right) {
        for (; *arguments; arguments++) {
            print_error("%s ", *arguments);
        }
        print_error("\ngave %d and \"%s\", not %d and \"%s\"\n", actual, errors.data, status, message ? message : "");
    }
    free(errors.data);
    assert_true(right);
}

#define succeeds(...) expect_in((surroundings){0}, 0, NULL, ARGUMENTS(__VA_ARGS__))
#define fails(status, message, ...) expect_in((surroundings){0}, status, message, ARGUMENTS(__VA_ARGS__))

// Keeps the last standard output under another name.
static inline void keep_output(const char *name)
{
    assert_int_equal(rename("out", name), 0);
}

// Decodes a PNG as a texture, so with stb_image, which did not write it. The caller frees the pixels.
static inline wick_image read_png(const char *path)
{
    wick_error error = {0};
    wick_effect *effect = wick_effect_load_memory(SPRAY, strlen(SPRAY), NULL, &error);
    char assignment[256];
    (void)snprintf(assignment, sizeof assignment, "main.texture=\"%s\"", path);
    if (!effect || !wick_effect_assign(effect, assignment, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    wick_image image = wick_texture_image(wick_effect_image(effect, 0, NULL));
    size_t size = (size_t)image.width * image.height * 4;
    uint8_t *pixels = malloc(size);
    assert_non_null(pixels);
    image.pixels = memcpy(pixels, image.pixels, size);
    wick_effect_destroy(effect);
    return image;
}

static inline void free_image(wick_image image)
{
    free((void *)image.pixels);
}

#endif
