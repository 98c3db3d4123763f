// The OpenGL rows: wick_gl against plain instanced quads on llvmpipe, and what submitting a list costs the processor.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "driverless.h"
#include "headless/offscreen.h"
#include "llvmpipe.h"
#include "scene.h"

#define SUBMIT_FRAMES 50
#define EFFECT_FRAMES 10
#define MOST_COPIES 2

static const char *const workloads[] = {"large", "medium", "small", "textured"};

typedef struct submit_row {
    const char *name, *file;
    int instances;
    double rate;
} submit_row;

// clang-format off
#define EFFECT(name) {name, "effects/" name ".json", 1, 0}
static const submit_row submit_rows[] = {
    EFFECT("burning-star"), EFFECT("burning-text"), EFFECT("campfire"), EFFECT("candle"), EFFECT("classic"),
    EFFECT("classic-grid"), EFFECT("cloud"), EFFECT("ember-text"), EFFECT("explosion"), EFFECT("fireworks"),
    EFFECT("fluid-fire"), EFFECT("fluid-fireball"), EFFECT("fluid-smoke"), EFFECT("fluid-torch"), EFFECT("fountain"),
    EFFECT("lightning"), EFFECT("portal"), EFFECT("rain"), EFFECT("ripples"), EFFECT("smoke"), EFFECT("smoke-grid"),
    EFFECT("snow"), EFFECT("sparkler"), EFFECT("torch"), EFFECT("wall"),
    {"100-campfires", "effects/campfire.json", 100, 0},
    {"10000-instances", "bench/workloads/fountain.json", 10000, 10},
};
// clang-format on

// Each has a context of its own, so they take turns by the row and not by the round.
static double time_baseline(const wick_draw_list *list, int rounds)
{
    llvmpipe *peer = llvmpipe_create();
    llvmpipe_load(peer, list, PRIMITIVE_INSTANCES);
    llvmpipe_draw(peer);
    double times[MAX_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        double start = nanoseconds();
        llvmpipe_draw(peer);
        times[round] = nanoseconds() - start;
    }
    llvmpipe_destroy(peer);
    return median(times, rounds);
}

static double time_wick_gl(const wick_draw_list *list, int rounds)
{
    wick_error error;
    wick_offscreen *offscreen = wick_offscreen_create(WICK_API_OPENGL, false, &error);
    double times[MAX_ROUNDS + 1];
    for (int round = 0; round <= rounds; round++) {
        wick_surface surface = {.width = FRAME_WIDTH, .height = FRAME_HEIGHT};
        double start = nanoseconds();
        if (!offscreen || !wick_offscreen_time(offscreen, list, &surface, &(wick_gl_timing){0}, &error)) {
            die("%s", error.message);
        }
        times[round] = nanoseconds() - start;
    }
    wick_offscreen_destroy(offscreen);
    // The first draw also compiles the shaders.
    return median(times + 1, rounds);
}

static void run_workload(const char *name, const char *workload, const bench_options *options)
{
    char file[64];
    snprintf(file, sizeof file, "bench/workloads/sprites-%s.json", workload);
    scene *stage = scene_create((scene_def){.file = file, .isa = options->isa, .instances = 1});
    const wick_draw_list *list = scene_draw(stage, &stage->camera);
    double theirs = time_baseline(list, options->rounds), ours = time_wick_gl(list, options->rounds);
    printf("%-12s %8zu sprites: %7.1f ms on llvmpipe, and plain instances %7.1f: %4.2fx as fast, %s\n", name,
           list->sprite_count, ours / 1e6, theirs / 1e6, theirs / ours, ours <= theirs ? "met" : "MISSED");
    scene_destroy(stage);
}

static void copy_arrays(const wick_batch *batch, char *to)
{
    const float *arrays[] = {batch->x, batch->y, batch->z, batch->size};
    size_t bytes = batch->count * sizeof(float);
    for (size_t i = 0; i < WICK_COUNT_OF(arrays); i++) {
        memcpy(to + i * bytes, arrays[i], bytes);
    }
    memcpy(to + WICK_COUNT_OF(arrays) * bytes, batch->color, 2 * bytes);
}

