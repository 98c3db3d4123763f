#include "draw/volume_rays.h"

// More than the diagonal of the largest volume, in the smallest steps.
#define MOST_PLANES (8 * WICK_MAX_VOLUME_SIDE)

// Keeps the planes off the eye itself, where all rays meet.
#define LEAST_W 0x1p-100

// A row of the screen, as it applies to places in cells.
typedef struct row {
    double of[4];
} row;

static row in_cells(const float from[4], const wick_volume *volume)
{
    return (row){{wick_apply_row(from, volume->axes[0], 0), wick_apply_row(from, volume->axes[1], 0),
                  wick_apply_row(from, volume->axes[2], 0), wick_apply_row(from, volume->corner, 1)}};
}

static double dot(row a, row b)
{
    return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2];
}

static row cross(row a, row b)
{
    return (row){{a.of[1] * b.of[2] - a.of[2] * b.of[1], a.of[2] * b.of[0] - a.of[0] * b.of[2],
                  a.of[0] * b.of[1] - a.of[1] * b.of[0], 0}};
}

static double at_corner(row from, const wick_volume *volume, int corner)
{
    return from.of[3] + dot(from, (row){{corner & 1 ? volume->width : 0, corner & 2 ? volume->height : 0,
                                         corner & 4 ? volume->depth : 0, 0}});
}

typedef struct sight {
    row x, y, w, distance;
    double w_slope, w_base; // w is w_slope × the distance + w_base.
} sight;

static void find_pixels(wick_volume_rays *rays, const sight *seen, const wick_volume *volume, const wick_screen *screen)
{
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const double w = at_corner(seen->w, volume, corner);
        if (!(w > LEAST_W)) {
            left = top = -INFINITY;
            right = bottom = INFINITY;
            break;
        }
        const double x = at_corner(seen->x, volume, corner) / w, y = at_corner(seen->y, volume, corner) / w;
        left = WICK_MIN(left, x);
        top = WICK_MIN(top, y);
        right = WICK_MAX(right, x);
        bottom = WICK_MAX(bottom, y);
    }
    rays->left = wick_pixel_within(left, screen->width);
    rays->top = wick_pixel_within(top, screen->height);
    rays->right = wick_pixel_within(right + 1, screen->width);
    rays->bottom = wick_pixel_within(bottom + 1, screen->height);
}

// Solves for the place whose pixel and distance are given. False if there is none.
static bool aim(wick_volume_rays *rays, const sight *seen, double first, double spacing)
{
    const row by_x = cross(seen->y, seen->distance), by_y = cross(seen->distance, seen->x);
    const row by_distance = cross(seen->x, seen->y);
    const double determinant = dot(seen->x, by_x), w = seen->w_slope * first + seen->w_base;
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double x = by_x.of[axis] / determinant, y = by_y.of[axis] / determinant;
        const double ahead = by_distance.of[axis] / determinant;
        const double start[3] = {x * w, y * w,
                                 ahead * (first - seen->distance.of[3]) - x * seen->x.of[3] - y * seen->y.of[3]};
        const double stride[3] = {x * seen->w_slope, y * seen->w_slope, ahead};
        for (int i = 0; i < 3; i++) {
            rays->start[axis][i] = (float)start[i];
            rays->stride[axis][i] = (float)(stride[i] * spacing);
            sum += fabsf(rays->start[axis][i]) + fabsf(rays->stride[axis][i]);
        }
    }
    for (int i = 0; i < 4; i++) {
        rays->x[i] = (float)seen->x.of[i];
        rays->y[i] = (float)seen->y.of[i];
        rays->w[i] = (float)seen->w.of[i];
        rays->plane[i] = (float)((seen->distance.of[i] - (i == 3 ? first : 0)) / spacing);
    }
    return isfinite(sum);
}

bool wick_volume_rays_for(wick_volume_rays *rays, const wick_volume *volume, const wick_screen *screen)
{
    sight seen = {.x = in_cells(screen->x, volume),
                  .y = in_cells(screen->y, volume),
                  .w = in_cells(screen->w, volume),
                  .distance = in_cells(screen->depth, volume)};
    seen.w_slope = dot(seen.w, seen.distance) / dot(seen.distance, seen.distance);
    seen.w_base = seen.w.of[3] - seen.w_slope * seen.distance.of[3];

    double closest = INFINITY, farthest = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        closest = WICK_MIN(closest, at_corner(seen.distance, volume, corner));
        farthest = WICK_MAX(farthest, at_corner(seen.distance, volume, corner));
    }
    const double cell = sqrtf(wick_vec3_dot(volume->axes[0], volume->axes[0])), spacing = volume->step * cell;
    const double near_plane =
        seen.w_slope > 0 ? (WICK_MAX(screen->near_w, LEAST_W) - seen.w_base) / seen.w_slope : -INFINITY;
    const double first = ceil(WICK_MAX(closest, near_plane) / spacing) * spacing;
    const double count = floor((farthest - first) / spacing) + 1;
    *rays = (wick_volume_rays){.first = (float)first, .spacing = (float)spacing};
    if (!(count >= (volume->depth > 1) && count <= MOST_PLANES && rays->spacing > 0) ||
        !aim(rays, &seen, first, spacing)) {
        return false;
    }
    rays->count = (int)count;
    rays->nearest = (float)WICK_MAX((near_plane - first) / spacing, -MOST_PLANES);
    rays->cell_pixels = (float)(cell * WICK_MIN(fabsf(screen->scale_x), fabsf(screen->scale_y)) /
                                (seen.w_slope * farthest + seen.w_base));
    find_pixels(rays, &seen, volume, screen);
    return rays->left < rays->right && rays->top < rays->bottom;
}
