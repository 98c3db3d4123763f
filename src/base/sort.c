#include "base/sort.h"

#include <stdbool.h>

#include "base/compiler.h"

// From this many on, a pass for each byte in which the keys differ beats merging.
#define MANY 96

static bool is_sorted(const wick_sort_item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (items[i].key < items[i - 1].key) {
            return false;
        }
    }
    return true;
}

static void merge(wick_sort_item *to, const wick_sort_item *from, size_t start, size_t middle, size_t end)
{
    size_t left = start, right = middle;
    for (size_t i = start; i < end; i++) {
        bool take_right = left == middle || (right < end && from[right].key < from[left].key);
        to[i] = from[take_right ? right : left];
        right += take_right;
        left += !take_right;
    }
}

static const wick_sort_item *sort_by_bytes(wick_sort_item *items, size_t count)
{
    uint64_t least = UINT64_MAX, differing = 0;
    for (size_t i = 0; i < count; i++) {
        least = WICK_MIN(least, items[i].key);
    }
    for (size_t i = 0; i < count; i++) {
        differing |= items[i].key - least;
    }
    wick_sort_item *spare = items + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) {
            continue;
        }
        size_t places[257] = {0};
        for (size_t i = 0; i < count; i++) {
            places[((items[i].key - least) >> shift & 255) + 1]++;
        }
        for (int byte = 1; byte < 256; byte++) {
            places[byte] += places[byte - 1];
        }
        for (size_t i = 0; i < count; i++) {
            spare[places[(items[i].key - least) >> shift & 255]++] = items[i];
        }
        wick_sort_item *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

const wick_sort_item *wick_sort(wick_sort_item *items, size_t count)
{
    if (is_sorted(items, count)) {
        return items;
    }
    if (count >= MANY) {
        return sort_by_bytes(items, count);
    }
    wick_sort_item *spare = items + count;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            merge(spare, items, start, WICK_MIN(start + width, count), WICK_MIN(start + 2 * width, count));
        }
        wick_sort_item *merged = spare;
        spare = items;
        items = merged;
    }
    return items;
}
