// How solids hide what is drawn after them. Each takes the solids' distances at some pixels.
#ifndef WICK_RASTER_VEIL_H
#define WICK_RASTER_VEIL_H

#include "base/lanes_block.h"
#include "raster/tile.h"

// A sprite that faces the camera fades out over this share of its size, as it nears a solid.
#define WICK_FADING_SHARE 0.25f

// What lies on a solid shows, up to this share of the distance behind it.
#define WICK_DEPTH_TOLERANCE 0.002f

// For one such sprite.
typedef struct wick_veil {
    float distance;
    float hardness; // One over the distance that it fades in.
} wick_veil;

WICK_INLINE wick_vf wick_hardness_of(wick_vf size)
{
    return (1.0f / WICK_FADING_SHARE) / size;
}

WICK_INLINE wick_vf wick_fade_before(wick_vf solids, wick_vf distance, wick_vf hardness)
{
    return wick_vf_clamp((solids - distance) * hardness, 0.0f, 1.0f);
}

WICK_INLINE wick_mask wick_shows_before(wick_vf solids, wick_vf distance)
{
    return ~wick_vf_less(solids + WICK_DEPTH_TOLERANCE * wick_vf_abs(solids), distance);
}

// The tile must have distances.
WICK_INLINE wick_vf wick_solids_at(const wick_tile *tile, ptrdiff_t at)
{
    return wick_block_load(tile->distances + at, WICK_TILE_WIDTH);
}

WICK_INLINE wick_vf wick_veil_at(const wick_tile *tile, ptrdiff_t at, wick_veil veil)
{
    return wick_fade_before(wick_solids_at(tile, at), wick_vf_all(veil.distance), wick_vf_all(veil.hardness));
}

// The same for a vector of pixels along one row.
WICK_INLINE wick_vf wick_veil_along(const wick_tile *tile, ptrdiff_t at, wick_veil veil)
{
    return wick_fade_before(wick_vf_load(tile->distances + at), wick_vf_all(veil.distance), wick_vf_all(veil.hardness));
}

#endif
