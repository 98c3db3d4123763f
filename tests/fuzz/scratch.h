// A temporary folder, for the readers that take only files. A fuzzer must stay in its own working folder.
#ifndef WICK_TESTS_FUZZ_SCRATCH_H
#define WICK_TESTS_FUZZ_SCRATCH_H

#include <glob.h>
#include <unistd.h>

#include "fuzz/trial.h"

static char scratch[] = "/tmp/wick-fuzz-XXXXXX";

static inline void remove_scratch(void)
{
    char pattern[64];
    (void)snprintf(pattern, sizeof pattern, "%s/*", scratch);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            unlink(found.gl_pathv[i]);
        }
        globfree(&found);
    }
    rmdir(scratch);
}

// The path lasts until the next call.
static inline const char *write_scratch(const char *name, const void *bytes, size_t size)
{
    static char path[64];
    if (!path[0] && (!mkdtemp(scratch) || atexit(remove_scratch) != 0)) {
        abort();
    }
    (void)snprintf(path, sizeof path, "%s/%s", scratch, name);
    unlink(path); // Some file systems write to the disk at once when a file is overwritten.
    FILE *file = fopen(path, "wb");
    if (!file || (size > 0 && fwrite(bytes, size, 1, file) != 1) || fclose(file) != 0) {
        abort();
    }
    return path;
}

#endif
