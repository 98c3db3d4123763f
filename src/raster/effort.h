// When a step of a frame is worth sharing among threads.
#ifndef WICK_RASTER_EFFORT_H
#define WICK_RASTER_EFFORT_H

#include "base/tasks.h"

// Waking a thread and waiting for it takes some microseconds, which less work than this would feel.
#define WICK_LEAST_SHARED_MICROSECONDS 100

// Returns `tasks`, or none if the step takes too few `microseconds` on one thread. A rough guess will do.
static inline const wick_tasks *wick_tasks_worth(const wick_tasks *tasks, uint64_t microseconds)
{
    static const wick_tasks none = {0};
    return microseconds >= WICK_LEAST_SHARED_MICROSECONDS ? tasks : &none;
}

#endif
