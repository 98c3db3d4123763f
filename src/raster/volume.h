// Volumes. Each is surveyed for where its gas is, and the tiles then march their rays through that.
#ifndef WICK_RASTER_VOLUME_H
#define WICK_RASTER_VOLUME_H

#include <wick/raster.h>

#include "base/memory.h"
#include "draw/volume_rays.h"
#include "raster/tile.h"

// In pixels, the side of the squares of the frame for which it is known where their rays meet gas.
#define WICK_BEAM_SIZE 8

typedef struct wick_marched {
    const wick_volume *volume;
    wick_volume_rays rays;
    wick_rectangle pixels; // Those that it may touch. If it is empty, the rest means nothing.
    int gap;               // In pixels, from one marched ray to the next. A beam takes in this much around it.
    int planes_per_bit;
    wick_rectangle squares; // The beams that it has, counted in beams from the frame's corner.
    uint64_t *beams;        // Rows from the top. Each has a bit for every run of planes on which it may meet gas.
} wick_marched;

// All zeros is an empty one.
typedef struct wick_volume_pass {
    wick_buffer volumes; // One wick_marched for each volume in the list, in its order.
    wick_buffer beams;
} wick_volume_pass;

// Returns false if memory runs out.
bool wick_volume_pass_prepare(wick_volume_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                              const wick_raster_def *def);
void wick_volume_pass_release(wick_volume_pass *pass, const wick_allocator *allocator);

typedef struct wick_volume_kernels {
    // With `matter_only`, the fire is left out.
    void (*draw)(const wick_marched *marched, wick_tile *tile, bool matter_only);
} wick_volume_kernels;

WICK_DECLARE_KERNELS(wick_volume_kernels)

#endif
