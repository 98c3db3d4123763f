// What a flight does when it touches an obstacle.
#include "particles/columns.h"
#include "particles/flights.h"
#include "space/curves.h"

// The sine of the angle under which a path only grazes a flat surface, and at most in a bowl.
#define GRAZING 1e-3f
#define GRAZING_IN_BOWL 0.25f

// From this round on, a flight follows the curve of a sphere that it is in, and does not hop along it.
#define HOPS 3

// One vector of flights at one obstacle, in the layer's frame.
typedef struct meeting {
    const wick_obstacle *obstacle;
    wick_mask mine;
    wick_vf share, left; // Of the way, and the seconds that are left after that.
    wick_vf gap, skin;
    wick_vf3 place;
    wick_vf3 normal;      // In the plane, if the effect is planar.
    wick_vf3 last_normal; // As it stands at the tick's end, and in no plane.
    wick_vf3 wall, ride;  // The velocity of the surface, and how far it goes from now on.
    wick_mask approaches;
} meeting;

// Velocities are against the surface's.
typedef struct rebound {
    wick_vf3 arriving, leaving, final;
    wick_mask strikes, settles;
} rebound;

WICK_INLINE wick_vf3 nothing(void)
{
    return wick_vf3_all((wick_vec3){0});
}

WICK_INLINE wick_vf gathered(const wick_flights *flights, wick_column column, wick_vi index)
{
    return wick_vf_gather(wick_sweep_column(flights->sweep, column), index);
}

// Works out from a step's two velocities what acted on it.
WICK_INLINE void find_forces(wick_flights *flights, int i, wick_mask real)
{
    const wick_particles *layer = flights->sweep->layer;
    const wick_particles_description *settings = wick_particles_settings(layer);
    float tick = layer->base.stage->tick_seconds;
    wick_vi index = wick_vf_to_int(wick_vf_where(real, wick_flight_value(flights, WICK_FLIGHT_INDEX, i)));
    wick_vf drag = wick_particles_have(layer, WICK_COLUMN_DRAG)
                       ? wick_value_at(&settings->drag, gathered(flights, WICK_COLUMN_DRAG, index))
                       : wick_vf_all(wick_value_typical(&settings->drag));
    drag = wick_vf_clamp(drag + layer->forces.uniform.drag, 0, 2 * layer->base.stage->tick_rate);
    wick_vf seconds = wick_flight_value(flights, WICK_FLIGHT_LEFT, i);
    wick_vf3 mean = wick_flight_between(flights, WICK_FLIGHT_VELOCITY, i, wick_vf_all(0.5f));
    wick_vf3 change = wick_vf3_subtract(wick_flight_vector(flights, WICK_FLIGHT_FINAL, i),
                                        wick_flight_vector(flights, WICK_FLIGHT_VELOCITY, i));
    wick_vf3 acceleration = wick_vf3_scale(change, 1.0f / wick_vf_max(seconds, wick_vf_all(tick / 64)));

    wick_vf pace = wick_vf_all(1);
    wick_vf3 extra = nothing();
    if (settings->speed_over_life.count > 0) {
        wick_curve_reader curve = wick_curve_reader_for(&settings->speed_over_life, 1);
        wick_vf age = gathered(flights, WICK_COLUMN_AGE, index) * tick - seconds * 0.5f;
        pace = wick_curve_at(&curve, wick_vf_clamp(age / gathered(flights, WICK_COLUMN_LIFE, index), 0, 1));
        pace = wick_vf_max(pace, wick_vf_all(0));
    }
    if (!wick_value_is_zero(&settings->orbit)) {
        wick_vf3 drift = {gathered(flights, WICK_COLUMN_DRIFT_X, index), gathered(flights, WICK_COLUMN_DRIFT_Y, index),
                          gathered(flights, WICK_COLUMN_DRIFT_Z, index)};
        extra = wick_vf3_step(drift, mean, -pace);
    }
    wick_mask all = wick_vi_all(-1);
    wick_flight_set_vector(flights, WICK_FLIGHT_FORCE, i, all, wick_vf3_step(acceleration, mean, drag));
    wick_flight_set(flights, WICK_FLIGHT_DRAG, i, all, drag);
    wick_flight_set_vector(flights, WICK_FLIGHT_START, i, all, wick_flight_vector(flights, WICK_FLIGHT_FROM, i));
    wick_flight_set(flights, WICK_FLIGHT_SECONDS, i, all, seconds);
    wick_flight_set_vector(flights, WICK_FLIGHT_LIFT, i, all, nothing());
    wick_flight_set_vector(flights, WICK_FLIGHT_HELD, i, all, nothing());
    wick_flight_set_vector(flights, WICK_FLIGHT_HELD + 3, i, all, nothing());
    wick_flight_set(flights, WICK_FLIGHT_RIDES, i, all, wick_vf_all(-1));
    wick_flight_set(flights, WICK_FLIGHT_PACE, i, all, pace);
    wick_flight_set_vector(flights, WICK_FLIGHT_EXTRA, i, all, extra);
}

