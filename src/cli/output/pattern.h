// File names with a place for a frame's number: %d, or %04d and the like. Any other % is just a character.
#ifndef WICK_CLI_OUTPUT_PATTERN_H
#define WICK_CLI_OUTPUT_PATTERN_H

#include "cli/output/file.h"

// How many places the last part of the path has.
int wick_pattern_count(const char *pattern);

// Puts `number` in the first place, which must exist. Fails if the path would be too long.
bool wick_pattern_fill(const char *pattern, int number, char path[WICK_PATH_SIZE]);

#endif
