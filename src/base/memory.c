#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

// Sits just before the aligned memory, so that callers need not remember sizes.
typedef struct allocation {
    void *start;
    size_t bytes;
} allocation;

#define OVERHEAD (sizeof(allocation) + WICK_ALIGNMENT - 1)

void *wick_allocate(const wick_allocator *allocator, size_t count, size_t size)
{
    if (size != 0 && count > (PTRDIFF_MAX - OVERHEAD) / size) {
        return NULL;
    }
    size_t bytes = count * size + OVERHEAD;
    char *start = allocator && allocator->allocate ? allocator->allocate(bytes, allocator->user) : malloc(bytes);
    if (!start) {
        return NULL;
    }
    char *memory = start + OVERHEAD - (uintptr_t)(start + OVERHEAD) % WICK_ALIGNMENT;
    ((allocation *)memory)[-1] = (allocation){start, bytes};
    return memory;
}

void *wick_allocate_zeroed(const wick_allocator *allocator, size_t count, size_t size)
{
    void *memory = wick_allocate(allocator, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void wick_release(const wick_allocator *allocator, void *memory)
{
    if (!memory) {
        return;
    }
    allocation header = ((allocation *)memory)[-1];
    if (allocator && allocator->release) {
        allocator->release(header.start, header.bytes, allocator->user);
    } else {
        free(header.start);
    }
}

bool wick_allocator_check(const wick_allocator *allocator, wick_error *error)
{
    if (allocator && !allocator->allocate != !allocator->release) {
        return wick_fail(error, WICK_ERROR_INVALID, "an allocator needs both `allocate` and `release`, or neither");
    }
    return true;
}

bool wick_buffer_grow(wick_buffer *buffer, size_t count, size_t size, const wick_allocator *allocator)
{
    size_t capacity = buffer->bytes / size;
    count = WICK_MAX(count, capacity + capacity / 2);
    void *data = wick_allocate(allocator, count, size);
    if (!data) {
        return false;
    }
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->bytes);
    }
    wick_release(allocator, buffer->data);
    *buffer = (wick_buffer){data, count * size};
    return true;
}

bool wick_buffer_renew(wick_buffer *buffer, size_t count, size_t size, const wick_allocator *allocator)
{
    if (count <= buffer->bytes / size) {
        return true;
    }
    wick_buffer_release(buffer, allocator);
    return wick_buffer_grow(buffer, count, size, allocator);
}

bool wick_buffer_copy(wick_buffer *to, const wick_buffer *from, size_t bytes, const wick_allocator *allocator)
{
    if (!wick_buffer_renew(to, from->bytes, 1, allocator)) {
        return false;
    }
    if (bytes > 0) {
        memcpy(to->data, from->data, bytes);
    }
    return true;
}

void wick_buffer_release(wick_buffer *buffer, const wick_allocator *allocator)
{
    wick_release(allocator, buffer->data);
    *buffer = (wick_buffer){0};
}
