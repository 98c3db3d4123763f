// LÖVE's particle system running `fountain`, in a process that sleeps between its turns.
#ifndef WICK_BENCH_LOVE_H
#define WICK_BENCH_LOVE_H

#include <stdio.h>
#include <sys/types.h>

typedef struct love_peer {
    pid_t process;
    FILE *requests, *replies;
} love_peer;

// Returns once the systems have reached steady state.
love_peer love_start(int systems, double rate);
void love_stop(love_peer peer);

// Nanoseconds of update for each live particle and frame.
double love_time(love_peer peer, int frames);

#endif
