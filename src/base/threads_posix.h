// base/threads.h, on POSIX systems.
#ifndef WICK_BASE_THREADS_POSIX_H
#define WICK_BASE_THREADS_POSIX_H

#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

#include "base/compiler.h"

typedef pthread_mutex_t wick_mutex;
typedef pthread_cond_t wick_condition;

typedef struct wick_thread {
    pthread_t handle;
    void (*function)(void *argument);
    void *argument;
} wick_thread;

WICK_INLINE void wick_mutex_init(wick_mutex *mutex)
{
    pthread_mutex_init(mutex, NULL);
}

WICK_INLINE void wick_mutex_destroy(wick_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

WICK_INLINE void wick_mutex_lock(wick_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

WICK_INLINE void wick_mutex_unlock(wick_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

WICK_INLINE void wick_condition_init(wick_condition *condition)
{
    pthread_cond_init(condition, NULL);
}

WICK_INLINE void wick_condition_destroy(wick_condition *condition)
{
    pthread_cond_destroy(condition);
}

WICK_INLINE void wick_condition_wait(wick_condition *condition, wick_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

WICK_INLINE void wick_condition_wake_one(wick_condition *condition)
{
    pthread_cond_signal(condition);
}

WICK_INLINE void wick_condition_wake_all(wick_condition *condition)
{
    pthread_cond_broadcast(condition);
}

WICK_INLINE void *wick_thread_main(void *thread)
{
    const wick_thread *self = thread;
    self->function(self->argument);
    return NULL;
}

// Returns 0, or an errno value.
WICK_INLINE int wick_thread_start(wick_thread *thread, void (*function)(void *argument), void *argument)
{
    thread->function = function;
    thread->argument = argument;
    return pthread_create(&thread->handle, NULL, wick_thread_main, thread);
}

WICK_INLINE void wick_thread_join(wick_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

WICK_INLINE void wick_thread_yield(void)
{
    sched_yield();
}

WICK_INLINE void wick_thread_sleep(int64_t nanoseconds)
{
    nanosleep(&(struct timespec){(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)}, NULL);
}

// Below 1 if it is unknown.
WICK_INLINE long wick_processor_count(void)
{
    return sysconf(_SC_NPROCESSORS_ONLN);
}

WICK_INLINE int64_t wick_steady_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
