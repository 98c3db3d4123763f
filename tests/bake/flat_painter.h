// The least that a host's renderer does: bilinear triangles, blended into 8-bit sRGB.
#ifndef WICK_TESTS_BAKE_FLAT_PAINTER_H
#define WICK_TESTS_BAKE_FLAT_PAINTER_H

#include <wick/flat.h>

#include "base/compiler.h"
#include "support/test.h"

static inline void sample(const wick_flat_image *image, double u, double v, double texel[4])
{
    const double x = u * image->width + 0.5, y = v * image->height + 0.5;
    const int right = (int)x, lower = (int)y;
    const double across = x - right, down = y - lower;
    const int columns[2] = {WICK_MAX(right - 1, 0), WICK_MIN(right, image->width - 1)};
    const uint8_t *above = image->pixels + 4 * image->width * WICK_CLAMP(lower - 1, 0, image->used_rows - 1);
    const uint8_t *below = image->pixels + 4 * image->width * WICK_MIN(lower, image->used_rows - 1);
    for (int i = 0, left_at = 4 * columns[0], right_at = 4 * columns[1]; i < 4; i++, left_at++, right_at++) {
        texel[i] = ((above[left_at] * (1 - across) + above[right_at] * across) * (1 - down) +
                    (below[left_at] * (1 - across) + below[right_at] * across) * down) /
                   255;
    }
}

static inline double edge(const wick_flat_vertex *from, const wick_flat_vertex *to, double x, double y)
{
    return ((double)to->x - from->x) * (y - from->y) - ((double)to->y - from->y) * (x - from->x);
}

static inline void blend_pixel(uint8_t *pixel, const double source[4], wick_flat_blend blend)
{
    for (int channel = 0; channel < 3; channel++) {
        double behind = pixel[channel] / 255.0;
        double sum = source[channel] * (blend == WICK_FLAT_MULTIPLY ? behind : source[3]) +
                     behind * (blend == WICK_FLAT_ADD ? 1 : 1 - source[3]);
        pixel[channel] = (uint8_t)(255 * WICK_MIN(sum, 1) + 0.5);
    }
}

static inline void paint_triangle(const wick_flat_run *run, const wick_flat_image *image, int first,
                                  const wick_flat_target *target, uint8_t *pixels)
{
    const wick_flat_vertex *a = &run->vertices[run->indices[first]], *b = &run->vertices[run->indices[first + 1]],
                           *c = &run->vertices[run->indices[first + 2]];
    double area = edge(a, b, c->x, c->y);
    int left = (int)fmaxf(fminf(a->x, fminf(b->x, c->x)), 0), top = (int)fmaxf(fminf(a->y, fminf(b->y, c->y)), 0);
    int right = (int)fminf(fmaxf(a->x, fmaxf(b->x, c->x)), (float)target->width - 1);
    int bottom = (int)fminf(fmaxf(a->y, fmaxf(b->y, c->y)), (float)target->height - 1);
    for (int row = top; area != 0 && row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            // Just off the center, so that no pixel is on an edge that two triangles share.
            double x = column + 0.500013, y = row + 0.500031;
            double wa = edge(b, c, x, y) / area, wb = edge(c, a, x, y) / area, wc = 1 - wa - wb, source[4];
            if (wa < 0 || wb < 0 || wc < 0) {
                continue;
            }
            sample(image, wa * a->u + wb * b->u + wc * c->u, wa * a->v + wb * b->v + wc * c->v, source);
            for (int i = 0; i < 4; i++) {
                source[i] *= (wa * a->color[i] + wb * b->color[i] + wc * c->color[i]) / 255;
            }
            blend_pixel(pixels + 4 * (row * target->width + column), source, run->blend);
        }
    }
}

// The caller frees the pixels.
static inline uint8_t *paint_frame(const wick_flat_frame *frame, const wick_flat_target *target)
{
    assert_non_null(frame);
    uint8_t *pixels = malloc(4 * (size_t)target->width * (size_t)target->height);
    assert_non_null(pixels);
    for (int i = 0; i < target->width * target->height; i++) {
        memcpy(pixels + 4 * i, target->background, 3);
        pixels[4 * i + 3] = 255;
    }
    for (const wick_flat_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        for (int first = 0; first < run->index_count; first += 3) {
            paint_triangle(run, &frame->images[run->image], first, target, pixels);
        }
    }
    return pixels;
}

#endif
