// From the host's space to pixels. There, y points down and the first pixel's center is (0.5, 0.5).
#ifndef WICK_DRAW_SCREEN_H
#define WICK_DRAW_SCREEN_H

#include <wick/draw.h>

#include "base/maths.h"
#include "base/vec3.h"

// In pixels. Larger sprites are drawn at this size, and smaller ones, which no color could make visible, not at all.
#define WICK_LARGEST_RADIUS 0x1p22f
#define WICK_SMALLEST_RADIUS 0x1p-20f

// A projection, fitted to a frame.
typedef struct wick_screen {
    int width, height;
    float x[4], y[4], w[4]; // A point p = (x, y, z, 1) is at pixel (x · p, y · p) / (w · p).
    float depth[4];         // Its distance is depth · p.
    float near_w;
    bool has_solids; // Only then does anything need its distance.
    bool encoded;    // The list blends sRGB values.
    wick_vec3 right, up, forward;
    float scale_x, scale_y; // How many pixels a unit of `right` goes right, and a unit of `up` goes up, where w is 1.
} wick_screen;

// A vector of sprites on the screen. Lanes that are not visible hold anything, NaN included.
typedef struct wick_ellipses {
    wick_mask visible;          // In front of the camera, finite and of some size; not always within the frame.
    wick_vf x, y;               // The center.
    wick_vf across_x, across_y; // From the center to the middle of the texture's right edge.
    wick_vf along_x, along_y;   // From the center to the middle of its top edge.
} wick_ellipses;

static inline wick_screen wick_screen_for(const wick_projection *projection, int width, int height)
{
    wick_screen screen = {.width = width, .height = height, .near_w = projection->near_w};
    float half_width = 0.5f * (float)width, half_height = 0.5f * (float)height;
    float across = projection->fit_width ? half_height : half_width;
    for (int i = 0; i < 4; i++) {
        screen.x[i] = projection->clip_w[i] * half_width + projection->clip_x[i] * across;
        screen.y[i] = (projection->clip_w[i] - projection->clip_y[i]) * half_height;
        screen.w[i] = projection->clip_w[i];
        screen.depth[i] = projection->depth[i];
    }
    const float *clip_x = projection->clip_x, *clip_y = projection->clip_y;
    screen.right = projection->right;
    screen.up = projection->up;
    screen.forward = projection->forward;
    screen.scale_x = wick_vec3_dot((wick_vec3){clip_x[0], clip_x[1], clip_x[2]}, screen.right) * across;
    screen.scale_y = wick_vec3_dot((wick_vec3){clip_y[0], clip_y[1], clip_y[2]}, screen.up) * half_height;
    return screen;
}

// For a point, `weight` is 1. For a direction, it is 0.
static inline double wick_apply_row(const float row[4], wick_vec3 vector, double weight)
{
    return ((double)row[0] * vector.x + (double)row[1] * vector.y) + ((double)row[2] * vector.z + row[3] * weight);
}

// From 0 to `size`, whatever the place.
static inline int wick_pixel_within(double place, int size)
{
    return place > 0 ? (int)WICK_MIN(place, size) : 0;
}

WICK_INLINE wick_vf wick_screen_row(const float row[4], wick_vf3 point)
{
    return (point.x * row[0] + point.y * row[1]) + (point.z * row[2] + row[3]);
}

WICK_INLINE wick_vf wick_screen_component(wick_vec3 axis, wick_vf3 vector)
{
    return vector.x * axis.x + vector.y * axis.y + vector.z * axis.z;
}

// How much farther a step takes a point.
WICK_INLINE wick_vf wick_distance_step(const wick_screen *screen, wick_vf3 step)
{
    return wick_screen_component((wick_vec3){screen->depth[0], screen->depth[1], screen->depth[2]}, step);
}

// The distances of the batch's centers, from `first` on.
WICK_INLINE wick_vf wick_center_distances(const wick_screen *screen, const wick_batch *batch, size_t first)
{
    return wick_screen_row(screen->depth, (wick_vf3){wick_vf_load(batch->x + first), wick_vf_load(batch->y + first),
                                                     wick_vf_load(batch->z + first)});
}

WICK_INLINE wick_vf wick_limit_radius(wick_vf pixels)
{
    return wick_vf_clamp(pixels, -WICK_LARGEST_RADIUS, WICK_LARGEST_RADIUS);
}

