// Values, curves and gradients as the simulation reads them.
#ifndef WICK_EFFECT_VALUE_DESCRIPTION_H
#define WICK_EFFECT_VALUE_DESCRIPTION_H

#include <wick/effect.h>

// A Gaussian value never strays further than this many sigmas.
#define WICK_GAUSSIAN_LIMIT 5.0f

typedef enum wick_distribution {
    WICK_CONSTANT,
    WICK_UNIFORM,  // The deviate is uniform from -1 to 1.
    WICK_GAUSSIAN, // The deviate is normal.
    WICK_NOISE,    // The deviate is smooth noise with a sigma of 1.
} wick_distribution;

// Every value is clamp(center + spread × deviate, low, high), so a particle need only remember its deviate.
typedef struct wick_value {
    wick_distribution distribution;
    double center, spread;
    float scale, speed; // Noise only. 0 means that it does not vary with place, or with time.
    float low, high;    // Derived: the least and the most it can be, within the property's range.
    double min, max;    // Uniform only: as written, since `center` and `spread` are rounded.
    bool around;        // Uniform only: it was written as a mean and a spread, which may reach past `low` and `high`.
} wick_value;

static inline bool wick_value_is_zero(const wick_value *value)
{
    return value->low == 0 && value->high == 0;
}

// The same for colors. One deviate serves all channels, which are clamped to 0 and 1.
typedef struct wick_color_value {
    wick_distribution distribution;
    wick_color center, spread;
    wick_color encoded; // Derived, in a layer that needs it: `center` as sRGB values.
    float scale, speed;
    uint32_t codes[2]; // As written, in sRGB: the color, or min and max, or mean and sigma (0 if that is a number).
    bool around;       // Uniform only: each channel has a deviate of its own, and `spread` is in sRGB values.
} wick_color_value;

// Keys are in order of time. Two at one time make a step. No keys means 1 throughout.
typedef struct wick_curve {
    int count;
    struct wick_curve_key {
        float time, value;
        float slope; // Derived: toward the next key; 0 for the last, or before a step.
    } keys[WICK_MAX_KEYS];
} wick_curve;

// The greatest value of a curve.
static inline float wick_curve_peak(const wick_curve *curve)
{
    float peak = curve->count == 0 ? 1 : 0;
    for (int i = 0; i < curve->count; i++) {
        peak = curve->keys[i].value > peak ? curve->keys[i].value : peak;
    }
    return peak;
}

typedef struct wick_gradient {
    int count;
    struct wick_gradient_key {
        float time;
        wick_color value;
        wick_color slope; // Derived, as for a curve.
        uint32_t code;    // `value` as written, in sRGB.
    } keys[WICK_MAX_KEYS];
} wick_gradient;

// Whether something's place and directions follow the instance, or stay fixed in the world.
typedef enum wick_anchor {
    WICK_SPACE_EFFECT,
    WICK_SPACE_WORLD,
} wick_anchor;

#endif
