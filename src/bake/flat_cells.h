// Where a quad falls in the coarse picture of light that flat_light.c makes.
#ifndef WICK_BAKE_FLAT_CELLS_H
#define WICK_BAKE_FLAT_CELLS_H

#include "bake/flat_parts.h"

static inline double *cell_at(const wick_flat *flat, int column, int row)
{
    return (double *)flat->cells.data + 3 * ((ptrdiff_t)row * (flat->columns + 1) + column);
}

// A quad's light, spread evenly over the cells where most of it falls.
typedef struct smear {
    wick_rectangle cells;
    float share; // What each of them gets, as a share of the quad's color.
} smear;

static inline void find_span(const float places[4], float size, int count, int *first, int *end, float *whole)
{
    float low = WICK_MIN(WICK_MIN(places[0], places[1]), WICK_MIN(places[2], places[3])) / size;
    float high = WICK_MAX(WICK_MAX(places[0], places[1]), WICK_MAX(places[2], places[3])) / size;
    float from = floorf(wick_mix(low, high, 0.25f)), to = floorf(wick_mix(low, high, 0.75f)) + 1.0f;
    *whole = to - from;
    *first = (int)wick_vf_clamp(from, 0.0f, (float)count);
    *end = (int)wick_vf_clamp(to, 0.0f, (float)count);
}

static inline smear smear_of(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet)
{
    smear made;
    float size = (float)flat->cell_size, columns, rows;
    find_span(quad->x, size, flat->columns, &made.cells.left, &made.cells.right, &columns);
    find_span(quad->y, size, flat->rows, &made.cells.top, &made.cells.bottom, &rows);
    made.share = sheet->mean * quad->area / (columns * rows * size * size);
    return made;
}

#endif