// `radius` is half of `size`, over w.
WICK_INLINE wick_mask wick_has_size(const wick_screen *screen, wick_vf size, wick_vf radius)
{
    float least_scale = WICK_MIN(fabsf(screen->scale_x), fabsf(screen->scale_y));
    return wick_vf_less(wick_vf_all(WICK_SMALLEST_RADIUS), radius * least_scale) &
           wick_vf_less(size, wick_vf_all(INFINITY));
}

// Projects the batch's sprites from `first` on as upright squares, whatever their other arrays say. Lanes past the
// batch's count are not visible. `nearness` gets 1 / w.
WICK_INLINE wick_ellipses wick_project_upright(const wick_screen *screen, const wick_batch *batch, size_t first,
                                               wick_vf *nearness)
{
    wick_vf3 center = {wick_vf_load(batch->x + first), wick_vf_load(batch->y + first), wick_vf_load(batch->z + first)};
    wick_vf w = wick_screen_row(screen->w, center), size = wick_vf_load(batch->size + first);
    *nearness = 1.0f / w;
    wick_vf radius = size * 0.5f * *nearness;

    wick_ellipses ellipses;
    ellipses.x = wick_screen_row(screen->x, center) * *nearness;
    ellipses.y = wick_screen_row(screen->y, center) * *nearness;
    ellipses.across_x = wick_limit_radius(radius * screen->scale_x);
    ellipses.along_y = wick_limit_radius(radius * -screen->scale_y);
    ellipses.across_y = ellipses.along_x = wick_vf_all(0.0f);

    ellipses.visible =
        wick_mask_first((int)WICK_MIN(batch->count - first, (size_t)WICK_LANES)) &
        wick_vf_at_most(wick_vf_all(WICK_MAX(screen->near_w, 0x1p-126f)), w) & wick_has_size(screen, size, radius) &
        wick_vf_less(wick_vf_abs(ellipses.x) + wick_vf_abs(ellipses.y), wick_vf_all(4.0f * WICK_LARGEST_RADIUS));
    return ellipses;
}

// The same, with their height, and their rotation or stretch.
WICK_INLINE wick_ellipses wick_project_sprites(const wick_screen *screen, const wick_batch *batch, size_t first)
{
    wick_vf nearness;
    wick_ellipses ellipses = wick_project_upright(screen, batch, first, &nearness);
    wick_vf half_width_x = ellipses.across_x, half_width_y = ellipses.along_y;
    wick_vf half_length_x = half_width_x, half_length_y = half_width_y;
    wick_vf top_right, top_up; // The direction of the texture's top.

    if (batch->height) {
        wick_vf height = wick_vf_load(batch->height + first), radius = height * 0.5f * nearness;
        ellipses.visible &= wick_has_size(screen, height, radius);
        half_length_x = wick_limit_radius(radius * screen->scale_x);
        ellipses.along_y = half_length_y = wick_limit_radius(radius * -screen->scale_y);
    }

    if (batch->stretch_x) {
        wick_vf3 stretch = {wick_vf_load(batch->stretch_x + first), wick_vf_load(batch->stretch_y + first),
                            wick_vf_load(batch->stretch_z + first)};
        wick_vf height = wick_vf_load((batch->height ? batch->height : batch->size) + first);
        wick_vf right = wick_screen_component(screen->right, stretch) / height;
        wick_vf up = wick_screen_component(screen->up, stretch) / height;
        wick_vf squared = right * right + up * up;
        ellipses.visible &= wick_vf_less(squared, wick_vf_all(INFINITY));

        wick_mask moving = wick_vf_less(wick_vf_all(0x1p-60f), squared);
        wick_vf to_unit = 1.0f / wick_vf_sqrt(squared), longer = wick_vf_sqrt(squared + 1.0f);
        top_right = wick_vf_where(moving, right * to_unit);
        top_up = wick_vf_select(moving, up * to_unit, wick_vf_all(1.0f));
        half_length_x = wick_limit_radius(half_length_x * longer);
        half_length_y = wick_limit_radius(half_length_y * longer);
    } else if (batch->rotation) {
        wick_vf turns = wick_vf_load(batch->rotation + first);
        ellipses.visible &= wick_vf_less(wick_vf_abs(turns), wick_vf_all(INFINITY));
        top_right = -wick_sin(turns);
        top_up = wick_cos(turns);
    } else {
        return ellipses;
    }
    ellipses.across_x = top_up * half_width_x;
    ellipses.across_y = -top_right * half_width_y;
    ellipses.along_x = top_right * half_length_x;
    ellipses.along_y = top_up * half_length_y;
    return ellipses;
}

#endif
