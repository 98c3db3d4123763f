// The bundled pool. It sleeps on a condition variable, because long spinning costs milliseconds on a busy machine.
#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "base/atomic.h"
#include "base/error.h"
#include "base/memory.h"

// A thread watches for this many nanoseconds before it sleeps, which is about what being woken would take.
#define WATCH 40000

struct wick_thread_pool {
    wick_allocator allocator;
    wick_atomic runs_begun, runs_ended; // Only to be watched. They change under the lock.
    pthread_mutex_t turn;               // Held through a whole run, so that callers on several threads queue up.
    pthread_mutex_t lock;               // Guards all below.
    pthread_cond_t work_ready, work_done;
    wick_task *task;
    void *context;
    int count, started, finished;
    bool closing;
    int thread_count;
    pthread_t threads[WICK_MAX_WORKERS];
};

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

// Called with the lock held. It returns when `counter` has changed, or for no reason.
static void await(wick_thread_pool *pool, wick_atomic *counter, pthread_cond_t *change)
{
    int seen = wick_atomic_load(counter);
    pthread_mutex_unlock(&pool->lock);
    for (int64_t end = nanoseconds() + WATCH; wick_atomic_load(counter) == seen && nanoseconds() < end;) {
        // An idle worker must not keep the caller from a processor. The caller would lose its own for a whole slice.
        if (counter == &pool->runs_begun) {
            sched_yield();
        }
    }
    pthread_mutex_lock(&pool->lock);
    if (wick_atomic_load(counter) == seen) {
        pthread_cond_wait(change, &pool->lock);
    }
}

// Called with the lock held.
static void run_waiting_tasks(wick_thread_pool *pool)
{
    while (pool->started < pool->count) {
        int index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, index);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count) {
            wick_atomic_add(&pool->runs_ended, 1);
            pthread_cond_signal(&pool->work_done);
        }
    }
}

static void *serve(void *argument)
{
    wick_thread_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    for (run_waiting_tasks(pool); !pool->closing; run_waiting_tasks(pool)) {
        await(pool, &pool->runs_begun, &pool->work_ready);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void run(wick_task *task, void *context, int count, void *user)
{
    wick_thread_pool *pool = user;
    pthread_mutex_lock(&pool->turn);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->started = pool->finished = 0;
    wick_atomic_add(&pool->runs_begun, 1);
    pthread_cond_broadcast(&pool->work_ready);
    run_waiting_tasks(pool);
    while (pool->finished < count) {
        await(pool, &pool->runs_ended, &pool->work_done);
    }
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_unlock(&pool->turn);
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
        long processors = sysconf(_SC_NPROCESSORS_ONLN);
        workers = (int)WICK_CLAMP(processors, 1, WICK_MAX_WORKERS);
    }
    wick_thread_pool *pool = wick_allocate_zeroed(allocator, 1, sizeof *pool);
    if (!pool) {
        wick_fail_memory(error);
        return NULL;
    }
    pool->allocator = allocator ? *allocator : (wick_allocator){0};
    pthread_mutex_init(&pool->turn, NULL);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_ready, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    for (; pool->thread_count < workers - 1; pool->thread_count++) {
        if (pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool) != 0) {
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
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    wick_atomic_add(&pool->runs_begun, 1);
    pthread_cond_broadcast(&pool->work_ready);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_ready);
    pthread_mutex_destroy(&pool->lock);
    pthread_mutex_destroy(&pool->turn);
    wick_allocator allocator = pool->allocator;
    wick_release(&allocator, pool);
}
