// Where an exact loop should begin. Any frame would do, but a flash at the seam looks like a fault in the loop.
#ifndef WICK_BAKE_SEAM_H
#define WICK_BAKE_SEAM_H

#include "bake/run.h"

// Gives the number of a frame that is well lit, and differs from the one before it about as much as any. It leaves
// the run somewhere else.
bool wick_find_plain_frame(wick_bake_run *run, int *frame, wick_error *error);

#endif
