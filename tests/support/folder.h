// Files for a test to read, and a temporary folder for a group of tests to work in.
#ifndef WICK_TESTS_SUPPORT_FOLDER_H
#define WICK_TESTS_SUPPORT_FOLDER_H

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/test.h"

static inline void write_file(const char *name, const char *text)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static inline int enter_shared_folder(void **state)
{
    static char folder[] = "/tmp/wick-test-XXXXXX";
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

// It goes by the folder's path, so it deletes nothing else if entering failed.
static inline int remove_shared_folder(void **state)
{
    char pattern[64];
    (void)snprintf(pattern, sizeof pattern, "%s/*", (const char *)*state);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            unlink(found.gl_pathv[i]);
        }
        globfree(&found);
    }
    return rmdir(*state);
}

#endif
