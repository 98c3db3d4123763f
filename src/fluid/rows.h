// What the gas's kernels share for walking along rows of cells.
#ifndef WICK_FLUID_ROWS_H
#define WICK_FLUID_ROWS_H

#include "base/lanes_table.h"
#include "fluid/passes.h"
#include "space/decay.h"

typedef struct wick_gas_row {
    int y, z;
    ptrdiff_t start; // The index of the cell at x = 0.
} wick_gas_row;

WICK_INLINE wick_gas_row wick_gas_row_at(int y, int z, const int strides[3])
{
    return (wick_gas_row){y, z, (ptrdiff_t)y * strides[1] + (ptrdiff_t)z * strides[2]};
}

WICK_INLINE wick_gas_row wick_gas_next_row(wick_gas_row row, wick_gas_box box, const int strides[3])
{
    return row.y + 1 < box.high[1] ? (wick_gas_row){row.y + 1, row.z, row.start + strides[1]}
                                   : wick_gas_row_at(box.low[1], row.z + 1, strides);
}

#define WICK_EACH_ROW(name, box, strides)                                                                              \
    for (wick_gas_row(name) = wick_gas_row_at((box).low[1], (box).low[2], strides); (name).z < (box).high[2];          \
         (name) = wick_gas_next_row(name, box, strides))

WICK_INLINE bool wick_gas_row_is_inner(wick_gas_row row, const int size[3])
{
    return row.y > 0 && row.y < size[1] - 1 && (size[2] == 1 || (row.z > 0 && row.z < size[2] - 1));
}

// Whether the row passes within `margin` cells of the box.
WICK_INLINE bool wick_gas_row_meets(wick_gas_row row, wick_gas_box box, int margin)
{
    return !wick_gas_box_is_empty(box) && row.y >= box.low[1] - margin && row.y < box.high[1] + margin &&
           row.z >= box.low[2] - margin && row.z < box.high[2] + margin;
}

// Fetches the cell that is a few rows on. A pass goes through more arrays at once than the processor follows by itself.
WICK_INLINE void wick_gas_expect(const float *cell, const int strides[3])
{
#if WICK_LANES > 4
    WICK_PREFETCH(cell + 4 * (ptrdiff_t)strides[1]);
#else
    (void)cell, (void)strides;
#endif
}

WICK_INLINE wick_vi wick_gas_columns(int x)
{
    return wick_vi_index() + x;
}

// The lanes whose columns are from `low` up to, but not including, `high`.
WICK_INLINE wick_mask wick_gas_between(int x, int low, int high)
{
    wick_vi columns = wick_gas_columns(x);
    return wick_vi_less(wick_vi_all(low - 1), columns) & wick_vi_less(columns, wick_vi_all(high));
}

WICK_INLINE wick_mask wick_gas_is_open(const wick_gas *gas, ptrdiff_t index)
{
    return wick_vi_equal(wick_vi_load_bytes(gas->solid + index), wick_vi_all(0));
}

// Whether gas can pass the cells' lower faces across an axis.
WICK_INLINE wick_mask wick_gas_face_is_open(const wick_gas *gas, ptrdiff_t index, int axis)
{
    return wick_gas_is_open(gas, index) & wick_gas_is_open(gas, index - gas->strides[axis]);
}

// A NaN gives 0.
WICK_INLINE wick_vf wick_gas_limit_speed(wick_vf speed)
{
    wick_vf number = wick_vf_where(wick_vf_at_most(speed, speed), speed);
    return wick_snap(wick_vf_clamp(number, -WICK_GAS_MAX_SPEED, WICK_GAS_MAX_SPEED));
}

// Widens a row's `columns` to these lanes. Vectors come from left to right.
WICK_INLINE void wick_gas_take_in(int columns[2], int x, wick_mask these)
{
    unsigned lanes = wick_mask_bits(these);
    if (lanes) {
        columns[0] = WICK_MIN(columns[0], x + wick_count_lanes(~lanes & (lanes - 1)));
        for (int shift = 1; shift < WICK_LANES; shift *= 2) {
            lanes |= lanes >> shift;
        }
        columns[1] = x + wick_count_lanes(lanes);
    }
}

WICK_INLINE void wick_gas_tally_row(wick_gas_tally *tally, wick_gas_row row, const int columns[2])
{
    wick_gas_box held = {{columns[0], row.y, row.z}, {columns[1], row.y + 1, row.z + 1}};
    tally->occupied = wick_gas_box_union(tally->occupied, held);
}

WICK_INLINE void wick_gas_tally_speeds(wick_gas_tally *tally, wick_vf speeds)
{
    for (int lane = 0; lane < WICK_LANES; lane++) {
        tally->fastest = WICK_MAX(tally->fastest, WICK_LANE(speeds, lane));
    }
}

#endif
