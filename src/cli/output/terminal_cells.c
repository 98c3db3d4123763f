#include "cli/output/terminal_cells.h"

#include <stdio.h>

#include "base/compiler.h"

#define UNKNOWN UINT32_MAX
#define UPPER_HALF_BLOCK "\xe2\x96\x80"

// Of the 256 colors, the first 16 belong to the user's theme. A cube of 6 levels a side follows, and then 24 grays.
enum {
    FIRST_OF_CUBE = 16,
    CUBE_SIDE = 6,
    FIRST_GRAY = 232,
    GRAYS = 24,
    FAINT = 70, // About half the light of the cube's first level above 0.
};

enum {
    FOREGROUND = 38,
    BACKGROUND = 48,
};

typedef struct pen {
    char *text;
    bool true_color;
    int column, row;
    uint32_t foreground, background;
} pen;

static int cube_level(int step)
{
    return step ? 55 + 40 * step : 0;
}

static int nearest_cube_step(int level)
{
    int step = 0;
    while (step + 1 < CUBE_SIDE && 2 * level > cube_level(step) + cube_level(step + 1)) {
        step++;
    }
    return step;
}

// The cube has no dark colors. Plain nearness would turn dark orange to olive, and dark red to ash.
static uint32_t nearest_of_256(const uint8_t *pixel)
{
    int brightest = WICK_MAX(WICK_MAX(pixel[0], pixel[1]), pixel[2]);
    int darkest = WICK_MIN(WICK_MIN(pixel[0], pixel[1]), pixel[2]);
    int gray = WICK_MIN(WICK_MAX((pixel[0] + pixel[1] + pixel[2]) / 3 - 3, 0) / 10, GRAYS - 1);
    int cube = 0;
    int cube_error = 0;
    int gray_error = 0;
    for (int channel = 0; channel < 3; channel++) {
        bool is_faint = pixel[channel] < FAINT && 3 * pixel[channel] < 2 * brightest;
        int step = is_faint ? 0 : nearest_cube_step(pixel[channel]);
        int from_cube = pixel[channel] - cube_level(step);
        int from_gray = pixel[channel] - (8 + 10 * gray);
        cube = cube * CUBE_SIDE + step;
        cube_error += from_cube * from_cube;
        gray_error += from_gray * from_gray;
    }
    bool is_pale = 4 * darkest >= brightest;
    return (uint32_t)(is_pale && gray_error < cube_error ? FIRST_GRAY + gray : FIRST_OF_CUBE + cube);
}

static uint32_t color_at(const wick_surface *frame, int x, int y, bool true_color)
{
    const uint8_t *pixel = (const uint8_t *)frame->pixels + 4 * ((size_t)y * (size_t)frame->width + (size_t)x);
    pixel = y < frame->height ? pixel : frame->background;
    return true_color ? (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2] : nearest_of_256(pixel);
}

static void set_color(pen *at, int layer, uint32_t *current, uint32_t color)
{
    if (*current == color) {
        return;
    }
    *current = color;
    if (at->true_color) {
        at->text += sprintf(at->text, "\033[%d;2;%u;%u;%um", layer, color >> 16, color >> 8 & 0xff, color & 0xff);
    } else {
        at->text += sprintf(at->text, "\033[%d;5;%um", layer, color);
    }
}

static void draw_cell(pen *at, int column, int row, wick_cell cell)
{
    if (row != at->row) {
        at->text += sprintf(at->text, "\033[%d;%dH", row + 1, column + 1);
    } else if (column != at->column) {
        at->text += sprintf(at->text, "\033[%dC", column - at->column);
    }
    at->row = row;
    at->column = column + 1;
    set_color(at, BACKGROUND, &at->background, cell.bottom);
    if (cell.top == cell.bottom) {
        *at->text++ = ' ';
        return;
    }
    set_color(at, FOREGROUND, &at->foreground, cell.top);
    at->text += sprintf(at->text, UPPER_HALF_BLOCK);
}

void wick_cells_forget(wick_cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cells[i] = (wick_cell){UNKNOWN, UNKNOWN};
    }
}

size_t wick_cells_draw(wick_cell *cells, const wick_surface *frame, bool true_color, char *text)
{
    pen at = {.text = text, .true_color = true_color, .row = -1, .foreground = UNKNOWN, .background = UNKNOWN};
    for (int y = 0; y < frame->height; y += 2) {
        for (int x = 0; x < frame->width; x++, cells++) {
            wick_cell cell = {color_at(frame, x, y, true_color), color_at(frame, x, y + 1, true_color)};
            if (cell.top != cells->top || cell.bottom != cells->bottom) {
                *cells = cell;
                draw_cell(&at, x, y / 2, cell);
            }
        }
    }
    return (size_t)(at.text - text);
}
