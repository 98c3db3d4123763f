#include "space/forces.h"

#include "base/vec3.h"
#include "space/shapes.h"

#define GUST_CELLS_PER_SECOND 0.7
#define WAVE_COUNT 6

// Within these, a falloff stays finite.
#define LEAST_RADIUS 1e-6f
#define GREATEST_RADIUS 1e6f

// Turbulence is six waves: two directions, each in the three cyclic orders of the axes, chosen to lie far apart.
// Lengths and rates share no small multiple, so no grid or beat shows. They are in noise cells, and turns a cell.
static const wick_vec3 wave_directions[2] = {{0.256166f, 0.933740f, 0.250018f}, {0.684149f, -0.255744f, -0.683034f}};
static const struct wave {
    float planar_turns, length, rate;
} waves[WAVE_COUNT] = {
    {0.021f, 1.31f, 0.61f},  {0.354f, 2.23f, -0.37f}, {0.188f, 1.57f, 0.47f},
    {0.438f, 2.71f, -0.29f}, {0.104f, 1.13f, -0.71f}, {0.271f, 1.87f, 0.53f},
};

void wick_forces_clear(wick_forces *forces)
{
    *forces = (wick_forces){.placed = forces->placed, .customs = forces->customs};
}

bool wick_forces_copy(wick_forces *to, const wick_forces *from, const wick_allocator *allocator)
{
    if (!wick_buffer_copy(&to->placed, &from->placed, from->count * sizeof(wick_force), allocator) ||
        !wick_buffer_copy(&to->customs, &from->customs, from->custom_count * sizeof(wick_custom_force), allocator)) {
        return false;
    }
    wick_forces copy = *from;
    copy.placed = to->placed;
    copy.customs = to->customs;
    *to = copy;
    return true;
}

void wick_forces_release(wick_forces *forces, const wick_allocator *allocator)
{
    wick_buffer_release(&forces->placed, allocator);
    wick_buffer_release(&forces->customs, allocator);
}

void wick_forces_blow(wick_forces *forces, float drag, bool drag_is_shared)
{
    if (!wick_vec3_equal(forces->air, (wick_vec3){0})) {
        float tie = forces->uniform.drag + (drag_is_shared ? drag : 0);
        forces->uniform.acceleration = wick_vec3_step(forces->uniform.acceleration, forces->air, tie);
        forces->air = drag_is_shared ? (wick_vec3){0} : forces->air;
    }
}

size_t wick_field_force_count(const wick_field *field)
{
    return field->type == WICK_FIELD_TURBULENCE ? WAVE_COUNT : 1;
}

static wick_force *place(wick_forces *forces, wick_force_type type, const wick_field_site *site)
{
    wick_force *force = (wick_force *)forces->placed.data + forces->count++;
    *force = (wick_force){.type = type, .axes = {0, 1, 2}, .spares_one = site->spares_one, .spared = site->spared};
    forces->changing = true;
    return force;
}

static bool stands_apart(const wick_field *field, const wick_field_site *site)
{
    return site->spares_one || (field->type == WICK_FIELD_BUOYANCY && wick_quat_turns(site->frame.rotation));
}

static void add_uniform(wick_forces *forces, const wick_field *field, wick_uniform_force uniform,
                        const wick_field_site *site)
{
    uniform.acceleration = wick_frame_vector(&site->frame, uniform.acceleration);
    uniform.lift = wick_frame_vector(&site->frame, uniform.lift);
    forces->lifts |= field->type == WICK_FIELD_BUOYANCY;
    if (stands_apart(field, site)) {
        place(forces, WICK_FORCE_UNIFORM, site)->uniform = uniform;
        forces->drag_varies = true;
        return;
    }
    forces->uniform.acceleration = wick_vec3_add(forces->uniform.acceleration, uniform.acceleration);
    forces->uniform.lift.y += uniform.lift.y;
    forces->uniform.drag += uniform.drag;
}

