// Lanes on their way to and from packed memory: dropping lanes, and half floats.
#ifndef WICK_BASE_LANES_PACK_H
#define WICK_BASE_LANES_PACK_H

#include "base/lanes.h"

// Pixels and pairs of half floats are made as words, and read as bytes or halves.
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Wick needs a little-endian processor."
#endif

#define WICK_HALF_MAX 65504.0f

// Moves chosen lanes to the front, in order. Make one for a mask, and apply it to any number of vectors.
typedef struct wick_squeeze {
    unsigned bits;
    int count; // Of the lanes kept.
#if defined(WICK_FOR_AVX2)
    __m256i order;
#endif
} wick_squeeze;

#if defined(WICK_FOR_AVX2) || defined(WICK_FOR_NEON) || defined(WICK_FOR_WASM)
// For each mask, the numbers of its set bits, a nibble each from the lowest.
#define WICK_ORDER_PUSH(mask, lane, rest) (((rest) << (4 * ((mask) >> (lane)&1))) | (lane) * ((mask) >> (lane)&1U))
#define WICK_ORDER_HALF(mask, lane, rest)                                                                              \
    WICK_ORDER_PUSH(                                                                                                   \
        mask, lane,                                                                                                    \
        WICK_ORDER_PUSH(mask, (lane) + 1, WICK_ORDER_PUSH(mask, (lane) + 2, WICK_ORDER_PUSH(mask, (lane) + 3, rest))))
#define WICK_ORDER_1(mask) WICK_ORDER_HALF(mask, 0, WICK_ORDER_HALF(mask, 4, 0U))
#endif

#if defined(WICK_FOR_AVX2)
#define WICK_ORDER_4(m) WICK_ORDER_1(m), WICK_ORDER_1((m) + 1), WICK_ORDER_1((m) + 2), WICK_ORDER_1((m) + 3)
#define WICK_ORDER_16(m) WICK_ORDER_4(m), WICK_ORDER_4((m) + 4), WICK_ORDER_4((m) + 8), WICK_ORDER_4((m) + 12)
#define WICK_ORDER_64(m) WICK_ORDER_16(m), WICK_ORDER_16((m) + 16), WICK_ORDER_16((m) + 32), WICK_ORDER_16((m) + 48)
static const uint32_t wick_squeeze_orders[256] = {WICK_ORDER_64(0), WICK_ORDER_64(64), WICK_ORDER_64(128),
                                                  WICK_ORDER_64(192)};
#elif defined(WICK_FOR_NEON) || defined(WICK_FOR_WASM)
// The same as the numbers of their bytes.
#define WICK_BYTES_OF(mask, place) ((WICK_ORDER_1(mask) >> 4 * (place)&3U) * 0x04040404U + 0x03020100U)
#define WICK_ORDER_BYTES(m)                                                                                            \
    {                                                                                                                  \
        WICK_BYTES_OF(m, 0), WICK_BYTES_OF(m, 1), WICK_BYTES_OF(m, 2), WICK_BYTES_OF(m, 3)                             \
    }
#define WICK_ORDER_4(m)                                                                                                \
    WICK_ORDER_BYTES(m), WICK_ORDER_BYTES((m) + 1), WICK_ORDER_BYTES((m) + 2), WICK_ORDER_BYTES((m) + 3)
static const wick_vu wick_squeeze_orders[16] = {WICK_ORDER_4(0), WICK_ORDER_4(4), WICK_ORDER_4(8), WICK_ORDER_4(12)};
#endif

// `bits` is from wick_mask_bits.
WICK_INLINE wick_squeeze wick_squeeze_for_bits(unsigned bits)
{
    wick_squeeze squeeze;
    squeeze.bits = bits;
    squeeze.count = wick_count_lanes(squeeze.bits);
#if defined(WICK_FOR_AVX2)
    squeeze.order = (__m256i)(wick_vu_all(wick_squeeze_orders[squeeze.bits]) >> (wick_vu)(wick_vi_index() * 4));
#endif
    return squeeze;
}

