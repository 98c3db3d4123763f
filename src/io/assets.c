#include "io/assets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "io/common_image.h"
#include "io/disk.h"
#include "io/file.h"
#include "io/mesh.h"
#include "io/orientation.h"
#include "io/path.h"
#include "io/tiff_image.h"

void *wick_asset_files_read(const wick_asset_files *files, const char *path, size_t limit, size_t *size,
                            wick_error *error)
{
    wick_disk_entry kind = wick_disk_kind(path);
    if (kind == WICK_DISK_STREAM || kind == WICK_DISK_OTHER) {
        wick_error_set(error, WICK_ERROR_INVALID, "it is a pipe or a device, not a file");
        return NULL;
    }
    void *bytes = wick_file_read(path, limit, size, error);
    if (bytes && files->on_read) {
        files->on_read(path, files->on_read_user);
    }
    return bytes;
}

void *wick_asset_files_keep(wick_asset_files *files, void *block, wick_error *error)
{
    void **blocks = block ? realloc(files->blocks, (files->block_count + 1) * sizeof *blocks) : NULL;
    if (!blocks) {
        free(block);
        (void)wick_fail_memory(error);
        return NULL;
    }
    files->blocks = blocks;
    return blocks[files->block_count++] = block;
}

bool wick_asset_files_count_image(wick_asset_files *files, long long width, long long height, wick_error *error)
{
    if (width < 1 || height < 1 || width > WICK_MAX_TEXTURE_SIZE || height > WICK_MAX_TEXTURE_SIZE) {
        return wick_fail(error, WICK_ERROR_LIMIT, "it is %lld by %lld pixels; each side must be from 1 to %d", width,
                         height, WICK_MAX_TEXTURE_SIZE);
    }
    files->pixel_count += (size_t)(width * height);
    return files->pixel_count <= WICK_MAX_IMAGE_PIXELS ||
           wick_fail(error, WICK_ERROR_LIMIT, "the effect's images together are over the limit of %d pixels",
                     WICK_MAX_IMAGE_PIXELS);
}

bool wick_asset_files_decode_as_stored(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image,
                                       wick_error *error)
{
    return wick_tiff_recognize(bytes, size)
               ? wick_tiff_decode(files, bytes, size, image, error)
               : wick_common_image_decode(files, bytes, (int)WICK_MIN(size, WICK_MAX_IMAGE_FILE_SIZE), image, error);
}

bool wick_asset_files_decode(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image,
                             wick_error *error)
{
    return wick_asset_files_decode_as_stored(files, bytes, size, image, error) &&
           wick_turn_upright(image, wick_exif_orientation(bytes, size), error);
}

bool wick_asset_name_escapes(const char *name)
{
    bool escapes = name[0] == '/' || name[0] == '\\' || strchr(name, ':');
    for (const char *step = name; *step && !escapes; step += strspn(step, "/\\")) {
        // Windows drops further dots and spaces at the end of a step.
        size_t length = strcspn(step, "/\\");
        escapes = strncmp(step, "..", 2) == 0 && strspn(step, ". ") == length;
        step += length;
    }
    return escapes;
}

bool wick_asset_files_path(const wick_asset_files *files, const char *name, wick_asset_path *path, wick_error *error)
{
    if (files->confined && wick_asset_name_escapes(name)) {
        return wick_fail(error, WICK_ERROR_INVALID, "it must be in the effect's folder, or below it");
    }
    size_t length = wick_path_is_absolute(name) ? 0 : files->folder_length;
    const char *joint = wick_path_joint(files->folder, length);
    return (size_t)snprintf(path->text, sizeof path->text, "%.*s%s%s", (int)length, files->folder, joint, name) <
               sizeof path->text ||
           wick_fail(error, WICK_ERROR_LIMIT, "its path is over the limit of %zu bytes", sizeof path->text - 1);
}

// Fills in `asset`, of the kind that it reads.
typedef bool asset_reader(wick_asset_files *files, const char *path, void *asset, wick_error *error);

static bool load(asset_reader *read, wick_asset_files *files, const char *name, void *asset, wick_error *error)
{
    wick_asset_files_release(files);
    wick_asset_path path;
    if (!wick_asset_files_path(files, name, &path, error)) {
        return false;
    }
    bool loaded = read(files, path.text, asset, error);
    if (!loaded && strcmp(path.text, name) != 0) {
        wick_error_set(error, error->status, "%s: %s", path.text, error->message);
    }
    return loaded;
}

static bool read_image(wick_asset_files *files, const char *path, void *asset, wick_error *error)
{
    size_t size = 0;
    uint8_t *bytes = wick_asset_files_read(files, path, WICK_MAX_IMAGE_FILE_SIZE, &size, error);
    bool decoded = bytes && wick_asset_files_decode(files, bytes, size, asset, error);
    free(bytes);
    return decoded;
}

static bool read_font(wick_asset_files *files, const char *path, void *asset, wick_error *error)
{
    wick_font *font = asset;
    void *bytes = wick_asset_files_read(files, path, WICK_MAX_FONT_BYTES, &font->size, error);
    font->data = bytes ? wick_asset_files_keep(files, bytes, error) : NULL;
    files->font_bytes += font->size;
    return font->data && (files->font_bytes <= WICK_MAX_FONT_BYTES ||
                          wick_fail(error, WICK_ERROR_LIMIT, "the effect's fonts together are over the limit of %d MiB",
                                    WICK_MAX_FONT_BYTES >> 20));
}

static bool count_triangles(wick_asset_files *files, size_t count, wick_error *error)
{
    files->triangle_count += count;
    return files->triangle_count <= WICK_MAX_FILE_TRIANGLES ||
           wick_fail(error, WICK_ERROR_LIMIT, "the effect's meshes together are over the limit of %d triangles",
                     WICK_MAX_FILE_TRIANGLES);
}

static bool read_model(wick_asset_files *files, const char *path, void *asset, wick_error *error)
{
    wick_model_asset *model = asset;
    bool loaded = wick_model_file_read(path, files, model, error);
    for (int i = 0; loaded && i < model->part_count; i++) {
        loaded = count_triangles(files, model->parts[i].triangle_count, error);
    }
    return loaded;
}

static bool read_mesh(wick_asset_files *files, const char *path, void *asset, wick_error *error)
{
    wick_triangles *triangles = asset;
    void *memory = wick_mesh_file_read(path, files, triangles, error);
    return memory && wick_asset_files_keep(files, memory, error) &&
           count_triangles(files, triangles->triangle_count, error);
}

static bool load_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    return load(read_image, user, name, &asset->image, error);
}

static bool load_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    return load(read_font, user, name, font, error);
}

static bool load_model(const char *name, wick_model_asset *asset, void *user, wick_error *error)
{
    return load(read_model, user, name, asset, error);
}

static bool load_mesh(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    return load(read_mesh, user, name, triangles, error);
}

static bool draw_text(const wick_text_request *request, void *user, wick_error *error)
{
    const wick_assets *host = &((const wick_asset_files *)user)->host;
    return host->text(request, host->user, error);
}

wick_assets wick_asset_files_assets(wick_asset_files *files)
{
    return (wick_assets){.texture = load_texture,
                         .font = load_font,
                         .text = draw_text,
                         .mesh = load_mesh,
                         .model = load_model,
                         .user = files};
}

void wick_asset_files_release(wick_asset_files *files)
{
    while (files->block_count > 0) {
        free(files->blocks[--files->block_count]);
    }
    free(files->blocks);
    files->blocks = NULL;
}
