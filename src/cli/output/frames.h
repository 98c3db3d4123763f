// Takes the frames of a run, and writes them in the format that the output's name asks for.
#ifndef WICK_CLI_OUTPUT_FRAMES_H
#define WICK_CLI_OUTPUT_FRAMES_H

#include "cli/options.h"
#include "cli/output/file.h"

typedef enum wick_format {
    WICK_FORMAT_PNG,
    WICK_FORMAT_NUMBERED_PNG,
    WICK_FORMAT_WEBP,
    WICK_FORMAT_RAW,
} wick_format;

typedef struct wick_output_def {
    const char *path;
    wick_format format;
    wick_surface surface; // Without pixels.
    int first, end;       // The numbers of the first frame, and of the one after the last.
    double frame_seconds;
    wick_tasks tasks;
} wick_output_def;

typedef struct wick_output wick_output;

wick_exit wick_format_of(const char *path, wick_format *format, wick_error *error);

// Fails if the format cannot hold these frames.
bool wick_output_check(const wick_output_def *def, wick_error *error);

// The file that this frame goes into.
bool wick_output_path(const wick_output_def *def, int frame, char path[WICK_PATH_SIZE], wick_error *error);

wick_output *wick_output_open(const wick_output_def *def, wick_error *error);

// Where to draw the next frame.
wick_surface wick_output_surface(const wick_output *output);

// Takes the frame that was drawn. By the time it has taken the last, everything is written.
bool wick_output_add(wick_output *output, wick_error *error);

// Accepts NULL.
void wick_output_close(wick_output *output);

#endif
