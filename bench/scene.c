#include "scene.h"

#include <stdio.h>
#include <string.h>

#include <wick/io.h>

#include "bench.h"

// Twice the longest life in any workload.
#define SETTLING_SECONDS 6

static void apply_change(wick_effect *effect, const char *change)
{
    char assignment[512];
    snprintf(assignment, sizeof assignment, "%s", change);
    for (char *quote = strchr(assignment, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    wick_error error;
    if (!wick_effect_assign(effect, assignment, NULL, &error)) {
        die("%s", error.message);
    }
}

scene *scene_create(scene_def def)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", WICK_SOURCE_DIR, def.file);
    wick_error error;
    wick_effect *effect = wick_effect_load(path, NULL, &error);
    if (!effect || (def.rate > 0 && !wick_effect_set(effect, "main.rate", wick_number(def.rate), &error))) {
        die("%s", error.message);
    }
    for (const char *const *change = def.changes; change && *change; change++) {
        apply_change(effect, *change);
    }

    scene *stage = allocate_or_die(1, sizeof *stage);
    wick_world_def world_def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    world_def.isa = def.isa;
    world_def.tasks = view_def.tasks = def.tasks;
    world_def.allocator = view_def.allocator = counting_allocator(&stage->counter);
    stage->world = wick_world_create(&world_def, &error);
    stage->view = wick_view_create(&view_def, &error);
    if (!stage->world || !stage->view) {
        die("%s", error.message);
    }
    wick_spawn_def spawn_def = wick_default_spawn_def();
    spawn_def.events = def.events;
    for (int i = 0; i < def.instances; i++) {
        stage->id = wick_spawn(stage->world, effect, &spawn_def, &error);
        if (!stage->id) {
            die("%s", error.message);
        }
    }
    if (wick_effect_camera(effect, stage->world, &stage->camera)) {
        stage->camera.aspect = (float)FRAME_WIDTH / FRAME_HEIGHT;
    }
    stage->effect = effect;
    if (def.prepare) {
        def.prepare(stage);
    }
    while (stage->seconds < (def.settling != 0 ? def.settling : SETTLING_SECONDS) - FRAME_SECONDS / 2) {
        scene_update(stage, def.each_frame);
    }
    return stage;
}

void scene_update(scene *stage, scene_hook *before)
{
    if (before) {
        before(stage);
    }
    wick_world_update(stage->world, FRAME_SECONDS);
    stage->seconds += FRAME_SECONDS;
}

void scene_destroy(scene *stage)
{
    wick_view_destroy(stage->view);
    wick_world_destroy(stage->world);
    wick_effect_destroy(stage->effect);
    free(stage);
}

const wick_draw_list *scene_draw(scene *stage, const wick_camera *camera)
{
    const wick_draw_list *list = wick_view_draw(stage->view, stage->world, camera);
    if (list->status != WICK_OK || list->batch_count == 0) {
        die("the draw list is empty");
    }
    return list;
}

particle_time scene_time_particles(scene *stage, const wick_camera *camera, int frames)
{
    double live = (double)wick_world_particle_count(stage->world);
    scene_draw(stage, camera);
    // Reading the processor's time costs more than a tiny frame, so the wall's only says how to divide it.
    double update = 0, spent = nanoseconds(), start = wall_nanoseconds(), drawn = start;
    for (int frame = 0; frame < frames; frame++) {
        wick_world_update(stage->world, FRAME_SECONDS);
        update += wall_nanoseconds() - drawn;
        scene_draw(stage, camera);
        drawn = wall_nanoseconds();
    }
    double each = (nanoseconds() - spent) / frames / live;
    return (particle_time){each * update / (drawn - start), each};
}
