// The fluid rows: a step of a torch at two sizes, its memory and its picture, with Blender's Mantaflow on request.
#include <stdio.h>

#include "bench.h"
#include "figures.h"
#include "peer.h"
#include "scene.h"

enum {
    CELLS = 64, // Along a side of the smaller grid.
    SMALL_TURN_FRAMES = 24,
    LARGE_TURN_FRAMES = 3,
    PICTURE_TURN_FRAMES = 4,
    BLENDER_TURN_FRAMES = 2,
    PICTURE_SIZE = 512,
};

// The smoke has reached the top by then.
#define SETTLING_SECONDS 2

// Milliseconds, but for the last two.
typedef struct fluid_result {
    double small, large, picture, blender;
    double bytes, allocations;
} fluid_result;

static scene *light_torch(int cells, wick_isa isa)
{
    char resolution[64];
    snprintf(resolution, sizeof resolution, "main.resolution=[%d, %d, %d]", cells, cells, cells);
    scene *stage = scene_create((scene_def){.file = "bench/workloads/fluid.json",
                                            .changes = (const char *[]){resolution, NULL},
                                            .isa = isa,
                                            .instances = 1,
                                            .settling = SETTLING_SECONDS});
    stage->camera.aspect = 1;
    return stage;
}

static double time_steps(scene *stage, int frames)
{
    double start = nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        scene_update(stage, NULL);
    }
    return (nanoseconds() - start) / frames / 1e6;
}

// Each picture is of a new tick, and includes building its list.
static double time_pictures(scene *stage, wick_raster *raster, const wick_surface *surface)
{
    double spent = 0;
    for (int frame = 0; frame < PICTURE_TURN_FRAMES; frame++) {
        scene_update(stage, NULL);
        wick_error error;
        double start = nanoseconds();
        if (!wick_raster_draw(raster, scene_draw(stage, &stage->camera), surface, &error)) {
            die("%s", error.message);
        }
        spent += nanoseconds() - start;
    }
    return spent / PICTURE_TURN_FRAMES / 1e6;
}

static fluid_result measure(const bench_options *options)
{
    peer_process blender = options->blender ? peer_start_blender(CELLS) : (peer_process){0};
    scene *small = light_torch(CELLS, options->isa), *large = light_torch(2 * CELLS, options->isa);
    wick_raster_def def = wick_default_raster_def();
    def.isa = options->isa;
    wick_error error;
    wick_raster *raster = wick_raster_create(&def, &error);
    if (!raster) {
        die("%s", error.message);
    }
    wick_surface surface = {
        .pixels = allocate_or_die(PICTURE_SIZE, 4 * PICTURE_SIZE), .width = PICTURE_SIZE, .height = PICTURE_SIZE};
    time_pictures(small, raster, &surface);

    const int rounds = options->rounds;
    size_t earlier_calls = small->counter.calls;
    double smalls[MAX_ROUNDS], larges[MAX_ROUNDS], pictures[MAX_ROUNDS], blenders[MAX_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        smalls[round] = time_steps(small, SMALL_TURN_FRAMES);
        pictures[round] = time_pictures(small, raster, &surface);
        larges[round] = time_steps(large, LARGE_TURN_FRAMES);
        blenders[round] = options->blender ? peer_time(blender, BLENDER_TURN_FRAMES) / 1e6 : 0;
    }
    fluid_result result = {
        .small = median(smalls, rounds),
        .large = median(larges, rounds),
        .picture = median(pictures, rounds),
        .blender = median(blenders, rounds),
        .bytes = (double)small->counter.peak_bytes / (CELLS * CELLS * CELLS),
        .allocations =
            (double)(small->counter.calls - earlier_calls) / (rounds * (SMALL_TURN_FRAMES + PICTURE_TURN_FRAMES)),
    };
    if (options->blender) {
        peer_stop(blender);
    }
    free(surface.pixels);
    wick_raster_destroy(raster);
    scene_destroy(small);
    scene_destroy(large);
    return result;
}

// The better figure is the higher one if the goal is above the first target.
static void print_figure(const char *name, double value, double first, double goal)
{
    double sign = goal > first ? 1 : -1;
    record_figure((figure){"Fluid", "fluid", name, value, goal > first ? AT_LEAST : AT_MOST, goal});
    printf("%-38s %7.1f %6.1f %6.1f %s\n", name, value, first, goal,
           verdict(sign * value >= sign * first, sign * value >= sign * goal));
}

int run_fluid_rows(const bench_options *options)
{
    if (!row_is_chosen(options, "fluid")) {
        return 0;
    }
    fluid_result result = measure(options);
    printf("\nFluid: a step takes %.2f ms at 64x64x64 and %.1f ms at 128x128x128, a picture %.1f ms; %.2g allocs\n",
           result.small, result.large, result.picture, result.allocations);
    if (options->blender) {
        printf("A frame of Mantaflow takes %.0f ms at 64x64x64\n", result.blender);
    }
    printf("%46s  first   goal\n", "figure");
    if (options->blender) {
        print_figure("times faster than Mantaflow", result.blender / result.small, 30, 100);
    }
    print_figure("128x128x128, in steps of 64x64x64", result.large / result.small, 11, 8.5);
    print_figure("bytes a cell", result.bytes, 120, 72);
    print_figure("a picture of 512x512, in steps", result.picture / result.small, 5, 2);
    return 1;
}
