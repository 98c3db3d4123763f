#include "io/assets.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/error.h"
#include "io/file.h"
#include "io/mesh.h"
#include "io/tiff_image.h"

#ifdef WICK_WITH_TIFF
#define OR_TIFF ", TIFF"
#else
#define OR_TIFF ""
#endif

// stb_image grows a buffer for as long as a PNG inflates, whatever size the image declares. Its hook has no context.
static _Thread_local size_t decoder_room;

static void *grow_within_room(void *block, size_t size)
{
    decoder_room = size <= decoder_room ? decoder_room : 0;
    return decoder_room > 0 ? realloc(block, size) : NULL;
}

// A private copy, so that a host can have its own. The analyzer sees only its declarations.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" // Version 2.27 declares a function that it never defines.
#endif
#define STBI_MALLOC malloc
#define STBI_REALLOC grow_within_room
#define STBI_FREE free
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_ONLY_PNM
#include <stb_image.h>

// Given a BMP, TGA or PNM that ends early, stb_image succeeds and makes up the rest. So its reading is watched.
typedef struct image_stream {
    const uint8_t *next;
    int left;
    const char *read_ahead; // The decoder's own buffer, which it fills first. Only there is a short read normal.
    bool cut_short;
} image_stream;

static void skip_stream(void *user, int count)
{
    image_stream *stream = user;
    count = WICK_CLAMP(count, 0, stream->left);
    stream->next += count;
    stream->left -= count;
}

static int read_stream(void *user, char *to, int wanted)
{
    image_stream *stream = user;
    stream->read_ahead = stream->read_ahead ? stream->read_ahead : to;
    int count = WICK_MIN(wanted, stream->left);
    stream->cut_short |= count < wanted && (count == 0 || to != stream->read_ahead);
    memcpy(to, stream->next, (size_t)count);
    skip_stream(stream, count);
    return count;
}

static int stream_ended(void *user)
{
    return ((const image_stream *)user)->left == 0;
}

// The third number of a PNM's header.
static long pnm_white(const uint8_t *bytes, int size)
{
    long number = 0;
    int at = 2;
    for (int field = 0; field < 3; field++) {
        for (bool in_comment = false; at < size && (in_comment || !isdigit(bytes[at])); at++) {
            in_comment = (in_comment || bytes[at] == '#') && bytes[at] != '\n' && bytes[at] != '\r';
        }
        for (number = 0; at < size && isdigit(bytes[at]); at++) {
            number = WICK_MIN(10 * number + bytes[at] - '0', UINT16_MAX);
        }
    }
    return number;
}

void *wick_asset_files_read(const wick_asset_files *files, const char *path, size_t limit, size_t *size,
                            wick_error *error)
{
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

bool wick_asset_files_decode(wick_asset_files *files, const uint8_t *bytes, size_t byte_count, wick_image *image,
                             wick_error *error)
{
    if (wick_tiff_recognize(bytes, byte_count)) {
        return wick_tiff_decode(files, bytes, byte_count, image, error);
    }
    int size = (int)WICK_MIN(byte_count, WICK_MAX_IMAGE_FILE_SIZE);
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(bytes, size, &width, &height, NULL)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "it is not a readable PNG, JPEG, BMP, TGA, GIF" OR_TIFF
                         " or binary PNM image of at most %d pixels a side",
                         WICK_MAX_TEXTURE_SIZE);
    }
    // A BMP that is stored from the top has a negative height.
    if (!wick_asset_files_count_image(files, width, llabs(height), error)) {
        return false;
    }
    // stb_image takes any smaller white for a dark gray, and version 2.27 overruns its buffer on a larger one.
    if (bytes[0] == 'P' && pnm_white(bytes, size) != UINT8_MAX) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "a PNM image's maximum value must be 255: save it with 8 bits, or as PNG");
    }
    // Buffers double, and a pixel takes up to 8 bytes.
    decoder_room = 2 * WICK_MAX((size_t)size + 4096, 8 * ((size_t)width + 8) * ((size_t)abs(height) + 8));
    image_stream stream = {.next = bytes, .left = size};
    stbi_io_callbacks callbacks = {read_stream, skip_stream, stream_ended};
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &stream, &image->width, &image->height, NULL, 4);
    image->pixels = pixels;
    if (pixels && !wick_asset_files_keep(files, pixels, error)) {
        return false;
    }
    const char *reason = pixels ? NULL : stbi_failure_reason();
    if (decoder_room == 0) {
        return wick_fail(error, WICK_ERROR_LIMIT, "it inflates to far more than its %d by %d pixels", width, height);
    }
    if (reason && strcmp(reason, "outofmem") == 0) {
        return wick_fail_memory(error);
    }
    return (pixels && !stream.cut_short) || wick_fail(error, WICK_ERROR_INVALID, "the image is damaged or cut short");
}

