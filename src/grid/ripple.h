// The parts of the ripple layer: the water, what disturbs it, and the bed that is seen through it.
#ifndef WICK_GRID_RIPPLE_H
#define WICK_GRID_RIPPLE_H

#include "grid/grid.h"

// The height that, gained over one cell, is about the steepest slope of a full drop.
#define WICK_WATER_ONE 65536.0f

// No height or speed is greater, so each is exact as a float, and no sum of neighbors overflows.
#define WICK_WATER_LIMIT 8388608.0f

// Cells a step: the square root of the 3/8 in the rule.
#define WICK_WAVE_SPEED 0.6124f

#define WICK_WATER_BANDS 12

// The wave grid. It has the layer's shape, but at most WICK_RIPPLE_ROWS rows. All zeros is no water.
// Each row of heights is closed: the cell past either end repeats that end. Padding follows, and means nothing.
typedef struct wick_water {
    int columns, rows;
    ptrdiff_t pitch; // In cells.
    wick_buffer memory;
    int32_t *heights, *earlier, *speeds; // `earlier` is the heights one step ago.
    bool moving;                         // Otherwise every cell is 0.
} wick_water;

// Some rows of one step, which is one job.
typedef struct wick_water_band {
    int top, bottom;
    float keep;  // The share of a wave that is left after the step. Below 1.
    bool moving; // The result: something in it could be seen.
} wick_water_band;

// Rings around a point, in the water's cells.
typedef struct wick_drop {
    float x, y, radius, wavelength, height;
} wick_drop;

// The background, with a pixel for each of the layer's cells. One more row and a few more columns can be read.
typedef struct wick_bed {
    int width, height;
    ptrdiff_t pitch;   // In pixels.
    uint64_t identity; // Of its texture, or 0 for the stock one.
    wick_buffer pixels;
} wick_bed;

// An ellipse on the bed.
typedef struct wick_pebble {
    float x, y, length, breadth, turns;
    float color[3]; // sRGB, from 0 to 255.
    float relief;   // From 0 for flat to 1.
} wick_pebble;

typedef struct wick_water_look {
    float fraction; // Of the way from the earlier heights to the present ones.
    float shift;    // How many pixels a slope of one displaces the bed.
    float shading;
} wick_water_look;

typedef struct wick_water_picture {
    const wick_water *water;
    const wick_bed *bed;
    wick_water_look look;
    uint8_t *pixels;
    ptrdiff_t pitch;
} wick_water_picture;

typedef struct wick_ripple {
    wick_layer base;
    wick_pace pace;
    wick_stamps stamps;
    wick_water water;
    wick_bed bed;
} wick_ripple;

typedef struct wick_ripple_kernels {
    // A job for a wick_water and a wick_water_band. Writes the next heights over the earlier ones.
    wick_job_function *step;
    void (*drop)(const wick_water *water, int32_t *heights, const wick_drop *drop);
    void (*lay_pebble)(const wick_bed *bed, const wick_pebble *pebble);
    void (*draw)(const wick_water_picture *picture, int top, int bottom);
} wick_ripple_kernels;

WICK_DECLARE_KERNELS(wick_ripple_kernels)

static inline void wick_water_close_row(int32_t *row, int columns)
{
    row[-1] = row[0];
    row[columns] = row[columns - 1];
}

static inline uint32_t *wick_bed_row(const wick_bed *bed, int y)
{
    return (uint32_t *)bed->pixels.data + y * bed->pitch;
}

// Both do nothing if the bed is already that one, and leave none if memory runs out. `texture` may be NULL.
bool wick_bed_make(wick_bed *bed, int width, int height, const wick_texture *texture, const wick_services *services);
bool wick_bed_copy(wick_bed *to, const wick_bed *from, const wick_allocator *allocator);

// Lets the rain and the sources that are at work act, before the step at `time`.
void wick_ripple_disturb(wick_ripple *layer, int64_t time);

void wick_ripple_paint(wick_ripple *layer, const wick_brush *brush);

#endif
