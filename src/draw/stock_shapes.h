// The stock textures that are white, with a formula for their alpha.
#ifndef WICK_DRAW_STOCK_SHAPES_H
#define WICK_DRAW_STOCK_SHAPES_H

#include "base/isa.h"

typedef enum wick_stock_shape {
    WICK_STOCK_SOFT,
    WICK_STOCK_SQUARE,
    WICK_STOCK_SMOKE,
    WICK_STOCK_TONGUE,
    WICK_STOCK_WISP,
    WICK_STOCK_BILLOW,
    WICK_STOCK_EMBER,
    WICK_STOCK_DISC,
    WICK_STOCK_STAR,
    WICK_STOCK_RING,
    WICK_STOCK_FLARE,
    WICK_STOCK_SNOWFLAKE,
    WICK_STOCK_DROP,
} wick_stock_shape;

typedef struct wick_stock_shape_kernels {
    // Writes size × size pixels of RGBA.
    void (*paint)(wick_stock_shape shape, int size, uint8_t *rgba);
} wick_stock_shape_kernels;

WICK_DECLARE_KERNELS(wick_stock_shape_kernels)

#endif
