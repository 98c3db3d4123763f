// Sprites' textures on the GPU. A sheet holds the CPU renderer's own mipmaps, which OpenGL's would not match.
//
// Each frame has a cell. The first level is one texel in from the cell's corner, and the others lie one under another
// to its right. A clear texel surrounds each.
#ifndef WICK_GL_SHEETS_H
#define WICK_GL_SHEETS_H

#include "gl/device.h"

typedef struct wick_gl_sheet {
    uint64_t identity, last_used;
    wick_gl_image image;
    int width, height, channels; // Of the first level of the first frame.
    bool uneven;                 // Other frames differ in size.
    int columns, cell_width, cell_height;
} wick_gl_sheet;

typedef struct wick_gl_sheets {
    wick_buffer list; // In order of identity.
    size_t count;
} wick_gl_sheets;

// Finds or makes it, by its content and not its address. It lasts until the next call. NULL on failure.
const wick_gl_sheet *wick_gl_sheets_find(wick_gl_sheets *sheets, wick_gl_device *gl, const wick_texture *texture,
                                         bool encoded, wick_error *error);

// Drops those that no recent frame has used.
void wick_gl_sheets_sweep(wick_gl_sheets *sheets, wick_gl_device *gl);

void wick_gl_sheets_release(wick_gl_sheets *sheets, wick_gl_device *gl);

#endif