size_t wick_asset_folder_length(const char *path)
{
    size_t length = 0;
    for (size_t i = 0; path[i]; i++) {
#ifdef _WIN32
        length = path[i] == '\\' ? i + 1 : length;
#endif
        length = path[i] == '/' ? i + 1 : length;
    }
    return length;
}

static bool is_absolute(const char *name)
{
#ifdef _WIN32
    return name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
#else
    return name[0] == '/';
#endif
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

char *wick_asset_files_path(const wick_asset_files *files, const char *name, wick_error *error)
{
    if (files->confined && wick_asset_name_escapes(name)) {
        wick_error_set(error, WICK_ERROR_INVALID, "it must be in the effect's folder, or below it");
        return NULL;
    }
    size_t length = is_absolute(name) ? 0 : files->folder_length;
    size_t capacity = length + strlen(name) + 2;
    char *path = malloc(capacity);
    if (!path) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    const char *joint = length > 0 && files->folder[length - 1] != '/' ? "/" : "";
    (void)snprintf(path, capacity, "%.*s%s%s", (int)length, files->folder, joint, name);
    return path;
}

// Frees `path`. A message gets it in front if it says more than the name does.
static bool finish_file(bool loaded, char *path, const char *name, wick_error *error)
{
    if (!loaded && path && strcmp(path, name) != 0) {
        wick_error_set(error, error->status, "%s: %s", path, error->message);
    }
    free(path);
    return loaded;
}

static bool load_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    wick_asset_files *files = user;
    wick_asset_files_release(files);
    char *path = wick_asset_files_path(files, name, error);
    size_t size = 0;
    uint8_t *bytes = path ? wick_asset_files_read(files, path, WICK_MAX_IMAGE_FILE_SIZE, &size, error) : NULL;
    bool loaded = bytes && wick_asset_files_decode(files, bytes, size, &asset->image, error);
    free(bytes);
    return finish_file(loaded, path, name, error);
}

static bool load_font(const char *name, wick_font *font, void *user, wick_error *error)
{
    wick_asset_files *files = user;
    wick_asset_files_release(files);
    char *path = wick_asset_files_path(files, name, error);
    font->data = files->font =
        path ? wick_asset_files_read(files, path, WICK_MAX_FONT_BYTES, &font->size, error) : NULL;
    files->font_bytes += font->size;
    bool loaded =
        font->data && (files->font_bytes <= WICK_MAX_FONT_BYTES ||
                       wick_fail(error, WICK_ERROR_LIMIT, "the effect's fonts together are over the limit of %d MiB",
                                 WICK_MAX_FONT_BYTES >> 20));
    return finish_file(loaded, path, name, error);
}

static bool count_triangles(wick_asset_files *files, size_t count, wick_error *error)
{
    files->triangle_count += count;
    return files->triangle_count <= WICK_MAX_FILE_TRIANGLES ||
           wick_fail(error, WICK_ERROR_LIMIT, "the effect's meshes together are over the limit of %d triangles",
                     WICK_MAX_FILE_TRIANGLES);
}

static bool load_model(const char *name, wick_model_asset *asset, void *user, wick_error *error)
{
    wick_asset_files *files = user;
    wick_asset_files_release(files);
    char *path = wick_asset_files_path(files, name, error);
    bool loaded = path && wick_model_file_read(path, files, asset, error);
    for (int i = 0; loaded && i < asset->part_count; i++) {
        loaded = count_triangles(files, asset->parts[i].triangle_count, error);
    }
    return finish_file(loaded, path, name, error);
}

static bool load_mesh(const char *name, wick_triangles *triangles, void *user, wick_error *error)
{
    wick_asset_files *files = user;
    wick_asset_files_release(files);
    char *path = wick_asset_files_path(files, name, error);
    files->mesh = path ? wick_mesh_file_read(path, files, triangles, error) : NULL;
    bool loaded = files->mesh && count_triangles(files, triangles->triangle_count, error);
    return finish_file(loaded, path, name, error);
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
    free(files->font);
    free(files->mesh);
    files->mesh = NULL;
    files->blocks = NULL;
    files->font = NULL;
}
