// From bytes to lanes, directly or through a table, and on to memory.
#ifndef WICK_BASE_LANES_TABLE_H
#define WICK_BASE_LANES_TABLE_H

#include <stdbool.h>

#include "base/lanes.h"
#include "base/lanes_bytes.h"

// Stores that pass the cache by, for more data than it holds. `to` is aligned to this many bytes.
#define WICK_STREAM_ALIGNMENT 16

WICK_INLINE void wick_vu_stream(void *to, wick_vu value)
{
#if defined(WICK_X86)
    __m128i parts[WICK_LANES / 4];
    memcpy(parts, &value, sizeof parts);
    WICK_UNROLL
    for (int i = 0; i < WICK_LANES / 4; i++) {
        _mm_stream_si128((__m128i *)to + i, parts[i]);
    }
#else
    memcpy(to, &value, sizeof value);
#endif
}

// Other threads may not see streamed data until this is called.
WICK_INLINE void wick_stream_finish(void)
{
#if defined(WICK_X86)
    _mm_sfence();
#endif
}

WICK_INLINE bool wick_vb_is_zero(wick_vb value)
{
#if defined(WICK_FOR_AVX2)
    return _mm256_testz_si256((__m256i)value, (__m256i)value);
#else
    return wick_mask_bits(wick_vi_equal((wick_vi)value, wick_vi_all(0))) == WICK_ALL_LANES;
#endif
}

// A byte for each lane.
WICK_INLINE wick_vi wick_vi_load_bytes(const uint8_t *from)
{
#if defined(WICK_FOR_AVX512)
    return (wick_vi)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from));
#elif defined(WICK_FOR_AVX2)
    return (wick_vi)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
#elif WICK_LANES == 4
    return (wick_vi){from[0], from[1], from[2], from[3]};
#else
    return *from;
#endif
}

#if WICK_LANES > 1
// Each two bytes a and b of `index` pick entry a + 256 b, which fills their two lanes.
WICK_INLINE wick_vu wick_vu_look_up_pairs(const uint32_t (*table)[2], const uint8_t *index)
{
    typedef uint64_t wick_pairs __attribute__((vector_size(4 * WICK_LANES)));
    uint64_t entries[WICK_LANES / 2];
    WICK_UNROLL
    for (int i = 0; i < WICK_LANES / 2; i += 2) {
        // Loads are what limits this, so one brings two indices.
        uint32_t both;
        memcpy(&both, index + 2 * i, sizeof both);
        memcpy(&entries[i], table[both & 0xffff], sizeof *entries);
        memcpy(&entries[i + 1], table[both >> 16], sizeof *entries);
    }
#if defined(WICK_FOR_AVX2)
    // A broadcast is only a load, and blends are quicker than inserts.
    __m256i all[4];
    WICK_UNROLL
    for (int i = 0; i < 4; i++) {
        all[i] = _mm256_set1_epi64x((long long)entries[i]);
    }
    return (wick_vu)(wick_pairs)_mm256_blend_epi32(_mm256_blend_epi32(all[0], all[1], 0x0c),
                                                   _mm256_blend_epi32(all[2], all[3], 0xc0), 0xf0);
#elif WICK_LANES == 16
    return (wick_vu)(wick_pairs){entries[0], entries[1], entries[2], entries[3],
                                 entries[4], entries[5], entries[6], entries[7]};
#else
    return (wick_vu)(wick_pairs){entries[0], entries[1]};
#endif
}
#endif

#endif
