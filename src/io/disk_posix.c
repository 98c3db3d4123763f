#include "io/disk.h"

#include <dirent.h>
#include <sys/stat.h>

wick_disk_entry wick_disk_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return WICK_DISK_NOTHING;
    }
    return S_ISREG(status.st_mode)                               ? WICK_DISK_FILE
           : S_ISDIR(status.st_mode)                             ? WICK_DISK_FOLDER
           : S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode) ? WICK_DISK_STREAM
                                                                 : WICK_DISK_OTHER;
}

FILE *wick_disk_open(const char *path)
{
    return fopen(path, "rb");
}

void wick_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        visit(entry->d_name, user);
    }
    (void)closedir(listing);
}
