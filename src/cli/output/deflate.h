// Deflate that looks only for runs of one byte. On filtered pixels, that is as small as a full search at low effort.
#ifndef WICK_CLI_OUTPUT_DEFLATE_H
#define WICK_CLI_OUTPUT_DEFLATE_H

#include <stddef.h>
#include <stdint.h>

typedef struct wick_deflated {
    size_t size;
    uint32_t checksum; // The Adler-32 of the bytes that were given.
} wick_deflated;

static inline size_t wick_deflate_room(size_t length)
{
    return 2 * length + 512;
}

// Compresses from 1 byte to 256 MiB, into blocks that end on a whole byte and leave the stream open.
wick_deflated wick_deflate(uint8_t *to, const uint8_t *bytes, size_t length);

#endif
