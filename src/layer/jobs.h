// One list of independent jobs for the whole world, so that many small layers share threads as well as one large one.
#ifndef WICK_LAYER_JOBS_H
#define WICK_LAYER_JOBS_H

#include "base/tasks.h"

#define WICK_MAX_JOBS 1024

typedef void wick_job_function(void *owner, void *part);

typedef struct wick_jobs {
    wick_tasks tasks;
    int count;
    size_t cost;
    bool shared, helped;          // In this round: jobs wait for threads, and those have done a fair part.
    size_t round_cost, vain_cost; // The second is of the rounds in a row that had no help.
    size_t rest;                  // The cost still to be done without threads, since they were of no help in a round.
    struct wick_job {
        wick_job_function *function;
        void *owner, *part;
        int worker; // Who did it.
    } waiting[WICK_MAX_JOBS];
} wick_jobs;

// As a cost.
#define WICK_WORTH_THREADS (1000 * (size_t)WICK_LEAST_SHARED_MICROSECONDS)

// Starts a round, and returns whether its jobs wait for threads. That never changes a result.
bool wick_jobs_begin(wick_jobs *jobs);

// Notes work that was done at once, and that would otherwise have been jobs.
static inline void wick_jobs_note_alone(wick_jobs *jobs, size_t cost)
{
    jobs->rest -= cost < jobs->rest ? cost : jobs->rest;
}

// The job runs at some time from now until wick_jobs_finish returns. `cost` is roughly in nanoseconds.
void wick_jobs_add(wick_jobs *jobs, wick_job_function *function, void *owner, void *part, size_t cost);
void wick_jobs_finish(wick_jobs *jobs);

#endif
