// What the benchmark's rows share: options, the clock, and giving up.
#ifndef WICK_BENCH_BENCH_H
#define WICK_BENCH_BENCH_H

#include <wick/base.h>

#include "base/compiler.h"

#define MAX_ROUNDS 99
#define MAX_RIVALS 8
#define FRAME_SECONDS (1.0 / 60)

// Another particle library, as a shell command. It reads a line with the count of instances, the rate of each and the
// workload's name, such as "1 50000 fire". Then, for each number that it reads, it runs that many frames at steady
// state and prints the nanoseconds for each live particle and frame, or 0 if it has no such workload.
typedef struct rival_def {
    const char *name, *command;
    const char *advice; // For when it stops.
    bool draws;         // Whether its time includes a draw list.
} rival_def;

typedef struct bench_options {
    wick_isa isa;
    int rounds; // In each round, every contender of a row has one turn.
    bool blender;
    rival_def rivals[MAX_RIVALS];
    int rival_count;
    char **patterns; // Shell patterns of the rows to run. None means all.
    int pattern_count;
} bench_options;

bool row_is_chosen(const bench_options *options, const char *name);

// The processor time of this thread, which leaves out the time that other programs take from it.
double nanoseconds(void);

// The time on the wall, which is far quicker to read.
double wall_nanoseconds(void);

// Reorders `samples`.
double median(double *samples, int count);

const char *verdict(bool first_met, bool goal_met);

_Noreturn void die(const char *pattern, ...) WICK_PRINTF(1, 2);
void *allocate_or_die(size_t count, size_t size);

// Each prints a table, and returns how many rows it ran.
int run_particle_rows(const bench_options *options);
int run_scale_rows(const bench_options *options);
int run_spike_rows(const bench_options *options);
int run_thread_rows(const bench_options *options);
int run_feature_rows(const bench_options *options);
int run_rollback_rows(const bench_options *options);
int run_sprite_rows(const bench_options *options);
int run_opengl_rows(const bench_options *options);
int run_heat_rows(const bench_options *options);
int run_fluid_rows(const bench_options *options);
int run_start_rows(const bench_options *options);
int run_command_rows(const bench_options *options);
int run_import_rows(const bench_options *options);

#endif
