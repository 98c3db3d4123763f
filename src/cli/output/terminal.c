#include "cli/output/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cli/output/file.h"
#include "cli/output/terminal_cells.h"
#include "cli/output/terminal_input.h"
#include "cli/system/clock.h"
#include "cli/system/console.h"
#include "cli/system/signals.h"

// The alternate screen, no cursor and no wrapping; and the reverse, with plain colors.
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[0m\033[?7h\033[?25h\033[?1049l"
#define CLEAR "\033[0m\033[2J"

#define MILLISECOND INT64_C(1000000)
#define GLANCE (50 * MILLISECOND)              // Between looks at the signals and the size.
#define PATIENCE (3000 * MILLISECOND)          // With a terminal that takes no text.
#define ANSWER_TIME (10000 * MILLISECOND)      // After this, an answer counts as lost.
#define FIRST_ANSWER_TIME (1000 * MILLISECOND) // After this, a terminal is not expected to answer at all.

enum {
    // A network holds seconds of text without ever refusing a write, so only answers show that a link is slow.
    MOST_FRAMES_ON_THE_WAY = 2,
};

struct wick_terminal {
    bool true_color;
    bool is_terminal, has_keyboard;
    wick_signals previous_signals;
    int width, height;
    bool blank;
    wick_terminal_input input;
    int64_t last_heard; // When it last answered, or was first asked.

    wick_cell *cells;
    char *text;
    size_t capacity;    // In cells.
    const char *unsent; // What is left of `text`, or of a constant.
    size_t unsent_size;
    bool asks; // The unsent text ends in a question.
    int cause; // The errno of a write that failed.
};

static void write_some(wick_terminal *terminal)
{
    ptrdiff_t written = wick_console_write(terminal->unsent, terminal->unsent_size);
    terminal->cause = written < 0 ? errno : terminal->cause;
    if (written <= 0) {
        return;
    }
    terminal->unsent += written;
    terminal->unsent_size -= (size_t)written;
    if (terminal->unsent_size == 0 && terminal->asks) {
        terminal->input.unanswered++;
        terminal->last_heard = wick_nanoseconds();
    }
}

static void read_some(wick_terminal *terminal)
{
    char bytes[256];
    size_t count = wick_console_read(bytes, sizeof bytes);
    int64_t now = wick_nanoseconds();
    int unanswered = terminal->input.unanswered;
    for (size_t i = 0; i < count; i++) {
        wick_terminal_input_add(&terminal->input, bytes[i], now);
    }
    if (terminal->input.unanswered < unanswered) {
        terminal->last_heard = now;
    }
}

// Waits up to `until` for a chance to write or read, and takes it.
static void exchange(wick_terminal *terminal, int64_t until)
{
    int milliseconds = (int)((WICK_MAX(until - wick_nanoseconds(), 0) + MILLISECOND - 1) / MILLISECOND);
    wick_console_events events;
    if (!wick_console_wait(terminal->unsent_size > 0, terminal->has_keyboard, milliseconds, &events)) {
        return;
    }
    if (events.can_write) {
        write_some(terminal);
    }
    if (events.hung_up) {
        terminal->has_keyboard = false;
        terminal->input.unanswered = 0;
    } else if (events.can_read) {
        read_some(terminal);
    } else {
        wick_terminal_input_idle(&terminal->input, wick_nanoseconds());
    }
}

static void queue(wick_terminal *terminal, const char *text, size_t size, bool asks)
{
    terminal->unsent = text;
    terminal->unsent_size = size;
    terminal->asks = asks;
}

// Fails if the text stops moving.
static bool flush(wick_terminal *terminal)
{
    int64_t deadline = wick_nanoseconds() + PATIENCE;
    while (terminal->unsent_size && !terminal->cause && wick_nanoseconds() < deadline) {
        size_t before = terminal->unsent_size;
        exchange(terminal, deadline);
        deadline = terminal->unsent_size < before ? wick_nanoseconds() + PATIENCE : deadline;
    }
    return terminal->unsent_size == 0;
}

static int64_t answer_deadline(const wick_terminal *terminal)
{
    return terminal->last_heard + (terminal->input.answers ? ANSWER_TIME : FIRST_ANSWER_TIME);
}

static void measure(wick_terminal *terminal)
{
    int columns = 0, rows = 0;
    if (!wick_console_size(STDOUT_FILENO, &columns, &rows)) {
        return;
    }
    int width = WICK_MIN(columns, WICK_MAX_TERMINAL_SIDE);
    int height = WICK_MIN(2 * rows, WICK_MAX_TERMINAL_SIDE);
    terminal->blank |= width != terminal->width || height != terminal->height;
    terminal->width = width;
    terminal->height = height;
}

static void enter(wick_terminal *terminal)
{
    wick_console_await_foreground(); // While it can still be killed.
    terminal->previous_signals = wick_signals_hold();
    wick_console_take();
    const char *text = terminal->has_keyboard ? ENTER WICK_TERMINAL_QUESTION : ENTER;
    queue(terminal, text, strlen(text), terminal->has_keyboard);
    terminal->blank = true;
    measure(terminal);
}

static void leave(wick_terminal *terminal)
{
    // Nobody will see the rest of the frame, but the sequence or the character that has begun must end.
    const char *next = terminal->is_terminal ? memchr(terminal->unsent, '\033', terminal->unsent_size) : NULL;
    if (next) {
        queue(terminal, terminal->unsent, (size_t)(next - terminal->unsent), false);
    }
    if (flush(terminal)) {
        queue(terminal, LEAVE, strlen(LEAVE), false);
        flush(terminal);
    }
    // A late answer would be typed into the shell.
    while (terminal->input.unanswered > 0 && wick_nanoseconds() < answer_deadline(terminal)) {
        exchange(terminal, answer_deadline(terminal));
    }
    terminal->input.unanswered = 0;
    wick_console_give_back();
    wick_signals_release(&terminal->previous_signals);
}

wick_terminal *wick_terminal_open(bool true_color, wick_error *error)
{
    bool is_terminal = wick_is_terminal(STDOUT_FILENO);
    const char *obstacle = is_terminal ? wick_console_obstacle(STDOUT_FILENO) : NULL;
    if (obstacle) {
        wick_fail(error, WICK_ERROR_INVALID, "this terminal cannot show pictures: %s", obstacle);
        return NULL;
    }
    wick_terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        wick_fail_memory(error);
        return NULL;
    }
    terminal->true_color = true_color;
    terminal->is_terminal = is_terminal;
    terminal->has_keyboard = wick_console_has_keyboard();
    enter(terminal);
    return terminal;
}

void wick_terminal_close(wick_terminal *terminal)
{
    leave(terminal);
    free(terminal->cells);
    free(terminal->text);
    free(terminal);
}

wick_terminal_status wick_terminal_get_status(const wick_terminal *terminal)
{
    bool keeps_up = terminal->input.unanswered < MOST_FRAMES_ON_THE_WAY;
    return (wick_terminal_status){.width = terminal->width,
                                  .height = terminal->height,
                                  .ready = terminal->unsent_size == 0 && keeps_up,
                                  .blank = terminal->blank,
                                  .quit = terminal->input.quit};
}

static bool reserve(wick_terminal *terminal, size_t count)
{
    if (count > terminal->capacity) {
        free(terminal->cells);
        free(terminal->text);
        terminal->cells = malloc(count * sizeof(wick_cell));
        terminal->text = malloc(count * WICK_CELL_TEXT_SIZE + sizeof CLEAR WICK_TERMINAL_QUESTION);
        terminal->capacity = terminal->cells && terminal->text ? count : 0;
        queue(terminal, "", 0, false);
    }
    return count <= terminal->capacity;
}

static char *append(char *end, const char *text)
{
    size_t length = strlen(text);
    return (char *)memcpy(end, text, length + 1) + length;
}

bool wick_terminal_show(wick_terminal *terminal, const wick_surface *frame, wick_error *error)
{
    if (!reserve(terminal, wick_cell_count(frame))) {
        return wick_fail_memory(error);
    }
    char *end = terminal->text;
    if (terminal->blank) {
        wick_cells_forget(terminal->cells, wick_cell_count(frame));
        end = append(end, CLEAR);
        terminal->blank = false;
    }
    end += wick_cells_draw(terminal->cells, frame, terminal->true_color, end);
    bool asks = end > terminal->text && terminal->has_keyboard && terminal->input.answers;
    end = asks ? append(end, WICK_TERMINAL_QUESTION) : end;
    queue(terminal, terminal->text, (size_t)(end - terminal->text), asks);
    return true;
}

bool wick_terminal_wait(wick_terminal *terminal, int64_t until, wick_error *error)
{
    exchange(terminal, WICK_MIN(until, wick_nanoseconds() + GLANCE));
    if (wick_signals_are_waiting(&terminal->previous_signals)) {
        // Each then has its usual effect. If the program is still here afterwards, the show goes on.
        leave(terminal);
        enter(terminal);
    }
    measure(terminal);
    if (terminal->input.answers && terminal->unsent_size == 0 && wick_nanoseconds() > answer_deadline(terminal)) {
        terminal->input.unanswered = 0;
    }
    return !terminal->cause || wick_fail_write(WICK_STANDARD_OUTPUT, terminal->cause, error);
}
