// The frames of a run, from whichever of --duration, --frames and --fps were given.
#ifndef WICK_CLI_RUN_H
#define WICK_CLI_RUN_H

#include <wick/bake.h>

#include "cli/options.h"

typedef struct wick_run {
    wick_frames frames;
    double seconds; // How long it plays. --duration need not be a whole number of frames.
} wick_run;

// Fails if the flags disagree, or ask for more than the limits.
bool wick_run_plan(const wick_options *options, double default_fps, double default_seconds, wick_run *run,
                   wick_error *error);

#endif
