// The heat grid's rule, a row at a time, for the layer and for <wick/heat.h> alike.
//
// Each function works on whole vectors, so with more than one lane it runs on into the rows' padding.
#ifndef WICK_HEAT_ROWS_H
#define WICK_HEAT_ROWS_H

#include <stdbool.h>

#include "base/lanes_bytes.h"

// A cell loses `least` + its byte of the map × `gain` / 256.
typedef struct wick_heat_cooling {
    uint16_t gain; // At most 256.
    uint8_t least;
} wick_heat_cooling;

// Vectors go through a large grid faster than the processor fetches it by itself. Rows follow each other.
WICK_INLINE void wick_heat_fetch_ahead(const uint8_t *place)
{
#if WICK_BYTE_LANES > 1
    WICK_PREFETCH(place + 2048);
#else
    (void)place;
#endif
}

// Fills in the cells just outside a row, which the other functions read.
WICK_INLINE void wick_heat_close_row(uint8_t *row, int width, bool wrap)
{
    row[-1] = row[wrap ? width - 1 : 0];
    row[width] = row[wrap ? 0 : width - 1];
}

WICK_INLINE wick_vb wick_heat_loss(wick_vb level, wick_heat_cooling cooling)
{
    // 255 less what is left of 255 is a sum that stops there.
    wick_vb left = wick_vb_take(wick_vb_all((uint8_t)(255 - cooling.least)), wick_vb_scale(level, cooling.gain));
    return (wick_vb)~left;
}

// Averages `middle`, which is closed, with its neighbors, and cools it. `to` may be `above` or `below`, if that is not
// also `middle`.
WICK_INLINE void wick_heat_burn_row(uint8_t *to, const uint8_t *above, const uint8_t *middle, const uint8_t *below,
                                    const uint8_t *map, wick_heat_cooling cooling, int width)
{
    for (int x = 0; x < width; x += WICK_BYTE_LANES) {
        wick_heat_fetch_ahead(to + x);
        wick_heat_fetch_ahead(below + x);
        wick_heat_fetch_ahead(map + x);
        wick_vb mean = wick_vb_mean5(wick_vb_load(above + x), wick_vb_load(below + x), wick_vb_load(middle + x - 1),
                                     wick_vb_load(middle + x), wick_vb_load(middle + x + 1));
        wick_vb level = wick_vb_load(map + x);
        bool as_it_is = WICK_BYTE_LANES > 1 && cooling.gain == 256 && cooling.least == 0;
        wick_vb_store(to + x, wick_vb_take(mean, as_it_is ? level : wick_heat_loss(level, cooling)));
    }
}

// The cell at which a row of the map starts, once it is moved `offset` cells to the right and comes round again.
WICK_INLINE int wick_heat_seam(int32_t offset, int width)
{
    int seam = offset == 0 ? 0 : (int)(offset % width);
    return seam < 0 ? seam + width : seam;
}

// Burns with the map moved `offset` cells to the right and coming round again. Moving it as far as the wind has
// carried a row lets each parcel of heat keep its own rate of cooling. `to` is none of the other rows.
WICK_INLINE void wick_heat_burn_leaning_row(uint8_t *to, const uint8_t *above, const uint8_t *middle,
                                            const uint8_t *below, const uint8_t *map, int32_t offset,
                                            wick_heat_cooling cooling, int width)
{
    int seam = wick_heat_seam(offset, width);
    wick_heat_burn_row(to, above, middle, below, map + width - seam, cooling, seam);
    wick_heat_burn_row(to + seam, above + seam, middle + seam, below + seam, map, cooling, width - seam);
}

// Moves the heat of `from`, which is closed, sideways by less than a cell.
typedef struct wick_heat_sway {
    uint16_t gain; // At most 256. A byte of the map moves its cell (byte - 128) × gain / 32768 cells to the right.
    uint8_t left, right; // The wind adds this many 256ths of a cell. With `gain`, each adds up to at most 255.
} wick_heat_sway;

// Opens a closed row to the wind, which brings cold air. Otherwise it would smear the side's heat over the grid.
WICK_INLINE void wick_heat_let_wind_in(uint8_t *row, wick_heat_sway sway, int width, bool wrap)
{
    if (!wrap && sway.left != sway.right) {
        row[sway.right > 0 ? -1 : width] = 0;
    }
}

WICK_INLINE void wick_heat_sway_row(uint8_t *to, const uint8_t *from, const uint8_t *map, wick_heat_sway sway,
                                    int width)
{
    for (int x = 0; x < width; x += WICK_BYTE_LANES) {
        wick_heat_fetch_ahead(to + x);
        wick_heat_fetch_ahead(map + x);
        wick_vb lean = wick_vb_load(map + x), middle = wick_vb_all(128);
        wick_vb right = wick_vb_take(lean, middle), left = wick_vb_take(wick_vb_take(middle, lean), wick_vb_all(1));
        wick_vb amount = wick_vb_scale((wick_vb)((left | right) + (left | right)), sway.gain);
        wick_vb rightward = wick_vb_where_at_most(middle, lean, amount);
        right = (wick_vb)(rightward + sway.right);
        left = (wick_vb)(amount - rightward + sway.left);
        wick_vb before = wick_vb_load(from + x - 1), after = wick_vb_load(from + x + 1);
        wick_vb source = (wick_vb)(before ^ wick_vb_where_at_most(right, left, (wick_vb)(before ^ after)));
        wick_vb_store(to + x, wick_vb_mix(wick_vb_load(from + x), source,
                                          (wick_vb)(wick_vb_take(right, left) | wick_vb_take(left, right))));
    }
}

// Raises each cell whose byte of `luck` is at most `most` to its byte of `mask` × `gain` / 256. `to` may be `from`.
WICK_INLINE void wick_heat_light_row(uint8_t *to, const uint8_t *from, const uint8_t *mask, uint16_t gain,
                                     const uint8_t *luck, uint8_t most, int width)
{
    for (int x = 0; x < width; x += WICK_BYTE_LANES) {
        wick_heat_fetch_ahead(from + x);
        wick_heat_fetch_ahead(mask + x);
        wick_vb heat = wick_vb_load(mask + x);
        heat = gain == 256 ? heat : wick_vb_scale(heat, gain);
        wick_vb_store(to + x, wick_vb_max(wick_vb_load(from + x),
                                          wick_vb_where_at_most(wick_vb_load(luck + x), wick_vb_all(most), heat)));
    }
}

#endif
