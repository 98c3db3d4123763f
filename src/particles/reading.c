#include "particles/reading.h"

#include "base/hash.h"
#include "base/vec3.h"

// Noise moves a flame's heat by at most this many times its `warp`.
#define WARP_REACH 4

static const wick_sprite_kernels *kernels_of(const wick_layer *base)
{
    return wick_sprite_kernels_for(base->stage->services->isa);
}

static wick_instant present(const wick_particles *layer)
{
    return wick_instant_before(layer, wick_stage_lead(layer->base.stage));
}

size_t wick_particles_count_at(const wick_particles *layer, float lead)
{
    size_t count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        count += kernels_of(&layer->base)->count(layer, block, &(wick_instant){.lead = lead});
    }
    return count;
}

size_t wick_particles_count(const wick_layer *base)
{
    return wick_particles_count_at((const wick_particles *)base, wick_stage_lead(base->stage));
}

void wick_particles_read(const wick_layer *base, float lead, wick_points_visitor *visit, void *context)
{
    const wick_particles *layer = (const wick_particles *)base;
    wick_instant instant = wick_instant_before(layer, lead);
    wick_points points;
    points.next_id = layer->emission.id;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        for (int first = 0; first < block->count; first += WICK_POINT_COUNT) {
            kernels_of(base)->read(layer, block, first, &instant, &points);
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
    wick_instant now = present(layer);
    wick_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        kernels_of(base)->bound(layer, block, &now, &box);
    }
    const wick_particles_description *settings = wick_particles_settings(layer);
    float warp = settings->blend == WICK_BLEND_FLAME ? WARP_REACH * fabsf(settings->flame.warp) : 0;
    return (wick_box){wick_vec3_step(box.low, (wick_vec3){1, 1, 1}, -warp),
                      wick_vec3_step(box.high, (wick_vec3){1, 1, 1}, warp)};
}

static unsigned streams_of(const wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    unsigned streams = 1U << WICK_STREAM_PLACE;
    streams |= 1U << (settings->blend == WICK_BLEND_FLAME ? WICK_STREAM_FLAME : WICK_STREAM_COLOR);
    if (settings->stretch > 0) {
        streams |= 1U << WICK_STREAM_STRETCH;
    } else if (layer->storage.layout.columns & WICK_COLUMN_RANGE(WICK_COLUMN_ROTATION, WICK_COLUMN_SPIN)) {
        streams |= 1U << WICK_STREAM_ROTATION;
    }
    return streams;
}

// It asks for room for all that the layer could hold, so a view only grows when the layer has.
void wick_particles_measure(const wick_layer *base, wick_draw_needs *needs)
{
    const wick_particles *layer = (const wick_particles *)base;
    unsigned streams = streams_of(layer);
    for (int stream = 0; stream < WICK_STREAM_COUNT; stream++) {
        needs->sprites[stream] += streams >> stream & 1U ? wick_storage_capacity(&layer->storage) : 0;
    }
    needs->batches++;
    needs->flames += streams >> WICK_STREAM_FLAME & 1U;
    needs->depth_order |= wick_particles_settings(layer)->blend == WICK_BLEND_ALPHA;
}

static wick_flame flame_of(const wick_particles *layer, const wick_placement *placement)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_flame_description *flame = &settings->flame;
    const wick_stage *stage = layer->base.stage;
    wick_phase phase = wick_noise_phase((wick_moment){stage->now, stage->period}, flame->speed);
    return (wick_flame){
        .sheets = flame->sheets,
        .thickness = flame->thickness * placement->scale,
        .scale = flame->scale * placement->scale,
        .speed = phase.speed,
        .warp = flame->warp * placement->scale,
        .ridges = flame->ridges,
        .onset = flame->onset,
        .threshold = flame->threshold,
        .brightness = flame->brightness,
        .sprite_size = wick_value_typical(&settings->size) * placement->scale,
        .phase = phase.cells,
        .period = phase.period,
        .seed = (uint32_t)(layer->tuning.family >> 32),
        .axes = {wick_axes_to_host(placement->axes, (wick_vec3){1, 0, 0}, 1),
                 wick_axes_to_host(placement->axes, (wick_vec3){0, 1, 0}, 1),
                 wick_axes_to_host(placement->axes, (wick_vec3){0, 0, 1}, 1)},
        .palette = settings->palette,
    };
}

void wick_particles_draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder)
{
    const wick_particles *layer = (const wick_particles *)base;
    if (!layer->storage.first) {
        return;
    }
    unsigned streams = streams_of(layer);
    wick_sprite_output output = wick_builder_output(builder, streams);
    wick_instant now = present(layer);
    size_t count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        count = kernels_of(base)->pack(layer, block, &now, placement, &output, count);
    }
    wick_flame flame;
    if (output.heat) {
        flame = flame_of(layer, placement);
    }
    wick_builder_add(builder, streams, count, wick_particles_settings(layer)->texture, output.heat ? &flame : NULL,
                     placement);
}
