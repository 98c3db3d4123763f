// Vectors of WICK_LANES numbers, with which a kernel is written once for every instruction set.
//
// The operators + - * / & | ^ ~ << >> work on them, also with a plain number on one side. Everything else is a
// function with one defined result, and the lanes*.h files are the only place for intrinsics. Outside a kernel there
// is one lane and the types are plain C, so ordinary code calls the same functions and gets the same bits.
#ifndef WICK_BASE_LANES_H
#define WICK_BASE_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/isa.h"

#if defined(WICK_FOR_AVX512)
#include <immintrin.h>
#define WICK_LANES 16
#define WICK_X86(name) _mm512_##name
#elif defined(WICK_FOR_AVX2)
#include <immintrin.h>
#define WICK_LANES 8
#define WICK_X86(name) _mm256_##name
#elif defined(WICK_FOR_SSE2)
#include <emmintrin.h>
#define WICK_LANES 4
#define WICK_X86(name) _mm_##name
#elif defined(WICK_FOR_NEON)
#include <arm_neon.h>
#define WICK_LANES 4
#elif defined(WICK_FOR_WASM)
#include <wasm_simd128.h>
#define WICK_LANES 4
#else
#define WICK_LANES 1
#endif

#if WICK_LANES > 1
typedef float wick_vf __attribute__((vector_size(4 * WICK_LANES)));
typedef int32_t wick_vi __attribute__((vector_size(4 * WICK_LANES)));
typedef uint32_t wick_vu __attribute__((vector_size(4 * WICK_LANES)));
#define WICK_MASK(comparison) (comparison)
#define WICK_CONVERT(value, type) __builtin_convertvector(value, type)
#define WICK_LANE(vector, index) ((vector)[index])
#else
typedef float wick_vf;
typedef int32_t wick_vi;
typedef uint32_t wick_vu;
#define WICK_MASK(comparison) (-(wick_vi)(comparison))
#define WICK_CONVERT(value, type) ((type)(value))
#define WICK_LANE(vector, index) (vector)
#endif

// All ones in the lanes where a comparison holds. Combine masks with & | ~. Casts between wick_vi and wick_vu keep the
// bits; never cast to or from wick_vf, which converts with one lane and keeps the bits with more.
typedef wick_vi wick_mask;

#define WICK_ALL_LANES ((1U << WICK_LANES) - 1)

typedef struct wick_vf3 {
    wick_vf x, y, z;
} wick_vf3;

// Loads and stores need no alignment.
#define WICK_DEFINE_ACCESS(vector, scalar)                                                                             \
    WICK_INLINE vector vector##_load(const scalar *from)                                                               \
    {                                                                                                                  \
        vector value;                                                                                                  \
        memcpy(&value, from, sizeof value);                                                                            \
        return value;                                                                                                  \
    }                                                                                                                  \
    WICK_INLINE void vector##_store(scalar to[], vector value)                                                         \
    {                                                                                                                  \
        memcpy(to, &value, sizeof value);                                                                              \
    }                                                                                                                  \
    WICK_INLINE vector vector##_all(scalar value)                                                                      \
    {                                                                                                                  \
        return value - (vector){0};                                                                                    \
    }

WICK_DEFINE_ACCESS(wick_vf, float)
WICK_DEFINE_ACCESS(wick_vi, int32_t)
WICK_DEFINE_ACCESS(wick_vu, uint32_t)

