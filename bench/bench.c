#include "bench.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

bool row_is_chosen(const bench_options *options, const char *name)
{
    for (int i = 0; i < options->pattern_count; i++) {
        if (fnmatch(options->patterns[i], name, 0) == 0) {
            return true;
        }
    }
    return options->pattern_count == 0;
}

static double read_clock(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double nanoseconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double wall_nanoseconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static int compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *samples, int count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

const char *verdict(bool first_met, bool goal_met)
{
    return goal_met ? "goal" : first_met ? "met" : "MISSED";
}

void die(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fputs("wick_bench: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *allocate_or_die(size_t count, size_t size)
{
    void *memory = calloc(WICK_MAX(count, 1), size);
    if (!memory) {
        die("out of memory");
    }
    return memory;
}
