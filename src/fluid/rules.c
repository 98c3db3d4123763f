#include "fluid/rules.h"

#include "fluid/layer_kernels.h"
#include "layer/fields.h"

// Of the two noises: how many of their own features they rise by in a second, and how often they change.
#define COOLING_RISE 3.3f
#define COOLING_CHANGE 1.0f
#define STIRRING_RISE 8.3f
#define STIRRING_CHANGE 2.0f

static void store(float parts[3], const wick_frame *to_cells, wick_vec3 in_stage)
{
    wick_vec3 v = wick_vec3_tame(wick_frame_vector(to_cells, in_stage));
    parts[0] = v.x;
    parts[1] = v.y;
    parts[2] = v.z;
}

static size_t put_attractors_first(wick_forces *forces)
{
    wick_force *placed = forces->placed.data;
    size_t count = 0;
    for (size_t i = 0; i < forces->count; i++) {
        if (placed[i].type == WICK_FORCE_ATTRACTOR) {
            wick_force other = placed[count];
            placed[count++] = placed[i];
            placed[i] = other;
        }
    }
    return count;
}

static void add_fields(wick_fluid *fluid, const wick_frame *to_cells, wick_gas_rules *rules)
{
    const wick_layer *layer = &fluid->base;
    const wick_fluid_description *settings = &layer->description->fluid;
    wick_forces *forces = &fluid->forces;
    wick_layer_gather_forces(layer, &layer->description->particles.fields, forces);
    wick_forces_blow(forces, settings->damping, true);
    fluid->attractor_count = put_attractors_first(forces);
    store(rules->buoyancy, to_cells, (wick_vec3){0, settings->buoyancy + forces->uniform.lift.y, 0});
    store(rules->acceleration, to_cells, forces->uniform.acceleration);
    rules->drag = wick_tame(forces->uniform.drag);
    if (wick_forces_vary_with_place(forces)) {
        rules->push = wick_fluid_kernels_for(layer->stage->services->isa)->push;
        rules->context = fluid;
    }
}

wick_gas_rules wick_fluid_rules(wick_fluid *fluid, wick_vec3 moved)
{
    const wick_fluid_description *settings = &fluid->base.description->fluid;
    wick_frame to_cells = wick_frame_inverse(&fluid->frame);
    float noise_size = wick_tame(settings->stir_scale * to_cells.scale);
    wick_gas_rules rules = {
        .seconds = fluid->base.stage->tick_seconds,
        .burn_rate = settings->burn_rate,
        .burn_share = settings->flare,
        .heat = settings->burn_heat,
        .soot = settings->soot,
        .expansion = settings->expansion,
        .fade = settings->smoke_fade,
        .cooling = settings->cooling,
        .cooling_variation = settings->cooling_noise,
        .radiation = settings->radiation,
        .cooling_noise = {noise_size, COOLING_RISE * noise_size, COOLING_CHANGE},
        .stirring = wick_tame(settings->stir * to_cells.scale),
        .stirring_noise = {noise_size, STIRRING_RISE * noise_size, STIRRING_CHANGE},
        .vorticity = settings->vorticity,
        .seed = wick_fluid_seed(&fluid->base),
        .damping = settings->damping,
    };
    store(rules.shift, &to_cells, moved);
    store(rules.updraft, &to_cells, (wick_vec3){0, settings->updraft, 0});
    add_fields(fluid, &to_cells, &rules);
    return rules;
}
