// TIFF images, which stb_image does not read.
#ifndef WICK_IO_TIFF_IMAGE_H
#define WICK_IO_TIFF_IMAGE_H

#include "io/assets.h"

bool wick_tiff_recognize(const uint8_t *bytes, size_t size);

// As wick_asset_files_decode.
bool wick_tiff_decode(wick_asset_files *files, const uint8_t *bytes, size_t size, wick_image *image, wick_error *error);

#endif
