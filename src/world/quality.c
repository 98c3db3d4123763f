// How many of an instance's births are kept, by the host's word or by its size on the screen.
#include "base/float_mode.h"
#include "world/world.h"

// Fewer particles than this share no longer make an outline.
#define LEAST_FITTED 0.0625f

// So that a camera which creeps does not retune an instance in every frame.
#define FITTED_STEPS 32

static WICK_NOINLINE void set_quality(wick_world *world, wick_instance *instance, float quality)
{
    if (quality >= 0 && quality <= 1 && quality != instance->quality) {
        instance->quality = quality;
        (void)wick_instance_tune(world, instance);
    }
}

void wick_set_quality(wick_world *world, wick_id id, float quality)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        wick_float_mode host = wick_float_mode_enter();
        set_quality(world, instance, quality);
        wick_float_mode_leave(host);
    }
}

// An instance that shows nothing yet is taken to reach a meter around its emitter.
static wick_box bounds_of(const wick_world *world, const wick_instance *instance)
{
    wick_box box = WICK_EMPTY_BOX;
    for (int i = 0; i < instance->stage.description->layer_count; i++) {
        if (instance->stage.description->layers[i].visible) {
            box = wick_box_union(box, wick_instance_layer_bounds(world, instance, instance->stage.layers[i]));
        }
    }
    bool young = wick_box_is_empty(box) || instance->stage.now < instance->stage.appears + WICK_CLOCK_RATE / 4;
    float reach = young ? instance->stage.size * world->state.space.units_per_meter : 0;
    wick_vec3 corner = {reach, reach, reach};
    return wick_box_union(box, (wick_box){wick_vec3_subtract(instance->destination, corner),
                                          wick_vec3_add(instance->destination, corner)});
}

// As a share of the screen's height.
static float apparent_size(const wick_projection *projection, wick_box box)
{
    wick_vec3 extent = wick_vec3_subtract(box.high, box.low), center = wick_vec3_step(box.low, extent, 0.5f);
    wick_vec3 toward = {projection->clip_w[0], projection->clip_w[1], projection->clip_w[2]};
    wick_vec3 upward = {projection->clip_y[0], projection->clip_y[1], projection->clip_y[2]};
    float width = WICK_MAX(extent.x, WICK_MAX(extent.y, extent.z));
    float w = wick_vec3_dot(toward, center) + projection->clip_w[3] - 0.5f * width * (float)wick_vec3_length(toward);
    return w > 0 ? 0.5f * width * wick_vec3_dot(upward, projection->up) / w : INFINITY;
}

static WICK_NOINLINE void fit(wick_world *world, wick_instance *instance, const wick_camera *cameras, int count,
                              float full_size)
{
    if (!(full_size > 0)) {
        return;
    }
    wick_box box = bounds_of(world, instance);
    float largest = 0;
    for (int i = 0; i < count; i++) {
        wick_projection projection;
        if (!wick_projection_make(&projection, &cameras[i], &world->state.space)) {
            return;
        }
        float size = wick_projection_sees(&projection, box) ? apparent_size(&projection, box) : 0;
        largest = WICK_MAX(largest, size);
    }
    float share = WICK_MIN(largest / full_size, 1);
    set_quality(world, instance, WICK_MAX(ceilf(share * share * FITTED_STEPS) / FITTED_STEPS, LEAST_FITTED));
}

float wick_fit_quality(wick_world *world, wick_id id, const wick_camera *cameras, int count, float full_size)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance && cameras && count > 0) {
        wick_float_mode host = wick_float_mode_enter();
        fit(world, instance, cameras, count, full_size);
        wick_float_mode_leave(host);
    }
    return instance ? instance->quality : 0;
}
