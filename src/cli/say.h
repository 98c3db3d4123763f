// Messages for the person at the terminal.
#ifndef WICK_CLI_SAY_H
#define WICK_CLI_SAY_H

#include "base/compiler.h"

// Prints on standard error in one piece. On Windows, stdio writes byte by byte, and a console then garbles UTF-8.
void wick_say(const char *format, ...) WICK_PRINTF(1, 2);

#endif
