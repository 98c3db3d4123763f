#include "base/lanes_pack.h"
#include "draw/ordering.h"

// Lanes compare as signed numbers, so keys are held with their top bit flipped.
#define FLIP 0x80000000U

typedef struct extremes {
    wick_vi least, most;
} extremes;

WICK_INLINE extremes widened(extremes so_far, wick_vu keys, wick_mask real)
{
    wick_vi key = (wick_vi)(keys ^ FLIP);
    return (extremes){wick_vi_select(real & wick_vi_less(key, so_far.least), key, so_far.least),
                      wick_vi_select(real & wick_vi_less(so_far.most, key), key, so_far.most)};
}

WICK_INLINE wick_key_span span_of(extremes found)
{
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (int lane = 0; lane < WICK_LANES; lane++) {
        least = WICK_MIN(least, WICK_LANE(found.least, lane));
        most = WICK_MAX(most, WICK_LANE(found.most, lane));
    }
    return (wick_key_span){(uint32_t)least ^ FLIP, (uint32_t)most ^ FLIP};
}

static wick_key_span span(const uint32_t *keys, size_t count)
{
    extremes found = {wick_vi_all(INT32_MAX), wick_vi_all(INT32_MIN)};
    for (size_t i = 0; i < count; i += WICK_LANES) {
        found = widened(found, wick_vu_load(keys + i), wick_mask_first((int)(count - i)));
    }
    return span_of(found);
}

static wick_key_span key(const wick_batch *batch, const float row[4], uint32_t *keys)
{
    const float *x = batch->x, *y = batch->y, *z = batch->z, a = row[0], b = row[1], c = row[2], d = row[3];
    for (size_t i = 0, count = batch->count; i < count; i += WICK_LANES) {
        wick_vu_store(keys + i, wick_far_first_key(a * wick_vf_load(x + i) + b * wick_vf_load(y + i) +
                                                   c * wick_vf_load(z + i) + d));
    }
    return span(keys, batch->count);
}

const wick_order_kernels WICK_KERNEL(wick_order_kernels) = {span, key};
