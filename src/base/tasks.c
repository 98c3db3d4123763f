#include "base/tasks.h"

#include "base/atomic.h"
#include "base/error.h"
#include "base/float_mode.h"

// Workers take items in runs, so that the shared counter is touched about this often by each.
#define RUNS_PER_WORKER 16

typedef struct shared_loop {
    wick_item_function *function;
    void *context;
    int count, run_length;
    wick_atomic next;
} shared_loop;

bool wick_tasks_check(const wick_tasks *tasks, wick_error *error)
{
    if (tasks->run && (tasks->workers < 1 || tasks->workers > WICK_MAX_WORKERS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "tasks.workers is %d; it must be from 1 to %d", tasks->workers,
                         WICK_MAX_WORKERS);
    }
    return true;
}

static void take_items(void *context, int worker)
{
    shared_loop *loop = context;
    wick_float_mode host = wick_float_mode_enter();
    int first;
    while ((first = wick_atomic_add(&loop->next, loop->run_length)) < loop->count) {
        int end = WICK_MIN(first + loop->run_length, loop->count);
        for (int item = first; item < end; item++) {
            loop->function(loop->context, item, worker);
        }
    }
    wick_float_mode_leave(host);
}

void wick_parallel_for(const wick_tasks *tasks, int count, wick_item_function *function, void *context)
{
    int workers = WICK_MIN(wick_worker_count(tasks), count);
    if (workers < 1) {
        return;
    }
    shared_loop loop = {function, context, count, WICK_MAX(1, count / (workers * RUNS_PER_WORKER)), 0};
    if (workers == 1) {
        take_items(&loop, 0);
    } else {
        tasks->run(take_items, &loop, workers, tasks->user);
    }
}
