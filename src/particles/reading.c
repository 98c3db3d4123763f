#include "particles/reading.h"

#include "base/hash.h"
#include "layer/frames.h"
#include "particles/ribbons.h"

// Noise moves a flame's heat by at most this many times its `warp`.
#define WARP_REACH 4

// A tumbling mesh reaches this many times its size further than a turning sprite: half of √3, less half of √2.
#define MESH_REACH 0.16f

size_t wick_particles_count_at(const wick_particles *layer, float lead)
{
    size_t count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        count += wick_sprite_kernels_of(layer)->count(layer, block, &(wick_instant){.lead = lead});
    }
    return count;
}

size_t wick_particles_count(const wick_layer *base)
{
    return wick_particles_count_at((const wick_particles *)base, wick_stage_lead(base->stage));
}

static wick_transform transform_to_stage(const wick_layer *base, float lead)
{
    const wick_stage *stage = base->stage;
    // A float cannot hold the present exactly.
    int64_t time =
        lead == wick_stage_lead(stage) ? stage->now : stage->tick_end - (int64_t)(lead * (double)stage->tick);
    wick_frame frame = wick_layer_to_stage(base, time);
    return (wick_transform){{wick_frame_vector(&frame, (wick_vec3){1, 0, 0}),
                             wick_frame_vector(&frame, (wick_vec3){0, 1, 0}),
                             wick_frame_vector(&frame, (wick_vec3){0, 0, 1})},
                            frame.position};
}

void wick_particles_read(const wick_layer *base, float lead, wick_points_visitor *visit, void *context)
{
    const wick_particles *layer = (const wick_particles *)base;
    wick_instant instant = wick_instant_before(layer, lead);
    const wick_sprite_kernels *kernels = wick_sprite_kernels_of(layer);
    bool local = wick_layer_is_local(base) && layer->storage.first;
    wick_transform to_stage = local ? transform_to_stage(base, lead) : (wick_transform){0};
    wick_points points;
    float(*values)[WICK_POINT_COUNT] = points.values;
    points.next_id = layer->emission.id;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        for (int first = 0; first < block->count; first += WICK_POINT_COUNT) {
            kernels->read(layer, block, first, &instant, &points);
            if (local) {
                kernels->transform(&to_stage, true, values[WICK_POINT_X], values[WICK_POINT_Y], values[WICK_POINT_Z],
                                   points.count);
                kernels->transform(&to_stage, false, values[WICK_POINT_VX], values[WICK_POINT_VY],
                                   values[WICK_POINT_VZ], points.count);
            }
            visit(&points, context);
        }
    }
}

// Ids stay out of the hash, so that it repeats with a loop.
static void hash_points(const wick_points *points, void *context)
{
    uint64_t *hash = context;
    for (int i = 0; i < points->count; i++) {
        uint64_t particle = 0;
        for (int attribute = 0; attribute < WICK_ATTRIBUTE_COUNT; attribute += 2) {
            particle = wick_hash_add(particle, (uint64_t)wick_vf_bits(points->values[attribute][i]) << 32 |
                                                   wick_vf_bits(points->values[attribute + 1][i]));
        }
        *hash = wick_hash_add(*hash, particle);
    }
}

uint64_t wick_particles_hash(const wick_layer *base, uint64_t hash)
{
    wick_particles_read(base, wick_stage_lead(base->stage), hash_points, &hash);
    return hash;
}

wick_box wick_particles_bounds(const wick_layer *base)
{
    const wick_particles *layer = (const wick_particles *)base;
    wick_instant now = wick_instant_before(layer, wick_stage_lead(base->stage));
    wick_box box = WICK_EMPTY_BOX;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        wick_sprite_kernels_of(layer)->bound(layer, block, &now, &box);
    }
    if (wick_box_is_empty(box)) {
        return box;
    }
    if (wick_layer_is_local(base)) {
        wick_frame frame = wick_layer_to_stage(base, base->stage->now);
        box = wick_box_in_frame(box, &frame);
    }
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (settings->form == WICK_FORM_RIBBON) {
        return wick_box_union(box, wick_ribbon_head_bounds(layer));
    }
    float margin = settings->blend == WICK_BLEND_FLAME ? WARP_REACH * fabsf(settings->flame.warp) : 0;
    if (settings->form == WICK_FORM_MESH) {
        margin = MESH_REACH * settings->largest_size;
    }
    return (wick_box){wick_vec3_step(box.low, (wick_vec3){1, 1, 1}, -margin),
                      wick_vec3_step(box.high, (wick_vec3){1, 1, 1}, margin)};
}
