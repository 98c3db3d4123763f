// The particles of a sweep that come near an obstacle, as they are followed from bounce to bounce.
//
// A flight is the straight rest of a particle's step. Each round finds what every flight touches first, moves it there
// and bends it. Those that touch nothing have landed, and leave the batch.
#ifndef WICK_PARTICLES_FLIGHTS_H
#define WICK_PARTICLES_FLIGHTS_H

#include "particles/sweep.h"
#include "space/casts.h"

// The most in a batch.
#define WICK_FLIGHT_COUNT (WICK_CAST_ROOM - WICK_MAX_LANES)

// After this many contacts in one step, a particle spends the rest of it where it is.
#define WICK_MOST_BOUNCES 8

// So few are not worth culling.
#define WICK_FEW_OBSTACLES 2

// In ticks. Over a shorter step, the difference of two positions is mostly rounding.
#define WICK_SHORTEST_STEP (1.0f / 16)

// Of an age in seconds: more than its rounding error.
#define WICK_AGE_ERROR 0x1p-21f

// In seconds: more than a unit of the clock.
#define WICK_CLOCK_ERROR 4e-9f

// Rows of the batch. Vectors take three, and are in the layer's frame. Times are seconds before the tick's end.
typedef enum wick_flight_row {
    WICK_FLIGHT_FROM = 0,
    WICK_FLIGHT_TO = 3,
    WICK_FLIGHT_VELOCITY = 6, // At `FROM`...
    WICK_FLIGHT_FINAL = 9,    // ...and at `TO`.
    WICK_FLIGHT_LEFT = 12,    // The time at `FROM`.
    WICK_FLIGHT_DEATH,
    WICK_FLIGHT_INDEX, // In the sweep.

    // What it touches, as in wick_touch, with the normal in the obstacle's space.
    WICK_FLIGHT_WHEN,
    WICK_FLIGHT_GAP,
    WICK_FLIGHT_OBSTACLE,
    WICK_FLIGHT_NORMAL,

    // The rest are set at its first contact. Its acceleration is FORCE - DRAG × velocity.
    WICK_FLIGHT_FORCE = WICK_FLIGHT_NORMAL + 3,
    WICK_FLIGHT_DRAG = WICK_FLIGHT_FORCE + 3,
    WICK_FLIGHT_START, // Of its whole step, and that step's length.
    WICK_FLIGHT_SECONDS = WICK_FLIGHT_START + 3,
    WICK_FLIGHT_LIFT,                         // The part of its way that only takes it out of obstacles.
    WICK_FLIGHT_HELD = WICK_FLIGHT_LIFT + 3,  // The normals of the last two surfaces that it settled on, or 0.
    WICK_FLIGHT_RIDES = WICK_FLIGHT_HELD + 6, // The moving obstacle that it last touched, or -1.
    WICK_FLIGHT_PACE,                         // With a speed curve or an orbit, it moves at PACE × velocity + EXTRA.
    WICK_FLIGHT_EXTRA,
    WICK_FLIGHT_ROW_COUNT = WICK_FLIGHT_EXTRA + 3,
} wick_flight_row;

typedef struct wick_flights {
    _Alignas(WICK_ALIGNMENT) float rows[WICK_FLIGHT_ROW_COUNT][WICK_CAST_ROOM];
    const wick_sweep *sweep;
    int bent[WICK_CAST_ROOM]; // The particles that have landed with a corner in their step.
    int count, round, bent_count;
    bool reports; // Whether anything wants to know of hits.
} wick_flights;

// A bit for each lane of each vector of a sweep or a batch.
typedef struct wick_lane_bits {
    uint16_t vectors[WICK_SWEEP_COUNT / WICK_LANES];
} wick_lane_bits;

typedef struct wick_collision_kernels {
    void (*collide)(const wick_sweep *sweep, bool reports);
} wick_collision_kernels;

WICK_DECLARE_KERNELS(wick_collision_kernels)

