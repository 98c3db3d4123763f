// A tile: the part of the frame that is drawn at one time, small enough to stay in the nearest cache.
#ifndef WICK_RASTER_TILE_H
#define WICK_RASTER_TILE_H

#include "base/lanes.h"

// Both are powers of two and multiples of WICK_MAX_LANES.
#define WICK_TILE_WIDTH 64
#define WICK_TILE_HEIGHT 32

// The extra cache lines keep one pixel's planes from looking like the same address to the processor.
#define WICK_TILE_PLANE (WICK_TILE_WIDTH * WICK_TILE_HEIGHT + 2 * WICK_MAX_LANES)

enum {
    WICK_RED,
    WICK_GREEN,
    WICK_BLUE,
    WICK_COVERAGE,
    WICK_PLANE_COUNT
};

// Pixels from `left` and `top` up to, but not including, `right` and `bottom`. All zeros is an empty one.
typedef struct wick_rectangle {
    int left, top, right, bottom;
} wick_rectangle;

static inline int wick_width_of(wick_rectangle rectangle)
{
    return rectangle.right - rectangle.left;
}

static inline int wick_height_of(wick_rectangle rectangle)
{
    return rectangle.bottom - rectangle.top;
}

static inline wick_rectangle wick_union_of(wick_rectangle a, wick_rectangle b)
{
    return (wick_rectangle){WICK_MIN(a.left, b.left), WICK_MIN(a.top, b.top), WICK_MAX(a.right, b.right),
                            WICK_MAX(a.bottom, b.bottom)};
}

// Where they do not meet, its width or height is 0 or less.
static inline wick_rectangle wick_overlap_of(wick_rectangle a, wick_rectangle b)
{
    return (wick_rectangle){WICK_MAX(a.left, b.left), WICK_MAX(a.top, b.top), WICK_MIN(a.right, b.right),
                            WICK_MIN(a.bottom, b.bottom)};
}

// What multiplies each channel of the background.
typedef struct wick_tint {
    _Alignas(64) float planes[WICK_COVERAGE][WICK_TILE_PLANE];
} wick_tint;

// Every tile is whole. What is drawn past the edge of the frame is ignored.
typedef struct wick_tile {
    // Premultiplied linear light, and how much of the background is hidden. Each plane is rows from the top.
    _Alignas(64) float planes[WICK_PLANE_COUNT][WICK_TILE_PLANE];
    int left, top;           // Its first pixel, in the frame.
    bool lit;                // Until this is set, the planes of light hold nothing.
    bool covered;            // The same, for the plane of coverage.
    bool tinted;             // The same, for the tint.
    bool glows;              // It may hold light that covers nothing.
    bool screen_tints;       // The screen blend must dim the background, because no tone curve will.
    wick_tint *tint;         // NULL if there is no background to tint. Multiplying then adds to the coverage.
    const float *distances;  // Of the nearest solid at each pixel, or infinite. NULL if none shows in the tile.
    float nearest, farthest; // Among those.
} wick_tile;

WICK_INLINE bool wick_rectangle_meets_tile(wick_rectangle rectangle, const wick_tile *tile)
{
    return rectangle.left < tile->left + WICK_TILE_WIDTH && rectangle.right > tile->left &&
           rectangle.top < tile->top + WICK_TILE_HEIGHT && rectangle.bottom > tile->top;
}

// Makes the planes of light ready to draw on.
WICK_INLINE void wick_tile_light(wick_tile *tile)
{
    if (!tile->lit) {
        memset(tile->planes, 0, WICK_COVERAGE * sizeof tile->planes[0]);
        tile->lit = true;
    }
}

// The same, for the plane of coverage.
WICK_INLINE void wick_tile_cover(wick_tile *tile)
{
    if (!tile->covered) {
        memset(tile->planes[WICK_COVERAGE], 0, sizeof tile->planes[0]);
        tile->covered = true;
    }
}

// The same, for the tint.
WICK_INLINE void wick_tile_tint(wick_tile *tile)
{
    for (int plane = 0; !tile->tinted && plane < WICK_COVERAGE; plane++) {
        for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
            wick_vf_store(tile->tint->planes[plane] + at, wick_vf_all(1.0f));
        }
    }
    tile->tinted = true;
}

// A vector is WICK_LANES pixels of one row. Below, `column` and `row` count from the tile's corner, and `column` is a
// multiple of WICK_LANES. In the frame's coordinates y points down, and the first pixel's center is (0.5, 0.5).
WICK_INLINE wick_vf wick_tile_x(const wick_tile *tile, int column)
{
    return wick_vi_to_float(wick_vi_index() + (tile->left + column)) + 0.5f;
}

WICK_INLINE float wick_tile_y(const wick_tile *tile, int row)
{
    return (float)(tile->top + row) + 0.5f;
}

// The tile must be lit, and the light finite and not negative.
WICK_INLINE void wick_tile_add_light(wick_tile *tile, int column, int row, wick_vf red, wick_vf green, wick_vf blue)
{
    int at = row * WICK_TILE_WIDTH + column;
    wick_vf_store(&tile->planes[WICK_RED][at], wick_vf_load(&tile->planes[WICK_RED][at]) + red);
    wick_vf_store(&tile->planes[WICK_GREEN][at], wick_vf_load(&tile->planes[WICK_GREEN][at]) + green);
    wick_vf_store(&tile->planes[WICK_BLUE][at], wick_vf_load(&tile->planes[WICK_BLUE][at]) + blue);
}

#endif
