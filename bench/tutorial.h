// The heat grid as tutorials write it, compiled with every optimization for this very processor.
#ifndef WICK_BENCH_TUTORIAL_H
#define WICK_BENCH_TUTORIAL_H

#include <stdint.h>

typedef struct tutorial_fire {
    int width, height, rise;
    uint8_t *heat, *next;
    const uint8_t *cooling; // Tiled from the top, and `cooling_rows` high.
    int cooling_rows, scroll;
    uint32_t random;
    uint32_t palette[256];
} tutorial_fire;

// Lights the bottom edge, takes one step, and looks every cell up in the palette.
void tutorial_frame(tutorial_fire *fire, uint32_t *pixels);

#endif
