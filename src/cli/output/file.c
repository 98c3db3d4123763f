#include "cli/output/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output/draft.h"

static bool is_standard_output(const char *path)
{
    return strcmp(path, WICK_STANDARD_OUTPUT) == 0;
}

bool wick_fail_write(const char *path, int cause, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_SYSTEM, "cannot write %.800s: %s",
                     is_standard_output(path) ? "standard output" : path, strerror(cause));
}

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT};

sigset_t wick_signals_hold(void)
{
    sigset_t held;
    sigset_t previous;
    sigemptyset(&held);
    for (size_t i = 0; i < WICK_COUNT_OF(held_signals); i++) {
        sigaddset(&held, held_signals[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, &previous);
    return previous;
}

bool wick_signals_are_waiting(const sigset_t *previous)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < WICK_COUNT_OF(held_signals); i++) {
        if (sigismember(&pending, held_signals[i]) && !sigismember(previous, held_signals[i])) {
            return true;
        }
    }
    return false;
}

void wick_signals_release(const sigset_t *previous)
{
    pthread_sigmask(SIG_SETMASK, previous, NULL);
}

const char *wick_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool wick_file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool wick_file_is_stream(const char *path)
{
    struct stat status;
    return is_standard_output(path) ||
           (stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)));
}

bool wick_file_is_same(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool wick_path_change_name(char path[WICK_PATH_SIZE], const char *name)
{
    size_t kept = name[0] == '/' ? 0 : (size_t)(wick_file_name(path) - path);
    size_t size = strlen(name) + 1;
    if (kept + size > WICK_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, size);
    return true;
}

bool wick_path_beside(char path[WICK_PATH_SIZE], const char *neighbor, const char *name)
{
    path[0] = '\0';
    return wick_path_change_name(path, neighbor) && wick_path_change_name(path, name);
}

// Leaves the cause of a failure in errno.
static bool write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

// Closes the descriptor. If `done` is false, errno stays as it is.
static bool close_after(int descriptor, bool done)
{
    int cause = errno;
    bool closed = close(descriptor) == 0;
    errno = done ? errno : cause;
    return done && closed;
}

bool wick_file_check(const char *path, wick_error *error)
{
    bool writable = is_standard_output(path) ||
                    (wick_file_is_stream(path) ? access(path, W_OK) == 0 : wick_draft_is_possible(path));
    return writable || wick_fail_write(path, errno, error);
}

int wick_stream_open(const char *path, wick_error *error)
{
    int stream = is_standard_output(path) ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_NOCTTY);
    if (stream < 0) {
        wick_fail_write(path, errno, error);
    }
    return stream;
}

bool wick_stream_write(int stream, const char *path, const void *bytes, size_t size, wick_error *error)
{
    return write_all(stream, bytes, size) || wick_fail_write(path, errno, error);
}

static bool write_stream(const wick_file_content *file, wick_error *error)
{
    int stream = wick_stream_open(file->path, error);
    return stream >= 0 && (close_after(stream, write_all(stream, file->bytes, file->size)) ||
                           wick_fail_write(file->path, errno, error));
}

static bool replace_files(const wick_file_content *files, wick_draft *drafts, int count, wick_error *error)
{
    sigset_t previous = wick_signals_hold();
    int opened = 0;
    int failed = 0;
    bool done = true;
    while (done && opened < count) {
        failed = opened;
        const wick_file_content *file = &files[opened];
        done = wick_draft_open(&drafts[opened], file->path) &&
               write_all(drafts[opened++].descriptor, file->bytes, file->size);
    }
    done = (done && wick_drafts_publish(drafts, count, &failed)) || wick_fail_write(files[failed].path, errno, error);
    for (int i = 0; i < opened; i++) {
        wick_draft_close(&drafts[i]);
    }
    wick_signals_release(&previous);
    return done;
}

bool wick_files_write(const wick_file_content *files, int count, wick_error *error)
{
    wick_file_content *replaced = calloc((size_t)count, sizeof *replaced);
    wick_draft *drafts = calloc((size_t)count, sizeof *drafts);
    bool done = (replaced && drafts) || wick_fail_memory(error);
    int replaced_count = 0;
    for (int i = 0; done && i < count; i++) {
        if (wick_file_is_stream(files[i].path)) {
            done = write_stream(&files[i], error);
        } else {
            replaced[replaced_count++] = files[i];
        }
    }
    done = done && (replaced_count == 0 || replace_files(replaced, drafts, replaced_count, error));
    free(drafts);
    free(replaced);
    return done;
}

bool wick_file_write(const char *path, const void *bytes, size_t size, wick_error *error)
{
    return wick_files_write(&(wick_file_content){path, bytes, size}, 1, error);
}