WICK_INLINE void meet(const wick_flights *flights, int i, meeting *at)
{
    const wick_obstacle *obstacle = at->obstacle;
    const wick_stage *stage = flights->sweep->layer->base.stage;
    wick_vf left = wick_flight_value(flights, WICK_FLIGHT_LEFT, i),
            gap = wick_flight_value(flights, WICK_FLIGHT_GAP, i);
    wick_pose last = wick_pose_of(&obstacle->after);
    wick_vf3 from = wick_point_to_obstacle(obstacle, wick_pose_at(obstacle, 1.0f - left * stage->tick_rate),
                                           wick_flight_vector(flights, WICK_FLIGHT_FROM, i));
    wick_vf3 way =
        wick_vf3_subtract(wick_point_to_obstacle(obstacle, last, wick_flight_vector(flights, WICK_FLIGHT_TO, i)), from);
    wick_vf3 normal = wick_flight_vector(flights, WICK_FLIGHT_NORMAL, i);
    wick_vf rise = wick_vf3_dot(way, normal);
    at->skin = wick_skin_for(obstacle, way);
    // One that already touches stays just where it is, or it would creep down slopes.
    wick_mask travels = wick_vf_less(at->skin * WICK_HIGHEST_GAP, gap);
    at->share = wick_vf_where(travels, wick_vf_clamp(wick_flight_value(flights, WICK_FLIGHT_WHEN, i), 0, 1));
    at->gap = gap + rise * at->share;
    at->left = left * (1.0f - at->share);
    at->approaches = wick_vf_less(rise, wick_vf_all(0));
    at->place = wick_flight_between(flights, WICK_FLIGHT_FROM, i, at->share);

    wick_pose then = wick_pose_at(obstacle, 1.0f - at->left * stage->tick_rate);
    at->normal = wick_vector_to_layer(obstacle, then, normal);
    at->last_normal = wick_vector_to_layer(obstacle, last, normal);
    at->wall = at->ride = nothing();
    wick_vf depth = at->place.z;
    if (obstacle->moves) {
        wick_vf3 spot = wick_vf3_step(from, way, at->share), end = wick_point_to_layer(obstacle, last, spot);
        wick_vf3 begin = wick_point_to_layer(obstacle, wick_pose_of(&obstacle->before), spot);
        if (obstacle->turns) {
            at->place = wick_vf3_select(travels, wick_point_to_layer(obstacle, then, spot), at->place);
        }
        at->wall = wick_vf3_scale(wick_vf3_subtract(end, begin), wick_vf_all(obstacle->rate));
        at->ride = wick_vf3_subtract(end, at->place);
    }
    if (stage->description->planar) {
        at->place.z = depth;
        at->wall.z = at->ride.z = at->normal.z = wick_vf_all(0);
        at->normal = wick_probe_ball(at->normal, wick_vf_all(0)).normal;
    }
}

