// The system's threads and its steady clock. Both headers below define the same names:
//
//   wick_mutex and wick_condition   with _init and _destroy; _lock and _unlock; _wait, _wake_one and _wake_all
//   wick_thread                     must stay where it is from wick_thread_start until wick_thread_join
//   wick_thread_yield, wick_thread_sleep, wick_processor_count and wick_steady_nanoseconds
//
// Include this only from .c files, since on Windows it brings in <windows.h>.
#ifndef WICK_BASE_THREADS_H
#define WICK_BASE_THREADS_H

#ifdef _WIN32
#include "base/threads_windows.h"
#else
#include "base/threads_posix.h"
#endif

#endif
