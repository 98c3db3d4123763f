#include "particles/sweep.h"
#include "space/curves.h"

// Up to this turn in a step, three terms of a series are as exact as a float.
#define GENTLE_DEGREES 15

WICK_INLINE wick_vf3 limited(wick_vf3 v, float limit)
{
    wick_vf length = wick_vf_sqrt(wick_vf3_dot(v, v));
    return wick_vf3_scale(v, wick_vf_min(limit / length, wick_vf_all(1)));
}

// What the steering of one layer needs, in a copy that stores cannot change.
typedef struct helm {
    wick_vf3 hub, axis;
    wick_triple starts, positions, velocities, drifts;
    const float *seconds, *ages, *lives, *orbits;
    wick_curve_reader curve;
    wick_value orbit;
    float limit, tick;
} helm;

// A turn about the axis, as what it adds to a vector: `around` × (axis × v) + `inward` × (axis × (axis × v)).
typedef struct turn {
    wick_vf around, inward;
} turn;

WICK_INLINE wick_vf3 add_turn(wick_vf3 sum, wick_vf3 axis, turn by, wick_vf3 v)
{
    wick_vf3 sideways = wick_vf3_cross(axis, v);
    return wick_vf3_step(wick_vf3_step(sum, sideways, by.around), wick_vf3_cross(axis, sideways), by.inward);
}

// Over the step's length, so that it adds to the drift with no difference of positions.
WICK_INLINE turn turn_a_second(wick_vf degrees, wick_vf seconds, bool gentle)
{
    if (gentle) {
        wick_vf rate = degrees * (6.28318531f / 360), angle = rate * seconds, square = angle * angle;
        return (turn){rate * (1.0f + square * (square * (1.0f / 120) - 1.0f / 6)),
                      rate * angle * (0.5f + square * (square * (1.0f / 720) - 1.0f / 24))};
    }
    wick_vf half_turns = degrees * seconds * (0.5f / 360), sine = wick_sin(half_turns);
    wick_vf pace = (sine + sine) / wick_vf_max(seconds, wick_vf_all(1e-12f));
    return (turn){pace * wick_cos(half_turns), pace * sine};
}

WICK_INLINE void circle(helm by, int count, bool gentle)
{
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vf seconds = wick_vf_load(by.seconds + i);
        wick_vf degrees = wick_value_at(&by.orbit, by.orbits ? wick_vf_load(by.orbits + i) : wick_vf_all(0));
        turn pace = turn_a_second(degrees, seconds, gentle);
        wick_vf3 drift = add_turn(wick_triple_load(by.drifts, i), by.axis, pace,
                                  wick_vf3_subtract(wick_triple_load(by.positions, i), by.hub));
        wick_vf3 velocity = wick_triple_load(by.velocities, i);
        wick_triple_store(by.drifts, i, drift);
        wick_triple_store(by.positions, i, wick_vf3_step(wick_triple_load(by.starts, i), drift, seconds));
        wick_triple_store(by.velocities, i,
                          add_turn(velocity, by.axis, (turn){pace.around * seconds, pace.inward * seconds}, velocity));
    }
}

WICK_INLINE void pace(helm by, int count, bool limits, bool curves)
{
    for (int i = 0; i < count; i += WICK_LANES) {
        wick_vf seconds = wick_vf_load(by.seconds + i);
        wick_vf3 drift = wick_triple_load(by.drifts, i);
        if (limits) {
            wick_triple_store(by.velocities, i, limited(wick_triple_load(by.velocities, i), by.limit));
            drift = limited(drift, by.limit);
        }
        if (curves) {
            wick_vf factor = wick_curve_at(
                &by.curve, wick_middle_share(wick_vf_load(by.ages + i) * by.tick, seconds, wick_vf_load(by.lives + i)));
            drift = wick_vf3_scale(drift, wick_vf_max(factor, wick_vf_all(0)));
        }
        wick_triple_store(by.positions, i, wick_vf3_step(wick_triple_load(by.starts, i), drift, seconds));
        wick_triple_store(by.drifts, i, drift);
    }
}

static void steer(const wick_sweep *sweep)
{
    const wick_particles *layer = sweep->layer;
    const wick_particles_description *settings = wick_particles_settings(layer);
    helm by = {.starts = wick_sweep_starts(sweep),
               .positions = wick_sweep_triple(sweep, WICK_COLUMN_X),
               .velocities = wick_sweep_triple(sweep, WICK_COLUMN_VX),
               .drifts = wick_sweep_triple(sweep, WICK_COLUMN_DRIFT_X),
               .seconds = sweep->seconds,
               .ages = wick_sweep_column(sweep, WICK_COLUMN_AGE),
               .lives = wick_sweep_column(sweep, WICK_COLUMN_LIFE),
               .orbits =
                   wick_particles_have(layer, WICK_COLUMN_ORBIT) ? wick_sweep_column(sweep, WICK_COLUMN_ORBIT) : NULL,
               .curve = wick_curve_reader_for(&settings->speed_over_life, 1),
               .orbit = settings->orbit,
               .hub = wick_vf3_all(layer->hub),
               .axis = wick_vf3_all(layer->hub_axis),
               .limit = settings->speed_limit,
               .tick = layer->base.stage->tick_seconds};
    bool limits = isfinite(settings->speed_limit), curves = settings->speed_over_life.count > 0;
    if (limits || curves) {
        pace(by, sweep->count, limits, curves);
    }
    float most = WICK_MAX(fabsf(settings->orbit.low), fabsf(settings->orbit.high)) * by.tick;
    if (most > GENTLE_DEGREES) {
        circle(by, sweep->count, false);
    } else if (most > 0) {
        circle(by, sweep->count, true);
    }
}

static void measure(const wick_sweep *sweep)
{
    wick_triple drifts = wick_sweep_triple(sweep, WICK_COLUMN_DRIFT_X);
    float *before = wick_sweep_column(sweep, WICK_COLUMN_TRAVEL_BEFORE);
    float *travel = wick_sweep_column(sweep, WICK_COLUMN_TRAVEL);
    for (int i = 0; i < sweep->count; i += WICK_LANES) {
        wick_vf3 drift = wick_triple_load(drifts, i);
        wick_vf so_far = sweep->newborn ? wick_vf_all(0) : wick_vf_load(travel + i);
        wick_vf_store(before + i, so_far);
        wick_vf_store(travel + i, so_far + wick_vf_sqrt(wick_vf3_dot(drift, drift)) * wick_vf_load(sweep->seconds + i));
    }
}

const wick_steering_kernels WICK_KERNEL(wick_steering_kernels) = {steer, measure};