// Of a velocity along one surface: what is left if it may not go into the two that were met before.
WICK_INLINE wick_vf3 confine(wick_vf3 velocity, wick_vf3 normal, const wick_vf3 held[2])
{
    wick_vf3 result = velocity;
    wick_mask creased = wick_vi_all(0);
    for (int k = 0; k < 2; k++) {
        wick_vf3 crease = wick_vf3_cross(normal, held[k]);
        wick_vf square = wick_vf3_dot(crease, crease), least = wick_vf_all(1e-6f);
        wick_mask blocked =
            ~creased & wick_vf_less(least, square) & wick_vf_less(wick_vf3_dot(velocity, held[k]), wick_vf_all(0));
        wick_vf3 along = wick_vf3_scale(crease, wick_vf3_dot(velocity, crease) / wick_vf_max(square, least));
        wick_vf into = wick_vf3_dot(along, held[1 - k]);
        wick_mask cornered = wick_vf_less(into * wick_vf_abs(into), wick_vf3_dot(along, along) * -1e-6f);
        result = wick_vf3_select(blocked, wick_vf3_where(~cornered, along), result);
        creased |= blocked;
    }
    return result;
}

// Only surfaces that move as one make a crease.
WICK_INLINE void follow_creases(wick_flights *flights, int i, const meeting *at, float rides, rebound *result)
{
    wick_mask together =
        wick_vf_at_most(wick_vf_abs(wick_flight_value(flights, WICK_FLIGHT_RIDES, i) - rides), wick_vf_all(0));
    const wick_vf3 held[2] = {wick_vf3_where(together, wick_flight_vector(flights, WICK_FLIGHT_HELD, i)),
                              wick_vf3_where(together, wick_flight_vector(flights, WICK_FLIGHT_HELD + 3, i))};
    if (flights->round > 0) {
        result->leaving = wick_vf3_select(result->settles, confine(result->leaving, at->normal, held), result->leaving);
        result->final = wick_vf3_select(result->settles, confine(result->final, at->normal, held), result->final);
    }
    wick_flight_set_vector(flights, WICK_FLIGHT_HELD, i, at->mine, wick_vf3_where(result->settles, at->normal));
    wick_flight_set_vector(flights, WICK_FLIGHT_HELD + 3, i, at->mine, wick_vf3_where(result->settles, held[0]));
    wick_flight_set(flights, WICK_FLIGHT_RIDES, i, at->mine, wick_vf_all(rides));
}

// Whether it is a collision to speak of. `calm` is the square of the speed that a resting particle can pick up.
WICK_INLINE wick_mask strikes(const wick_flights *flights, int i, const meeting *at, wick_vf3 velocity, wick_vf calm)
{
    const wick_obstacle *obstacle = at->obstacle;
    float tick = flights->sweep->layer->base.stage->tick_seconds;
    // An orbit goes on pressing one that has arrived.
    wick_vf3 extra =
        wick_vf3_where(wick_vf_less(wick_vf_all(0), at->share), wick_flight_vector(flights, WICK_FLIGHT_EXTRA, i));
    velocity = wick_vf3_add(velocity, extra);
    wick_vf out = wick_vf3_dot(velocity, at->normal), square = wick_vf3_dot(velocity, velocity);
    wick_vf slope = wick_vf_all(GRAZING * GRAZING);
    if (obstacle->type == WICK_COLLIDER_SPHERE && obstacle->inside) {
        float turn = 1.5f * tick / WICK_MAX(obstacle->half.x - obstacle->radius, obstacle->skin);
        slope = wick_vf_clamp(square * (turn * turn), GRAZING * GRAZING, GRAZING_IN_BOWL * GRAZING_IN_BOWL);
    }
    wick_vf least = calm * 2.0f + slope * (square + wick_vf3_dot(at->wall, at->wall));
    return wick_vf_less(least, -out * wick_vf_abs(out));
}

