// The parts of a wick_flat, and the steps of its frame.
#ifndef WICK_BAKE_FLAT_PARTS_H
#define WICK_BAKE_FLAT_PARTS_H

#include <wick/flat.h>
#include <wick/raster.h>

#include "bake/flat_tone.h"
#include "draw/encoded.h"
#include "draw/texture.h"
#include "raster/bloom.h"
#include "raster/flame.h"
#include "raster/solids.h"
#include "raster/volume.h"

// The first image is the atlas, and the rest are sheets.
#define WICK_FLAT_ATLAS 0

// One size of a texture on a sheet: its frames side by side, each with a clear texel around it. Frames of
// uneven sizes all get the room of the largest.
typedef struct wick_flat_level {
    int width, height, top;
    float peak; // Light to add is stored over this, and colors are multiplied by it before the tone curve.
} wick_flat_level;

// A texture, made ready for one blend. Hosts may have no mipmaps, so the image holds every size.
typedef struct wick_flat_sheet {
    uint64_t identity, last_frame;
    wick_flat_blend blend;
    bool is_veil; // It covers where the texture is bright.
    wick_frame_grid frames;
    bool encoded;    // For a list that blends sRGB values.
    int first_level; // Which of the texture's mipmaps the first of `levels` holds.
    int level_count; // 0 for a texture of the host's.
    wick_flat_level levels[WICK_MAX_MIPMAPS];
    float mean;    // Of its light.
    float crowded; // That, over the mean of its sRGB values.
    wick_buffer pixels;
} wick_flat_sheet;

typedef enum wick_patch_type {
    WICK_PATCH_VEIL, // Multiplies the background of the flame or the volume that comes next.
    WICK_PATCH_FLAME,
    WICK_PATCH_GRID,
    WICK_PATCH_SMOKE,  // Black, with the coverage of the volume in the next patch.
    WICK_PATCH_VOLUME, // Its light, of fire and smoke alike.
    WICK_PATCH_SOLID,
    WICK_PATCH_GLOW,
} wick_patch_type;

// A part of the screen that is drawn on the CPU.
typedef struct wick_flat_patch {
    wick_patch_type type;
    size_t number;         // Which flame, volume or solid, or for a grid which batch.
    wick_rectangle pixels; // Of the glow: its texels.
    int x, y;              // Where it is in the atlas.
    int32_t order;
    uint64_t user;
    // Flames and volumes: a plane for each channel and for a volume's coverage, and the mean of each cell that it
    // touches.
    float *light, *cells;
} wick_flat_patch;

// What the solids show in a tile.
typedef struct wick_flat_solid_tile {
    wick_tile tile;
    _Alignas(64) float distances[WICK_TILE_PLANE];
    int32_t owners[WICK_TILE_PLANE]; // Which of the list's solids, or -1.
} wick_flat_solid_tile;

typedef struct wick_flat_bench {
    wick_tile tile;
    wick_visibility seen;
} wick_flat_bench;

struct wick_flat {
    wick_flat_def def;
    wick_flat_frame frame;
    uint64_t frame_number, last_version;
    const wick_draw_list *list;
    wick_flat_tone tone;
    // All work is in the pixels of `screen`, which may be coarser than the target's.
    wick_screen screen;
    float to_target_x, to_target_y;

    wick_buffer runs, vertices, indices;
    size_t quad_count;
    wick_buffer images, sheets; // A sheet has the same place as its image.

    wick_buffer patches, atlas, patch_light;
    size_t patch_count, solid_count;
    wick_flame_pass *flames;
    wick_volume_pass volumes;
    wick_raster_def raster_def;
    wick_raster *raster; // For grids.
    wick_solid_pass solids;
    wick_buffer solid_order, solid_tiles;
    wick_rectangle solid_area; // In tiles.
    wick_flat_bench *benches;  // One for each worker.

    // A coarse picture of the light that is added: three doubles a cell, with a spare row and column.
    wick_buffer cells;
    int cell_size, columns, rows;
    wick_bloom bloom;
    float light_gain; // The exposure, and the part of the glow that is finer than a cell.
    float glow_gain;
    bool glows; // The last patch is the glow. Otherwise `bloom` holds nothing of this frame.
};

// A sprite, or a piece of a ribbon, on the screen.
typedef struct wick_flat_quad {
    float x[4], y[4];
    float u[2], v[2];   // Its left and right, and its top and bottom, in the image.
    float colors[2][4]; // At its top and bottom: premultiplied, as in the list.
    float area;
    const wick_flat_level *level; // NULL for a texture of the host's.
} wick_flat_quad;