static void add_wind(wick_forces *forces, const wick_field *field, float strength, const wick_field_site *site)
{
    wick_vec3 velocity = field->velocity;
    if (field->gust != 0) {
        wick_phase phase = wick_noise_phase(site->moment, GUST_CELLS_PER_SECOND);
        velocity.x += field->gust * wick_noise(0, phase.cells, 0, phase.period, site->seed);
        velocity.z += site->planar ? 0 : field->gust * wick_noise(0, phase.cells, 0, phase.period, ~site->seed);
        forces->changing = true;
    }
    if (field->type == WICK_FIELD_AIR) {
        forces->air = wick_vec3_step(forces->air, wick_frame_vector(&site->frame, velocity), strength);
        return;
    }
    // A negative drag would grow without bound.
    strength = WICK_MAX(strength, 0);
    add_uniform(forces, field,
                (wick_uniform_force){.acceleration = wick_vec3_scale(velocity, strength), .drag = strength}, site);
}

static wick_vec3 vortex_axis(const wick_field *field, const wick_field_site *site)
{
    if (!field->axis.random) {
        return wick_vec3_normalize(field->axis.direction);
    }
    float share = wick_random(site->key, WICK_RANDOM_AXIS);
    if (site->planar) {
        return (wick_vec3){0, 0, share < 0.5f ? 1.0f : -1.0f};
    }
    wick_vf3 axis = wick_sphere_point(2 * share, wick_random(site->key, WICK_RANDOM_AXIS + 1));
    return (wick_vec3){axis.x, axis.y, axis.z};
}

static float component(wick_vec3 v, int axis)
{
    const float components[3] = {v.x, v.y, v.z};
    return components[axis];
}

// Makes `z` the force's own z, with axes that are right-handed or mirrored, and returns `v` on them.
static wick_vec3 reorient(wick_force *force, int z, bool mirrored, wick_vec3 v)
{
    force->axes[0] = (uint8_t)((z + 1 + mirrored) % 3);
    force->axes[1] = (uint8_t)((z + 2 - mirrored) % 3);
    force->axes[2] = (uint8_t)z;
    return (wick_vec3){component(v, force->axes[0]), component(v, force->axes[1]), component(v, z)};
}

// A vortex about one of the effect's axes takes a third less work.
static void align_if_possible(wick_force *force)
{
    wick_centered_force *vortex = &force->centered;
    for (int z = 0; z < 3; z++) {
        if (component(vortex->axis, (z + 1) % 3) == 0 && component(vortex->axis, (z + 2) % 3) == 0) {
            force->type = WICK_FORCE_ALIGNED_VORTEX;
            vortex->center = reorient(force, z, component(vortex->axis, z) < 0, vortex->center);
            vortex->width *= sqrtf(fabsf(component(vortex->axis, z)));
            return;
        }
    }
}

static void add_centered(wick_forces *forces, const wick_field *field, float strength, const wick_field_site *site)
{
    float radius = (float)wick_value_for(&field->radius, site->key, site->moment, WICK_RANDOM_RADIUS);
    radius = WICK_CLAMP(radius * site->frame.scale, LEAST_RADIUS, GREATEST_RADIUS);
    strength *= site->frame.scale;
    wick_force *force =
        place(forces, field->type == WICK_FIELD_VORTEX ? WICK_FORCE_VORTEX : WICK_FORCE_ATTRACTOR, site);
    force->centered = (wick_centered_force){
        .center = wick_frame_point(&site->frame, field->position),
        .width = 4 * radius * sqrtf(radius),
        .core = 3 * radius * radius,
        .strength = strength,
    };
    if (field->type == WICK_FIELD_VORTEX) {
        force->centered.axis =
            wick_vec3_scale(wick_vec3_turn(site->frame.rotation, vortex_axis(field, site)), strength);
        align_if_possible(force);
    }
}

// From a wave's own axes, through the field's, to the layer's.
static wick_vec3 tilt(const wick_force *force, wick_quat rotation, wick_vec3 v)
{
    float components[3] = {0};
    components[force->axes[0]] = v.x;
    components[force->axes[1]] = v.y;
    components[force->axes[2]] = v.z;
    return wick_vec3_turn(rotation, (wick_vec3){components[0], components[1], components[2]});
}

