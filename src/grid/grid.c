#include "grid/grid.h"

#include <string.h>

#include "base/hash.h"
#include "base/vec3.h"
#include "layer/frames.h"

static int64_t start_of(const wick_layer *layer)
{
    return wick_clock_from_seconds(layer->description->start);
}

static int64_t end_of(const wick_layer *layer)
{
    return start_of(layer) + wick_clock_from_seconds(layer->description->duration);
}

// Steps since `base`. Dividing last makes a whole rate exact at the very instant of a step.
static double progress(const wick_pace *pace, int64_t time)
{
    return pace->rate > 0 ? pace->owed + (double)WICK_MAX(time - pace->anchor, 0) * pace->rate / (double)pace->span
                          : pace->owed;
}

uint64_t wick_steps_in_loop(const wick_layer *layer)
{
    return (uint64_t)wick_events_per_period(layer->description->grid.step_rate, layer->stage->period);
}

uint64_t wick_pace_number(const wick_pace *pace, const wick_layer *layer)
{
    uint64_t in_loop = wick_steps_in_loop(layer);
    return in_loop > 0 ? pace->steps % in_loop : pace->steps;
}

double wick_pace_step_seconds(const wick_pace *pace)
{
    return wick_clock_to_seconds(pace->span) / WICK_MAX(pace->rate, 1e-6);
}

uint64_t wick_pace_goal(wick_pace *pace, const wick_layer *layer)
{
    int64_t period = layer->stage->period;
    double rate = period > 0 ? (double)wick_steps_in_loop(layer) : layer->description->grid.step_rate;
    int64_t start = start_of(layer), since = WICK_MAX(layer->stage->from - 1, start);
    if (rate != pace->rate || pace->anchor < start || pace->anchor > since) {
        double owed = progress(pace, layer->stage->from - 1) - (double)(pace->steps - pace->base);
        *pace = (wick_pace){pace->steps, pace->steps, since, rate, owed, period > 0 ? period : WICK_CLOCK_RATE};
    }
    return pace->base + (uint64_t)progress(pace, layer->stage->now);
}

int64_t wick_pace_next_time(const wick_pace *pace)
{
    double steps = (double)(pace->steps - pace->base + 1) - pace->owed;
    return pace->anchor + (int64_t)ceil(steps * (double)pace->span / pace->rate);
}

float wick_pace_fraction(const wick_pace *pace, const wick_layer *layer)
{
    double fraction = progress(pace, layer->stage->now) - (double)(pace->steps - pace->base);
    return (float)WICK_CLAMP(fraction, 0, 0.9999);
}

uint64_t wick_grid_seed(const wick_layer *layer)
{
    return wick_hash_add(layer->stage->seed, layer->description->key);
}

bool wick_grid_is_open(const wick_layer *layer, int64_t time)
{
    return time >= start_of(layer) && time <= end_of(layer);
}

bool wick_grid_is_fed(const wick_layer *layer, int64_t time)
{
    return layer->stage->emitting && wick_grid_is_open(layer, time);
}

bool wick_grid_will_be_fed(const wick_layer *layer)
{
    return layer->stage->emitting && WICK_MAX(layer->stage->now, start_of(layer)) < end_of(layer);
}

bool wick_grid_has_own_source(const wick_layer *layer)
{
    const wick_grid_source_list *sources = &layer->description->grid.sources;
    for (int i = 0; i < sources->count; i++) {
        if (sources->items[i].type != WICK_SOURCE_PARTICLES) {
            return true;
        }
    }
    return false;
}

static float cell_size(const wick_layer *layer)
{
    return layer->description->grid.size / (float)layer->description->grid.height;
}

// From the quad's top left corner, with its x to the right and its y up. It goes where the emitter goes.
static wick_frame quad_frame(const wick_layer *layer, int64_t time)
{
    const wick_grid_description *grid = &layer->description->grid;
    wick_frame frame = wick_emitter_frame(layer->stage, time);
    frame.position = wick_frame_point(&frame, layer->description->position);
    frame.position =
        wick_frame_point(&frame, (wick_vec3){-0.5f * cell_size(layer) * (float)grid->width, grid->size, 0});
    return frame;
}

typedef struct gathering {
    wick_stamps *stamps;
    const wick_layer *layer;
    const wick_grid_source *source;
} gathering;

