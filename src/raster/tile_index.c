#include "raster/tile_index.h"

bool wick_tile_index_reset(wick_tile_index *index, int width, int height, size_t batch_count,
                           const wick_allocator *allocator)
{
    index->columns = (width + WICK_TILE_WIDTH - 1) / WICK_TILE_WIDTH;
    index->rows = (height + WICK_TILE_HEIGHT - 1) / WICK_TILE_HEIGHT;
    index->word_count = batch_count / WICK_BATCHES_PER_WORD + 1;
    size_t word_bytes = (size_t)(index->columns + index->rows) * sizeof(uint64_t);
    if (!wick_buffer_reserve(&index->sets, index->word_count, word_bytes, allocator)) {
        return false;
    }
    memset(index->sets.data, 0, index->word_count * word_bytes);
    return true;
}

// Marks the batch in those of `count` sets whose tiles, of `size` pixels, meet the pixels from `first` up to `end`.
static void mark(uint64_t *sets, size_t word_count, int count, int size, size_t batch, int first, int end)
{
    for (int set = WICK_MAX(first, 0) / size; set < count && set * size < end; set++) {
        sets[set * word_count + batch / WICK_BATCHES_PER_WORD] |= (uint64_t)1 << batch % WICK_BATCHES_PER_WORD;
    }
}

void wick_tile_index_add(wick_tile_index *index, size_t batch, wick_rectangle pixels)
{
    uint64_t *columns = index->sets.data, *rows = columns + index->columns * index->word_count;
    mark(columns, index->word_count, index->columns, WICK_TILE_WIDTH, batch, pixels.left, pixels.right);
    mark(rows, index->word_count, index->rows, WICK_TILE_HEIGHT, batch, pixels.top, pixels.bottom);
}
