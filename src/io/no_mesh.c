// Takes the place of src/io/mesh in a build without Assimp.
#include "base/error.h"
#include "io/mesh.h"

void *wick_mesh_file_read(const char *path, const wick_asset_files *files, wick_triangles *triangles, wick_error *error)
{
    (void)path, (void)files, (void)triangles;
    wick_error_set(error, WICK_ERROR_INVALID,
                   "this Wick was built without mesh files; install libassimp-dev, and build it again");
    return NULL;
}

bool wick_model_file_read(const char *path, wick_asset_files *files, wick_model_asset *asset, wick_error *error)
{
    (void)asset;
    return wick_mesh_file_read(path, files, NULL, error) != NULL;
}
