#include "cli/system/console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>

#include "base/compiler.h"

static struct termios found;
static bool is_taken;

bool wick_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

const char *wick_console_obstacle(int descriptor)
{
    (void)descriptor;
    const char *name = getenv("TERM");
    return name && strcmp(name, "dumb") == 0 ? "TERM is dumb" : NULL;
}

bool wick_console_has_true_color(void)
{
    const char *colors = getenv("COLORTERM");
    const char *name = getenv("TERM");
    return (colors && (strcmp(colors, "truecolor") == 0 || strcmp(colors, "24bit") == 0)) ||
           (name && strstr(name, "-direct"));
}

bool wick_console_size(int descriptor, int *columns, int *rows)
{
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) {
        return false;
    }
    *columns = size.ws_col;
    *rows = size.ws_row;
    return true;
}

bool wick_console_is_file(void)
{
    struct stat status;
    return fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode);
}

bool wick_console_has_keyboard(void)
{
    struct stat input, output;
    return isatty(STDOUT_FILENO) && fstat(STDIN_FILENO, &input) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
           input.st_rdev == output.st_rdev;
}

void wick_console_await_foreground(void)
{
    tcdrain(STDOUT_FILENO);
}

void wick_console_take(void)
{
    is_taken = tcgetattr(STDOUT_FILENO, &found) == 0;
    if (is_taken) {
        struct termios modes = found;
        modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        modes.c_lflag |= NOFLSH; // Or Ctrl-C would drop the rest of an escape sequence.
        modes.c_iflag &= ~(tcflag_t)IXON;
        modes.c_cc[VMIN] = modes.c_cc[VTIME] = 0;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    }
}

void wick_console_give_back(void)
{
    if (is_taken) {
        tcsetattr(STDOUT_FILENO, TCSANOW, &found);
    }
}

bool wick_console_wait(bool to_write, bool to_read, int milliseconds, wick_console_events *events)
{
    struct pollfd ends[] = {{to_write ? STDOUT_FILENO : -1, POLLOUT, 0}, {to_read ? STDIN_FILENO : -1, POLLIN, 0}};
    bool done = poll(ends, WICK_COUNT_OF(ends), milliseconds) >= 0;
    *events =
        (wick_console_events){ends[0].revents != 0, (ends[1].revents & POLLIN) != 0, (ends[1].revents & ~POLLIN) != 0};
    return done;
}

// The shell shares the descriptor's flags, so they are changed for no longer than the write.
ptrdiff_t wick_console_write(const char *text, size_t size)
{
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    ssize_t written = write(STDOUT_FILENO, text, size);
    int cause = errno;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    errno = cause;
    return written < 0 && (cause == EAGAIN || cause == EINTR) ? 0 : written;
}

size_t wick_console_read(char *bytes, size_t size)
{
    ssize_t count = read(STDIN_FILENO, bytes, size);
    return count < 0 ? 0 : (size_t)count;
}
