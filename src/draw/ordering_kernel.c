#include "draw/ordering.h"

// Compilers make vector code of this, with the unsigned comparisons that lanes lack.
static wick_key_span span(const uint32_t *keys, size_t count)
{
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = WICK_MIN(least, keys[i]);
        most = WICK_MAX(most, keys[i]);
    }
    return (wick_key_span){least, most};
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
