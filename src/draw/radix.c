#include "draw/radix.h"

#include <string.h>

#include "base/compiler.h"

// Up to this many, counting costs more than comparing.
#define FEW 24

// More buckets than this would leave the fastest cache.
#define MOST_DIGIT_BITS 11

static void insert_each(wick_keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        wick_keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

static int bits_in(size_t value)
{
    int bits = 0;
    for (; value > 0; value >>= 1) {
        bits++;
    }
    return bits;
}

static void sort_by_digit(wick_keyed *to, const wick_keyed *from, size_t count, uint32_t least, int shift, int bits)
{
    uint32_t places[1 << MOST_DIGIT_BITS], mask = (1U << bits) - 1;
    memset(places, 0, sizeof *places << bits);
    for (size_t i = 0; i < count; i++) {
        places[(from[i].key - least) >> shift & mask]++;
    }
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
        uint32_t here = places[digit];
        places[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[(from[i].key - least) >> shift & mask]++] = from[i];
    }
}

wick_keyed *wick_radix_sort(wick_keyed *items, size_t count)
{
    if (count <= FEW) {
        insert_each(items, count);
        return items;
    }
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = WICK_MIN(least, items[i].key);
        most = WICK_MAX(most, items[i].key);
    }
    int bits = bits_in(most - least), widest = WICK_MIN(bits_in(count) + 1, MOST_DIGIT_BITS);
    wick_keyed *spare = items + count;
    for (int shift = 0, passes = (bits + widest - 1) / widest; passes > 0; passes--) {
        int digit = (bits - shift + passes - 1) / passes;
        sort_by_digit(spare, items, count, least, shift, digit);
        shift += digit;
        wick_keyed *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
