#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_NANOSECONDS 100000000
#define ERASE_REST "\033[K"

enum {
    BAR_WIDTH = 30,
};

int64_t wick_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

wick_progress wick_progress_start(int64_t total, const char *unit)
{
    const char *terminal = getenv("TERM");
    bool enabled = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    int64_t now = wick_nanoseconds();
    return (wick_progress){.unit = unit, .total = total, .started = now, .last_drawn = now, .enabled = enabled};
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void wick_progress_show(wick_progress *progress, int64_t done)
{
    if (!progress->enabled || done <= 0) {
        return;
    }
    int64_t now = wick_nanoseconds();
    if (now - progress->last_drawn < REDRAW_NANOSECONDS) {
        return;
    }
    progress->last_drawn = now;
    progress->visible = true;

    double share = (double)done / (double)progress->total;
    int64_t left = (int64_t)((double)(now - progress->started) * 1e-9 * (1 - share) / share + 0.5);
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '.';
    }
    char line[160];
    (void)snprintf(line, sizeof line, "%3d%% [%s] %" PRId64 "/%" PRId64 " %s, %" PRId64 ":%02d left",
                   (int)(share * 100), bar, done, progress->total, progress->unit, left / 60, (int)(left % 60));
    // A line that wrapped could not be drawn over.
    (void)fprintf(stderr, "\r%.*s" ERASE_REST, terminal_columns() - 1, line);
}

void wick_progress_end(wick_progress *progress)
{
    if (progress->visible) {
        (void)fputs("\r" ERASE_REST, stderr);
        progress->visible = false;
    }
}
