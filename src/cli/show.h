// An effect played live: which frame is due by the wall clock, and its pixels. A one-shot repeats.
#ifndef WICK_CLI_SHOW_H
#define WICK_CLI_SHOW_H

#include "cli/instances.h"

#define WICK_REPEAT_PAUSE 0.5 // Seconds before a one-shot repeats.
#define WICK_LONGEST_LEAP                                                                                              \
    0.25 // In seconds. An effect that is too slow for real time slows down, and still answers keys.

typedef struct wick_show {
    wick_player *player;
    const wick_options *options;
    wick_surface surface; // The latest frame.
    wick_camera camera;
    float aspect; // That the camera was fitted to.
    double fps;
    wick_placement *instances;
    int instance_count;

    int64_t start;         // The effect's time in frame 0.
    int64_t step;          // The frame of the effect that the world is at.
    wick_world *beginning; // A one-shot's world at `start`, or NULL.
    int64_t repeat_steps;  // After how many it starts again.

    int64_t began; // When frame 0 was drawn, in wick_nanoseconds.
    int64_t frame; // The latest of the show's frames, or -1.
    int64_t frame_count;
    bool drops_frames; // It skips those that are overdue. Default: true.
} wick_show;

// Brings the effect to its start, for a picture of about this width over its height. Release the show afterwards,
// whatever the result.
bool wick_show_prepare(wick_show *show, wick_player *player, const wick_options *options, float aspect,
                       wick_error *error);
void wick_show_release(wick_show *show);

// Sets the camera: the effect's own, or one that fits it into `aspect`.
bool wick_show_frame(wick_show *show, float aspect, wick_error *error);

// Sets the size of the frames to come. An effect with no camera is framed to fit `aspect`.
bool wick_show_resize(wick_show *show, int width, int height, float aspect, wick_error *error);

// When the next frame is due, or the show ends, in wick_nanoseconds.
int64_t wick_show_next_time(const wick_show *show);

bool wick_show_is_over(const wick_show *show);

// Draws the frame that is due, which may be the same one again.
bool wick_show_draw(wick_show *show, wick_error *error);

#endif
