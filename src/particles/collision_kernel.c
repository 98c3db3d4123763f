// The quick pass over a whole sweep: it carries those that rest on something, and picks out those that may hit.
#include "base/lanes_pack.h"
#include "particles/columns.h"
#include "particles/flights.h"

// A copy that stores cannot change.
typedef struct screen {
    const wick_sweep *sweep;
    float *positions, *drifts; // The velocities follow the positions.
    ptrdiff_t stride;
    int count;
    float tick_rate;
    bool reports, supports;
} screen;

typedef struct findings {
    wick_lane_bits near, carried;
} findings;

WICK_INLINE wick_vf3 start_of(const screen *by, int i)
{
    return wick_vf3_load_rows((const float *)by->sweep->start + i, WICK_SWEEP_COUNT);
}

WICK_INLINE void replace(float *rows, ptrdiff_t stride, wick_mask where, wick_vf3 value)
{
    wick_vf3_store_rows(rows, stride, wick_vf3_select(where, value, wick_vf3_load_rows(rows, stride)));
}

// Slides those along a still surface that only this step's forces press into it, and returns them.
// `from` and `to` are in the obstacle's space.
WICK_INLINE wick_mask carry(const screen *by, const wick_obstacle *obstacle, wick_collider_type type, int i,
                            wick_vf3 from, wick_vf3 to, wick_mask wanted)
{
    wick_probe surface = wick_obstacle_probe(obstacle, type, from);
    wick_vf end_gap = surface.gap + wick_vf3_dot(wick_vf3_subtract(to, from), surface.normal);
    wick_vf3 normal = wick_vector_to_layer(obstacle, wick_pose_of(&obstacle->after), surface.normal);
    float *velocities = by->positions + WICK_COLUMN_VX * by->stride + i;
    wick_vf3 first = wick_vf3_load_rows((const float *)by->sweep->start_velocity + i, WICK_SWEEP_COUNT);
    wick_vf3 last = wick_vf3_load_rows(velocities, by->stride);
    wick_vf first_out = wick_vf3_dot(first, normal), last_out = wick_vf3_dot(last, normal);
    wick_vf skin = wick_vf_all(obstacle->skin);
    wanted &= wick_vf_less(wick_vf_abs(first_out) * 2.0f, first_out - last_out) &
              wick_vf_less(end_gap, skin * WICK_LOWEST_GAP) & wick_vf_less(wick_vf_all(0), surface.gap);
    if (obstacle->depth.z != 0) {
        wanted &= wick_vf_at_most(wick_vf_abs(normal.z), wick_vf_all(0));
    }
    if (!wick_mask_bits(wanted)) {
        return wanted;
    }
    first = wick_vf3_step(first, normal, -first_out);
    last = wick_vf3_step(last, normal, -last_out);
    if (obstacle->friction > 0) {
        last = wick_rub(last, last_out * -obstacle->friction);
    }
    wick_mask astray =
        wick_vf_less(surface.gap, skin * WICK_LOWEST_GAP) | wick_vf_less(skin * WICK_HIGHEST_GAP, surface.gap);
    wick_vf lift = wick_vf_where(astray, skin * WICK_RESTING_GAP - surface.gap);
    wick_vf3 drift =
        wick_vf3_step(wick_vf3_scale(wick_vf3_add(first, last), wick_vf_all(0.5f)), normal, lift * by->tick_rate);
    replace(by->positions + i, by->stride, wanted,
            wick_vf3_step(start_of(by, i), drift, wick_vf_load(by->sweep->seconds + i)));
    replace(velocities, by->stride, wanted, last);
    replace(by->drifts + i, by->stride, wanted, drift);
    return wanted;
}

// `again` looks only at those that were carried. `plain` is a constant, which says that the obstacle is still and has
// the layer's axes.
WICK_INLINE bool screen_by(screen by, wick_obstacle obstacle, wick_collider_type type, bool plain, bool again,
                           findings *found)
{
    obstacle.moves &= !plain;
    obstacle.turned &= !plain;
    obstacle.turns &= !plain;
    bool supports = by.supports && !again && !obstacle.moves && obstacle.response == WICK_RESPONSE_BOUNCE &&
                    type != WICK_COLLIDER_MESH && !(type == WICK_COLLIDER_SPHERE && obstacle.inside);
    unsigned any = 0;
    for (int i = 0, vector = 0; i < by.count; i += WICK_LANES, vector++) {
        wick_vf3 start = start_of(&by, i), end = wick_vf3_load_rows(by.positions + i, by.stride);
        wick_pose first = wick_pose_at(&obstacle, 1.0f - wick_vf_load(by.sweep->seconds + i) * by.tick_rate);
        wick_vf3 from = wick_point_to_obstacle(&obstacle, first, start);
        wick_vf3 to = wick_point_to_obstacle(&obstacle, wick_pose_of(&obstacle.after), end);
        wick_mask near = wick_path_is_near(&obstacle, type, from, to);
        if (!wick_mask_bits(near)) {
            continue;
        }
        if (type != WICK_COLLIDER_PLANE) {
            near &= wick_path_overlaps(start, end, &obstacle.bounds);
        }
        near &= wick_mask_first(by.count - i);
        unsigned bits = wick_mask_bits(near), carried = found->carried.vectors[vector];
        bits &= again ? carried : ~carried;
        if (supports && bits) {
            unsigned now = wick_mask_bits(carry(&by, &obstacle, type, i, from, to, wick_mask_of_bits(bits)));
            found->carried.vectors[vector] = (uint16_t)(carried | now);
            any |= now;
            bits &= ~now;
        }
        found->near.vectors[vector] |= (uint16_t)bits;
    }
    return any != 0;
}

