// Vectors of WICK_BYTE_LANES bytes. With one lane this is plain C that needs no library and no 32-bit int, so that
// microcontrollers can share the kernels written over it.
#ifndef WICK_BASE_LANES_BYTES_H
#define WICK_BASE_LANES_BYTES_H

#include <stdint.h>

#include "base/compiler.h"

// The most of any instruction set. Rows that kernels touch are padded by it.
#define WICK_MAX_BYTE_LANES 64

#if defined(WICK_FOR_SSE2) || defined(WICK_FOR_AVX2) || defined(WICK_FOR_AVX512) || defined(WICK_FOR_NEON) ||          \
    defined(WICK_FOR_WASM)
#include "base/lanes_bytes_vector.h"
#else
#define WICK_BYTE_LANES 1

typedef uint8_t wick_vb;

WICK_INLINE wick_vb wick_vb_load(const uint8_t *from)
{
    return *from;
}

WICK_INLINE void wick_vb_store(uint8_t *to, wick_vb value)
{
    *to = value;
}

WICK_INLINE wick_vb wick_vb_all(uint8_t value)
{
    return value;
}

WICK_INLINE wick_vb wick_vb_max(wick_vb a, wick_vb b)
{
    return a > b ? a : b;
}

// a - b, stopping at 0.
WICK_INLINE wick_vb wick_vb_take(wick_vb a, wick_vb b)
{
    return a > b ? (uint8_t)(a - b) : 0;
}

// `value` where `a` is at most `b`, and 0 elsewhere.
WICK_INLINE wick_vb wick_vb_where_at_most(wick_vb a, wick_vb b, wick_vb value)
{
    return a <= b ? value : 0;
}

// Rounds down. Multiplying by 13108 / 65536 is exact for every such sum.
WICK_INLINE wick_vb wick_vb_mean5(wick_vb a, wick_vb b, wick_vb c, wick_vb d, wick_vb e)
{
    return (uint8_t)((uint32_t)(a + b + c + d + e) * 13108U >> 16);
}

// value × gain / 256, to the nearest. `gain` is at most 256.
WICK_INLINE wick_vb wick_vb_scale(wick_vb value, uint16_t gain)
{
    return (uint8_t)((value * (unsigned)gain + 128U) >> 8);
}

// `share` / 256 of the way, to the nearest.
WICK_INLINE wick_vb wick_vb_mix(wick_vb from, wick_vb to, wick_vb share)
{
    return (uint8_t)((from * (256U - share) + to * (unsigned)share + 128U) >> 8);
}
#endif

#endif
