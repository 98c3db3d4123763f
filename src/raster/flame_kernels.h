// What the steps of the flame pass share. docs/flames.md describes the steps.
#ifndef WICK_RASTER_FLAME_KERNELS_H
#define WICK_RASTER_FLAME_KERNELS_H

#include "base/noise.h"
#include "draw/flame_sprites.h"
#include "raster/tile.h"

// What a cell holds. The last three say which gas is there, so noise that is read at them moves with the gas.
enum {
    WICK_FLAME_HEAT,
    WICK_FLAME_SOURCE_X,
    WICK_FLAME_AGE,
    WICK_FLAME_SOURCE_Z,
    WICK_FLAME_CHANNELS,
    WICK_FLAME_DISTANCE = WICK_FLAME_CHANNELS // One more is summed in a frame with solids.
};

// Cells or pixels, from `first` up to, but not including, `end`.
typedef struct wick_flame_span {
    int first, end;
} wick_flame_span;

// Grows `span` to hold `other`. Either may be empty.
WICK_INLINE void wick_flame_span_include(wick_flame_span *span, wick_flame_span other)
{
    if (span->first >= span->end) {
        *span = other;
    } else if (other.first < other.end) {
        *span = (wick_flame_span){WICK_MIN(span->first, other.first), WICK_MAX(span->end, other.end)};
    }
}

typedef struct wick_flame_plan {
    wick_flame_layout layout;
    size_t first_sheet;
    int summed; // How many channels.
    int stride; // Cells from one row to the next. A whole number of vectors.
    wick_rectangle rectangle;
} wick_flame_plan;

typedef struct wick_flame_sheet {
    const wick_flame_plan *plan;
    int number;                    // Within its flame.
    float *cells;                  // WICK_FLAME_CHANNELS numbers for each cell.
    float *offsets;                // For each cell, how many cells across and down it reads its heat from.
    float *distances;              // For each cell, how far its gas is behind the mean. Only in a frame with solids.
    wick_flame_span *spans;        // For each row, the cells that can give light.
    wick_flame_span columns, rows; // Around all the spans.
} wick_flame_sheet;

// The pixels that some cells can light, within `limits`. `origin` is the center of the first cell.
WICK_INLINE wick_flame_span wick_flame_pixels_of(wick_flame_span cells, float origin, float cell,
                                                 wick_flame_span limits)
{
    float first = origin + ((float)cells.first - 1.5f) * cell, end = origin + ((float)cells.end + 0.5f) * cell + 1.0f;
    return (wick_flame_span){(int)WICK_CLAMP(first, (float)limits.first, (float)limits.end),
                             (int)WICK_CLAMP(end, (float)limits.first, (float)limits.end)};
}

// The floats in one of the planes that sprites are summed in, which have blank rows above and below for the blur.
static inline size_t wick_flame_plane_size(const wick_flame_plan *plan)
{
    return (size_t)plan->stride * (size_t)(plan->layout.rows + 2 * WICK_FLAME_BLUR_REACH) + WICK_MAX_LANES;
}

// A plane and one row for each channel.
static inline size_t wick_flame_scratch_size(const wick_flame_plan *plan)
{
    return (size_t)plan->summed * (wick_flame_plane_size(plan) + (size_t)plan->stride + 2 * WICK_MAX_LANES);
}

// The noise where this gas is, `across` times finer over the source and `along` times finer in time.
WICK_INLINE wick_vf wick_flame_noise(const wick_flame *flame, const wick_vf gas[WICK_FLAME_CHANNELS], float across,
                                     int along, uint32_t stream)
{
    float frequency = across / flame->scale;
    wick_vf birth = flame->phase - gas[WICK_FLAME_AGE] * flame->speed;
    return wick_noise(gas[WICK_FLAME_SOURCE_X] * frequency, birth * (float)along, gas[WICK_FLAME_SOURCE_Z] * frequency,
                      WICK_MAX(flame->period, 1.0f) * (float)along, flame->seed + stream * 0x9e3779b9U);
}

// Young gas is calm, which keeps the base of a flame full.
WICK_INLINE wick_vf wick_flame_unrest(const wick_flame *flame, wick_vf age)
{
    return 0.3f + 0.7f * wick_smoothstep(0.0f, WICK_MAX(flame->onset, 1e-6f), age);
}

typedef struct wick_flame_heat_kernels {
    // Fills in the sheet's cells, offsets and spans.
    void (*fill)(wick_flame_sheet *sheet, const wick_screen *screen, float *scratch);
} wick_flame_heat_kernels;
WICK_DECLARE_KERNELS(wick_flame_heat_kernels)

typedef struct wick_flame_shade_kernels {
    void (*shade)(const wick_flame_sheet *sheet, wick_tile *tile);
} wick_flame_shade_kernels;
WICK_DECLARE_KERNELS(wick_flame_shade_kernels)

#endif
