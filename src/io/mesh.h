// Reads mesh files.
#ifndef WICK_IO_MESH_H
#define WICK_IO_MESH_H

#include <wick/base.h>

// All of the file's triangles, where its nodes place them. The arrays are one block from malloc, which is returned.
// A message gives the cause but not the path.
void *wick_mesh_file_read(const char *path, wick_triangles *triangles, wick_error *error);

#endif
