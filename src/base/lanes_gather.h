// Lanes on their way to and from small records.
#ifndef WICK_BASE_LANES_GATHER_H
#define WICK_BASE_LANES_GATHER_H

#include "base/lanes.h"

#if WICK_LANES > 1
// Applies a pattern of shuffling to each group of four lanes. In the pattern, 0 to 3 are of `a` and 4 to 7 of `b`.
#define WICK_PICK(pick, group) ((pick) % 4 + (pick) / 4 * WICK_LANES + 4 * (group))
#define WICK_GROUP(group, i, j, k, l) WICK_PICK(i, group), WICK_PICK(j, group), WICK_PICK(k, group), WICK_PICK(l, group)
#if WICK_LANES == 16
#define WICK_GROUPS(...)                                                                                               \
    WICK_GROUP(0, __VA_ARGS__), WICK_GROUP(1, __VA_ARGS__), WICK_GROUP(2, __VA_ARGS__), WICK_GROUP(3, __VA_ARGS__)
#elif WICK_LANES == 8
#define WICK_GROUPS(...) WICK_GROUP(0, __VA_ARGS__), WICK_GROUP(1, __VA_ARGS__)
#else
#define WICK_GROUPS(...) WICK_GROUP(0, __VA_ARGS__)
#endif
#define WICK_SHUFFLE_GROUPS(a, b, ...) __builtin_shufflevector(a, b, WICK_GROUPS(__VA_ARGS__))

// Transposes each group of four lanes.
WICK_INLINE void wick_vu_transpose(wick_vu rows[4])
{
    wick_vu low01 = WICK_SHUFFLE_GROUPS(rows[0], rows[1], 0, 4, 1, 5);
    wick_vu low23 = WICK_SHUFFLE_GROUPS(rows[2], rows[3], 0, 4, 1, 5);
    wick_vu high01 = WICK_SHUFFLE_GROUPS(rows[0], rows[1], 2, 6, 3, 7);
    wick_vu high23 = WICK_SHUFFLE_GROUPS(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = WICK_SHUFFLE_GROUPS(low01, low23, 0, 1, 4, 5);
    rows[1] = WICK_SHUFFLE_GROUPS(low01, low23, 2, 3, 6, 7);
    rows[2] = WICK_SHUFFLE_GROUPS(high01, high23, 0, 1, 4, 5);
    rows[3] = WICK_SHUFFLE_GROUPS(high01, high23, 2, 3, 6, 7);
}

// Group g of the result is the four words at table + index[4g].
WICK_INLINE wick_vu wick_vu_gather_groups(const uint32_t *table, const int32_t *index)
{
#if defined(WICK_FOR_AVX512)
    __m256i low = _mm256_loadu2_m128i((const void *)(table + index[4]), (const void *)(table + index[0]));
    __m256i high = _mm256_loadu2_m128i((const void *)(table + index[12]), (const void *)(table + index[8]));
    return (wick_vu)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#elif defined(WICK_FOR_AVX2)
    return (wick_vu)_mm256_loadu2_m128i((const void *)(table + index[4]), (const void *)(table + index[0]));
#else
    return wick_vu_load(table + index[0]);
#endif
}
#endif

// Lane i of words[k] becomes table[index[i] + k]. Loading and transposing beats the processors' own gathers.
WICK_INLINE void wick_vu_gather_quads(const uint32_t *table, const int32_t *index, wick_vu words[4])
{
#if WICK_LANES > 1
    words[0] = wick_vu_gather_groups(table, index);
    words[1] = wick_vu_gather_groups(table, index + 1);
    words[2] = wick_vu_gather_groups(table, index + 2);
    words[3] = wick_vu_gather_groups(table, index + 3);
    wick_vu_transpose(words);
#else
    memcpy(words, table + index[0], 4 * sizeof *table);
#endif
}

// Reorders four vectors so that, one after the other, they hold all their first lanes, then all their second, and so
// on.
WICK_INLINE void wick_vu_interleave(wick_vu words[4])
{
#if WICK_LANES > 1
    wick_vu_transpose(words);
#else
    (void)words;
#endif
#if WICK_LANES > 4
    // Group g of vector v now belongs at place 4g + v among all the groups.
#define WICK_WHOLE(group) 4 * (group), 4 * (group) + 1, 4 * (group) + 2, 4 * (group) + 3
#if WICK_LANES == 8
#define WICK_EVEN_GROUPS WICK_WHOLE(0), WICK_WHOLE(2)
#define WICK_ODD_GROUPS WICK_WHOLE(1), WICK_WHOLE(3)
#else
#define WICK_EVEN_GROUPS WICK_WHOLE(0), WICK_WHOLE(2), WICK_WHOLE(4), WICK_WHOLE(6)
#define WICK_ODD_GROUPS WICK_WHOLE(1), WICK_WHOLE(3), WICK_WHOLE(5), WICK_WHOLE(7)
#endif
    for (int groups = WICK_LANES / 4; groups > 1; groups /= 2) {
        wick_vu a = words[0], b = words[1], c = words[2], d = words[3];
        words[0] = __builtin_shufflevector(a, b, WICK_EVEN_GROUPS);
        words[1] = __builtin_shufflevector(c, d, WICK_EVEN_GROUPS);
        words[2] = __builtin_shufflevector(a, b, WICK_ODD_GROUPS);
        words[3] = __builtin_shufflevector(c, d, WICK_ODD_GROUPS);
    }
#endif
}

// Writes a record of four words for each lane.
WICK_INLINE void wick_vu_store_quads(void *to, wick_vu a, wick_vu b, wick_vu c, wick_vu d)
{
    wick_vu words[4] = {a, b, c, d};
    wick_vu_interleave(words);
    WICK_UNROLL
    for (int i = 0; i < 4; i++) {
        wick_vu_store((uint32_t *)to + i * WICK_LANES, words[i]);
    }
}

// The reverse of wick_vu_store_quads.
WICK_INLINE void wick_vu_load_quads(const uint32_t *from, wick_vu words[4])
{
    static const int32_t starts[WICK_MAX_LANES] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    wick_vu_gather_quads(from, starts, words);
}

// The sum of the products of the low halves and of the high halves of each lane. Every half must be below 2^15.
WICK_INLINE wick_vi wick_vu_dot_halves(wick_vu a, wick_vu b)
{
#if defined(WICK_FOR_AVX512)
    return (wick_vi)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(WICK_FOR_AVX2)
    return (wick_vi)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(WICK_FOR_SSE2)
    return (wick_vi)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(WICK_FOR_NEON)
    int16x8_t left = (int16x8_t)a, right = (int16x8_t)b;
    return vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)), vmull_high_s16(left, right));
#elif defined(WICK_FOR_WASM)
    return (wick_vi)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    return (wick_vi)((a & 0xffffU) * (b & 0xffffU) + (a >> 16) * (b >> 16));
#endif
}

#endif
