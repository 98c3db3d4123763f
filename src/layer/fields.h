// Finding the forces on a layer: its own fields, the effect's and the host's, each alone or on every particle that
// carries it.
#ifndef WICK_LAYER_FIELDS_H
#define WICK_LAYER_FIELDS_H

#include "layer/layer.h"
#include "space/forces.h"

// For the tick that is beginning.
void wick_layer_gather_forces(const wick_layer *layer, const wick_field_list *own, wick_forces *forces);

// Adds the flows among the layer's forces to the samples. Jobs may call it.
void wick_layer_apply_flows(const wick_layer *layer, const wick_forces *forces, wick_samples *samples);

// Whether a field of this type acts on a layer with these fields of its own.
bool wick_layer_feels(const wick_layer *layer, const wick_field_list *own, wick_field_type type);

#endif
