// Chooses a few colors to stand for many.
#ifndef WICK_CLI_OUTPUT_QUANTIZE_H
#define WICK_CLI_OUTPUT_QUANTIZE_H

#include <stdint.h>

#define WICK_MAX_SWATCHES 256

typedef struct wick_swatch {
    uint8_t channels[3];
} wick_swatch;

typedef struct wick_weighted_color {
    float channels[3]; // From 0 to 255.
    float weight;      // Above 0.
} wick_weighted_color;

// Returns how many swatches it filled: `most`, unless there are fewer colors. It reorders the colors.
int wick_quantize(wick_weighted_color *colors, int count, wick_swatch *swatches, int most);

#endif
