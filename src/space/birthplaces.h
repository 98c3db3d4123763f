// Places in any shape with their normals, and launch cones that differ for each particle.
#ifndef WICK_SPACE_BIRTHPLACES_H
#define WICK_SPACE_BIRTHPLACES_H

#include "space/figures.h"

// Whether wick_shape_point knows it.
WICK_INLINE bool wick_shape_is_plain(const wick_shape *shape)
{
    return shape->type <= WICK_SHAPE_GAUSSIAN && !(shape->type == WICK_SHAPE_BOX && shape->surface);
}

WICK_INLINE bool wick_shape_is_ellipse(const wick_shape *shape)
{
    return (shape->type == WICK_SHAPE_DISC || shape->type == WICK_SHAPE_RING) && shape->aspect != 1;
}

// Of length 1, or `fallback` where `v` has no length.
WICK_INLINE wick_vf3 wick_unit_or(wick_vf3 v, wick_vf3 fallback)
{
    // Scaled first, so that no square overflows or vanishes.
    wick_vf most = wick_vf_max(wick_vf_max(wick_vf_abs(v.x), wick_vf_abs(v.y)), wick_vf_abs(v.z));
    wick_mask usable = wick_vf_less(wick_vf_all(1e-30f), most);
    v = wick_vf3_scale(v, 1.0f / wick_vf_select(usable, most, wick_vf_all(1)));
    wick_vf length = wick_vf_sqrt(wick_vf_select(usable, wick_vf3_dot(v, v), wick_vf_all(1)));
    return wick_vf3_select(usable, wick_vf3_scale(v, 1.0f / length), fallback);
}

// `axis` is of length 1. In space, this is the frame of Duff and others (2017), which has no special case.
WICK_INLINE wick_cone_frame wick_frame_about(wick_vf3 axis, bool planar)
{
    if (planar) {
        return (wick_cone_frame){axis, {-axis.y, axis.x, axis.z}, axis};
    }
    wick_vf sign = wick_vf_flip_sign(wick_vf_all(1), axis.z), a = -1.0f / (sign + axis.z), b = axis.x * axis.y * a;
    return (wick_cone_frame){
        axis, {1.0f + sign * axis.x * axis.x * a, sign * b, -sign * axis.x}, {b, sign + axis.y * axis.y * a, -axis.y}};
}

// A line's normal is to its left when planar, and otherwise any way around it.
WICK_INLINE wick_vf3 wick_line_normal(wick_vf3 along, bool planar, wick_vu key)
{
    if (planar) {
        return (wick_vf3){-along.y, along.x, wick_vf_all(0)};
    }
    wick_cone_frame frame = wick_frame_about(wick_unit_or(along, wick_vf3_all((wick_vec3){0, 1, 0})), false);
    wick_vf turns = wick_random(key, WICK_RANDOM_MORE_SHAPE + 1);
    return wick_vf3_step(wick_vf3_scale(frame.side, wick_cos(turns)), frame.front, wick_sin(turns));
}

// Of the shapes that wick_shape_point knows.
WICK_INLINE wick_vf3 wick_plain_normal(const wick_shape *shape, bool planar, wick_vu key, wick_vf3 place)
{
    if (shape->type == WICK_SHAPE_LINE) {
        return wick_line_normal(wick_vf3_subtract(wick_vf3_all(shape->to), wick_vf3_all(shape->from)), planar, key);
    }
    if (shape->type == WICK_SHAPE_BOX) {
        return wick_box_normal(shape->size, planar, place);
    }
    bool lies = !planar && (shape->type == WICK_SHAPE_DISC || shape->type == WICK_SHAPE_RING);
    return lies ? wick_vf3_all((wick_vec3){0, 1, 0}) : place;
}

// The normal is right only if it is `wanted`. `pixel` is set only for an image or a text.
WICK_INLINE wick_birthplace wick_shape_birthplace(const wick_shape *shape, bool planar, bool wanted, wick_vu key,
                                                  wick_vu ordinal, wick_vi *pixel)
{
    wick_birthplace birthplace;
    if (wick_shape_is_plain(shape)) {
        birthplace.place = wick_shape_point(shape, planar, key, ordinal);
        birthplace.normal = wanted ? wick_plain_normal(shape, planar, key, birthplace.place) : birthplace.place;
        if (wick_shape_is_ellipse(shape)) {
            birthplace.place.y *= shape->aspect;
            birthplace.place.z *= shape->aspect;
        }
    } else if (shape->type == WICK_SHAPE_BOX) {
        birthplace = wick_box_surface(shape->size, planar, wick_shape_numbers(shape, planar, key, ordinal));
    } else if (shape->type == WICK_SHAPE_POLYLINE) {
        birthplace = wick_polyline_birthplace(shape, key, ordinal);
        birthplace.normal = wanted ? wick_line_normal(birthplace.normal, planar, key) : birthplace.normal;
    } else if (shape->type == WICK_SHAPE_MESH) {
        birthplace = wick_mesh_birthplace(shape, key, ordinal);
    } else if (shape->type == WICK_SHAPE_IMAGE || shape->type == WICK_SHAPE_TEXT) {
        birthplace = wick_picture_birthplace(shape, key, ordinal, pixel);
    } else {
        birthplace = wick_tube_birthplace(shape, planar, wick_shape_numbers(shape, planar, key, ordinal));
    }
    return birthplace;
}

// A direction in the cone about `axis`, of any length. Where that is 0, as at a point, it is any direction.
WICK_INLINE wick_vf3 wick_cone_direction_about(const wick_cone *cone, wick_vf3 axis, wick_vu key)
{
    wick_vf3 unit = wick_unit_or((wick_vf3){axis.x, axis.y, cone->planar ? wick_vf_all(0) : axis.z},
                                 wick_vf3_all((wick_vec3){0, 0, 0}));
    wick_mask lacking = wick_vf_at_most(wick_vf3_dot(unit, unit), wick_vf_all(0));
    if (wick_mask_bits(lacking)) {
        wick_vf depth = cone->planar ? wick_vf_all(1) : wick_random(key, WICK_RANDOM_MORE_SHAPE + 2) * 2.0f;
        unit = wick_vf3_select(lacking, wick_sphere_point(depth, wick_random(key, WICK_RANDOM_MORE_SHAPE + 3)), unit);
    }
    return cone->turns == 0 ? unit : wick_cone_spread(cone, wick_frame_about(unit, cone->planar), key);
}

#endif
