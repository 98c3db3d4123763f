// The mesh formats that Wick reads, and what it checks before Assimp sees a file.
#ifndef WICK_IO_MESH_FORMATS_H
#define WICK_IO_MESH_FORMATS_H

#include <wick/base.h>

// Of nodes inside each other.
#define WICK_MAX_MESH_DEPTH 256

#define WICK_MESH_MEND_EXTRA 64

// Rewrites a screened file into what Assimp understands, and returns its size: at most half as much again, plus the
// above.
typedef size_t wick_mesh_mender(const char *from, size_t size, char *to);

typedef struct wick_mesh_format {
    const char *alias; // The name by which Assimp knows the file, so that it picks this format's reader.
    bool has_buffers;  // It may keep its data in other files.
    // Refuses what would make that reader hang, or allocate far more than the file holds. May be NULL.
    // The bytes are followed by a zero.
    bool (*screen)(const char *bytes, size_t size, wick_error *error);
    wick_mesh_mender *mend;         // May be NULL.
    wick_mesh_mender *mend_library; // NULL unless it keeps its materials in another file.
    bool is_gltf; // Its vertices' colors are linear, and a texture's alpha counts only if the material says so.
} wick_mesh_format;

// By the ending of `path`, or NULL.
const wick_mesh_format *wick_mesh_format_of(const char *path, wick_error *error);

#endif
