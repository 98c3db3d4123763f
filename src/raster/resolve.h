// Turning a tile's light into the surface's pixels.
#ifndef WICK_RASTER_RESOLVE_H
#define WICK_RASTER_RESOLVE_H

#include <wick/raster.h>

#include "draw/dither.h"
#include "raster/bloom.h"

typedef struct wick_resolve {
    _Alignas(64) float dither[WICK_DITHER_SIZE][WICK_DITHER_SIZE]; // Plus a half, so that rounding down rounds.
    wick_surface surface;                                          // Its pitch is never 0.
    float background[3];                                           // Linear, unless `encoded`.
    wick_tonemap tonemap;
    bool encoded; // Tiles are painted with sRGB values.
    bool decodes; // Those then become light, for the bloom, the exposure and the tone curve.
    float exposure;
    float light_gain, glow_gain; // Exposure included.
    const wick_bloom *bloom;     // NULL if there is none.
} wick_resolve;

typedef struct wick_resolve_kernels {
    // For a transparent surface and a covered tile, `matter` is that tile with only the sprites that cover.
    // `scratch` is a tile to work in.
    void (*resolve)(const wick_resolve *resolve, const wick_tile *tile, const wick_tile *matter, wick_tile *scratch);
    // For a lit tile of sRGB values. It leaves no more than, with the background, makes white.
    void (*clip)(const wick_resolve *resolve, wick_tile *tile);
    // Turns a clipped tile into the light that it gives on black.
    void (*decode)(wick_tile *tile);
} wick_resolve_kernels;

WICK_DECLARE_KERNELS(wick_resolve_kernels)

#endif