static inline wick_flat_image *wick_flat_image_at(const wick_flat *flat, int place)
{
    return (wick_flat_image *)flat->images.data + place;
}

static inline wick_flat_sheet *wick_flat_sheet_at(const wick_flat *flat, int place)
{
    return (wick_flat_sheet *)flat->sheets.data + place;
}

static inline const wick_marched *wick_flat_volume_at(const wick_flat *flat, size_t number)
{
    return (const wick_marched *)flat->volumes.volumes.data + number;
}

// What one of a sheet's levels holds of a frame.
static inline const wick_mipmap *wick_flat_mipmap(const wick_flat_sheet *sheet, const wick_mipmaps *frame,
                                                  const wick_flat_level *level)
{
    return &frame->levels[WICK_MIN(sheet->first_level + (int)(level - sheet->levels), frame->count - 1)];
}

// Returns false for a point behind the near plane, or too far off the screen to draw.
static inline bool wick_flat_project(const wick_screen *screen, wick_vec3 point, float *x, float *y)
{
    wick_vf3 p = {point.x, point.y, point.z};
    float w = wick_screen_row(screen->w, p);
    *x = wick_screen_row(screen->x, p) / w;
    *y = wick_screen_row(screen->y, p) / w;
    return w > 0 && w >= screen->near_w && fabsf(*x) + fabsf(*y) < 4 * WICK_LARGEST_RADIUS;
}

// flat.c. Adds a quad to the last run, or starts one like `kind`. Returns its vertices, or NULL if memory runs out.
wick_flat_vertex *wick_flat_add_quad(wick_flat *flat, const wick_flat_run *kind);

// flat_sheets.c. Finds or makes a sheet, and returns its place, or 0 on failure.
int wick_flat_find_sheet(wick_flat *flat, const wick_texture *texture, wick_flat_blend blend, bool is_veil,
                         wick_error *error);

// flat_quads.c. Gives `use` each quad of a batch of sprites or ribbons. It returns false if memory runs out.
typedef bool wick_flat_use(wick_flat *flat, const wick_flat_quad *quad, const wick_flat_run *kind);
typedef enum wick_flat_visited {
    WICK_VISIT_ALL,
    WICK_VISIT_ADDED,
    WICK_VISIT_VEILS, // The added ones, as if they multiplied.
} wick_flat_visited;
bool wick_flat_visit(wick_flat *flat, const wick_batch *batch, wick_flat_visited which, wick_flat_use *use,
                     wick_error *error);

// flat_light.c
void wick_flat_size_cells(wick_flat *flat);
bool wick_flat_gather_light(wick_flat *flat, wick_error *error);
void wick_flat_draw_glow(wick_flat *flat, const wick_flat_patch *patch);

// flat_colors.c
wick_flat_use wick_flat_add_colored;

// flat_shading.c. The glow is drawn between these two.
bool wick_flat_shade_patches(wick_flat *flat);
void wick_flat_encode_patches(const wick_flat *flat);

// flat_solids.c
size_t wick_flat_list_solids(const wick_flat *flat, wick_flat_patch *patches);
bool wick_flat_draw_solids(wick_flat *flat);
// The tile of a pixel, or NULL if no solid shows in it.
const wick_flat_solid_tile *wick_flat_solids_at(const wick_flat *flat, int x, int y);
// Of the nearest solid at a pixel, or infinite.
float wick_flat_distance_at(const wick_flat *flat, int x, int y);

// flat_patches.c. The patches are the solids by their order, then those of each batch, then the glow.
int wick_flat_count_patches(const wick_flat *flat, const wick_batch *batch);
bool wick_flat_plan_patches(wick_flat *flat, const wick_flat_target *target, wick_error *error);
bool wick_flat_draw_patches(wick_flat *flat, wick_error *error);
uint8_t *wick_flat_patch_row(const wick_flat *flat, const wick_flat_patch *patch, int row);
bool wick_flat_add_patch(wick_flat *flat, const wick_flat_patch *patch);

// The cells that a rectangle of pixels touches.
static inline wick_rectangle wick_flat_cells_of(const wick_flat *flat, wick_rectangle pixels)
{
    int size = flat->cell_size;
    return (wick_rectangle){pixels.left / size, pixels.top / size, (pixels.right + size - 1) / size,
                            (pixels.bottom + size - 1) / size};
}

#endif