typedef struct wick_flight_kernels {
    // Takes a batch that has its rows up to INDEX to the end of the step, and empties it.
    void (*fly)(wick_flights *flights);
} wick_flight_kernels;

WICK_DECLARE_KERNELS(wick_flight_kernels)

typedef struct wick_bounce_kernels {
    // Bends the vector of flights at `first`, which all touch something. Returns the bits of those that must be
    // followed further; the others it has ended or landed.
    unsigned (*bounce)(wick_flights *flights, int first);
} wick_bounce_kernels;

WICK_DECLARE_KERNELS(wick_bounce_kernels)

// Writes back flight `i`, which dies at `FROM`. If it is `killed`, its life is cut to fit.
void wick_flight_end(const wick_flights *flights, int i, bool killed);

// Notes a hit of flight `i`, at the time `earlier`. The hit needs only its places and velocities.
void wick_flight_report(const wick_flights *flights, int i, const wick_placed_collider *placed, float earlier,
                        wick_hit *hit);

WICK_INLINE const wick_placed_collider *wick_sweep_colliders(const wick_sweep *sweep)
{
    return sweep->layer->obstacles.items.data;
}

WICK_INLINE wick_vf wick_flight_value(const wick_flights *flights, int row, int i)
{
    return wick_vf_load(flights->rows[row] + i);
}

WICK_INLINE wick_vf3 wick_flight_vector(const wick_flights *flights, int row, int i)
{
    return wick_vf3_load_rows((const float *)flights->rows + (ptrdiff_t)row * WICK_CAST_ROOM + i, WICK_CAST_ROOM);
}

// `share` of the way from the vector at `row` to the next one.
WICK_INLINE wick_vf3 wick_flight_between(const wick_flights *flights, int row, int i, wick_vf share)
{
    wick_vf3 first = wick_flight_vector(flights, row, i);
    return wick_vf3_step(first, wick_vf3_subtract(wick_flight_vector(flights, row + 3, i), first), share);
}

WICK_INLINE void wick_flight_set(wick_flights *flights, int row, int i, wick_mask where, wick_vf value)
{
    wick_vf_store(flights->rows[row] + i, wick_vf_select(where, value, wick_flight_value(flights, row, i)));
}

WICK_INLINE void wick_flight_set_vector(wick_flights *flights, int row, int i, wick_mask where, wick_vf3 value)
{
    wick_flight_set(flights, row, i, where, value.x);
    wick_flight_set(flights, row + 1, i, where, value.y);
    wick_flight_set(flights, row + 2, i, where, value.z);
}

// The reverse of wick_mask_bits.
WICK_INLINE wick_mask wick_mask_of_bits(unsigned bits)
{
    static const int32_t lanes[WICK_MAX_LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                  256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return wick_vi_less(wick_vi_all(0), wick_vi_load(lanes) & (int32_t)bits);
}

WICK_INLINE wick_vec3 wick_vf3_lane(const wick_vf3 *v, int lane)
{
    (void)lane;
    return (wick_vec3){WICK_LANE(v->x, lane), WICK_LANE(v->y, lane), WICK_LANE(v->z, lane)};
}

// From the step's start to a place that it reaches at the time `earlier`.
WICK_INLINE wick_vf3 wick_drift_to(const wick_flights *flights, int i, wick_vf3 place, wick_vf earlier)
{
    wick_vf shortest = wick_vf_all(WICK_SHORTEST_STEP * flights->sweep->layer->base.stage->tick_seconds);
    wick_vf seconds = wick_vf_max(wick_flight_value(flights, WICK_FLIGHT_SECONDS, i) - earlier, shortest);
    return wick_vf3_scale(wick_vf3_subtract(place, wick_flight_vector(flights, WICK_FLIGHT_START, i)), 1.0f / seconds);
}

// Writes some flights of one vector back to their particles, which are at `TO` when the tick ends.
WICK_INLINE void wick_flights_land(wick_flights *flights, int i, unsigned lanes)
{
    const wick_sweep *sweep = flights->sweep;
    float *positions = wick_sweep_column(sweep, WICK_COLUMN_X), *drifts = wick_sweep_column(sweep, WICK_COLUMN_DRIFT_X);
    ptrdiff_t stride = sweep->layer->storage.layout.stride;
    float drift[3 * WICK_LANES];
    wick_vf3_store_rows(drift, WICK_LANES,
                        wick_drift_to(flights, i, wick_flight_vector(flights, WICK_FLIGHT_TO, i), wick_vf_all(0)));
    int bent = flights->bent_count;
    for (; lanes; lanes &= lanes - 1) {
        int lane = wick_first_lane(lanes), at = i + lane, index = (int)flights->rows[WICK_FLIGHT_INDEX][at];
        WICK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            positions[axis * stride + index] = flights->rows[WICK_FLIGHT_TO + axis][at];
            positions[(WICK_COLUMN_VX + axis) * stride + index] = flights->rows[WICK_FLIGHT_FINAL + axis][at];
            drifts[axis * stride + index] = drift[axis * WICK_LANES + lane];
        }
        flights->bent[bent] = index;
        bent += flights->rows[WICK_FLIGHT_LEFT][at] < flights->rows[WICK_FLIGHT_SECONDS][at];
    }
    flights->bent_count = bent;
}

