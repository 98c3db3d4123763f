// Writes the frames of a run in the format that the output's name asks for.
#ifndef WICK_CLI_OUTPUT_FRAMES_H
#define WICK_CLI_OUTPUT_FRAMES_H

#include "cli/options.h"
#include "cli/output/file.h"
#include "cli/reel.h"

typedef enum wick_format {
    WICK_FORMAT_PNG,
    WICK_FORMAT_NUMBERED_PNG,
    WICK_FORMAT_WEBP,
    WICK_FORMAT_MOVIE,
    WICK_FORMAT_RAW,
} wick_format;

typedef struct wick_output_def {
    const char *path;
    wick_format format;
    wick_surface surface; // Without pixels.
    int first, end;       // The numbers of the first frame, and of the one after the last.
    double frame_seconds;
    int threads; // As --threads gave it.
} wick_output_def;

wick_exit wick_format_of(const char *path, wick_format *format, wick_error *error);

// The most frames a second that the format plays. A faster run is drawn at this rate instead.
double wick_output_top_fps(const wick_output_def *def);

// Fails if the format cannot hold these frames, or if something that writing it needs is missing.
wick_exit wick_output_check(const wick_output_def *def, wick_error *error);

// The file that this frame goes into.
bool wick_output_path(const wick_output_def *def, int frame, char path[WICK_PATH_SIZE], wick_error *error);

bool wick_output_write(const wick_output_def *def, wick_reel *reel, wick_error *error);

#endif