WICK_INLINE bool screen_by_type(const screen *by, const wick_obstacle *obstacle, wick_collider_type type, bool again,
                                findings *found)
{
    return obstacle->moves || obstacle->turned ? screen_by(*by, *obstacle, type, false, again, found)
                                               : screen_by(*by, *obstacle, type, true, again, found);
}

// Returns whether it carried any.
static bool screen_all(const screen *by, bool again, findings *found)
{
    const wick_sweep *sweep = by->sweep;
    wick_box box = wick_box_around_paths(sweep, (const float *)sweep->start, WICK_SWEEP_COUNT, by->positions,
                                         by->stride, by->count);
    const wick_placed_collider *placed = wick_sweep_colliders(sweep);
    bool carried = false;
    for (size_t k = 0, count = sweep->layer->obstacles.count; k < count; k++) {
        const wick_obstacle *obstacle = &placed[k].obstacle;
        if (!wick_boxes_overlap(&box, &obstacle->bounds) ||
            (obstacle->response == WICK_RESPONSE_SENSE && !by->reports)) {
            continue;
        }
        switch (obstacle->type) {
        case WICK_COLLIDER_PLANE:
            carried |= screen_by_type(by, obstacle, WICK_COLLIDER_PLANE, again, found);
            break;
        case WICK_COLLIDER_SPHERE:
            carried |= screen_by_type(by, obstacle, WICK_COLLIDER_SPHERE, again, found);
            break;
        case WICK_COLLIDER_BOX:
            carried |= screen_by_type(by, obstacle, WICK_COLLIDER_BOX, again, found);
            break;
        case WICK_COLLIDER_MESH:
            carried |= screen_by(*by, *obstacle, WICK_COLLIDER_MESH, false, again, found);
            break;
        }
    }
    return carried;
}

// Adds those of one vector that are still alive when the step starts.
WICK_INLINE void board(const screen *by, int i, unsigned near, wick_flights *flights)
{
    const wick_sweep *sweep = by->sweep;
    wick_vf age =
        wick_vf_load(by->positions + WICK_COLUMN_AGE * by->stride + i) * sweep->layer->base.stage->tick_seconds;
    wick_vf life = wick_vf_load(by->positions + WICK_COLUMN_LIFE * by->stride + i);
    // Early enough that one that was killed at the very end of the last tick is dead.
    wick_vf death = (age - life) + (age * (3 * WICK_AGE_ERROR) + 3 * WICK_CLOCK_ERROR);
    wick_vf left = wick_vf_load(sweep->seconds + i);
    wick_squeeze squeeze = wick_squeeze_for_bits(near & wick_mask_bits(wick_vf_less(death, left)));
    int at = flights->count;
    WICK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const float *position = by->positions + axis * by->stride + i;
        const float *sources[4] = {sweep->start[axis] + i, position, sweep->start_velocity[axis] + i,
                                   position + WICK_COLUMN_VX * by->stride};
        WICK_UNROLL
        for (int k = 0; k < 4; k++) {
            wick_vf_store(flights->rows[3 * k + axis] + at, wick_vf_squeeze(squeeze, wick_vf_load(sources[k])));
        }
    }
    wick_vf_store(flights->rows[WICK_FLIGHT_LEFT] + at, wick_vf_squeeze(squeeze, left));
    wick_vf_store(flights->rows[WICK_FLIGHT_DEATH] + at, wick_vf_squeeze(squeeze, death));
    wick_vf_store(flights->rows[WICK_FLIGHT_INDEX] + at,
                  wick_vf_squeeze(squeeze, wick_vi_to_float(wick_vi_index() + i)));
    flights->count = at + squeeze.count;
}

static void collide(const wick_sweep *sweep, bool reports)
{
    const wick_particles *layer = sweep->layer;
    screen by = {sweep,
                 wick_sweep_column(sweep, WICK_COLUMN_X),
                 wick_sweep_column(sweep, WICK_COLUMN_DRIFT_X),
                 layer->storage.layout.stride,
                 sweep->count,
                 layer->base.stage->tick_rate,
                 reports,
                 !sweep->newborn && !wick_particles_stray(wick_particles_settings(layer))};
    findings found = {0};
    if (screen_all(&by, false, &found) && layer->obstacles.count > 1) {
        // Their new paths may lead into something else.
        screen_all(&by, true, &found);
    }
    wick_flights flights;
    flights.sweep = sweep;
    flights.count = 0;
    flights.reports = reports;
    for (int i = 0; i < by.count; i += WICK_LANES) {
        unsigned near = found.near.vectors[i / WICK_LANES];
        if (near) {
            board(&by, i, near, &flights);
        }
        if (flights.count >= (i + WICK_LANES < by.count ? WICK_FLIGHT_COUNT : 1)) {
            WICK_KERNEL(wick_flight_kernels).fly(&flights);
        }
    }
}

const wick_collision_kernels WICK_KERNEL(wick_collision_kernels) = {collide};
