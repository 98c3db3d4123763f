// Takes the place of the parts of wick_io that need a disk or a large library: web/src/assets.ts answers instead.
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "io/disk.h"
#include "io/file.h"
#include "io/import/foreign.h"
#include "io/mesh.h"
#include "web.h"

_Static_assert(offsetof(wick_text_request, font_name) == 4 && offsetof(wick_text_request, font) == 8 &&
                   offsetof(wick_text_request, align) == 16 && offsetof(wick_text_request, size) == 20 &&
                   offsetof(wick_text_request, width) == 24 && offsetof(wick_text_request, height) == 28,
               "web/src/assets.ts has these places");

typedef struct host_file {
    void *bytes; // From malloc.
    size_t size;
} host_file;

WEB_IMPORT("assets", "file") bool ask_for_file(const char *name, host_file *found, wick_error *error);
WEB_IMPORT("assets", "mesh") bool ask_for_mesh(const char *name, wick_triangles *found, wick_error *error);
WEB_IMPORT("assets", "text") bool ask_for_text(const wick_text_request *request, wick_error *error);

static wick_asset_files offered = {.host.text = wick_draw_text, .folder = ""};

wick_assets web_assets(void)
{
    wick_assets assets = wick_asset_files_assets(&offered);
    assets.model = NULL; // So the host's triangles serve.
    return assets;
}

WEB_EXPORT void web_assets_finish(void)
{
    wick_asset_files_release(&offered);
    offered = (wick_asset_files){.host = offered.host, .folder = offered.folder};
}

wick_disk_entry wick_disk_kind(const char *path)
{
    (void)path;
    return WICK_DISK_FILE;
}

void *wick_file_read(const char *path, size_t limit, size_t *size, wick_error *error)
{
    host_file found = {0};
    if (!ask_for_file(path, &found, error) || !wick_file_check_size(found.size, limit, error)) {
        free(found.bytes);
        return NULL;
    }
    *size = found.size;
    return found.bytes;
}

// Copies both arrays into one block from malloc, which starts with the positions.
WEB_EXPORT bool web_give_mesh(wick_triangles *found, const wick_vec3 *positions, size_t position_count,
                              const uint32_t *indices, size_t triangle_count, wick_error *error)
{
    size_t position_bytes = position_count * sizeof *positions;
    size_t index_bytes = indices ? 3 * triangle_count * sizeof *indices : 0;
    wick_vec3 *block = malloc(position_bytes + index_bytes + 1);
    if (!block) {
        return wick_fail_memory(error);
    }
    *found = (wick_triangles){memcpy(block, positions, position_bytes), position_count,
                              indices ? memcpy(block + position_count, indices, index_bytes) : NULL, triangle_count};
    return true;
}

void *wick_mesh_file_read(const char *path, const wick_asset_files *files, wick_triangles *triangles, wick_error *error)
{
    (void)files;
    return ask_for_mesh(path, triangles, error) ? (void *)triangles->positions : NULL;
}

bool wick_model_file_read(const char *path, wick_asset_files *files, wick_model_asset *asset, wick_error *error)
{
    (void)path, (void)files, (void)asset;
    return wick_fail(error, WICK_ERROR_INVALID, "model files are not read in JavaScript");
}

WEB_EXPORT bool web_give_text(const wick_text_request *request, const uint8_t *levels, int width, int height,
                              wick_error *error)
{
    ptrdiff_t pitch;
    uint8_t *bitmap = request->create_bitmap(request, width, height, &pitch, error);
    for (ptrdiff_t y = 0; bitmap && y < height; y++) {
        memcpy(bitmap + y * pitch, levels + y * width, (size_t)width);
    }
    return bitmap != NULL;
}

bool wick_draw_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    return ask_for_text(request, error);
}

// Every text is read as Wick's own. web/src/foreign.ts explains why a foreign one fails.
const wick_importer *wick_foreign_importer(const char *text, size_t size)
{
    (void)text, (void)size;
    return NULL;
}

bool wick_foreign_load(wick_effect *effect, const wick_foreign_file *file, int *line, wick_error *error)
{
    (void)effect, (void)file;
    *line = 0;
    return wick_fail(error, WICK_ERROR_INVALID, "foreign files are not read in JavaScript");
}

// For json-c's hash tables. An object has too few keys for collisions to matter.
int json_c_get_random_seed(void)
{
    return 1;
}
