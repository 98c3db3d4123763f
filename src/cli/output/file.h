// Files that appear whole or not at all.
#ifndef WICK_CLI_OUTPUT_FILE_H
#define WICK_CLI_OUTPUT_FILE_H

#include <wick/base.h>

#include "cli/system/files.h"

#define WICK_STANDARD_OUTPUT "-"

// The last part of a path.
const char *wick_file_name(const char *path);

// Changes the last part of `path`, or all of it if `name` is absolute. Fails if the path would be too long.
bool wick_path_change_name(char path[WICK_PATH_SIZE], const char *name);

// Finds `name` from the folder of the file `neighbor`. Fails if the path would be too long.
bool wick_path_beside(char path[WICK_PATH_SIZE], const char *neighbor, const char *name);

// Whether the name ends in `extension`, which includes the dot, in either case.
bool wick_file_has_extension(const char *path, const char *extension);

// Whether `path` is standard output, a device or a pipe: something to write into, not to replace.
bool wick_file_is_stream(const char *path);

// Fails if wick_file_write would be refused, and changes nothing.
bool wick_file_check(const char *path, wick_error *error);

// Replaces the file, or what it links to, in one step. A signal that would end the program waits until the temporary
// file is gone. A stream is written directly.
bool wick_file_write(const char *path, const void *bytes, size_t size, wick_error *error);

typedef struct wick_file_content {
    const char *path;
    const void *bytes;
    size_t size;
} wick_file_content;

// The same for one or more files that belong together: a failure leaves none of them new. Streams are written first.
bool wick_files_write(const wick_file_content *files, int count, wick_error *error);

// Returns a descriptor, or -1.
int wick_stream_open(const char *path, wick_error *error);
bool wick_stream_write(int stream, const char *path, const void *bytes, size_t size, wick_error *error);

// Describes the errno value `cause`, and returns false.
bool wick_fail_write(const char *path, int cause, wick_error *error);

#endif
