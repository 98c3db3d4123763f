// Runs Assimp on a file, and lets it read nothing else but a glTF file's buffers, or an OBJ file's materials.
#ifndef WICK_IO_MESH_IMPORT_H
#define WICK_IO_MESH_IMPORT_H

#include <assimp/scene.h>

#include "io/assets.h"

// The scene as the file has it. Release it with aiReleaseImport.
const struct aiScene *wick_mesh_import(const char *path, const wick_asset_files *files, bool with_materials,
                                       wick_error *error);

#endif
