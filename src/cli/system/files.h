// What writing asks of the system. Paths are UTF-8 on Windows too. These functions leave the cause of a failure in
// errno.
#ifndef WICK_CLI_SYSTEM_FILES_H
#define WICK_CLI_SYSTEM_FILES_H

#include <wick/base.h>

#define WICK_PATH_SIZE 4096

typedef enum wick_opening {
    WICK_OPEN_STREAM,   // To write into.
    WICK_OPEN_EXISTING, // To read and write. A link is not followed.
    WICK_OPEN_NEW,      // Likewise, and private for now. Fails with EEXIST if the name is taken.
} wick_opening;

// Returns a descriptor, or -1. The file can be renamed and removed while it is open.
int wick_system_open(const char *path, wick_opening opening);

// A temporary file with no name, to read and write. Returns a descriptor, or -1 and a message.
int wick_system_open_nameless(wick_error *error);

// Returns how many bytes it wrote, or -1.
ptrdiff_t wick_system_write(int descriptor, const void *bytes, size_t size);

// Until the file is closed. Fails only if another has the lock, so never on a file system without locks.
bool wick_system_lock(int descriptor);

// Gives the file the permissions of the one at `path`, or the usual ones if there is none.
void wick_system_copy_permissions(int descriptor, const char *path);

// Whether `path` itself, not what it links to, is the open file.
bool wick_system_is_at(int descriptor, const char *path);

// Whether both exist, and are one file under whatever names.
bool wick_file_is_same(const char *path, const char *other);

// Whether a file or a stream can be written, or a folder added to.
bool wick_system_can_write(const char *path);

bool wick_system_remove(const char *path);
bool wick_system_rename(const char *path, const char *replaced);
bool wick_system_add_name(const char *path, const char *second_name);

// What a link holds. Fails with EINVAL or ENOENT if `path` is none.
bool wick_system_read_link(const char *path, char link[WICK_PATH_SIZE]);

// The folder's one true path, with / before each part but the root: "/home/me" or "C:/Users/me".
bool wick_system_real_folder(const char *folder, char real[WICK_PATH_SIZE]);

#endif
