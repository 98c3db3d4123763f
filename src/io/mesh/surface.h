// Reads the color and the texture of Assimp's materials.
#ifndef WICK_IO_MESH_SURFACE_H
#define WICK_IO_MESH_SURFACE_H

#include <assimp/scene.h>

#include "io/assets.h"

typedef struct wick_surface {
    wick_vec3 color;
    wick_image image; // Its pixels are NULL if there is none.
    unsigned channel; // Which of a mesh's texture coordinates it uses.
} wick_surface;

typedef struct wick_surface_reader {
    const struct aiScene *scene;
    const char *path;
    wick_asset_files *files; // Keeps the memory.
    bool is_gltf;
    struct wick_known_image *known; // Those read so far.
} wick_surface_reader;

// `scene` has been read from `path`.
wick_surface_reader wick_surface_reader_for(const struct aiScene *scene, const char *path, wick_asset_files *files);

// `painted` says that the material's vertices have colors.
bool wick_surface_read(wick_surface_reader *reader, unsigned index, bool painted, wick_surface *surface,
                       wick_error *error);

#endif
