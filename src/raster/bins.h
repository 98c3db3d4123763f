// Sorting sprites by where they land, so that a tile reads only its own, in the list's order.
//
// Each batch is cut into slices, which are sorted at the same time. A slice copies each sprite into every cell that it
// may touch. A cell is a square of tiles, as small as the slice's fixed share of memory allows; so however large the
// sprites are, memory depends only on their number.
#ifndef WICK_RASTER_BINS_H
#define WICK_RASTER_BINS_H

#include "base/memory.h"
#include "draw/screen.h"
#include "raster/tile.h"

#define WICK_SLICE_SPRITES 16384
#define WICK_COPIES_PER_SPRITE 2

// How far past a cell's last copy a tile may look.
#define WICK_COPIES_AHEAD 64

// The least half-width, in pixels, at which a soft line has the same total wherever it lies between pixel centers.
// Thinner sprites are drawn this wide, and dimmer.
#define WICK_THINNEST_RADIUS 1.015f

// How many words describe a piece.
#define WICK_RECORD_WORDS 16

typedef enum wick_slice_form {
    WICK_SLICE_ROUND,    // Its shapes are one radius each.
    WICK_SLICE_ELLIPSES, // They are the two half-axes of wick_ellipses.
    WICK_SLICE_FRAMED,   // The same, and it has frames.
    WICK_SLICE_PIECES,   // See pieces.h.
} wick_slice_form;

// Pixels from `first` up to, but not including, `end`. Each has x in its low half and y in its high half.
typedef struct wick_pixel_box {
    uint32_t first, end;
} wick_pixel_box;

typedef struct wick_slice {
    const wick_batch *batch;
    size_t first;
    int count;
    wick_slice_form form;

    wick_rectangle tiles; // Those that its sprites may touch. The first cell starts at its corner.
    int cell_shift;       // A cell is 2 to this power of tiles on each side.
    int cell_columns;
    uint16_t *starts; // Each cell's first copy, and then the end of the last.
    uint32_t *places; // Four words a copy: x and y, as floats, and the color, as in the batch.
    float *shapes, *frames;

    // Pieces have these in place of the last three.
    uint32_t *records;
    wick_pixel_box *boxes; // All zeros for one that is not seen.

    uint16_t *numbers; // For each copy, which piece it is. Sprites have these only if `numbered`.
    bool numbered;
} wick_slice;

// A batch's slices.
typedef struct wick_binned_batch {
    const wick_slice *slices;
    size_t slice_count;
    wick_rectangle pixels; // Those that it may touch.
    wick_batch_type type;
    bool clips;    // Whether what lies under it is clipped first, as sRGB values that it may darken must be.
    size_t number; // For a flame or a grid, which have no slices: which of its kind it is.
} wick_binned_batch;

typedef struct wick_bins {
    wick_buffer batches; // One wick_binned_batch for each in the list. Only sprites and ribbons have slices.
    wick_buffer slices, copies, scratch;
} wick_bins;

bool wick_bins_fill(wick_bins *bins, const wick_draw_list *list, const wick_screen *screen, wick_isa isa,
                    const wick_tasks *tasks, const wick_allocator *allocator);
void wick_bins_release(wick_bins *bins, const wick_allocator *allocator);

// A slice has at most this many copies, and half as many cells.
WICK_INLINE int wick_slice_capacity(int count)
{
    return WICK_ROUND_UP(count, WICK_MAX_LANES) * WICK_COPIES_PER_SPRITE;
}

// Room for a slice's pieces, the point that ends the last, and a vector more.
WICK_INLINE size_t wick_slice_records(int count)
{
    return (size_t)WICK_ROUND_UP(count + 1, WICK_MAX_LANES) + WICK_MAX_LANES;
}

// How far from its center, along x or y, a sprite with these parts of its half-axes may touch a pixel's center.
WICK_INLINE wick_vf wick_oriented_reach(wick_vf across, wick_vf along)
{
    // Both axes may be widened, and an image's edge fades over less than a pixel more.
    return wick_vf_abs(across) + wick_vf_abs(along) + 1.42f * (WICK_THINNEST_RADIUS + 0.72f);
}

WICK_INLINE wick_vf wick_round_reach(wick_vf radius)
{
    return wick_vf_max(radius, wick_vf_all(WICK_THINNEST_RADIUS));
}

// The slice's copies in the cell that holds the tile. Returns the first, and sets `end`.
WICK_INLINE int wick_find_copies(const wick_slice *slice, const wick_tile *tile, int *end)
{
    int column = (int)((unsigned)tile->left / WICK_TILE_WIDTH), row = (int)((unsigned)tile->top / WICK_TILE_HEIGHT);
    wick_rectangle tiles = slice->tiles;
    if (column < tiles.left || column >= tiles.right || row < tiles.top || row >= tiles.bottom) {
        return *end = 0;
    }
    int cell =
        ((row - tiles.top) >> slice->cell_shift) * slice->cell_columns + ((column - tiles.left) >> slice->cell_shift);
    *end = slice->starts[cell + 1];
    return slice->starts[cell];
}

// The words of working memory that sorting a slice needs.
WICK_INLINE size_t wick_slice_scratch_words(int count)
{
    return (size_t)WICK_ROUND_UP(count, WICK_MAX_LANES) * (4 + 4 + 2 + WICK_COPIES_PER_SPRITE) + 4 * WICK_MAX_LANES;
}

typedef struct wick_bins_kernels {
    void (*sort)(wick_slice *slice, const wick_screen *screen, uint32_t *scratch);
} wick_bins_kernels;

WICK_DECLARE_KERNELS(wick_bins_kernels)

#endif
