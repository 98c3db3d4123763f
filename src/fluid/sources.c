#include "fluid/sources.h"

#include "base/hash.h"
#include "fluid/layer_kernels.h"
#include "fluid/masks.h"

#define BRUSH_SOFTNESS 0.6f

typedef struct span {
    int64_t start, end;
} span;

static span span_of(const wick_layer *layer, const wick_fluid_source *source)
{
    int64_t opens = wick_clock_from_seconds(layer->description->start);
    int64_t start = opens + wick_clock_from_seconds(source->start);
    return (span){start, WICK_MIN(start + wick_clock_from_seconds(source->duration),
                                  opens + wick_clock_from_seconds(layer->description->duration))};
}

// A source works for every tick that any of its time falls in, so that even the shortest gives something.
static bool is_due(const wick_layer *layer, const wick_fluid_source *source)
{
    span time = span_of(layer, source);
    return WICK_MAX(time.start, layer->stage->tick_end - layer->stage->tick) <
           WICK_MIN(time.end, layer->stage->tick_end);
}

bool wick_fluid_will_be_fed(const wick_layer *layer)
{
    const wick_fluid_source_list *sources = &layer->description->fluid.sources;
    for (int i = 0; layer->stage->emitting && i < sources->count; i++) {
        span time = span_of(layer, &sources->items[i]);
        if (sources->items[i].key != WICK_FEED_ON && WICK_MAX(time.start, layer->stage->tick_end) < time.end) {
            return true;
        }
    }
    return false;
}

// All but where it is.
static wick_feed feed_of(const wick_layer *layer, int index)
{
    const wick_fluid_source *source = &layer->description->fluid.sources.items[index];
    const wick_stage *stage = layer->stage;
    float cell = wick_fluid_cell_size(&layer->description->fluid), strength = (float)source->heat / 255;
    uint64_t seed = wick_hash_add(wick_fluid_seed(layer), (uint64_t)index);
    return (wick_feed){
        .softness = source->softness,
        .roughness = source->roughness,
        .linear = source->shape.picture != NULL,
        .amounts = {source->fuel * strength, source->temperature * strength, source->smoke * strength},
        .chance = source->chance,
        .velocity = wick_vec3_tame(wick_vec3_scale(source->velocity, 1 / cell)),
        .outflow = wick_tame(source->outflow / cell),
        .grip = 1 - wick_exp(-source->grip * stage->tick_seconds),
        .noise = source->noise,
        .noise_density = cell / source->noise_scale,
        .phase = wick_noise_phase((wick_moment){stage->tick_end, stage->period}, source->noise_speed),
        .seed = (uint32_t)seed,
        .tick_seed = (uint32_t)wick_hash_add(seed, (uint64_t)stage->tick_end),
    };
}

// Returns the cells that it may have written.
static wick_gas_box give(const wick_fluid *fluid, wick_feed *feed, wick_gas_box box)
{
    if (!wick_gas_box_is_empty(box)) {
        feed->box = wick_fluid_whole_vectors(box);
        wick_fluid_kernels_for(fluid->base.stage->services->isa)->feed(fluid->gas, feed);
    }
    return box;
}

static wick_gas_box give_ball(const wick_fluid *fluid, wick_feed *feed, wick_vec3 center, wick_vec3 radii)
{
    feed->center = wick_vec3_tame(center);
    feed->radii = wick_fluid_radii(radii);
    wick_vec3 reach = wick_vec3_scale(feed->radii, 1 + WICK_ROUGHEST * feed->roughness);
    wick_vec3 end = wick_vec3_add(feed->center, feed->sweep);
    wick_box way = wick_box_union((wick_box){feed->center, feed->center}, (wick_box){end, end});
    wick_box box = {wick_vec3_subtract(way.low, reach), wick_vec3_add(way.high, reach)};
    return give(fluid, feed, wick_fluid_cells_in(fluid->gas, box));
}

typedef struct riding {
    const wick_fluid *fluid;
    const wick_fluid_source *source;
    wick_feed feed;
    wick_gas_box written;
} riding;

