// The vector half of lanes_bytes.h, which says what each function does. Include that instead.
#ifndef WICK_BASE_LANES_BYTES_VECTOR_H
#define WICK_BASE_LANES_BYTES_VECTOR_H

#include "base/lanes.h"

#define WICK_BYTE_LANES (4 * WICK_LANES)

typedef uint8_t wick_vb __attribute__((vector_size(WICK_BYTE_LANES)));

// Arithmetic is done on the even and the odd bytes apart, as 16-bit words, which needs no shuffles.
typedef uint16_t wick_vw __attribute__((vector_size(WICK_BYTE_LANES)));

#if defined(WICK_FOR_AVX512)
typedef __m512i wick_x86_integers;
#elif defined(WICK_FOR_AVX2)
typedef __m256i wick_x86_integers;
#elif defined(WICK_FOR_SSE2)
typedef __m128i wick_x86_integers;
#endif

WICK_INLINE wick_vb wick_vb_load(const uint8_t *from)
{
    wick_vb value;
    memcpy(&value, from, sizeof value);
#if WICK_LANES > 4
    __asm__("" : "+v"(value)); // GCC would load it once more for the odd bytes.
#endif
    return value;
}

WICK_INLINE void wick_vb_store(uint8_t *to, wick_vb value)
{
    memcpy(to, &value, sizeof value);
}

WICK_INLINE wick_vb wick_vb_all(uint8_t value)
{
    return value - (wick_vb){0};
}

WICK_INLINE wick_vw wick_vb_even(wick_vb value)
{
    return (wick_vw)value & 0xff;
}

WICK_INLINE wick_vw wick_vb_odd(wick_vb value)
{
    return (wick_vw)value >> 8;
}

// The high byte of each word.
WICK_INLINE wick_vb wick_vb_from_high(wick_vw even, wick_vw odd)
{
    return (wick_vb)(even >> 8 | (odd & 0xff00));
}

WICK_INLINE wick_vb wick_vb_max(wick_vb a, wick_vb b)
{
#if defined(WICK_X86)
    return (wick_vb)WICK_X86(max_epu8)((wick_x86_integers)a, (wick_x86_integers)b);
#elif defined(WICK_FOR_NEON)
    return vmaxq_u8(a, b);
#else
    return (wick_vb)wasm_u8x16_max((v128_t)a, (v128_t)b);
#endif
}

WICK_INLINE wick_vb wick_vb_take(wick_vb a, wick_vb b)
{
#if defined(WICK_X86)
    return (wick_vb)WICK_X86(subs_epu8)((wick_x86_integers)a, (wick_x86_integers)b);
#elif defined(WICK_FOR_NEON)
    return vqsubq_u8(a, b);
#else
    return (wick_vb)wasm_u8x16_sub_sat((v128_t)a, (v128_t)b);
#endif
}

WICK_INLINE wick_vb wick_vb_where_at_most(wick_vb a, wick_vb b, wick_vb value)
{
#if defined(WICK_FOR_AVX512)
    return (wick_vb)_mm512_maskz_mov_epi8(_mm512_cmple_epu8_mask((__m512i)a, (__m512i)b), (__m512i)value);
#else
    return (wick_vb)(wick_vb_take(a, b) == 0) & value;
#endif
}

// Rounds down, for words up to 5 × 255.
WICK_INLINE wick_vw wick_vw_fifth(wick_vw sum)
{
#if defined(WICK_X86)
    return (wick_vw)WICK_X86(mulhi_epu16)((wick_x86_integers)sum, WICK_X86(set1_epi16)(13108));
#elif defined(WICK_FOR_NEON)
    return (wick_vw)vqdmulhq_n_s16((int16x8_t)sum, 6554);
#else
    // This product rounds to the nearest, so the sum is first lowered by two fifths.
    return (wick_vw)wasm_i16x8_q15mulr_sat((v128_t)(sum - 2), wasm_i16x8_splat(6554));
#endif
}

WICK_INLINE wick_vb wick_vb_mean5(wick_vb a, wick_vb b, wick_vb c, wick_vb d, wick_vb e)
{
    // Whole words add up to the even sum plus 256 times the odd one.
    wick_vw odd = (wick_vb_odd(a) + wick_vb_odd(b)) + (wick_vb_odd(c) + wick_vb_odd(d)) + wick_vb_odd(e);
    wick_vw even = ((wick_vw)a + (wick_vw)b) + ((wick_vw)c + (wick_vw)d) + (wick_vw)e - (odd << 8);
    return (wick_vb)(wick_vw_fifth(even) | wick_vw_fifth(odd) << 8);
}

WICK_INLINE wick_vb wick_vb_scale(wick_vb value, uint16_t gain)
{
    return wick_vb_from_high(wick_vb_even(value) * gain + 128, wick_vb_odd(value) * gain + 128);
}

WICK_INLINE wick_vw wick_vw_mix(wick_vw from, wick_vw to, wick_vw share)
{
    return (from << 8 | 128) + (to - from) * share;
}

WICK_INLINE wick_vb wick_vb_mix(wick_vb from, wick_vb to, wick_vb share)
{
    return wick_vb_from_high(wick_vw_mix(wick_vb_even(from), wick_vb_even(to), wick_vb_even(share)),
                             wick_vw_mix(wick_vb_odd(from), wick_vb_odd(to), wick_vb_odd(share)));
}

#endif
