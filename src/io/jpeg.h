// The segments of a JPEG file, which hold what is not the picture itself.
#ifndef WICK_IO_JPEG_H
#define WICK_IO_JPEG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum wick_jpeg_marker {
    WICK_JPEG_HUFFMAN_TABLES = 0xc4,
    WICK_JPEG_FIRST_RESTART = 0xd0,
    WICK_JPEG_END_OF_IMAGE = 0xd9,
    WICK_JPEG_APPLICATION_1 = 0xe1,
} wick_jpeg_marker;

// Where its contents are. In a damaged file, `end` may be before `start` or past the file's end.
typedef struct wick_jpeg_segment {
    size_t start, end;
} wick_jpeg_segment;

// Moves on to the next segment with this marker. Start with zeros.
static inline bool wick_jpeg_find(const uint8_t *bytes, size_t size, wick_jpeg_marker wanted, wick_jpeg_segment *found)
{
    for (size_t at = found->end; at + 4 < size;) {
        const unsigned marker = bytes[at] == 0xff ? bytes[at + 1] : 0;
        if (marker == WICK_JPEG_END_OF_IMAGE) {
            break;
        }
        const bool has_length =
            marker > 0 && marker < 0xff && (marker < WICK_JPEG_FIRST_RESTART || marker > WICK_JPEG_END_OF_IMAGE);
        const size_t end = has_length ? at + 2 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]) : at + 1;
        if (marker == (unsigned)wanted) {
            *found = (wick_jpeg_segment){at + 4, end};
            return true;
        }
        at = end;
    }
    return false;
}

#endif
