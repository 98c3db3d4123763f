// Results and their goals in one table, from which chart.py draws.
#ifndef WICK_BENCH_FIGURES_H
#define WICK_BENCH_FIGURES_H

#include <wick/base.h>

typedef enum figure_bound {
    AT_MOST,
    AT_LEAST
} figure_bound;

typedef struct figure {
    const char *group, *row;
    const char *measure; // What `value` counts, or what it is a multiple of.
    double value;
    figure_bound bound;
    double goal;
} figure;

// From now on, each figure adds a line to the file: the instruction set and then its members, between tabs.
void figures_open(const char *path, wick_isa isa);

void record_figure(figure result);

#endif
