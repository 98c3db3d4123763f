// Following a batch of flights, round by round.
#include <string.h>

#include "base/lanes_pack.h"
#include "particles/flights.h"

// What paths are cast for.
typedef enum purpose {
    FLYING,
    SENSING,  // Each path ends where its flight touches something.
    CHECKING, // Only still obstacles count, and only what lies well within their skin.
} purpose;

WICK_INLINE wick_vf share_of_tick(const wick_flights *flights, wick_vf earlier)
{
    return 1.0f - earlier * flights->sweep->layer->base.stage->tick_rate;
}

// How much of its way a flight goes before it touches something.
WICK_INLINE wick_vf share_flown(const wick_flights *flights, int i)
{
    return wick_vf_clamp(wick_flight_value(flights, WICK_FLIGHT_WHEN, i), 0, 1);
}

// Puts the flights that come near an obstacle into its space, and returns whether there are any. `ends` may be NULL.
WICK_INLINE bool lay_paths(const wick_flights *flights, size_t which, purpose why, wick_casts *casts, float *ends)
{
    const wick_obstacle *obstacle = &wick_sweep_colliders(flights->sweep)[which].obstacle;
    unsigned any = 0;
    casts->count = flights->count;
    for (int i = 0; i < flights->count; i += WICK_LANES) {
        wick_vf3 start = wick_flight_vector(flights, WICK_FLIGHT_FROM, i),
                 end = wick_flight_vector(flights, WICK_FLIGHT_TO, i);
        wick_vf left = wick_flight_value(flights, WICK_FLIGHT_LEFT, i);
        wick_pose last = wick_pose_of(&obstacle->after);
        if (why == SENSING) {
            wick_vf share = share_flown(flights, i);
            end = wick_vf3_select(wick_vf_less(share, wick_vf_all(1)),
                                  wick_vf3_step(start, wick_vf3_subtract(end, start), share), end);
            last = wick_pose_at(obstacle, share_of_tick(flights, left * (1.0f - share)));
        }
        wick_vf3 from = wick_point_to_obstacle(obstacle, wick_pose_at(obstacle, share_of_tick(flights, left)), start);
        wick_vf3 to = wick_point_to_obstacle(obstacle, last, end), way = wick_vf3_subtract(to, from);
        wick_mask near = wick_mask_first(flights->count - i) & wick_path_is_near(obstacle, obstacle->type, from, to) &
                         wick_path_overlaps(start, end, &obstacle->bounds);
        if (why == FLYING && flights->round == WICK_MOST_BOUNCES) {
            wick_vf other = wick_flight_value(flights, WICK_FLIGHT_RIDES, i) - (float)which;
            near &= wick_vf_less(wick_vf_all(0), wick_vf_abs(other));
        }
        wick_vf skin =
            why == FLYING ? wick_skin_for(obstacle, way) : wick_vf_all(obstacle->skin * (why == SENSING ? 1 : 0.25f));
        wick_vf3_store_rows((float *)casts->from + i, WICK_CAST_ROOM, from);
        wick_vf3_store_rows((float *)casts->way + i, WICK_CAST_ROOM, way);
        wick_vf_store(casts->skin + i, wick_vf_where(near, skin));
        if (ends) {
            wick_vf3_store_rows(ends + i, WICK_CAST_ROOM, to);
        }
        any |= wick_mask_bits(near);
    }
    return any != 0;
}

// Returns false if the obstacle is a mesh that is gone.
static bool cast(const wick_flights *flights, const wick_placed_collider *placed, wick_casts *casts, bool probing)
{
    const wick_particles *layer = flights->sweep->layer;
    bool mesh = placed->obstacle.type == WICK_COLLIDER_MESH;
    const wick_mesh_tree *tree =
        mesh ? wick_layer_find_tree(&layer->base, &wick_particles_settings(layer)->colliders, placed) : NULL;
    if (mesh && !tree) {
        return false;
    }
    WICK_KERNEL(wick_cast_kernels).cast(&placed->obstacle, tree, casts, probing);
    return true;
}

WICK_INLINE wick_box box_around(const wick_flights *flights)
{
    const float *rows = (const float *)flights->rows;
    return wick_box_around_paths(flights->sweep, rows + (ptrdiff_t)WICK_FLIGHT_FROM * WICK_CAST_ROOM, WICK_CAST_ROOM,
                                 rows + (ptrdiff_t)WICK_FLIGHT_TO * WICK_CAST_ROOM, WICK_CAST_ROOM, flights->count);
}

