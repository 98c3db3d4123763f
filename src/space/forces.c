#include "space/forces.h"

#include "base/vec3.h"
#include "space/shapes.h"

#define GUST_CELLS_PER_SECOND 0.7
#define WAVE_COUNT 6

// Turbulence is six waves. Their directions are an icosahedron's axes, turned off the effect's own, and their lengths
// and rates share no small multiple, so no grid or beat shows. Lengths are in noise cells, rates in turns a cell.
static const struct wave {
    wick_vec3 direction, push;
    float planar_turns, length, rate;
} waves[WAVE_COUNT] = {
    {{0.034913f, -0.311391f, 0.949640f}, {0.949905f, 0.305642f, 0.065298f}, 0.021f, 1.31f, 0.61f},
    {{0.290268f, 0.672520f, 0.680780f}, {0.192982f, -0.737931f, 0.646696f}, 0.354f, 2.23f, -0.37f},
    {{0.909494f, -0.127959f, 0.395534f}, {-0.245843f, 0.601698f, 0.759948f}, 0.188f, 1.57f, 0.47f},
    {{0.293408f, -0.944053f, 0.150584f}, {0.949905f, 0.305642f, 0.065298f}, 0.438f, 2.71f, -0.29f},
    {{-0.708521f, 0.351149f, 0.612121f}, {0.192982f, -0.737931f, 0.646696f}, 0.104f, 1.13f, -0.71f},
    {{0.706581f, 0.647948f, -0.284442f}, {-0.245843f, 0.601698f, 0.759948f}, 0.271f, 1.87f, 0.53f},
};

void wick_forces_clear(wick_forces *forces)
{
    *forces = (wick_forces){.placed = forces->placed};
}

size_t wick_field_force_count(const wick_field *field)
{
    return field->type == WICK_FIELD_TURBULENCE ? WAVE_COUNT : 1;
}

static wick_force *place(wick_forces *forces, wick_force_type type, const wick_field_site *site)
{
    wick_force *force = (wick_force *)forces->placed.data + forces->count++;
    *force = (wick_force){.type = type, .spares_one = site->spares_one, .spared = site->spared};
    forces->changing = true;
    return force;
}

static void add_uniform(wick_forces *forces, wick_uniform_force uniform, const wick_field_site *site)
{
    if (site->spares_one) {
        place(forces, WICK_FORCE_UNIFORM, site)->uniform = uniform;
        forces->drag_varies = true;
        return;
    }
    forces->uniform.acceleration = wick_vec3_add(forces->uniform.acceleration, uniform.acceleration);
    forces->uniform.lift += uniform.lift;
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
    // A negative drag would grow without bound.
    strength = WICK_MAX(strength, 0);
    add_uniform(forces, (wick_uniform_force){wick_vec3_scale(velocity, strength), 0, strength}, site);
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

static wick_force_type choose_vortex(wick_centered_force *force)
{
    const float axis[3] = {force->axis.x, force->axis.y, force->axis.z};
    const float center[3] = {force->center.x, force->center.y, force->center.z};
    for (int x = 0; x < 3; x++) {
        int y = (x + 1) % 3, z = (x + 2) % 3;
        if (axis[x] == 0 && axis[y] == 0) {
            force->center = (wick_vec3){center[x], center[y], center[z]};
            force->strength = axis[z];
            force->turn = x;
            return WICK_FORCE_ALIGNED_VORTEX;
        }
    }
    return WICK_FORCE_VORTEX;
}

static void add_centered(wick_forces *forces, const wick_field *field, float strength, const wick_field_site *site)
{
    float radius = (float)wick_value_for(&field->radius, site->key, site->moment, WICK_RANDOM_RADIUS);
    wick_centered_force force = {
        .center = wick_vec3_add(site->position, field->position),
        .width = 4 * radius * sqrtf(radius),
        .core = 3 * radius * radius,
        .strength = strength,
    };
    wick_force_type type = WICK_FORCE_ATTRACTOR;
    if (field->type == WICK_FIELD_VORTEX) {
        force.axis = wick_vec3_scale(vortex_axis(field, site), strength);
        type = choose_vortex(&force);
    }
    place(forces, type, site)->centered = force;
}

static void add_turbulence(wick_forces *forces, const wick_field *field, float strength, const wick_field_site *site)
{
    // The kernel's wave has a mean square of 1/480, and the waves' squares add up.
    float amplitude = strength * sqrtf(480.0f / WAVE_COUNT);
    wick_vec3 origin = wick_vec3_add(site->position, field->position);
    for (uint32_t i = 0; i < WAVE_COUNT; i++) {
        wick_vec3 direction = waves[i].direction, push = waves[i].push;
        if (site->planar) {
            direction = (wick_vec3){wick_cos(waves[i].planar_turns), wick_sin(waves[i].planar_turns), 0};
            push = (wick_vec3){-direction.y, direction.x, 0};
        }
        wick_vec3 turns_per_unit = wick_vec3_scale(direction, 1 / (waves[i].length * field->scale));
        float phase = wick_random(site->key, WICK_RANDOM_WAVES + i) +
                      wick_wave_phase(site->moment, (double)waves[i].rate * field->speed);
        place(forces, WICK_FORCE_WAVE, site)->wave = (wick_wave_force){turns_per_unit, wick_vec3_scale(push, amplitude),
                                                                       phase - wick_vec3_dot(turns_per_unit, origin)};
    }
}

void wick_forces_add(wick_forces *forces, const wick_field *field, const wick_field_site *site,
                     const wick_allocator *allocator)
{
    bool uniform = field->type <= WICK_FIELD_WIND && !site->spares_one;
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
        add_uniform(forces, (wick_uniform_force){.acceleration = wick_vec3_scale(field->acceleration, strength)}, site);
        break;
    case WICK_FIELD_BUOYANCY:
        add_uniform(forces, (wick_uniform_force){.lift = strength}, site);
        break;
    case WICK_FIELD_WIND:
        add_wind(forces, field, strength, site);
        break;
    case WICK_FIELD_VORTEX:
    case WICK_FIELD_ATTRACTOR:
        add_centered(forces, field, strength, site);
        break;
    case WICK_FIELD_TURBULENCE:
        add_turbulence(forces, field, strength, site);
        break;
    }
}
