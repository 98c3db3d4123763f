// Fails each allocation in turn:
//     static void life(allocation_counter *memory, void *user)
//     {
//         wick_error error;
//         wick_view *view = wick_view_create(&(wick_view_def){.allocator = counting_allocator(memory)}, &error);
//         if (succeeded(view, memory, &error)) { ... }
//         wick_view_destroy(view);
//     }
//     assert_true(sweep_allocations(life, NULL) > 0);
#ifndef WICK_TESTS_SUPPORT_SWEEP_H
#define WICK_TESTS_SUPPORT_SWEEP_H

#include "support/allocator.h"
#include "support/test.h"

// Makes, uses and destroys something. It asks for the same memory in each run, up to the first failure.
typedef void allocating_life(allocation_counter *memory, void *user);

// As sweep_allocations, with only one run in `step`, which is odd.
static inline size_t sweep_some_allocations(allocating_life *life, void *user, size_t step)
{
    for (size_t run = 0;; run += step) {
        allocation_counter memory = {.fail_at = run / 2 + 1, .keep_failing = run % 2};
        life(&memory, user);
        if (memory.live_bytes != 0) {
            fail_msg("%zu bytes leak when allocation %zu fails", memory.live_bytes, run / 2 + 1);
        }
        if (memory.failures == 0) {
            return memory.calls;
        }
    }
}

// Runs `life` twice for each of its allocations: with that one failing, and with all from it on. The last run has no
// failure. No run may leak. Returns how many allocations there are.
static inline size_t sweep_allocations(allocating_life *life, void *user)
{
    return sweep_some_allocations(life, user, 1);
}

// Returns `done`. A call may only have failed for want of memory, and must say so.
static inline bool succeeded(bool done, const allocation_counter *memory, const wick_error *error)
{
    if (!done && (memory->failures == 0 || error->status != WICK_ERROR_MEMORY)) {
        fail_msg("with allocation %zu failing: %s", memory->fail_at, error->message);
    }
    return done;
}

// Makes a call that fills in `error`. If it runs out of memory, memory comes back, and the same call must then work.
#define RETRY(call, memory, error)                                                                                     \
    do {                                                                                                               \
        if (!succeeded((call), memory, error)) {                                                                       \
            (memory)->keep_failing = false;                                                                            \
            if (!(call)) {                                                                                             \
                fail_msg("after allocation %zu failed: %s", (memory)->fail_at, (error)->message);                      \
            }                                                                                                          \
        }                                                                                                              \
    } while (0)

#endif
