// A world's spare blocks, by size class, so that effects which come and go reuse each other's memory.
#ifndef WICK_LAYER_POOL_H
#define WICK_LAYER_POOL_H

#include <wick/base.h>

#define WICK_POOL_CLASSES 14

// All zeros is an empty pool.
typedef struct wick_pool {
    void *spare[WICK_POOL_CLASSES];
    size_t spare_bytes;
} wick_pool;

// 1, 1.5, 2, 3, 4, 6, ... 96 KiB. The largest still fits a core's second-level cache several times.
static inline size_t wick_pool_class_bytes(int size_class)
{
    return (size_t)(size_class % 2 ? 1536 : 1024) << (size_class / 2);
}

// Returns zeroed memory, or NULL.
void *wick_pool_take(wick_pool *pool, int size_class, const wick_allocator *allocator);
void wick_pool_give(wick_pool *pool, int size_class, void *block, const wick_allocator *allocator);
void wick_pool_destroy(wick_pool *pool, const wick_allocator *allocator);

#endif
