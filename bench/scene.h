// An effect running at steady state, with its memory counted.
#ifndef WICK_BENCH_SCENE_H
#define WICK_BENCH_SCENE_H

#include <wick/wick.h>

#include "support/allocator.h"

#define FRAME_WIDTH 1920
#define FRAME_HEIGHT 1080

typedef struct scene {
    allocation_counter counter; // The world's and the view's.
    wick_world *world;
    wick_view *view;
    wick_camera camera; // The file's.
    wick_id id;         // The last instance.
    wick_id influence;  // For a hook to set.
    double seconds;     // Passed in scene_update.
} scene;

typedef void scene_hook(scene *stage);

typedef struct scene_def {
    const char *file; // Within the source folder.
    wick_isa isa;
    int instances;
    double rate;                      // Above 0, replaces `main.rate`.
    double settling;                  // Above 0, replaces the seconds that it runs before it is handed over.
    const char *const *changes;       // NULL, or as for --set, with ' for ". They end in NULL.
    scene_hook *prepare, *each_frame; // Either may be NULL.
} scene_def;

scene *scene_create(scene_def def);
void scene_destroy(scene *stage);

// One frame. `before` may be NULL.
void scene_update(scene *stage, scene_hook *before);

// `camera` may be NULL.
const wick_draw_list *scene_draw(scene *stage, const wick_camera *camera);

#endif
