#include "raster/bins.h"

#include "base/tasks.h"
#include "raster/pieces.h"

#define SPRITES_IN_A_MICROSECOND 100

typedef struct sorting {
    wick_isa isa;
    const wick_screen *screen;
    wick_slice *slices;
    uint32_t *scratch;
    size_t scratch_words; // For each worker.
} sorting;

static wick_slice_form choose_form(const wick_batch *batch, const wick_screen *screen)
{
    wick_texture_type type = wick_texture_get_type(batch->texture);
    if (batch->type == WICK_BATCH_RIBBON || (batch->blend != WICK_BATCH_OVER && type != WICK_TEXTURE_IMAGE) ||
        (batch->oriented && type != WICK_TEXTURE_POINT)) {
        return WICK_SLICE_PIECES;
    }
    bool square_pixels = fabsf(fabsf(screen->scale_x) - fabsf(screen->scale_y)) < 1e-4f * fabsf(screen->scale_y);
    if (type == WICK_TEXTURE_POINT ||
        (type == WICK_TEXTURE_SOFT && !batch->stretch_x && !batch->height && square_pixels)) {
        return WICK_SLICE_ROUND;
    }
    return batch->frame && wick_texture_frames(batch->texture).count > 1 ? WICK_SLICE_FRAMED : WICK_SLICE_ELLIPSES;
}

// Its sprites, or the pieces between its points.
static size_t count_items(const wick_batch *batch)
{
    return batch->type == WICK_BATCH_SPRITES                      ? batch->count
           : batch->type == WICK_BATCH_RIBBON && batch->count > 0 ? batch->count - 1
                                                                  : 0;
}

static size_t count_slices(const wick_batch *batch)
{
    return (count_items(batch) + WICK_SLICE_SPRITES - 1) / WICK_SLICE_SPRITES;
}

// All but those of `starts`.
static size_t count_item_words(const wick_slice *slice)
{
    size_t copies = (size_t)wick_slice_capacity(slice->count);
    if (slice->form == WICK_SLICE_PIECES) {
        return wick_slice_records(slice->count) * (WICK_RECORD_WORDS + 2) + copies / 2;
    }
    return copies * (slice->form == WICK_SLICE_ROUND      ? 5
                     : slice->form == WICK_SLICE_ELLIPSES ? 8
                                                          : 9) +
           (slice->numbered ? copies / 2 + WICK_MAX_LANES : 0);
}

static size_t count_words(const wick_slice *slice)
{
    return count_item_words(slice) + WICK_ROUND_UP((size_t)wick_slice_capacity(slice->count) / 4 + 1, WICK_MAX_LANES);
}

static void give_memory(wick_slice *slice, uint32_t *words)
{
    size_t copies = (size_t)wick_slice_capacity(slice->count), records = wick_slice_records(slice->count);
    slice->starts = (uint16_t *)(words + count_item_words(slice));
    if (slice->form == WICK_SLICE_PIECES) {
        slice->records = words;
        slice->boxes = (wick_pixel_box *)(words + WICK_RECORD_WORDS * records);
        slice->numbers = (uint16_t *)(slice->boxes + records);
    } else {
        slice->places = words;
        slice->shapes = (float *)(words + 4 * copies);
        slice->frames = slice->form == WICK_SLICE_FRAMED ? slice->shapes + 4 * copies : NULL;
        slice->numbers = slice->numbered ? slice->starts - copies - 2 * WICK_MAX_LANES : NULL;
    }
}