WICK_INLINE rebound rebound_from(wick_flights *flights, int i, const meeting *at, float rides)
{
    const wick_obstacle *obstacle = at->obstacle;
    float tick = flights->sweep->layer->base.stage->tick_seconds;
    wick_vf zero = wick_vf_all(0), drag = wick_flight_value(flights, WICK_FLIGHT_DRAG, i);
    wick_vf3 normal = at->normal,
             force = wick_vf3_step(wick_flight_vector(flights, WICK_FLIGHT_FORCE, i), at->wall, -drag);
    wick_vf3 velocity = wick_vf3_subtract(wick_flight_between(flights, WICK_FLIGHT_VELOCITY, i, at->share), at->wall);
    wick_vf press = wick_vf_max(-wick_vf3_dot(force, normal), zero), out = wick_vf3_dot(velocity, normal);
    wick_vf3 sliding = wick_vf3_step(velocity, normal, -out);

    // Its true path arches above the straight one, so it has further to fall, and arrives faster.
    wick_vf before = wick_flight_value(flights, WICK_FLIGHT_LEFT, i) - at->left;
    wick_mask falls = wick_vf_less(out, zero);
    wick_vf in = wick_vf_where(falls, wick_vf_sqrt(out * out + (press * before) * (press * at->left)));
    rebound result;
    result.arriving = wick_vf3_step(sliding, normal, wick_vf_select(falls, -in, out));

    // A hop that would be over within two ticks is no hop.
    wick_vf calm = press * (press * (tick * tick) + at->skin * 4.0f);
    out = wick_vf_select(falls, in * obstacle->bounce, out);
    wick_vf noise = wick_vf3_dot(velocity, velocity) * 1e-10f + at->skin * at->skin;
    result.settles = wick_vf_at_most(out * out, calm + noise);
    result.strikes = strikes(flights, i, at, result.arriving, calm);
    out = wick_vf_where(~result.settles, out);
    if (obstacle->friction > 0) {
        sliding = wick_rub(sliding, wick_vf_where(falls, in + out) * obstacle->friction);
    }
    result.leaving = wick_vf3_step(sliding, normal, out);

    wick_vf3 gain =
        wick_vf3_scale(wick_vf3_step(force, result.leaving, -drag), at->left / (1.0f + drag * at->left * 0.5f));
    wick_vf borne = wick_vf_where(result.settles, wick_vf_max(-wick_vf3_dot(gain, normal), zero));
    result.final = wick_vf3_add(result.leaving, wick_vf3_step(gain, normal, borne));
    follow_creases(flights, i, at, rides, &result);
    if (obstacle->friction > 0) {
        result.final = wick_rub(result.final, borne * obstacle->friction);
    }
    return result;
}

// How far to move a point to bring it back to rest inside a sphere.
WICK_INLINE wick_vf3 pull_into_sphere(const meeting *at, wick_vf3 point, bool planar)
{
    const wick_obstacle *obstacle = at->obstacle;
    wick_vf3 offset = wick_vf3_subtract(point, wick_vf3_all(obstacle->after.position));
    wick_vf reach = wick_vf_max(obstacle->half.x - obstacle->radius - at->skin * WICK_RESTING_GAP, wick_vf_all(0));
    if (planar) {
        reach = wick_vf_sqrt(wick_vf_max(reach * reach - offset.z * offset.z, wick_vf_all(0)));
        offset.z = wick_vf_all(0);
    }
    wick_probe outside = wick_probe_ball(offset, reach);
    return wick_vf3_scale(outside.normal, -wick_vf_where(wick_vf_less(at->skin * 0.25f, outside.gap), outside.gap));
}

