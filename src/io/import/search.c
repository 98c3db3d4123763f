#include "io/import/search.h"

#include <stdio.h>
#include <string.h>

#include "effect/text.h"
#include "io/disk.h"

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
    wick_asset_path path;
    return wick_asset_files_path(files, name, &path, NULL) && wick_disk_kind(path.text) == WICK_DISK_FILE;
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

typedef struct similar_search {
    const wick_asset_files *files;
    const char *name, *base;
    int best; // The distance of `found`, or -1.
    char *found;
} similar_search;

// The choice does not depend on the order in which the folder lists its files.
static void consider(const char *entry, void *user)
{
    similar_search *search = user;
    int rank = distance(entry, search->base), folder_length = (int)(search->base - search->name);
    char candidate[NAME_SIZE];
    if (rank >= 0 && snprintf(candidate, sizeof candidate, "%.*s%s", folder_length, search->name, entry) < NAME_SIZE &&
        (search->best < 0 || rank < search->best || (rank == search->best && strcmp(candidate, search->found) < 0)) &&
        wick_search_is_file(search->files, candidate)) {
        search->best = rank;
        memcpy(search->found, candidate, NAME_SIZE);
    }
}

static bool find_similar(const wick_asset_files *files, const char *name, char *found)
{
    similar_search search = {files, name, wick_search_base_name(name), -1, found};
    char folder[NAME_SIZE + 1];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(search.base - name), name);
    wick_asset_path path;
    if (*search.base && wick_asset_files_path(files, folder, &path, NULL)) {
        wick_disk_list(path.text, consider, &search);
    }
    return search.best >= 0;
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
