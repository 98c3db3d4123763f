// Triangles in true perspective, a vector of them at a time.
//
// Corners are never divided by w, so one that is behind the camera needs no clipping: each pixel tests its own depth.
#ifndef WICK_RASTER_TRIANGLE_H
#define WICK_RASTER_TRIANGLE_H

#include "raster/paint.h"

// In this file a wick_vf3 is a corner at the pixel (x, y) / z, where z is its w, or else the step between two such.

WICK_INLINE wick_vf3 wick_corner_at(const wick_screen *screen, wick_vf3 point)
{
    return (wick_vf3){wick_screen_row(screen->x, point), wick_screen_row(screen->y, point),
                      wick_screen_row(screen->w, point)};
}

WICK_INLINE wick_vf3 wick_corner_step(const wick_screen *screen, wick_vf3 vector)
{
    const float *x = screen->x, *y = screen->y, *w = screen->w;
    return (wick_vf3){wick_screen_component((wick_vec3){x[0], x[1], x[2]}, vector),
                      wick_screen_component((wick_vec3){y[0], y[1], y[2]}, vector),
                      wick_screen_component((wick_vec3){w[0], w[1], w[2]}, vector)};
}

WICK_INLINE wick_vf3 wick_corner_moved(wick_vf3 corner, wick_vf3 step, float sign)
{
    return (wick_vf3){corner.x + step.x * sign, corner.y + step.y * sign, corner.z + step.z * sign};
}

// Counts from the center of the tile's first pixel, which keeps the products below small enough to be precise.
WICK_INLINE wick_vf3 wick_corner_in_tile(wick_vf3 corner, const wick_tile *tile)
{
    return (wick_vf3){corner.x - corner.z * ((float)tile->left + 0.5f), corner.y - corner.z * wick_tile_y(tile, 0),
                      corner.z};
}

// The least w that is drawn.
WICK_INLINE float wick_nearest_w(const wick_screen *screen)
{
    return WICK_MAX(screen->near_w, 0x1p-40f);
}

// A value that is x × per_x + y × per_y + first at a pixel.
typedef struct wick_slopes {
    wick_vf per_x, per_y, first;
} wick_slopes;

// Those of one lane, in all lanes.
WICK_INLINE wick_slopes wick_slopes_of(const wick_slopes *slopes, int lane)
{
    return (wick_slopes){wick_vf_all(wick_lane(&slopes->per_x, lane)), wick_vf_all(wick_lane(&slopes->per_y, lane)),
                         wick_vf_all(wick_lane(&slopes->first, lane))};
}

WICK_INLINE wick_vf wick_slopes_at(wick_slopes slopes, wick_vf x, wick_vf y)
{
    return y * slopes.per_y + (x * slopes.per_x + slopes.first);
}

// Triangles, ready to paint. The point seen at a pixel is the sum of the corners times their `weights`, over the sum of
// those. Its w is `volume` over that sum.
typedef struct wick_facets {
    wick_slopes weights[3];
    wick_vf limits[3]; // A pixel is inside if each weight is above its limit.
    wick_vf volume;
} wick_facets;

// Triangles on the two sides of an edge get weights that are exact opposites. Of a pixel on the edge, the one to the
// right of it, or else below it, takes all. So there is no crack between them, and no pixel in both.
WICK_INLINE void wick_set_up_triangles(wick_facets *triangles, wick_vf3 a, wick_vf3 b, wick_vf3 c)
{
    const wick_vf3 corners[3] = {a, b, c};
    const wick_vf zero = wick_vf_all(0.0f);
    wick_vf volume = zero;
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        wick_vf3 from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        wick_slopes edge = {from.y * to.z - from.z * to.y, from.z * to.x - from.x * to.z,
                            from.x * to.y - from.y * to.x};
        volume = i == 0 ? a.x * edge.per_x + a.y * edge.per_y + a.z * edge.first : volume;
        edge = (wick_slopes){wick_vf_flip_sign(edge.per_x, volume), wick_vf_flip_sign(edge.per_y, volume),
                             wick_vf_flip_sign(edge.first, volume)};
        wick_mask owned =
            wick_vf_less(zero, edge.per_x) | (wick_vf_at_most(zero, edge.per_x) & wick_vf_less(zero, edge.per_y));
        triangles->weights[i] = edge;
        triangles->limits[i] = wick_vf_where(owned, wick_vf_all(-0x1p-126f));
    }
    triangles->volume = wick_vf_abs(volume);
}

// Sets the weights of one lane's triangle at a block of pixels, and returns which of those it holds.
WICK_INLINE wick_mask wick_weigh_corners(const wick_facets *triangles, int lane, wick_vf x, wick_vf y,
                                         wick_vf weights[3])
{
    wick_mask inside = wick_vi_all(-1);
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        weights[i] = wick_slopes_at(wick_slopes_of(&triangles->weights[i], lane), x, y);
        inside &= wick_vf_less(wick_vf_all(wick_lane(&triangles->limits[i], lane)), weights[i]);
    }
    return inside;
}

// Rectangles in pixels.
typedef struct wick_bounds {
    wick_vf left, top, right, bottom;
} wick_bounds;

WICK_INLINE void wick_bounds_include(wick_bounds *bounds, wick_mask which, wick_vf x, wick_vf y)
{
    bounds->left = wick_vf_select(which, wick_vf_min(x, bounds->left), bounds->left);
    bounds->top = wick_vf_select(which, wick_vf_min(y, bounds->top), bounds->top);
    bounds->right = wick_vf_select(which, wick_vf_max(x, bounds->right), bounds->right);
    bounds->bottom = wick_vf_select(which, wick_vf_max(y, bounds->bottom), bounds->bottom);
}

// Holds all that lies between the corners and has at least this w.
WICK_INLINE wick_bounds wick_bound_corners(const wick_vf3 *corners, int count, float near_w)
{
    const wick_vf far = wick_vf_all(INFINITY), near = wick_vf_all(near_w);
    wick_bounds bounds = {far, far, -far, -far};
    wick_mask all_in_front = wick_vi_all(-1);
    WICK_UNROLL
    for (int i = 0; i < count; i++) {
        wick_mask in_front = wick_vf_at_most(near, corners[i].z);
        wick_vf nearness = 1.0f / corners[i].z;
        wick_bounds_include(&bounds, in_front, corners[i].x * nearness, corners[i].y * nearness);
        all_in_front &= in_front;
    }
    for (int i = 1; wick_mask_bits(~all_in_front) && i < count; i++) {
        for (int j = 0; j < i; j++) {
            wick_vf3 a = corners[i], b = corners[j];
            wick_vf share = (near - a.z) / (b.z - a.z);
            wick_bounds_include(&bounds, wick_vf_at_most(near, a.z) ^ wick_vf_at_most(near, b.z),
                                wick_mix(a.x, b.x, share) / near, wick_mix(a.y, b.y, share) / near);
        }
    }
    return bounds;
}

#endif
