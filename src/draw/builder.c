#include "draw/builder.h"

#include <string.h>

#include "base/compiler.h"
#include "base/sort.h"
#include "base/vec3.h"
#include "draw/builder_solids.h"
#include "draw/encoded.h"
#include "draw/ordering.h"
#include "draw/palette.h"
#include "draw/texture.h"

// How many 32-bit words a sprite takes in each stream.
static const size_t stream_words[WICK_STREAM_COUNT] = {4, 2, 1, 3, 4, 1, 4, 1};

#define RECENT_BATCHES 6

// A grid's room starts with this. Its stencils, its overlays and its cells follow.
typedef struct kept_grid {
    wick_grid grid;
    wick_stencil **stencils; // One for each overlay.
    wick_stencil *lender;    // NULL, or what holds the cells.
    uint8_t colors[256][4];
} kept_grid;

static void release_grid(const kept_grid *kept)
{
    wick_stencil_release(kept->lender);
    for (int i = 0; i < kept->grid.overlay_count; i++) {
        wick_stencil_release(kept->stencils[i]);
    }
}

// Counting references is slow, and copies of an effect take turns with a few textures. So a batch holds on to its own
// only if none of the last few has it.
static bool holds_texture(const wick_batch *batches, size_t index)
{
    for (size_t i = index; i > 0 && index - i < RECENT_BATCHES; i--) {
        if (batches[i - 1].texture == batches[index].texture) {
            return false;
        }
    }
    return true;
}

void wick_builder_clear(wick_builder *builder)
{
    for (size_t i = 0; i < builder->list.batch_count; i++) {
        const wick_batch *batch = &builder->list.batches[i];
        if (holds_texture(builder->list.batches, i)) {
            wick_texture_release((wick_texture *)batch->texture);
        }
        if (batch->flame) {
            wick_palette_release((wick_palette *)batch->flame->palette);
        }
        if (batch->volume) {
            wick_palette_release((wick_palette *)batch->volume->palette);
        }
        if (batch->grid) {
            release_grid((const kept_grid *)batch->grid);
        }
    }
    wick_builder_release_solids(builder);
    builder->list = (wick_draw_list){0};
    builder->gathered_count = builder->flame_count = builder->sorted_count = 0;
    builder->grid_bytes = builder->job_bytes = 0;
    memset(builder->used, 0, sizeof builder->used);
}

void wick_builder_destroy(wick_builder *builder, const wick_allocator *allocator)
{
    wick_builder_clear(builder);
    wick_buffer *buffers[] = {&builder->batches,  &builder->flames,  &builder->grids,
                              &builder->lights,   &builder->scratch, &builder->sorted,
                              &builder->gathered, &builder->solids,  &builder->job_room};
    for (size_t i = 0; i < WICK_COUNT_OF(buffers); i++) {
        wick_buffer_release(buffers[i], allocator);
    }
    for (int stream = 0; stream < WICK_STREAM_COUNT; stream++) {
        wick_buffer_release(&builder->streams[stream], allocator);
    }
}

static bool reserve_stream(wick_buffer *buffer, size_t sprites, size_t size, const wick_allocator *allocator)
{
    size_t capacity = buffer->bytes / size;
    if (sprites == 0 || sprites + WICK_BATCH_PADDING <= capacity) {
        return true;
    }
    // An odd number of cache lines in each array keeps a stream's arrays out of each other's cache sets.
    capacity = WICK_ROUND_UP(WICK_MAX(sprites, capacity + capacity / 8), 32) + WICK_BATCH_PADDING;
    // It is not cleared, so that its pages are touched as the sprites grow, and not all in one frame.
    return wick_buffer_renew(buffer, capacity, size, allocator);
}