// A long way is measured more coarsely, and so needs a thicker skin.
WICK_INLINE wick_vf wick_skin_for(const wick_obstacle *obstacle, wick_vf3 way)
{
    return wick_vf_max(wick_vf3_largest(wick_vf3_abs(way)) * 0x1p-19f, wick_vf_all(obstacle->skin));
}

// What Coulomb friction leaves of a sliding velocity, if it can take off the speed `grip`.
WICK_INLINE wick_vf3 wick_rub(wick_vf3 sliding, wick_vf grip)
{
    wick_vf speed = wick_vf_max(wick_vf_sqrt(wick_vf3_dot(sliding, sliding)), wick_vf_all(WICK_TINY));
    return wick_vf3_scale(sliding, wick_vf_max(1.0f - grip / speed, wick_vf_all(0)));
}

// Around `count` paths, whose ends are each in three rows. It is endless if the layer has too few obstacles to cull.
WICK_INLINE wick_box wick_box_around_paths(const wick_sweep *sweep, const float *from, ptrdiff_t from_stride,
                                           const float *to, ptrdiff_t to_stride, int count)
{
    float sides[2][3] = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    for (int axis = 0; axis < 3 && sweep->layer->obstacles.count > WICK_FEW_OBSTACLES; axis++) {
        wick_vf low = wick_vf_all(INFINITY), high = -low;
        for (int i = 0; i < count; i += WICK_LANES) {
            wick_vf a = wick_vf_load(from + axis * from_stride + i), b = wick_vf_load(to + axis * to_stride + i);
            wick_mask real = wick_mask_first(count - i);
            low = wick_vf_select(real, wick_vf_min(wick_vf_min(a, b), low), low);
            high = wick_vf_select(real, wick_vf_max(wick_vf_max(a, b), high), high);
        }
        sides[0][axis] = WICK_LANE(low, 0);
        sides[1][axis] = WICK_LANE(high, 0);
        for (int lane = 1; lane < WICK_LANES; lane++) {
            sides[0][axis] = WICK_MIN(WICK_LANE(low, lane), sides[0][axis]);
            sides[1][axis] = WICK_MAX(WICK_LANE(high, lane), sides[1][axis]);
        }
    }
    return (wick_box){{sides[0][0], sides[0][1], sides[0][2]}, {sides[1][0], sides[1][1], sides[1][2]}};
}

// Moves `*which` on to the next obstacle that overlaps a box from wick_box_around_paths. False if there is none.
WICK_INLINE bool wick_sweep_find_obstacle(const wick_sweep *sweep, const wick_box *box, size_t *which)
{
    const wick_obstacles *all = &sweep->layer->obstacles;
    if (all->count > WICK_FEW_OBSTACLES) {
        *which = wick_obstacles_find(all, *which, box);
    }
    return *which < all->count;
}

#endif
