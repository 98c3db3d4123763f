// A progress bar on standard error, if that is a terminal. Work that is soon done never shows one.
#ifndef WICK_CLI_PROGRESS_H
#define WICK_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "cli/system/clock.h"

typedef struct wick_progress {
    const char *unit;
    int64_t total;
    int64_t started, last_drawn; // In nanoseconds.
    bool enabled, visible;
} wick_progress;

wick_progress wick_progress_start(int64_t total, const char *unit);
void wick_progress_show(wick_progress *progress, int64_t done);

// Erases the bar, so that the next message has the line to itself.
void wick_progress_end(wick_progress *progress);

#endif
