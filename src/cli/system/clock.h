// Real time.
#ifndef WICK_CLI_SYSTEM_CLOCK_H
#define WICK_CLI_SYSTEM_CLOCK_H

#include <stdint.h>

// From a clock that is never set.
int64_t wick_nanoseconds(void);

// Returns at once if `time` has passed.
void wick_sleep_until(int64_t time);

#endif
