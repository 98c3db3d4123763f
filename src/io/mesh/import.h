// Runs Assimp on a file, and lets it read nothing else but a glTF file's buffers.
#ifndef WICK_IO_MESH_IMPORT_H
#define WICK_IO_MESH_IMPORT_H

#include <assimp/scene.h>

#include <wick/base.h>

// The scene as the file has it. Release it with aiReleaseImport.
const struct aiScene *wick_mesh_import(const char *path, wick_error *error);

#endif
