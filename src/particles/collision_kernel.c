// The quick pass over a whole sweep: it carries those that rest on something, and picks out those that may hit.
#include "base/lanes_pack.h"
#include "particles/columns.h"
#include "particles/resting.h"

typedef struct screen {
    wick_steps steps;
    bool reports, carries;
    bool again; // Only those that were carried are looked at.
    bool any_near;
    const wick_mesh_tree *tree; // Of the obstacle, if it is a mesh.
    wick_lane_bits near, carried;
} screen;

// Which loop to make. Each is a constant.
typedef struct variant {
    wick_collider_type type;
    bool plain; // It is still, and has the layer's axes.
    bool floor; // It is also a level plane or a solid box, and particles bounce off it.
} variant;

// Leaves out the dead, who linger and fall through everything.
WICK_INLINE wick_mask may_live(const wick_steps *steps, int i)
{
    return wick_vf_at_most(wick_vf_load(wick_steps_column(steps, WICK_COLUMN_AGE, i)) - 1.0f,
                           wick_vf_load(wick_steps_column(steps, WICK_COLUMN_LIFE, i)) * steps->tick_rate);
}

WICK_INLINE wick_mask overlaps(const wick_steps *steps, const wick_box *box, int i)
{
    return wick_path_overlaps(wick_steps_start(steps, i), wick_steps_end(steps, i), box);
}

WICK_INLINE int thinnest_axis(wick_vec3 size)
{
    return size.y <= WICK_MIN(size.x, size.z) ? 1 : size.x <= size.z ? 0 : 2;
}

// `solid` is the floor with its margin.
WICK_INLINE wick_mask comes_near(const wick_steps *steps, const wick_obstacle *obstacle, variant loop,
                                 const wick_box *solid, int i)
{
    if (loop.floor && loop.type == WICK_COLLIDER_PLANE) {
        return wick_vf_less(wick_steps_end(steps, i).y, wick_vf_all(solid->high.y));
    }
    if (loop.floor) {
        // The other two axes wait for the second loop.
        const float low[3] = {solid->low.x, solid->low.y, solid->low.z},
                    high[3] = {solid->high.x, solid->high.y, solid->high.z};
        int axis = thinnest_axis(obstacle->half);
        return wick_span_overlaps(wick_vf_load(steps->sweep->start[axis] + i),
                                  wick_vf_load(wick_steps_column(steps, WICK_COLUMN_X + axis, i)), low[axis],
                                  high[axis]);
    }
    if (loop.type == WICK_COLLIDER_MESH) {
        return overlaps(steps, &obstacle->bounds, i);
    }
    wick_vf3 from = wick_steps_start_in(steps, obstacle, i), to = wick_steps_end_in(steps, obstacle, i);
    wick_mask near = wick_path_is_near(obstacle, loop.type, from, to);
    bool only_entries = obstacle->response == WICK_RESPONSE_SENSE && !steps->sweep->newborn;
    return only_entries ? near & ~wick_path_is_deep(obstacle, loop.type, from, to) : near;
}

WICK_INLINE wick_mask nears_triangles(const wick_steps *steps, const wick_obstacle *obstacle,
                                      const wick_occupancy *occupancy, int i)
{
    wick_vf3 from = wick_steps_start_in(steps, obstacle, i), to = wick_steps_end_in(steps, obstacle, i);
    wick_vf shrink = wick_vf_all(1 / obstacle->after.scale);
    wick_vf reach = obstacle->radius + 8.0f * wick_skin_for(obstacle, wick_vf3_subtract(to, from));
    return wick_occupancy_near(occupancy, wick_vf3_scale(from, shrink), wick_vf3_scale(to, shrink), reach * shrink);
}

