// Drawing a batch's sprites or ribbons into a tile.
#ifndef WICK_RASTER_SPRITES_H
#define WICK_RASTER_SPRITES_H

#include "raster/pieces.h"

typedef struct wick_sprites_kernels {
    // With `matter_only`, sprites that only add light are left out.
    void (*draw)(const wick_binned_batch *batch, const wick_screen *screen, wick_tile *tile, bool matter_only);
} wick_sprites_kernels;

WICK_DECLARE_KERNELS(wick_sprites_kernels)

// Draws a batch that has slices, in the way that their form asks for.
static inline void wick_draw_slices(const wick_binned_batch *batch, const wick_screen *screen, wick_isa isa,
                                    wick_tile *tile, bool matter_only)
{
    if (batch->slices->form == WICK_SLICE_PIECES) {
        wick_piece_kernels_for(batch->type, isa)->draw(batch, screen, tile, matter_only);
    } else {
        wick_sprites_kernels_for(isa)->draw(batch, screen, tile, matter_only);
    }
}

#endif
