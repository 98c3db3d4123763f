#include "raster/bins.h"

#include "base/tasks.h"

typedef struct sorting {
    const wick_bins_kernels *kernels;
    const wick_screen *screen;
    wick_slice *slices;
    uint32_t *scratch;
    size_t scratch_words; // For each worker.
} sorting;

static bool is_round(const wick_batch *batch, const wick_screen *screen)
{
    wick_texture_type type = wick_texture_get_type(batch->texture);
    bool square_pixels = fabsf(fabsf(screen->scale_x) - fabsf(screen->scale_y)) < 1e-4f * fabsf(screen->scale_y);
    return type == WICK_TEXTURE_POINT || (type == WICK_TEXTURE_SOFT && !batch->stretch_x && square_pixels);
}

static size_t count_slices(const wick_batch *batch)
{
    return batch->type == WICK_BATCH_SPRITES ? (batch->count + WICK_SLICE_SPRITES - 1) / WICK_SLICE_SPRITES : 0;
}

static size_t count_words(const wick_slice *slice)
{
    size_t copies = (size_t)wick_slice_capacity(slice->count);
    return copies * (slice->round ? 5 : 8) + WICK_ROUND_UP(copies / 4 + 1, WICK_MAX_LANES);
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
                                  .count = (int)WICK_MIN(batch->count - first, (size_t)WICK_SLICE_SPRITES),
                                  .round = is_round(batch, screen)};
            words += count_words(slice);
        }
    }
    return words;
}

static void sort_slice(void *context, int item, int worker)
{
    const sorting *job = context;
    job->kernels->sort(&job->slices[item], job->screen, job->scratch + job->scratch_words * worker);
}

static wick_rectangle find_pixels(const wick_binned_batch *batch)
{
    wick_rectangle all = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < batch->slice_count; i++) {
        wick_rectangle tiles = batch->slices[i].tiles;
        if (tiles.right > tiles.left) {
            all.left = WICK_MIN(all.left, tiles.left * WICK_TILE_WIDTH);
            all.top = WICK_MIN(all.top, tiles.top * WICK_TILE_HEIGHT);
            all.right = WICK_MAX(all.right, tiles.right * WICK_TILE_WIDTH);
            all.bottom = WICK_MAX(all.bottom, tiles.bottom * WICK_TILE_HEIGHT);
        }
    }
    return all.right ? all : (wick_rectangle){0};
}

// Leaves room to spare, because the number of sprites wavers from frame to frame.
static bool make_room(wick_buffer *buffer, uint64_t count, size_t size, const wick_allocator *allocator)
{
    return count <= buffer->bytes / size ||
           (count < SIZE_MAX / 2 && wick_buffer_renew(buffer, (size_t)(count + count / 2), size, allocator));
}

bool wick_bins_fill(wick_bins *bins, const wick_draw_list *list, const wick_screen *screen, wick_isa isa,
                    const wick_tasks *tasks, const wick_allocator *allocator)
{
    size_t slice_count = 0;
    for (size_t index = 0; index < list->batch_count; index++) {
        slice_count += count_slices(&list->batches[index]);
    }
    // Layers come and go, so there is always room for a few more.
    if (slice_count > INT32_MAX / 2 ||
        !make_room(&bins->batches, WICK_MAX(list->batch_count, 16), sizeof(wick_binned_batch), allocator) ||
        !make_room(&bins->slices, WICK_MAX(slice_count, 16), sizeof(wick_slice), allocator)) {
        return false;
    }
    uint64_t words = cut_slices(bins, list, screen);
    size_t scratch_words = wick_slice_scratch_words(WICK_SLICE_SPRITES);
    if (!make_room(&bins->copies, WICK_MAX(words, 16384), sizeof(uint32_t), allocator) ||
        !wick_buffer_renew(&bins->scratch, scratch_words * wick_worker_count(tasks), sizeof(uint32_t), allocator)) {
        return false;
    }

    sorting job = {wick_bins_kernels_for(isa), screen, bins->slices.data, bins->scratch.data, scratch_words};
    uint32_t *next = bins->copies.data;
    for (wick_slice *slice = job.slices; slice < job.slices + slice_count; slice++) {
        size_t copies = (size_t)wick_slice_capacity(slice->count);
        slice->places = next;
        slice->shapes = (float *)(next + 4 * copies);
        slice->starts = (uint16_t *)(next + (slice->round ? 5 : 8) * copies);
        next += count_words(slice);
    }
    wick_parallel_for(tasks, (int)slice_count, sort_slice, &job);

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
