// The colors start as one group. The group that its mean stands for worst is split at that mean, again and again.
#include "cli/output/quantize.h"

#include <math.h>

typedef struct group {
    wick_weighted_color *colors;
    int count;
    int widest; // The channel that varies most.
    double mean[3];
    double error;
} group;

static group measure(wick_weighted_color *colors, int count)
{
    group result = {.colors = colors, .count = count};
    double widest_error = 0;
    for (int channel = 0; channel < 3; channel++) {
        double weight = 0;
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < count; i++) {
            double value = colors[i].channels[channel];
            weight += colors[i].weight;
            sum += colors[i].weight * value;
            squares += colors[i].weight * value * value;
        }
        result.mean[channel] = sum / weight;
        double error = squares - sum * result.mean[channel];
        result.error += error;
        if (error > widest_error) {
            widest_error = error;
            result.widest = channel;
        }
    }
    return result;
}

// Moves the colors below the mean to the front, and counts them.
static int partition(const group *whole)
{
    int below = 0;
    for (int i = 0; i < whole->count; i++) {
        wick_weighted_color color = whole->colors[i];
        if (color.channels[whole->widest] < whole->mean[whole->widest]) {
            whole->colors[i] = whole->colors[below];
            whole->colors[below++] = color;
        }
    }
    return below;
}

int wick_quantize(wick_weighted_color *colors, int count, wick_swatch *swatches, int most)
{
    if (count == 0) {
        return 0;
    }
    group groups[WICK_MAX_SWATCHES] = {measure(colors, count)};
    int made = 1;
    while (made < most) {
        group *worst = groups;
        for (int i = 1; i < made; i++) {
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        }
        if (worst->error <= 0) {
            break;
        }
        int below = partition(worst);
        if (below == 0 || below == worst->count) { // Its error was only rounding.
            worst->error = 0;
            continue;
        }
        groups[made++] = measure(worst->colors + below, worst->count - below);
        *worst = measure(worst->colors, below);
    }
    for (int i = 0; i < made; i++) {
        for (int channel = 0; channel < 3; channel++) {
            swatches[i].channels[channel] = (uint8_t)lround(groups[i].mean[channel]);
        }
    }
    return made;
}
