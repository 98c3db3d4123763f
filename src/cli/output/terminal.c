#include "cli/output/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output/file.h"
#include "cli/output/terminal_cells.h"
#include "cli/output/terminal_input.h"
#include "cli/progress.h"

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
    struct termios found;
    sigset_t previous_signals;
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

bool wick_terminal_has_true_color(void)
{
    const char *colors = getenv("COLORTERM");
    const char *name = getenv("TERM");
    return (colors && (strcmp(colors, "truecolor") == 0 || strcmp(colors, "24bit") == 0)) ||
           (name && strstr(name, "-direct"));
}

// The shell shares the descriptor's flags, so they are changed for no longer than the write.
static void write_some(wick_terminal *terminal)
{
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    ssize_t written = write(STDOUT_FILENO, terminal->unsent, terminal->unsent_size);
    int cause = errno;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    if (written < 0) {
        terminal->cause = cause == EAGAIN || cause == EINTR ? 0 : cause;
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
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    int64_t now = wick_nanoseconds();
    int unanswered = terminal->input.unanswered;
    for (ssize_t i = 0; i < count; i++) {
        wick_terminal_input_add(&terminal->input, bytes[i], now);
    }
    if (terminal->input.unanswered < unanswered) {
        terminal->last_heard = now;
    }
}

// Waits up to `until` for a chance to write or read, and takes it.
static void exchange(wick_terminal *terminal, int64_t until)
{
    struct pollfd ends[] = {{terminal->unsent_size ? STDOUT_FILENO : -1, POLLOUT, 0},
                            {terminal->has_keyboard ? STDIN_FILENO : -1, POLLIN, 0}};
    int64_t left = WICK_MAX(until - wick_nanoseconds(), 0);
    if (poll(ends, WICK_COUNT_OF(ends), (int)((left + MILLISECOND - 1) / MILLISECOND)) < 0) {
        return;
    }
    if (ends[0].revents) {
        write_some(terminal);
    }
    if (ends[1].revents & ~POLLIN) { // It hung up.
        terminal->has_keyboard = false;
        terminal->input.unanswered = 0;
    } else if (ends[1].revents) {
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
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) {
        return;
    }
    int width = WICK_MIN(size.ws_col, WICK_MAX_TERMINAL_SIDE);
    int height = WICK_MIN(2 * size.ws_row, WICK_MAX_TERMINAL_SIDE);
    terminal->blank |= width != terminal->width || height != terminal->height;
    terminal->width = width;
    terminal->height = height;
}

static void enter(wick_terminal *terminal)
{
    // A job in the background stops here, while it can still be killed, until it is brought to the front.
    if (terminal->is_terminal) {
        tcdrain(STDOUT_FILENO);
    }
    terminal->previous_signals = wick_signals_hold();
    if (terminal->is_terminal && tcgetattr(STDOUT_FILENO, &terminal->found) == 0) {
        struct termios modes = terminal->found;
        modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        modes.c_lflag |= NOFLSH; // Or Ctrl-C would drop the rest of an escape sequence.
        modes.c_iflag &= ~(tcflag_t)IXON;
        modes.c_cc[VMIN] = modes.c_cc[VTIME] = 0;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    }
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
    if (terminal->is_terminal) {
        tcsetattr(STDOUT_FILENO, TCSANOW, &terminal->found);
    }
    wick_signals_release(&terminal->previous_signals);
}

static bool is_read_from_terminal(void)
{
    struct stat input;
    struct stat output;
    return fstat(STDIN_FILENO, &input) == 0 && fstat(STDOUT_FILENO, &output) == 0 && input.st_rdev == output.st_rdev;
}

wick_terminal *wick_terminal_open(bool true_color, wick_error *error)
{
    bool is_terminal = isatty(STDOUT_FILENO);
    const char *name = getenv("TERM");
    if (is_terminal && name && strcmp(name, "dumb") == 0) {
        wick_fail(error, WICK_ERROR_INVALID, "this terminal cannot show pictures: TERM is dumb");
        return NULL;
    }
    wick_terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        wick_fail_memory(error);
        return NULL;
    }
    terminal->true_color = true_color;
    terminal->is_terminal = is_terminal;
    terminal->has_keyboard = is_terminal && is_read_from_terminal();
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

bool wick_terminal_show(wick_terminal *terminal, const wick_surface *frame, wick_error *error)
{
    if (!reserve(terminal, wick_cell_count(frame))) {
        return wick_fail_memory(error);
    }
    char *end = terminal->text;
    if (terminal->blank) {
        wick_cells_forget(terminal->cells, wick_cell_count(frame));
        end = stpcpy(end, CLEAR);
        terminal->blank = false;
    }
    end += wick_cells_draw(terminal->cells, frame, terminal->true_color, end);
    bool asks = end > terminal->text && terminal->has_keyboard && terminal->input.answers;
    end = asks ? stpcpy(end, WICK_TERMINAL_QUESTION) : end;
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
