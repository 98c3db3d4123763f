// Shows frames on standard output as a terminal's text, and leaves the terminal as it was found.
#ifndef WICK_CLI_OUTPUT_TERMINAL_H
#define WICK_CLI_OUTPUT_TERMINAL_H

#include <wick/raster.h>

// In pixels. It bounds the text of a frame.
#define WICK_MAX_TERMINAL_SIDE 2048

typedef struct wick_terminal wick_terminal;

// Until it is closed, signals that end or stop the program take effect in wick_terminal_wait.
wick_terminal *wick_terminal_open(bool true_color, wick_error *error);
void wick_terminal_close(wick_terminal *terminal);

typedef struct wick_terminal_status {
    int width, height; // In pixels. 0 if standard output has no size.
    bool ready;        // It has caught up, so that a frame given now is not kept waiting.
    bool blank;        // It was resized or given back for a while, and needs a frame.
    bool quit;
} wick_terminal_status;

wick_terminal_status wick_terminal_get_status(const wick_terminal *terminal);

// Starts to write a frame. The terminal must be ready.
bool wick_terminal_show(wick_terminal *terminal, const wick_surface *frame, wick_error *error);

// Writes, reads keys and obeys signals. Returns by `until`, in wick_nanoseconds, or sooner if the status may differ.
bool wick_terminal_wait(wick_terminal *terminal, int64_t until, wick_error *error);

#endif
