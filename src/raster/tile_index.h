// Which batches meet which tiles: a bit for each batch, in each column of tiles and in each row. A tile finds its own
// by combining two of those sets, which stays quick with thousands of batches.
#ifndef WICK_RASTER_TILE_INDEX_H
#define WICK_RASTER_TILE_INDEX_H

#include "base/memory.h"
#include "raster/tile.h"

#define WICK_BATCHES_PER_WORD 64

typedef struct wick_tile_index {
    int columns, rows;
    size_t word_count; // Of each set.
    wick_buffer sets;  // Those of the columns, and then of the rows.
} wick_tile_index;

// Empties the index, for a frame of this many pixels.
bool wick_tile_index_reset(wick_tile_index *index, int width, int height, size_t batch_count,
                           const wick_allocator *allocator);

void wick_tile_index_add(wick_tile_index *index, size_t batch, wick_rectangle pixels);

// The batches that meet a tile, a bit each, from `word` × WICK_BATCHES_PER_WORD on.
WICK_INLINE uint64_t wick_tile_index_find(const wick_tile_index *index, int column, int row, size_t word)
{
    const uint64_t *sets = index->sets.data;
    return sets[column * index->word_count + word] & sets[(index->columns + row) * index->word_count + word];
}

#endif