static void give_from_particles(const wick_points *points, void *context)
{
    riding *job = context;
    wick_frame to_cells = wick_frame_inverse(&job->fluid->frame);
    bool flat = job->fluid->gas->size[2] == 1;
    const float(*values)[WICK_POINT_COUNT] = points->values;
    for (int i = 0; i < points->count; i++) {
        wick_vec3 center = {values[WICK_POINT_X][i], values[WICK_POINT_Y][i], values[WICK_POINT_Z][i]};
        wick_vec3 velocity = {values[WICK_POINT_VX][i], values[WICK_POINT_VY][i], values[WICK_POINT_VZ][i]};
        center = wick_vec3_step(wick_frame_point(&to_cells, center), job->source->position, to_cells.scale);
        velocity = wick_vec3_tame(wick_frame_vector(&to_cells, velocity));
        center.z = flat ? 0.5f : center.z;
        velocity.z = flat ? 0 : velocity.z;
        float alpha = wick_vf_clamp(values[WICK_POINT_ALPHA][i], 0, 1);
        float radius = 0.5f * values[WICK_POINT_SIZE][i] * to_cells.scale;
        wick_feed feed = job->feed;
        for (int k = 0; k < WICK_GAS_AMOUNTS; k++) {
            feed.amounts[k] *= alpha;
        }
        feed.grip *= alpha;
        feed.velocity = wick_vec3_step(feed.velocity, velocity, job->source->inherit_velocity);
        feed.sweep = wick_vec3_scale(velocity, job->fluid->base.stage->tick_seconds);
        job->written =
            wick_gas_box_union(job->written, give_ball(job->fluid, &feed, center, (wick_vec3){radius, radius, radius}));
    }
}

static wick_gas_box give_from_source(const wick_fluid *fluid, int index)
{
    const wick_layer *layer = &fluid->base;
    const wick_fluid_source *source = &layer->description->fluid.sources.items[index];
    const wick_fluid_mask *mask = &fluid->masks[index];
    wick_feed feed = feed_of(layer, index);
    if (source->key == WICK_FEED_ON) {
        riding job = {.fluid = fluid, .source = source, .feed = feed};
        const wick_layer *carrier = layer->stage->layers[source->carrier];
        carrier->class->read(carrier, 0, give_from_particles, &job);
        return job.written;
    }
    if (wick_fluid_source_is_ball(source)) {
        return give_ball(fluid, &feed, mask->center, mask->radii);
    }
    feed.depths = mask->depths.data;
    feed.center = mask->center;
    feed.radii = mask->radii;
    return give(fluid, &feed, mask->box);
}

void wick_fluid_feed(wick_fluid *fluid)
{
    const wick_layer *layer = &fluid->base;
    const wick_fluid_source_list *sources = &layer->description->fluid.sources;
    wick_gas_box written = {0};
    for (int i = 0; i < sources->count; i++) {
        // Particles go on feeding it when the instance is stopped.
        if (is_due(layer, &sources->items[i]) && (layer->stage->emitting || sources->items[i].key == WICK_FEED_ON)) {
            written = wick_gas_box_union(written, give_from_source(fluid, i));
        }
    }
    if (!wick_gas_box_is_empty(written)) {
        wick_gas_touch(fluid->gas, written, layer->stage->services->isa);
    }
}

void wick_fluid_brush(wick_fluid *fluid, const wick_brush *brush)
{
    const wick_gas *gas = fluid->gas;
    wick_feed feed = {
        .softness = BRUSH_SOFTNESS,
        .amounts = {[WICK_GAS_FUEL] = brush->strength, [WICK_GAS_TEMPERATURE] = brush->strength},
        .chance = 1,
        .velocity = wick_vec3_tame((wick_vec3){brush->vx, -brush->vy, 0}),
        .grip = brush->vx != 0 || brush->vy != 0 ? 1.0f : 0.0f,
    };
    wick_vec3 center = {brush->x, (float)gas->size[1] - brush->y, 0.5f * (float)gas->size[2]};
    wick_gas_box written = give_ball(fluid, &feed, center, (wick_vec3){brush->radius, brush->radius, brush->radius});
    if (!wick_gas_box_is_empty(written)) {
        wick_gas_touch(fluid->gas, written, fluid->base.stage->services->isa);
    }
}
