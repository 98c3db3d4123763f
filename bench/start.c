// The start rows: what each built-in effect, and each file that is named, costs before its frames are steady.
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <wick/baker.h>
#include <wick/io.h>

#include "bench.h"

enum {
    SIDE = 256,
    BAKED_FRAMES = 16
};

typedef enum step {
    STEP_LOAD,
    STEP_SPAWN,
    STEP_WARM_UP,
    STEP_FIRST_LIST,
    STEP_FIRST_RENDER,
    STEP_UPDATE,
    STEP_LIST,
    STEP_RENDER,
    STEP_RESPAWN,
    STEP_FIRST_SET,
    STEP_SET,
    STEP_PLAN,
    STEP_BAKE,
    STEP_COUNT,
} step;

static const char *const step_names[STEP_COUNT] = {"load",   "spawn", "warm-up", "list 1",  "render 1",
                                                   "update", "list",  "render",  "spawn 2", "set 1",
                                                   "set",    "plan",  "bake"};

typedef struct stopwatch {
    double start, best[STEP_COUNT];
    wick_error error;
} stopwatch;

// Ends a step, and begins the next.
static void lap(stopwatch *watch, step which, bool succeeded)
{
    watch->best[which] = fmin(watch->best[which], wall_nanoseconds() - watch->start);
    if (!succeeded) {
        die("%s", watch->error.message);
    }
    watch->start = wall_nanoseconds();
}

static void time_playing(const wick_effect *effect, wick_isa isa, const wick_surface *surface, stopwatch *watch)
{
    wick_error *error = &watch->error;
    wick_world_def world_def = wick_default_world_def();
    wick_raster_def raster_def = wick_default_raster_def();
    world_def.isa = raster_def.isa = isa;
    wick_world *world = wick_world_create(&world_def, error);
    wick_view *view = wick_view_create(NULL, error);
    wick_raster *raster = wick_raster_create(&raster_def, error);
    wick_id id = world && view && raster ? wick_spawn(world, effect, NULL, error) : 0;
    lap(watch, STEP_SPAWN, id);
    wick_world_update(world, 0);
    lap(watch, STEP_WARM_UP, true);

    wick_camera own;
    const wick_camera *camera = wick_effect_camera(effect, world, &own) ? &own : NULL;
    wick_world_update(world, 0.25); // So that a one-shot has something to show.
    watch->start = wall_nanoseconds();
    const wick_draw_list *list = wick_view_draw(view, world, camera);
    lap(watch, STEP_FIRST_LIST, true);
    lap(watch, STEP_FIRST_RENDER, wick_raster_draw(raster, list, surface, error));
    wick_world_update(world, FRAME_SECONDS);
    lap(watch, STEP_UPDATE, true);
    list = wick_view_draw(view, world, camera);
    lap(watch, STEP_LIST, true);
    lap(watch, STEP_RENDER, wick_raster_draw(raster, list, surface, error));
    lap(watch, STEP_RESPAWN, wick_spawn(world, effect, NULL, error));
    lap(watch, STEP_FIRST_SET, wick_set_number(world, id, "post.exposure", 0.25, error));
    lap(watch, STEP_SET, wick_set_number(world, id, "post.exposure", 0.5, error));
    wick_raster_destroy(raster);
    wick_view_destroy(view);
    wick_world_destroy(world);
}

static void time_baking(const wick_effect *effect, wick_isa isa, const wick_surface *surface, stopwatch *watch)
{
    wick_baker_def def = wick_default_baker_def();
    def.surface = *surface;
    def.frames.count = BAKED_FRAMES;
    def.isa = isa;
    watch->start = wall_nanoseconds();
    wick_baker *baker = wick_baker_create(effect, &def, &watch->error);
    lap(watch, STEP_PLAN, baker);
    int frame = 0;
    while (frame < BAKED_FRAMES && wick_baker_draw(baker, frame, surface->pixels, &watch->error)) {
        frame++;
    }
    lap(watch, STEP_BAKE, frame == BAKED_FRAMES);
    wick_baker_destroy(baker);
}

static void run_row(const char *name, const char *path, const bench_options *options)
{
    wick_surface surface = {.pixels = allocate_or_die((size_t)SIDE * SIDE, 4), .width = SIDE, .height = SIDE};
    stopwatch watch;
    for (step which = 0; which < STEP_COUNT; which++) {
        watch.best[which] = INFINITY;
    }
    for (int round = 0; round < options->rounds; round++) {
        watch.start = wall_nanoseconds();
        wick_effect *effect = wick_effect_load(path, &(wick_load_def){.texture = "soft"}, &watch.error);
        lap(&watch, STEP_LOAD, effect);
        time_playing(effect, options->isa, &surface, &watch);
        time_baking(effect, options->isa, &surface, &watch);
        wick_effect_destroy(effect);
    }
    printf("%-20.20s", name);
    for (step which = 0; which < STEP_COUNT; which++) {
        printf(" %8.*f", watch.best[which] < 1e4, watch.best[which] / 1e3);
    }
    printf("\n");
    free(surface.pixels);
}

static void print_heading(void)
{
    printf("\nStart: the fewest microseconds for each step, in order, with pictures of %dx%d; a bake has %d\n%-20s",
           SIDE, SIDE, BAKED_FRAMES, "row");
    for (step which = 0; which < STEP_COUNT; which++) {
        printf(" %8s", step_names[which]);
    }
    printf("\n");
}

int run_start_rows(const bench_options *options)
{
    glob_t effects;
    if (glob(WICK_SOURCE_DIR "/effects/*.json", 0, NULL, &effects) != 0) {
        die("cannot list the built-in effects");
    }
    int count = 0;
    for (size_t i = 0; i < effects.gl_pathc + (size_t)options->pattern_count; i++) {
        bool built_in = i < effects.gl_pathc;
        const char *path = built_in ? effects.gl_pathv[i] : options->patterns[i - effects.gl_pathc];
        const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
        char name[64];
        snprintf(name, sizeof name, "start-%.*s", (int)strcspn(file, "."), file);
        if (built_in ? row_is_chosen(options, name) : access(path, R_OK) == 0) {
            if (count++ == 0) {
                print_heading();
            }
            run_row(name, path, options);
        }
    }
    globfree(&effects);
    return count;
}
