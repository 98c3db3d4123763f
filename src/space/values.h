// Drawing an effect's random values, a vector at a time.
#ifndef WICK_SPACE_VALUES_H
#define WICK_SPACE_VALUES_H

#include "base/clock.h"
#include "base/noise.h"
#include "base/random.h"
#include "effect/description.h"

// Each property has its own stream of random numbers, so that editing one leaves the others alone.
// The numbers are part of every seed's result: add to the end.
typedef enum wick_property_stream {
    WICK_RANDOM_SHAPE = 0,
    WICK_RANDOM_DIRECTION = 8,
    WICK_RANDOM_SPEED = 10,
    WICK_RANDOM_LIFE = 12,
    WICK_RANDOM_TEMPERATURE = 14,
    WICK_RANDOM_ROTATION = 16,
    WICK_RANDOM_SPIN = 18,
    WICK_RANDOM_DRAG = 20,
    WICK_RANDOM_COOLING = 22,
    WICK_RANDOM_SIZE = 24,
    WICK_RANDOM_ALPHA = 26,
    WICK_RANDOM_INTENSITY = 28,
    WICK_RANDOM_COLOR = 30,
    WICK_RANDOM_RATE = 32,
    WICK_RANDOM_STRENGTH = 34,
    WICK_RANDOM_RADIUS = 36,
    WICK_RANDOM_AXIS = 38,
    WICK_RANDOM_WAVES = 40,
    WICK_RANDOM_ACCELERATION_X = 46,
    WICK_RANDOM_ACCELERATION_Y = 48,
    WICK_RANDOM_ACCELERATION_Z = 50,
    WICK_RANDOM_ORBIT = 52,
    WICK_RANDOM_SPIN_DECAY = 54,
    WICK_RANDOM_ALPHA_DECAY = 56,
    WICK_RANDOM_FRAME = 58,
    WICK_RANDOM_LIGHT = 60,
    WICK_RANDOM_LIGHT_COLOR = 62,
    WICK_RANDOM_MORE_SHAPE = 64, // Up to 71.
    WICK_RANDOM_RULE = 72,
    WICK_RANDOM_SCATTER = 128,
    WICK_RANDOM_CHANCE = 131,
    WICK_RANDOM_ANGLE = 132,
    WICK_RANDOM_DISTANCE = 134,
    WICK_RANDOM_END_DISTANCE = 136,
    WICK_RANDOM_RADIAL = 138,
    WICK_RANDOM_TANGENTIAL = 140,
    WICK_RANDOM_SPIN_ACCELERATION = 142,
    WICK_RANDOM_HEIGHT = 144,
    WICK_RANDOM_END_COLOR = 146,
    WICK_RANDOM_SPEED_CHANGE = 148,
    WICK_RANDOM_ANGLE_CHANGE = 152,
    WICK_RANDOM_SIZE_CHANGE = 156,
    WICK_RANDOM_HEIGHT_CHANGE = 160,
    WICK_RANDOM_ROTATION_CHANGE = 164,
    WICK_RANDOM_ALPHA_CHANGE = 168,
    WICK_RANDOM_SLIDE = 172, // Up to 189.
} wick_property_stream;

// For each axis: its speed, and that one's change.
#define WICK_STREAMS_A_SLIDE 6

// Whom values are drawn for.
typedef struct wick_subject {
    wick_vu key;
    wick_vf3 place;  // Noise only, as are all below.
    wick_vf earlier; // Seconds before `moment`.
    wick_moment moment;
    uint32_t seed;
} wick_subject;

// From the key alone, so noise is as good as a Gaussian.
WICK_INLINE wick_vf wick_keyed_deviate(wick_distribution distribution, wick_vu key, wick_property_stream stream)
{
    if (distribution == WICK_CONSTANT) {
        return wick_vf_all(0);
    }
    if (distribution == WICK_UNIFORM) {
        return wick_random(key, stream) * 2.0f - 1.0f;
    }
    return wick_vf_clamp(wick_random_normal(key, stream), -WICK_GAUSSIAN_LIMIT, WICK_GAUSSIAN_LIMIT);
}

WICK_INLINE wick_vf wick_deviate(wick_distribution distribution, float scale, float speed, const wick_subject *subject,
                                 wick_property_stream stream)
{
    if (distribution <= WICK_GAUSSIAN) {
        return wick_keyed_deviate(distribution, subject->key, stream);
    }
    wick_phase phase = wick_noise_phase(subject->moment, speed);
    float density = scale > 0 ? 1 / scale : 0;
    wick_vf y = subject->place.y * density + (phase.cells - subject->earlier * phase.speed);
    wick_vf normal = wick_noise(subject->place.x * density, y, subject->place.z * density, phase.period,
                                subject->seed + (uint32_t)stream * 0x632be5abU);
    return wick_vf_clamp(normal, -WICK_GAUSSIAN_LIMIT, WICK_GAUSSIAN_LIMIT);
}

WICK_INLINE wick_vf wick_value_at(const wick_value *value, wick_vf deviate)
{
    return wick_vf_clamp((float)value->center + deviate * (float)value->spread, value->low, value->high);
}

// The value of a deviate of 0.
WICK_INLINE float wick_value_typical(const wick_value *value)
{
    return WICK_CLAMP((float)value->center, value->low, value->high);
}

#if WICK_LANES == 1
// One value for a whole thing, such as a field or an emitter. A constant keeps the precision it was written with.
WICK_INLINE double wick_value_for(const wick_value *value, uint32_t key, wick_moment moment,
                                  wick_property_stream stream)
{
    if (value->distribution == WICK_CONSTANT) {
        return value->center;
    }
    wick_subject subject = {.key = key, .moment = moment, .seed = key};
    return wick_value_at(value, wick_deviate(value->distribution, 0, value->speed, &subject, stream));
}
#endif

#endif
