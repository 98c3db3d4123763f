#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "io/disk.h"

bool wick_file_check_size(size_t size, size_t limit, wick_error *error)
{
    return size <= limit || wick_fail(error, WICK_ERROR_LIMIT, "it is larger than the limit of %zu MiB", limit >> 20);
}

static bool read_all(FILE *file, size_t limit, char **bytes, size_t *size, wick_error *error)
{
    for (size_t capacity = 16384;; capacity = WICK_MIN(2 * capacity, limit + 1)) {
        char *grown = realloc(*bytes, capacity);
        if (!grown) {
            return wick_fail_memory(error);
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        if (ferror(file)) {
            return wick_fail(error, WICK_ERROR_SYSTEM, "%s", strerror(errno));
        }
        if (*size < capacity || *size > limit) {
            return wick_file_check_size(*size, limit, error);
        }
    }
}

void *wick_file_read(const char *path, size_t limit, size_t *size, wick_error *error)
{
    FILE *file = wick_disk_open(path);
    if (!file) {
        wick_error_set(error, WICK_ERROR_SYSTEM, "%s", strerror(errno));
        return NULL;
    }
    char *bytes = NULL;
    *size = 0;
    if (!read_all(file, limit, &bytes, size, error)) {
        free(bytes);
        bytes = NULL;
    }
    (void)fclose(file);
    return bytes;
}
