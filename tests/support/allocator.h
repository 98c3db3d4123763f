// An allocator that counts, and can fail on purpose:
//     allocation_counter counter = {.fail_at = 3};
//     def.allocator = counting_allocator(&counter);
#ifndef WICK_TESTS_SUPPORT_ALLOCATOR_H
#define WICK_TESTS_SUPPORT_ALLOCATOR_H

#include <stdlib.h>

#include <wick/base.h>

typedef struct allocation_counter {
    size_t fail_at;    // The call that returns NULL, counted from 1. 0 means none.
    bool keep_failing; // Whether every later call fails too.
    size_t calls;      // Failed ones included.
    size_t failures;
    size_t live_bytes, peak_bytes;
} allocation_counter;

static inline void *counting_allocate(size_t size, void *user)
{
    allocation_counter *counter = user;
    counter->calls++;
    bool overdue = counter->fail_at > 0 && counter->calls > counter->fail_at;
    void *memory = counter->calls == counter->fail_at || (overdue && counter->keep_failing) ? NULL : malloc(size);
    if (!memory) {
        counter->failures++;
        return NULL;
    }
    counter->live_bytes += size;
    if (counter->live_bytes > counter->peak_bytes) {
        counter->peak_bytes = counter->live_bytes;
    }
    return memory;
}

static inline void counting_release(void *memory, size_t size, void *user)
{
    allocation_counter *counter = user;
    counter->live_bytes -= size;
    free(memory);
}

static inline wick_allocator counting_allocator(allocation_counter *counter)
{
    return (wick_allocator){counting_allocate, counting_release, counter};
}

#endif
