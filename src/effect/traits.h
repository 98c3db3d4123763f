// What is derived from a particle layer's rarer properties, and the rules that span them.
#ifndef WICK_EFFECT_TRAITS_H
#define WICK_EFFECT_TRAITS_H

#include "effect/description.h"
#include "effect/place.h"

// Part of wick_description_measure, and needed again once the textures are known.
void wick_traits_derive(wick_description *description);

bool wick_traits_check(const wick_description *description, int index, wick_place *place);

// Refuses what cannot be blended as sRGB values.
bool wick_blending_check(const wick_description *description, wick_place *place);

#endif