static void run_submit(const bench_options *options, bool uploads)
{
    scene *stage =
        scene_create((scene_def){.file = "bench/workloads/fountain.json", .isa = options->isa, .instances = 1});
    const wick_draw_list *list = scene_draw(stage, &stage->camera);
    char *copy = allocate_or_die(list->sprite_count, 6 * sizeof(float));
    driverless *renderer = driverless_create(uploads);
    driverless_draw(renderer, list);
    double ours[MAX_ROUNDS], copies[MAX_ROUNDS];
    for (int round = 0; round < options->rounds; round++) {
        double start = nanoseconds();
        for (int frame = 0; frame < SUBMIT_FRAMES; frame++) {
            copy_arrays(list->batches, copy);
            __asm__ volatile("" : : "r"(copy) : "memory");
        }
        copies[round] = (nanoseconds() - start) / SUBMIT_FRAMES;
        start = nanoseconds();
        for (int frame = 0; frame < SUBMIT_FRAMES; frame++) {
            driverless_draw(renderer, list);
        }
        ours[round] = (nanoseconds() - start) / SUBMIT_FRAMES;
    }
    double submit = median(ours, options->rounds), least = median(copies, options->rounds);
    printf("%-12s %8zu sprites: %7.1f µs %s, and a memcpy %5.1f: %4.2fx as long%s\n", "gl-submit", list->sprite_count,
           submit / 1e3, uploads ? "with llvmpipe's upload" : "of Wick's own", least / 1e3, submit / least,
           uploads                         ? ""
           : submit <= MOST_COPIES * least ? ", met"
                                           : ", MISSED");
    driverless_destroy(renderer);
    free(copy);
    scene_destroy(stage);
}

static void run_effect(const char *name, const submit_row *row, const bench_options *options)
{
    scene *stage = scene_create((scene_def){
        .file = row->file, .isa = options->isa, .instances = row->instances, .rate = row->rate, .settling = 0.5});
    driverless *renderer = driverless_create(false);
    const wick_camera *camera = stage->camera.aspect > 0 ? &stage->camera : NULL;
    const wick_draw_list *list = scene_draw(stage, camera);
    double start = nanoseconds();
    driverless_counts first = driverless_draw(renderer, list), last = first;
    double first_time = nanoseconds() - start, times[MAX_ROUNDS];
    int later_programs = 0;
    for (int round = 0; round < options->rounds; round++) {
        times[round] = 0;
        for (int frame = 0; frame < EFFECT_FRAMES; frame++) {
            scene_update(stage, NULL);
            list = wick_view_draw(stage->view, stage->world, camera);
            start = nanoseconds();
            last = driverless_draw(renderer, list);
            times[round] += (nanoseconds() - start) / EFFECT_FRAMES;
            later_programs += last.programs_built;
        }
    }
    printf("%-22s %8zu %7zu | %8.1f %5d %8.0f | %8.1f %8d %5d\n", name, list->sprite_count, list->batch_count,
           median(times, options->rounds) / 1e3, last.draw_calls, (double)last.uploaded_bytes / 1e3, first_time / 1e6,
           first.programs_built, later_programs);
    driverless_destroy(renderer);
    scene_destroy(stage);
}

static int run_effect_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(submit_rows); i++) {
        char name[64];
        snprintf(name, sizeof name, "submit-%s", submit_rows[i].name);
        if (!row_is_chosen(options, name)) {
            continue;
        }
        if (count++ == 0) {
            llvmpipe_choose();
            printf("\nSubmitting: a frame without the driver's drawing and uploads; the first frame; later programs\n"
                   "row                     sprites batches |       µs calls       kB |       ms programs later\n");
        }
        run_effect(name, &submit_rows[i], options);
    }
    return count;
}

static int run_workload_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i <= WICK_COUNT_OF(workloads); i++) {
        char name[32];
        snprintf(name, sizeof name, "gl-%s", i < WICK_COUNT_OF(workloads) ? workloads[i] : "submit");
        if (!row_is_chosen(options, name)) {
            continue;
        }
        if (count++ == 0) {
            llvmpipe_choose();
            printf("\nOpenGL: wick_gl at %dx%d on llvmpipe, which is a software renderer\n", FRAME_WIDTH, FRAME_HEIGHT);
        }
        if (i < WICK_COUNT_OF(workloads)) {
            run_workload(name, workloads[i], options);
        } else {
            run_submit(options, false);
            run_submit(options, true);
        }
    }
    return count;
}

int run_opengl_rows(const bench_options *options)
{
    int count = run_workload_rows(options);
    return count + run_effect_rows(options);
}
