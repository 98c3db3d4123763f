#include "base/clock.h"

#include "base/noise.h"

double wick_events_per_period(double rate, int64_t period)
{
    return rate == 0 || period == 0 ? 0
                                    : copysign(fmax(1, floor(fabs(rate) * wick_clock_to_seconds(period) + 0.5)), rate);
}

double wick_fit_rate(double rate, int64_t period)
{
    return period > 0 ? wick_events_per_period(rate, period) / wick_clock_to_seconds(period) : rate;
}

// Exactly the same in every period of a loop.
static double progress(wick_moment moment, double rate, double wrap)
{
    double distance = wick_moment_seconds(moment) * rate;
    return distance - floor(distance / wrap) * wrap;
}

wick_phase wick_noise_phase(wick_moment moment, double cells_per_second)
{
    double speed = wick_fit_rate(cells_per_second, moment.period);
    double period = WICK_NOISE_PERIOD;
    if (moment.period > 0 && speed != 0) {
        period = fabs(wick_events_per_period(cells_per_second, moment.period));
    }
    return (wick_phase){(float)progress(moment, speed, period), (float)speed, (float)period};
}

float wick_wave_phase(wick_moment moment, double turns_per_second)
{
    return (float)progress(moment, wick_fit_rate(turns_per_second, moment.period), 1);
}
