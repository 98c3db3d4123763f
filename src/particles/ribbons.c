#include "particles/ribbons.h"

#include <string.h>

#include "draw/radix.h"
#include "draw/strip.h"
#include "layer/frames.h"
#include "particles/happenings.h"

// Keeps `along` rising among points of one age.
#define LEAST_ADVANCE 0x1p-22f

// How many points ahead of its copying one is fetched.
#define FETCH_AHEAD 12

// A live particle. A strand's lie far apart, so all that a point needs is kept in one cache line.
typedef struct member {
    float x, y, z, size;
    uint16_t color[4];
    float age, left; // In ticks.
} member;

// Where it is in the layer's storage.
typedef struct address {
    const wick_block *block;
    int index;
} address;

// One layer's ribbons, being written.
typedef struct loom {
    const wick_particles *layer;
    const wick_packing *packing;
    wick_sprite_output sprites; // The live particles, in the builder's scratch, with room for one more.
    member *members;            // The same, as are `addresses`.
    address *addresses;
    size_t count;
    wick_sprite_output out;
    wick_strip_facing facing;

    bool flows;           // Ribbons still grow from their sources.
    uint32_t next_strand; // Counted from this, strands rise with the time at which they began.
    wick_life parent;     // The first that may still have a ribbon to come. Its block is NULL after the last.
    wick_frame parent_frame;
    wick_vec3 offset; // From a source to its ribbon's head, in the stage.
} loom;

// NULL if the layer emits from the emitter.
static const wick_particles *parents_of(const wick_particles *layer)
{
    int parent = layer->base.description->parent;
    return parent < 0 ? NULL : (const wick_particles *)layer->base.stage->layers[parent];
}

static size_t scratch_places(const wick_particles *layer)
{
    return WICK_ROUND_UP(wick_storage_capacity(&layer->storage) + WICK_MAX_LANES, WICK_MAX_LANES);
}

size_t wick_ribbons_measure(const wick_particles *layer, size_t *scratch_bytes)
{
    size_t each = sizeof(member) + sizeof(address) + 2 * sizeof(wick_keyed) + 4 * sizeof(float) + 4 * sizeof(uint16_t);
    *scratch_bytes = WICK_MAX(*scratch_bytes, scratch_places(layer) * each);
    const wick_particles *parents = parents_of(layer);
    size_t most = wick_storage_capacity(&layer->storage),
           heads = parents ? wick_storage_capacity(&parents->storage) : 1;
    return most + WICK_MIN(most, heads);
}

static bool still_flows(const wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_stage *stage = layer->base.stage;
    return (settings->rate.high > 0 || settings->rate_over_distance > 0) && stage->now < layer->tuning.end &&
           (stage->emitting || parents_of(layer));
}

wick_box wick_ribbon_head_bounds(const wick_particles *layer)
{
    if (!still_flows(layer)) {
        return WICK_EMPTY_BOX;
    }
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_particles *parents = parents_of(layer);
    wick_frame emitter = wick_emitter_frame(layer->base.stage, layer->base.stage->now);
    wick_box box = parents ? wick_particles_bounds(&parents->base) : (wick_box){emitter.position, emitter.position};
    wick_vec3 offset = wick_frame_vector(&emitter, layer->base.description->position);
    float reach = 0.7072f * settings->largest_size;
    return (wick_box){wick_vec3_add(box.low, wick_vec3_step(offset, (wick_vec3){1, 1, 1}, -reach)),
                      wick_vec3_add(box.high, wick_vec3_step(offset, (wick_vec3){1, 1, 1}, reach))};
}

static member member_at(const wick_sprite_output *sprites, size_t index, float age, float left)
{
    member made = {sprites->x[index], sprites->y[index], sprites->z[index], sprites->size[index], {0}, age, left};
    memcpy(made.color, sprites->color + 4 * index, sizeof made.color);
    return made;
}

// Lists the live particles as the kernels do, each keyed by its strand.
static void list_members(const loom *self, wick_keyed *items)
{
    const wick_particles *layer = self->layer;
    float lead = self->packing->instant.lead;
    uint32_t count = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        const float *ages = wick_column_of(&layer->storage.layout, block, WICK_COLUMN_AGE);
        const uint32_t *strands = (const uint32_t *)wick_column_of(&layer->storage.layout, block, WICK_COLUMN_STRAND);
        for (int i = 0; i < block->count; i++) {
            float left = wick_ticks_left(layer, block, i, lead);
            if (left > 0) {
                self->members[count] = member_at(&self->sprites, count, ages[i] - lead, left);
                self->addresses[count] = (address){block, i};
                items[count] = (wick_keyed){wick_vu_load(strands + i) - self->next_strand, count};
                count++;
            }
        }
    }
}

// Parents and strands are both in order of id, so one walk through the parents serves all the strands.
static bool find_parent(loom *self, uint32_t key)
{
    wick_life *parent = &self->parent;
    for (; parent->block; parent->block = parent->block->next, parent->index = 0) {
        for (; parent->index < parent->block->count; parent->index++) {
            uint32_t own = wick_life_bits(parent, WICK_COLUMN_ID) - self->next_strand;
            if (own >= key) {
                return own == key &&
                       wick_ticks_left(parent->layer, parent->block, parent->index, self->packing->instant.lead) > 0;
            }
        }
    }
    return false;
}

