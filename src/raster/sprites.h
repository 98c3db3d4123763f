// Drawing a batch's sprites into a tile.
#ifndef WICK_RASTER_SPRITES_H
#define WICK_RASTER_SPRITES_H

#include "raster/bins.h"

typedef struct wick_sprites_kernels {
    // With `matter_only`, sprites that only add light are left out.
    void (*draw)(const wick_binned_batch *batch, wick_tile *tile, bool matter_only);
} wick_sprites_kernels;

WICK_DECLARE_KERNELS(wick_sprites_kernels)

#endif
