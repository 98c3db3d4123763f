#include "scene.h"

#include <stdio.h>

#include <wick/io.h>

#include "bench.h"

// Twice the longest life in any workload.
#define SETTLING_SECONDS 6

scene *scene_create(scene_def def)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", WICK_SOURCE_DIR, def.file);
    wick_error error;
    wick_effect *effect = wick_effect_load(path, NULL, &error);
    if (!effect || (def.rate > 0 && !wick_effect_set(effect, "main.rate", wick_number(def.rate), &error))) {
        die("%s", error.message);
    }

    scene *stage = allocate_or_die(1, sizeof *stage);
    wick_world_def world_def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    world_def.isa = def.isa;
    world_def.allocator = view_def.allocator = counting_allocator(&stage->counter);
    stage->world = wick_world_create(&world_def, &error);
    stage->view = wick_view_create(&view_def, &error);
    if (!stage->world || !stage->view) {
        die("%s", error.message);
    }
    for (int i = 0; i < def.instances; i++) {
        if (!wick_spawn(stage->world, effect, NULL, &error)) {
            die("%s", error.message);
        }
    }
    if (!wick_effect_camera(effect, stage->world, &stage->camera)) {
        die("%s names no camera", path);
    }
    stage->camera.aspect = (float)FRAME_WIDTH / FRAME_HEIGHT;
    wick_effect_destroy(effect);
    wick_world_advance(stage->world, SETTLING_SECONDS);
    return stage;
}

void scene_destroy(scene *stage)
{
    wick_view_destroy(stage->view);
    wick_world_destroy(stage->world);
    free(stage);
}

const wick_draw_list *scene_draw(scene *stage, const wick_camera *camera)
{
    const wick_draw_list *list = wick_view_draw(stage->view, stage->world, camera);
    if (list->status != WICK_OK || list->sprite_count == 0) {
        die("the draw list is empty");
    }
    return list;
}