WICK_INLINE void find_touches(wick_flights *flights, const wick_box *box, purpose why)
{
    for (int i = 0; i < flights->count; i += WICK_LANES) {
        wick_vf_store(flights->rows[WICK_FLIGHT_WHEN] + i, wick_vf_all(WICK_NO_TOUCH));
    }
    const wick_placed_collider *placed = wick_sweep_colliders(flights->sweep);
    for (size_t k = 0; wick_sweep_find_obstacle(flights->sweep, box, &k); k++) {
        const wick_obstacle *obstacle = &placed[k].obstacle;
        wick_casts casts;
        if (obstacle->response == WICK_RESPONSE_SENSE ||
            (why == CHECKING && (obstacle->moves || wick_obstacle_is_endless(obstacle))) ||
            !lay_paths(flights, k, why, &casts, NULL) || !cast(flights, &placed[k], &casts, false)) {
            continue;
        }
        for (int i = 0; i < flights->count; i += WICK_LANES) {
            wick_vf when = wick_vf_load(casts.when + i);
            wick_mask earlier = wick_vf_less(when, wick_flight_value(flights, WICK_FLIGHT_WHEN, i));
            wick_flight_set(flights, WICK_FLIGHT_WHEN, i, earlier, when);
            wick_flight_set(flights, WICK_FLIGHT_GAP, i, earlier, wick_vf_load(casts.gap + i));
            wick_flight_set(flights, WICK_FLIGHT_OBSTACLE, i, earlier, wick_vf_all((float)k));
            wick_flight_set_vector(flights, WICK_FLIGHT_NORMAL, i, earlier,
                                   wick_vf3_load_rows((const float *)casts.normal + i, WICK_CAST_ROOM));
        }
    }
}

// Reports those of one vector that enter a sensor.
static void report_entries(const wick_flights *flights, const wick_placed_collider *placed, int i,
                           const wick_casts *path, const wick_casts *start, const wick_casts *end)
{
    const wick_obstacle *obstacle = &placed->obstacle;
    wick_mask passes = wick_touches(wick_vf_load(path->when + i)),
              began_in = wick_touches(wick_vf_load(start->when + i));
    wick_mask enters = (passes | wick_touches(wick_vf_load(end->when + i))) & ~began_in;
    wick_vf share = wick_vf_clamp(wick_vf_load(path->when + i), 0, 1);
    wick_vf3 normal = wick_vf3_select(passes, wick_vf3_load_rows((const float *)path->normal + i, WICK_CAST_ROOM),
                                      wick_vf3_load_rows((const float *)end->normal + i, WICK_CAST_ROOM));
    if (obstacle->type == WICK_COLLIDER_MESH) {
        enters &= wick_vf_less(wick_vf_all(0),
                               wick_vf_select(passes, wick_vf_load(path->gap + i), wick_vf_load(end->gap + i)));
    }
    if (flights->sweep->newborn && flights->round == 0) {
        enters |= began_in;
        share = wick_vf_where(~began_in, share);
        normal =
            wick_vf3_select(began_in, wick_vf3_load_rows((const float *)start->normal + i, WICK_CAST_ROOM), normal);
    }
    share *= share_flown(flights, i);
    wick_vf earlier = wick_flight_value(flights, WICK_FLIGHT_LEFT, i) * (1.0f - share);
    enters &=
        wick_mask_first(flights->count - i) & wick_vf_less(wick_flight_value(flights, WICK_FLIGHT_DEATH, i), earlier);

    normal = wick_vector_to_layer(obstacle, wick_pose_at(obstacle, share_of_tick(flights, earlier)), normal);
    wick_vf3 place = wick_flight_between(flights, WICK_FLIGHT_FROM, i, share);
    wick_vf3 velocity = wick_flight_between(flights, WICK_FLIGHT_VELOCITY, i, share);
    for (unsigned lanes = wick_mask_bits(enters); lanes; lanes &= lanes - 1) {
        int lane = wick_first_lane(lanes);
        wick_hit hit = {.position = wick_vf3_lane(&place, lane),
                        .normal = wick_vf3_lane(&normal, lane),
                        .arriving = wick_vf3_lane(&velocity, lane),
                        .leaving = wick_vf3_lane(&velocity, lane)};
        wick_flight_report(flights, i + lane, placed, WICK_LANE(earlier, lane), &hit);
    }
}

// Whether a particle is in a sensor is asked in the same way at the end of one path and the start of the next, so it
// enters exactly once. The cast between them has a thinner skin, and finds those that pass right through.
static WICK_NOINLINE void sense(const wick_flights *flights, const wick_box *box)
{
    const wick_placed_collider *placed = wick_sweep_colliders(flights->sweep);
    for (size_t k = 0; wick_sweep_find_obstacle(flights->sweep, box, &k); k++) {
        wick_casts path, start, end;
        if (placed[k].obstacle.response != WICK_RESPONSE_SENSE ||
            !lay_paths(flights, k, SENSING, &path, (float *)end.from) || !cast(flights, &placed[k], &path, false)) {
            continue;
        }
        start.count = end.count = flights->count;
        for (int i = 0; i < flights->count; i += WICK_LANES) {
            wick_vf3 nowhere = wick_vf3_all((wick_vec3){0});
            wick_vf3_store_rows((float *)start.from + i, WICK_CAST_ROOM,
                                wick_vf3_load_rows((const float *)path.from + i, WICK_CAST_ROOM));
            wick_vf3_store_rows((float *)start.way + i, WICK_CAST_ROOM, nowhere);
            wick_vf3_store_rows((float *)end.way + i, WICK_CAST_ROOM, nowhere);
            wick_vf_store(start.skin + i, wick_vf_load(path.skin + i) * 2.0f);
            wick_vf_store(end.skin + i, wick_vf_load(path.skin + i) * 2.0f);
        }
        (void)cast(flights, &placed[k], &start, true);
        (void)cast(flights, &placed[k], &end, true);
        for (int i = 0; i < flights->count; i += WICK_LANES) {
            report_entries(flights, &placed[k], i, &path, &start, &end);
        }
    }
}

