// Reading curves and gradients at ages from 0 up to 1, a vector at a time.
//
// A key's line holds from its time until a later key's takes over. Rounding can leave a result a hair below 0.
#ifndef WICK_SPACE_CURVES_H
#define WICK_SPACE_CURVES_H

#include "base/lanes.h"
#include "effect/description.h"

typedef struct wick_vcolor {
    wick_vf r, g, b, a;
} wick_vcolor;

// A curve times a factor, ready for a loop. Its first line is kept apart, to stay in registers.
typedef struct wick_curve_reader {
    float value, slope, factor;
    const struct wick_curve_key *later, *end;
} wick_curve_reader;

typedef struct wick_gradient_reader {
    wick_color value, slope, factor;
    const struct wick_gradient_key *later, *end;
} wick_gradient_reader;

WICK_INLINE wick_curve_reader wick_curve_reader_for(const wick_curve *curve, float factor)
{
    const struct wick_curve_key *keys = curve->keys;
    if (curve->count == 0) {
        return (wick_curve_reader){factor, 0, factor, keys, keys};
    }
    // If the first key is after 0, the first line is the flat one that leads up to it.
    bool late = keys->time > 0;
    return (wick_curve_reader){keys->value * factor, late ? 0 : keys->slope * factor, factor, keys + !late,
                               keys + curve->count - (keys[curve->count - 1].time >= 1)};
}

WICK_INLINE wick_color wick_color_product(wick_color a, wick_color b)
{
    return (wick_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

WICK_INLINE wick_gradient_reader wick_gradient_reader_for(const wick_gradient *gradient, wick_color factor)
{
    const struct wick_gradient_key *keys = gradient->keys;
    if (gradient->count == 0) {
        return (wick_gradient_reader){factor, {0, 0, 0, 0}, factor, keys, keys};
    }
    bool late = keys->time > 0;
    return (wick_gradient_reader){wick_color_product(keys->value, factor),
                                  late ? (wick_color){0, 0, 0, 0} : wick_color_product(keys->slope, factor), factor,
                                  keys + !late, keys + gradient->count - (keys[gradient->count - 1].time >= 1)};
}

WICK_INLINE wick_vf wick_later_line(wick_vf past, float value, float slope, float factor, wick_vf earlier)
{
    return wick_vf_select(wick_vf_at_most(wick_vf_all(0), past), (value + past * slope) * factor, earlier);
}

WICK_INLINE wick_vf wick_curve_at(const wick_curve_reader *curve, wick_vf time)
{
    wick_vf value = curve->value + time * curve->slope;
    for (const struct wick_curve_key *key = curve->later; key < curve->end; key++) {
        value = wick_later_line(time - key->time, key->value, key->slope, curve->factor, value);
    }
    return value;
}

WICK_INLINE wick_vcolor wick_gradient_at(const wick_gradient_reader *gradient, wick_vf time)
{
    wick_color value = gradient->value, slope = gradient->slope, factor = gradient->factor;
    wick_vcolor color = {value.r + time * slope.r, value.g + time * slope.g, value.b + time * slope.b,
                         value.a + time * slope.a};
    for (const struct wick_gradient_key *key = gradient->later; key < gradient->end; key++) {
        wick_vf past = time - key->time;
        color = (wick_vcolor){wick_later_line(past, key->value.r, key->slope.r, factor.r, color.r),
                              wick_later_line(past, key->value.g, key->slope.g, factor.g, color.g),
                              wick_later_line(past, key->value.b, key->slope.b, factor.b, color.b),
                              wick_later_line(past, key->value.a, key->slope.a, factor.a, color.a)};
    }
    return color;
}

#endif
