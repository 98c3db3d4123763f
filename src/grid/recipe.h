// From a heat layer's description to its generated maps.
#ifndef WICK_GRID_RECIPE_H
#define WICK_GRID_RECIPE_H

#include "effect/description.h"
#include "heat/map.h"
#include "heat/rows.h"

WICK_API wick_heat_recipe wick_heat_recipe_of(const wick_layer_description *description, bool sway, uint32_t seed);

// The height of both maps, which is at least twice the grid's.
int wick_heat_map_rows(const wick_layer_description *description);

// The same for a loop of `steps`: just as far as that map scrolls in a lap, if it can be so tall.
int wick_heat_loop_rows(const wick_layer_description *description, bool sway, uint64_t steps);

// Changes only when the maps must be made again.
uint64_t wick_heat_map_identity(const wick_layer_description *description);

// Fills the grid's width by `rows` bytes.
void wick_heat_make_map(const wick_layer_description *description, bool sway, uint32_t seed, uint8_t *map,
                        ptrdiff_t pitch, int rows);

// How to scale the generated cooling map.
wick_heat_cooling wick_heat_cooling_of(const wick_layer_description *description);

#endif
