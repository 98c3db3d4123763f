// PNG, JPEG, BMP, TGA, GIF and PNM images, decoded by stb_image.
#ifndef WICK_IO_COMMON_IMAGE_H
#define WICK_IO_COMMON_IMAGE_H

#include "io/assets.h"

// As wick_asset_files_decode_as_stored.
bool wick_common_image_decode(wick_asset_files *files, const uint8_t *bytes, int size, wick_image *image,
                              wick_error *error);

#endif
