#include "base/tasks.h"

#include "base/atomic.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

// Workers take items in runs, so that a counter is touched about this often by each.
#define RUNS_PER_WORKER 16

#define MOST_SHARES 32

// Each worker starts on a share of its own, and so mostly meets the data that it left in its cache the last time.
typedef struct shared_loop {
    struct share {
        _Alignas(WICK_ALIGNMENT) wick_atomic next;
        int end;
    } shares[MOST_SHARES];
    wick_item_function *function;
    void *context;
    int share_count, run_length;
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
    for (int i = 0; i < loop->share_count; i++) {
        struct share *share = &loop->shares[(worker + i) % loop->share_count];
        for (int first; (first = wick_atomic_add(&share->next, loop->run_length)) < share->end;) {
            for (int item = first, end = WICK_MIN(first + loop->run_length, share->end); item < end; item++) {
                loop->function(loop->context, item, worker);
            }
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
    shared_loop loop;
    loop.function = function;
    loop.context = context;
    loop.share_count = WICK_MIN(workers, MOST_SHARES);
    loop.run_length = WICK_MAX(1, count / (workers * RUNS_PER_WORKER));
    for (int i = 0; i < loop.share_count; i++) {
        wick_atomic_store(&loop.shares[i].next, (int)((int64_t)count * i / loop.share_count));
        loop.shares[i].end = (int)((int64_t)count * (i + 1) / loop.share_count);
    }
    if (workers == 1) {
        take_items(&loop, 0);
    } else {
        tasks->run(take_items, &loop, workers, tasks->user);
    }
}
