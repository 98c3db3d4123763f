#ifndef WICK_CLI_OUTPUT_BYTES_H
#define WICK_CLI_OUTPUT_BYTES_H

#include <stddef.h>

// An encoded image. Its owner frees `data`, even if encoding failed.
typedef struct wick_bytes {
    char *data;
    size_t size;
} wick_bytes;

#endif
