// Grids that stand in a scene. Each becomes a chain of ever smaller images, which the tiles then sample.
#ifndef WICK_RASTER_QUAD_H
#define WICK_RASTER_QUAD_H

#include "draw/screen.h"
#include "raster/resample.h"
#include "raster/tile.h"

// Enough to halve WICK_MAX_SURFACE_SIZE down to 1.
#define WICK_QUAD_LEVELS 15

typedef struct wick_quad {
    const wick_grid *grid;
    wick_rectangle pixels; // Those that it may touch. If it is empty, the rest means nothing.
    // With p = (x, y, 1) for a pixel, nearness · p is 1 / w, and the place on the quad, from 0 to 1, is
    // (across · p, down · p) × w.
    float across[3], down[3], nearness[3];
    float distance[3]; // At the place (u, v), it is distance · (u, v, 1).
    float near_w;
    int finest, coarsest; // Level k has 1 / 2^k of the cells on each side. Only these and those between are made.
    uint32_t levels[WICK_QUAD_LEVELS][4]; // Each one's first texel, width and height, and a word of padding.
    size_t texel_count;
    uint32_t *texels; // As in a wick_texel_image.
} wick_quad;

// All zeros is an empty one.
typedef struct wick_quad_pass {
    wick_buffer quads; // One wick_quad for each grid in the list, in its order.
    wick_buffer texels, scratch;
} wick_quad_pass;

// Returns false if memory runs out.
bool wick_quad_pass_prepare(wick_quad_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                            const wick_raster_def *def);
void wick_quad_pass_release(wick_quad_pass *pass, const wick_allocator *allocator);

typedef struct wick_quad_kernels {
    // With `matter_only`, light that only adds is left out.
    void (*draw)(const wick_quad *quad, wick_tile *tile, bool matter_only);
} wick_quad_kernels;

WICK_DECLARE_KERNELS(wick_quad_kernels)

// The quad as some pixels see it. Lanes that are not in front hold anything, NaN included.
typedef struct wick_quad_view {
    wick_mask in_front;
    wick_vf u, v;
    wick_vf u_width, v_width; // How much of the quad a pixel spans.
    wick_vf level;            // About the logarithm of how many cells that is.
} wick_quad_view;

WICK_INLINE wick_quad_view wick_quad_view_at(const wick_quad *quad, wick_vf x, float y)
{
    const float *across = quad->across, *down = quad->down, *nearness = quad->nearness;
    wick_vf w = 1.0f / (x * nearness[0] + (y * nearness[1] + nearness[2]));
    wick_quad_view view = {.in_front = wick_vf_at_most(wick_vf_all(quad->near_w), w),
                           .u = (x * across[0] + (y * across[1] + across[2])) * w,
                           .v = (x * down[0] + (y * down[1] + down[2])) * w};
    wick_vf u_by_x = (across[0] - view.u * nearness[0]) * w, u_by_y = (across[1] - view.u * nearness[1]) * w;
    wick_vf v_by_x = (down[0] - view.v * nearness[0]) * w, v_by_y = (down[1] - view.v * nearness[1]) * w;
    view.u_width = wick_vf_sqrt(u_by_x * u_by_x + u_by_y * u_by_y);
    view.v_width = wick_vf_sqrt(v_by_x * v_by_x + v_by_y * v_by_y);
    wick_vf cells = wick_vf_max(view.u_width * (float)quad->grid->width, view.v_width * (float)quad->grid->height);
    // A float's bits are its logarithm, exactly at the powers of two.
    view.level = wick_vi_to_float((wick_vi)wick_vf_bits(wick_vf_clamp(cells, 1.0f, 0x1p20f)) - (127 << 23)) * 0x1p-23f;
    return view;
}

#endif
