#include "world/scene.h"

#include "base/hash.h"
#include "draw/builder_solids.h"
#include "layer/frames.h"
#include "particles/emission.h"
#include "particles/lights.h"

// For each wick_anchor, a solid with no model, whose position and axes lead from that space to the host's.
static void find_anchors(const wick_world *world, const wick_instance *instance, wick_solid anchors[2])
{
    const wick_stage *stage = &instance->stage;
    wick_frame emitter = wick_emitter_frame(stage, stage->now);
    float fixed_scale = stage->description->unit * world->state.space.units_per_meter;
    anchors[WICK_SPACE_EFFECT].position = wick_instance_to_host(world, instance, emitter.position);
    anchors[WICK_SPACE_WORLD].position = (wick_vec3){0};
    for (int axis = 0; axis < 3; axis++) {
        wick_vec3 unit = {(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)};
        anchors[WICK_SPACE_EFFECT].axes[axis] =
            wick_axes_to_host(world->state.axes, wick_vec3_turn(emitter.rotation, unit), instance->scale);
        anchors[WICK_SPACE_WORLD].axes[axis] = wick_axes_to_host(world->state.axes, unit, fixed_scale);
    }
}

static wick_solid place(const wick_prop *prop, const wick_solid anchors[2])
{
    const wick_solid *anchor = &anchors[prop->space];
    wick_solid solid = {.model = prop->mesh.model, .position = wick_solid_point(anchor, prop->position)};
    for (int axis = 0; axis < 3; axis++) {
        solid.axes[axis] = wick_solid_vector(anchor, prop->axes[axis]);
    }
    if (prop->fit > 0) {
        wick_solid_fit(&solid, prop->fit);
    }
    return solid;
}

void wick_scene_draw(const wick_world *world, const wick_instance *instance, bool culls, wick_builder *builder)
{
    const wick_stage *stage = &instance->stage;
    const wick_prop_list *props = &stage->description->scene;
    const wick_projection *projection = &builder->list.projection;
    wick_solid anchors[2];
    find_anchors(world, instance, anchors);
    float level = -1;
    for (int i = 0; i < props->count; i++) {
        const wick_prop *prop = &props->items[i];
        wick_solid solid = place(prop, anchors);
        if (!prop->visible || (culls && !wick_projection_frames(projection, solid.position) &&
                               !wick_projection_sees(projection, wick_solid_bounds(&solid)))) {
            continue;
        }
        if (prop->glow.high > 0) {
            level = level < 0 ? wick_lights_level(stage) : level;
            uint32_t key =
                (uint32_t)wick_hash_add(~stage->seed, prop->name[0] ? wick_hash_text(prop->name) : (uint32_t)i);
            double glow = wick_value_for(&prop->glow, key, (wick_moment){stage->now, stage->period}, WICK_RANDOM_LIGHT);
            solid.glow = wick_vec3_scale(prop->glow_color, level * (float)glow);
        }
        solid.color = prop->color;
        solid.ambient = stage->description->ambient.light;
        solid.user = stage->user;
        solid.order = instance->order;
        wick_builder_add_solid(builder, &solid);
    }
}
