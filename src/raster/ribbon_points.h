// Projecting the points of ribbons, and widening them where they are too thin to draw.
#ifndef WICK_RASTER_RIBBON_POINTS_H
#define WICK_RASTER_RIBBON_POINTS_H

#include "raster/pieces.h"

// A soft line of this half-width has as much light as a row of pixels.
#define WICK_HAIRLINE_RADIUS (15.0f / 16.0f)

// What a point's record holds in its own words. The first three are half-widths, in the host's units.
enum {
    WICK_POINT_REACH, // Of what is painted, which is the record's `across`.
    WICK_POINT_SPAN,  // Of the texture. An image leaves half a pixel around it, for its edge to fade in.
    WICK_POINT_LIGHT, // Of a ribbon that would give as much light at full strength.
    WICK_POINT_ALONG,
    WICK_POINT_DISTANCE, // These two only in a frame with solids.
    WICK_POINT_SIDE_DISTANCE,
};

// A vector of a batch's points, as they come.
typedef struct wick_ribbon_points {
    wick_vf3 center, side;
    wick_vf along;
} wick_ribbon_points;

// Before the array there is nothing to read, so that lane gets NaN.
WICK_INLINE wick_vf wick_load_from(const float *array, ptrdiff_t first)
{
    if (first >= 0) {
        return wick_vf_load(array + first);
    }
    float shifted[WICK_LANES + 1] = {NAN};
    memcpy(shifted + 1, array, sizeof(wick_vf));
    return wick_vf_load(shifted);
}

WICK_INLINE wick_ribbon_points wick_load_points(const wick_batch *batch, ptrdiff_t first)
{
    return (wick_ribbon_points){
        {wick_load_from(batch->x, first), wick_load_from(batch->y, first), wick_load_from(batch->z, first)},
        {wick_load_from(batch->side_x, first), wick_load_from(batch->side_y, first),
         wick_load_from(batch->side_z, first)},
        wick_load_from(batch->along, first)};
}

// Where a step from the pixel (x, y) goes on the screen, times w.
WICK_INLINE wick_vf3 wick_step_seen(const wick_screen *screen, wick_vf3 vector, wick_vf x, wick_vf y)
{
    wick_vf3 step = wick_corner_step(screen, vector);
    return (wick_vf3){step.x - x * step.z, step.y - y * step.z, step.z};
}

// Adds the unit vector that is square to (x, y), in the lanes that have one.
WICK_INLINE void wick_add_normal(wick_vf3 *sum, wick_vf x, wick_vf y, wick_mask which)
{
    wick_vf length = wick_vf_sqrt(x * x + y * y), to_unit = 1.0f / length;
    which &= wick_vf_less(wick_vf_all(0x1p-60f), length) & wick_vf_less(length, wick_vf_all(INFINITY));
    sum->x -= wick_vf_where(which, y * to_unit);
    sum->y += wick_vf_where(which, x * to_unit);
}

