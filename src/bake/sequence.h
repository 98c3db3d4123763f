// The frames of a run, from whichever of its duration, its rate and their count were given, and their usual size.
#ifndef WICK_BAKE_SEQUENCE_H
#define WICK_BAKE_SEQUENCE_H

#include <wick/bake.h>

#define WICK_MAX_RUN_SECONDS 1000000
#define WICK_MAX_FRAMES 1000000
#define WICK_MIN_FPS 0.001
#define WICK_MAX_FPS 10000

#define WICK_BAKE_FPS 30
#define WICK_PICTURE_SIZE 512
#define WICK_CELL_SIZE 256

// Unless a comment says otherwise, a member is 0 when it was left out.
typedef struct wick_timing {
    double duration, fps;
    int frames;
    double time; // Of the first frame. Negative when left out.
    bool loop;
    uint64_t seed;
    double default_fps, default_seconds;
} wick_timing;

typedef struct wick_sequence {
    wick_frames frames;
    double seconds; // How long it plays. A duration need not be a whole number of frames.
} wick_sequence;

// How long after frame 0 frame `index` comes, in units of the clock. Step by differences of these and nothing drifts.
WICK_API int64_t wick_frame_time(wick_frames frames, int64_t index);

// The period that a loop of about `seconds` has: a whole number of ticks.
WICK_API double wick_bake_period(wick_schedule schedule, double seconds);

// Gives an animation the length that suits the effect, if it has none: a few seconds, or all of a one-shot.
WICK_API bool wick_timing_suit(wick_timing *timing, const wick_effect *effect, const wick_world_def *def,
                               wick_error *error);

// Fails if the numbers disagree, or ask for more than the limits.
WICK_API bool wick_sequence_plan(const wick_timing *timing, wick_sequence *run, wick_error *error);

// What a baker is given. The frames of a loop share all of its length.
static inline wick_frames wick_sequence_frames(wick_sequence run, bool loops)
{
    return (wick_frames){run.frames.count, loops ? run.seconds / run.frames.count : run.frames.interval};
}

// How many pixels a side each cell has by default, when a grid of this size is the whole picture.
WICK_API int wick_grid_enlargement(int width, int height);

#endif
