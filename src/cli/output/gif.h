// Reduces frames to what a GIF holds: one palette for the whole run, and pixels that are either there or not.
#ifndef WICK_CLI_OUTPUT_GIF_H
#define WICK_CLI_OUTPUT_GIF_H

#include "cli/output/movie.h"

typedef struct wick_gif wick_gif;

// Plays a sample of the frames, to choose the palette.
wick_gif *wick_gif_create(const wick_movie_def *def, wick_reel *reel, wick_error *error);

// Accepts NULL.
void wick_gif_destroy(wick_gif *gif);

// Gives ffmpeg's pal8: an index for each pixel, then the palette. Any thread may call it. Fails if memory runs out.
bool wick_gif_index(wick_gif *gif, wick_image image, wick_bytes *bytes);

#endif