static void add_stamps(const wick_points *points, void *context)
{
    const gathering *job = context;
    const wick_stage *stage = job->layer->stage;
    wick_stamps *stamps = job->stamps;
    if (!wick_buffer_reserve(&stamps->items, stamps->count + (size_t)points->count, sizeof(wick_stamp),
                             &stage->services->allocator)) {
        return;
    }
    wick_frame quad = quad_frame(job->layer, stage->from - 1), to_quad = wick_frame_inverse(&quad);
    float cells = 1 / cell_size(job->layer);
    const float(*values)[WICK_POINT_COUNT] = points->values;
    for (int i = 0; i < points->count; i++) {
        wick_vec3 position = {values[WICK_POINT_X][i], values[WICK_POINT_Y][i], values[WICK_POINT_Z][i]};
        wick_vec3 velocity = {values[WICK_POINT_VX][i], values[WICK_POINT_VY][i], values[WICK_POINT_VZ][i]};
        position = wick_frame_point(&to_quad, position);
        velocity = wick_frame_vector(&to_quad, velocity);
        ((wick_stamp *)stamps->items.data)[stamps->count++] = (wick_stamp){
            .x = position.x * cells + (float)job->source->left,
            .y = -position.y * cells + (float)job->source->top,
            .radius = 0.5f * values[WICK_POINT_SIZE][i] * cells,
            .vx = velocity.x * cells,
            .vy = -velocity.y * cells,
            .strength = WICK_MIN(values[WICK_POINT_ALPHA][i], 1) * ((float)job->source->heat / 255),
            .chance = job->source->chance,
            .key = points->keys[i],
        };
    }
}

void wick_stamps_gather(wick_stamps *stamps, const wick_layer *layer)
{
    const wick_grid_source_list *sources = &layer->description->grid.sources;
    stamps->count = 0;
    for (int i = 0; i < sources->count; i++) {
        gathering job = {stamps, layer, &sources->items[i]};
        if (job.source->type == WICK_SOURCE_PARTICLES) {
            // Room for a busy tick, so that a steady effect never has to grow it.
            const wick_layer *carrier = layer->stage->layers[job.source->carrier];
            size_t most = stamps->count + (size_t)WICK_MIN(carrier->description->peak_count, WICK_MAX_CARRIERS) + 1;
            (void)wick_buffer_reserve(&stamps->items, most, sizeof(wick_stamp), &layer->stage->services->allocator);
            carrier->class->read(carrier, 0, add_stamps, &job);
        }
    }
}

wick_stamp wick_stamp_at(const wick_stamps *stamps, size_t index, const wick_layer *layer, int64_t time)
{
    wick_stamp stamp = ((const wick_stamp *)stamps->items.data)[index];
    float seconds = (float)wick_clock_to_seconds(time - (layer->stage->tick_end - layer->stage->tick));
    stamp.x += stamp.vx * seconds;
    stamp.y += stamp.vy * seconds;
    return stamp;
}

bool wick_stamps_copy(wick_stamps *to, const wick_stamps *from, const wick_allocator *allocator)
{
    bool copied = wick_buffer_copy(&to->items, &from->items, from->count * sizeof(wick_stamp), allocator);
    to->count = copied ? from->count : 0;
    return copied;
}

wick_box wick_grid_bounds(const wick_layer *layer)
{
    const wick_grid_description *grid = &layer->description->grid;
    wick_frame quad = quad_frame(layer, layer->stage->now);
    return wick_box_in_frame((wick_box){{0, -grid->size, 0}, {cell_size(layer) * (float)grid->width, 0, 0}}, &quad);
}

static bool is_overlay(const wick_grid_source *source)
{
    return source->type == WICK_SOURCE_STENCIL && source->solid;
}

static int count_overlays(const wick_grid_source_list *sources)
{
    int count = 0;
    for (int i = 0; i < sources->count; i++) {
        count += is_overlay(&sources->items[i]);
    }
    return count;
}

void wick_grid_measure(const wick_layer *layer, int cell_bytes, bool covers, wick_draw_needs *needs)
{
    const wick_grid_description *grid = &layer->description->grid;
    int overlays = count_overlays(&grid->sources);
    needs->batches++;
    needs->grid_bytes += wick_builder_grid_bytes(cell_bytes * grid->width, grid->height, overlays);
    needs->depth_order |= covers || overlays > 0;
}

wick_grid *wick_grid_add(const wick_layer *layer, const uint8_t (*colors)[4], bool covers,
                         const wick_placement *placement, wick_builder *builder)
{
    const wick_grid_description *grid = &layer->description->grid;
    wick_frame frame = quad_frame(layer, layer->stage->now);
    wick_vec3 corner = wick_axes_to_host(placement->axes, frame.position, placement->scale);
    wick_vec3 across = wick_frame_vector(&frame, (wick_vec3){cell_size(layer) * (float)grid->width, 0, 0});
    wick_vec3 down = wick_frame_vector(&frame, (wick_vec3){0, -grid->size, 0});
    wick_grid quad = {
        .width = grid->width,
        .height = grid->height,
        .colors = colors,
        .covers = covers,
        .corner = wick_vec3_add(corner, placement->origin),
        .across = wick_axes_to_host(placement->axes, across, placement->scale),
        .down = wick_axes_to_host(placement->axes, down, placement->scale),
    };
    wick_grid *added = wick_builder_add_grid(builder, &quad, count_overlays(&grid->sources), placement);
    for (int i = 0; i < grid->sources.count; i++) {
        const wick_grid_source *source = &grid->sources.items[i];
        if (is_overlay(source)) {
            wick_builder_add_overlay(added, source->stencil, source->left, source->top, source->color);
        }
    }
    return added;
}
