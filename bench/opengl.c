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
#define MOST_COPIES 2

static const char *const workloads[] = {"large", "medium", "small", "textured"};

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

int run_opengl_rows(const bench_options *options)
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
