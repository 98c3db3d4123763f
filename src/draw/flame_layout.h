// What both renderers work out about a flame before they draw it: its grid of cells, and the numbers of its passes.
#ifndef WICK_DRAW_FLAME_LAYOUT_H
#define WICK_DRAW_FLAME_LAYOUT_H

#include "draw/screen.h"

// The most cells by which the noise displaces heat.
#define WICK_FLAME_LONGEST_WARP 8

// How many cells the blur of the noise's coordinates reaches to each side.
#define WICK_FLAME_BLUR_REACH 2

// Added to a sprite's squared half-axes, in cells, so that none falls between cells.
#define WICK_FLAME_LEAST_SQUARED_RADIUS 0.5f

// Heat levels off toward this before it is folded, so that ridges still show in the hottest core.
#define WICK_FLAME_HEAT_CEILING 5.0f

// About the mean of the noise's absolute value.
#define WICK_FLAME_TYPICAL_NOISE 0.75f

// Three octaves. Frequencies along time are whole numbers, so that the noise repeats with the flame's period.
#define WICK_FLAME_OCTAVES_ACROSS 1.0f, 2.1f, 5.2f
#define WICK_FLAME_OCTAVES_ALONG 1, 2, 4
#define WICK_FLAME_OCTAVES_STRENGTH 1.0f, 0.35f, 0.25f

// The sprites that are on the screen, in pixels. The means are weighted by heat, so births and deaths barely move them.
typedef struct wick_flame_extent {
    float left, top, right, bottom;
    float x, y;
    float nearness; // The root mean square of 1 / w.
    float age, age_deviation;
    float distance;  // Only in a frame with solids.
    float mean_area; // Of the boxes around the sprites; not weighted.
} wick_flame_extent;

// One flame in one frame. All its sheets have the same grid of cells.
typedef struct wick_flame_layout {
    const wick_batch *batch;
    wick_flame_extent extent;
    int sheets; // 0 if nothing of it is seen.

    float cell;      // In pixels.
    float left, top; // The center of the first cell, in pixels.
    int columns, rows;
    int node_step; // Pixels between the points at which noise is worked out: 1, 2, 4 or 8.

    float depth_x, depth_age, depth_z, depth_offset; // A sprite's sheet is a weighted sum of its coordinates.
    float warp_x[3], warp_y[3];                      // Cells of displacement for a unit of noise along each axis.
    float finest_detail;                             // The size, in cells, of the smallest thing that can be drawn.
    float threshold;
    float coldest; // No less heat than this can be folded up to the threshold.
} wick_flame_layout;

// A sprite on the screen, as in wick_ellipses. If its heat is 0, the rest may be anything.
typedef struct wick_flame_sprite {
    float x, y, across_x, across_y;
    float along_x, along_y, heat, distance;
    float source_x, age, source_z, tag;
} wick_flame_sprite;

// Where to write a batch's sprites. There must be room for WICK_MAX_LANES more than it has.
typedef struct wick_flame_output {
    wick_flame_sprite *sprites;
    float tag;
} wick_flame_output;

// The first step, for each flame. `isa` is already resolved, and `output` may be NULL.
WICK_API void wick_flame_measure(wick_flame_layout *layout, const wick_batch *batch, const wick_screen *screen,
                                 wick_isa isa, const wick_flame_output *output);

// How many cells a measured flame would like, in all its sheets.
WICK_API float wick_flame_wanted_cells(const wick_flame_layout *layout);

// The second step. `wanted_cells` is the sum for all the frame's flames.
WICK_API void wick_flame_fit(wick_flame_layout *layout, const wick_screen *screen, float wanted_cells);

#endif
