#include "particles/debris.h"

#include "draw/builder_solids.h"
#include "layer/frames.h"
#include "particles/reading.h"

typedef struct scatter {
    const wick_layer *layer;
    const wick_placement *placement;
    wick_builder *builder;
    wick_quat turn; // Of the layer's space.
} scatter;

static wick_quat tumble(uint32_t key, float turns)
{
    wick_vf3 axis = wick_sphere_point(2 * wick_random(key, WICK_RANDOM_AXIS), wick_random(key, WICK_RANDOM_AXIS + 1));
    return wick_quat_about((wick_vec3){axis.x, axis.y, axis.z}, 360 * turns);
}

static void add_pieces(const wick_points *points, void *context)
{
    const scatter *self = context;
    const wick_placement *placement = self->placement;
    const wick_particles_description *settings = &self->layer->description->particles;
    const float(*values)[WICK_POINT_COUNT] = points->values;
    for (int i = 0; i < points->count; i++) {
        // A solid cannot fade, so it shrinks.
        float size = values[WICK_POINT_SIZE][i] * WICK_MIN(values[WICK_POINT_ALPHA][i], 1);
        wick_vec3 place = {values[WICK_POINT_X][i], values[WICK_POINT_Y][i], values[WICK_POINT_Z][i]};
        wick_vec3 color = {values[WICK_POINT_RED][i], values[WICK_POINT_GREEN][i], values[WICK_POINT_BLUE][i]};
        color = wick_vec3_scale(color, values[WICK_POINT_INTENSITY][i]);
        wick_solid solid = {
            .model = settings->mesh.model,
            .position = wick_vec3_add(placement->origin, wick_axes_to_host(placement->axes, place, placement->scale)),
            .color = color,
            .glow = wick_vec3_scale(color, settings->glow),
            .ambient = self->layer->stage->description->ambient.light,
            .user = placement->user,
            .order = placement->order,
        };
        wick_quat turn = wick_quat_product(self->turn, tumble(points->keys[i], values[WICK_POINT_ROTATION][i]));
        for (int axis = 0; axis < 3; axis++) {
            wick_vec3 unit = {(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)};
            solid.axes[axis] = wick_axes_to_host(placement->axes, wick_vec3_turn(turn, unit), placement->scale);
        }
        wick_solid_fit(&solid, size);
        if (size > 0 && wick_vec3_is_finite(solid.position)) {
            wick_builder_add_solid(self->builder, &solid);
        }
    }
}

void wick_debris_draw(const wick_layer *layer, const wick_placement *placement, wick_builder *builder)
{
    scatter self = {layer, placement, builder, wick_layer_to_stage(layer, layer->stage->now).rotation};
    wick_particles_read(layer, wick_stage_lead(layer->stage), add_pieces, &self);
}
