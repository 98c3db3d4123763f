// Flame batches: their sprites add up heat in small grids, which is then shaped and colored once a pixel.
#ifndef WICK_RASTER_FLAME_H
#define WICK_RASTER_FLAME_H

#include "draw/screen.h"
#include "raster/tile.h"

// Holds the heat of one frame's flames.
typedef struct wick_flame_pass wick_flame_pass;

// `isa` is already resolved. Returns NULL if memory runs out.
wick_flame_pass *wick_flame_pass_create(const wick_allocator *allocator, wick_isa isa);

// Accepts NULL.
void wick_flame_pass_destroy(wick_flame_pass *pass);

// Works out the heat of all the list's flame batches, which are numbered from 0 in the list's order, empty ones too.
// It runs in the default floating-point mode, and no batch has a host's texture.
bool wick_flame_pass_prepare(wick_flame_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                             const wick_tasks *tasks, wick_error *error);

// The pixels that a flame can light.
wick_rectangle wick_flame_pass_rectangle(const wick_flame_pass *pass, size_t flame);

// Adds a flame's light to a lit tile that meets its rectangle. Many threads call it at once, each for its own tile.
void wick_flame_pass_shade(const wick_flame_pass *pass, size_t flame, wick_tile *tile);

#endif
