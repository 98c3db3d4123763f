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

// The two ends of a step, in an obstacle's space.
WICK_INLINE wick_vf3 start_in(const screen *by, const wick_obstacle *obstacle, int i)
{
    wick_pose then = wick_pose_at(obstacle, 1.0f - wick_vf_load(by->sweep->seconds + i) * by->tick_rate);
    return wick_point_to_obstacle(obstacle, then, start_of(by, i));
}

WICK_INLINE wick_vf3 end_in(const screen *by, const wick_obstacle *obstacle, int i)
{
    return wick_point_to_obstacle(obstacle, wick_pose_of(&obstacle->after),
                                  wick_vf3_load_rows(by->positions + i, by->stride));
}

WICK_INLINE wick_mask overlaps(const screen *by, const wick_obstacle *obstacle, int i)
{
    return wick_path_overlaps(start_of(by, i), wick_vf3_load_rows(by->positions + i, by->stride), &obstacle->bounds);
}

// Leaves out the dead, who linger and fall through everything.
WICK_INLINE wick_mask may_live(const screen *by, int i)
{
    wick_vf age = wick_vf_load(by->positions + WICK_COLUMN_AGE * by->stride + i);
    return wick_vf_at_most(age - 1.0f, wick_vf_load(by->positions + WICK_COLUMN_LIFE * by->stride + i) * by->tick_rate);
}

WICK_INLINE void replace(float *rows, ptrdiff_t stride, wick_mask where, wick_vf3 value)
{
    wick_vf3_store_rows(rows, stride, wick_vf3_select(where, value, wick_vf3_load_rows(rows, stride)));
}