WICK_INLINE wick_squeeze wick_squeeze_for(wick_mask keep)
{
    return wick_squeeze_for_bits(wick_mask_bits(keep));
}

// The lanes from `squeeze.count` on hold some of the others, and differ between instruction sets.
WICK_INLINE wick_vu wick_vu_squeeze(wick_squeeze squeeze, wick_vu value)
{
#if defined(WICK_FOR_AVX512)
    return (wick_vu)_mm512_mask_compress_epi32((__m512i)value, (__mmask16)squeeze.bits, (__m512i)value);
#elif defined(WICK_FOR_AVX2)
    return (wick_vu)_mm256_permutevar8x32_epi32((__m256i)value, squeeze.order);
#elif defined(WICK_FOR_NEON)
    return (wick_vu)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)wick_squeeze_orders[squeeze.bits]);
#elif defined(WICK_FOR_WASM)
    return (wick_vu)wasm_i8x16_swizzle((v128_t)value, (v128_t)wick_squeeze_orders[squeeze.bits]);
#elif WICK_LANES == 4
    if (squeeze.bits == WICK_ALL_LANES) {
        return value;
    }
    // Closes each gap in turn, from the back, by pulling the lanes behind it forward.
    wick_vi lanes = (wick_vi)value;
    for (int gap = 2; gap >= 0; gap--) {
        wick_mask pulled = ~wick_mask_first(gap) & wick_vi_all((int32_t)(squeeze.bits >> gap & 1U) - 1);
        lanes = wick_vi_select(pulled, (wick_vi){lanes[1], lanes[2], lanes[3], lanes[3]}, lanes);
    }
    return (wick_vu)lanes;
#else
    (void)squeeze;
    return value;
#endif
}

WICK_INLINE wick_vf wick_vf_squeeze(wick_squeeze squeeze, wick_vf value)
{
    return wick_vf_from_bits(wick_vu_squeeze(squeeze, wick_vf_bits(value)));
}

// The half floats nearest to `low` and `high`, in those halves of each lane. Both must be from +0 to WICK_HALF_MAX.
WICK_INLINE wick_vu wick_vf_to_halves(wick_vf low, wick_vf high)
{
#if defined(WICK_FOR_AVX512) || defined(WICK_FOR_AVX2)
    return (wick_vu)WICK_X86(cvtepu16_epi32)(WICK_X86(cvtps_ph)(low, _MM_FROUND_TO_NEAREST_INT)) |
           (wick_vu)WICK_X86(cvtepu16_epi32)(WICK_X86(cvtps_ph)(high, _MM_FROUND_TO_NEAREST_INT)) << 16;
#elif defined(WICK_FOR_NEON)
    return vmovl_u16(vreinterpret_u16_f16(vcvt_f16_f32(low))) |
           vshll_n_u16(vreinterpret_u16_f16(vcvt_f16_f32(high)), 16);
#else
    wick_vu halves[2];
    for (int i = 0; i < 2; i++) {
        // Adding 2^13 times the value's power of two makes the processor round it to a half's 11 bits.
        wick_vf value = i ? high : low;
        wick_vu power = wick_vf_bits(wick_vf_max(value, wick_vf_all(0x1p-14f))) & 0x7f800000U;
        wick_vu rounded = wick_vf_bits(value + wick_vf_from_bits(power + (13U << 23)));
        halves[i] = (rounded & 0xfffU) + (power >> 13) - (113U << 10);
    }
    return halves[0] | halves[1] << 16;
#endif
}

// The value of the half float in the low 16 bits of each lane, which must be finite and not negative.
WICK_INLINE wick_vf wick_vf_from_half(wick_vu half)
{
    // A denormal half is read as if it had the leading 1, which is then taken off, so no float is ever denormal.
    wick_vf value = wick_vf_from_bits(((half & 0x7fffU) << 13) + (112U << 23));
    return wick_vf_min(value, (value + value) - 0x1p-14f);
}

