#include "io/import/search.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "effect/text.h"

#define NAME_SIZE (WICK_MAX_TEXTURE_NAME + 1)

static bool has_drive(const char *name)
{
    return wick_fold_case(name[0]) >= 'a' && wick_fold_case(name[0]) <= 'z' && name[1] == ':';
}

const char *wick_search_base_name(const char *name)
{
    const char *base = has_drive(name) ? name + 2 : name;
    for (const char *slash; (slash = strpbrk(base, "/\\"));) {
        base = slash + 1;
    }
    return base;
}

bool wick_search_is_file(const wick_asset_files *files, const char *name)
{
    char *path = wick_asset_files_path(files, name, NULL);
    struct stat status;
    bool is_file = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    free(path);
    return is_file;
}

// What follows `start` in `text`, whatever the case, or NULL.
static const char *after(const char *text, const char *start)
{
    for (; *start; text++, start++) {
        if (wick_fold_case(*text) != wick_fold_case(*start)) {
            return NULL;
        }
    }
    return text;
}

// Lower is closer, and -1 is no match.
static int distance(const char *entry, const char *base)
{
    static const char *const endings[] = {"", ".png", ".tiff", ".tif", ".tga", ".bmp", ".gif", ".jpg", ".jpeg", NULL};
    const char *ending = after(entry, base);
    for (int i = 0; ending && endings[i]; i++) {
        const char *rest = after(ending, endings[i]);
        if (rest && !*rest) {
            return 2 * i + (strncmp(entry, base, strlen(base)) != 0);
        }
    }
    return -1;
}

// The choice does not depend on the order in which the folder lists its files.
static bool find_similar(const wick_asset_files *files, const char *name, char *found)
{
    const char *base = wick_search_base_name(name);
    int folder_length = (int)(base - name);
    char candidate[NAME_SIZE];
    (void)snprintf(candidate, sizeof candidate, "%.*s.", folder_length, name);
    char *path = wick_asset_files_path(files, candidate, NULL);
    DIR *folder = path && *base ? opendir(path) : NULL;
    free(path);
    if (!folder) {
        return false;
    }
    int best = -1;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        int rank = distance(entry->d_name, base);
        if (rank >= 0 &&
            snprintf(candidate, sizeof candidate, "%.*s%s", folder_length, name, entry->d_name) < NAME_SIZE &&
            (best < 0 || rank < best || (rank == best && strcmp(candidate, found) < 0)) &&
            wick_search_is_file(files, candidate)) {
            best = rank;
            memcpy(found, candidate, NAME_SIZE);
        }
    }
    (void)closedir(folder);
    return best >= 0;
}

static bool find(const wick_asset_files *files, const char *name, bool loosely, char *found)
{
    char path[NAME_SIZE];
    if (snprintf(path, sizeof path, "%s", name) >= NAME_SIZE) {
        return false;
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    memcpy(found, path, NAME_SIZE);
    return loosely ? find_similar(files, path, found) : wick_search_is_file(files, path);
}

bool wick_search_file(const wick_asset_files *files, const char *name, bool loosely,
                      char found[WICK_MAX_TEXTURE_NAME + 1])
{
    const char *base = wick_search_base_name(name);
    bool has_relative_folder = base > name && name[0] != '/' && name[0] != '\\' && !has_drive(name);
    return (has_relative_folder && find(files, name, loosely, found)) || find(files, base, loosely, found);
}
