// The rules of shapes that span properties.
#ifndef WICK_EFFECT_SHAPES_H
#define WICK_EFFECT_SHAPES_H

#include "effect/description.h"
#include "effect/place.h"

// For a particle layer, after every change.
bool wick_shapes_check(const wick_description *description, int index, wick_place *place);

#endif
