// What the ways of painting a sprite share. Each is set up for a vector of sprites, and then paints them one by one.
//
// Coordinates count from the center of the tile's first pixel. Which pixels are painted never depends on the number of
// lanes, so neither does the picture.
#ifndef WICK_RASTER_PAINT_H
#define WICK_RASTER_PAINT_H

#include "base/lanes_block.h"
#include "raster/bins.h"
#include "raster/veil.h"

// Large sprites are painted in strips of this width, each from the top down.
#define WICK_STRIP_WIDTH WICK_MAX_BLOCK_WIDTH
#define WICK_STRIP_COUNT (WICK_TILE_WIDTH / WICK_STRIP_WIDTH)

// Black matter is given this much light, so that what it hides never decays into slow denormal numbers.
#define WICK_DARKEST_MATTER 0x1p-40f

typedef struct wick_sprites {
    wick_vf x, y;
    wick_vf across_x, across_y, along_x, along_y;
    wick_vf color[WICK_PLANE_COUNT];
} wick_sprites;

// The rows to paint in each strip of a tile.
typedef struct wick_strips {
    int32_t top[WICK_ROUND_UP(WICK_STRIP_COUNT, WICK_LANES)], bottom[WICK_ROUND_UP(WICK_STRIP_COUNT, WICK_LANES)];
} wick_strips;

// Pixels from `first` up to, but not including, `end`.
typedef struct wick_spans {
    wick_vi first, end;
} wick_spans;

// Those of `size` pixels whose centers lie between `low` and `high`.
WICK_INLINE wick_spans wick_find_spans(wick_vf low, wick_vf high, int size)
{
    float limit = (float)size;
    return (wick_spans){wick_vf_to_int(wick_vf_clamp(low + 1.0f, 0.0f, limit)),
                        size - wick_vf_to_int(wick_vf_clamp(limit - high, 0.0f, limit))};
}

// Sets a vector of strips, from `first` on, to hold the rows between `top` and `bottom`.
WICK_INLINE void wick_set_strips(wick_strips *strips, int first, wick_vf top, wick_vf bottom)
{
    wick_spans rows = wick_find_spans(top, bottom, WICK_TILE_HEIGHT);
    wick_vi_store(strips->top + first, rows.first & -WICK_MAX_BLOCK_HEIGHT);
    wick_vi_store(strips->bottom + first, (rows.end + (WICK_MAX_BLOCK_HEIGHT - 1)) & -WICK_MAX_BLOCK_HEIGHT);
}

// The x of the middle of a vector of strips.
WICK_INLINE wick_vf wick_strip_middles(int first)
{
    return wick_vi_to_float((wick_vi_index() + first) * WICK_STRIP_WIDTH) + 0.5f * (WICK_STRIP_WIDTH - 1);
}

// One sprite's value. Read from memory, it goes to all the lanes of another vector in one load.
WICK_INLINE float wick_lane(const wick_vf *vector, int lane)
{
    return ((const float *)vector)[lane];
}

WICK_INLINE wick_color wick_lane_color(const wick_vf color[WICK_PLANE_COUNT], int lane)
{
    return (wick_color){wick_lane(&color[WICK_RED], lane), wick_lane(&color[WICK_GREEN], lane),
                        wick_lane(&color[WICK_BLUE], lane), wick_lane(&color[WICK_COVERAGE], lane)};
}

// Lengthens the axes that are shorter than `least`, and returns the factor that keeps the sprites' total.
WICK_INLINE wick_vf wick_widen(wick_sprites *sprites, float least)
{
    wick_vf across = wick_vf_sqrt(sprites->across_x * sprites->across_x + sprites->across_y * sprites->across_y);
    wick_vf along = wick_vf_sqrt(sprites->along_x * sprites->along_x + sprites->along_y * sprites->along_y);
    wick_vf wider = wick_vf_max(least / across, wick_vf_all(1.0f)),
            longer = wick_vf_max(least / along, wick_vf_all(1.0f));
    sprites->across_x *= wider;
    sprites->across_y *= wider;
    sprites->along_x *= longer;
    sprites->along_y *= longer;
    return 1.0f / (wider * longer);
}

// The signed area of the parallelogram on the two half-axes.
WICK_INLINE wick_vf wick_quarter_area(const wick_sprites *sprites)
{
    return sprites->across_x * sprites->along_y - sprites->across_y * sprites->along_x;
}

WICK_INLINE void wick_replace_block(float *pixels, wick_mask which, wick_vf values)
{
    wick_block_store(pixels, WICK_TILE_WIDTH, wick_vf_select(which, values, wick_block_load(pixels, WICK_TILE_WIDTH)));
}

// Blends premultiplied `color` into the block whose first pixel is `at`. Only a `covering` sprite has alpha.
WICK_INLINE void wick_blend_block(wick_tile *tile, ptrdiff_t at, const wick_vf color[WICK_PLANE_COUNT], bool covering)
{
    const int planes = WICK_COVERAGE + covering;
    WICK_UNROLL
    for (int plane = 0; plane < planes; plane++) {
        float *pixels = tile->planes[plane] + at;
        wick_vf behind = wick_block_load(pixels, WICK_TILE_WIDTH);
        behind = covering ? behind * (1.0f - color[WICK_COVERAGE]) : behind;
        wick_block_store(pixels, WICK_TILE_WIDTH, behind + color[plane]);
    }
}

// The same for a vector of pixels along one row.
WICK_INLINE void wick_blend_along(wick_tile *tile, ptrdiff_t at, const wick_vf color[WICK_PLANE_COUNT], bool covering)
{
    const int planes = WICK_COVERAGE + covering;
    WICK_UNROLL
    for (int plane = 0; plane < planes; plane++) {
        float *pixels = tile->planes[plane] + at;
        wick_vf behind = wick_vf_load(pixels);
        wick_vf_store(pixels, (covering ? behind * (1.0f - color[WICK_COVERAGE]) : behind) + color[plane]);
    }
}

// Which of such a vector, from `column` on, are in the strips from `left` up to `right`. At least one must be.
WICK_INLINE wick_mask wick_columns_between(int column, int left, int right)
{
    return WICK_LANES > WICK_STRIP_WIDTH ? wick_mask_first(right - column) & ~wick_mask_first(left - column)
                                         : wick_vi_all(-1);
}

#endif
