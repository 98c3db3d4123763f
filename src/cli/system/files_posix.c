#include "cli/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

int wick_system_open(const char *path, wick_opening opening)
{
    static const int flags[] = {[WICK_OPEN_STREAM] = O_WRONLY,
                                [WICK_OPEN_EXISTING] = O_RDWR | O_NOFOLLOW | O_NONBLOCK,
                                [WICK_OPEN_NEW] = O_RDWR | O_CREAT | O_EXCL};
    return open(path, flags[opening] | O_NOCTTY | O_CLOEXEC, 0600);
}

// tmpfile may ignore TMPDIR, and a movie can be far larger than /tmp.
int wick_system_open_nameless(wick_error *error)
{
    const char *folder = getenv("TMPDIR");
    folder = folder && folder[0] ? folder : "/tmp";
    char path[WICK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/wick-XXXXXX", folder);
    int descriptor = mkstemp(path);
    if (descriptor < 0) {
        wick_fail(error, WICK_ERROR_SYSTEM, "cannot write a temporary file in %.500s: %s; set TMPDIR to another folder",
                  folder, strerror(errno));
    } else {
        unlink(path);
    }
    return descriptor;
}

ptrdiff_t wick_system_write(int descriptor, const void *bytes, size_t size)
{
    return write(descriptor, bytes, size < INT_MAX ? size : INT_MAX); // macOS refuses more.
}

bool wick_system_lock(int descriptor)
{
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void wick_system_copy_permissions(int descriptor, const char *path)
{
    mode_t mask = umask(0);
    umask(mask);
    struct stat status;
    (void)fchmod(descriptor, stat(path, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask); // Some disks have none.
}

static bool is_same(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool wick_system_is_at(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 && is_same(&opened, &named);
}

bool wick_file_is_same(const char *path, const char *other)
{
    struct stat first, second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && is_same(&first, &second);
}

bool wick_system_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool wick_system_remove(const char *path)
{
    return unlink(path) == 0;
}

bool wick_system_rename(const char *path, const char *replaced)
{
    return rename(path, replaced) == 0;
}

bool wick_system_add_name(const char *path, const char *second_name)
{
    return link(path, second_name) == 0;
}

bool wick_system_read_link(const char *path, char link[WICK_PATH_SIZE])
{
    ssize_t length = readlink(path, link, WICK_PATH_SIZE - 1);
    link[length < 0 ? 0 : length] = '\0';
    return length >= 0;
}

bool wick_system_real_folder(const char *folder, char real[WICK_PATH_SIZE])
{
    _Static_assert(PATH_MAX <= WICK_PATH_SIZE, "realpath needs this much room");
    if (!realpath(folder, real)) {
        return false;
    }
    if (!real[1]) {
        real[0] = '\0';
    }
    return true;
}
