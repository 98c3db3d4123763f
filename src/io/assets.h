// Finds an effect's images, fonts and meshes among files.
#ifndef WICK_IO_ASSETS_H
#define WICK_IO_ASSETS_H

#include <wick/effect.h>

typedef struct wick_asset_files {
    wick_assets host;   // Its text callback is used.
    const char *folder; // What relative names start from: `folder_length` bytes, which may be 0.
    size_t folder_length;
    bool confined;
    void (*on_read)(const char *path, void *user); // As in wick_load_def.
    void *on_read_user;
    size_t pixel_count;    // In the images so far.
    size_t font_bytes;     // In the fonts so far.
    size_t triangle_count; // In the meshes so far.
    void **blocks;         // What the latest asset is made of.
    size_t block_count;
} wick_asset_files;

// Whether `name` may lead out of the folder that it starts from, on any system.
bool wick_asset_name_escapes(const char *name);

typedef struct wick_asset_path {
    char text[4096];
} wick_asset_path;

// Where the file `name` is. If `confined`, it refuses a name that escapes.
bool wick_asset_files_path(const wick_asset_files *files, const char *name, wick_asset_path *path, wick_error *error);

// As wick_file_read, and tells the host. It refuses a pipe or a device, which might never end.
void *wick_asset_files_read(const wick_asset_files *files, const char *path, size_t limit, size_t *size,
                            wick_error *error);

// Frees `block`, which is from malloc, at the next wick_asset_files_release. Returns it, or NULL if memory ran out.
void *wick_asset_files_keep(wick_asset_files *files, void *block, wick_error *error);

// Holds an image to the limits, before there is memory for it.
bool wick_asset_files_count_image(wick_asset_files *files, long long width, long long height, wick_error *error);

// Decodes an image file's content. The pixels are kept in the same way.
bool wick_asset_files_decode(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image,
                             wick_error *error);

// The same, but it ignores an Exif orientation, as the texture coordinates of a mesh do.
bool wick_asset_files_decode_as_stored(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image,
                                       wick_error *error);

wick_assets wick_asset_files_assets(wick_asset_files *files);
void wick_asset_files_release(wick_asset_files *files);

#endif
