// The geometry of one ribbon, whose points start at place `first` of the arrays.
#ifndef WICK_DRAW_STRIP_H
#define WICK_DRAW_STRIP_H

#include "draw/builder.h"
#include "draw/camera.h"

typedef struct wick_strip_facing {
    wick_sight sight;   // The ribbon's width lies across both this and its path. All zeros leaves it to `fallback`.
    wick_vec3 fallback; // The direction of its width if no part of its path crosses the line of sight.
} wick_strip_facing;

// Writes the sides of `count` points, at least two, from their places and sizes.
void wick_strip_widen(const wick_sprite_output *points, size_t first, size_t count, const wick_strip_facing *facing);

// Moves the first point this share of the way to the second, in all its attributes.
void wick_strip_slide(const wick_sprite_output *points, size_t first, float share);

#endif
