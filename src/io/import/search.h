// Finds a file by a name that was written on another machine.
#ifndef WICK_IO_IMPORT_SEARCH_H
#define WICK_IO_IMPORT_SEARCH_H

#include "io/assets.h"

// What follows the last slash of either kind, or the drive.
const char *wick_search_base_name(const char *name);

// Whether `name`, from the folder of `files`, is a regular file.
bool wick_search_is_file(const wick_asset_files *files, const char *name);

// Looks for the relative path, and then for the base name. `loosely`, the file may be in another case, or have an
// image's extension that the name lacks. `found` is a path from the folder of `files`.
bool wick_search_file(const wick_asset_files *files, const char *name, bool loosely,
                      char found[WICK_MAX_TEXTURE_NAME + 1]);

#endif