static void add_turbulence(wick_forces *forces, const wick_field *field, float strength, const wick_field_site *site)
{
    // The kernel's wave has a mean square of 1/480, and the waves' squares add up.
    float amplitude = strength * site->frame.scale * sqrtf(480.0f / WAVE_COUNT);
    float cell = WICK_MAX(field->scale * site->frame.scale, LEAST_RADIUS);
    wick_vec3 center = wick_frame_point(&site->frame, field->position);
    for (int i = 0; i < WAVE_COUNT; i++) {
        wick_force *force = place(forces, WICK_FORCE_WAVE, site);
        wick_vec3 origin = reorient(force, site->planar ? 2 : i % 3, false, center);
        wick_vec3 direction = wave_directions[i / 3];
        if (site->planar) {
            direction = (wick_vec3){wick_cos(waves[i].planar_turns), wick_sin(waves[i].planar_turns), 0};
        }
        wick_vec3 push = wick_vec3_scale(wick_vec3_normalize((wick_vec3){-direction.y, direction.x, 0}), amplitude);
        wick_vec3 turns_per_unit = wick_vec3_scale(direction, 1 / (waves[i].length * cell));
        float phase = wick_random(site->key, WICK_RANDOM_WAVES + (uint32_t)i) +
                      wick_wave_phase(site->moment, (double)waves[i].rate * field->speed);
        if (wick_quat_turns(site->frame.rotation)) {
            turns_per_unit = tilt(force, site->frame.rotation, turns_per_unit);
            push = tilt(force, site->frame.rotation, push);
            origin = reorient(force, 2, false, center);
            force->type = WICK_FORCE_TILTED_WAVE;
        }
        force->wave = (wick_wave_force){turns_per_unit, push, phase - wick_vec3_dot(turns_per_unit, origin)};
    }
}

static void add_custom(wick_forces *forces, const wick_field *field, float strength, const wick_field_site *site,
                       const wick_allocator *allocator)
{
    forces->changing = true;
    if (wick_buffer_reserve_amply(&forces->customs, forces->custom_count + 1, sizeof(wick_custom_force), allocator)) {
        wick_frame frame = site->frame;
        frame.position = wick_frame_point(&frame, field->position);
        ((wick_custom_force *)forces->customs.data)[forces->custom_count++] = (wick_custom_force){
            field->custom, frame, strength, wick_moment_seconds(site->moment), site->spares_one, site->spared};
    }
}

void wick_forces_add(wick_forces *forces, const wick_field *field, const wick_field_site *site,
                     const wick_allocator *allocator)
{
    bool uniform = wick_field_is_uniform(field) && !stands_apart(field, site);
    size_t count = forces->count + wick_field_force_count(field);
    if (!uniform && !wick_buffer_reserve(&forces->placed, count, sizeof(wick_force), allocator)) {
        forces->changing = true;
        return;
    }
    forces->changing |= field->strength.distribution == WICK_NOISE;
    float strength =
        site->weight * (float)wick_value_for(&field->strength, site->key, site->moment, WICK_RANDOM_STRENGTH);
    switch (field->type) {
    case WICK_FIELD_GRAVITY:
        add_uniform(forces, field, (wick_uniform_force){.acceleration = wick_vec3_scale(field->acceleration, strength)},
                    site);
        break;
    case WICK_FIELD_BUOYANCY:
        add_uniform(forces, field, (wick_uniform_force){.lift = {0, strength, 0}}, site);
        break;
    case WICK_FIELD_WIND:
    case WICK_FIELD_AIR:
        add_wind(forces, field, strength, site);
        break;
    case WICK_FIELD_VORTEX:
    case WICK_FIELD_ATTRACTOR:
        add_centered(forces, field, strength, site);
        break;
    case WICK_FIELD_TURBULENCE:
        add_turbulence(forces, field, strength, site);
        break;
    case WICK_FIELD_FLOW:
        place(forces, WICK_FORCE_FLOW, site)->flow = (wick_flow_force){field->fluid, strength};
        forces->flows = forces->drag_varies = true;
        break;
    default:
        add_custom(forces, field, strength, site, allocator);
    }
}
