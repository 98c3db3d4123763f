// Feeding a fluid from its sources, and from the host's brush.
#ifndef WICK_FLUID_SOURCES_H
#define WICK_FLUID_SOURCES_H

#include "fluid/layer.h"

// For the tick that is beginning.
void wick_fluid_feed(wick_fluid *fluid);

// Whether a source other than particles will be at work in any tick to come.
bool wick_fluid_will_be_fed(const wick_layer *layer);

void wick_fluid_brush(wick_fluid *fluid, const wick_brush *brush);

#endif
