// Each flag is one row of a table, which serves the parser, the help and the manual page alike.
#ifndef WICK_CLI_FLAGS_H
#define WICK_CLI_FLAGS_H

#include "cli/values.h"

#define WICK_MAX_FLAGS 64

typedef struct wick_flag_row {
    const char *name;
    const char *value; // What the help calls its value. NULL for a switch.
    unsigned commands;
    char letter;
    const char *help;
    wick_value_reader *read;
    size_t member; // A switch's bool, in wick_options.
} wick_flag_row;

// The last row has no name.
extern const wick_flag_row wick_flags[];

#endif
