// Boxes along the axes.
#ifndef WICK_BASE_BOX_H
#define WICK_BASE_BOX_H

#include "base/frame.h"

// Empty if `low` is above `high`.
typedef struct wick_box {
    wick_vec3 low, high;
} wick_box;

#define WICK_EMPTY_BOX ((wick_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool wick_box_is_empty(wick_box box)
{
    return box.low.x > box.high.x;
}

static inline wick_box wick_box_union(wick_box a, wick_box b)
{
    return (wick_box){{WICK_MIN(a.low.x, b.low.x), WICK_MIN(a.low.y, b.low.y), WICK_MIN(a.low.z, b.low.z)},
                      {WICK_MAX(a.high.x, b.high.x), WICK_MAX(a.high.y, b.high.y), WICK_MAX(a.high.z, b.high.z)}};
}

#if WICK_LANES == 1
// Around the box once `frame` has moved it.
static inline wick_box wick_box_in_frame(wick_box box, const wick_frame *frame)
{
    wick_box moved = WICK_EMPTY_BOX;
    for (int corner = 0; corner < 8 && !wick_box_is_empty(box); corner++) {
        wick_vec3 point = {corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                           corner & 4 ? box.high.z : box.low.z};
        point = wick_frame_point(frame, point);
        moved = wick_box_union(moved, (wick_box){point, point});
    }
    return moved;
}
#endif

#endif
