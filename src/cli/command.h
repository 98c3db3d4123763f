// The commands. Each is defined in the file of its name.
#ifndef WICK_CLI_COMMAND_H
#define WICK_CLI_COMMAND_H

#include "cli/options.h"

typedef enum wick_operands {
    WICK_NO_OPERAND,
    WICK_ONE_EFFECT,
    WICK_MANY_EFFECTS,
} wick_operands;

typedef struct wick_command {
    const char *name;
    const char *synopsis; // What follows the name.
    const char *summary;
    const char *details;     // Whole lines.
    const char *examples[7]; // Ended by NULL.
    unsigned bit;            // Its WICK_IN_ value, or 0 if it takes no flags.
    wick_operands operands;
    // On failure the caller reports `error`, unless it was left untouched.
    wick_exit (*run)(const wick_options *options, wick_error *error);
} wick_command;

extern const wick_command wick_list_command, wick_render_command, wick_play_command, wick_check_command,
    wick_convert_command, wick_dump_command, wick_bench_command, wick_schema_command, wick_manual_command;

// All of them, then NULL.
extern const wick_command *const wick_commands[];

// Prints the message on standard error.
void wick_report(const wick_error *error);

#endif
