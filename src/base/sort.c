#include "base/sort.h"

#include <stdbool.h>

#include "base/compiler.h"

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

const wick_sort_item *wick_sort(wick_sort_item *items, size_t count)
{
    if (is_sorted(items, count)) {
        return items;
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
