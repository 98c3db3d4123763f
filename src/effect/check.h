// The rules that span properties, and the members that are derived from several.
#ifndef WICK_EFFECT_CHECK_H
#define WICK_EFFECT_CHECK_H

#include "effect/description.h"
#include "effect/place.h"

// Names unnamed layers, and turns names into indices and keys. Changing a number never calls for it again.
bool wick_description_link(wick_description *description, wick_place *place);

// Checks the numbers of a linked description against each other and the limits, and derives the peak counts.
bool wick_description_measure(wick_description *description, wick_place *place);

// The same after a change that has left the scene and the ambient light alone.
bool wick_description_measure_layers(wick_description *description, wick_place *place);

// Points `place` at a layer's key, or at the layer itself if `key` is NULL.
wick_place *wick_place_at_layer(wick_place *place, const wick_description *description, int layer, const char *key);

wick_place *wick_place_at_source(wick_place *place, const wick_description *description, int layer, int source,
                                 const char *key);

// A layer of -1 stands for the effect's own fields.
wick_field_list *wick_fields_of(wick_description *description, int layer);
wick_place *wick_place_at_field(wick_place *place, wick_description *description, int layer, int field,
                                const char *key);

// Finds the particle layer that an `on` names, which is where `place` is.
bool wick_link_carrier(wick_description *description, const char *name, int *carrier, wick_place *place);

// Gives a rate that was left out its default, which depends on the other ways of emitting.
void wick_layer_settle_rate(wick_layer_description *layer);

// The most work in the first `seconds`, warm-up included, counted in steps of one particle by one tick.
double wick_description_work(const wick_description *description, double seconds);

// Refuses to go from `from` to `to`, in seconds with the warm-up, if that can be over WICK_MAX_SEEK_STEPS.
bool wick_description_check_seek(const wick_description *description, double from, double to, wick_error *error);

#endif
