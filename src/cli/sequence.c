#include "cli/sequence.h"

#include <math.h>

bool wick_sequence_plan(const wick_options *options, double default_fps, double default_seconds, wick_sequence *run,
                        wick_error *error)
{
    double fps = options->fps;
    if (fps == 0) {
        fps = options->frames && options->duration > 0 ? options->frames / options->duration : default_fps;
    }
    if (fps < WICK_MIN_FPS || fps > WICK_MAX_FPS) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "--frames and --duration give %g frames a second; it must be from %g to %d", fps, WICK_MIN_FPS,
                         WICK_MAX_FPS);
    }
    double count = fmax(round((options->duration > 0 ? options->duration : default_seconds) * fps), 1);
    if (options->frames && options->duration > 0 && count != options->frames) {
        return wick_fail(error, WICK_ERROR_INVALID, "--duration %g at --fps %g is %.0f frames, not --frames %d",
                         options->duration, fps, count, options->frames);
    }
    count = options->frames ? options->frames : count;
    double seconds = options->duration > 0 ? options->duration : count / fps;
    if (count > WICK_MAX_FRAMES || seconds > WICK_MAX_RUN_SECONDS) {
        return wick_fail(error, WICK_ERROR_LIMIT, "the run has %.0f frames in %.9g seconds; the limits are %d and %d",
                         count, seconds, WICK_MAX_FRAMES, WICK_MAX_RUN_SECONDS);
    }
    *run = (wick_sequence){{(int)count, 1 / fps}, seconds};
    return true;
}
