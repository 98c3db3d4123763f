#include "mesh/odds.h"

// The guide has at least as many entries as there are items, so a search seldom takes more than a step.
static int guide_bits(size_t count)
{
    int bits = 6;
    while ((size_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

size_t wick_odds_words(size_t capacity)
{
    return capacity + 1 + ((size_t)1 << guide_bits(capacity));
}

wick_odds wick_odds_in(int32_t *words, size_t capacity)
{
    return (wick_odds){.starts = words, .guide = words + capacity + 1};
}

static float weight_of(const wick_odds *odds, size_t item)
{
    float weight;
    memcpy(&weight, odds->starts + item, sizeof weight);
    return weight;
}

void wick_odds_deal(wick_odds *odds, size_t count)
{
    const int32_t tickets = 1 << WICK_ODDS_BITS;
    double total = 0, before = 0;
    for (size_t i = 0; i < count; i++) {
        total += weight_of(odds, i);
    }
    odds->shift = WICK_ODDS_BITS - guide_bits(count);
    int32_t entries = tickets >> odds->shift, step = 1 << odds->shift;
    memset(odds->guide, 0, (size_t)entries * sizeof *odds->guide);

    // Each item marks the first entry that it might own, and the marks are then carried forward.
    double scale = tickets / total;
    for (size_t i = 0; i < count; i++) {
        int32_t start = (int32_t)(before * scale + 0.5), entry = (start + step - 1) >> odds->shift;
        before += weight_of(odds, i);
        odds->starts[i] = start;
        if (entry < entries) {
            odds->guide[entry] = (int32_t)i;
        }
    }
    odds->starts[count] = tickets;
    for (int32_t entry = 1; entry < entries; entry++) {
        odds->guide[entry] = WICK_MAX(odds->guide[entry], odds->guide[entry - 1]);
    }
}
