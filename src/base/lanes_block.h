// Lanes as small blocks of an image. A block is never wider than 8 pixels, which wastes less at a shape's edge.
#ifndef WICK_BASE_LANES_BLOCK_H
#define WICK_BASE_LANES_BLOCK_H

#include "base/lanes.h"

#define WICK_MAX_BLOCK_WIDTH 8
#define WICK_MAX_BLOCK_HEIGHT 2

#if WICK_LANES == 16
#define WICK_BLOCK_WIDTH 8
#define WICK_BLOCK_HEIGHT 2
#else
#define WICK_BLOCK_WIDTH WICK_LANES
#define WICK_BLOCK_HEIGHT 1
#endif

// Each lane's column, counting from `first`.
WICK_INLINE wick_vf wick_block_columns(int first)
{
    static const float columns[2][WICK_MAX_BLOCK_WIDTH] = {{0, 1, 2, 3, 4, 5, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7}};
    return wick_vf_load((const float *)columns) + (float)first;
}

// Each lane's value from a table with one for every row, `stride` apart.
WICK_INLINE wick_vf wick_block_rows(const float *values, int stride)
{
#if WICK_BLOCK_HEIGHT == 2
    return _mm512_mask_blend_ps(0xff00, wick_vf_all(values[0]), wick_vf_all(values[stride]));
#else
    (void)stride;
    return wick_vf_all(values[0]);
#endif
}

WICK_INLINE wick_vf wick_block_load(const float *from, int stride)
{
#if WICK_BLOCK_HEIGHT == 2
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(from)), _mm256_loadu_ps(from + stride), 1);
#else
    (void)stride;
    return wick_vf_load(from);
#endif
}

WICK_INLINE void wick_block_store(float *to, int stride, wick_vf block)
{
#if WICK_BLOCK_HEIGHT == 2
    _mm256_storeu_ps(to, _mm512_castps512_ps256(block));
    _mm256_storeu_ps(to + stride, _mm512_extractf32x8_ps(block, 1));
#else
    (void)stride;
    wick_vf_store(to, block);
#endif
}

// Adds two neighboring numbers to two others.
WICK_INLINE void wick_add_pair(float *to, const float *from)
{
#if defined(WICK_X86)
    __m128 sum = _mm_add_ps((__m128)_mm_loadl_epi64((const void *)to), (__m128)_mm_loadl_epi64((const void *)from));
    _mm_storel_epi64((void *)to, (__m128i)sum);
#else
    float first = to[0] + from[0], second = to[1] + from[1];
    to[0] = first;
    to[1] = second;
#endif
}

#endif
