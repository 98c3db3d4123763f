// The values of a libGDX emitter, and the curves that they follow.
#ifndef WICK_IO_IMPORT_LIBGDX_CURVE_H
#define WICK_IO_IMPORT_LIBGDX_CURVE_H

#include "io/import/import.h"

typedef struct wick_gdx_key {
    float time;
    float value[3]; // Only a color uses more than the first.
} wick_gdx_key;

// At least one key, the first at time 0. The last holds until time 1.
typedef struct wick_gdx_curve {
    int count;
    float error; // How far the keys that had to be dropped lay off the rest.
    wick_gdx_key keys[WICK_MAX_KEYS + 1];
} wick_gdx_curve;

typedef struct wick_gdx_range {
    double min, max; // In order.
} wick_gdx_range;

// With a draw from each range, it is low + (high - low) × curve, or if it is relative, low + high × curve.
// One that is not active is 0 throughout.
typedef struct wick_gdx_value {
    const char *section; // For messages.
    bool active, relative, independent;
    bool has_points; // More than one, even if they are level: some of libGDX's rules go by that.
    wick_gdx_range low, high;
    wick_gdx_curve curve;
} wick_gdx_value;

static inline bool wick_gdx_is_random(wick_gdx_range range)
{
    return range.min < range.max;
}

static inline double wick_gdx_mean(wick_gdx_range range)
{
    return (range.min + range.max) / 2;
}

// The least and the most that the value can be where its curve is at `scale`.
wick_gdx_range wick_gdx_range_at(const wick_gdx_value *value, double scale);

// The same over all of its curve.
wick_gdx_range wick_gdx_extent(const wick_gdx_value *value);

// The point on the line through two keys.
wick_gdx_key wick_gdx_between(wick_gdx_key from, wick_gdx_key to, float time);

// Keys come in order of time. When there are too many, the one that matters least is dropped.
void wick_gdx_add_key(wick_gdx_curve *curve, wick_gdx_key key);

wick_gdx_key wick_gdx_curve_at(const wick_gdx_curve *curve, double time);
double wick_gdx_curve_mean(const wick_gdx_curve *curve);
bool wick_gdx_is_level(const wick_gdx_curve *curve);

// Leaves out what comes before `from`, and fits the rest between 0 and `span`.
void wick_gdx_crop(wick_gdx_curve *curve, double from, double span);

// Gives the mean of the value along its curve, as a share of that at `peak`, the scale at which it is furthest from 0.
wick_gdx_curve wick_gdx_factors(const wick_gdx_value *value, double *peak);

// The same curve, but never below 0.
wick_gdx_curve wick_gdx_positive_part(const wick_gdx_curve *curve);

json_object *wick_gdx_curve_json(wick_import *import, const wick_gdx_curve *curve);

#endif
