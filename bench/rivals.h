// Other particle libraries, each in a process of its own, that take turns with a particle row.
#ifndef WICK_BENCH_RIVALS_H
#define WICK_BENCH_RIVALS_H

#include "bench.h"
#include "peer.h"
#include "scene.h"

typedef struct rivals {
    const bench_options *options;
    peer_process processes[MAX_RIVALS]; // All zeros where one cannot run the workload.
    double times[MAX_RIVALS][MAX_ROUNDS];
} rivals;

// Returns when each is at steady state. `file` is the workload's, and `rate` is each instance's.
rivals rivals_start(const bench_options *options, const char *file, int instances, double rate);

void rivals_take_turns(rivals *self, int round);

// Stops them, and prints a line for each beside Wick's time for like work.
void rivals_finish(rivals *self, const char *row, particle_time wick);

#endif
