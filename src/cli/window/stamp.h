// Numbers that change when files do. They follow names, so a save by rename counts as much as one in place.
#ifndef WICK_CLI_WINDOW_STAMP_H
#define WICK_CLI_WINDOW_STAMP_H

#include "cli/source.h"

// 0 if there is no such file.
uint64_t wick_stamp_file(const char *path);

// Of the file `name`, and the images, fonts, meshes and models that its effect names.
uint64_t wick_stamp_source(const char *name, const wick_source *source);

#endif
