// From a heat layer's description to its generated maps.
#ifndef WICK_GRID_RECIPE_H
#define WICK_GRID_RECIPE_H

#include "effect/description.h"
#include "heat/map.h" // For WICK_HEAT_SWAY_DEVIATION.
#include "heat/rows.h"

// The height of both maps, which is at least twice the grid's.
int wick_heat_map_rows(const wick_layer_description *description);

// Changes only when the maps must be made again.
uint64_t wick_heat_map_identity(const wick_layer_description *description);

// Fills the grid's width by wick_heat_map_rows() bytes.
void wick_heat_make_map(const wick_layer_description *description, bool sway, uint32_t seed, uint8_t *map,
                        ptrdiff_t pitch);

// How to scale the generated cooling map.
wick_heat_cooling wick_heat_cooling_of(const wick_layer_description *description);

#endif