// Keeps the flights whose bits are set, with their rows before `end`.
static void keep(wick_flights *flights, const wick_lane_bits *kept, int end)
{
    int count = 0;
    for (int i = 0; i < flights->count; i += WICK_LANES) {
        wick_squeeze squeeze = wick_squeeze_for_bits(kept->vectors[i / WICK_LANES]);
        // Those before the first gap are where they belong.
        bool in_place = count == i && (squeeze.bits & (squeeze.bits + 1)) == 0;
        for (int row = 0; !in_place && squeeze.count > 0 && row < end; row++) {
            wick_vf_store(flights->rows[row] + count, wick_vf_squeeze(squeeze, wick_flight_value(flights, row, i)));
        }
        count += squeeze.count;
    }
    flights->count = count;
}

// Lands those that touch nothing, and keeps the others.
static void land_the_free(wick_flights *flights)
{
    wick_lane_bits touching;
    for (int i = 0; i < flights->count; i += WICK_LANES) {
        unsigned real = wick_mask_bits(wick_mask_first(flights->count - i));
        unsigned touches = real & wick_mask_bits(wick_touches(wick_flight_value(flights, WICK_FLIGHT_WHEN, i)));
        touching.vectors[i / WICK_LANES] = (uint16_t)touches;
        if (flights->round > 0 && real != touches) {
            wick_flights_land(flights, i, real & ~touches);
        }
    }
    keep(flights, &touching, flights->round > 0 ? WICK_FLIGHT_ROW_COUNT : WICK_FLIGHT_FORCE);
}

// A step is drawn as a straight line. One that would cut through something is drawn at its end instead.
static void check_chords(wick_flights *flights)
{
    const wick_sweep *sweep = flights->sweep;
    const float *positions = wick_sweep_column(sweep, WICK_COLUMN_X);
    float *drifts = wick_sweep_column(sweep, WICK_COLUMN_DRIFT_X);
    ptrdiff_t stride = sweep->layer->storage.layout.stride;
    flights->count = flights->bent_count;
    for (int i = 0; i < flights->bent_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            flights->rows[WICK_FLIGHT_FROM + axis][i] = sweep->start[axis][flights->bent[i]];
            flights->rows[WICK_FLIGHT_TO + axis][i] = positions[axis * stride + flights->bent[i]];
        }
    }
    wick_box box = box_around(flights);
    find_touches(flights, &box, CHECKING);
    for (int i = 0; i < flights->bent_count; i++) {
        for (int axis = 0; axis < 3 && flights->rows[WICK_FLIGHT_WHEN][i] < WICK_NO_TOUCH; axis++) {
            drifts[axis * stride + flights->bent[i]] = 0;
        }
    }
    flights->count = 0;
}

static void fly(wick_flights *flights)
{
    const wick_particles *layer = flights->sweep->layer;
    flights->bent_count = 0;
    // Whatever the stack held could be denormal, and slow.
    for (int row = 0; row < WICK_FLIGHT_FORCE; row++) {
        wick_vf_store(flights->rows[row] + flights->count, wick_vf_all(0));
    }
    for (int row = WICK_FLIGHT_GAP; row < WICK_FLIGHT_FORCE; row++) {
        memset(flights->rows[row], 0, (size_t)flights->count * sizeof(float));
    }
    for (flights->round = 0; flights->count > 0; flights->round++) {
        wick_box box = box_around(flights);
        find_touches(flights, &box, FLYING);
        if (layer->obstacles.sensing && flights->reports) {
            sense(flights, &box);
        }
        land_the_free(flights);
        wick_lane_bits flying;
        for (int i = 0; i < flights->count; i += WICK_LANES) {
            flying.vectors[i / WICK_LANES] = (uint16_t)WICK_KERNEL(wick_bounce_kernels).bounce(flights, i);
        }
        keep(flights, &flying, WICK_FLIGHT_ROW_COUNT);
    }
    if (flights->bent_count > 0 && layer->obstacles.cuttable) {
        check_chords(flights);
    }
}

const wick_flight_kernels WICK_KERNEL(wick_flight_kernels) = {fly};
