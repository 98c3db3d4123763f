#ifndef WICK_CLI_OUTPUT_PNG_H
#define WICK_CLI_OUTPUT_PNG_H

#include <wick/material.h>

#include "cli/output/bytes.h"

// Leaves out the alpha channel unless `transparent`. Fails only if memory runs out.
bool wick_png_encode(wick_image image, bool transparent, wick_bytes *bytes);

// The same bytes, made on several threads. `tasks` may be all zeros.
bool wick_png_encode_with(wick_tasks tasks, wick_image image, bool transparent, wick_bytes *bytes);

#endif
