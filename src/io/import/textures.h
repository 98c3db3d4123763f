// The images of an import, which it finds before the effect asks for them.
#ifndef WICK_IO_IMPORT_TEXTURES_H
#define WICK_IO_IMPORT_TEXTURES_H

#include "io/assets.h"

typedef struct wick_import_textures {
    wick_asset_files *files; // Keeps all the memory. If `host_only`, its host is asked and no file is read.
    bool host_only;
    const char *substitute; // May be NULL.
    struct wick_import_image *images, *substitute_image;
    struct wick_import_request *requests;
    int request_count;
} wick_import_textures;

// Gives out what wick_import_find_texture has found.
wick_assets wick_import_textures_assets(wick_import_textures *textures);

#endif
