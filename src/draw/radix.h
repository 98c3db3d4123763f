// A stable sort by 32-bit keys, in linear time, that allocates nothing.
#ifndef WICK_DRAW_RADIX_H
#define WICK_DRAW_RADIX_H

#include <stddef.h>
#include <stdint.h>

typedef struct wick_keyed {
    uint32_t key, index;
} wick_keyed;

// `items` has room for 2 × `count`, and the first half is sorted by key. Returns whichever half holds the result.
// Keys that lie close together take fewer passes.
wick_keyed *wick_radix_sort(wick_keyed *items, size_t count);

#endif
