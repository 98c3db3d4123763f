// Playing in a window. A build without SDL2 has no_window.c in place of the folder window/.
#ifndef WICK_CLI_WINDOW_H
#define WICK_CLI_WINDOW_H

#include "cli/options.h"

wick_exit wick_play_in_window(const wick_options *options, wick_error *error);

#endif