// The unit vector across the ribbon on the screen, toward the edge where u is 1.
WICK_INLINE wick_vf3 wick_find_ribbon_normal(const wick_screen *screen, const wick_batch *batch, size_t first,
                                             const wick_ribbon_points *here, wick_vf x, wick_vf y)
{
    const wick_vf zero = wick_vf_all(0.0f);
    wick_vf3 normal = {zero, zero, zero}, sides = here->side;
    WICK_UNROLL
    for (int way = -1; way <= 1; way += 2) {
        wick_ribbon_points other = wick_load_points(batch, (ptrdiff_t)first + way);
        wick_mask joined = way < 0 ? wick_vf_less(other.along, here->along)
                                   : wick_vf_less(here->along, other.along) &
                                         wick_mask_first((int)WICK_MIN(batch->count - first - 1, (size_t)WICK_LANES));
        wick_vf3 step = wick_step_seen(screen, wick_corner_moved(other.center, here->center, -1), x, y);
        wick_add_normal(&normal, step.x * (float)way, step.y * (float)way, joined);
        // A point of no width takes its sense from its neighbors.
        sides = wick_corner_moved(sides,
                                  (wick_vf3){wick_vf_where(joined, other.side.x), wick_vf_where(joined, other.side.y),
                                             wick_vf_where(joined, other.side.z)},
                                  0x1p-20f);
    }
    sides = wick_step_seen(screen, sides, x, y);
    // Where a ribbon stands still or turns right back, its own side is all there is to go by.
    wick_mask lost = wick_vf_less(normal.x * normal.x + normal.y * normal.y, wick_vf_all(0x1p-20f));
    wick_vf3 unit = {zero, zero, zero};
    wick_add_normal(&unit, wick_vf_select(lost, sides.y, normal.y), -wick_vf_select(lost, sides.x, normal.x),
                    wick_vi_all(-1));
    wick_mask backward = wick_vf_less(unit.x * sides.x + unit.y * sides.y, zero);
    return (wick_vf3){wick_vf_select(backward, -unit.x, unit.x), wick_vf_select(backward, -unit.y, unit.y), zero};
}

// The least half-width at which a soft line has the same total wherever it lies between pixel centers. Those are the
// first zero of its spectrum if it runs along them, and the second if it runs diagonally.
WICK_INLINE wick_vf wick_thinnest_line(wick_vf3 normal)
{
    return 0.92f + 0.2f * wick_vf_abs(normal.x * normal.y);
}

WICK_INLINE wick_records wick_project_points(const wick_screen *screen, const wick_batch *batch, size_t first)
{
    const wick_texture_type type = wick_texture_get_type(batch->texture);
    const wick_vf zero = wick_vf_all(0.0f);
    wick_ribbon_points here = wick_load_points(batch, (ptrdiff_t)first);
    wick_records points = {.center = wick_corner_at(screen, here.center)};
    wick_vf w = points.center.z, nearness = 1.0f / w, x = points.center.x * nearness, y = points.center.y * nearness;
    wick_vf3 normal = wick_find_ribbon_normal(screen, batch, first, &here, x, y);
    wick_vf3 side = type == WICK_TEXTURE_POINT ? (wick_vf3){zero, zero, zero} : here.side;

    // These three are in pixels.
    wick_vf3 seen = wick_step_seen(screen, side, x, y);
    wick_vf own = wick_vf_abs(seen.x * normal.x + seen.y * normal.y) * nearness;
    wick_vf least = type == WICK_TEXTURE_IMAGE ? wick_vf_all(1.0f) : wick_thinnest_line(normal);
    wick_vf span = wick_vf_max(own, least);
    wick_vf reach = type == WICK_TEXTURE_IMAGE ? span + 0.5f : span;

    wick_mask in_front = wick_vf_at_most(wick_vf_all(wick_nearest_w(screen)), w);
    points.across = wick_corner_step(screen, side);
    points.across.x += wick_vf_where(in_front, normal.x * (reach - own) * w);
    points.across.y += wick_vf_where(in_front, normal.y * (reach - own) * w);

    wick_vf width = wick_vf_sqrt(side.x * side.x + side.y * side.y + side.z * side.z) +
                    wick_vf_where(in_front, (span - own) * w * (1.0f / fabsf(screen->scale_y)));
    wick_vf per_pixel = width / span, light = type == WICK_TEXTURE_POINT ? wick_vf_all(WICK_HAIRLINE_RADIUS) : own;
    points.own[WICK_POINT_REACH] = wick_vf_select(in_front, reach * per_pixel, width);
    points.own[WICK_POINT_SPAN] = width;
    points.own[WICK_POINT_LIGHT] = wick_vf_select(in_front, light * per_pixel, width);
    points.own[WICK_POINT_ALONG] = here.along;
    wick_vu_load_pairs(batch->color + 4 * first, &points.red_green, &points.blue_alpha);
    return points;
}

#endif
