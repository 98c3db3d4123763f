// Finds an effect's textures among image files.
#ifndef WICK_IO_IMAGE_H
#define WICK_IO_IMAGE_H

#include <wick/effect.h>

typedef struct wick_image_files {
    const char *folder; // What relative names start from: `folder_length` bytes, which may be 0.
    size_t folder_length;
    size_t pixel_count; // In the images so far.
    uint8_t *pixels;    // The latest image.
} wick_image_files;

wick_assets wick_image_files_assets(wick_image_files *files);
void wick_image_files_release(wick_image_files *files);

#endif
