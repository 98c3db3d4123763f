#include "bake/watch.h"

#include "base/atomic.h"
#include "base/memory.h"

struct wick_watch {
    wick_allocator allocator;
    wick_atomic references; // Its owner's, and one for each allocation.
    bool failed;
};

wick_watch *wick_watch_create(const wick_allocator *allocator)
{
    wick_watch *watch = wick_allocate_zeroed(allocator, 1, sizeof *watch);
    if (watch) {
        watch->allocator = *allocator;
        wick_atomic_store(&watch->references, 1);
    }
    return watch;
}

void wick_watch_release(wick_watch *watch)
{
    if (watch && wick_atomic_add(&watch->references, -1) == 1) {
        wick_allocator allocator = watch->allocator;
        wick_release(&allocator, watch);
    }
}

static void *allocate(size_t size, void *user)
{
    wick_watch *watch = user;
    void *memory = wick_allocate(&watch->allocator, size, 1);
    if (memory) {
        wick_atomic_add(&watch->references, 1);
    } else {
        watch->failed = true;
    }
    return memory;
}

static void release(void *memory, size_t size, void *user)
{
    (void)size;
    wick_watch *watch = user;
    wick_release(&watch->allocator, memory);
    wick_watch_release(watch);
}

wick_allocator wick_watch_allocator(wick_watch *watch)
{
    return (wick_allocator){allocate, release, watch};
}

bool wick_watch_take_failure(wick_watch *watch)
{
    const bool failed = watch->failed;
    watch->failed = false;
    return failed;
}