bool wick_builder_reserve(wick_builder *builder, const wick_draw_needs *needs, const wick_allocator *allocator)
{
    for (int stream = 0; stream < WICK_STREAM_COUNT; stream++) {
        if (!reserve_stream(&builder->streams[stream], needs->sprites[stream], 4 * stream_words[stream], allocator)) {
            return false;
        }
    }
    size_t scratch_bytes = WICK_MAX(needs->scratch_bytes, wick_sorting_bytes(needs->sorted));
    scratch_bytes = WICK_MAX(scratch_bytes, 2 * needs->solids * sizeof(wick_sort_item));
    return wick_buffer_make_room(&builder->scratch, scratch_bytes, 1, allocator) &&
           wick_buffer_reserve(&builder->gathered, needs->solids, sizeof(wick_solid), allocator) &&
           wick_buffer_reserve(&builder->solids, needs->solids, sizeof(wick_solid), allocator) &&
           wick_buffer_reserve(&builder->sorted, needs->sorted > 0 ? needs->batches : 0, sizeof(size_t), allocator) &&
           wick_buffer_reserve(&builder->lights, needs->lights, sizeof(wick_light), allocator) &&
           wick_buffer_reserve(&builder->batches, needs->batches, sizeof(wick_batch), allocator) &&
           wick_buffer_reserve(&builder->flames, needs->flames, sizeof(wick_flame), allocator) &&
           wick_buffer_make_room(&builder->job_room, needs->job_bytes, 1, allocator) &&
           wick_buffer_renew(&builder->grids, needs->grid_bytes, 1, allocator);
}

WICK_INLINE float *array(const wick_builder *builder, unsigned streams, wick_stream stream, size_t index)
{
    if (!(streams >> stream & 1U)) {
        return NULL;
    }
    size_t capacity = builder->streams[stream].bytes / (4 * stream_words[stream]);
    return (float *)builder->streams[stream].data + index * capacity + builder->used[stream];
}

WICK_INLINE wick_sprite_output output_for(const wick_builder *builder, unsigned streams)
{
    uint16_t *colors = builder->streams[WICK_STREAM_COLOR].data;
    return (wick_sprite_output){
        .x = array(builder, streams, WICK_STREAM_PLACE, 0),
        .y = array(builder, streams, WICK_STREAM_PLACE, 1),
        .z = array(builder, streams, WICK_STREAM_PLACE, 2),
        .size = array(builder, streams, WICK_STREAM_PLACE, 3),
        .color = streams >> WICK_STREAM_COLOR & 1U ? colors + 4 * builder->used[WICK_STREAM_COLOR] : NULL,
        .rotation = array(builder, streams, WICK_STREAM_ROTATION, 0),
        .stretch_x = array(builder, streams, WICK_STREAM_STRETCH, 0),
        .stretch_y = array(builder, streams, WICK_STREAM_STRETCH, 1),
        .stretch_z = array(builder, streams, WICK_STREAM_STRETCH, 2),
        .heat = array(builder, streams, WICK_STREAM_FLAME, 0),
        .age = array(builder, streams, WICK_STREAM_FLAME, 1),
        .source_x = array(builder, streams, WICK_STREAM_FLAME, 2),
        .source_z = array(builder, streams, WICK_STREAM_FLAME, 3),
        .frame = array(builder, streams, WICK_STREAM_FRAME, 0),
        .height = array(builder, streams, WICK_STREAM_HEIGHT, 0),
        .side_x = array(builder, streams, WICK_STREAM_RIBBON, 0),
        .side_y = array(builder, streams, WICK_STREAM_RIBBON, 1),
        .side_z = array(builder, streams, WICK_STREAM_RIBBON, 2),
        .along = array(builder, streams, WICK_STREAM_RIBBON, 3),
    };
}

wick_sprite_output wick_builder_output(const wick_builder *builder, unsigned streams)
{
    return streams == WICK_PLAIN_STREAMS ? output_for(builder, WICK_PLAIN_STREAMS) : output_for(builder, streams);
}

static bool continues_last_batch(const wick_builder *builder, const wick_look *look, const wick_placement *placement)
{
    if (builder->list.batch_count == 0 || look->streams != builder->last_streams ||
        look->sorted != builder->last_sorted) {
        return false;
    }
    const wick_batch *last = &builder->list.batches[builder->list.batch_count - 1];
    return last->color && last->order == placement->order && last->user == placement->user &&
           last->blend == look->blend && last->oriented == look->oriented &&
           (!look->oriented || (wick_vec3_equal(last->right, look->right) && wick_vec3_equal(last->up, look->up))) &&
           (last->texture == look->texture ||
            wick_texture_identity(last->texture) == wick_texture_identity(look->texture));
}

