// Colliders as solid cells of a fluid.
#ifndef WICK_FLUID_SOLIDS_H
#define WICK_FLUID_SOLIDS_H

#include "fluid/layer.h"

// Before and after the gas's step, from the obstacles of the tick that is beginning.
void wick_fluid_place_solids(wick_fluid *fluid);
void wick_fluid_empty_moving_solids(wick_fluid *fluid);

// Marks the cells of `box` that a mesh's surface passes through, and those that it encloses. `frame` is from the mesh
// to cells. Without memory, it is left hollow, and the result is false.
bool wick_fluid_place_mesh(wick_fluid *fluid, const wick_mesh_tree *tree, const wick_frame *frame, wick_gas_box box);

#endif
