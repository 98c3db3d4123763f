#include "effect/shapes.h"

#include <string.h>

#include "base/frame.h"
#include "effect/check.h"

bool wick_next_shape(const wick_description *description, wick_shape_cursor *cursor)
{
    cursor->index += cursor->shape != NULL;
    for (; cursor->layer < description->layer_count; cursor->layer++, cursor->index = 0) {
        if (cursor->index < wick_shape_count(&description->layers[cursor->layer])) {
            cursor->shape = wick_shape_of(&description->layers[cursor->layer], cursor->index);
            return true;
        }
    }
    return false;
}

wick_place *wick_place_at_shape(wick_place *place, const wick_description *description, int layer, int index,
                                const char *key)
{
    if (description->layers[layer].type != WICK_LAYER_FLUID) {
        wick_place_enter(wick_place_at_layer(place, description, layer, "shape"), key);
        return place;
    }
    wick_feed_key feed = description->layers[layer].fluid.sources.items[index].key;
    if (feed == WICK_FEED_SHAPE) {
        wick_place_enter(wick_place_at_source(place, description, layer, index, "shape"), key);
        return place;
    }
    const char *file = feed == WICK_FEED_MESH ? "mesh" : "image";
    return wick_place_at_source(place, description, layer, index, strcmp(key, "file") == 0 ? file : key);
}

static double length_after(const wick_shape *shape, int corner, bool planar)
{
    const wick_corner_list *points = &shape->points;
    if (corner == points->count - 1 && !shape->closed) {
        return 0;
    }
    wick_vec3 along =
        wick_vec3_subtract(points->items[(corner + 1) % points->count].position, points->items[corner].position);
    return wick_vec3_length((wick_vec3){along.x, along.y, planar ? 0 : along.z});
}

static void measure_polyline(const wick_shape *shape, bool planar)
{
    double length = 0, reached = 0;
    for (int i = 0; i < shape->points.count; i++) {
        length += length_after(shape, i, planar);
    }
    for (int i = 0; i < shape->points.count; i++) {
        shape->points.items[i].reached = length > 0 ? (float)(reached / length) : (float)(i > 0);
        reached += length_after(shape, i, planar);
    }
}

// The key that is at fault, or NULL.
static const char *find_fault(const wick_shape *shape, bool planar, const char **fault)
{
    if (shape->open && !shape->surface) {
        *fault = "it needs \"surface\": true";
        return "open";
    }
    if (planar && (shape->type == WICK_SHAPE_CONE || shape->type == WICK_SHAPE_CYLINDER) && shape->arc < 360) {
        *fault = "in a planar effect this shape is flat, and has no arc";
        return "arc";
    }
    if (planar && (shape->rotation.x != 0 || shape->rotation.y != 0)) {
        *fault = "in a planar effect a shape turns only about Z";
        return "rotation";
    }
    if (shape->type == WICK_SHAPE_POLYLINE && shape->points.count < 2) {
        *fault = "a polyline needs two or more, as in [[0, 0, 0], [1, 0, 0]]";
        return "points";
    }
    *fault = "it is missing";
    if (shape->type == WICK_SHAPE_IMAGE && !shape->image.name[0]) {
        return "file";
    }
    return shape->type == WICK_SHAPE_TEXT && !shape->text[0] ? "text" : NULL;
}

bool wick_shape_check(const wick_description *description, int layer, int index, wick_place *place)
{
    wick_shape *shape = wick_shape_of(&description->layers[layer], index);
    bool planar = description->layers[layer].type == WICK_LAYER_FLUID
                      ? wick_fluid_is_flat(&description->layers[layer].fluid)
                      : description->planar;
    if (shape->type == WICK_SHAPE_RING && shape->inner_radius > shape->radius) {
        return wick_refuse(wick_place_at_shape(place, description, layer, index, "inner_radius"),
                           "%s is above the radius, %s", wick_phrase_number(wick_as_written(shape->inner_radius)).text,
                           wick_phrase_number(wick_as_written(shape->radius)).text);
    }
    const char *fault, *key = find_fault(shape, planar, &fault);
    if (key) {
        return wick_refuse(wick_place_at_shape(place, description, layer, index, key), "%s", fault);
    }
    measure_polyline(shape, planar);
    shape->orientation = wick_quat_from_angles(shape->rotation);
    return true;
}

bool wick_shapes_check(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    const wick_shape *shape = &particles->shape;
    if (!wick_shape_check(description, index, 0, place)) {
        return false;
    }
    if (description->planar && (shape->type == WICK_SHAPE_IMAGE || shape->type == WICK_SHAPE_TEXT) &&
        particles->launch == WICK_LAUNCH_NORMAL && particles->when != WICK_WHEN_COLLISION) {
        return wick_refuse(wick_place_at_layer(place, description, index, "launch"),
                           "this shape's normal points out of a planar effect; use \"outward\" or \"direction\"");
    }
    return true;
}