static WICK_NOINLINE void begin_batch(wick_builder *builder, const wick_look *look, const wick_placement *placement)
{
    wick_flame *kept = NULL;
    if (look->flame) {
        kept = (wick_flame *)builder->flames.data + builder->flame_count++;
        *kept = *look->flame;
        wick_palette_retain((wick_palette *)kept->palette);
    }
    if (look->sorted) {
        ((size_t *)builder->sorted.data)[builder->sorted_count++] = builder->list.batch_count;
    }
    wick_sprite_output at = wick_builder_output(builder, look->streams);
    wick_batch *batches = builder->batches.data;
    batches[builder->list.batch_count++] = (wick_batch){
        .type = kept       ? WICK_BATCH_FLAME
                : at.along ? WICK_BATCH_RIBBON
                           : WICK_BATCH_SPRITES,
        .order = placement->order,
        .user = placement->user,
        .texture = look->texture,
        .blend = look->blend,
        .oriented = look->oriented,
        .right = look->right,
        .up = look->up,
        .x = at.x,
        .y = at.y,
        .z = at.z,
        .size = at.along ? NULL : at.size,
        .height = at.height,
        .color = at.color,
        .rotation = at.rotation,
        .stretch_x = at.stretch_x,
        .stretch_y = at.stretch_y,
        .stretch_z = at.stretch_z,
        .frame = at.frame,
        .side_x = at.side_x,
        .side_y = at.side_y,
        .side_z = at.side_z,
        .along = at.along,
        .heat = at.heat,
        .age = at.age,
        .source_x = at.source_x,
        .source_z = at.source_z,
        .flame = kept,
    };
    builder->list.batches = batches;
    if (holds_texture(batches, builder->list.batch_count - 1)) {
        wick_texture_retain(look->texture);
    }
    builder->last_streams = look->streams;
    builder->last_sorted = look->sorted;
}

// Renderers clip sRGB values between batches, so what covers does not join what only adds, unless depth mixes them.
static WICK_NOINLINE bool begins_to_cover(wick_builder *builder, const wick_look *look, size_t count)
{
    const bool covered = builder->last_covers;
    builder->last_covers = wick_colors_cover(wick_builder_output(builder, WICK_PLAIN_STREAMS).color, count);
    return builder->last_covers && !covered && !look->sorted;
}

void wick_builder_add(wick_builder *builder, const wick_look *look, size_t count, const wick_placement *placement)
{
    if (count == 0) {
        return;
    }
    if ((placement->encoded && look->streams >> WICK_STREAM_COLOR & 1U && begins_to_cover(builder, look, count)) ||
        !continues_last_batch(builder, look, placement)) {
        begin_batch(builder, look, placement);
    }
    ((wick_batch *)builder->batches.data)[builder->list.batch_count - 1].count += count;
    builder->list.sprite_count += count;
    wick_add_to_streams(builder->used, look->streams, count);
}

void wick_builder_finish(wick_builder *builder)
{
    for (wick_stream stream = 0; stream < WICK_STREAM_COUNT; stream++) {
        for (size_t i = 0; builder->used[stream] > 0 && i < stream_words[stream]; i++) {
            // Colors are one array, of two words a sprite.
            float *end = stream == WICK_STREAM_COLOR ? (float *)builder->streams[stream].data +
                                                           2 * builder->used[stream] + i * WICK_BATCH_PADDING
                                                     : array(builder, 1U << stream, stream, i);
            memset(end, 0, WICK_BATCH_PADDING * sizeof *end);
        }
    }
}

void *wick_builder_job_room(wick_builder *builder, size_t bytes)
{
    builder->job_bytes += bytes;
    return (char *)builder->job_room.data + builder->job_bytes - bytes;
}

