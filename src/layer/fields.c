#include "layer/fields.h"

#include "base/hash.h"
#include "layer/frames.h"
#include "space/flow.h"

typedef struct gathering {
    const wick_stage *stage;
    const wick_field *field;
    wick_field_site site;
    wick_forces *forces;
    wick_frame to_layer; // From the stage.
} gathering;

static void add_on_carriers(const wick_points *points, void *context)
{
    gathering *job = context;
    wick_field_site site = job->site;
    const float(*values)[WICK_POINT_COUNT] = points->values;
    for (int i = 0; i < points->count; i++) {
        wick_vec3 position = {values[WICK_POINT_X][i], values[WICK_POINT_Y][i], values[WICK_POINT_Z][i]};
        wick_vec3 velocity = {values[WICK_POINT_VX][i], values[WICK_POINT_VY][i], values[WICK_POINT_VZ][i]};
        site.frame.position =
            wick_frame_point(&job->to_layer, wick_vec3_step(position, velocity, 0.5f * job->stage->tick_seconds));
        site.weight = values[WICK_POINT_ALPHA][i];
        site.key = (uint32_t)wick_hash_add(job->site.key, points->keys[i]);
        site.spared = points->ids[i];
        wick_forces_add(job->forces, job->field, &site, &job->stage->services->allocator);
    }
}

// Room for the most carriers there can be, so that a steady effect never has to grow it.
static size_t most_forces(const wick_description *effect, const wick_field_list *fields)
{
    size_t count = 0;
    for (int i = 0; i < fields->count; i++) {
        const wick_field *field = &fields->items[i];
        double sites = field->carrier < 0 ? 1 : effect->layers[field->carrier].peak_count + 1;
        bool placed = field->carrier >= 0 || !wick_field_is_uniform(field);
        count += placed ? (size_t)sites * wick_field_force_count(field) : 0;
    }
    return count;
}

// Fields are taken at the middle of the tick, as are the particles that they act on.
static int64_t middle_of_tick(const wick_stage *stage)
{
    return stage->tick_end - stage->tick / 2;
}

static wick_field_site site_for(const wick_layer *layer, const wick_stage *owner, const wick_field *field, int64_t time)
{
    return (wick_field_site){.moment = {time, owner->period},
                             .weight = 1,
                             .key = (uint32_t)wick_hash_add(owner->seed, field->key),
                             .seed = (uint32_t)owner->seed,
                             .planar = layer->stage->description->planar};
}

// Air bears its own weight, so the gravity that is there for particles leaves a fluid alone. No fluid rides a flow.
static bool is_felt(const wick_layer *layer, const wick_field *field, bool own)
{
    return layer->description->type != WICK_LAYER_FLUID ||
           (field->type != WICK_FIELD_FLOW && (own || field->type != WICK_FIELD_GRAVITY));
}

static void gather(const wick_layer *layer, const wick_field_list *fields, bool own, wick_forces *forces)
{
    const wick_stage *stage = layer->stage;
    for (int i = 0; i < fields->count; i++) {
        const wick_field *field = &fields->items[i];
        if (!is_felt(layer, field, own)) {
            continue;
        }
        gathering job = {stage, field, site_for(layer, stage, field, middle_of_tick(stage)), forces, WICK_SAME_FRAME};
        job.site.frame = wick_anchor_frame(layer, field->space, stage->from - 1);
        // The effect's own gravity grows with it, as do fields that ride on its particles.
        if (wick_field_is_uniform(field) || field->carrier >= 0) {
            job.site.frame.scale = 1;
        }
        if (field->carrier < 0) {
            wick_forces_add(forces, field, &job.site, &stage->services->allocator);
            continue;
        }
        job.to_layer = wick_stage_to_layer(layer, stage->tick_end);
        // An effect's field leaves the layer that carries it alone. A layer's own field on itself is there to make
        // its particles act on each other, so it spares only the one it rides on.
        const wick_layer *carrier = stage->layers[field->carrier];
        job.site.spares_one = carrier == layer;
        if (own || carrier != layer) {
            carrier->class->read(carrier, 0, add_on_carriers, &job);
            forces->changing = true;
        }
    }
}

static void gather_the_hosts(const wick_layer *layer, wick_forces *forces)
{
    const wick_stage *stage = layer->stage, *influence;
    for (size_t cursor = 0; (influence = wick_next_influence(stage, &cursor));) {
        const wick_field_list *fields = &influence->description->fields;
        for (int i = 0; i < fields->count; i++) {
            if (!is_felt(layer, &fields->items[i], false)) {
                continue;
            }
            int64_t time = wick_influence_time(stage, influence, middle_of_tick(stage));
            wick_field_site site = site_for(layer, influence, &fields->items[i], time);
            site.frame = wick_influence_frame(layer, influence, middle_of_tick(stage));
            wick_forces_add(forces, &fields->items[i], &site, &stage->services->allocator);
        }
    }
}

void wick_layer_gather_forces(const wick_layer *layer, const wick_field_list *own, wick_forces *forces)
{
    const wick_description *effect = layer->stage->description;
    size_t most = most_forces(effect, &effect->fields) + most_forces(effect, own);
    (void)wick_buffer_reserve(&forces->placed, most, sizeof(wick_force), &layer->stage->services->allocator);
    wick_forces_clear(forces);
    gather(layer, &effect->fields, false, forces);
    gather(layer, own, true, forces);
    gather_the_hosts(layer, forces);
    forces->changing |= layer->stage->services->influence_count > 0;
}

void wick_layer_apply_flows(const wick_layer *layer, const wick_forces *forces, wick_samples *samples)
{
    const wick_stage *stage = layer->stage;
    const wick_force *force = forces->placed.data;
    for (size_t i = 0; i < forces->count; i++, force++) {
        // The effect may have been replaced since the tick began.
        bool exists = force->type == WICK_FORCE_FLOW && force->flow.layer < stage->description->layer_count;
        const wick_layer *fluid = exists ? stage->layers[force->flow.layer] : NULL;
        wick_flow flow;
        wick_frame to_stage;
        if (fluid && fluid->class->flow && fluid->class->flow(fluid, &flow, &to_stage)) {
            wick_frame to_layer = wick_stage_to_layer(layer, stage->tick_end);
            wick_frame frame = wick_frame_product(&to_layer, &to_stage);
            wick_force_kernels_for(stage->services->isa)->follow(&flow, &frame, force->flow.drag, samples);
        }
    }
}

static bool has_type(const wick_field_list *fields, wick_field_type type)
{
    for (int i = 0; i < fields->count; i++) {
        if (fields->items[i].type == type) {
            return true;
        }
    }
    return false;
}

bool wick_layer_feels(const wick_layer *layer, const wick_field_list *own, wick_field_type type)
{
    return has_type(own, type) || has_type(&layer->stage->description->fields, type);
}
