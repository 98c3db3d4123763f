// One list of independent jobs for the whole world, so that many small layers share threads as well as one large one.
#ifndef WICK_LAYER_JOBS_H
#define WICK_LAYER_JOBS_H

#include <wick/base.h>

#define WICK_MAX_JOBS 1024

typedef void wick_job_function(void *owner, void *part);

typedef struct wick_jobs {
    wick_tasks tasks;
    int count;
    size_t cost;
    struct wick_job {
        wick_job_function *function;
        void *owner, *part;
    } waiting[WICK_MAX_JOBS];
} wick_jobs;

// The job runs at some time from now until wick_jobs_finish returns. `cost` is roughly in nanoseconds.
void wick_jobs_add(wick_jobs *jobs, wick_job_function *function, void *owner, void *part, size_t cost);
void wick_jobs_finish(wick_jobs *jobs);

#endif
