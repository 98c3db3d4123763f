// Files for a test to read, and a temporary folder for a test or a group of them to work in.
#ifndef WICK_TESTS_SUPPORT_FOLDER_H
#define WICK_TESTS_SUPPORT_FOLDER_H

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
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
    static const char pattern[] = "/tmp/wick-test-XXXXXX";
    static char folder[sizeof pattern];
    *state = memcpy(folder, pattern, sizeof pattern);
    return mkdtemp(folder) ? chdir(folder) : -1;
}

// It follows no link.
static inline int remove_tree(const char *path)
{
    struct stat status;
    DIR *folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode) ? opendir(path) : NULL;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char inside[4096];
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            snprintf(inside, sizeof inside, "%s/%s", path, entry->d_name) < (int)sizeof inside) {
            (void)remove_tree(inside);
        }
    }
    if (folder) {
        closedir(folder);
    }
    return remove(path);
}

// It goes by the folder's path, so it deletes nothing else if entering failed.
static inline int remove_shared_folder(void **state)
{
    return chdir("/") | remove_tree(*state);
}

#endif
