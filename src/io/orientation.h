// A camera stores a picture as its sensor lay, and notes how viewers must turn it.
#ifndef WICK_IO_ORIENTATION_H
#define WICK_IO_ORIENTATION_H

#include <wick/io.h>

// The orientation in the Exif data of a JPEG or a PNG file, or 0 if it has none.
unsigned wick_exif_orientation(const uint8_t *bytes, size_t size);

// Turns an image whose pixels are the caller's own. Only an `orientation` from 2 to 8, as TIFF numbers them, changes
// it.
bool wick_turn_upright(wick_image *image, unsigned orientation, wick_error *error);

#endif
