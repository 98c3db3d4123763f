// Reporting failure.
#ifndef WICK_BASE_ERROR_H
#define WICK_BASE_ERROR_H

#include <wick/base.h>

#include "base/compiler.h"

// Fills in `error`, which may be NULL. The arguments may include its own message, to put a place in front of it.
WICK_API void wick_error_set(wick_error *error, wick_status status, const char *format, ...) WICK_PRINTF(3, 4);

// Both are false, so that a check can end in `return wick_fail(...)`.
#define wick_fail(error, status, ...) (wick_error_set(error, status, __VA_ARGS__), wick_failed())
#define wick_fail_memory(error) wick_fail(error, WICK_ERROR_MEMORY, "out of memory")

WICK_INLINE bool wick_failed(void)
{
    return false;
}

#endif
