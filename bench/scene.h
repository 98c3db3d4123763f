// An effect running at steady state, with its memory counted.
#ifndef WICK_BENCH_SCENE_H
#define WICK_BENCH_SCENE_H

#include <wick/wick.h>

#include "support/allocator.h"

#define FRAME_WIDTH 1920
#define FRAME_HEIGHT 1080

// As `settling`: the instances have yet to start.
#define UNSETTLED (-1)

#define SCENE_CROWD 64

typedef struct scene {
    allocation_counter counter; // The world's and the view's.
    wick_effect *effect;
    wick_world *world;
    wick_view *view;
    wick_camera camera;         // The file's, or all zeros for a grid, which needs none.
    wick_id id;                 // The last instance.
    wick_id influence;          // For a hook to set.
    wick_id crowd[SCENE_CROWD]; // Likewise.
    double seconds;             // Passed in scene_update.
} scene;

typedef void scene_hook(scene *stage);

typedef struct scene_def {
    const char *file; // Within the source folder.
    wick_isa isa;
    wick_tasks tasks;
    int instances;
    uint32_t events;                  // Those that the instances report.
    double rate;                      // Above 0, replaces `main.rate`.
    double settling;                  // Unless 0, replaces the seconds that it runs before it is handed over.
    const char *const *changes;       // NULL, or as for --set, with ' for ". They end in NULL.
    scene_hook *prepare, *each_frame; // Either may be NULL.
} scene_def;

scene *scene_create(scene_def def);
void scene_destroy(scene *stage);

// One frame. `before` may be NULL.
void scene_update(scene *stage, scene_hook *before);

// `camera` may be NULL.
const wick_draw_list *scene_draw(scene *stage, const wick_camera *camera);

// Nanoseconds for each live particle and frame. A frame is an update and a draw list.
typedef struct particle_time {
    double update, frame;
} particle_time;

particle_time scene_time_particles(scene *stage, const wick_camera *camera, int frames);

#endif
