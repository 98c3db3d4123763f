// Another program, fed through a pipe. It has a process group of its own, so only this one hears the terminal's
// signals.
#ifndef WICK_CLI_OUTPUT_CHILD_H
#define WICK_CLI_OUTPUT_CHILD_H

#include <sys/types.h>

#include <wick/base.h>

// What the child calls the file that it is handed.
#define WICK_CHILD_FILE "/dev/fd/3"
#define WICK_CHILD_LINE_SIZE 400

typedef struct wick_child_def {
    const char *const *arguments; // The first is looked up in PATH, and the last is NULL.
    int file;                     // A descriptor, or -1.
    // Gets each line that the child prints, on either stream, without control characters. Long ones are cut short.
    void (*hear)(const char *line, void *user);
    void *user;
} wick_child_def;

typedef struct wick_child {
    wick_child_def def;
    pid_t process; // 0 when there is none.
    int input, output;
    int status; // As waitpid gives it, once the child has ended.
    size_t length;
    char line[WICK_CHILD_LINE_SIZE];
} wick_child;

// Leaves the cause of a failure in errno.
bool wick_child_start(wick_child *child, const wick_child_def *def);

// Fails if the child has stopped reading.
bool wick_child_feed(wick_child *child, const void *bytes, size_t size);

// Ends the child's input, and waits for it to end.
void wick_child_finish(wick_child *child);

// Ends the child now, with all that it started. Safe in a signal handler, and if there is no child.
void wick_child_kill(wick_child *child);

#endif
