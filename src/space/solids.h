// Places in and on boxes, cones and cylinders, with their normals, a vector at a time.
#ifndef WICK_SPACE_SOLIDS_H
#define WICK_SPACE_SOLIDS_H

#include "base/lanes_vec3.h"
#include "space/shapes.h"

// Where a particle is born. The normal has any length, and is 0 if there is none.
typedef struct wick_birthplace {
    wick_vf3 place, normal;
} wick_birthplace;

// 0 where both are 0.
WICK_INLINE wick_vf wick_ratio(wick_vf part, wick_vf whole)
{
    return wick_vf_clamp(part / wick_vf_max(whole, wick_vf_all(1e-30f)), 0, 1);
}

// Picks one of a few pieces by their sizes. `share`, from 0 to 1, becomes how far along that piece it fell.
WICK_INLINE wick_vi wick_pick_piece(const float *sizes, int count, wick_vf *share)
{
    float total = 0, start = 0;
    for (int i = 0; i < count; i++) {
        total += sizes[i];
    }
    wick_vf at = *share * total, along = at, size = wick_vf_all(sizes[0]);
    wick_vi piece = wick_vi_all(0);
    for (int i = 1; i < count; i++) {
        start += sizes[i - 1];
        if (sizes[i] > 0) {
            wick_mask reached = wick_vf_at_most(wick_vf_all(start), at);
            piece = wick_vi_select(reached, wick_vi_all(i), piece);
            along = wick_vf_select(reached, at - start, along);
            size = wick_vf_select(reached, wick_vf_all(sizes[i]), size);
        }
    }
    *share = wick_ratio(along, size);
    return piece;
}

// The edge of a flat shape whose half-width goes from `bottom` to `top`.
WICK_INLINE wick_birthplace wick_trapezoid_edge(float bottom, float top, float height, bool open, wick_vf share)
{
    float slant = sqrtf((top - bottom) * (top - bottom) + height * height), half = 0.5f * height;
    const float lengths[] = {slant, open ? 0 : 2 * top, slant, open ? 0 : 2 * bottom};
    const float xs[] = {bottom, top, -top, -bottom, bottom}, ys[] = {-half, half, half, -half, -half};
    wick_vi side = wick_pick_piece(lengths, 4, &share);
    wick_vf x = wick_vf_gather(xs, side), y = wick_vf_gather(ys, side), zero = wick_vf_all(0);
    wick_vf dx = wick_vf_gather(xs + 1, side) - x, dy = wick_vf_gather(ys + 1, side) - y;
    return (wick_birthplace){{x + dx * share, y + dy * share, zero}, {dy, -dx, zero}};
}

WICK_INLINE wick_birthplace wick_box_surface(wick_vec3 size, bool planar, wick_vf3 numbers)
{
    if (planar) {
        return wick_trapezoid_edge(0.5f * size.x, 0.5f * size.x, size.y, false, numbers.x);
    }
    const float areas[] = {size.y * size.z, size.z * size.x, size.x * size.y};
    wick_vf share = numbers.x;
    wick_vi axis = wick_pick_piece(areas, 3, &share);
    wick_vf side = wick_vf_flip_sign(wick_vf_all(0.5f), share - 0.5f);
    wick_vf u = share * 2.0f - 1.0f - side, v = numbers.y - 0.5f;
    wick_mask x = wick_vi_equal(axis, wick_vi_all(0)), y = wick_vi_equal(axis, wick_vi_all(1));
    wick_vf3 unit =
        wick_vf3_select(x, (wick_vf3){side, u, v}, wick_vf3_select(y, (wick_vf3){v, side, u}, (wick_vf3){u, v, side}));
    return (wick_birthplace){{unit.x * size.x, unit.y * size.y, unit.z * size.z},
                             {wick_vf_where(x, side), wick_vf_where(y, side), wick_vf_where(~(x | y), side)}};
}

