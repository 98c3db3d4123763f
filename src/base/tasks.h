// Spreading work over the host's threads.
#ifndef WICK_BASE_TASKS_H
#define WICK_BASE_TASKS_H

#include <wick/base.h>

// `worker` is below wick_worker_count, and no two items run on one worker at once, so it can index scratch memory.
typedef void wick_item_function(void *context, int item, int worker);

static inline int wick_worker_count(const wick_tasks *tasks)
{
    return tasks->run ? tasks->workers : 1;
}

// Waking a thread and waiting for it takes some microseconds, which less work than this would feel.
#define WICK_LEAST_SHARED_MICROSECONDS 100

// Returns `tasks`, or none if the step takes too few `microseconds` on one thread. A rough guess will do.
static inline const wick_tasks *wick_tasks_worth(const wick_tasks *tasks, uint64_t microseconds)
{
    static const wick_tasks none = {0};
    return microseconds >= WICK_LEAST_SHARED_MICROSECONDS ? tasks : &none;
}

bool wick_tasks_check(const wick_tasks *tasks, wick_error *error);

// Calls `function` for each item, in the default floating-point mode, and returns when all are done.
WICK_API void wick_parallel_for(const wick_tasks *tasks, int count, wick_item_function *function, void *context);

#endif
