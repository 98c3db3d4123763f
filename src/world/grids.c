// Painting on grid layers, and reading them.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/vec3.h"
#include "world/world.h"

static WICK_NOINLINE bool paint(wick_layer *layer, const wick_brush *brush, wick_error *error)
{
    if (!layer->class->paint) {
        return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" is not a heat, ripple or fluid layer",
                         layer->description->name);
    }
    if (!wick_vec3_is_finite((wick_vec3){brush->x, brush->y, brush->radius}) ||
        !wick_vec3_is_finite((wick_vec3){brush->vx, brush->vy, 0}) || brush->radius < 0 ||
        !(brush->strength >= 0 && brush->strength <= 1)) {
        return wick_fail(
            error, WICK_ERROR_INVALID,
            "a brush needs a finite place and velocity, a radius of 0 or more, and a strength from 0 to 1");
    }
    return layer->class->paint(layer, brush) || wick_fail_memory(error);
}

bool wick_paint(wick_world *world, wick_id id, const char *layer, wick_brush brush, wick_error *error)
{
    wick_layer *found = wick_instance_find_layer(wick_world_find(world, id, error), layer, error);
    wick_float_mode host = wick_float_mode_enter();
    bool painted = found && paint(found, &brush, error);
    wick_float_mode_leave(host);
    return painted;
}

bool wick_read_heat(const wick_world *world, wick_id id, const char *layer, wick_heat_cells *cells, wick_error *error)
{
    const wick_layer *found = wick_instance_find_layer(wick_world_find(world, id, error), layer, error);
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

bool wick_read_fluid(const wick_world *world, wick_id id, const char *layer, wick_fluid_state *state, wick_error *error)
{
    const wick_layer *found = wick_instance_find_layer(wick_world_find(world, id, error), layer, error);
    if (!found) {
        return false;
    }
    if (!found->class->fluid) {
        return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" is not a fluid layer", layer);
    }
    if (!state) {
        return wick_fail(error, WICK_ERROR_INVALID, "`state` is NULL");
    }
    wick_float_mode host = wick_float_mode_enter();
    bool read = found->class->fluid(found, state);
    wick_float_mode_leave(host);
    return read || wick_fail_memory(error);
}
