// Putting off what ends, stops or resumes the program: signals, or on Windows Ctrl-C and the console's closing.
// Only the main thread calls these.
#ifndef WICK_CLI_SYSTEM_SIGNALS_H
#define WICK_CLI_SYSTEM_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

// Which were held before.
#ifdef _WIN32
typedef bool wick_signals;
#else
typedef sigset_t wick_signals;
#endif

// Makes them wait, in this thread and in those it starts, until they are released. Start every thread that way, or it
// could end the program in the middle of a write.
wick_signals wick_signals_hold(void);
void wick_signals_release(const wick_signals *previous);

// Whether releasing them would deliver one.
bool wick_signals_are_waiting(const wick_signals *previous);

// Has `clean_up` called just before one ends the program, in a signal handler or on another thread. NULL undoes that.
// Call it while they are held.
void wick_signals_clean_up_with(void (*clean_up)(void *user), void *user);

#endif
