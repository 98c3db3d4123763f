// A stable sort by 32-bit keys, in linear time, that allocates nothing.
#ifndef WICK_BASE_RADIX_H
#define WICK_BASE_RADIX_H

#include <stddef.h>
#include <stdint.h>

// The least and the greatest of some keys.
typedef struct wick_key_span {
    uint32_t least, most;
} wick_key_span;

// Writes the places of the keys to `order`, from that of the least on. `spare` has room for as many.
void wick_radix_sort(const uint32_t *keys, size_t count, wick_key_span span, uint32_t *order, uint32_t *spare);

#endif
