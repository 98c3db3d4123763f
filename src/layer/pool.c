#include "layer/pool.h"

#include <string.h>

#include "base/memory.h"

// Beyond this, blocks go back to the host: one huge effect must not pin its memory for the world's life.
#define MAX_SPARE_BYTES ((size_t)16 << 20)

static void *pop(wick_pool *pool, int size_class)
{
    void *block = pool->spare[size_class];
    memcpy(&pool->spare[size_class], block, sizeof block);
    pool->spare_bytes -= wick_pool_class_bytes(size_class);
    return block;
}

void *wick_pool_take(wick_pool *pool, int size_class, const wick_allocator *allocator)
{
    size_t bytes = wick_pool_class_bytes(size_class);
    return pool->spare[size_class] ? memset(pop(pool, size_class), 0, bytes)
                                   : wick_allocate_zeroed(allocator, 1, bytes);
}

void wick_pool_give(wick_pool *pool, int size_class, void *block, const wick_allocator *allocator)
{
    size_t bytes = wick_pool_class_bytes(size_class);
    if (pool->spare_bytes + bytes > MAX_SPARE_BYTES) {
        wick_release(allocator, block);
        return;
    }
    memcpy(block, &pool->spare[size_class], sizeof block);
    pool->spare[size_class] = block;
    pool->spare_bytes += bytes;
}

void wick_pool_destroy(wick_pool *pool, const wick_allocator *allocator)
{
    for (int size_class = 0; size_class < WICK_POOL_CLASSES; size_class++) {
        while (pool->spare[size_class]) {
            wick_release(allocator, pop(pool, size_class));
        }
    }
}
