#define _GNU_SOURCE

#include "cli/system/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/compiler.h"
#include "cli/system/lines.h"
#include "cli/system/signals.h"

enum {
    READ_END = 0,
    WRITE_END = 1,
    CHILD_DESCRIPTORS = 4, // The standard three, and the file.
    PIPE_BYTES = 1 << 20,
    PATIENCE_MILLISECONDS = 100,
};

// It has a process group of its own.
struct wick_child {
    pid_t process; // 0 when there is none.
    int input, output;
    int status; // As waitpid gives it, once the child has ended.
    wick_lines lines;
};

static void close_once(int *descriptor)
{
    int cause = errno;
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
    errno = cause;
}

// Both ends lie above the child's descriptors, even if this program was started with some of those closed.
static bool open_pipe(int ends[2])
{
    int low[2];
    if (pipe(low) != 0) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, CHILD_DESCRIPTORS);
        close_once(&low[i]);
    }
    return ends[READ_END] >= 0 && ends[WRITE_END] >= 0;
}

// Returns only if it fails.
static void become(const wick_child_def *def, pid_t parent, int input, int output)
{
    setpgid(0, 0);
#ifdef __linux__
    // Elsewhere, the child of a killed parent ends when its input does.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    static const int handled[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < WICK_COUNT_OF(handled); i++) {
        (void)signal(handled[i], SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    wick_signals_release(&none);
    int file = def->file < 0 ? -1 : fcntl(def->file, F_DUPFD_CLOEXEC, CHILD_DESCRIPTORS);
    if (getppid() == parent && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && (def->file < 0 || dup2(file, CHILD_DESCRIPTORS - 1) >= 0)) {
        execvp(def->arguments[0], (char *const *)def->arguments);
    }
}

static bool spawn(wick_child *child, const wick_child_def *def, int input, int output, int report[2])
{
    pid_t parent = getpid();
    pid_t process = fork();
    int cause = 0;
    if (process == 0) {
        become(def, parent, input, output);
        cause = errno;
        _exit(write(report[WRITE_END], &cause, sizeof cause) < 0 ? 126 : 127);
    }
    if (process < 0) {
        return false;
    }
    child->process = process;
    // Starting the program closes this pipe with nothing said.
    close_once(&report[WRITE_END]);
    bool started = read(report[READ_END], &cause, sizeof cause) == 0;
    errno = cause;
    return started;
}

wick_child *wick_child_start(const wick_child_def *def)
{
    wick_child *child = malloc(sizeof *child);
    if (!child) {
        return NULL;
    }
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int report[2] = {-1, -1};
    (void)signal(SIGCHLD, SIG_DFL); // If it came ignored, the exit status would be lost.
    wick_signals previous = wick_signals_hold();
    bool piped = open_pipe(input) && open_pipe(output) && open_pipe(report);
    *child = (wick_child){
        .input = input[WRITE_END], .output = output[READ_END], .lines = {.hear = def->hear, .user = def->user}};
    bool started = piped && fcntl(child->input, F_SETFL, O_NONBLOCK) == 0 &&
                   fcntl(child->output, F_SETFL, O_NONBLOCK) == 0 &&
                   spawn(child, def, input[READ_END], output[WRITE_END], report);
    int cause = errno;
    close_once(&input[READ_END]);
    close_once(&output[WRITE_END]);
    close_once(&report[READ_END]);
    close_once(&report[WRITE_END]);
#ifdef F_SETPIPE_SZ
    (void)fcntl(child->input, F_SETPIPE_SZ, PIPE_BYTES); // Fewer turns for each frame.
#endif
    if (!started) {
        wick_child_destroy(child);
        child = NULL;
    }
    wick_signals_release(&previous);
    errno = cause;
    return child;
}

// Takes all that the child has printed so far.
static void listen_to(wick_child *child)
{
    char text[4096];
    while (child->output >= 0) {
        ssize_t count = read(child->output, text, sizeof text);
        if (count < 0 && errno == EAGAIN) {
            return;
        }
        if (count <= 0) {
            close_once(&child->output);
        }
        wick_lines_add(&child->lines, text, (size_t)WICK_MAX(count, 0));
    }
}

// It is not reaped here, so that its number cannot pass to another process.
static bool has_ended(const wick_child *child, int options)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child->process, &ended, WEXITED | WNOWAIT | options) != 0 || ended.si_pid != 0;
}

// Waits until either pipe is ready, but not for long: a process that the child started may hold them open.
static bool is_running_after_a_wait(wick_child *child)
{
    struct pollfd pipes[] = {{.fd = child->input, .events = POLLOUT}, {.fd = child->output, .events = POLLIN}};
    (void)poll(pipes, WICK_COUNT_OF(pipes), PATIENCE_MILLISECONDS);
    listen_to(child);
    return !has_ended(child, WNOHANG);
}

bool wick_child_feed(wick_child *child, const void *bytes, size_t size)
{
    const char *next = bytes;
    while (size > 0) {
        ssize_t written = write(child->input, next, size);
        if (written >= 0) {
            next += written;
            size -= (size_t)written;
        } else if (errno != EAGAIN || !is_running_after_a_wait(child)) {
            return false;
        }
    }
    return true;
}

bool wick_child_finish(wick_child *child, char outcome[WICK_CHILD_OUTCOME_SIZE])
{
    close_once(&child->input);
    while (child->output >= 0 && is_running_after_a_wait(child)) {
    }
    (void)has_ended(child, 0);
    listen_to(child);
    wick_lines_end(&child->lines);
    wick_child_kill(child);
    if (WIFSIGNALED(child->status)) {
        (void)snprintf(outcome, WICK_CHILD_OUTCOME_SIZE, "died (%s)", strsignal(WTERMSIG(child->status)));
    } else if (child->status != 0) {
        (void)snprintf(outcome, WICK_CHILD_OUTCOME_SIZE, "failed with status %d", WEXITSTATUS(child->status));
    }
    return child->status == 0;
}

void wick_child_kill(wick_child *child)
{
    wick_signals previous = wick_signals_hold();
    if (child->process > 0) {
        kill(-child->process, SIGKILL);
        waitpid(child->process, &child->status, 0);
        child->process = 0;
    }
    wick_signals_release(&previous);
}

void wick_child_destroy(wick_child *child)
{
    if (child) {
        wick_child_kill(child);
        close_once(&child->input);
        close_once(&child->output);
        free(child);
    }
}
