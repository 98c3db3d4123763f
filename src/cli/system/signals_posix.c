#include "cli/system/signals.h"

#include <pthread.h>

#include "base/compiler.h"

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT};

wick_signals wick_signals_hold(void)
{
    sigset_t held;
    sigset_t previous;
    sigemptyset(&held);
    for (size_t i = 0; i < WICK_COUNT_OF(held_signals); i++) {
        sigaddset(&held, held_signals[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, &previous);
    return previous;
}

bool wick_signals_are_waiting(const wick_signals *previous)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < WICK_COUNT_OF(held_signals); i++) {
        if (sigismember(&pending, held_signals[i]) && !sigismember(previous, held_signals[i])) {
            return true;
        }
    }
    return false;
}

void wick_signals_release(const wick_signals *previous)
{
    pthread_sigmask(SIG_SETMASK, previous, NULL);
}

static void (*volatile last_call)(void *user);
static void *volatile last_call_user;

static void end(int number)
{
    last_call(last_call_user);
    (void)signal(number, SIG_DFL);
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, number);
    wick_signals_release(&others);
    (void)raise(number);
}

// Leaves alone those that are ignored, as under nohup.
void wick_signals_clean_up_with(void (*clean_up)(void *user), void *user)
{
    static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    last_call = clean_up;
    last_call_user = user;
    for (size_t i = 0; i < WICK_COUNT_OF(ending_signals); i++) {
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler == (clean_up ? SIG_DFL : end)) {
            action.sa_handler = clean_up ? end : SIG_DFL;
            sigfillset(&action.sa_mask);
            sigaction(ending_signals[i], &action, NULL);
        }
    }
}
