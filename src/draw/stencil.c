#include "draw/stencil.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

wick_stencil *wick_stencil_create(int width, int height, const wick_allocator *allocator, wick_error *error)
{
    size_t pitch = (size_t)width + WICK_STENCIL_PADDING;
    size_t level_bytes = WICK_ROUND_UP(pitch * (size_t)height, sizeof(wick_ink));
    wick_stencil *stencil =
        wick_allocate_zeroed(allocator, 1, sizeof *stencil + level_bytes + (size_t)height * sizeof(wick_ink));
    if (!stencil) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_atomic_store(&stencil->references, 1);
    stencil->allocator = allocator ? *allocator : (wick_allocator){0};
    stencil->width = width;
    stencil->height = height;
    stencil->pitch = (ptrdiff_t)pitch;
    stencil->ink = (wick_ink *)(stencil->levels + level_bytes);
    return stencil;
}

void wick_stencil_seal(wick_stencil *stencil)
{
    for (int y = 0; y < stencil->height; y++) {
        const uint8_t *row = stencil->levels + y * stencil->pitch;
        wick_ink ink = {0, stencil->width};
        while (ink.end > 0 && row[ink.end - 1] == 0) {
            ink.end--;
        }
        while (ink.first < ink.end && row[ink.first] == 0) {
            ink.first++;
        }
        stencil->ink[y] = ink;
    }
    stencil->identity =
        wick_hash_bytes((uint64_t)stencil->width, stencil->levels, (size_t)stencil->pitch * (size_t)stencil->height);
}

wick_stencil *wick_stencil_retain(wick_stencil *stencil)
{
    if (stencil) {
        wick_atomic_add(&stencil->references, 1);
    }
    return stencil;
}

void wick_stencil_release(wick_stencil *stencil)
{
    if (stencil && wick_atomic_add(&stencil->references, -1) == 1) {
        wick_allocator allocator = stencil->allocator;
        wick_release(&allocator, stencil);
    }
}
