// What is derived for heat and ripple layers, and the rules that span their properties.
#ifndef WICK_EFFECT_GRIDS_H
#define WICK_EFFECT_GRIDS_H

#include "effect/description.h"
#include "effect/place.h"

// Steps through the sources of every layer. Start from all zeros, and call wick_next_source before each.
typedef struct wick_source_cursor {
    wick_grid_source *source;
    int layer, index;
} wick_source_cursor;

bool wick_next_source(const wick_description *description, wick_source_cursor *cursor);

// Gives layers whose sources were left out their default ones. Fails if there are too many in all.
bool wick_grids_complete(wick_description *draft, wick_place *place);

// Works out what follows from the numbers, and from the stencils that there are so far. It allocates nothing.
void wick_grids_derive(wick_description *description);

bool wick_grids_check_cells(const wick_description *description, wick_place *place);

// Refuses a text or an image that has nothing to light a cell with.
bool wick_grids_check_ink(const wick_description *description, wick_place *place);

// Fails for an image or a text that is valid, but too dark or too large to be seen.
bool wick_grids_check_seen(const wick_description *description, wick_place *place);

// A layer's part of wick_description_work.
double wick_grid_work(const wick_description *description, const wick_layer_description *layer, double seconds);

// A fitted source is as large as this box allows, which leaves room for flames above it.
#define WICK_FITTED_WIDTH 0.85
#define WICK_FITTED_HEIGHT 0.45
#define WICK_FITTED_DROP 0.1 // How far below the grid's middle it is.

static inline bool wick_source_is_fitted(const wick_grid_source *source)
{
    return source->size == 0 && (source->fit || source->key == WICK_KEY_TEXT);
}

#endif
