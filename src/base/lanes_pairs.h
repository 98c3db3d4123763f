// Between a row of numbers and its even and odd ones.
#ifndef WICK_BASE_LANES_PAIRS_H
#define WICK_BASE_LANES_PAIRS_H

#include "base/lanes.h"

#if WICK_LANES == 16
#define WICK_EVERY_OTHER(first)                                                                                        \
    WICK_FOUR_OTHERS(first), WICK_FOUR_OTHERS((first) + 8), WICK_FOUR_OTHERS((first) + 16),                            \
        WICK_FOUR_OTHERS((first) + 24)
#define WICK_ZIP(first)                                                                                                \
    WICK_ZIP_TWO(first), WICK_ZIP_TWO((first) + 2), WICK_ZIP_TWO((first) + 4), WICK_ZIP_TWO((first) + 6)
#elif WICK_LANES == 8
#define WICK_EVERY_OTHER(first) WICK_FOUR_OTHERS(first), WICK_FOUR_OTHERS((first) + 8)
#define WICK_ZIP(first) WICK_ZIP_TWO(first), WICK_ZIP_TWO((first) + 2)
#else
#define WICK_EVERY_OTHER(first) WICK_FOUR_OTHERS(first)
#define WICK_ZIP(first) WICK_ZIP_TWO(first)
#endif
#define WICK_FOUR_OTHERS(first) (first), (first) + 2, (first) + 4, (first) + 6
#define WICK_ZIP_TWO(first) (first), (first) + WICK_LANES, (first) + 1, (first) + 1 + WICK_LANES

// Lane i becomes from[2i] + from[2i + 1].
WICK_INLINE wick_vf wick_vf_sum_pairs(const float *from)
{
    wick_vf a = wick_vf_load(from), b = wick_vf_load(from + WICK_LANES);
#if WICK_LANES > 1
    return __builtin_shufflevector(a, b, WICK_EVERY_OTHER(0)) + __builtin_shufflevector(a, b, WICK_EVERY_OTHER(1));
#else
    return a + b;
#endif
}

// The two vectors of `row`, one after the other, take lanes from `even` and `odd` in turn.
WICK_INLINE void wick_vf_zip(wick_vf even, wick_vf odd, wick_vf row[2])
{
#if WICK_LANES > 1
    row[0] = __builtin_shufflevector(even, odd, WICK_ZIP(0));
    row[1] = __builtin_shufflevector(even, odd, WICK_ZIP(WICK_LANES / 2));
#else
    row[0] = even;
    row[1] = odd;
#endif
}

#endif
