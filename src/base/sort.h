// A stable sort that allocates nothing, which qsort promises neither of.
#ifndef WICK_BASE_SORT_H
#define WICK_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct wick_sort_item {
    uint64_t key;
    size_t index;
} wick_sort_item;

// `items` has room for 2 × `count`, and the first half is sorted by key. Returns whichever half holds the result.
const wick_sort_item *wick_sort(wick_sort_item *items, size_t count);

#endif