// Slides those along a still surface that only this step's forces press into it, and returns them.
WICK_INLINE unsigned carry(const screen *by, const wick_obstacle *obstacle, wick_collider_type type, int i,
                           unsigned near)
{
    wick_vf3 from = start_in(by, obstacle, i), to = end_in(by, obstacle, i);
    wick_probe surface = wick_obstacle_probe(obstacle, type, from);
    wick_vf end_gap = surface.gap + wick_vf3_dot(wick_vf3_subtract(to, from), surface.normal);
    wick_vf3 normal = wick_vector_to_layer(obstacle, wick_pose_of(&obstacle->after), surface.normal);
    float *velocities = by->positions + WICK_COLUMN_VX * by->stride + i;
    wick_vf3 first = wick_vf3_load_rows((const float *)by->sweep->start_velocity + i, WICK_SWEEP_COUNT);
    wick_vf3 last = wick_vf3_load_rows(velocities, by->stride);
    wick_vf first_out = wick_vf3_dot(first, normal), last_out = wick_vf3_dot(last, normal);
    wick_vf skin = wick_vf_all(obstacle->skin);
    wick_mask wanted = wick_mask_of_bits(near) & wick_vf_less(wick_vf_abs(first_out) * 2.0f, first_out - last_out) &
                       wick_vf_less(end_gap, skin * WICK_LOWEST_GAP) & wick_vf_less(wick_vf_all(0), surface.gap);
    if (obstacle->depth.z != 0) {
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
    wick_mask astray =
        wick_vf_less(surface.gap, skin * WICK_LOWEST_GAP) | wick_vf_less(skin * WICK_HIGHEST_GAP, surface.gap);
    wick_vf lift = wick_vf_where(astray, skin * WICK_RESTING_GAP - surface.gap);
    wick_vf3 drift =
        wick_vf3_step(wick_vf3_scale(wick_vf3_add(first, last), wick_vf_all(0.5f)), normal, lift * by->tick_rate);
    replace(by->positions + i, by->stride, wanted,
            wick_vf3_step(start_of(by, i), drift, wick_vf_load(by->sweep->seconds + i)));
    replace(velocities, by->stride, wanted, last);
    replace(by->drifts + i, by->stride, wanted, drift);
    return wick_mask_bits(wanted);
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
    // Which vectors come near is hard to predict, so they are listed without a branch.
    uint8_t listed[WICK_SWEEP_COUNT / WICK_LANES + 1];
    uint16_t nears[WICK_SWEEP_COUNT / WICK_LANES + 1];
    int count = 0;
    for (int i = 0; i < by.count; i += WICK_LANES) {
        wick_vf3 from = start_in(&by, &obstacle, i), to = end_in(&by, &obstacle, i);
        wick_mask close =
            type == WICK_COLLIDER_MESH ? overlaps(&by, &obstacle, i) : wick_path_is_near(&obstacle, type, from, to);
        unsigned near = wick_mask_bits(close & may_live(&by, i));
        listed[count] = (uint8_t)(i / WICK_LANES);
        nears[count] = (uint16_t)near;
        count += near != 0;
    }
    unsigned any = 0;
    for (int k = 0; k < count; k++) {
        int vector = listed[k], i = vector * WICK_LANES;
        unsigned carried = found->carried.vectors[vector];
        unsigned near = nears[k] & (again ? carried : ~carried) & ((1U << WICK_MIN(by.count - i, WICK_LANES)) - 1);
        // So that culling, which depends on who else is in the sweep, changes nothing.
        if (type == WICK_COLLIDER_SPHERE || (type == WICK_COLLIDER_BOX && !plain)) {
            near &= wick_mask_bits(overlaps(&by, &obstacle, i));
        }
        unsigned now = supports ? carry(&by, &obstacle, type, i, near) : 0;
        found->carried.vectors[vector] = (uint16_t)(carried | now);
        found->near.vectors[vector] |= (uint16_t)(near & ~now);
        any |= now;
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

// Lists those that are near something. Returns how many.
WICK_INLINE int list_flyers(const screen *by, const wick_lane_bits *near, uint32_t *indices)
{
    int count = 0;
    for (int i = 0; i < by->count; i += WICK_LANES) {
        wick_squeeze squeeze = wick_squeeze_for_bits(near->vectors[i / WICK_LANES]);
        wick_vu_store(indices + count, wick_vu_squeeze(squeeze, (wick_vu)(wick_vi_index() + i)));
        count += squeeze.count;
    }
    return count;
}

// Adds a particle to a batch of `count`, and returns whether it is alive when the step starts.
WICK_INLINE bool board(const screen *by, int i, float tick, wick_flights *flights, int count)
{
    const wick_sweep *sweep = by->sweep;
    const float *particle = by->positions + i;
    WICK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        flights->rows[WICK_FLIGHT_FROM + axis][count] = sweep->start[axis][i];
        flights->rows[WICK_FLIGHT_TO + axis][count] = particle[axis * by->stride];
        flights->rows[WICK_FLIGHT_VELOCITY + axis][count] = sweep->start_velocity[axis][i];
        flights->rows[WICK_FLIGHT_FINAL + axis][count] = particle[(WICK_COLUMN_VX + axis) * by->stride];
    }
    float age = particle[WICK_COLUMN_AGE * by->stride] * tick, life = particle[WICK_COLUMN_LIFE * by->stride];
    // Early enough that one that was killed at the very end of the last tick is dead.
    float death = (age - life) + (age * (3 * WICK_AGE_ERROR) + 3 * WICK_CLOCK_ERROR), left = sweep->seconds[i];
    flights->rows[WICK_FLIGHT_LEFT][count] = left;
    flights->rows[WICK_FLIGHT_DEATH][count] = death;
    flights->rows[WICK_FLIGHT_INDEX][count] = (float)i;
    return death < left;
}

// Colliding waits on its own results more than on memory, which is then free to bring the block's next sweep.
WICK_INLINE void fetch_next(const screen *by)
{
    const wick_sweep *sweep = by->sweep;
    int end = WICK_MIN(sweep->block->count - sweep->first, 2 * WICK_SWEEP_COUNT);
    for (int i = WICK_SWEEP_COUNT; i < end && !sweep->newborn; i += WICK_LINE_FLOATS) {
        wick_prefetch_columns(by->positions + i, by->stride);
        WICK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            WICK_PREFETCH(by->drifts + axis * by->stride + i);
        }
    }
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
    fetch_next(&by);
    if (screen_all(&by, false, &found) &&
        (layer->obstacles.count > 1 || wick_sweep_colliders(sweep)->obstacle.inside)) {
        // Their new paths may lead into another surface.
        screen_all(&by, true, &found);
    }
    wick_flights flights;
    flights.sweep = sweep;
    flights.reports = reports;
    uint32_t indices[WICK_SWEEP_COUNT + WICK_MAX_LANES];
    float tick = layer->base.stage->tick_seconds;
    for (int next = 0, end = list_flyers(&by, &found.near, indices); next < end;) {
        int count = 0;
        for (; next < end && count < WICK_FLIGHT_COUNT; next++) {
            count += board(&by, (int)indices[next], tick, &flights, count);
        }
        flights.count = count;
        WICK_KERNEL(wick_flight_kernels).fly(&flights);
    }
}

const wick_collision_kernels WICK_KERNEL(wick_collision_kernels) = {collide};