// Cuts the batches up, and returns how many words their copies need.
static uint64_t cut_slices(wick_bins *bins, const wick_draw_list *list, const wick_screen *screen)
{
    wick_binned_batch *binned = bins->batches.data;
    wick_slice *slice = bins->slices.data;
    uint64_t words = 4 * (WICK_COPIES_AHEAD + WICK_MAX_LANES);
    for (size_t index = 0; index < list->batch_count; index++) {
        const wick_batch *batch = &list->batches[index];
        binned[index] = (wick_binned_batch){.slices = slice, .slice_count = count_slices(batch), .type = batch->type};
        for (size_t i = 0; i < binned[index].slice_count; i++, slice++) {
            size_t first = i * WICK_SLICE_SPRITES;
            *slice = (wick_slice){.batch = batch,
                                  .first = first,
                                  .count = (int)WICK_MIN(count_items(batch) - first, (size_t)WICK_SLICE_SPRITES),
                                  .form = choose_form(batch, screen),
                                  .numbered = screen->has_solids};
            words += count_words(slice);
        }
    }
    return words;
}

static void sort_slice(void *context, int item, int worker)
{
    const sorting *job = context;
    wick_slice *slice = &job->slices[item];
    if (slice->form == WICK_SLICE_PIECES) {
        wick_piece_kernels_for(slice->batch->type, job->isa)->project(slice, job->screen);
    }
    wick_bins_kernels_for(job->isa)->sort(slice, job->screen, job->scratch + job->scratch_words * worker);
}

static wick_rectangle find_pixels(const wick_binned_batch *batch)
{
    wick_rectangle all = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < batch->slice_count; i++) {
        wick_rectangle tiles = batch->slices[i].tiles;
        if (tiles.right > tiles.left) {
            all = wick_union_of(all, (wick_rectangle){tiles.left * WICK_TILE_WIDTH, tiles.top * WICK_TILE_HEIGHT,
                                                      tiles.right * WICK_TILE_WIDTH, tiles.bottom * WICK_TILE_HEIGHT});
        }
    }
    return all.right ? all : (wick_rectangle){0};
}

bool wick_bins_fill(wick_bins *bins, const wick_draw_list *list, const wick_screen *screen, wick_isa isa,
                    const wick_tasks *tasks, const wick_allocator *allocator)
{
    size_t slice_count = 0, item_count = 0;
    for (size_t index = 0; index < list->batch_count; index++) {
        slice_count += count_slices(&list->batches[index]);
        item_count += count_items(&list->batches[index]);
    }
    // Layers come and go, so there is always room for a few more.
    if (slice_count > INT32_MAX / 2 ||
        !wick_buffer_make_room(&bins->batches, WICK_MAX(list->batch_count, 16), sizeof(wick_binned_batch), allocator) ||
        !wick_buffer_make_room(&bins->slices, WICK_MAX(slice_count, 16), sizeof(wick_slice), allocator)) {
        return false;
    }
    uint64_t words = cut_slices(bins, list, screen);
    size_t scratch_words = wick_slice_scratch_words(WICK_SLICE_SPRITES);
    if (!wick_buffer_make_room(&bins->copies, WICK_MAX(words, 16384), sizeof(uint32_t), allocator) ||
        !wick_buffer_renew(&bins->scratch, scratch_words * wick_worker_count(tasks), sizeof(uint32_t), allocator)) {
        return false;
    }

    sorting job = {isa, screen, bins->slices.data, bins->scratch.data, scratch_words};
    uint32_t *next = bins->copies.data;
    for (wick_slice *slice = job.slices; slice < job.slices + slice_count; slice++) {
        give_memory(slice, next);
        next += count_words(slice);
    }
    wick_parallel_for(wick_tasks_worth(tasks, item_count / SPRITES_IN_A_MICROSECOND), (int)slice_count, sort_slice,
                      &job);

    wick_binned_batch *binned = bins->batches.data;
    for (size_t index = 0; index < list->batch_count; index++) {
        binned[index].pixels = find_pixels(&binned[index]);
    }
    return true;
}

void wick_bins_release(wick_bins *bins, const wick_allocator *allocator)
{
    wick_buffer_release(&bins->batches, allocator);
    wick_buffer_release(&bins->slices, allocator);
    wick_buffer_release(&bins->copies, allocator);
    wick_buffer_release(&bins->scratch, allocator);
}
