// Bytes that choose among other bytes without leaving the registers.
#ifndef WICK_BASE_LANES_PERMUTE_H
#define WICK_BASE_LANES_PERMUTE_H

#include "base/lanes_table.h"

// Bytes are picked in groups of this many, each from a window of as many.
#define WICK_PICK_GROUP 16

#if WICK_LANES > 1 && !defined(WICK_FOR_SSE2)
#define WICK_PICKS_BYTES

// Byte i is from[starts[i / WICK_PICK_GROUP] + offsets[i]]. Each window is read whole.
WICK_INLINE wick_vb wick_vb_pick(const uint8_t *from, const int32_t *starts, wick_vb offsets)
{
#if defined(WICK_FOR_AVX512)
    __m256i low = _mm256_loadu2_m128i((const void *)(from + starts[1]), (const void *)(from + starts[0]));
    __m256i high = _mm256_loadu2_m128i((const void *)(from + starts[3]), (const void *)(from + starts[2]));
    return (wick_vb)_mm512_shuffle_epi8(_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1), (__m512i)offsets);
#elif defined(WICK_FOR_AVX2)
    __m256i windows = _mm256_loadu2_m128i((const void *)(from + starts[1]), (const void *)(from + starts[0]));
    return (wick_vb)_mm256_shuffle_epi8(windows, (__m256i)offsets);
#elif defined(WICK_FOR_NEON)
    return vqtbl1q_u8(wick_vb_load(from + starts[0]), offsets);
#else
    return (wick_vb)wasm_i8x16_swizzle((v128_t)wick_vb_load(from + starts[0]), (v128_t)offsets);
#endif
}
#endif

#if defined(WICK_FOR_AVX512)
#define WICK_HOLDS_PALETTES

// 256 pixels, each of their four bytes apart.
typedef struct wick_held_palette {
    __m512i parts[4][4];
} wick_held_palette;

WICK_INLINE wick_held_palette wick_hold_palette(const uint8_t planes[4][256])
{
    wick_held_palette held;
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        WICK_UNROLL
        for (int i = 0; i < 4; i++) {
            held.parts[plane][i] = _mm512_loadu_si512(planes[plane] + 64 * i);
        }
    }
    return held;
}

// A pixel for each byte of `index`, in order.
WICK_INLINE void wick_vb_look_up(const wick_held_palette *palette, wick_vb index, wick_vu pixels[4])
{
    // Unpacking stays within groups of 16 bytes, which this order makes up for.
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m512i at = _mm512_permutexvar_epi32(order, (__m512i)index);
    const __mmask64 upper = _mm512_movepi8_mask(at);
    __m512i bytes[4];
    WICK_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        const __m512i *parts = palette->parts[plane];
        __m512i half_done = _mm512_mask2_permutex2var_epi8(parts[0], at, ~upper, parts[1]);
        bytes[plane] = _mm512_mask2_permutex2var_epi8(parts[2], half_done, upper, parts[3]);
    }
    __m512i low01 = _mm512_unpacklo_epi8(bytes[0], bytes[1]), high01 = _mm512_unpackhi_epi8(bytes[0], bytes[1]);
    __m512i low23 = _mm512_unpacklo_epi8(bytes[2], bytes[3]), high23 = _mm512_unpackhi_epi8(bytes[2], bytes[3]);
    pixels[0] = (wick_vu)_mm512_unpacklo_epi16(low01, low23);
    pixels[1] = (wick_vu)_mm512_unpackhi_epi16(low01, low23);
    pixels[2] = (wick_vu)_mm512_unpacklo_epi16(high01, high23);
    pixels[3] = (wick_vu)_mm512_unpackhi_epi16(high01, high23);
}
#endif

#endif
