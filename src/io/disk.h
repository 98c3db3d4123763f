// What reading asks of the system. Paths are UTF-8 on Windows too, whatever the code page.
#ifndef WICK_IO_DISK_H
#define WICK_IO_DISK_H

#include <stdio.h>

#include <wick/base.h>

typedef enum wick_disk_entry {
    WICK_DISK_NOTHING, // Or nothing that can be reached. errno says why.
    WICK_DISK_FILE,
    WICK_DISK_FOLDER,
    WICK_DISK_STREAM, // A pipe, a terminal or another such device.
    WICK_DISK_OTHER,
} wick_disk_entry;

// Follows links, and never waits for a stream.
WICK_API wick_disk_entry wick_disk_kind(const char *path);

// For reading bytes. The cause of a failure is in errno.
FILE *wick_disk_open(const char *path);

// Calls `visit` with each name in the folder, in any order. A folder that cannot be read has none.
void wick_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user);

#endif
