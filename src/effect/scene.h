// The rules of a scene, and what is derived for it.
#ifndef WICK_EFFECT_SCENE_H
#define WICK_EFFECT_SCENE_H

#include "effect/description.h"
#include "effect/place.h"

wick_place *wick_place_at_prop(wick_place *place, const wick_description *description, int prop, const char *key);

// Part of wick_description_link.
bool wick_scene_link(const wick_description *description, wick_place *place);

// Part of wick_description_measure.
void wick_scene_derive(wick_description *description);

// Whether `path` leads into a scene that was emptied on purpose.
bool wick_scene_is_struck(const wick_description *description, const char *path);

#endif
