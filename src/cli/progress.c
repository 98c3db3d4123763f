#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/say.h"
#include "cli/system/console.h"

#define REDRAW_NANOSECONDS 100000000
#define ERASE_REST "\033[K"

enum {
    BAR_WIDTH = 30,
};

wick_progress wick_progress_start(int64_t total, const char *unit)
{
    bool enabled = wick_is_terminal(STDERR_FILENO) && !wick_console_obstacle(STDERR_FILENO);
    int64_t now = wick_nanoseconds();
    return (wick_progress){.unit = unit, .total = total, .started = now, .last_drawn = now, .enabled = enabled};
}

static int terminal_columns(void)
{
    int columns = 0, rows = 0;
    return wick_console_size(STDERR_FILENO, &columns, &rows) && columns > 0 ? columns : 80;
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
    wick_say("\r%.*s" ERASE_REST, terminal_columns() - 1, line);
}

void wick_progress_end(wick_progress *progress)
{
    if (progress->visible) {
        wick_say("\r" ERASE_REST);
        progress->visible = false;
    }
}