// The rest of its way, which ends clear of the surface.
WICK_INLINE wick_vf3 way_on(wick_flights *flights, int i, const meeting *at, const rebound *result)
{
    if (flights->round >= WICK_MOST_BOUNCES - 1) {
        return flights->round < WICK_MOST_BOUNCES ? at->ride : nothing();
    }
    wick_vf3 drift =
        wick_vf3_step(wick_flight_vector(flights, WICK_FLIGHT_EXTRA, i), wick_vf3_add(result->leaving, result->final),
                      wick_flight_value(flights, WICK_FLIGHT_PACE, i) * 0.5f);
    wick_vf3 lift = wick_vf3_scale(wick_flight_vector(flights, WICK_FLIGHT_LIFT, i), 1.0f - at->share);
    wick_vf3 way = wick_vf3_scale(drift, at->left);
    wick_vf lowest = at->skin * WICK_LOWEST_GAP,
            end_gap = at->gap + wick_vf3_dot(wick_vf3_add(way, lift), at->last_normal);
    wick_vf slant = wick_vf_max(wick_vf3_dot(at->normal, at->last_normal), wick_vf_all(0.01f));
    bool planar = flights->sweep->layer->base.stage->description->planar;
    wick_vf lack = wick_vf_where(wick_vf_less(end_gap, lowest), at->skin * WICK_RESTING_GAP - end_gap);
    lift = planar ? wick_vf3_step(lift, at->normal, lack / slant) : wick_vf3_step(lift, at->last_normal, lack);
    wick_flight_set_vector(flights, WICK_FLIGHT_LIFT, i, at->mine, lift);
    way = wick_vf3_add(wick_vf3_add(way, lift), at->ride);
    if (at->obstacle->type == WICK_COLLIDER_SPHERE && at->obstacle->inside) {
        wick_mask follows =
            result->settles | wick_vf_less(at->gap, wick_vf_all(0)) | wick_vi_all(-(flights->round >= HOPS));
        way = wick_vf3_add(way, wick_vf3_where(follows, pull_into_sphere(at, wick_vf3_add(at->place, way), planar)));
    }
    return way;
}

static WICK_NOINLINE void report(const wick_flights *flights, int i, size_t which, const meeting *at,
                                 const rebound *result, unsigned lanes)
{
    wick_vf pace = wick_flight_value(flights, WICK_FLIGHT_PACE, i);
    wick_vf3 extra = wick_flight_vector(flights, WICK_FLIGHT_EXTRA, i);
    wick_vf3 arriving = wick_vf3_step(extra, wick_vf3_add(result->arriving, at->wall), pace);
    wick_vf3 leaving = wick_vf3_scale(wick_vf3_add(result->leaving, at->wall), pace);
    for (; lanes; lanes &= lanes - 1) {
        int lane = wick_first_lane(lanes);
        wick_hit hit = {.position = wick_vf3_lane(&at->place, lane),
                        .normal = wick_vf3_lane(&at->normal, lane),
                        .arriving = wick_vf3_lane(&arriving, lane),
                        .leaving = wick_vf3_lane(&leaving, lane)};
        wick_flight_report(flights, i + lane, &wick_sweep_colliders(flights->sweep)[which], WICK_LANE(at->left, lane),
                           &hit);
    }
}

// Those whose flight need not be cast again.
WICK_INLINE wick_mask is_clear(const wick_flights *flights, const wick_obstacle *obstacle, wick_vf3 way)
{
    const wick_obstacles *all = &flights->sweep->layer->obstacles;
    bool convex = obstacle->type != WICK_COLLIDER_MESH && !obstacle->inside;
    if (flights->round == WICK_MOST_BOUNCES || (all->count == 1 && convex)) {
        return wick_vi_all(-1);
    }
    return wick_vf_at_most(wick_vf3_largest(wick_vf3_abs(way)), wick_vf_all(all->moving ? -1 : 0));
}

