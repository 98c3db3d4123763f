// Turns frames into the text that draws them on a terminal: two pixels to a cell, and only the cells that changed.
#ifndef WICK_CLI_OUTPUT_TERMINAL_CELLS_H
#define WICK_CLI_OUTPUT_TERMINAL_CELLS_H

#include <wick/raster.h>

// The most text that one cell takes: a move, two colors and the block.
#define WICK_CELL_TEXT_SIZE 64

// What a cell shows. Each half is 0xrrggbb, or one of the 256 colors.
typedef struct wick_cell {
    uint32_t top, bottom;
} wick_cell;

static inline size_t wick_cell_count(const wick_surface *frame)
{
    return (size_t)frame->width * (size_t)((frame->height + 1) / 2);
}

// Makes the next frame draw each of these cells.
void wick_cells_forget(wick_cell *cells, size_t count);

// Writes the text that turns `cells` into `frame`, which has no gaps between rows, and updates them. Returns its
// length.
size_t wick_cells_draw(wick_cell *cells, const wick_surface *frame, bool true_color, char *text);

#endif
