#include "cli/output/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output/draft.h"
#include "cli/system/signals.h"
#include "io/disk.h"
#include "io/path.h"

static bool is_standard_output(const char *path)
{
    return strcmp(path, WICK_STANDARD_OUTPUT) == 0;
}

bool wick_fail_write(const char *path, int cause, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_SYSTEM, "cannot write %.800s: %s",
                     is_standard_output(path) ? "standard output" : path, strerror(cause));
}

const char *wick_file_name(const char *path)
{
    return path + wick_path_folder_length(path);
}

bool wick_file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool wick_file_is_stream(const char *path)
{
    return is_standard_output(path) || wick_disk_kind(path) == WICK_DISK_STREAM;
}

bool wick_path_change_name(char path[WICK_PATH_SIZE], const char *name)
{
    size_t kept = wick_path_is_absolute(name) ? 0 : wick_path_folder_length(path);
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
        ptrdiff_t written = wick_system_write(descriptor, bytes, size);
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
                    (wick_file_is_stream(path) ? wick_system_can_write(path) : wick_draft_is_possible(path));
    return writable || wick_fail_write(path, errno, error);
}

int wick_stream_open(const char *path, wick_error *error)
{
    int stream = is_standard_output(path) ? dup(STDOUT_FILENO) : wick_system_open(path, WICK_OPEN_STREAM);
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
    wick_signals previous = wick_signals_hold();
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
