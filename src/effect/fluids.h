// What is derived for fluid layers, and the rules that span their properties.
#ifndef WICK_EFFECT_FLUIDS_H
#define WICK_EFFECT_FLUIDS_H

#include "effect/description.h"
#include "effect/place.h"

#define WICK_FLUID_CELL_BYTES 120 // About what a running fluid needs, its drawing included.

// Gives a fluid whose sources were left out its default one, and makes shapes of images, texts and meshes.
bool wick_fluid_complete(wick_layer_description *layer, const wick_allocator *allocator, wick_place *place);

// Finds the layers that its sources are on.
bool wick_fluid_link(wick_description *description, int layer, wick_place *place);

// Finds the fluid that a flow field follows. `place` is at the field's `layer`.
bool wick_fluid_link_flow(wick_description *description, wick_field *field, wick_place *place);

// Checks every fluid against the limits, and derives what follows from its numbers. It allocates nothing.
bool wick_fluids_measure(wick_description *description, wick_place *place);

// In all of its fluids.
WICK_API double wick_description_fluid_cells(const wick_description *description);

// A layer's part of wick_description_work.
double wick_fluid_work(const wick_description *description, const wick_layer_description *layer, double seconds);

// About how many seconds flames and smoke last once nothing feeds them.
double wick_fluid_afterlife(const wick_fluid_description *fluid);

#endif
