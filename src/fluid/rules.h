// From a fluid's properties and the fields that act on it, to the solver's cells and seconds.
#ifndef WICK_FLUID_RULES_H
#define WICK_FLUID_RULES_H

#include "fluid/layer.h"

// For the tick that is beginning, in which the grid has `moved` in the stage.
wick_gas_rules wick_fluid_rules(wick_fluid *fluid, wick_vec3 moved);

#endif
