// GIF, APNG and video, which the ffmpeg program encodes as the frames arrive.
#ifndef WICK_CLI_OUTPUT_MOVIE_H
#define WICK_CLI_OUTPUT_MOVIE_H

#include <wick/raster.h>

#include "cli/reel.h"

typedef struct wick_movie_def {
    const char *path;
    wick_surface surface; // Without pixels.
    int first, end;       // The numbers of the first frame, and of the one after the last.
    double frame_seconds;
    int threads; // 0 leaves the choice to ffmpeg.
} wick_movie_def;

// Whether the name ends in .gif, .apng, .mp4, .webm or .mov, in either case. The functions that take a def need that.
bool wick_movie_is_named(const char *path);

// Whether it ends in .mp4, .webm or .mov.
bool wick_movie_is_video(const char *path);

// The rate to which a faster run must be slowed, or infinity.
double wick_movie_top_fps(const char *path);

// Fails if the format cannot hold this size, rate or transparency.
bool wick_movie_check(const wick_movie_def *def, wick_error *error);

// Fails if ffmpeg is missing, or lacks the format's encoder.
bool wick_movie_find_encoder(const wick_movie_def *def, wick_error *error);

// The file appears whole or not at all. A signal that ends the program takes ffmpeg and the unfinished file with it.
bool wick_movie_write(const wick_movie_def *def, wick_reel *reel, wick_error *error);

#endif