// Where the strand's next particle would be born now, in the host's space. False if there will be none.
static bool find_head(loom *self, uint32_t key, wick_vec3 *head)
{
    const wick_stage *stage = self->layer->base.stage;
    if (!self->flows || (self->parent.layer ? !find_parent(self, key) : key != UINT32_MAX)) {
        return false;
    }
    wick_vec3 source = self->parent.layer ? wick_life_source(&self->parent, stage->now).position : (wick_vec3){0};
    source = wick_vec3_add(wick_frame_point(&self->parent_frame, source), self->offset);
    const wick_placement *placement = self->packing->placement;
    *head = wick_vec3_add(placement->origin, wick_axes_to_host(placement->axes, source, placement->scale));
    return true;
}

// A head looks as the newest particle did at its birth. It is made in the spare place after the live particles.
static member make_head(const loom *self, const address *newest, wick_vec3 place)
{
    wick_packing at_birth = *self->packing;
    at_birth.instant.lead = wick_column_of(&self->layer->storage.layout, newest->block, WICK_COLUMN_AGE)[newest->index];
    wick_sprite_kernels_of(self->layer)
        ->pack(self->layer, newest->block, newest->index, newest->index + 1, &at_birth, &self->sprites, self->count);
    member head = member_at(&self->sprites, self->count, 0, 0);
    head.x = place.x;
    head.y = place.y;
    head.z = place.z;
    return head;
}

// For now `along` holds the age.
WICK_INLINE void put_point(const wick_sprite_output *out, size_t at, const member *point)
{
    out->x[at] = point->x;
    out->y[at] = point->y;
    out->z[at] = point->z;
    out->size[at] = point->size;
    out->along[at] = point->age;
    memcpy(out->color + 4 * at, point->color, sizeof point->color);
}

// From ages to shares of the way from tail to head. The points of a single burst are spaced evenly.
static void spread_texture(float *along, size_t count)
{
    float oldest = along[0], span = oldest - along[count - 1], step = 1 / (span > 1e-6f ? span : (float)(count - 1));
    along[0] = 0;
    for (size_t i = 1; i < count; i++) {
        float share = (span > 1e-6f ? oldest - along[i] : (float)i) * step, least = along[i - 1] + LEAST_ADVANCE;
        along[i] = WICK_MAX(share, least);
    }
}

// Writes one strand from place `at` on, and returns the place after it. `remaining` counts the later strands' items
// too.
static size_t write_strand(loom *self, const wick_keyed *items, size_t count, size_t remaining, size_t at)
{
    wick_vec3 head;
    bool attached = find_head(self, items->key, &head);
    if (count == 1 && !attached) {
        return at;
    }
    const wick_sprite_output out = self->out;
    for (size_t i = 0; i < count; i++) {
        WICK_PREFETCH(&self->members[items[WICK_MIN(i + FETCH_AHEAD, remaining - 1)].index]);
        put_point(&out, at + i, &self->members[items[i].index]);
    }
    if (attached) {
        member point = make_head(self, &self->addresses[items[count - 1].index], head);
        put_point(&out, at + count++, &point);
    }
    wick_strip_widen(&self->out, at, count, &self->facing);

    // The tail slides along its last segment, and reaches the next point just as the oldest particle dies.
    float left = self->members[items->index].left;
    float gap = self->out.along[at] - self->out.along[at + 1];
    if (left < gap) {
        wick_strip_slide(&self->out, at, 1 - left / gap);
    }
    spread_texture(self->out.along + at, count);
    return at + count;
}

static wick_strip_facing facing_of(const wick_particles *layer, const wick_look *look,
                                   const wick_projection *projection)
{
    switch (wick_particles_settings(layer)->facing) {
    case WICK_FACING_UPRIGHT:
        return (wick_strip_facing){.fallback = look->up};
    case WICK_FACING_FIXED:
        return (wick_strip_facing){{0, wick_vec3_cross(look->up, look->right)}, look->right};
    default:
        return (wick_strip_facing){wick_projection_sight(projection), projection->right};
    }
}

size_t wick_ribbons_write(const wick_particles *layer, const wick_packing *packing, const wick_look *look,
                          wick_builder *builder)
{
    // The column is missing only if there was no memory for it.
    if (!wick_particles_have(layer, WICK_COLUMN_STRAND)) {
        return 0;
    }
    const wick_stage *stage = layer->base.stage;
    const wick_particles *parents = parents_of(layer);
    wick_frame emitter = wick_emitter_frame(stage, stage->now);
    size_t places = scratch_places(layer);
    member *members = builder->scratch.data;
    address *addresses = (address *)(members + places);
    wick_keyed *items = (wick_keyed *)(addresses + places);
    float *floats = (float *)(items + 2 * places);
    loom self = {
        .layer = layer,
        .packing = packing,
        .sprites = {.x = floats,
                    .y = floats + places,
                    .z = floats + 2 * places,
                    .size = floats + 3 * places,
                    .color = (uint16_t *)(floats + 4 * places)},
        .members = members,
        .addresses = addresses,
        .out = wick_builder_output(builder, look->streams),
        .facing = facing_of(layer, look, &builder->list.projection),
        .flows = still_flows(layer),
        .next_strand = parents ? (uint32_t)parents->emission.id : wick_emitter_strand(layer) + 1,
        .parent = {.layer = parents, .block = parents ? parents->storage.first : NULL},
        .parent_frame = parents ? wick_layer_to_stage(&parents->base, stage->now) : emitter,
        .offset = wick_frame_vector(&emitter, layer->base.description->position),
    };
    self.count = wick_particles_pack(layer, packing, &self.sprites);
    list_members(&self, items);
    const wick_keyed *sorted = wick_radix_sort(items, self.count);
    size_t written = 0;
    for (size_t first = 0, end = 0; first < self.count; first = end) {
        while (end < self.count && sorted[end].key == sorted[first].key) {
            end++;
        }
        written = write_strand(&self, sorted + first, end - first, self.count - first, written);
    }
    return written;
}