// That of the nearest face.
WICK_INLINE wick_vf3 wick_box_normal(wick_vec3 size, bool planar, wick_vf3 place)
{
    wick_vf to_x = 0.5f * size.x - wick_vf_abs(place.x), to_y = 0.5f * size.y - wick_vf_abs(place.y);
    wick_vf to_z = planar ? wick_vf_all(INFINITY) : 0.5f * size.z - wick_vf_abs(place.z), one = wick_vf_all(1);
    wick_mask x = wick_vf_less(to_x, wick_vf_min(to_y, to_z)), y = ~x & wick_vf_at_most(to_y, to_z);
    return (wick_vf3){wick_vf_where(x, wick_vf_flip_sign(one, place.x)),
                      wick_vf_where(y, wick_vf_flip_sign(one, place.y)),
                      wick_vf_where(~(x | y), wick_vf_flip_sign(one, place.z))};
}

// How far up, from 0 to 1, this share of a cone's side is reached, or of its volume.
WICK_INLINE wick_vf wick_cone_rise(float bottom, float top, bool volume, wick_vf share)
{
    if (bottom == top) {
        return share;
    }
    float a = bottom / WICK_MAX(bottom, top), b = top / WICK_MAX(bottom, top);
    // These forms stay exact when the two radii are nearly the same.
    if (volume) {
        wick_vf r = wick_pow(a * a * a + share * (b * b * b - a * a * a), 1.0f / 3);
        return wick_ratio(share * (a * a + a * b + b * b), a * a + r * (a + r));
    }
    wick_vf r = wick_vf_sqrt(wick_vf_max(a * a + share * (b * b - a * a), wick_vf_all(0)));
    return wick_ratio(share * (a + b), a + r);
}

// A cone or a cylinder. When planar, it is the section through its axis. Inside, the normal is that of its side.
WICK_INLINE wick_birthplace wick_tube_birthplace(const wick_shape *shape, bool planar, wick_vf3 numbers)
{
    float bottom = shape->radius, top = shape->type == WICK_SHAPE_CONE ? shape->top_radius : bottom;
    float height = shape->height, lean = bottom - top, out = height == 0 && lean == 0 ? 1 : height;
    wick_vf zero = wick_vf_all(0), share = numbers.x;
    if (planar && shape->surface) {
        return wick_trapezoid_edge(bottom, top, height, shape->open, share);
    }
    if (planar) {
        wick_vf rise = wick_cone_rise(bottom, top, false, share), across = numbers.y * 2.0f - 1.0f;
        return (wick_birthplace){{(bottom - lean * rise) * across, (rise - 0.5f) * height, zero},
                                 {wick_vf_flip_sign(wick_vf_all(out), across), wick_vf_all(lean), zero}};
    }
    wick_vi piece = wick_vi_all(0);
    if (shape->surface && !shape->open) {
        const float areas[] = {(bottom + top) * sqrtf(lean * lean + height * height), bottom * bottom, top * top};
        piece = wick_pick_piece(areas, 3, &share);
    }
    wick_mask on_side = wick_vi_equal(piece, wick_vi_all(0));
    wick_vf rise =
        wick_vf_select(on_side, wick_cone_rise(bottom, top, !shape->surface, share), wick_vi_to_float(piece - 1));
    wick_vf inward = wick_vf_sqrt(shape->surface ? wick_vf_select(on_side, wick_vf_all(1), share) : numbers.z);
    wick_vf radius = (bottom - lean * rise) * inward, turns = wick_shape_turns(shape, numbers.y);
    wick_vf x = wick_cos(turns), z = wick_sin(turns);
    return (wick_birthplace){
        {x * radius, (rise - 0.5f) * height, z * radius},
        wick_vf3_select(on_side, (wick_vf3){x * out, wick_vf_all(lean), z * out}, (wick_vf3){zero, rise - 0.5f, zero})};
}

#endif
