// What changes over a particle's life by amounts of its own, and the motion that no force gives it.
#ifndef WICK_EFFECT_MOTION_DESCRIPTION_H
#define WICK_EFFECT_MOTION_DESCRIPTION_H

#include "effect/value_description.h"

// Takes a value from its start to (`to`, or else that start) + `by`, as far as the curve says. No keys means evenly.
typedef struct wick_change {
    wick_value to, by;
    bool to_given;
    wick_curve curve;
} wick_change;

static inline bool wick_changes(const wick_change *change)
{
    return change->to_given || !wick_value_is_zero(&change->by);
}

typedef struct wick_axis_values {
    wick_value x, y, z;
} wick_axis_values;

typedef struct wick_slide {
    wick_value speeds[3];
    wick_change changes[3];
} wick_slide;

static inline bool wick_slides_along(const wick_slide *slide, int axis)
{
    return !wick_value_is_zero(&slide->speeds[axis]) || wick_changes(&slide->changes[axis]);
}

typedef struct wick_fan {
    int count;
    float step;
} wick_fan;

#endif
