// Sprites' textures on the GPU. A sheet holds the CPU renderer's own mipmaps, which OpenGL's would not match.
//
// Each frame has a cell. The first level is one texel in from the cell's corner, and the others lie one under another
// to its right. A clear texel surrounds each.
#ifndef WICK_GL_SHEETS_H
#define WICK_GL_SHEETS_H

#include "gl/device.h"

typedef struct wick_gl_sheet {
    wick_gl_image image;
    int width, height, channels; // Of the first level of the first frame.
    bool uneven;                 // Other frames differ in size.
    int columns, cell_width, cell_height;
} wick_gl_sheet;

// Finds it in the cache, or makes it. It lasts until the cache is next used. NULL on failure.
const wick_gl_sheet *wick_gl_sheet_of(wick_gl_device *gl, const wick_texture *texture, bool encoded, wick_error *error);

#endif
