// Looking bytes up in small tables, and writing four vectors of bytes as records.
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

// Whether no byte has any of these bits.
WICK_INLINE bool wick_vb_lacks(wick_vb value, uint8_t bits)
{
#if defined(WICK_FOR_AVX2)
    return _mm256_testz_si256((__m256i)value, (__m256i)wick_vb_all(bits));
#else
    return wick_mask_bits(wick_vi_equal((wick_vi)(value & bits), wick_vi_all(0))) == WICK_ALL_LANES;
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

// table[index[i]] in lane i.
WICK_INLINE wick_vu wick_vu_look_up(const uint32_t table[256], const uint8_t *index)
{
#if defined(WICK_FOR_AVX512)
    return (wick_vu)_mm512_i32gather_epi32((__m512i)wick_vi_load_bytes(index), table, 4);
#elif WICK_LANES == 8
    return (wick_vu){table[index[0]], table[index[1]], table[index[2]], table[index[3]],
                     table[index[4]], table[index[5]], table[index[6]], table[index[7]]};
#elif WICK_LANES == 4
    return (wick_vu){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#else
    return table[*index];
#endif
}

// SSE2 has no byte shuffle, and one lane needs none.
#if WICK_LANES > 1 && !defined(WICK_FOR_SSE2)
#define WICK_HAS_BYTE_TABLES

// table[index % 16] where `index` is below 128, and 0 elsewhere.
WICK_INLINE wick_vb wick_vb_look_up(const uint8_t table[16], wick_vb index)
{
#if defined(WICK_FOR_AVX512)
    return (wick_vb)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)), (__m512i)index);
#elif defined(WICK_FOR_AVX2)
    return (wick_vb)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                                        (__m256i)index);
#elif defined(WICK_FOR_NEON)
    return vqtbl1q_u8(vld1q_u8(table), index & 0x8f);
#else
    return (wick_vb)wasm_i8x16_swizzle(wasm_v128_load(table), (v128_t)(index & 0x8f));
#endif
}

// Reorders bytes so that wick_vb_zip, which works within 16 bytes, puts whatever is made of them back in order.
WICK_INLINE wick_vb wick_vb_deal(wick_vb value)
{
    wick_vu words = (wick_vu)value;
#if WICK_LANES == 16
    words = __builtin_shufflevector(words, words, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
#elif WICK_LANES == 8
    words = __builtin_shufflevector(words, words, 0, 2, 4, 6, 1, 3, 5, 7);
#endif
    return (wick_vb)words;
}

// Makes a word of four bytes for each lane of the four dealt `planes`.
WICK_INLINE void wick_vb_zip(const wick_vb planes[4], wick_vu words[4])
{
    WICK_UNROLL
    for (int half = 0; half < 2; half++) {
#if defined(WICK_X86)
        const wick_x86_integers a = (wick_x86_integers)planes[0], b = (wick_x86_integers)planes[1],
                                c = (wick_x86_integers)planes[2], d = (wick_x86_integers)planes[3];
        wick_x86_integers front = half ? WICK_X86(unpackhi_epi8)(a, b) : WICK_X86(unpacklo_epi8)(a, b);
        wick_x86_integers back = half ? WICK_X86(unpackhi_epi8)(c, d) : WICK_X86(unpacklo_epi8)(c, d);
        words[2 * half] = (wick_vu)WICK_X86(unpacklo_epi16)(front, back);
        words[2 * half + 1] = (wick_vu)WICK_X86(unpackhi_epi16)(front, back);
#else
#define WICK_ZIP(a, b, i)                                                                                              \
    (wick_vw) __builtin_shufflevector(a, b, (i), (i) + 16, (i) + 1, (i) + 17, (i) + 2, (i) + 18, (i) + 3, (i) + 19,    \
                                      (i) + 4, (i) + 20, (i) + 5, (i) + 21, (i) + 6, (i) + 22, (i) + 7, (i) + 23)
        wick_vw front = half ? WICK_ZIP(planes[0], planes[1], 8) : WICK_ZIP(planes[0], planes[1], 0);
        wick_vw back = half ? WICK_ZIP(planes[2], planes[3], 8) : WICK_ZIP(planes[2], planes[3], 0);
        words[2 * half] = (wick_vu)__builtin_shufflevector(front, back, 0, 8, 1, 9, 2, 10, 3, 11);
        words[2 * half + 1] = (wick_vu)__builtin_shufflevector(front, back, 4, 12, 5, 13, 6, 14, 7, 15);
#endif
    }
}
#endif

#endif
