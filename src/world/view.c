// Choosing and ordering what a camera sees, and having the layers draw it.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/sort.h"
#include "base/tasks.h"
#include "base/vec3.h"
#include "draw/builder_solids.h"
#include "draw/ordering.h"
#include "particles/lights.h"
#include "world/scene.h"

struct wick_view {
    wick_view_def def;
    wick_builder builder;
    wick_jobs *jobs;   // NULL without threads.
    wick_buffer order; // Of wick_sort_item.
};

wick_view_def wick_default_view_def(void)
{
    return (wick_view_def){.mask = UINT32_MAX};
}

wick_view *wick_view_create(const wick_view_def *def, wick_error *error)
{
    wick_view_def chosen = def ? *def : wick_default_view_def();
    if (!wick_allocator_check(&chosen.allocator, error) || !wick_tasks_check(&chosen.tasks, error)) {
        return NULL;
    }
    wick_view *view = wick_allocate_zeroed(&chosen.allocator, 1, sizeof *view);
    if (!view) {
        wick_fail_memory(error);
        return NULL;
    }
    view->def = chosen;
    view->builder.tasks = chosen.tasks;
    if (wick_worker_count(&chosen.tasks) > 1) {
        view->jobs = wick_allocate_zeroed(&chosen.allocator, 1, sizeof(wick_jobs));
        if (!view->jobs) {
            wick_view_destroy(view);
            wick_fail_memory(error);
            return NULL;
        }
        view->jobs->tasks = chosen.tasks;
    }
    return view;
}

void wick_view_destroy(wick_view *view)
{
    if (view) {
        wick_allocator allocator = view->def.allocator;
        wick_builder_destroy(&view->builder, &allocator);
        wick_buffer_release(&view->order, &allocator);
        wick_release(&allocator, view->jobs);
        wick_release(&allocator, view);
    }
}

static bool is_shown(const wick_view *view, const wick_instance *instance)
{
    return instance && !instance->acts && instance->stage.mask & view->def.mask;
}

// Lists the instances that the view admits, keyed by their order, and adds up what they need.
static size_t choose(wick_view *view, const wick_world *world, wick_draw_needs *needs)
{
    wick_sort_item *items = view->order.data;
    size_t count = 0;
    for (size_t i = 0; i < world->state.list_length; i++) {
        const wick_instance *instance = wick_world_list(world)[i];
        if (i + WICK_LOOKAHEAD < world->state.list_length) {
            wick_instances_prefetch(wick_world_list(world) + i + 1, false);
        }
        if (!is_shown(view, instance)) {
            continue;
        }
        const wick_description *description = instance->stage.description;
        if (count == 0) {
            view->builder.list.post = description->post;
        }
        if (description->post.blending != WICK_BLENDING_SRGB) {
            view->builder.list.post.blending = WICK_BLENDING_LINEAR;
        }
        items[count++] = (wick_sort_item){(uint64_t)((uint32_t)instance->order ^ 0x80000000U) << 32, i};
        if (description->lights.count > 0) {
            needs->lights += wick_lights_measure(&instance->stage);
        }
        needs->solids += view->def.hides_scenes ? 0 : (size_t)description->scene.count;
        for (int k = 0; k < description->layer_count; k++) {
            if (description->layers[k].visible) {
                instance->stage.layers[k]->class->measure(instance->stage.layers[k], needs);
            }
        }
    }
    return count;
}

static void add_depth_to_keys(wick_sort_item *items, size_t count, const wick_world *world, wick_vec3 forward)
{
    for (size_t i = 0; i < count; i++) {
        items[i].key |= wick_far_first_key(wick_vec3_dot(wick_world_list(world)[items[i].index]->position, forward));
    }
}

// Lists those of the instance's lights that matter to the camera. They already lie at the end of the list's.
static void keep_lights(wick_builder *builder, const wick_placement *placement, bool culls)
{
    wick_light *kept = builder->lights.data;
    for (size_t i = 0; i < placement->light_count; i++) {
        wick_light light = placement->lights[i];
        wick_vec3 reach = {light.radius, light.radius, light.radius};
        wick_box box = {wick_vec3_subtract(light.position, reach), wick_vec3_add(light.position, reach)};
        if (!culls || wick_projection_sees(&builder->list.projection, box)) {
            kept[builder->list.light_count++] = light;
            builder->list.lights = kept;
        }
    }
}

