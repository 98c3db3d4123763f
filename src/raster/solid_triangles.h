// What the two steps of drawing solids share: finding a triangle by its number, and values that vary over it.
#ifndef WICK_RASTER_SOLID_TRIANGLES_H
#define WICK_RASTER_SOLID_TRIANGLES_H

#include "raster/pieces.h"
#include "raster/solids.h"

typedef struct wick_triangle {
    const wick_placed_part *placed;
    const wick_vertex *corners[3];
} wick_triangle;

WICK_INLINE const wick_placed_part *wick_find_owner(const wick_solid_pass *pass, uint32_t number)
{
    return (const wick_placed_part *)pass->parts.data + ((const uint32_t *)pass->owners.data)[number];
}

WICK_INLINE wick_triangle wick_find_triangle(const wick_solid_pass *pass, uint32_t number)
{
    const wick_placed_part *placed = wick_find_owner(pass, number);
    const uint32_t *indices = placed->part->indices + 3 * (size_t)(number - placed->first);
    const wick_vertex *vertices = placed->part->vertices;
    return (wick_triangle){placed, {vertices + indices[0], vertices + indices[1], vertices + indices[2]}};
}

// A value at a triangle's first corner, and how much more it is at the other two.
typedef struct wick_varying {
    wick_vf first, second, third;
} wick_varying;

WICK_INLINE wick_varying wick_varying_of(wick_vf a, wick_vf b, wick_vf c)
{
    return (wick_varying){a, b - a, c - a};
}

WICK_INLINE wick_vf wick_varying_at(wick_varying value, const wick_vf shares[2])
{
    return value.first + (shares[0] * value.second + shares[1] * value.third);
}

WICK_INLINE wick_varying wick_varying_of_lane(const wick_varying *value, int lane)
{
    return (wick_varying){wick_vf_all(wick_lane(&value->first, lane)), wick_vf_all(wick_lane(&value->second, lane)),
                          wick_vf_all(wick_lane(&value->third, lane))};
}

// The part of a triangle's box within the tile, from the corner of the block that it starts in.
WICK_INLINE wick_rectangle wick_solid_window(wick_pixel_box box, const wick_tile *tile)
{
    wick_rectangle part = wick_box_within(box, tile);
    return (wick_rectangle){part.left & -WICK_MAX_BLOCK_WIDTH, part.top & -WICK_MAX_BLOCK_HEIGHT, part.right,
                            part.bottom};
}

// Where a block's lanes lie in the planes of a wick_visibility that are kept block by block.
WICK_INLINE int wick_block_place(int column, int row)
{
    return row * WICK_TILE_WIDTH + column * WICK_BLOCK_HEIGHT;
}

#endif
