#include "effect/shapes.h"

#include "effect/check.h"

bool wick_shapes_check(const wick_description *description, int index, wick_place *place)
{
    const wick_shape *shape = &description->layers[index].particles.shape;
    if (shape->type == WICK_SHAPE_RING && shape->inner_radius > shape->radius) {
        wick_place_enter(wick_place_at_layer(place, description, index, "shape"), "inner_radius");
        return wick_refuse(place, "%s is above the radius, %s",
                           wick_phrase_number(wick_as_written(shape->inner_radius)).text,
                           wick_phrase_number(wick_as_written(shape->radius)).text);
    }
    return true;
}
