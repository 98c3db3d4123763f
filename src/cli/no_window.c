#include "cli/window.h"

wick_exit wick_play_in_window(const wick_options *options, wick_error *error)
{
    (void)options;
    return wick_fail_missing(error, "this build has no window; install SDL2 (on Debian: apt-get install libsdl2-dev) "
                                    "and build again, or play with --terminal or --ddp HOST");
}