// Writes a[0], b[0], a[1], b[1], ...
WICK_INLINE void wick_vu_store_pairs(void *to, wick_vu a, wick_vu b)
{
#if WICK_LANES == 16
    wick_vu pairs[2] = {__builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
                        __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
#elif WICK_LANES == 8
    wick_vu pairs[2] = {__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
                        __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
#elif WICK_LANES == 4
    wick_vu pairs[2] = {__builtin_shufflevector(a, b, 0, 4, 1, 5), __builtin_shufflevector(a, b, 2, 6, 3, 7)};
#else
    wick_vu pairs[2] = {a, b};
#endif
    wick_vu_store((uint32_t *)to, pairs[0]);
    wick_vu_store((uint32_t *)to + WICK_LANES, pairs[1]);
}

// Writes four half floats for each lane, under the conditions of wick_vf_to_halves.
WICK_INLINE void wick_vf_store_half_quads(uint16_t *to, wick_vf a, wick_vf b, wick_vf c, wick_vf d)
{
#if defined(WICK_FOR_AVX2)
    // Shuffles within 128 bits are several times quicker than those that widening would need.
    __m128i ha = _mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT), hb = _mm256_cvtps_ph(b, _MM_FROUND_TO_NEAREST_INT);
    __m128i hc = _mm256_cvtps_ph(c, _MM_FROUND_TO_NEAREST_INT), hd = _mm256_cvtps_ph(d, _MM_FROUND_TO_NEAREST_INT);
    __m128i ab = _mm_unpacklo_epi16(ha, hb), cd = _mm_unpacklo_epi16(hc, hd);
    _mm_storeu_si128((__m128i *)to, _mm_unpacklo_epi32(ab, cd));
    _mm_storeu_si128((__m128i *)to + 1, _mm_unpackhi_epi32(ab, cd));
    ab = _mm_unpackhi_epi16(ha, hb);
    cd = _mm_unpackhi_epi16(hc, hd);
    _mm_storeu_si128((__m128i *)to + 2, _mm_unpacklo_epi32(ab, cd));
    _mm_storeu_si128((__m128i *)to + 3, _mm_unpackhi_epi32(ab, cd));
#elif defined(WICK_FOR_AVX512)
    // Word 4i + k of the result is word i of the k-th quarter of two vectors.
    __m512i ab = _mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT)),
                                    _mm512_cvtps_ph(b, _MM_FROUND_TO_NEAREST_INT), 1);
    __m512i cd = _mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvtps_ph(c, _MM_FROUND_TO_NEAREST_INT)),
                                    _mm512_cvtps_ph(d, _MM_FROUND_TO_NEAREST_INT), 1);
    wick_vi order = (wick_vi_index() >> 1) * 0x10001 + (wick_vi_index() & 1) * 0x200020 + 0x100000;
    _mm512_storeu_si512(to, _mm512_permutex2var_epi16(ab, (__m512i)order, cd));
    _mm512_storeu_si512(to + 32, _mm512_permutex2var_epi16(ab, (__m512i)(order + 0x80008), cd));
#else
    wick_vu_store_pairs(to, wick_vf_to_halves(a, b), wick_vf_to_halves(c, d));
#endif
}

// The reverse of wick_vu_store_pairs.
WICK_INLINE void wick_vu_load_pairs(const void *from, wick_vu *a, wick_vu *b)
{
    wick_vu first = wick_vu_load((const uint32_t *)from);
    wick_vu second = wick_vu_load((const uint32_t *)from + WICK_LANES);
#if WICK_LANES == 16
    *a = __builtin_shufflevector(first, second, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    *b = __builtin_shufflevector(first, second, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
#elif WICK_LANES == 8
    *a = __builtin_shufflevector(first, second, 0, 2, 4, 6, 8, 10, 12, 14);
    *b = __builtin_shufflevector(first, second, 1, 3, 5, 7, 9, 11, 13, 15);
#elif WICK_LANES == 4
    *a = __builtin_shufflevector(first, second, 0, 2, 4, 6);
    *b = __builtin_shufflevector(first, second, 1, 3, 5, 7);
#else
    *a = first;
    *b = second;
#endif
}

#endif