static size_t bytes_before_cells(int overlay_count)
{
    size_t overlays = (size_t)overlay_count * (sizeof(wick_stencil *) + sizeof(wick_overlay));
    return WICK_ROUND_UP(sizeof(kept_grid) + overlays, WICK_ALIGNMENT);
}

size_t wick_builder_grid_bytes(int row_bytes, int height, int overlay_count)
{
    return bytes_before_cells(overlay_count) + WICK_ROUND_UP((size_t)row_bytes, WICK_ALIGNMENT) * (size_t)height;
}

wick_grid *wick_builder_add_grid(wick_builder *builder, const wick_grid *grid, int overlay_room,
                                 const wick_placement *placement)
{
    int row_bytes = grid->colors ? grid->width : 4 * grid->width;
    kept_grid *kept = (kept_grid *)((uint8_t *)builder->grids.data + builder->grid_bytes);
    builder->grid_bytes += wick_builder_grid_bytes(row_bytes, grid->height, overlay_room);

    kept->grid = *grid;
    kept->lender = NULL;
    kept->stencils = (wick_stencil **)(kept + 1);
    kept->grid.overlays = (wick_overlay *)(kept->stencils + overlay_room);
    kept->grid.overlay_count = 0;
    kept->grid.cells = (uint8_t *)kept + bytes_before_cells(overlay_room);
    kept->grid.pitch = WICK_ROUND_UP((ptrdiff_t)row_bytes, WICK_ALIGNMENT);
    if (grid->colors) {
        kept->grid.colors = memcpy(kept->colors, grid->colors, sizeof kept->colors);
    }

    wick_batch *batches = builder->batches.data;
    batches[builder->list.batch_count++] =
        (wick_batch){.type = WICK_BATCH_GRID, .order = placement->order, .user = placement->user, .grid = &kept->grid};
    builder->list.batches = batches;
    return &kept->grid;
}

void wick_builder_borrow_cells(wick_grid *grid, wick_stencil *owner, const uint8_t *cells)
{
    ((kept_grid *)grid)->lender = wick_stencil_retain(owner);
    grid->cells = cells;
    grid->pitch = owner->pitch;
}

void wick_builder_add_overlay(wick_grid *grid, wick_stencil *stencil, int left, int top, uint32_t color)
{
    ((kept_grid *)grid)->stencils[grid->overlay_count] = wick_stencil_retain(stencil);
    ((wick_overlay *)grid->overlays)[grid->overlay_count++] = (wick_overlay){
        .coverage = stencil->levels,
        .pitch = stencil->pitch,
        .left = left,
        .top = top,
        .width = stencil->width,
        .height = stencil->height,
        .color = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color},
    };
}

#define VOLUME_HEAD_BYTES WICK_ROUND_UP(sizeof(wick_volume), WICK_ALIGNMENT)

size_t wick_builder_volume_bytes(size_t cell_count)
{
    return VOLUME_HEAD_BYTES + WICK_ROUND_UP((cell_count + WICK_MAX_LANES) * 4 * sizeof(uint16_t), WICK_ALIGNMENT);
}

uint16_t *wick_builder_add_volume(wick_builder *builder, const wick_volume *volume, const wick_placement *placement)
{
    const size_t cell_count = (size_t)volume->width * (size_t)volume->height * (size_t)volume->depth;
    wick_volume *kept = (wick_volume *)((uint8_t *)builder->grids.data + builder->grid_bytes);
    uint16_t *cells = (uint16_t *)((uint8_t *)kept + VOLUME_HEAD_BYTES);
    builder->grid_bytes += wick_builder_volume_bytes(cell_count);

    *kept = *volume;
    kept->cells = cells;
    memset(cells + 4 * cell_count, 0, 4 * sizeof *cells);
    wick_palette_retain((wick_palette *)kept->palette);

    wick_batch *batches = builder->batches.data;
    batches[builder->list.batch_count++] =
        (wick_batch){.type = WICK_BATCH_VOLUME, .order = placement->order, .user = placement->user, .volume = kept};
    builder->list.batches = batches;
    return cells;
}
