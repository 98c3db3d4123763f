#include "cli/system/clock.h"

#include "base/threads.h"

int64_t wick_nanoseconds(void)
{
    return wick_steady_nanoseconds();
}

void wick_sleep_until(int64_t time)
{
    int64_t left = time - wick_nanoseconds();
    if (left > 0) {
        wick_thread_sleep(left);
    }
}
