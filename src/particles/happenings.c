#include "particles/happenings.h"

#include "layer/frames.h"

WICK_INLINE void time_life(wick_life *life)
{
    life->born = (int64_t)((uint64_t)wick_life_bits(life, WICK_COLUMN_BORN_HIGH) << 32 |
                           wick_life_bits(life, WICK_COLUMN_BORN_LOW));
    life->dies = life->born + wick_clock_from_seconds(wick_life_value(life, WICK_COLUMN_LIFE));
}

static void prefetch_life(const wick_particles *layer, const wick_block *block, uint32_t index)
{
    const wick_layout *layout = &layer->storage.layout;
    for (int place = 0; place < layout->column_count; place++) {
        if (place <= WICK_COLUMN_ID || place >= layout->place[WICK_COLUMN_KEY]) {
            WICK_PREFETCH(block->data + (ptrdiff_t)place * layout->stride + index);
        }
    }
}

// Blocks are in birth order, so their last is their youngest.
static bool is_too_old(const wick_particles *layer, const wick_block *block, const wick_cues *cues)
{
    float youngest = wick_column_of(&layer->storage.layout, block, WICK_COLUMN_AGE)[WICK_MAX(block->count - 1, 0)];
    bool too_old = !cues->all && !cues->deaths && cues->per_unit == 0;
    for (int i = 0; i < cues->pulse_count; i++) {
        too_old = too_old && cues->pulses[i].per_tick == 0 && youngest > 1.001f * cues->pulses[i].first + 2;
    }
    return too_old;
}

void wick_visit_lives(const wick_particles *layer, const wick_cues *cues, wick_life_visitor *visit, void *context)
{
    // The columns are missing only if there was no memory for them.
    if (!wick_particles_have(layer, WICK_COLUMN_BORN_LOW)) {
        return;
    }
    const wick_cue_kernels *kernels = wick_cue_kernels_for(layer->base.stage->services->isa);
    bool is_large = layer->storage.block_count > 1 && !cues->all;
    for (wick_life life = {.layer = layer, .block = layer->storage.first}; life.block; life.block = life.block->next) {
        int end = is_too_old(layer, life.block, cues) ? 0 : life.block->count;
        for (int first = 0; first < end; first += WICK_CUE_COUNT) {
            uint32_t indices[WICK_CUE_COUNT + WICK_MAX_LANES];
            int count = kernels->find(layer, life.block, first, cues, indices);
            // Each lies in other cache lines than the last, so all are asked for before any is read.
            for (int i = 0; is_large && i < count; i++) {
                prefetch_life(layer, life.block, indices[i]);
            }
            for (int i = 0; i < count; i++) {
                life.index = (int)indices[i];
                time_life(&life);
                visit(&life, context);
            }
        }
    }
}

int wick_sightings_locate(wick_sightings *sightings, const wick_particles *layer, bool colors)
{
    const wick_cue_kernels *kernels = wick_cue_kernels_for(layer->base.stage->services->isa);
    int count = sightings->count;
    if (count > 0) {
        kernels->locate(layer, sightings);
    }
    if (count > 0 && colors) {
        kernels->color(layer, sightings);
    }
    sightings->count = 0;
    return count;
}

// Whether the children born at its collisions take its color.
static bool passes_color_on(const wick_particles *layer)
{
    const wick_description *effect = layer->base.stage->description;
    bool passes = false;
    for (const wick_layer_description *child = effect->layers; child < effect->layers + effect->layer_count; child++) {
        passes |= child->parent == layer->base.description - effect->layers && child->particles.inherit_color &&
                  child->particles.when == WICK_WHEN_COLLISION;
    }
    return passes;
}

static WICK_NOINLINE wick_vec3 color_of(const wick_life *life, int64_t time)
{
    wick_sightings one;
    one.count = 0;
    wick_sightings_add(&one, life, time);
    wick_cue_kernels_for(life->layer->base.stage->services->isa)->color(life->layer, &one);
    return wick_sighted(one.colors, 0);
}

