// A coarse grid of where a mesh has triangles. One look at it shows that most paths touch none.
#ifndef WICK_MESH_OCCUPANCY_H
#define WICK_MESH_OCCUPANCY_H

#include "base/box.h"

// Cells in a column.
#define WICK_OCCUPANCY_DEPTH 30

// A word holds a column of cells, which runs along the mesh's thinnest axis, together with the three columns after it
// across and down. So it covers any box that starts in it and is no wider than a column. Each level has columns twice
// as wide as the one before, down to a single one.
typedef struct wick_occupancy {
    uint32_t *columns;
    int side;               // Of the first level: a power of two.
    bool valid;             // Otherwise every cell counts as occupied.
    int axes[3];            // The mesh's that run across, down, and along the columns.
    float low[3], scale[3]; // On each of those, a place is in the cell (place - low) × scale.
} wick_occupancy;

// For a mesh with this many triangles.
int wick_occupancy_side(size_t triangle_count);

// Where the level with this side starts.
WICK_INLINE wick_vi wick_occupancy_level(float first_side, wick_vf side)
{
    return wick_vf_to_int((first_side * first_side - side * side) * (4.0f / 3) + 0.5f);
}

struct wick_tree_triangle;

// Needs `columns` and `side`. `bounds` is around the triangles.
void wick_occupancy_fill(wick_occupancy *self, const struct wick_tree_triangle *triangles, size_t count,
                         wick_box bounds);

// Whether there may be a triangle within `reach` of a path.
WICK_INLINE wick_mask wick_occupancy_near(const wick_occupancy *self, wick_vf3 from, wick_vf3 to, wick_vf reach)
{
    const wick_vf ends[2][3] = {{from.x, from.y, from.z}, {to.x, to.y, to.z}};
    float side = (float)self->side;
    wick_vf low[3], high[3];
    WICK_UNROLL
    for (int k = 0; k < 3; k++) {
        wick_vf a = ends[0][self->axes[k]] - self->low[k], b = ends[1][self->axes[k]] - self->low[k];
        float last = k < 2 ? side - 0.5f : WICK_OCCUPANCY_DEPTH;
        low[k] = wick_vf_clamp((wick_vf_min(a, b) - reach) * self->scale[k], 0, last);
        high[k] = wick_vf_clamp((wick_vf_max(a, b) + reach) * self->scale[k] + (float)(k == 2), 0, last);
    }
    // Powers of two are made in a float's exponent, as not every processor can shift each lane by its own amount.
    wick_vf width = wick_vf_max(wick_vf_max(high[0] - low[0], high[1] - low[1]), wick_vf_all(0.5f));
    wick_vf shrink = wick_vf_from_bits((253U << 23) - (wick_vf_bits(width) & 0x7f800000U));
    wick_vi across = wick_vf_to_int(low[0] * shrink), down = wick_vf_to_int(low[1] * shrink);
    wick_vi place =
        wick_occupancy_level(side, side * shrink) + wick_vf_to_int(wick_vi_to_float(down) * (side * shrink));
    wick_vi first = wick_vf_to_int(wick_vf_from_bits((wick_vu)(wick_vf_to_int(low[2]) + 127) << 23));
    wick_vi end = wick_vf_to_int(wick_vf_from_bits((wick_vu)(wick_vf_to_int(high[2]) + 127) << 23));
    wick_vi cells = (wick_vi)wick_vf_bits(wick_vf_gather((const float *)self->columns, place + across));
    return ~wick_vi_equal(cells & (end - first), wick_vi_all(0));
}

#endif
