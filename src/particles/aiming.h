// The rarer properties of a birth, which only layers with WICK_TRAIT_AIMED pay for. For the birth kernel only.
#ifndef WICK_PARTICLES_AIMING_H
#define WICK_PARTICLES_AIMING_H

#include "particles/kernels.h"
#include "space/curves.h"

// So that a birth at the very start of a cycle is not rounded into the end of the one before.
#define WICK_CYCLE_SLACK 1e-5f

// One vector of newborns, on the effect's axes.
typedef struct wick_aim {
    wick_vf3 place, direction;
    wick_vf degrees; // The direction's angle. One that was given may be outside one turn.
    wick_vf distance;
} wick_aim;

static inline wick_vf wick_birth_value(const wick_value *value, const wick_subject *subject,
                                       wick_property_stream stream)
{
    return wick_value_at(value, wick_deviate(value->distribution, value->scale, value->speed, subject, stream));
}

// The curve at each one's birth.
static inline wick_vf wick_over_cycle(const wick_particles *layer, const wick_curve *curve, const wick_subject *subject)
{
    double cycles_a_second = 1 / wick_particles_settings(layer)->cycle;
    wick_moment moment = {subject->moment.time - layer->tuning.start, subject->moment.period};
    wick_vf phase = wick_wave_phase(moment, cycles_a_second) -
                    subject->earlier * (float)wick_fit_rate(cycles_a_second, moment.period);
    phase -= wick_vf_floor(phase + WICK_CYCLE_SLACK);
    wick_curve_reader reader = wick_curve_reader_for(curve, 1);
    return wick_curve_at(&reader, wick_vf_clamp(phase, 0, 1));
}

static inline wick_vf wick_fan_degrees(const wick_particles *layer, const uint32_t *ordinals)
{
    wick_fan fan = wick_particles_settings(layer)->fan;
    float degrees[WICK_LANES];
    for (int lane = 0; lane < WICK_LANES; lane++) {
        degrees[lane] = (float)((ordinals[lane] - (uint32_t)layer->tuning.family) % (uint32_t)fan.count) * fan.step;
    }
    return wick_vf_load(degrees);
}

// `aim` comes with the shape's place and the cone's direction.
static inline void wick_refine_aim(const wick_particles *layer, const wick_subject *subject, const uint32_t *ordinals,
                                   wick_aim *aim)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (settings->shape_over_cycle.count > 0) {
        aim->place = wick_vf3_scale(aim->place, wick_over_cycle(layer, &settings->shape_over_cycle, subject));
    }
    wick_vec3 scatter = settings->scatter;
    if (scatter.x > 0 || scatter.y > 0 || scatter.z > 0) {
        aim->place.x += wick_keyed_deviate(WICK_UNIFORM, subject->key, WICK_RANDOM_SCATTER) * scatter.x;
        aim->place.y += wick_keyed_deviate(WICK_UNIFORM, subject->key, WICK_RANDOM_SCATTER + 1) * scatter.y;
        aim->place.z += wick_keyed_deviate(WICK_UNIFORM, subject->key, WICK_RANDOM_SCATTER + 2) * scatter.z;
    }
    aim->degrees =
        settings->angle_given ? wick_birth_value(&settings->angle, subject, WICK_RANDOM_ANGLE) : wick_vf_all(0);
    if (settings->fan.count > 1) {
        aim->degrees += wick_fan_degrees(layer, ordinals);
    }
    wick_vf3 from = aim->direction;
    if (settings->angle_given || settings->fan.count > 1) {
        wick_vf cosine = wick_cos(aim->degrees / 360.0f), sine = wick_sin(aim->degrees / 360.0f);
        aim->direction = (wick_vf3){from.x * cosine - from.y * sine, from.x * sine + from.y * cosine, from.z};
    }
    if (settings->angle_change.to_given) {
        aim->degrees += wick_angle(from.x, from.y) * 360.0f;
    }
    aim->distance = wick_birth_value(&settings->distance, subject, WICK_RANDOM_DISTANCE);
    aim->place = wick_vf3_step(aim->place, aim->direction, aim->distance);
}

static inline wick_vf wick_refine_life(const wick_particles *layer, const wick_subject *subject, wick_vf life)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (settings->life_over_cycle.count > 0) {
        life *= wick_over_cycle(layer, &settings->life_over_cycle, subject);
    }
    if (settings->chance < 1) {
        life = wick_vf_where(wick_vf_less(wick_random(subject->key, WICK_RANDOM_CHANCE), wick_vf_all(settings->chance)),
                             life);
    }
    return wick_vf_max(life, wick_vf_all(WICK_SHORTEST_LIFE));
}

#endif
