// The rules of shapes that span properties.
#ifndef WICK_EFFECT_SHAPES_H
#define WICK_EFFECT_SHAPES_H

#include "effect/description.h"
#include "effect/place.h"

// A fluid has a shape for each source. Any other layer has one, which is blank unless it has particles.
static inline int wick_shape_count(const wick_layer_description *layer)
{
    return layer->type == WICK_LAYER_FLUID ? layer->fluid.sources.count : 1;
}

static inline wick_shape *wick_shape_of(wick_layer_description *layer, int index)
{
    return layer->type == WICK_LAYER_FLUID ? &layer->fluid.sources.items[index].shape : &layer->particles.shape;
}

// Steps through the shapes of every layer. Start from all zeros, and call wick_next_shape before each.
typedef struct wick_shape_cursor {
    wick_shape *shape;
    int layer, index;
} wick_shape_cursor;

WICK_API bool wick_next_shape(const wick_description *description, wick_shape_cursor *cursor);

wick_place *wick_place_at_shape(wick_place *place, const wick_description *description, int layer, int index,
                                const char *key);

// After every change. It also measures a polyline.
bool wick_shape_check(const wick_description *description, int layer, int index, wick_place *place);

// The same for a particle layer, with its launch.
bool wick_shapes_check(const wick_description *description, int index, wick_place *place);

#endif
