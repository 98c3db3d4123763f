// Laying several images out as the frames of one texture.
#ifndef WICK_DRAW_TEXTURE_SET_H
#define WICK_DRAW_TEXTURE_SET_H

#include "draw/texture.h"

// The most pixels on each side of a set's sheet.
#define WICK_MAX_SET_SIZE 4096

// Each image is stretched over its cell, which is as large as the largest of them if the sheet allows.
wick_texture *wick_texture_create_set(const wick_image *images, int count, const wick_allocator *allocator,
                                      wick_error *error);

#endif
