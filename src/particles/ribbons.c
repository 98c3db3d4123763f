#include "particles/ribbons.h"

#include <string.h>

#include "layer/frames.h"
#include "particles/happenings.h"
#include "particles/strands.h"

// One layer's ribbons, being written. The arrays are in the builder's scratch.
typedef struct loom {
    const wick_particles *layer;
    const wick_packing *packing;
    wick_members members; // The heads' points follow theirs.
    uint32_t *order, *starts;
    uint32_t *tallies;    // For each key: how many members have it, and then where they start in the order.
    uint32_t *heads;      // The place of each in the order.
    uint32_t *true_keys;  // NULL, or what each key was before the gaps between them were closed.
    const float **blocks; // The data of each.
    wick_block *nursery;  // Copies of the particles that the heads are modeled on.
    float *room;
    size_t room_stride, strand_count, head_count;

    bool flows;       // Ribbons still grow from their sources.
    wick_life parent; // The first that may still have a ribbon to come. Its block is NULL after the last.
    wick_instant parent_instant;
    wick_frame parent_frame;
    wick_vec3 offset; // From a source to its ribbon's head, in the stage.
} loom;

// NULL if the layer emits from the emitter.
static const wick_particles *parents_of(const wick_particles *layer)
{
    int parent = layer->base.description->parent;
    return parent < 0 ? NULL : (const wick_particles *)layer->base.stage->layers[parent];
}

static size_t most_points(const wick_particles *layer)
{
    const wick_particles *parents = parents_of(layer);
    size_t most = wick_storage_capacity(&layer->storage),
           heads = parents ? wick_storage_capacity(&parents->storage) : 1;
    return most + WICK_MIN(most, heads);
}

static void *take(char *scratch, size_t *used, size_t count, size_t size)
{
    size_t start = *used;
    *used += WICK_ROUND_UP(count * size, WICK_ALIGNMENT);
    return scratch ? scratch + start : NULL;
}

// Returns how many bytes the arrays take. `scratch` may be NULL.
static size_t lay_out(loom *self, const wick_particles *layer, char *scratch)
{
    const wick_storage *storage = &layer->storage;
    size_t members = wick_storage_capacity(storage) + WICK_MAX_LANES, used = 0;
    // An odd number of cache lines keeps the rows out of each other's cache sets.
    size_t points = self->room_stride = WICK_ROUND_UP(most_points(layer), 32) + 3 * WICK_MAX_LANES;
    size_t block_floats = (size_t)storage->layout.stride * (size_t)storage->layout.column_count;
    self->members.points = take(scratch, &used, points, sizeof(wick_strip_point));
    self->members.keys = take(scratch, &used, members, sizeof(uint32_t));
    self->members.slots = take(scratch, &used, members, sizeof(uint32_t));
    self->order = take(scratch, &used, points, sizeof(uint32_t));
    self->starts = take(scratch, &used, members, sizeof(uint32_t));
    self->tallies = take(scratch, &used, members, sizeof(uint32_t));
    self->heads = take(scratch, &used, points - members + WICK_MAX_LANES, sizeof(uint32_t));
    self->blocks = take(scratch, &used, storage->claimed_count, sizeof(const float *));
    self->nursery = take(scratch, &used, 1, sizeof(wick_block) + block_floats * sizeof(float));
    self->room = take(scratch, &used, points, WICK_STRIP_ROOM * sizeof(float));
    return used;
}

