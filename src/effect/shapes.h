// The rules of shapes that span properties.
#ifndef WICK_EFFECT_SHAPES_H
#define WICK_EFFECT_SHAPES_H

#include "effect/description.h"
#include "effect/place.h"

wick_place *wick_place_at_shape(wick_place *place, const wick_description *description, int layer, const char *key);

// For a particle layer, after every change. It also measures a polyline.
bool wick_shapes_check(const wick_description *description, int index, wick_place *place);

#endif
