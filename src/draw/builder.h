// Filling a draw list. Room is reserved first, for the whole frame, so that adding to it cannot fail.
#ifndef WICK_DRAW_BUILDER_H
#define WICK_DRAW_BUILDER_H

#include <wick/draw.h>

#include "base/memory.h"
#include "draw/axes.h"
#include "draw/stencil.h"

// The arrays of a batch that come and go together.
typedef enum wick_stream {
    WICK_STREAM_PLACE,
    WICK_STREAM_COLOR,
    WICK_STREAM_ROTATION,
    WICK_STREAM_STRETCH,
    WICK_STREAM_FLAME,
    WICK_STREAM_FRAME,
    WICK_STREAM_RIBBON,
    WICK_STREAM_HEIGHT,
    WICK_STREAM_COUNT,
} wick_stream;

// Most layers need only these. With thousands of small instances, a path of their own is worth having.
#define WICK_PLAIN_STREAMS (1U << WICK_STREAM_PLACE | 1U << WICK_STREAM_COLOR)

// The most that a frame will hold.
typedef struct wick_draw_needs {
    size_t sprites[WICK_STREAM_COUNT];
    size_t batches, flames, lights, solids;
    size_t sorted;              // Sprites that are sorted by depth.
    size_t scratch_bytes;       // The most that one layer needs while it is drawn.
    size_t grid_bytes;          // The sum of wick_builder_grid_bytes and wick_builder_volume_bytes.
    size_t job_bytes, job_cost; // Of work that can wait for the builder's jobs.
    bool depth_order;           // Something hides what is behind it.
    bool has_jobs;              // Given, not measured: whether the builder can be given jobs.
} wick_draw_needs;

// Where the next sprite goes. The arrays of streams that were not asked for are NULL.
typedef struct wick_sprite_output {
    float *x, *y, *z, *size;
    uint16_t *color;
    float *rotation;
    float *stretch_x, *stretch_y, *stretch_z;
    float *heat, *age, *source_x, *source_z;
    float *frame;
    float *height;
    float *side_x, *side_y, *side_z, *along;
} wick_sprite_output;

// How one instance enters the list.
typedef struct wick_placement {
    wick_axes axes;
    float scale;      // The host's units in one of the effect's.
    wick_vec3 origin; // In the host's space.
    int32_t order;
    uint64_t user;
    const wick_light *lights; // Its own, whether they are seen or not.
    size_t light_count;
    bool encoded; // The list blends sRGB values.
} wick_placement;

// What all the sprites of a batch have in common.
typedef struct wick_look {
    unsigned streams; // A bit for each wick_stream.
    wick_batch_blend blend;
    bool sorted, oriented;
    wick_texture *texture;
    const wick_flame *flame; // May be NULL.
    wick_vec3 right, up;     // Only if `oriented`.
} wick_look;

// All zeros is an empty builder.
typedef struct wick_builder {
    wick_draw_list list;
    wick_tasks tasks;
    struct wick_jobs *jobs; // NULL if no threads help with this frame. They are done before the batches are sorted.
    wick_buffer job_room;
    wick_buffer batches, flames, grids, lights, scratch, streams[WICK_STREAM_COUNT];
    wick_buffer sorted;           // The indices of the batches that wait to be sorted by depth.
    wick_buffer gathered, solids; // The solids as they come, and as they are listed.
    size_t gathered_count, flame_count, sorted_count, grid_bytes, job_bytes, used[WICK_STREAM_COUNT];
    unsigned last_streams;
    bool last_sorted, last_covers;
} wick_builder;

static inline void wick_add_to_streams(size_t totals[WICK_STREAM_COUNT], unsigned streams, size_t count)
{
    if (streams == WICK_PLAIN_STREAMS) {
        totals[WICK_STREAM_PLACE] += count;
        totals[WICK_STREAM_COLOR] += count;
        return;
    }
    for (size_t *total = totals; streams; streams >>= 1, total++) {
        *total += streams & 1U ? count : 0;
    }
}

// Empties the list, and lets go of its textures, palettes, stencils and models.
void wick_builder_clear(wick_builder *builder);
void wick_builder_destroy(wick_builder *builder, const wick_allocator *allocator);

// For an empty list.
bool wick_builder_reserve(wick_builder *builder, const wick_draw_needs *needs, const wick_allocator *allocator);

// `streams` has a bit for each wick_stream. WICK_BATCH_PADDING more than was reserved may be written.
wick_sprite_output wick_builder_output(const wick_builder *builder, unsigned streams);

// Adds the `count` sprites just written: to the last batch, if they fit in with it.
void wick_builder_add(wick_builder *builder, const wick_look *look, size_t count, const wick_placement *placement);

// Clears what can be read past the last sprite of each array.
void wick_builder_finish(wick_builder *builder);

// Part of the `job_bytes` that were reserved, aligned as a pointer if all earlier ones were whole pointers long.
void *wick_builder_job_room(wick_builder *builder, size_t bytes);

// The room that a grid with this many bytes in a row, and this many overlays, takes.
size_t wick_builder_grid_bytes(int row_bytes, int height, int overlay_count);

// Adds a batch for a copy of `grid`, its colors included, and returns that copy. Its `cells` and `pitch` point at room
// for the caller to fill, in which every row is aligned to, and padded to a multiple of, WICK_ALIGNMENT bytes.
wick_grid *wick_builder_add_grid(wick_builder *builder, const wick_grid *grid, int overlay_room,
                                 const wick_placement *placement);

// Holds on to `owner`, and shows its `cells` instead of the grid's own room.
void wick_builder_borrow_cells(wick_grid *grid, wick_stencil *owner, const uint8_t *cells);

// Adds an overlay to a grid from wick_builder_add_grid, and holds on to `stencil`. `color` is 0xrrggbbaa.
void wick_builder_add_overlay(wick_grid *grid, wick_stencil *stencil, int left, int top, uint32_t color);

// The room that a volume of up to this many cells takes.
size_t wick_builder_volume_bytes(size_t cell_count);

// Adds a batch for a copy of `volume`, holds on to its palette, and returns the room for its cells, which the caller
// fills. WICK_MAX_LANES cells more may be written.
uint16_t *wick_builder_add_volume(wick_builder *builder, const wick_volume *volume, const wick_placement *placement);

#endif
