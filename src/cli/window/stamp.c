#include "cli/window/stamp.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static uint64_t stamp_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(facts); i++) {
        stamp = (stamp + facts[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return stamp;
}

uint64_t wick_stamp_source(const wick_source *source)
{
    uint64_t stamp = 0;
    for (const char *path = wick_source_next_input(source, NULL); path; path = wick_source_next_input(source, path)) {
        stamp += stamp_file(path);
    }
    return stamp;
}
