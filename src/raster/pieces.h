// Pieces: what is drawn in true perspective, and soft sprites that multiply or screen. A piece is a patch, which is one
// sprite on any plane, or the part of a ribbon between two points.
//
// Each is projected once, into a record and a box of pixels. The cells of a slice hold only their numbers.
#ifndef WICK_RASTER_PIECES_H
#define WICK_RASTER_PIECES_H

#include "base/lanes_gather.h"
#include "base/lanes_pack.h"
#include "raster/triangle.h"

// A vector of records.
typedef struct wick_records {
    wick_vf3 center, across; // As in triangle.h.
    wick_vu red_green, blue_alpha;
    wick_vf own[WICK_RECORD_WORDS - 8]; // Each kind of piece has its own use for these.
} wick_records;

// Records are kept as quads of words, each quad of all the records together.
WICK_INLINE uint32_t *wick_record_quads(const wick_slice *slice, int quad)
{
    return slice->records + (size_t)quad * 4 * wick_slice_records(slice->count);
}

WICK_INLINE void wick_store_records(const wick_slice *slice, int first, const wick_records *records)
{
    wick_vu words[WICK_RECORD_WORDS];
    memcpy(words, records, sizeof words);
    WICK_UNROLL
    for (int quad = 0; quad < WICK_RECORD_WORDS / 4; quad++) {
        const wick_vu *four = words + 4 * quad;
        wick_vu_store_quads(wick_record_quads(slice, quad) + 4 * first, four[0], four[1], four[2], four[3]);
    }
}

// Lane i gets record `first` + places[i] / 4.
WICK_INLINE wick_records wick_gather_records(const wick_slice *slice, int first, const int32_t *places)
{
    wick_vu words[WICK_RECORD_WORDS];
    WICK_UNROLL
    for (int quad = 0; quad < WICK_RECORD_WORDS / 4; quad++) {
        wick_vu_gather_quads(wick_record_quads(slice, quad) + 4 * first, places, words + 4 * quad);
    }
    wick_records records;
    memcpy(&records, words, sizeof records);
    return records;
}

WICK_INLINE wick_vf3 wick_load_vectors(const float *x, const float *y, const float *z, size_t first)
{
    return (wick_vf3){wick_vf_load(x + first), wick_vf_load(y + first), wick_vf_load(z + first)};
}

// Keeps the pixels whose centers are within `margin` of the corners' outline, as the boxes from `first` on.
WICK_INLINE void wick_store_boxes(const wick_slice *slice, const wick_screen *screen, int first, wick_mask shown,
                                  const wick_vf3 *corners, int count, float margin)
{
    wick_vf sum = wick_vf_all(0.0f);
    WICK_UNROLL
    for (int i = 0; i < count; i++) {
        sum += wick_vf_abs(corners[i].x) + wick_vf_abs(corners[i].y) + wick_vf_abs(corners[i].z);
    }
    wick_bounds bounds = wick_bound_corners(corners, count, wick_nearest_w(screen));
    wick_spans columns = wick_find_spans(bounds.left - (margin + 0.5f), bounds.right + (margin - 0.5f), screen->width);
    wick_spans rows = wick_find_spans(bounds.top - (margin + 0.5f), bounds.bottom + (margin - 0.5f), screen->height);
    shown &= wick_mask_first(slice->count - first) & wick_vf_less(sum, wick_vf_all(INFINITY)) &
             wick_vi_less(columns.first, columns.end) & wick_vi_less(rows.first, rows.end);
    wick_vu_store_pairs(slice->boxes + first, (wick_vu)((columns.first | rows.first << 16) & shown),
                        (wick_vu)((columns.end | rows.end << 16) & shown));
}

// Pieces of one slice that meet a tile, in their order.
typedef struct wick_piece_queue {
    const wick_slice *slice;
    int next, end; // Among the slice's copies.
    int count;
    int32_t places[WICK_LANES];         // For wick_gather_records.
    wick_rectangle windows[WICK_LANES]; // The pixels of the tile to paint: whole blocks of the largest size.
} wick_piece_queue;

WICK_INLINE void wick_start_pieces(wick_piece_queue *queue, const wick_slice *slice, const wick_tile *tile)
{
    queue->slice = slice;
    queue->next = wick_find_copies(slice, tile, &queue->end);
    memset(queue->places, 0, sizeof queue->places);
}

// The part of a box that is within the tile, counted from the tile's corner. It may have less than no size.
WICK_INLINE wick_rectangle wick_box_within(wick_pixel_box box, const wick_tile *tile)
{
    return (wick_rectangle){WICK_MAX((int)(box.first & 0xffffU) - tile->left, 0),
                            WICK_MAX((int)(box.first >> 16) - tile->top, 0),
                            WICK_MIN((int)(box.end & 0xffffU) - tile->left, WICK_TILE_WIDTH),
                            WICK_MIN((int)(box.end >> 16) - tile->top, WICK_TILE_HEIGHT)};
}

// Takes up to a vector of them. False if none was left.
WICK_INLINE bool wick_take_pieces(wick_piece_queue *queue, const wick_tile *tile)
{
    int count = 0, next = queue->next;
    for (; next < queue->end && count < WICK_LANES; next++) {
        int number = queue->slice->numbers[next];
        wick_rectangle part = wick_box_within(queue->slice->boxes[number], tile);
        int width = (part.right - part.left + WICK_MAX_BLOCK_WIDTH - 1) & -WICK_MAX_BLOCK_WIDTH;
        int height = (part.bottom - part.top + WICK_MAX_BLOCK_HEIGHT - 1) & -WICK_MAX_BLOCK_HEIGHT;
        wick_rectangle *window = &queue->windows[count];
        window->left = WICK_MIN(part.left, WICK_TILE_WIDTH - width);
        window->top = WICK_MIN(part.top, WICK_TILE_HEIGHT - height);
        window->right = window->left + width;
        window->bottom = window->top + height;
        queue->places[count] = 4 * number;
        count += part.left < part.right && part.top < part.bottom;
    }
    queue->next = next;
    queue->count = count;
    return count > 0;
}

// Each lane's row, in a block whose first is `row`.
WICK_INLINE wick_vf wick_block_y(int row)
{
    static const float rows[WICK_MAX_BLOCK_HEIGHT] = {0, 1};
    return wick_block_rows(rows, 1) + (float)row;
}

typedef struct wick_piece_kernels {
    // Fills in the slice's records and boxes.
    void (*project)(const wick_slice *slice, const wick_screen *screen);
    // With `matter_only`, pieces that only add light are left out.
    void (*draw)(const wick_binned_batch *batch, const wick_screen *screen, wick_tile *tile, bool matter_only);
} wick_piece_kernels;

typedef wick_piece_kernels wick_patch_kernels;
typedef wick_piece_kernels wick_ribbon_kernels;

WICK_DECLARE_KERNELS(wick_patch_kernels)
WICK_DECLARE_KERNELS(wick_ribbon_kernels)

static inline const wick_piece_kernels *wick_piece_kernels_for(wick_batch_type type, wick_isa isa)
{
    return type == WICK_BATCH_RIBBON ? wick_ribbon_kernels_for(isa) : wick_patch_kernels_for(isa);
}

#endif
