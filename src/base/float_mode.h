// Hosts often flush denormals or trap on exceptions. Wick's work runs in the default mode, and restores theirs.
// Keep the work itself in a WICK_NOINLINE function, so that the compiler cannot move arithmetic across the switch.
#ifndef WICK_BASE_FLOAT_MODE_H
#define WICK_BASE_FLOAT_MODE_H

#include <wick/base.h>

typedef uint64_t wick_float_mode;

// Returns the host's mode, to hand to wick_float_mode_leave.
WICK_API wick_float_mode wick_float_mode_enter(void);
WICK_API void wick_float_mode_leave(wick_float_mode host);

#endif
