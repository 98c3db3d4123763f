#include "layer/jobs.h"

#include "base/tasks.h"

// Waking a thread takes tens of microseconds, and moves the data to another cache.
#define WORTH_THREADS 100000

void wick_jobs_add(wick_jobs *jobs, wick_job_function *function, void *owner, void *part, size_t cost)
{
    if (wick_worker_count(&jobs->tasks) == 1) {
        function(owner, part);
        return;
    }
    jobs->waiting[jobs->count++] = (struct wick_job){function, owner, part};
    jobs->cost += cost;
    if (jobs->count == WICK_MAX_JOBS) {
        wick_jobs_finish(jobs);
    }
}

static void run_job(void *context, int item, int worker)
{
    (void)worker;
    const struct wick_job *job = &((wick_jobs *)context)->waiting[item];
    job->function(job->owner, job->part);
}

void wick_jobs_finish(wick_jobs *jobs)
{
    if (jobs->count > 0) {
        const wick_tasks alone = {0};
        wick_parallel_for(jobs->cost < WORTH_THREADS ? &alone : &jobs->tasks, jobs->count, run_job, jobs);
        jobs->count = 0;
        jobs->cost = 0;
    }
}
