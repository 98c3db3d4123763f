// Numbers that change when files do. They follow names, so a save by rename counts as much as one in place.
#ifndef WICK_CLI_WINDOW_STAMP_H
#define WICK_CLI_WINDOW_STAMP_H

#include "cli/source.h"

// Of every file that was read for the effect.
uint64_t wick_stamp_source(const wick_source *source);

#endif
