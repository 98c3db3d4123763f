// Another program that times itself, in a process that sleeps between its turns.
#ifndef WICK_BENCH_PEER_H
#define WICK_BENCH_PEER_H

#include <stdio.h>
#include <sys/types.h>

typedef struct peer_process {
    pid_t process;
    FILE *requests, *replies;
    const char *advice; // For when it stops.
} peer_process;

peer_process peer_start_command(const char *command, const char *advice);

// Blender's Mantaflow burning a torch in a cube of this many cells a side, once the fire has grown.
peer_process peer_start_blender(int cells);

void peer_stop(peer_process peer);

// Nanoseconds a frame.
double peer_time(peer_process peer, int frames);

#endif
