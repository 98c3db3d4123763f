// An effect as the command line names it, and the files it came from.
#ifndef WICK_CLI_SOURCE_H
#define WICK_CLI_SOURCE_H

#include "base/memory.h"
#include "cli/options.h"
#include "cli/output/file.h"

typedef struct wick_source {
    wick_effect *effect;
    char folder[WICK_PATH_SIZE]; // Where its images are. It ends in a slash.
    wick_buffer inputs;          // The paths that were read, before and after --set, each ending in a zero.
    size_t inputs_size;
    bool lacks_inputs; // Memory ran out.
} wick_source;

// Loads a file or a built-in effect, and applies --state and --set. Close the source afterwards, whatever the result.
bool wick_source_open(wick_source *source, const char *name, const wick_options *options, wick_error *error);
void wick_source_close(wick_source *source);

// The first for NULL, and NULL after the last.
const char *wick_source_next_input(const wick_source *source, const char *previous);

// Fails if `path` is one of the inputs, or cannot be written.
bool wick_source_check_output(const wick_source *source, const char *path, wick_error *error);

#endif
