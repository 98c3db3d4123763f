// Solids: their triangles are boxed and sorted as pieces are. A tile finds the nearest at each pixel, and lights only
// that.
#ifndef WICK_RASTER_SOLIDS_H
#define WICK_RASTER_SOLIDS_H

#include <wick/raster.h>

#include "draw/camera.h"
#include "draw/texture.h"
#include "raster/bins.h"

// In one frame.
#define WICK_MOST_SOLID_TRIANGLES (1 << 28)
#define WICK_MOST_SOLID_PARTS (1 << 24)

// One part of one solid. The frame's triangles are numbered through all of these.
typedef struct wick_placed_part {
    float rows[4][4]; // From the model's space to the screen's x, y and w, and to the distance.
    wick_vec3 normal_axes[3];
    uint32_t first; // The number of its first triangle.
    const wick_solid *solid;
    const wick_part *part;
    const wick_mipmaps *mipmaps; // NULL without a texture.
    bool has_holes;
} wick_placed_part;

// All zeros is an empty one.
typedef struct wick_solid_pass {
    wick_buffer parts, slices, scratch;
    wick_buffer boxes, owners; // For each triangle, its pixels and which of the parts it belongs to.
    wick_buffer cells;
    int part_count, slice_count;
    bool seen; // Some triangle may touch a pixel.
    const wick_draw_list *list;
    const wick_screen *screen;
    wick_isa isa;
    wick_sight sight;
    float linear[256]; // The light of each sRGB level.
} wick_solid_pass;

// What the solids show at each pixel of a tile. Distances are in rows, and the rest as wick_block_place says.
typedef struct wick_visibility {
    _Alignas(64) float distances[WICK_TILE_PLANE];
    float shares[2][WICK_TILE_PLANE]; // Of the triangle's second and third corners.
    int32_t numbers[WICK_TILE_PLANE]; // The triangle's, or negative.
} wick_visibility;

bool wick_solid_pass_prepare(wick_solid_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                             const wick_raster_def *def, wick_error *error);
void wick_solid_pass_release(wick_solid_pass *pass, const wick_allocator *allocator);

// Draws on a tile that holds nothing yet. If a solid shows there, the tile's distances then point into `seen`.
void wick_solid_pass_draw(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen);

typedef struct wick_solid_find_kernels {
    // Fills in the boxes of a slice whose owners are known.
    void (*project)(const wick_solid_pass *pass, const wick_slice *slice);
    // Returns false, and leaves anything in `seen`, if no solid shows.
    bool (*find)(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen);
} wick_solid_find_kernels;
WICK_DECLARE_KERNELS(wick_solid_find_kernels)

typedef struct wick_solid_shade_kernels {
    void (*shade)(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen);
} wick_solid_shade_kernels;
WICK_DECLARE_KERNELS(wick_solid_shade_kernels)

#endif