WICK_INLINE wick_vu wick_vf_bits(wick_vf value)
{
    wick_vu bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WICK_INLINE wick_vf wick_vf_from_bits(wick_vu bits)
{
    wick_vf value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// 0, 1, 2, ...
WICK_INLINE wick_vi wick_vi_index(void)
{
    static const int32_t indices[WICK_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wick_vi_load(indices);
}

WICK_INLINE wick_vf wick_vi_to_float(wick_vi value)
{
    return WICK_CONVERT(value, wick_vf);
}

// Rounds toward zero. Every lane, padding included, must be within the range of int32_t: clamp first.
WICK_INLINE wick_vi wick_vf_to_int(wick_vf value)
{
    return WICK_CONVERT(value, wick_vi);
}

WICK_INLINE wick_mask wick_vf_less(wick_vf a, wick_vf b)
{
    return WICK_MASK(a < b);
}

WICK_INLINE wick_mask wick_vf_at_most(wick_vf a, wick_vf b)
{
    return WICK_MASK(a <= b);
}

WICK_INLINE wick_mask wick_vi_less(wick_vi a, wick_vi b)
{
    return WICK_MASK(a < b);
}

WICK_INLINE wick_mask wick_vi_equal(wick_vi a, wick_vi b)
{
    return WICK_MASK(a == b);
}

// The first `count` lanes.
WICK_INLINE wick_mask wick_mask_first(int count)
{
    return wick_vi_less(wick_vi_index(), wick_vi_all(count));
}

// Lane i becomes bit i.
WICK_INLINE unsigned wick_mask_bits(wick_mask mask)
{
#if defined(WICK_FOR_AVX512)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(WICK_X86)
    return (unsigned)WICK_X86(movemask_ps)((wick_vf)mask);
#elif defined(WICK_FOR_NEON)
    return vaddvq_u32((uint32x4_t)(mask & (wick_vi){1, 2, 4, 8}));
#elif defined(WICK_FOR_WASM)
    return (unsigned)wasm_i32x4_bitmask((v128_t)mask);
#else
    return (unsigned)mask & 1U;
#endif
}

// How many lanes are set in the result of wick_mask_bits.
WICK_INLINE int wick_count_lanes(unsigned bits)
{
#if WICK_LANES > 4
    return __builtin_popcount(bits);
#else
    return (int)((0x4332322132212110U >> (4 * bits)) & 15U);
#endif
}

WICK_INLINE int32_t wick_vi_sum(wick_vi value)
{
    int32_t sum = 0;
    for (int lane = 0; lane < WICK_LANES; lane++) {
        sum += WICK_LANE(value, lane);
    }
    return sum;
}

WICK_INLINE wick_vi wick_vi_select(wick_mask mask, wick_vi yes, wick_vi no)
{
    return (mask & yes) | (~mask & no);
}

WICK_INLINE wick_vf wick_vf_select(wick_mask mask, wick_vf yes, wick_vf no)
{
#if defined(WICK_FOR_AVX2)
    return _mm256_blendv_ps(no, yes, (wick_vf)mask);
#elif WICK_LANES > 1
    return (wick_vf)wick_vi_select(mask, (wick_vi)yes, (wick_vi)no);
#else
    return mask ? yes : no;
#endif
}

// `value` where the mask is set, and 0 elsewhere.
WICK_INLINE wick_vf wick_vf_where(wick_mask mask, wick_vf value)
{
    return wick_vf_from_bits(wick_vf_bits(value) & (wick_vu)mask);
}

// a < b ? a : b, so a NaN in `a` gives `b`.
WICK_INLINE wick_vf wick_vf_min(wick_vf a, wick_vf b)
{
#if defined(WICK_X86)
    return WICK_X86(min_ps)(a, b);
#elif defined(WICK_FOR_WASM)
    return (wick_vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return wick_vf_select(wick_vf_less(a, b), a, b);
#endif
}

// a > b ? a : b, so a NaN in `a` gives `b`.
WICK_INLINE wick_vf wick_vf_max(wick_vf a, wick_vf b)
{
#if defined(WICK_X86)
    return WICK_X86(max_ps)(a, b);
#elif defined(WICK_FOR_WASM)
    return (wick_vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return wick_vf_select(wick_vf_less(b, a), a, b);
#endif
}

// A NaN gives `low`.
WICK_INLINE wick_vf wick_vf_clamp(wick_vf value, float low, float high)
{
    return wick_vf_min(wick_vf_max(value, wick_vf_all(low)), wick_vf_all(high));
}

WICK_INLINE wick_vf wick_vf_abs(wick_vf value)
{
    return wick_vf_from_bits(wick_vf_bits(value) & 0x7fffffffU);
}

// Negates `value` in the lanes where `sign` has its sign bit set.
WICK_INLINE wick_vf wick_vf_flip_sign(wick_vf value, wick_vf sign)
{
    return wick_vf_from_bits(wick_vf_bits(value) ^ (wick_vf_bits(sign) & 0x80000000U));
}

WICK_INLINE wick_vf wick_vf_sqrt(wick_vf value)
{
#if defined(WICK_X86)
    return WICK_X86(sqrt_ps)(value);
#elif defined(WICK_FOR_NEON)
    return vsqrtq_f32(value);
#elif defined(WICK_FOR_WASM)
    return (wick_vf)wasm_f32x4_sqrt((v128_t)value);
#else
    return sqrtf(value);
#endif
}

// To the nearest whole number, and to the even one on a tie.
WICK_INLINE wick_vf wick_vf_round(wick_vf value)
{
#if defined(WICK_FOR_AVX512)
    return _mm512_roundscale_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(WICK_FOR_AVX2)
    return _mm256_round_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(WICK_FOR_NEON)
    return vrndnq_f32(value);
#elif defined(WICK_FOR_WASM)
    return (wick_vf)wasm_f32x4_nearest((v128_t)value);
#else
    // Adding 2^23 pushes the fraction out. Anything larger has none.
    wick_vf size = wick_vf_abs(value);
    wick_vf push = wick_vf_where(wick_vf_less(size, wick_vf_all(0x1p23f)), wick_vf_all(0x1p23f));
    return wick_vf_flip_sign((size + push) - push, value);
#endif
}

WICK_INLINE wick_vf wick_vf_floor(wick_vf value)
{
#if defined(WICK_FOR_AVX512)
    return _mm512_roundscale_ps(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif defined(WICK_FOR_AVX2)
    return _mm256_floor_ps(value);
#else
    wick_vf nearest = wick_vf_round(value);
    return nearest - wick_vf_where(wick_vf_less(value, nearest), wick_vf_all(1.0f));
#endif
}

// table[index] in each lane. Every index, padding included, must be in range.
WICK_INLINE wick_vf wick_vf_gather(const float *table, wick_vi index)
{
#if defined(WICK_FOR_AVX512)
    return _mm512_i32gather_ps((__m512i)index, table, 4);
#elif defined(WICK_FOR_AVX2)
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
#elif WICK_LANES == 4
    return (wick_vf){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#else
    return table[index];
#endif
}

#endif