void wick_particles_add_hit(wick_particles *layer, const wick_block *block, int index, float earlier,
                            const wick_hit *hit)
{
    const wick_stage *stage = layer->base.stage;
    wick_services *services = stage->services;
    if (layer->hit_count >= WICK_MAX_HITS ||
        !wick_buffer_reserve_amply(&layer->hits, layer->hit_count + 1, sizeof *hit, &services->allocator)) {
        services->dropped_events++;
        return;
    }
    wick_life life = {.layer = layer, .block = block, .index = index, .born = stage->from};
    wick_hit *added = (wick_hit *)layer->hits.data + layer->hit_count++;
    *added = *hit;
    added->id = wick_life_bits(&life, WICK_COLUMN_ID);
    bool timed = wick_particles_have(layer, WICK_COLUMN_BORN_LOW);
    if (timed) {
        time_life(&life);
    }
    // Rounding must not put it before its slice, where no one would look for it.
    added->time = WICK_MAX(stage->tick_end - wick_clock_from_seconds(earlier), WICK_MAX(stage->from, life.born));
    if (timed) {
        added->born = life.born;
        added->key = wick_life_bits(&life, WICK_COLUMN_KEY);
        added->color = passes_color_on(layer) ? color_of(&life, added->time) : (wick_vec3){1, 1, 1};
    }
}

typedef struct reporter {
    wick_sightings sightings;
    int64_t times[WICK_SIGHTING_COUNT];
    uint32_t ids[WICK_SIGHTING_COUNT];
    const wick_particles *layer;
    wick_event_type type;
    wick_happening_visitor *visit;
    void *context;
} reporter;

// `happening` is in the layer's frame.
WICK_INLINE void tell(const reporter *self, uint32_t id, wick_happening *happening)
{
    uint64_t next_id = self->layer->emission.id;
    happening->type = self->type;
    happening->particle = next_id - (uint32_t)((uint32_t)next_id - id);
    if (wick_layer_is_local(&self->layer->base)) {
        wick_frame frame = wick_layer_to_stage(&self->layer->base, happening->time);
        happening->position = wick_frame_point(&frame, happening->position);
        happening->velocity = wick_frame_vector(&frame, happening->velocity);
        happening->normal = wick_frame_vector(&frame, happening->normal);
    }
    self->visit(&self->layer->base, happening, self->context);
}

static void tell_of_sightings(reporter *self)
{
    for (int i = 0, count = wick_sightings_locate(&self->sightings, self->layer, false); i < count; i++) {
        tell(self, self->ids[i],
             &(wick_happening){.time = self->times[i],
                               .position = wick_sighted(self->sightings.positions, i),
                               .velocity = wick_sighted(self->sightings.velocities, i)});
    }
}

static void note_life(const wick_life *life, void *context)
{
    reporter *self = context;
    const wick_stage *stage = life->layer->base.stage;
    int64_t time = self->type == WICK_EVENT_BIRTH ? life->born : life->dies;
    if (time >= stage->from && time <= stage->now) {
        self->times[self->sightings.count] = time;
        self->ids[self->sightings.count] = wick_life_bits(life, WICK_COLUMN_ID);
        if (wick_sightings_add(&self->sightings, life, time)) {
            tell_of_sightings(self);
        }
    }
}

static void tell_of_lives(reporter *self, wick_event_type type, const wick_cues *cues)
{
    self->type = type;
    if (self->layer->base.stage->events & type) {
        wick_visit_lives(self->layer, cues, note_life, self);
        tell_of_sightings(self);
    }
}

void wick_particles_report(const wick_layer *base, wick_happening_visitor *visit, void *context)
{
    const wick_particles *layer = (const wick_particles *)base;
    const wick_stage *stage = base->stage;
    reporter self;
    self.sightings.count = 0;
    self.layer = layer;
    self.visit = visit;
    self.context = context;
    tell_of_lives(&self, WICK_EVENT_BIRTH, &(wick_cues){.pulse_count = 1});
    self.type = WICK_EVENT_COLLISION;
    for (size_t i = 0; stage->events & self.type && i < layer->hit_count; i++) {
        const wick_hit *hit = (const wick_hit *)layer->hits.data + i;
        if (hit->time >= stage->from && hit->time <= stage->now) {
            tell(&self, hit->id,
                 &(wick_happening){.time = hit->time,
                                   .position = hit->position,
                                   .velocity = hit->arriving,
                                   .normal = hit->normal,
                                   .contact = &hit->contact});
        }
    }
    tell_of_lives(&self, WICK_EVENT_DEATH, &(wick_cues){.deaths = true});
}
