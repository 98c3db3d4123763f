// Another program, fed through a pipe. It is kept from the terminal's signals, so only this one hears them.
#ifndef WICK_CLI_SYSTEM_CHILD_H
#define WICK_CLI_SYSTEM_CHILD_H

#include <wick/base.h>

// As an argument, the file that the child is handed. On Windows, the file's path takes its place.
#define WICK_CHILD_FILE "/dev/fd/3"

// Whether the child gets a position of its own each time that it opens that file.
#if defined(__linux__) || defined(_WIN32)
#define WICK_CHILD_REOPENS_FILE true
#else
#define WICK_CHILD_REOPENS_FILE false
#endif

#define WICK_CHILD_LINE_SIZE 400
#define WICK_CHILD_OUTCOME_SIZE 64

typedef struct wick_child_def {
    const char *const *arguments; // The first is looked up in PATH, and the last is NULL. None holds a quote.
    int file;                     // A descriptor, or -1.
    const char *file_path;        // The same file. Only Windows needs it.
    // Gets each line that the child prints, on either stream, without control characters. Long ones are cut short.
    // It may run on another thread, until the child is finished or destroyed.
    void (*hear)(const char *line, void *user);
    void *user;
} wick_child_def;

typedef struct wick_child wick_child;

// Leaves the cause of a failure in errno.
wick_child *wick_child_start(const wick_child_def *def);

// Fails if the child has stopped reading.
bool wick_child_feed(wick_child *child, const void *bytes, size_t size);

// Ends the child's input, and waits for it to end. If it did not succeed, this fails and says how it ended.
bool wick_child_finish(wick_child *child, char outcome[WICK_CHILD_OUTCOME_SIZE]);

// Ends the child now, with all that it started. This is for wick_signals_clean_up_with.
void wick_child_kill(wick_child *child);

// Kills it too. Accepts NULL.
void wick_child_destroy(wick_child *child);

#endif
