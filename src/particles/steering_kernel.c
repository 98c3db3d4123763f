#include "particles/sweep.h"
#include "space/curves.h"

// In ticks. Over a shorter step, the difference of two positions is mostly rounding.
#define SHORTEST_STEP (1.0f / 16)

// Three columns in a row.
typedef struct triple {
    float *x;
    ptrdiff_t stride;
} triple;

WICK_INLINE triple triple_of(const wick_sweep *sweep, wick_column x)
{
    return (triple){wick_sweep_column(sweep, x), sweep->layer->storage.layout.stride};
}

WICK_INLINE wick_vf3 load(triple from, int i)
{
    return (wick_vf3){wick_vf_load(from.x + i), wick_vf_load(from.x + from.stride + i),
                      wick_vf_load(from.x + 2 * from.stride + i)};
}

WICK_INLINE void store(triple to, int i, wick_vf3 value)
{
    wick_vf_store(to.x + i, value.x);
    wick_vf_store(to.x + to.stride + i, value.y);
    wick_vf_store(to.x + 2 * to.stride + i, value.z);
}

static void begin(wick_sweep *sweep)
{
    float tick = sweep->layer->base.stage->tick_seconds;
    triple positions = triple_of(sweep, WICK_COLUMN_X), velocities = triple_of(sweep, WICK_COLUMN_VX);
    const float *ages = wick_sweep_column(sweep, WICK_COLUMN_AGE);
    bool newborn = sweep->newborn;
    for (int i = 0, count = sweep->count; i < count; i += WICK_LANES) {
        wick_vf3 position = load(positions, i), velocity = load(velocities, i);
        store((triple){(float *)sweep->start, WICK_SWEEP_COUNT}, i, position);
        store((triple){(float *)sweep->start_velocity, WICK_SWEEP_COUNT}, i, velocity);
        wick_vf ticks = wick_vf_all(1);
        if (newborn) {
            ticks = wick_vf_min(wick_vf_load(ages + i), ticks);
        } else {
            store(positions, i, wick_vf3_step(position, velocity, wick_vf_all(0.5f * tick)));
        }
        wick_vf_store(sweep->seconds + i, ticks * tick);
    }
}

WICK_INLINE wick_vf3 limited(wick_vf3 v, float limit)
{
    wick_vf length = wick_vf_sqrt(wick_vf3_dot(v, v));
    return wick_vf3_scale(v, wick_vf_min(limit / length, wick_vf_all(1)));
}

// What the steering of one layer needs, in a copy that stores cannot change.
typedef struct helm {
    triple starts, positions, velocities, drifts;
    const float *seconds, *ages, *lives, *orbits;
    wick_curve_reader curve;
    const wick_value *orbit;
    wick_vf3 hub, axis;
    float limit, tick;
} helm;

WICK_INLINE void circle(const helm *by, int i, wick_vf seconds, wick_vf3 start, wick_vf3 *drift, wick_vf3 *velocity)
{
    wick_vf degrees = wick_value_at(by->orbit, by->orbits ? wick_vf_load(by->orbits + i) : wick_vf_all(0));
    wick_vf half_turns = degrees * seconds * (0.5f / 360);
    wick_vf sine = wick_sin(half_turns), cosine = wick_cos(half_turns);
    wick_vf3 arm = wick_vf3_step(wick_vf3_subtract(start, by->hub), *drift, seconds);
    // The chord of the turn over the step's length, which needs no difference of positions.
    wick_vf pace = wick_vf_select(wick_vf_less(wick_vf_all(0), seconds), (sine + sine) / seconds, wick_vf_all(0));
    wick_vf3 sideways = wick_vf3_cross(by->axis, arm), inward = wick_vf3_cross(by->axis, sideways);
    *drift = wick_vf3_step(wick_vf3_step(*drift, sideways, pace * cosine), inward, pace * sine);
    *velocity = wick_vf3_turn((wick_vquat){by->axis.x * sine, by->axis.y * sine, by->axis.z * sine, cosine}, *velocity);
}

