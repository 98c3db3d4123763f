// Laying several images out as the frames of one texture.
#ifndef WICK_DRAW_TEXTURE_SET_H
#define WICK_DRAW_TEXTURE_SET_H

#include "draw/texture.h"

// The most pixels on each side of a set's sheet.
#define WICK_MAX_SET_SIZE 4096

typedef struct wick_set_options {
    bool encoded;   // As in wick_texture_use.
    bool own_sizes; // Each image is drawn from its own pixels, as it would be alone, and not from its cell.
} wick_set_options;

// Each image is stretched over its cell, which is as large as the largest of them if the sheet allows.
wick_texture *wick_texture_create_set(const wick_image *images, int count, wick_set_options options,
                                      const wick_allocator *allocator, wick_error *error);

#endif
