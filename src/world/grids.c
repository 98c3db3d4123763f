// Painting on grid layers, and reading them.
#include <string.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/vec3.h"
#include "world/world.h"

static wick_layer *find_layer(const wick_world *world, wick_id id, const char *name, wick_error *error)
{
    const wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return NULL;
    }
    for (int i = 0; name && i < instance->stage.description->layer_count; i++) {
        if (strcmp(instance->stage.layers[i]->description->name, name) == 0) {
            return instance->stage.layers[i];
        }
    }
    wick_error_set(error, WICK_ERROR_INVALID, "the effect has no layer named \"%s\"", name ? name : "");
    return NULL;
}

bool wick_paint(wick_world *world, wick_id id, const char *layer, wick_brush brush, wick_error *error)
{
    wick_layer *found = find_layer(world, id, layer, error);
    if (!found) {
        return false;
    }
    if (!found->class->paint) {
        return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" is not a heat or ripple layer", layer);
    }
    if (!wick_vec3_is_finite((wick_vec3){brush.x, brush.y, brush.radius}) || brush.radius < 0 ||
        !(brush.strength >= 0 && brush.strength <= 1)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "a brush needs a finite place, a radius of 0 or more, and a strength from 0 to 1");
    }
    wick_float_mode host = wick_float_mode_enter();
    bool painted = found->class->paint(found, &brush);
    wick_float_mode_leave(host);
    return painted || wick_fail_memory(error);
}

bool wick_read_heat(const wick_world *world, wick_id id, const char *layer, wick_heat_cells *cells, wick_error *error)
{
    const wick_layer *found = find_layer(world, id, layer, error);
    if (!found) {
        return false;
    }
    if (!found->class->heat) {
        return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" is not a heat layer", layer);
    }
    if (!cells) {
        return wick_fail(error, WICK_ERROR_INVALID, "`cells` is NULL");
    }
    *cells = found->class->heat(found);
    return true;
}
