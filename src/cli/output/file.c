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

enum {
    MAX_LINKS = 40,
};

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

// The functions from here to wick_file_check leave the cause of a failure in errno.

// Changes the last part of `path`, or all of it if `name` is absolute.
static bool change_name(char path[WICK_PATH_SIZE], const char *name)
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
    return change_name(path, neighbor) && change_name(path, name);
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
static bool follow_links(const char *path, char target[WICK_PATH_SIZE])
{
    target[0] = '\0';
    char link[WICK_PATH_SIZE];
    for (int links = 0; links < MAX_LINKS; links++) {
        if (!change_name(target, links == 0 ? path : link)) {
            return false;
        }
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return errno == EINVAL || errno == ENOENT;
        }
        link[length] = '\0';
    }
    errno = ELOOP;
    return false;
}

typedef struct destination {
    char target[WICK_PATH_SIZE];
    char temporary[WICK_PATH_SIZE]; // A template for mkstemp, in the target's folder.
    mode_t mode;
} destination;

static bool find_destination(const char *path, destination *found)
{
    if (!follow_links(path, found->target)) {
        return false;
    }
    struct stat status;
    bool exists = stat(found->target, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
        return false;
    }
    if (exists && access(found->target, W_OK) != 0) {
        return false;
    }
    mode_t mask = umask(0);
    umask(mask);
    found->mode = exists ? status.st_mode & 0777 : 0666 & ~mask;
    return wick_path_beside(found->temporary, found->target, ".wick-XXXXXX");
}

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

static bool replace(destination *place, const void *bytes, size_t size)
{
    int descriptor = mkstemp(place->temporary);
    if (descriptor < 0) {
        return false;
    }
    (void)fchmod(descriptor, place->mode); // Some file systems have no modes.
    if (close_after(descriptor, write_all(descriptor, bytes, size)) && rename(place->temporary, place->target) == 0) {
        return true;
    }
    int cause = errno;
    unlink(place->temporary);
    errno = cause;
    return false;
}

static bool can_replace(const char *path)
{
    destination place;
    return find_destination(path, &place) && change_name(place.temporary, ".") &&
           access(place.temporary, W_OK | X_OK) == 0;
}

bool wick_file_check(const char *path, wick_error *error)
{
    bool writable =
        is_standard_output(path) || (wick_file_is_stream(path) ? access(path, W_OK) == 0 : can_replace(path));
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

bool wick_file_write(const char *path, const void *bytes, size_t size, wick_error *error)
{
    if (wick_file_is_stream(path)) {
        int stream = wick_stream_open(path, error);
        return stream >= 0 &&
               (close_after(stream, write_all(stream, bytes, size)) || wick_fail_write(path, errno, error));
    }
    destination place;
    sigset_t previous = wick_signals_hold();
    bool done = (find_destination(path, &place) && replace(&place, bytes, size)) || wick_fail_write(path, errno, error);
    wick_signals_release(&previous);
    return done;
}