// Returns whether it carried any.
WICK_INLINE bool screen_by(screen *self, wick_obstacle obstacle, variant loop)
{
    const wick_steps steps = self->steps;
    obstacle.moves &= !loop.plain;
    obstacle.turned &= !loop.plain;
    obstacle.turns &= !loop.plain;
    bool again = self->again;
    bool carries = self->carries && !again && !obstacle.moves && obstacle.response == WICK_RESPONSE_BOUNCE &&
                   loop.type != WICK_COLLIDER_MESH && !(loop.type == WICK_COLLIDER_SPHERE && obstacle.inside);
    wick_vec3 center = obstacle.after.position,
              half = wick_vec3_step(obstacle.half, (wick_vec3){1, 1, 1}, wick_margin_of(&obstacle));
    const wick_box solid = {wick_vec3_subtract(center, half), wick_vec3_add(center, half)};
    float height = center.y + (obstacle.half.y + obstacle.radius);

    // Which vectors come near is hard to predict, so they are listed without a branch.
    wick_mask masks[WICK_SWEEP_COUNT / WICK_LANES];
    int listed[WICK_SWEEP_COUNT / WICK_LANES + 1], count = 0;
    for (int i = 0; i < steps.count; i += WICK_LANES) {
        listed[count] = i;
        masks[i / WICK_LANES] = comes_near(&steps, &obstacle, loop, &solid, i);
        count += wick_mask_bits(masks[i / WICK_LANES]) != 0;
    }
    unsigned any = 0, any_near = 0;
    for (int k = 0; k < count; k++) {
        int i = listed[k];
        wick_mask near = masks[i / WICK_LANES] & may_live(&steps, i) & wick_mask_first(steps.count - i);
        // This also keeps culling, which depends on who else is in the sweep, from changing anything.
        if (loop.type == WICK_COLLIDER_SPHERE || loop.type == WICK_COLLIDER_BOX) {
            near &= overlaps(&steps, loop.floor ? &solid : &obstacle.bounds, i);
        }
        if (loop.type == WICK_COLLIDER_MESH && self->tree && self->tree->occupancy.valid) {
            near &= nears_triangles(&steps, &obstacle, &self->tree->occupancy, i);
        }
        unsigned carried = self->carried.vectors[i / WICK_LANES], now = 0;
        if (again || carried) {
            near &= wick_mask_of_bits(again ? carried : ~carried);
        }
        if (carries) {
            now = loop.floor ? wick_carry_on_floor(&steps, &obstacle, height, i, near)
                             : wick_carry(&steps, &obstacle, loop.type, i, near);
        }
        self->carried.vectors[i / WICK_LANES] = (uint16_t)(carried | now);
        self->near.vectors[i / WICK_LANES] |= (uint16_t)(wick_mask_bits(near) & ~now);
        any_near |= wick_mask_bits(near) & ~now;
        any |= now;
    }
    self->any_near |= any_near != 0;
    return any != 0;
}

WICK_INLINE bool screen_by_type(screen *self, const wick_obstacle *obstacle, wick_collider_type type)
{
    if (obstacle->moves || obstacle->turned) {
        return screen_by(self, *obstacle, (variant){.type = type});
    }
    bool level = type == WICK_COLLIDER_PLANE ? wick_vec3_equal(obstacle->normal, (wick_vec3){0, 1, 0})
                                             : type == WICK_COLLIDER_BOX && !obstacle->inside;
    return level && obstacle->response == WICK_RESPONSE_BOUNCE
               ? screen_by(self, *obstacle, (variant){type, true, true})
               : screen_by(self, *obstacle, (variant){type, true, false});
}

// Returns whether it carried any.
static bool screen_all(screen *self)
{
    const wick_steps *steps = &self->steps;
    const wick_sweep *sweep = steps->sweep;
    wick_box box = wick_box_around_paths(sweep, (const float *)sweep->start, WICK_SWEEP_COUNT, steps->positions,
                                         steps->stride, steps->count);
    const wick_placed_collider *placed = wick_sweep_colliders(sweep);
    bool carried = false;
    for (size_t k = 0; wick_sweep_find_obstacle(sweep, &box, &k); k++) {
        const wick_obstacle *obstacle = &placed[k].obstacle;
        if (obstacle->response == WICK_RESPONSE_SENSE && !self->reports) {
            continue;
        }
        switch (obstacle->type) {
        case WICK_COLLIDER_PLANE:
            carried |= screen_by_type(self, obstacle, WICK_COLLIDER_PLANE);
            break;
        case WICK_COLLIDER_SPHERE:
            carried |= screen_by_type(self, obstacle, WICK_COLLIDER_SPHERE);
            break;
        case WICK_COLLIDER_BOX:
            carried |= screen_by_type(self, obstacle, WICK_COLLIDER_BOX);
            break;
        case WICK_COLLIDER_MESH:
            self->tree = wick_layer_find_tree(&sweep->layer->base, &wick_particles_settings(sweep->layer)->colliders,
                                              &placed[k]);
            carried |= screen_by(self, *obstacle, (variant){.type = WICK_COLLIDER_MESH});
            break;
        }
    }
    return carried;
}

