// A row for each file that is named: its load against its frames, and its update against the fountain's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <wick/bake.h>
#include <wick/io.h>

#include "bench.h"
#include "scene.h"

enum {
    SIDE = 512,
    FRAMES = 60,
    FOUNTAIN_LIFE = 2, // Its mean.
};

typedef struct turn {
    double load, frames, update; // In nanoseconds.
    double particles;            // The sum over its frames.
} turn;

// Returns the particles' sum over the frames.
static double time_updates(wick_world *world, double *time)
{
    wick_world *twin = wick_world_create(NULL, NULL);
    if (!twin || !wick_world_copy(twin, world, NULL)) {
        die("out of memory");
    }
    double start = nanoseconds(), particles = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        wick_world_update(world, FRAME_SECONDS);
    }
    *time = nanoseconds() - start;
    for (int frame = 0; frame < FRAMES; frame++) {
        wick_world_update(twin, FRAME_SECONDS);
        particles += (double)wick_world_particle_count(twin);
    }
    wick_world_destroy(twin);
    return particles;
}

static double time_frames(wick_world *world, wick_camera camera, wick_isa isa)
{
    wick_raster_def def = wick_default_raster_def();
    def.isa = isa;
    wick_error error;
    wick_view *view = wick_view_create(NULL, &error);
    wick_raster *raster = view ? wick_raster_create(&def, &error) : NULL;
    uint8_t *pixels = allocate_or_die((size_t)SIDE * SIDE, 4);
    wick_surface surface = {.pixels = pixels, .width = SIDE, .height = SIDE, .pitch = (ptrdiff_t)4 * SIDE};
    camera.aspect = 1;
    double start = nanoseconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        wick_world_update(world, FRAME_SECONDS);
        if (!raster || !wick_raster_draw(raster, wick_view_draw(view, world, &camera), &surface, &error)) {
            die("%s", error.message);
        }
    }
    double time = nanoseconds() - start;
    free(pixels);
    wick_raster_destroy(raster);
    wick_view_destroy(view);
    return time;
}

// A steady effect is timed once it has developed, and a one-shot from its start.
static wick_world *world_for(const wick_effect *effect, wick_isa isa)
{
    wick_world_def def = wick_default_world_def();
    def.isa = isa;
    wick_error error;
    wick_schedule schedule;
    wick_world *world = wick_world_create(&def, &error);
    if (!world || !wick_spawn(world, effect, NULL, &error) || !wick_bake_schedule(effect, &schedule, &error)) {
        die("%s", error.message);
    }
    wick_world_advance(world, schedule.steady ? schedule.developed : 0);
    return world;
}

static turn take_turn(const char *path, wick_isa isa)
{
    wick_error error;
    double start = nanoseconds();
    wick_effect *effect = wick_effect_load(path, &(wick_load_def){.texture = "soft"}, &error);
    turn times = {.load = nanoseconds() - start};
    if (!effect) {
        die("%s", error.message);
    }
    wick_world *drawn = world_for(effect, isa), *updated = world_for(effect, isa);
    wick_camera camera;
    if (!wick_effect_camera(effect, drawn, &camera)) {
        die("%s names no camera", path);
    }
    times.frames = time_frames(drawn, camera, isa);
    times.particles = time_updates(updated, &times.update);
    wick_world_destroy(drawn);
    wick_world_destroy(updated);
    wick_effect_destroy(effect);
    return times;
}

static void run_row(const char *path, const bench_options *options)
{
    double particles = take_turn(path, options->isa).particles;
    scene *fountain = scene_create((scene_def){.file = "bench/workloads/fountain.json",
                                               .isa = options->isa,
                                               .instances = 1,
                                               .rate = WICK_MAX(particles / FRAMES, 1) / FOUNTAIN_LIFE});
    double loads[MAX_ROUNDS], frames[MAX_ROUNDS], updates[MAX_ROUNDS], fountains[MAX_ROUNDS];
    for (int round = 0; round < options->rounds; round++) {
        turn times = take_turn(path, options->isa);
        loads[round] = times.load / 1e6;
        frames[round] = times.frames / 1e6;
        updates[round] = times.update / FRAMES;
        time_updates(fountain->world, &fountains[round]);
    }
    double load = median(loads, options->rounds), drawing = median(frames, options->rounds);
    double update = median(updates, options->rounds), yardstick = median(fountains, options->rounds) / FRAMES;
    printf("%-40.40s %7.2f %9.2f %9.0f %8.0f %8.0f %6.2f  %s\n", strrchr(path, '/') ? strrchr(path, '/') + 1 : path,
           load, drawing, particles / FRAMES, update, yardstick, update / yardstick,
           verdict(load < drawing && update <= 3 * yardstick, false));
    scene_destroy(fountain);
}

int run_import_rows(const bench_options *options)
{
    int count = 0;
    for (int i = 0; i < options->pattern_count; i++) {
        if (access(options->patterns[i], R_OK) == 0) {
            if (count++ == 0) {
                printf("\nFiles: milliseconds to load and to render %d frames, and nanoseconds an update\n"
                       "%-40s    load    frames particles   update fountain  ratio\n",
                       FRAMES, "file");
            }
            run_row(options->patterns[i], options);
        }
    }
    return count;
}
