// What each kind of movie can hold, and how to ask ffmpeg for it.
#ifndef WICK_CLI_OUTPUT_MOVIE_FORMAT_H
#define WICK_CLI_OUTPUT_MOVIE_FORMAT_H

#include "cli/output/movie.h"

typedef struct wick_arguments {
    const char *list[80]; // Ends in NULL.
    char text[1024];
    size_t count, used;
} wick_arguments;

typedef struct wick_movie_format {
    const char *extension, *name, *encoder;
    double top_fps, longest_frame_seconds;
    bool is_video, has_alpha, needs_even_size;
    bool is_indexed; // Its frames are those of gif.h, not RGBA.
    void (*add_options)(wick_arguments *arguments, const wick_movie_def *def);
} wick_movie_format;

// NULL if the name is not a movie's.
const wick_movie_format *wick_movie_format_of(const char *path);

// The command that reads frames from standard input and writes WICK_CHILD_FILE. The movie's name is no part of it.
void wick_movie_command(const wick_movie_def *def, wick_arguments *arguments);

#endif
