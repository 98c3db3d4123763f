#include "cli/window/stamp.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

uint64_t wick_stamp_file(const char *path)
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

static uint64_t stamp_named(const wick_source *source, const char *name)
{
    char path[WICK_PATH_SIZE];
    return wick_path_beside(path, source->folder, name) ? wick_stamp_file(path) : 0;
}

uint64_t wick_stamp_source(const char *name, const wick_source *source)
{
    uint64_t stamp = wick_stamp_file(name);
    for (int i = 0; wick_effect_image(source->effect, i, &name); i++) {
        stamp += stamp_named(source, name);
    }
    for (int i = 0; wick_effect_font(source->effect, i, &name); i++) {
        stamp += stamp_named(source, name);
    }
    for (int i = 0; wick_effect_model(source->effect, i, &name); i++) {
        stamp += stamp_named(source, name);
    }
    for (int i = 0; wick_effect_mesh(source->effect, i, &name); i++) {
        stamp += stamp_named(source, name);
    }
    return stamp;
}