static void draw_instance(wick_view *view, const wick_world *world, const wick_instance *instance, bool culls)
{
    wick_builder *builder = &view->builder;
    size_t first_solid = builder->gathered_count, first_light = builder->list.light_count;
    const wick_projection *projection = &builder->list.projection;
    wick_placement placement = {.axes = world->state.axes,
                                .scale = instance->scale,
                                .origin = instance->origin,
                                .order = instance->order,
                                .user = instance->stage.user,
                                .encoded = builder->list.post.blending == WICK_BLENDING_SRGB};
    if (instance->stage.description->lights.count > 0 && builder->lights.data && wick_instance_started(instance)) {
        wick_light *lights = (wick_light *)builder->lights.data + builder->list.light_count;
        placement.light_count = wick_lights_write(&instance->stage, &placement, lights);
        placement.lights = lights;
    }
    // Finding bounds takes a pass over the particles, which is wasted on an instance whose emitter is in sight.
    bool in_sight = !culls || wick_projection_frames(projection, instance->position);
    for (int i = 0; i < instance->stage.description->layer_count; i++) {
        const wick_layer *layer = instance->stage.layers[i];
        if (layer->description->visible &&
            (in_sight || wick_projection_sees(projection, wick_instance_layer_bounds(world, instance, layer)))) {
            layer->class->draw(layer, &placement, builder);
        }
    }
    keep_lights(builder, &placement, culls);
    if (instance->stage.description->scene.count > 0 && !view->def.hides_scenes && wick_instance_started(instance)) {
        wick_scene_draw(world, instance, culls, builder);
    }
    if (builder->gathered_count > first_solid) {
        wick_builder_light_solids(builder, first_solid, first_light);
    }
}

static wick_jobs *choose_jobs(wick_view *view, size_t cost)
{
    if (!view->jobs || cost < WICK_WORTH_THREADS) {
        return NULL;
    }
    bool shared = wick_jobs_begin(view->jobs);
    wick_jobs_note_alone(view->jobs, cost);
    return shared ? view->jobs : NULL;
}

static WICK_NOINLINE wick_status draw(wick_view *view, const wick_world *world, const wick_camera *camera)
{
    wick_builder *builder = &view->builder;
    float meter = world->state.space.units_per_meter;
    wick_camera plain = {.type = WICK_CAMERA_RECTANGLE, .height = 2 * meter};
    if (!wick_projection_make(&builder->list.projection, camera ? camera : &plain, &world->state.space)) {
        return WICK_ERROR_INVALID;
    }
    if (!wick_buffer_reserve(&view->order, 2 * world->state.instance_count, sizeof(wick_sort_item),
                             &view->def.allocator)) {
        return WICK_ERROR_MEMORY;
    }
    wick_draw_needs needs = {.has_jobs = view->jobs != NULL};
    size_t count = choose(view, world, &needs);
    if (!wick_builder_reserve(builder, &needs, &view->def.allocator)) {
        return WICK_ERROR_MEMORY;
    }
    builder->jobs = choose_jobs(view, needs.job_cost);
    if (camera && needs.depth_order) {
        add_depth_to_keys(view->order.data, count, world, builder->list.projection.forward);
    }
    const wick_sort_item *sorted = wick_sort(view->order.data, count);
    for (size_t i = 0; i < count; i++) {
        wick_instance *ahead[WICK_LOOKAHEAD];
        for (size_t k = 0; k < WICK_LOOKAHEAD; k++) {
            ahead[k] = i + k + 1 < count ? wick_world_list(world)[sorted[i + k + 1].index] : NULL;
        }
        wick_instances_prefetch(ahead, true);
        draw_instance(view, world, wick_world_list(world)[sorted[i].index], camera != NULL);
    }
    if (builder->jobs) {
        wick_jobs_finish(builder->jobs);
    }
    wick_builder_finish(builder);
    if (builder->gathered_count > 0) {
        wick_builder_list_solids(builder);
    }
    if (camera) {
        wick_sort_batches(builder, world->services.isa);
    }
    if (!camera && needs.batches == 1 && needs.solids == 0 && builder->list.batch_count == 1 &&
        builder->list.batches->grid) {
        ((wick_grid *)builder->list.batches->grid)->fills_target = true;
    }
    return WICK_OK;
}

const wick_draw_list *wick_view_draw(wick_view *view, const wick_world *world, const wick_camera *camera)
{
    static const wick_draw_list nothing = {.status = WICK_ERROR_INVALID};
    if (!view || !world) {
        return &nothing;
    }
    wick_draw_list *list = &view->builder.list;
    wick_builder_clear(&view->builder);
    list->post = (wick_post){.exposure = 1};
    wick_float_mode host = wick_float_mode_enter();
    list->status = draw(view, world, camera);
    wick_float_mode_leave(host);
    return list;
}

static WICK_NOINLINE bool place_camera(const wick_effect *effect, const wick_world *world, wick_camera *camera)
{
    float unit;
    wick_camera_description described = wick_effect_camera_description(effect, &unit);
    if (!described.given) {
        return false;
    }
    float scale = unit * world->state.space.units_per_meter;
    wick_vec3 position = wick_axes_to_host(world->state.axes, described.position, scale);
    wick_vec3 target = wick_axes_to_host(world->state.axes, described.target, scale);
    *camera = described.height > 0 ? wick_camera_orthographic(position, target, described.height * scale)
                                   : wick_camera_perspective(position, target, described.fov);
    return true;
}

bool wick_effect_camera(const wick_effect *effect, const wick_world *world, wick_camera *camera)
{
    wick_float_mode host = wick_float_mode_enter();
    bool placed = effect && world && camera && place_camera(effect, world, camera);
    wick_float_mode_leave(host);
    return placed;
}
