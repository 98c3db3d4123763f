// The overlay's letters: printable ASCII, drawn once into a strip. Any other character shows as a question mark.
#ifndef WICK_CLI_WINDOW_LETTERING_H
#define WICK_CLI_WINDOW_LETTERING_H

#include "cli/window/sdl.h"

#include <wick/base.h>

#define WICK_LETTER_COUNT ('~' - '!' + 1)

// All zeros is an empty one.
typedef struct wick_lettering {
    int size;          // The font's, in pixels.
    int width, height; // Of the strip.
    uint8_t *coverage;
    struct {
        int left, width;
    } letters[WICK_LETTER_COUNT];
} wick_lettering;

// Uses an installed font if it can, and otherwise a plain one of its own. Fails only if memory runs out.
bool wick_lettering_set_size(wick_lettering *lettering, int size);
void wick_lettering_release(wick_lettering *lettering);

int wick_lettering_measure(const wick_lettering *lettering, const char *text, size_t length);

// Onto SDL_PIXELFORMAT_RGBA32, with the top left at (x, y). `color` is 0xrrggbb.
void wick_lettering_draw(const wick_lettering *lettering, SDL_Surface *to, int x, int y, const char *text,
                         size_t length, uint32_t color);

#endif
