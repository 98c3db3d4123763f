// The geometry of ribbons: from points in any order to the arrays of a batch.
#ifndef WICK_DRAW_STRIP_H
#define WICK_DRAW_STRIP_H

#include "base/isa.h"
#include "draw/builder.h"
#include "draw/camera.h"

typedef struct wick_strip_facing {
    wick_sight sight;   // The ribbon's width lies across both this and its path. All zeros leaves it to `fallback`.
    wick_vec3 fallback; // The direction of its width if no part of its path crosses the line of sight.
} wick_strip_facing;

// A ribbon's points lie far apart, so all that one needs is kept in one cache line.
typedef struct wick_strip_point {
    float x, y, z, size;
    uint16_t color[4];
    float age, left; // In ticks.
} wick_strip_point;

#define WICK_POINT_WORDS ((uint32_t)(sizeof(wick_strip_point) / sizeof(uint32_t)))

// How many words of room each place in the order needs.
#define WICK_STRIP_ROOM 8

typedef struct wick_strips {
    const wick_strip_point *points;
    // Each ribbon in turn, from tail to head, as the word at which each point starts; then WICK_MAX_LANES zeros.
    const uint32_t *order;
    const uint32_t *starts; // Where each ribbon starts in that order, and where the last ends. Each has two or more.
    size_t count;
    wick_strip_facing facing;
    float *room;
    size_t room_stride; // At least 3 × WICK_MAX_LANES more than the places in the order.
} wick_strips;

typedef struct wick_strip_kernels {
    void (*write)(const wick_strips *strips, const wick_sprite_output *output);
} wick_strip_kernels;

WICK_DECLARE_KERNELS(wick_strip_kernels)

#endif
