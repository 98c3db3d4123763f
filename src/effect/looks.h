// The rules of drawing and of lights that span properties.
#ifndef WICK_EFFECT_LOOKS_H
#define WICK_EFFECT_LOOKS_H

#include "effect/description.h"
#include "effect/place.h"

// Finds the layers that lights are `on`.
bool wick_looks_link(wick_description *description, wick_place *place);

// For a particle layer, after every change.
bool wick_looks_check(const wick_description *description, int index, wick_place *place);

#endif
