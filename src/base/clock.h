// Time as whole clock units, and the small phases that kernels get in its place.
#ifndef WICK_BASE_CLOCK_H
#define WICK_BASE_CLOCK_H

#include <wick/base.h>

// Later than any time, with room to add another to it.
#define WICK_NEVER (INT64_MAX / 4)

// A loop waits at most this many seconds for its start to be forgotten. A longer life counts as endless.
#define WICK_LONGEST_SETTLING 60.0

// An instant of one instance's time.
typedef struct wick_moment {
    int64_t time;
    int64_t period; // 0 unless the instance loops.
} wick_moment;

// Where noise is along its time axis.
typedef struct wick_phase {
    float cells;  // From 0 to `period`.
    float speed;  // Cells a second, rounded to fit the loop.
    float period; // A whole number of cells.
} wick_phase;

// The nearest time to `seconds`, which is not negative.
static inline int64_t wick_clock_from_seconds(double seconds)
{
    double time = seconds * WICK_CLOCK_RATE + 0.5;
    return time < (double)WICK_NEVER ? (int64_t)time : WICK_NEVER;
}

static inline double wick_clock_to_seconds(int64_t time)
{
    return (double)time * (1.0 / WICK_CLOCK_RATE);
}

// In a loop, it starts again with each period.
static inline double wick_moment_seconds(wick_moment moment)
{
    return wick_clock_to_seconds(moment.period > 0 ? (moment.time + moment.period) % moment.period : moment.time);
}

// The whole number of events in a period that comes nearest to `rate` a second; never 0 unless one of those is.
double wick_events_per_period(double rate, int64_t period);

// That as a rate, or `rate` itself without a period.
double wick_fit_rate(double rate, int64_t period);

wick_phase wick_noise_phase(wick_moment moment, double cells_per_second);

// From 0 to 1.
float wick_wave_phase(wick_moment moment, double turns_per_second);

#endif
