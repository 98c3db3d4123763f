#include "io/orientation.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "io/jpeg.h"

typedef struct span {
    const uint8_t *bytes;
    size_t size;
    bool is_little_endian;
} span;

static bool holds(span data, size_t at, size_t count)
{
    return at <= data.size && count <= data.size - at;
}

static bool has_text(span data, size_t at, const char *text, size_t length)
{
    return holds(data, at, length) && memcmp(data.bytes + at, text, length) == 0;
}

// 0 past the end.
static size_t number_at(span data, size_t at, size_t width)
{
    size_t number = 0;
    for (size_t i = 0; holds(data, at, width) && i < width; i++) {
        number = number << 8 | data.bytes[at + (data.is_little_endian ? width - 1 - i : i)];
    }
    return number;
}

// Exif data is the header of a TIFF file, and the orientation is in its first directory.
static unsigned read_exif(span file, size_t at, size_t size)
{
    enum {
        ENTRY_BYTES = 12,
        ORIENTATION_TAG = 0x112,
    };
    const span exif = {file.bytes + at, size, has_text(file, at, "II", 2)};
    const size_t directory = number_at(exif, 4, 4), count = number_at(exif, directory, 2);
    for (size_t i = 0, entry = directory + 2; i < count; i++, entry += ENTRY_BYTES) {
        if (number_at(exif, entry, 2) == ORIENTATION_TAG) {
            return (unsigned)number_at(exif, entry + 8, 2);
        }
    }
    return 0;
}

static unsigned search_jpeg(span file)
{
    for (wick_jpeg_segment found = {0}; wick_jpeg_find(file.bytes, file.size, WICK_JPEG_APPLICATION_1, &found);) {
        const size_t data = found.start + 6;
        if (data <= found.end && found.end <= file.size && has_text(file, found.start, "Exif", 5)) {
            return read_exif(file, data, found.end - data);
        }
    }
    return 0;
}

static unsigned search_png(span file)
{
    // A chunk is its length, its type, that many bytes and a checksum.
    for (size_t at = 8; holds(file, at + 8, number_at(file, at, 4)); at += 12 + number_at(file, at, 4)) {
        if (has_text(file, at + 4, "eXIf", 4)) {
            return read_exif(file, at + 8, number_at(file, at, 4));
        }
    }
    return 0;
}

unsigned wick_exif_orientation(const uint8_t *bytes, size_t size)
{
    const span file = {bytes, size, false};
    return has_text(file, 0, "\xff\xd8", 2)  ? search_jpeg(file)
           : has_text(file, 0, "\x89PNG", 4) ? search_png(file)
                                             : 0;
}

bool wick_turn_upright(wick_image *image, unsigned orientation, wick_error *error)
{
    if (orientation < 2 || orientation > 8) {
        return true;
    }
    const size_t width = (size_t)image->width, height = (size_t)image->height;
    uint32_t *pixels = (uint32_t *)image->pixels, *stored = malloc(width * height * sizeof *stored);
    if (!stored) {
        return wick_fail_memory(error);
    }
    memcpy(stored, pixels, width * height * sizeof *stored);
    // From 5 on, rows are stored as columns. Each four begin at the top left, top right, bottom right and bottom left.
    const bool transposes = orientation > 4;
    const unsigned corner = (orientation - 1) % 4;
    const size_t columns = transposes ? height : width, rows = transposes ? width : height;
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const size_t across = corner == 1 || corner == 2 ? columns - 1 - x : x,
                         down = corner >= 2 ? rows - 1 - y : y;
            pixels[y * columns + x] = stored[transposes ? across * width + down : down * width + across];
        }
    }
    free(stored);
    image->width = (int)columns;
    image->height = (int)rows;
    return true;
}