// Lists those that are near something. Returns how many.
WICK_INLINE int list_flyers(const wick_steps *steps, const wick_lane_bits *near, uint32_t *indices)
{
    int count = 0;
    for (int i = 0; i < steps->count; i += WICK_LANES) {
        wick_squeeze squeeze = wick_squeeze_for_bits(near->vectors[i / WICK_LANES]);
        wick_vu_store(indices + count, wick_vu_squeeze(squeeze, (wick_vu)(wick_vi_index() + i)));
        count += squeeze.count;
    }
    return count;
}

// Adds a particle to a batch of `count`, and returns whether it is alive when the step starts.
WICK_INLINE bool board(const wick_steps *steps, int i, wick_flights *flights, int count)
{
    const wick_sweep *sweep = steps->sweep;
    const float *particle = steps->positions + i;
    WICK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        flights->rows[WICK_FLIGHT_FROM + axis][count] = sweep->start[axis][i];
        flights->rows[WICK_FLIGHT_TO + axis][count] = particle[axis * steps->stride];
        flights->rows[WICK_FLIGHT_VELOCITY + axis][count] = sweep->start_velocity[axis][i];
        flights->rows[WICK_FLIGHT_FINAL + axis][count] = particle[(WICK_COLUMN_VX + axis) * steps->stride];
    }
    float age = particle[WICK_COLUMN_AGE * steps->stride] * steps->tick,
          life = particle[WICK_COLUMN_LIFE * steps->stride];
    // Early enough that one that was killed at the very end of the last tick is dead.
    float death = (age - life) + (age * (3 * WICK_AGE_ERROR) + 3 * WICK_CLOCK_ERROR), left = sweep->seconds[i];
    flights->rows[WICK_FLIGHT_LEFT][count] = left;
    flights->rows[WICK_FLIGHT_DEATH][count] = death;
    flights->rows[WICK_FLIGHT_INDEX][count] = (float)i;
    return death < left;
}

static void collide(const wick_sweep *sweep, bool reports)
{
    const wick_particles *layer = sweep->layer;
    const wick_stage *stage = layer->base.stage;
    const wick_steps steps = {sweep,
                              wick_sweep_column(sweep, WICK_COLUMN_X),
                              wick_sweep_column(sweep, WICK_COLUMN_DRIFT_X),
                              layer->storage.layout.stride,
                              sweep->count,
                              stage->tick_seconds,
                              stage->tick_rate};
    screen found = {steps, reports,
                    .carries = !sweep->newborn && !wick_particles_stray(wick_particles_settings(layer))};
    if (screen_all(&found) && (layer->obstacles.count > 1 || wick_sweep_colliders(sweep)->obstacle.inside)) {
        // Their new paths may lead into another surface.
        found.again = true;
        screen_all(&found);
    }
    if (!found.any_near) {
        return;
    }
    wick_flights flights;
    flights.sweep = sweep;
    flights.reports = reports;
    uint32_t indices[WICK_SWEEP_COUNT + WICK_MAX_LANES];
    for (int next = 0, end = list_flyers(&steps, &found.near, indices); next < end;) {
        int count = 0;
        for (; next < end && count < WICK_FLIGHT_COUNT; next++) {
            count += board(&steps, (int)indices[next], &flights, count);
        }
        flights.count = count;
        WICK_KERNEL(wick_flight_kernels).fly(&flights);
    }
}

const wick_collision_kernels WICK_KERNEL(wick_collision_kernels) = {collide};
