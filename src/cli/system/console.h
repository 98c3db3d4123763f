// The terminal, or the console of Windows.
#ifndef WICK_CLI_SYSTEM_CONSOLE_H
#define WICK_CLI_SYSTEM_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>
#include <unistd.h> // For STDOUT_FILENO and STDERR_FILENO.

bool wick_is_terminal(int descriptor);

// Why this terminal takes no escape sequences, or NULL if it does.
const char *wick_console_obstacle(int descriptor);

// Whether it is known to have more than 256 colors.
bool wick_console_has_true_color(void);

// In characters. Fails unless it is a terminal.
bool wick_console_size(int descriptor, int *columns, int *rows);

// The rest is about standard output and input.

bool wick_console_is_file(void);

// Whether input comes from the terminal that output goes to.
bool wick_console_has_keyboard(void);

// A job in the background stops here until it is brought to the front.
void wick_console_await_foreground(void);

// In between, keys arrive at once and are not echoed.
void wick_console_take(void);
void wick_console_give_back(void);

typedef struct wick_console_events {
    bool can_write, can_read, hung_up;
} wick_console_events;

// Waits for one of the wanted events, or for the keyboard to hang up. Fails if it is interrupted.
bool wick_console_wait(bool to_write, bool to_read, int milliseconds, wick_console_events *events);

// Each returns how many bytes it moved, which may be 0. A failed write gives -1, and its cause in errno.
ptrdiff_t wick_console_write(const char *text, size_t size);
size_t wick_console_read(char *bytes, size_t size);

#endif
