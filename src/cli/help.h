// What --help prints on standard output.
#ifndef WICK_CLI_HELP_H
#define WICK_CLI_HELP_H

#include "cli/command.h"

// The manual page has these too.
#define WICK_ABOUT_EFFECT "EFFECT is a file or the name of a built-in effect."
#define WICK_ABOUT_EXITS "0 done, 1 bad input or failed output, 2 wrong usage."

void wick_print_overview(void);
void wick_print_help(const wick_command *command);

#endif
