// The frames of a run, from whichever of --duration, --frames and --fps were given.
#ifndef WICK_CLI_SEQUENCE_H
#define WICK_CLI_SEQUENCE_H

#include <wick/bake.h>

#include "cli/options.h"

typedef struct wick_sequence {
    wick_frames frames;
    double seconds; // How long it plays. --duration need not be a whole number of frames.
} wick_sequence;

// Fails if the flags disagree, or ask for more than the limits.
bool wick_sequence_plan(const wick_options *options, double default_fps, double default_seconds, wick_sequence *run,
                        wick_error *error);

#endif
