// Values that a particle draws from its key whenever they are needed, which is cheaper than a column for each, and how
// they change over its life. For kernels only. The arrays are padded to whole vectors.
#ifndef WICK_PARTICLES_CHANGES_H
#define WICK_PARTICLES_CHANGES_H

#include "space/curves.h"
#include "space/values.h"

// Some particles' keys, and their ages over their lives.
typedef struct wick_lives {
    const uint32_t *keys;
    const float *shares;
    int count;
} wick_lives;

WICK_INLINE wick_vf wick_keyed_value(const wick_value *value, const wick_lives *lives, int i,
                                     wick_property_stream stream)
{
    if (value->distribution == WICK_CONSTANT) {
        return wick_vf_all(value->low);
    }
    return wick_value_at(value, wick_keyed_deviate(value->distribution, wick_vu_load(lives->keys + i), stream));
}

static inline void wick_write_keyed(const wick_value *value, wick_lives lives, wick_property_stream stream, float *to)
{
    const wick_value copy = *value;
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf_store(to + i, wick_keyed_value(&copy, &lives, i, stream));
    }
}

// Writes how far each has come from its start. `to` may be `starts`. It uses `stream` and the three after it.
static inline void wick_write_change(const wick_change *change, wick_lives lives, wick_property_stream stream,
                                     const float *starts, bool adds_start, float *to)
{
    const wick_value end = change->to, more = change->by;
    const bool has_end = change->to_given, has_curve = change->curve.count > 0;
    const wick_curve_reader curve = wick_curve_reader_for(&change->curve, 1);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf start = wick_vf_load(starts + i), share = wick_vf_load(lives.shares + i);
        wick_vf way = wick_keyed_value(&more, &lives, i, stream + 2);
        way = has_end ? way + (wick_keyed_value(&end, &lives, i, stream) - start) : way;
        way *= has_curve ? wick_curve_at(&curve, share) : share;
        wick_vf_store(to + i, adds_start ? start + way : way);
    }
}

// Turns each one's start into its present value.
static inline void wick_apply_change(const wick_change *change, wick_lives lives, wick_property_stream stream,
                                     float *values)
{
    if (wick_changes(change)) {
        wick_write_change(change, lives, stream, values, true, values);
    }
}

#endif
