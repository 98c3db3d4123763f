// Windows calls the handler on a thread of its own, and ends the program when that returns.
#include "cli/system/signals.h"

#include <windows.h>

#include "base/atomic.h"

static SRWLOCK gate = SRWLOCK_INIT; // The main thread has it while signals are held.
static bool is_handled, is_held;
static wick_atomic is_ending;
static void (*last_call)(void *user);
static void *last_call_user;

static BOOL WINAPI end(DWORD event)
{
    (void)event;
    wick_atomic_store(&is_ending, true);
    AcquireSRWLockExclusive(&gate);
    if (last_call) {
        last_call(last_call_user);
    }
    return FALSE;
}

wick_signals wick_signals_hold(void)
{
    is_handled = is_handled || SetConsoleCtrlHandler(end, TRUE);
    bool was_held = is_held;
    if (!was_held) {
        AcquireSRWLockExclusive(&gate);
    }
    is_held = true;
    return was_held;
}

bool wick_signals_are_waiting(const wick_signals *previous)
{
    return !*previous && wick_atomic_load(&is_ending);
}

void wick_signals_release(const wick_signals *previous)
{
    if (*previous) {
        return;
    }
    is_held = false;
    ReleaseSRWLockExclusive(&gate);
    if (wick_atomic_load(&is_ending)) {
        Sleep(INFINITE);
    }
}

void wick_signals_clean_up_with(void (*clean_up)(void *user), void *user)
{
    last_call = clean_up;
    last_call_user = user;
}