// Returns those that fly on.
WICK_INLINE unsigned bounce_off(wick_flights *flights, int i, size_t which, wick_mask mine)
{
    meeting at;
    at.obstacle = &wick_sweep_colliders(flights->sweep)[which].obstacle;
    at.mine = mine;
    meet(flights, i, &at);
    rebound result = rebound_from(flights, i, &at, at.obstacle->moves ? (float)which : -1);
    wick_vf3 way = way_on(flights, i, &at, &result);

    wick_vf death = wick_flight_value(flights, WICK_FLIGHT_DEATH, i);
    wick_mask dead = mine & wick_vf_at_most(at.left, death), killed = wick_vi_all(0);
    if (at.obstacle->response == WICK_RESPONSE_KILL) {
        // The way of a very short step is mostly rounding, so the velocity must agree.
        wick_vf shortest = wick_vf_all(WICK_SHORTEST_STEP * flights->sweep->layer->base.stage->tick_seconds);
        wick_mask doubtful = wick_vf_less(wick_flight_value(flights, WICK_FLIGHT_LEFT, i), shortest) &
                             wick_vf_less(wick_vf_all(0), wick_vf3_dot(result.arriving, at.normal));
        killed = mine & ~dead & ((at.approaches & ~doubtful) | wick_vf_less(at.gap + at.obstacle->radius, -at.skin));
    }
    if (flights->reports) {
        report(flights, i, which, &at, &result, wick_mask_bits(killed | (mine & ~dead & result.strikes)));
    }
    wick_vf3 velocity = wick_vf3_add(wick_vf3_select(killed, result.arriving, result.leaving), at.wall);
    if (wick_mask_bits(dead)) {
        // These never get there.
        wick_vf left = wick_vf_max(wick_flight_value(flights, WICK_FLIGHT_LEFT, i), wick_vf_all(WICK_TINY));
        wick_vf share = wick_vf_clamp(1.0f - death / left, 0, 1);
        at.place = wick_vf3_select(dead, wick_flight_between(flights, WICK_FLIGHT_FROM, i, share), at.place);
        velocity = wick_vf3_select(dead, wick_flight_between(flights, WICK_FLIGHT_VELOCITY, i, share), velocity);
        at.left = wick_vf_select(dead, death, at.left);
    }
    wick_vf3 final = flights->round < WICK_MOST_BOUNCES - 1 ? result.final : result.leaving;
    wick_flight_set_vector(flights, WICK_FLIGHT_FROM, i, mine, at.place);
    wick_flight_set_vector(flights, WICK_FLIGHT_TO, i, mine, wick_vf3_add(at.place, way));
    wick_flight_set_vector(flights, WICK_FLIGHT_VELOCITY, i, mine, velocity);
    wick_flight_set_vector(flights, WICK_FLIGHT_FINAL, i, mine, wick_vf3_add(final, at.wall));
    wick_flight_set(flights, WICK_FLIGHT_LEFT, i, mine, at.left);

    unsigned ended = wick_mask_bits(dead | killed),
             landed = wick_mask_bits(mine & is_clear(flights, at.obstacle, way)) & ~ended;
    for (unsigned lanes = ended; lanes; lanes &= lanes - 1) {
        int lane = wick_first_lane(lanes);
        wick_flight_end(flights, i + lane, wick_mask_bits(killed) >> lane & 1);
    }
    if (landed) {
        wick_flights_land(flights, i, landed);
    }
    return wick_mask_bits(mine) & ~(ended | landed);
}

static unsigned bounce(wick_flights *flights, int i)
{
    wick_mask real = wick_mask_first(flights->count - i);
    if (flights->round == 0) {
        find_forces(flights, i, real);
    }
    unsigned flying = 0;
    for (unsigned waiting = wick_mask_bits(real); waiting;) {
        float which = flights->rows[WICK_FLIGHT_OBSTACLE][i + wick_first_lane(waiting)];
        wick_vf other = wick_flight_value(flights, WICK_FLIGHT_OBSTACLE, i) - which;
        wick_mask mine = real & wick_vf_at_most(wick_vf_abs(other), wick_vf_all(0));
        flying |= bounce_off(flights, i, (size_t)which, mine);
        waiting &= ~wick_mask_bits(mine);
    }
    return flying;
}

const wick_bounce_kernels WICK_KERNEL(wick_bounce_kernels) = {bounce};
