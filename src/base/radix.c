// Two counting passes sort by the keys' leading bits, which tell nearly all of them apart. The few that share those
// are then sorted among themselves.
#include "base/radix.h"

#include <string.h>

#include "base/compiler.h"

// Up to this many, counting costs more than comparing.
#define FEW 20

// More buckets than this would leave the fastest cache.
#define MOST_DIGIT_BITS 11

// With this many more leading bits than it takes to count the keys, few share them.
#define EXTRA_BITS 6

static int bits_in(size_t value)
{
    int bits = 0;
    for (int step = 16; step > 0; step /= 2) {
        bits += (value >> bits) >> step ? step : 0;
    }
    return bits + (value > 0);
}

static void insert_each(const uint32_t *keys, uint32_t *order, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint32_t index = order[i], key = keys[index];
        size_t at = i;
        for (; at > 0 && keys[order[at - 1]] > key; at--) {
            order[at] = order[at - 1];
        }
        order[at] = index;
    }
}

// Which two digits of a key, less `least`, to sort by.
typedef struct digits {
    uint32_t least;
    int shift, width;
} digits;

static digits leading_digits(wick_key_span span, size_t count)
{
    int bits = bits_in(span.most - span.least);
    int width = WICK_MIN((WICK_MIN(bits_in(count) + EXTRA_BITS, bits) + 1) / 2, MOST_DIGIT_BITS);
    return (digits){span.least, WICK_MAX(bits - 2 * width, 0), width};
}

WICK_INLINE uint32_t lead_of(digits by, uint32_t key)
{
    return (key - by.least) >> by.shift;
}

static WICK_NOINLINE void sort_by_digits(const uint32_t *keys, uint32_t *order, uint32_t *spare, size_t count,
                                         digits by)
{
    uint32_t low[1 << MOST_DIGIT_BITS], high[1 << MOST_DIGIT_BITS], mask = (1U << by.width) - 1;
    memset(low, 0, sizeof *low << by.width);
    memset(high, 0, sizeof *high << by.width);
    for (size_t i = 0; i < count; i++) {
        uint32_t lead = lead_of(by, keys[order[i]]);
        low[lead & mask]++;
        high[lead >> by.width]++;
    }
    for (uint32_t digit = 0, lows = 0, highs = 0; digit <= mask; digit++) {
        lows += low[digit];
        highs += high[digit];
        low[digit] = lows - low[digit];
        high[digit] = highs - high[digit];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = order[i];
        spare[low[lead_of(by, keys[index]) & mask]++] = index;
    }
    int shift = by.shift + by.width;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = spare[i];
        order[high[(keys[index] - by.least) >> shift]++] = index;
    }
}

// Each call that it makes to itself has a narrower span, by at least 10 bits.
// NOLINTNEXTLINE(misc-no-recursion)
static void sort(const uint32_t *keys, uint32_t *order, uint32_t *spare, size_t count, wick_key_span span)
{
    if (count <= FEW) {
        insert_each(keys, order, count);
        return;
    }
    digits by = leading_digits(span, count);
    sort_by_digits(keys, order, spare, count, by);
    uint32_t before = 0;
    for (size_t i = 0; by.shift > 0 && i < count; i++) {
        uint32_t key = keys[order[i]];
        if (key < before) {
            uint32_t lead = lead_of(by, key), least = by.least + (lead << by.shift);
            size_t first = i - 1, end = i + 1;
            while (first > 0 && keys[order[first - 1]] >= least) {
                first--;
            }
            while (end < count && lead_of(by, keys[order[end]]) == lead) {
                end++;
            }
            sort(keys, order + first, spare, end - first, (wick_key_span){least, least + ((1U << by.shift) - 1)});
            i = end - 1;
        }
        before = key;
    }
}

void wick_radix_sort(const uint32_t *keys, size_t count, wick_key_span span, uint32_t *order, uint32_t *spare)
{
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
    }
    sort(keys, order, spare, count, span);
}
