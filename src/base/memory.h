// Memory through the host's allocator. Everything is aligned to a cache line. A NULL allocator means the default.
#ifndef WICK_BASE_MEMORY_H
#define WICK_BASE_MEMORY_H

#include <wick/base.h>

#define WICK_ALIGNMENT 64

// Both return NULL if memory runs out or `count * size` overflows.
WICK_API void *wick_allocate(const wick_allocator *allocator, size_t count, size_t size);
WICK_API void *wick_allocate_zeroed(const wick_allocator *allocator, size_t count, size_t size);

// Accepts NULL.
WICK_API void wick_release(const wick_allocator *allocator, void *memory);

// Fails if only one of the two hooks is set.
WICK_API bool wick_allocator_check(const wick_allocator *allocator, wick_error *error);

// An array that only grows. All zeros is an empty one.
typedef struct wick_buffer {
    void *data;
    size_t bytes;
} wick_buffer;

WICK_API bool wick_buffer_grow(wick_buffer *buffer, size_t count, size_t size, const wick_allocator *allocator);

// Makes room for `count` items, keeping the content. It grows by half at least, so that appending takes linear time.
// On failure the buffer is unchanged.
static inline bool wick_buffer_reserve(wick_buffer *buffer, size_t count, size_t size, const wick_allocator *allocator)
{
    return count <= buffer->bytes / size || wick_buffer_grow(buffer, count, size, allocator);
}

// Twice what is needed now, and more, so that a steady effect's busiest tick fits as well.
static inline bool wick_buffer_reserve_amply(wick_buffer *buffer, size_t count, size_t size,
                                             const wick_allocator *allocator)
{
    return count <= buffer->bytes / size || wick_buffer_grow(buffer, 2 * count + 32, size, allocator);
}

// Makes room for exactly `count` items, if there is less, without keeping the content. On failure it is empty.
bool wick_buffer_renew(wick_buffer *buffer, size_t count, size_t size, const wick_allocator *allocator);

// The same with half as much again to spare, for a need that wavers or creeps up from frame to frame.
static inline bool wick_buffer_make_room(wick_buffer *buffer, uint64_t count, size_t size,
                                         const wick_allocator *allocator)
{
    return count <= buffer->bytes / size ||
           (count < SIZE_MAX / 2 && wick_buffer_renew(buffer, (size_t)(count + count / 2), size, allocator));
}

// Gives `to` the room that `from` has, so that it grows no sooner, and its first `bytes`. On failure it is empty.
bool wick_buffer_copy(wick_buffer *to, const wick_buffer *from, size_t bytes, const wick_allocator *allocator);

WICK_API void wick_buffer_release(wick_buffer *buffer, const wick_allocator *allocator);

#endif
