#include "bake/sequence.h"

#include <math.h>

#include "base/error.h"

#define STEADY_SECONDS 3

// A grid whose sides are both shorter than the first is enlarged to about the second.
#define TINY_GRID 256
#define ENLARGED_GRID 512

int64_t wick_frame_time(wick_frames frames, int64_t index)
{
    return llround(frames.interval * WICK_CLOCK_RATE * (double)index);
}

double wick_bake_period(wick_schedule schedule, double seconds)
{
    return fmax(round(seconds / schedule.tick), 1) * schedule.tick;
}

bool wick_timing_suit(wick_timing *timing, const wick_effect *effect, const wick_world_def *def, wick_error *error)
{
    wick_schedule schedule;
    if (!wick_bake_schedule(effect, &schedule, error)) {
        return false;
    }
    bool spreads_frames = timing->frames > 1 && timing->fps == 0 && !schedule.loops;
    bool has_length = timing->duration > 0 || (timing->frames && !spreads_frames);
    bool runs_out = !schedule.steady && !(timing->loop && schedule.loops);
    double seconds = STEADY_SECONDS;
    if (runs_out && !has_length) {
        if (!wick_bake_length(effect, timing->seed, def, &seconds, error)) {
            return false;
        }
        seconds -= fmax(timing->time, 0);
        timing->duration = timing->frames && seconds > 0 ? fmax(seconds, 2.0 * timing->frames / WICK_MAX_FPS) : 0;
    }
    timing->default_seconds = seconds;
    return true;
}

bool wick_sequence_plan(const wick_timing *timing, wick_sequence *run, wick_error *error)
{
    double fps = timing->fps;
    if (fps == 0) {
        fps = timing->frames && timing->duration > 0 ? timing->frames / timing->duration : timing->default_fps;
    }
    if (fps < WICK_MIN_FPS || fps > WICK_MAX_FPS) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "--frames and --duration give %g frames a second; it must be from %g to %d", fps, WICK_MIN_FPS,
                         WICK_MAX_FPS);
    }
    double count = fmax(round((timing->duration > 0 ? timing->duration : timing->default_seconds) * fps), 1);
    if (timing->frames && timing->duration > 0 && count != timing->frames) {
        return wick_fail(error, WICK_ERROR_INVALID, "--duration %g at --fps %g is %.0f frames, not --frames %d",
                         timing->duration, fps, count, timing->frames);
    }
    count = timing->frames ? timing->frames : count;
    double seconds = timing->duration > 0 ? timing->duration : count / fps;
    if (count > WICK_MAX_FRAMES || seconds > WICK_MAX_RUN_SECONDS) {
        return wick_fail(error, WICK_ERROR_LIMIT, "the run has %.0f frames in %.9g seconds; the limits are %d and %d",
                         count, seconds, WICK_MAX_FRAMES, WICK_MAX_RUN_SECONDS);
    }
    *run = (wick_sequence){{(int)count, 1 / fps}, seconds};
    return true;
}

int wick_grid_enlargement(int width, int height)
{
    int longest = WICK_MAX(width, height);
    return longest < TINY_GRID ? ENLARGED_GRID / longest : 1;
}