size_t wick_ribbons_measure(const wick_particles *layer, size_t *scratch_bytes)
{
    loom unused;
    size_t bytes = lay_out(&unused, layer, NULL);
    *scratch_bytes = WICK_MAX(*scratch_bytes, bytes);
    return most_points(layer);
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

// Renumbers keys that lie too far apart to be counted in a table.
static void close_gaps(loom *self)
{
    wick_members *members = &self->members;
    uint32_t *order = self->order, *true_keys = self->true_keys = (uint32_t *)self->room, rank = 0;
    wick_radix_sort(members->keys, members->count, members->span, order, true_keys);
    true_keys[0] = members->span.least;
    for (size_t i = 0; i < members->count; i++) {
        uint32_t key = members->keys[order[i]];
        rank += key != true_keys[rank];
        true_keys[rank] = key;
        members->keys[order[i]] = rank;
    }
    members->span = (wick_key_span){0, rank};
}

// Parents and strands are both in order of id, so one walk through the parents serves all the strands.
static bool find_parent(loom *self, uint32_t key)
{
    wick_life *parent = &self->parent;
    for (; parent->block; parent->block = parent->block->next, parent->index = 0) {
        for (; parent->index < parent->block->count; parent->index++) {
            uint32_t own = wick_life_bits(parent, WICK_COLUMN_ID) - self->members.next_strand;
            if (own >= key) {
                return own == key &&
                       wick_ticks_left(parent->layer, parent->block, parent->index, self->packing->instant.lead) > 0;
            }
        }
    }
    return false;
}

// Adds a point where the strand's next particle would be born now. False if there will be none.
static bool add_head(loom *self, uint32_t key, uint32_t at)
{
    if (!self->flows || (self->parent.layer ? !find_parent(self, key) : key != UINT32_MAX)) {
        return false;
    }
    wick_vec3 source = self->parent.layer ? wick_life_position(&self->parent, &self->parent_instant) : (wick_vec3){0};
    source = wick_vec3_add(wick_frame_point(&self->parent_frame, source), self->offset);
    const wick_placement *placement = self->packing->placement;
    wick_vec3 head = wick_vec3_add(placement->origin, wick_axes_to_host(placement->axes, source, placement->scale));
    size_t index = self->members.count + self->head_count;
    self->members.points[index] = (wick_strip_point){.x = head.x, .y = head.y, .z = head.z};
    self->order[at] = (uint32_t)index * WICK_POINT_WORDS;
    self->heads[self->head_count++] = at;
    return true;
}

// Sorts the members by strand, with a head after each strand that has one. A lone point is left out.
static void put_in_order(loom *self)
{
    const wick_members *members = &self->members;
    if (members->span.most - members->span.least >= wick_storage_capacity(&self->layer->storage)) {
        close_gaps(self);
    }
    const uint32_t *keys = members->keys, least = members->span.least, range = members->span.most - least + 1;
    const size_t count = members->count;
    uint32_t *tallies = self->tallies, *order = self->order, at = 0, nowhere = (uint32_t)self->room_stride - 1;
    uint32_t *ranks = (uint32_t *)self->room + self->room_stride; // Each one's place in its strand.
    memset(tallies, 0, range * sizeof *tallies);
    for (size_t i = 0; i < count; i++) {
        ranks[i] = tallies[keys[i] - least]++;
    }
    for (uint32_t key = 0; key < range; key++) {
        uint32_t length = tallies[key];
        length += length > 0 && add_head(self, self->true_keys ? self->true_keys[key] : least + key, at + length);
        tallies[key] = length > 1 ? at : nowhere;
        self->starts[self->strand_count] = at;
        self->strand_count += length > 1;
        at += length > 1 ? length : 0;
    }
    self->starts[self->strand_count] = at;
    for (size_t i = 0; i < count; i++) {
        order[tallies[keys[i] - least] + ranks[i]] = (uint32_t)i * WICK_POINT_WORDS;
    }
    memset(order + at, 0, WICK_MAX_LANES * sizeof *order);
}

// A head looks as the newest particle of its strand did at its birth.
static void dress_heads(const loom *self, size_t first, int count)
{
    const wick_layout *layout = &self->layer->storage.layout;
    const float *models[WICK_STRAND_CHUNK];
    for (int i = 0; i < count; i++) {
        uint32_t slot = self->members.slots[self->order[self->heads[first + (size_t)i] - 1] / WICK_POINT_WORDS];
        models[i] = self->blocks[slot / (uint32_t)layout->stride] + slot % (uint32_t)layout->stride;
    }
    wick_block *nursery = self->nursery;
    *nursery = (wick_block){.count = count};
    for (ptrdiff_t column = 0; column < layout->column_count; column++) {
        float *to = nursery->data + column * layout->stride;
        for (int i = 0; i < count; i++) {
            memcpy(to + i, models[i] + column * layout->stride, sizeof *to);
        }
        memset(to + count, 0, WICK_MAX_LANES * sizeof *to);
    }
    memset(wick_column_of(layout, nursery, WICK_COLUMN_AGE), 0, (size_t)count * sizeof(float));

    wick_packing at_birth = *self->packing;
    at_birth.instant.lead = 0;
    wick_strand_sprites sprites;
    wick_sprite_output output = wick_strand_output(&sprites);
    wick_sprite_kernels_of(self->layer)->pack(self->layer, nursery, 0, count, &at_birth, &output, 0);
    wick_strip_point *heads = self->members.points + self->members.count + first;
    for (ptrdiff_t i = 0; i < count; i++) {
        heads[i].size = output.size[i];
        memcpy(heads[i].color, output.color + 4 * i, sizeof heads[i].color);
    }
}

static void dress_all_heads(const loom *self)
{
    const wick_storage *storage = &self->layer->storage;
    const float **data = self->blocks;
    for (const wick_block *block = storage->first; block; block = block->next) {
        *data++ = block->data;
    }
    size_t most = (size_t)WICK_MIN(storage->layout.capacity, WICK_STRAND_CHUNK);
    for (size_t first = 0; first < self->head_count; first += most) {
        dress_heads(self, first, (int)WICK_MIN(self->head_count - first, most));
    }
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
    loom self = {
        .layer = layer,
        .packing = packing,
        .members.next_strand = parents ? (uint32_t)parents->emission.id : wick_emitter_strand(layer) + 1,
        .flows = still_flows(layer),
        .parent = {.layer = parents, .block = parents ? parents->storage.first : NULL},
        .parent_instant = parents ? wick_instant_before(parents, wick_stage_lead(stage)) : packing->instant,
        .parent_frame = parents ? wick_layer_to_stage(&parents->base, stage->now) : emitter,
        .offset = wick_frame_vector(&emitter, layer->base.description->position),
    };
    lay_out(&self, layer, builder->scratch.data);
    wick_strand_kernels_for(stage->services->isa)->list(layer, packing, &self.members);
    if (self.members.count == 0) {
        return 0;
    }
    put_in_order(&self);
    dress_all_heads(&self);
    wick_strips strips = {.points = self.members.points,
                          .order = self.order,
                          .starts = self.starts,
                          .count = self.strand_count,
                          .facing = facing_of(layer, look, &builder->list.projection),
                          .room = self.room,
                          .room_stride = self.room_stride};
    wick_sprite_output output = wick_builder_output(builder, look->streams);
    wick_strip_kernels_for(stage->services->isa)->write(&strips, &output);
    return self.starts[self.strand_count];
}
