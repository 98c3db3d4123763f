// base/threads.h, on Windows.
#ifndef WICK_BASE_THREADS_WINDOWS_H
#define WICK_BASE_THREADS_WINDOWS_H

#include <errno.h>
#include <process.h>
#include <stdint.h>
#include <windows.h>

#include "base/compiler.h"

typedef SRWLOCK wick_mutex;
typedef CONDITION_VARIABLE wick_condition;

typedef struct wick_thread {
    HANDLE handle;
    void (*function)(void *argument);
    void *argument;
} wick_thread;

WICK_INLINE void wick_mutex_init(wick_mutex *mutex)
{
    InitializeSRWLock(mutex);
}

WICK_INLINE void wick_mutex_destroy(wick_mutex *mutex)
{
    (void)mutex;
}

WICK_INLINE void wick_mutex_lock(wick_mutex *mutex)
{
    AcquireSRWLockExclusive(mutex);
}

WICK_INLINE void wick_mutex_unlock(wick_mutex *mutex)
{
    ReleaseSRWLockExclusive(mutex);
}

WICK_INLINE void wick_condition_init(wick_condition *condition)
{
    InitializeConditionVariable(condition);
}

WICK_INLINE void wick_condition_destroy(wick_condition *condition)
{
    (void)condition;
}

WICK_INLINE void wick_condition_wait(wick_condition *condition, wick_mutex *mutex)
{
    SleepConditionVariableSRW(condition, mutex, INFINITE, 0);
}

WICK_INLINE void wick_condition_wake_one(wick_condition *condition)
{
    WakeConditionVariable(condition);
}

WICK_INLINE void wick_condition_wake_all(wick_condition *condition)
{
    WakeAllConditionVariable(condition);
}

WICK_INLINE unsigned __stdcall wick_thread_main(void *thread)
{
    const wick_thread *self = thread;
    self->function(self->argument);
    return 0;
}

// Returns 0, or an errno value.
WICK_INLINE int wick_thread_start(wick_thread *thread, void (*function)(void *argument), void *argument)
{
    thread->function = function;
    thread->argument = argument;
    uintptr_t handle = _beginthreadex(NULL, 0, wick_thread_main, thread, 0, NULL);
    thread->handle = (HANDLE)handle; // NOLINT(performance-no-int-to-ptr)
    return handle ? 0 : EAGAIN;
}

WICK_INLINE void wick_thread_join(wick_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

WICK_INLINE void wick_thread_yield(void)
{
    SwitchToThread();
}

WICK_INLINE void wick_thread_sleep(int64_t nanoseconds)
{
    Sleep((DWORD)((nanoseconds + 999999) / 1000000));
}

// Below 1 if it is unknown.
WICK_INLINE long wick_processor_count(void)
{
    // Only those of this process's group, to which its threads keep before Windows 11.
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}

WICK_INLINE int64_t wick_steady_nanoseconds(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return now.QuadPart / rate.QuadPart * 1000000000 + now.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
}

#endif