WICK_INLINE void steer_all(const helm *by, int count, bool limits, bool curves, bool orbits)
{
    for (int i = 0; i < count; i += WICK_LANES) {
        // A sweep is too short for the processor to see the next one coming.
        if (i % WICK_LINE_FLOATS == 0) {
            wick_prefetch_columns(by->positions.x + WICK_SWEEP_COUNT + i, by->positions.stride);
            for (int axis = 0; axis < 3; axis++) {
                WICK_PREFETCH(by->drifts.x + axis * by->drifts.stride + WICK_SWEEP_COUNT + i);
            }
        }
        wick_vf seconds = wick_vf_load(by->seconds + i);
        wick_vf3 start = load(by->starts, i), velocity = load(by->velocities, i);
        wick_vf3 end = wick_vf3_step(load(by->positions, i), velocity, wick_vf_all(-0.5f * by->tick));
        wick_vf shortest = wick_vf_all(SHORTEST_STEP * by->tick);
        wick_vf3 drift = wick_vf3_scale(wick_vf3_subtract(end, start), 1.0f / wick_vf_max(seconds, shortest));
        drift = wick_vf3_select(wick_vf_less(seconds, shortest), velocity, drift);
        if (limits) {
            velocity = limited(velocity, by->limit);
            drift = limited(drift, by->limit);
        }
        if (curves) {
            wick_vf age = wick_vf_load(by->ages + i) * by->tick - seconds * 0.5f;
            wick_vf factor = wick_curve_at(&by->curve, wick_vf_clamp(age / wick_vf_load(by->lives + i), 0, 1));
            drift = wick_vf3_scale(drift, wick_vf_max(factor, wick_vf_all(0)));
        }
        if (orbits) {
            circle(by, i, seconds, start, &drift, &velocity);
        }
        if (limits || orbits) {
            store(by->velocities, i, velocity);
        }
        store(by->positions, i, limits || curves || orbits ? wick_vf3_step(start, drift, seconds) : end);
        store(by->drifts, i, drift);
    }
}

static void steer(const wick_sweep *sweep)
{
    const wick_particles *layer = sweep->layer;
    const wick_particles_description *settings = wick_particles_settings(layer);
    helm by = {.starts = {(float *)sweep->start, WICK_SWEEP_COUNT},
               .positions = triple_of(sweep, WICK_COLUMN_X),
               .velocities = triple_of(sweep, WICK_COLUMN_VX),
               .drifts = triple_of(sweep, WICK_COLUMN_DRIFT_X),
               .seconds = sweep->seconds,
               .ages = wick_sweep_column(sweep, WICK_COLUMN_AGE),
               .lives = wick_sweep_column(sweep, WICK_COLUMN_LIFE),
               .orbits = wick_sweep_column(sweep, WICK_COLUMN_ORBIT),
               .curve = wick_curve_reader_for(&settings->speed_over_life, 1),
               .orbit = &settings->orbit,
               .hub = wick_vf3_all(layer->hub),
               .axis = wick_vf3_all(layer->hub_axis),
               .limit = settings->speed_limit,
               .tick = layer->base.stage->tick_seconds};
    bool limits = isfinite(settings->speed_limit), curves = settings->speed_over_life.count > 0;
    bool orbits = !wick_value_is_zero(&settings->orbit);
    if (limits || curves || orbits) {
        steer_all(&by, sweep->count, limits, curves, orbits);
    } else {
        steer_all(&by, sweep->count, false, false, false);
    }
}

static void measure(const wick_sweep *sweep)
{
    triple drifts = triple_of(sweep, WICK_COLUMN_DRIFT_X);
    float *before = wick_sweep_column(sweep, WICK_COLUMN_TRAVEL_BEFORE);
    float *travel = wick_sweep_column(sweep, WICK_COLUMN_TRAVEL);
    for (int i = 0; i < sweep->count; i += WICK_LANES) {
        wick_vf3 drift = load(drifts, i);
        wick_vf so_far = sweep->newborn ? wick_vf_all(0) : wick_vf_load(travel + i);
        wick_vf_store(before + i, so_far);
        wick_vf_store(travel + i, so_far + wick_vf_sqrt(wick_vf3_dot(drift, drift)) * wick_vf_load(sweep->seconds + i));
    }
}

const wick_steering_kernels WICK_KERNEL(wick_steering_kernels) = {begin, steer, measure};
