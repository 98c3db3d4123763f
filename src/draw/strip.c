#include "draw/strip.h"

#include "base/lanes_pack.h"
#include "base/maths.h"

// A segment that looks shorter than the sum of these shares, of the width and of its distance from the origin, has no
// direction to speak of: what it has may be rounding.
#define SHARE_OF_WIDTH 0x1p-8f
#define SHARE_OF_PLACE 0x1p-20f

WICK_INLINE wick_vec3 place_of(const wick_sprite_output *points, size_t i)
{
    return (wick_vec3){points->x[i], points->y[i], points->z[i]};
}

// The unit vector across the segment that starts at point `i`. False if it is too short, or is seen end-on.
WICK_INLINE bool find_across(const wick_sprite_output *points, size_t i, const wick_sight *sight, wick_vec3 *across)
{
    wick_vec3 start = place_of(points, i), ray = wick_sight_at(sight, start);
    wick_vec3 cross = wick_vec3_cross(ray, wick_vec3_subtract(place_of(points, i + 1), start));
    float least =
        SHARE_OF_WIDTH * points->size[i] + SHARE_OF_PLACE * (fabsf(start.x) + fabsf(start.y) + fabsf(start.z));
    float square = wick_vec3_dot(cross, cross);
    if (!(square > least * least * wick_vec3_dot(ray, ray) + 1e-30f && square < INFINITY)) {
        return false;
    }
    *across = wick_vec3_scale(cross, 1 / sqrtf(square));
    return true;
}

void wick_strip_widen(const wick_sprite_output *points, size_t first, size_t count, const wick_strip_facing *facing)
{
    size_t last = first + count - 1, leader = first;
    wick_vec3 before = facing->fallback;
    while (leader < last && !find_across(points, leader, &facing->sight, &before)) {
        leader++;
    }
    for (size_t i = first; i <= last; i++) {
        wick_vec3 after = before;
        if (i > leader && i < last) {
            (void)find_across(points, i, &facing->sight, &after);
        }
        // Where the path doubles back the ribbon folds over, since keeping left and right would pinch it.
        float agreement = wick_vec3_dot(before, after);
        after = agreement < 0 ? wick_vec3_scale(after, -1) : after;

        // A miter, which keeps both segments at their full width. It is at most √2 times as long.
        wick_vec3 side = wick_vec3_scale(wick_vec3_add(before, after), 0.5f * points->size[i] / (1 + fabsf(agreement)));
        points->side_x[i] = side.x;
        points->side_y[i] = side.y;
        points->side_z[i] = side.z;
        before = after;
    }
}

void wick_strip_slide(const wick_sprite_output *points, size_t first, float share)
{
    float *const arrays[] = {points->x,      points->y,      points->z,    points->side_x,
                             points->side_y, points->side_z, points->along};
    for (size_t i = 0; i < WICK_COUNT_OF(arrays); i++) {
        arrays[i][first] = wick_mix(arrays[i][first], arrays[i][first + 1], share);
    }
    uint16_t *color = points->color + 4 * first;
    float mixed[4];
    for (int i = 0; i < 4; i++) {
        mixed[i] = wick_vf_clamp(wick_mix(wick_vf_from_half(color[i]), wick_vf_from_half(color[i + 4]), share), 0,
                                 WICK_HALF_MAX);
    }
    wick_vf_store_half_quads(color, mixed[0], mixed[1], mixed[2], mixed[3]);
}
