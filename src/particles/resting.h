// Keeping particles on the still surfaces that they rest on, without the cost of a flight. For kernels only.
#ifndef WICK_PARTICLES_RESTING_H
#define WICK_PARTICLES_RESTING_H

#include "particles/flights.h"

// A sweep's columns, in a copy that stores cannot change.
typedef struct wick_steps {
    const wick_sweep *sweep;
    float *positions, *drifts; // The other basic columns follow the positions.
    ptrdiff_t stride;
    int count;
    float tick, tick_rate;
} wick_steps;

WICK_INLINE float *wick_steps_column(const wick_steps *steps, wick_column column, int i)
{
    return steps->positions + column * steps->stride + i;
}

WICK_INLINE wick_vf3 wick_steps_start(const wick_steps *steps, int i)
{
    return wick_vf3_load_rows((const float *)steps->sweep->start + i, WICK_SWEEP_COUNT);
}

WICK_INLINE wick_vf3 wick_steps_end(const wick_steps *steps, int i)
{
    return wick_vf3_load_rows(steps->positions + i, steps->stride);
}

// The two ends of a step, in an obstacle's space.
WICK_INLINE wick_vf3 wick_steps_start_in(const wick_steps *steps, const wick_obstacle *obstacle, int i)
{
    wick_pose then = wick_pose_at(obstacle, 1.0f - wick_vf_load(steps->sweep->seconds + i) * steps->tick_rate);
    return wick_point_to_obstacle(obstacle, then, wick_steps_start(steps, i));
}

WICK_INLINE wick_vf3 wick_steps_end_in(const wick_steps *steps, const wick_obstacle *obstacle, int i)
{
    return wick_point_to_obstacle(obstacle, wick_pose_of(&obstacle->after), wick_steps_end(steps, i));
}

WICK_INLINE void wick_replace_lanes(float *values, wick_mask where, wick_vf value)
{
    wick_vf_store(values, wick_vf_select(where, value, wick_vf_load(values)));
}

// Gives some a new velocity and drift on one axis, and the position that follows.
WICK_INLINE void wick_steps_redo(const wick_steps *steps, int axis, int i, wick_mask where, wick_vf velocity,
                                 wick_vf drift)
{
    wick_replace_lanes(wick_steps_column(steps, WICK_COLUMN_X + axis, i), where,
                       wick_vf_load(steps->sweep->start[axis] + i) + drift * steps->tick);
    wick_replace_lanes(wick_steps_column(steps, WICK_COLUMN_VX + axis, i), where, velocity);
    wick_replace_lanes(steps->drifts + axis * steps->stride + i, where, drift);
}

// Whether only this step's forces press a particle into a surface, by its first and last speeds away from it.
WICK_INLINE wick_mask wick_is_pressed(wick_vf gap, wick_vf first, wick_vf last)
{
    return wick_vf_less(wick_vf_abs(first) * 2.0f, first - last) & wick_vf_less(wick_vf_all(0), gap);
}

// The speed that takes it to rest in a tick, or 0 if it already touches.
WICK_INLINE wick_vf wick_settling_speed(const wick_steps *steps, wick_vf gap, float skin)
{
    wick_mask astray = wick_vf_less(gap, wick_vf_all(skin * WICK_LOWEST_GAP)) |
                       wick_vf_less(wick_vf_all(skin * WICK_HIGHEST_GAP), gap);
    return wick_vf_where(astray, skin * WICK_RESTING_GAP - gap) * steps->tick_rate;
}

// Both slide those of `wanted` that rest on the obstacle along it, for a whole tick, and return them.
WICK_INLINE unsigned wick_carry(const wick_steps *steps, const wick_obstacle *obstacle, wick_collider_type type, int i,
                                wick_mask wanted)
{
    wick_vf3 from = wick_steps_start_in(steps, obstacle, i), to = wick_steps_end_in(steps, obstacle, i);
    wick_probe surface = wick_obstacle_probe(obstacle, type, from);
    wick_vf end_gap = surface.gap + wick_vf3_dot(wick_vf3_subtract(to, from), surface.normal);
    wick_vf3 normal = wick_vector_to_layer(obstacle, wick_pose_of(&obstacle->after), surface.normal);
    wick_vf3 first = wick_vf3_load_rows((const float *)steps->sweep->start_velocity + i, WICK_SWEEP_COUNT);
    wick_vf3 last = wick_vf3_load_rows(wick_steps_column(steps, WICK_COLUMN_VX, i), steps->stride);
    wick_vf first_out = wick_vf3_dot(first, normal), last_out = wick_vf3_dot(last, normal);
    wanted &= wick_is_pressed(surface.gap, first_out, last_out) &
              wick_vf_less(end_gap, wick_vf_all(obstacle->skin * WICK_LOWEST_GAP));
    if (!wick_vec3_equal(obstacle->depth, (wick_vec3){0})) {
        wanted &= wick_vf_at_most(wick_vf_abs(normal.z), wick_vf_all(0));
    }
    if (!wick_mask_bits(wanted)) {
        return 0;
    }
    first = wick_vf3_step(first, normal, -first_out);
    last = wick_vf3_step(last, normal, -last_out);
    if (obstacle->friction > 0) {
        last = wick_rub(last, last_out * -obstacle->friction);
    }
    wick_vf3 drift = wick_vf3_step(wick_vf3_scale(wick_vf3_add(first, last), wick_vf_all(0.5f)), normal,
                                   wick_settling_speed(steps, surface.gap, obstacle->skin));
    wick_steps_redo(steps, 0, i, wanted, last.x, drift.x);
    wick_steps_redo(steps, 1, i, wanted, last.y, drift.y);
    wick_steps_redo(steps, 2, i, wanted, last.z, drift.z);
    return wick_mask_bits(wanted);
}

// A level plane, or the top of an upright box, where particles rest at `height`. Most of the work falls away.
WICK_INLINE unsigned wick_carry_on_floor(const wick_steps *steps, const wick_obstacle *obstacle, float height, int i,
                                         wick_mask wanted)
{
    const wick_sweep *sweep = steps->sweep;
    wick_vf gap = wick_vf_load(sweep->start[1] + i) - height, zero = wick_vf_all(0);
    wick_vf last_out = wick_vf_load(wick_steps_column(steps, WICK_COLUMN_VY, i));
    wanted &= wick_is_pressed(gap, wick_vf_load(sweep->start_velocity[1] + i), last_out);
    wick_steps_redo(steps, 1, i, wanted, zero, wick_settling_speed(steps, gap, obstacle->skin));
    if (obstacle->friction > 0 && wick_mask_bits(wanted)) {
        wick_vf3 last = wick_vf3_load_rows(wick_steps_column(steps, WICK_COLUMN_VX, i), steps->stride);
        last = wick_rub((wick_vf3){last.x, zero, last.z}, last_out * -obstacle->friction);
        wick_steps_redo(steps, 0, i, wanted, last.x, (wick_vf_load(sweep->start_velocity[0] + i) + last.x) * 0.5f);
        wick_steps_redo(steps, 2, i, wanted, last.z, (wick_vf_load(sweep->start_velocity[2] + i) + last.z) * 0.5f);
    }
    return wick_mask_bits(wanted);
}

#endif
