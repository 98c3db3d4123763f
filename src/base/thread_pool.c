// The bundled pool. It sleeps on a condition variable, because long spinning costs milliseconds on a busy machine.
#include "base/atomic.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/threads.h"

// A thread watches for this many nanoseconds before it sleeps, which is about what being woken would take.
#define WATCH 40000

struct wick_thread_pool {
    wick_allocator allocator;
    wick_atomic runs_begun, runs_ended; // Only to be watched. They change under the lock.
    wick_mutex turn;                    // Held through a whole run, so that callers on several threads queue up.
    wick_mutex lock;                    // Guards all below.
    wick_condition work_ready, work_done;
    wick_task *task;
    void *context;
    int count, started, finished;
    bool closing;
    int thread_count;
    wick_thread threads[WICK_MAX_WORKERS];
};

// Called with the lock held. It returns when `counter` has changed, or for no reason.
static void await(wick_thread_pool *pool, wick_atomic *counter, wick_condition *change)
{
    int seen = wick_atomic_load(counter);
    wick_mutex_unlock(&pool->lock);
    for (int64_t end = wick_steady_nanoseconds() + WATCH;
         wick_atomic_load(counter) == seen && wick_steady_nanoseconds() < end;) {
        // An idle worker must not keep the caller from a processor. The caller would lose its own for a whole slice.
        if (counter == &pool->runs_begun) {
            wick_thread_yield();
        }
    }
    wick_mutex_lock(&pool->lock);
    if (wick_atomic_load(counter) == seen) {
        wick_condition_wait(change, &pool->lock);
    }
}

// Called with the lock held.
static void run_waiting_tasks(wick_thread_pool *pool)
{
    while (pool->started < pool->count) {
        int index = pool->started++;
        wick_mutex_unlock(&pool->lock);
        pool->task(pool->context, index);
        wick_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count) {
            wick_atomic_add(&pool->runs_ended, 1);
            wick_condition_wake_one(&pool->work_done);
        }
    }
}

static void serve(void *argument)
{
    wick_thread_pool *pool = argument;
    wick_mutex_lock(&pool->lock);
    for (run_waiting_tasks(pool); !pool->closing; run_waiting_tasks(pool)) {
        await(pool, &pool->runs_begun, &pool->work_ready);
    }
    wick_mutex_unlock(&pool->lock);
}

static void run(wick_task *task, void *context, int count, void *user)
{
    wick_thread_pool *pool = user;
    wick_mutex_lock(&pool->turn);
    wick_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->started = pool->finished = 0;
    wick_atomic_add(&pool->runs_begun, 1);
    wick_condition_wake_all(&pool->work_ready);
    run_waiting_tasks(pool);
    while (pool->finished < count) {
        await(pool, &pool->runs_ended, &pool->work_done);
    }
    wick_mutex_unlock(&pool->lock);
    wick_mutex_unlock(&pool->turn);
}

wick_thread_pool *wick_thread_pool_create(int workers, const wick_allocator *allocator, wick_error *error)
{
    if (workers < 0 || workers > WICK_MAX_WORKERS) {
        wick_error_set(error, WICK_ERROR_INVALID, "a pool cannot have %d workers; the most is %d", workers,
                       WICK_MAX_WORKERS);
        return NULL;
    }
    if (!wick_allocator_check(allocator, error)) {
        return NULL;
    }
    if (workers == 0) {
        long processors = wick_processor_count();
        workers = (int)WICK_CLAMP(processors, 1, WICK_MAX_WORKERS);
    }
    wick_thread_pool *pool = wick_allocate_zeroed(allocator, 1, sizeof *pool);
    if (!pool) {
        wick_fail_memory(error);
        return NULL;
    }
    pool->allocator = allocator ? *allocator : (wick_allocator){0};
    wick_mutex_init(&pool->turn);
    wick_mutex_init(&pool->lock);
    wick_condition_init(&pool->work_ready);
    wick_condition_init(&pool->work_done);
    for (; pool->thread_count < workers - 1; pool->thread_count++) {
        if (wick_thread_start(&pool->threads[pool->thread_count], serve, pool) != 0) {
            wick_error_set(error, WICK_ERROR_SYSTEM, "the system would not start %d threads", workers - 1);
            wick_thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

wick_tasks wick_thread_pool_tasks(wick_thread_pool *pool)
{
    return pool ? (wick_tasks){run, pool, pool->thread_count + 1} : (wick_tasks){0};
}

void wick_thread_pool_destroy(wick_thread_pool *pool)
{
    if (!pool) {
        return;
    }
    wick_mutex_lock(&pool->lock);
    pool->closing = true;
    wick_atomic_add(&pool->runs_begun, 1);
    wick_condition_wake_all(&pool->work_ready);
    wick_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        wick_thread_join(&pool->threads[i]);
    }
    wick_condition_destroy(&pool->work_done);
    wick_condition_destroy(&pool->work_ready);
    wick_mutex_destroy(&pool->lock);
    wick_mutex_destroy(&pool->turn);
    wick_allocator allocator = pool->allocator;
    wick_release(&allocator, pool);
}
