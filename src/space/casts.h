// Finding where straight paths first touch an obstacle.
#ifndef WICK_SPACE_CASTS_H
#define WICK_SPACE_CASTS_H

#include "base/memory.h"
#include "mesh/tree.h"
#include "space/obstacle.h"

// Room for a batch of paths, and for whole vectors past its end.
#define WICK_CAST_ROOM 80

// The `when` of a path that touches nothing.
#define WICK_NO_TOUCH 2.0f

// In the obstacle's space.
typedef struct wick_casts {
    _Alignas(WICK_ALIGNMENT) float from[3][WICK_CAST_ROOM];
    float way[3][WICK_CAST_ROOM];
    float skin[WICK_CAST_ROOM]; // 0 for a path that is to be left out.
    float when[WICK_CAST_ROOM]; // The results: see wick_touch.
    float gap[WICK_CAST_ROOM];
    float normal[3][WICK_CAST_ROOM];
    int count;
} wick_casts;

typedef struct wick_cast_kernels {
    // `tree` is NULL unless the obstacle is a mesh. With `probing`, finds only the gap at each path's start: if that
    // is under its skin, `when` is negative.
    void (*cast)(const wick_obstacle *obstacle, const wick_mesh_tree *tree, wick_casts *casts, bool probing);
} wick_cast_kernels;

WICK_DECLARE_KERNELS(wick_cast_kernels)

// The part of that for meshes. A sensor's gaps say only which side is touched: they are negative at the back.
typedef wick_cast_kernels wick_mesh_cast_kernels;

WICK_DECLARE_KERNELS(wick_mesh_cast_kernels)

typedef struct wick_touch {
    wick_vf when;    // The share of the way. If it starts too close, the depth instead, which is negative.
    wick_vf gap;     // At the path's start, from the plane that it touches.
    wick_vf3 normal; // Of that plane.
} wick_touch;

#define WICK_UNTOUCHED ((wick_touch){.when = wick_vf_all(WICK_NO_TOUCH)})

WICK_INLINE wick_mask wick_touches(wick_vf when)
{
    return wick_vf_less(when, wick_vf_all(WICK_NO_TOUCH));
}

// Keeps the earlier of the two. A surface that faces along `depth` could only push out of a planar effect's plane.
WICK_INLINE void wick_touch_offer(wick_touch *best, wick_mask valid, wick_touch other, wick_vec3 depth)
{
    valid &= wick_vf_less(other.when, best->when);
    if (!wick_vec3_equal(depth, (wick_vec3){0})) {
        valid &= wick_vf_less(wick_vf_abs(wick_vf3_dot(other.normal, wick_vf3_all(depth))), wick_vf_all(0.9999f));
    }
    *best = (wick_touch){wick_vf_select(valid, other.when, best->when), wick_vf_select(valid, other.gap, best->gap),
                         wick_vf3_select(valid, other.normal, best->normal)};
}

// Against the plane that `start` describes. A path that starts on it and leaves is let go.
WICK_INLINE wick_touch wick_cast_flat(wick_probe start, wick_vf3 way, wick_vf skin, bool probing)
{
    wick_vf fall = -wick_vf3_dot(way, start.normal), room = start.gap - skin, zero = wick_vf_all(0);
    wick_mask close = wick_vf_less(room, zero);
    wick_mask hits = wick_vf_less(room, fall) & (wick_vf_less(zero, fall) | wick_vf_less(start.gap, -skin));
    wick_vf when = wick_vf_select(close, room, room / wick_vf_max(fall, wick_vf_all(WICK_TINY)));
    return (wick_touch){wick_vf_select(probing ? close : hits, when, wick_vf_all(WICK_NO_TOUCH)), start.gap,
                        start.normal};
}

// Where a line is `reach` from the origin: at `middle` ± `spread` of the way. Going by its nearest point keeps the
// precision when `reach` is small.
typedef struct wick_crossing {
    wick_vf middle, spread;
    wick_mask found;
} wick_crossing;

WICK_INLINE wick_crossing wick_cross_ball(wick_vf3 from, wick_vf3 way, wick_vf reach)
{
    wick_vf per_square = 1.0f / wick_vf_max(wick_vf3_dot(way, way), wick_vf_all(WICK_TINY));
    wick_vf middle = -wick_vf3_dot(from, way) * per_square;
    wick_vf3 nearest = wick_vf3_step(from, way, middle);
    wick_vf left = reach * reach - wick_vf3_dot(nearest, nearest);
    return (wick_crossing){middle, wick_vf_sqrt(wick_vf_max(left, wick_vf_all(0)) * per_square),
                           wick_vf_less(wick_vf_all(0), left)};
}

// Against a ball at the origin.
WICK_INLINE wick_touch wick_cast_ball(wick_vf3 from, wick_vf3 way, wick_vf radius, wick_vf skin, bool probing)
{
    wick_crossing line = wick_cross_ball(from, way, radius + skin);
    wick_mask close = wick_vf_less(wick_vf3_dot(from, from), (radius + skin) * (radius + skin));
    wick_vf when = wick_vf_where(~close, wick_vf_clamp(line.middle - line.spread, 0, 1));
    wick_probe there = wick_probe_ball(wick_vf3_step(from, way, when), radius);
    wick_mask hits = line.found & wick_vf_less(wick_vf_all(0), line.middle) & wick_vf_less(when, wick_vf_all(1));
    wick_vf far = probing ? wick_vf_all(WICK_NO_TOUCH) : wick_vf_select(hits, when, wick_vf_all(WICK_NO_TOUCH));
    return (wick_touch){wick_vf_select(close, wick_cast_flat(there, way, skin, probing).when, far),
                        there.gap - wick_vf3_dot(way, there.normal) * when, there.normal};
}

// 1 / `way`, and finite.
WICK_INLINE wick_vf wick_inverse_way(wick_vf way)
{
    return wick_vf_flip_sign(1.0f / wick_vf_max(wick_vf_abs(way), wick_vf_all(1e-20f)), way);
}

#endif
