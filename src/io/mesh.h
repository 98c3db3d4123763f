// Reads mesh files.
#ifndef WICK_IO_MESH_H
#define WICK_IO_MESH_H

#include "io/assets.h"

// All of the file's triangles, where its nodes place them. The arrays are one block from malloc, which is returned.
// A message gives the cause but not the path.
void *wick_mesh_file_read(const char *path, const wick_asset_files *files, wick_triangles *triangles,
                          wick_error *error);

// The same with normals, colors and textures, in a part for each material. `files` keeps the memory.
bool wick_model_file_read(const char *path, wick_asset_files *files, wick_model_asset *asset, wick_error *error);

#endif
