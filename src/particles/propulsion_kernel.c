// What moves a steered particle beside the fields: a pull about its home, a launch that changes, and its slide.
#include "particles/changes.h"
#include "particles/sweep.h"

typedef struct sweep_array {
    _Alignas(WICK_ALIGNMENT) float at[WICK_SWEEP_COUNT];
} sweep_array;

// In the layer's frame.
static wick_vf3 effect_axis(const wick_sweep *sweep, int axis)
{
    wick_vf3 unit = wick_vf3_all((wick_vec3){(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)});
    return sweep->layer->base.stage->turned ? wick_vf3_turn(wick_vquat_all(sweep->layer->emitter.rotation), unit)
                                            : unit;
}

// The acceleration is taken in the middle of the step, as the fields' is.
static void whirl(const wick_sweep *sweep, wick_lives lives)
{
    const wick_particles_description *settings = wick_particles_settings(sweep->layer);
    const wick_value outward = settings->radial_acceleration, around = settings->tangential_acceleration;
    const wick_triple starts = wick_sweep_starts(sweep), homes = wick_sweep_triple(sweep, WICK_COLUMN_HOME_X);
    const wick_triple velocities = wick_sweep_triple(sweep, WICK_COLUMN_VX),
                      drifts = wick_sweep_triple(sweep, WICK_COLUMN_DRIFT_X);
    const wick_vf3 axis = wick_vf3_all(sweep->layer->hub_axis);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf seconds = wick_vf_load(sweep->seconds + i), half = seconds * 0.5f;
        wick_vf3 drift = wick_triple_load(drifts, i);
        wick_vf3 away =
            wick_vf3_step(wick_vf3_subtract(wick_triple_load(starts, i), wick_triple_load(homes, i)), drift, half);
        wick_vf nearness = 1.0f / wick_vf_sqrt(wick_vf3_dot(away, away) + 1e-20f);
        wick_vf3 pull = wick_vf3_scale(away, wick_keyed_value(&outward, &lives, i, WICK_RANDOM_RADIAL) * nearness);
        pull = wick_vf3_step(pull, wick_vf3_cross(axis, away),
                             wick_keyed_value(&around, &lives, i, WICK_RANDOM_TANGENTIAL) * nearness);
        wick_triple_store(drifts, i, wick_vf3_step(drift, pull, half));
        wick_triple_store(velocities, i, wick_vf3_step(wick_triple_load(velocities, i), pull, seconds));
    }
}

static void propel(const wick_sweep *sweep, wick_lives lives)
{
    const wick_particles_description *settings = wick_particles_settings(sweep->layer);
    const wick_triple courses = wick_sweep_triple(sweep, WICK_COLUMN_COURSE_X),
                      drifts = wick_sweep_triple(sweep, WICK_COLUMN_DRIFT_X);
    const float *speeds = wick_sweep_column(sweep, WICK_COLUMN_LAUNCH_SPEED);
    const bool steers = wick_changes(&settings->angle_change);
    sweep_array changed, degrees;
    if (wick_changes(&settings->speed_change)) {
        wick_write_change(&settings->speed_change, lives, WICK_RANDOM_SPEED_CHANGE, speeds, true, changed.at);
        speeds = changed.at;
    }
    if (steers) {
        wick_write_change(&settings->angle_change, lives, WICK_RANDOM_ANGLE_CHANGE,
                          wick_sweep_column(sweep, WICK_COLUMN_LAUNCH_ANGLE), false, degrees.at);
    }
    const wick_vf3 axis = effect_axis(sweep, 2);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_vf3 course = wick_triple_load(courses, i);
        if (steers) {
            wick_vf turns = wick_vf_load(degrees.at + i) * (1.0f / 360);
            wick_vf3 sideways = wick_vf3_cross(axis, course);
            course = wick_vf3_step(wick_vf3_step(course, sideways, wick_sin(turns)), wick_vf3_cross(axis, sideways),
                                   1.0f - wick_cos(turns));
        }
        wick_triple_store(drifts, i, wick_vf3_step(wick_triple_load(drifts, i), course, wick_vf_load(speeds + i)));
    }
}

static void slide(const wick_sweep *sweep, wick_lives lives, int axis)
{
    const wick_slide *settings = &wick_particles_settings(sweep->layer)->slide;
    const wick_property_stream stream = WICK_RANDOM_SLIDE + WICK_STREAMS_A_SLIDE * axis;
    sweep_array speeds;
    wick_write_keyed(&settings->speeds[axis], lives, stream, speeds.at);
    wick_apply_change(&settings->changes[axis], lives, stream + 2, speeds.at);
    const wick_vf3 along = effect_axis(sweep, axis);
    const wick_triple drifts = wick_sweep_triple(sweep, WICK_COLUMN_DRIFT_X);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_triple_store(drifts, i, wick_vf3_step(wick_triple_load(drifts, i), along, wick_vf_load(speeds.at + i)));
    }
}

static void push(const wick_sweep *sweep)
{
    const wick_particles_description *settings = wick_particles_settings(sweep->layer);
    sweep_array shares;
    const wick_lives lives = {(const uint32_t *)wick_sweep_column(sweep, WICK_COLUMN_KEY), shares.at, sweep->count};
    if (settings->traits & WICK_TRAIT_WHIRLS && wick_particles_have(sweep->layer, WICK_COLUMN_HOME_X)) {
        whirl(sweep, lives);
    }
    if (settings->traits & (WICK_TRAIT_PROPELLED | WICK_TRAIT_SLIDES)) {
        const float *ages = wick_sweep_column(sweep, WICK_COLUMN_AGE),
                    *spans = wick_sweep_column(sweep, WICK_COLUMN_LIFE);
        const float tick = sweep->layer->base.stage->tick_seconds;
        for (int i = 0; i < lives.count; i += WICK_LANES) {
            wick_vf_store(shares.at + i, wick_middle_share(wick_vf_load(ages + i) * tick,
                                                           wick_vf_load(sweep->seconds + i), wick_vf_load(spans + i)));
        }
    }
    // Those that were born propelled still are, whatever has been set since.
    if (wick_particles_have(sweep->layer, WICK_COLUMN_COURSE_X)) {
        propel(sweep, lives);
    }
    for (int axis = 0; settings->traits & WICK_TRAIT_SLIDES && axis < 3; axis++) {
        if (wick_slides_along(&settings->slide, axis)) {
            slide(sweep, lives, axis);
        }
    }
    const wick_triple starts = wick_sweep_starts(sweep), positions = wick_sweep_triple(sweep, WICK_COLUMN_X);
    const wick_triple drifts = wick_sweep_triple(sweep, WICK_COLUMN_DRIFT_X);
    for (int i = 0; i < lives.count; i += WICK_LANES) {
        wick_triple_store(
            positions, i,
            wick_vf3_step(wick_triple_load(starts, i), wick_triple_load(drifts, i), wick_vf_load(sweep->seconds + i)));
    }
}

const wick_propulsion_kernels WICK_KERNEL(wick_propulsion_kernels) = {push};
