#include "layer/jobs.h"

#include "base/compiler.h"

// Listing jobs has a price, which buys nothing when they are few or the machine is busy. After such work, this many
// times as much is done at once.
#define REST 12

// A system may take this many nanoseconds to move a thread to an idle processor.
#define PATIENCE 12000000

static void judge_round(wick_jobs *jobs)
{
    jobs->vain_cost = jobs->helped ? 0 : jobs->vain_cost + jobs->round_cost;
    if (jobs->round_cost < WICK_WORTH_THREADS || jobs->vain_cost >= PATIENCE) {
        jobs->rest = REST * WICK_MIN(jobs->vain_cost, PATIENCE);
        jobs->vain_cost = 0;
    }
    jobs->round_cost = 0;
    jobs->helped = false;
}

bool wick_jobs_begin(wick_jobs *jobs)
{
    if (wick_worker_count(&jobs->tasks) == 1) {
        return false;
    }
    if (jobs->round_cost > 0) {
        judge_round(jobs);
    }
    return jobs->shared = jobs->rest == 0;
}

void wick_jobs_add(wick_jobs *jobs, wick_job_function *function, void *owner, void *part, size_t cost)
{
    if (!jobs->shared) {
        wick_jobs_note_alone(jobs, cost);
        function(owner, part);
        return;
    }
    jobs->waiting[jobs->count++] = (struct wick_job){function, owner, part, 0};
    jobs->cost += cost;
    if (jobs->count == WICK_MAX_JOBS) {
        wick_jobs_finish(jobs);
    }
}

static void run_job(void *context, int item, int worker)
{
    struct wick_job *job = &((wick_jobs *)context)->waiting[item];
    job->function(job->owner, job->part);
    job->worker = worker;
}

// Whether anyone but the first job's worker did more than a few.
static bool had_help(const wick_jobs *jobs)
{
    int others = 0;
    for (int i = 0; i < jobs->count; i++) {
        others += jobs->waiting[i].worker != jobs->waiting[0].worker;
    }
    return 8 * others > jobs->count;
}

void wick_jobs_finish(wick_jobs *jobs)
{
    if (jobs->count > 0) {
        wick_parallel_for(wick_tasks_worth(&jobs->tasks, jobs->cost / 1000), jobs->count, run_job, jobs);
        jobs->helped |= had_help(jobs);
        jobs->round_cost += jobs->cost;
        jobs->count = 0;
        jobs->cost = 0;
    }
}
