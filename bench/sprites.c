// The sprite rows: Wick's CPU renderer against llvmpipe, on the same draw list.
#include <math.h>
#include <stdio.h>

#include "base/srgb.h"
#include "bench.h"
#include "figures.h"
#include "llvmpipe.h"
#include "scene.h"

enum {
    TURN_FRAMES = 3,
    BLOCK = 8, // Pictures are compared in blocks, because the two filter differently within a pixel.
    PITCH = 4 * FRAME_WIDTH,
};

// In levels of sRGB.
#define MAX_DIFFERENCE 2.0

typedef struct sprite_row {
    const char *name, *file;
    double first, goal; // Targets: how many times faster.
    bool against_empty; // llvmpipe only clears and resolves. Wick's turns then show different moments.
} sprite_row;

static const sprite_row rows[] = {
    {"sprites-large", "bench/workloads/sprites-large.json", 10, 22, false},
    {"sprites-medium", "bench/workloads/sprites-medium.json", 13, 28, false},
    {"sprites-small", "bench/workloads/sprites-small.json", 25, 55, false},
    {"sprites-textured", "bench/workloads/sprites-textured.json", 4, 8, false},
    {"campfire", "effects/campfire.json", 0.8, 2, true},
};

// Both in milliseconds a frame.
static double time_wick(wick_raster *raster, const wick_draw_list *list, const wick_surface *surface)
{
    double start = nanoseconds();
    for (int frame = 0; frame < TURN_FRAMES; frame++) {
        wick_error error;
        if (!wick_raster_draw(raster, list, surface, &error)) {
            die("%s", error.message);
        }
    }
    return (nanoseconds() - start) / TURN_FRAMES / 1e6;
}

static double time_llvmpipe(const llvmpipe *peer)
{
    double start = nanoseconds();
    llvmpipe_draw(peer);
    return (nanoseconds() - start) / 1e6;
}

static primitive load_fastest_primitive(llvmpipe *peer, const wick_draw_list *list)
{
    primitive fastest = PRIMITIVE_INSTANCES;
    double least = INFINITY;
    for (primitive shape = 0; shape < PRIMITIVE_COUNT; shape++) {
        // The first draw also compiles the shaders.
        int draws = llvmpipe_load(peer, list, shape) ? 3 : 0;
        for (int draw = 0; draw < draws; draw++) {
            double time = time_llvmpipe(peer);
            if (time < least) {
                least = time;
                fastest = shape;
            }
        }
    }
    llvmpipe_load(peer, list, fastest);
    return fastest;
}

// The level of sRGB that a block has when it is averaged as light.
static float block_level(const uint8_t *corner)
{
    float light = 0;
    for (int y = 0; y < BLOCK; y++) {
        for (int x = 0; x < BLOCK; x++) {
            light += wick_srgb_to_linear(corner[y * PITCH + 4 * x] / 255.0f);
        }
    }
    return 255 * wick_linear_to_srgb(light / (BLOCK * BLOCK));
}

// The mean difference between blocks of llvmpipe's last frame and of `pixels`, in the channel where it is greatest.
static double difference_from_llvmpipe(const uint8_t *pixels)
{
    uint8_t *theirs = allocate_or_die(FRAME_HEIGHT, PITCH);
    llvmpipe_read(theirs);
    double greatest = 0;
    for (int channel = 0; channel < 3; channel++) {
        double total = 0;
        for (int y = 0; y < FRAME_HEIGHT; y += BLOCK) {
            for (int x = 0; x < FRAME_WIDTH; x += BLOCK) {
                int offset = y * PITCH + 4 * x + channel;
                total += fabsf(block_level(pixels + offset) - block_level(theirs + offset));
            }
        }
        greatest = fmax(greatest, total * BLOCK * BLOCK / FRAME_WIDTH / FRAME_HEIGHT);
    }
    free(theirs);
    return greatest;
}

typedef struct sprite_result {
    size_t sprites;
    double wick, llvmpipe, allocations, difference;
    const char *primitive;
} sprite_result;

static sprite_result measure(const sprite_row *row, const bench_options *options, llvmpipe *peer)
{
    // The fire alone, filling the frame.
    static const char *const bare[] = {"scene=[]",
                                       "camera={'position': [0, 1.01, 2.77], 'target': [0, 0.62, 0], 'fov': 30}", NULL};
    scene *stage = scene_create((scene_def){
        .file = row->file, .changes = row->against_empty ? bare : NULL, .isa = options->isa, .instances = 1});
    const wick_draw_list *list = scene_draw(stage, &stage->camera);
    allocation_counter counter = {0};
    wick_raster_def def = wick_default_raster_def();
    def.isa = options->isa;
    def.allocator = counting_allocator(&counter);
    wick_error error;
    wick_raster *raster = wick_raster_create(&def, &error);
    if (!raster) {
        die("%s", error.message);
    }
    wick_surface surface = {
        .pixels = allocate_or_die(FRAME_HEIGHT, PITCH), .width = FRAME_WIDTH, .height = FRAME_HEIGHT};

    sprite_result result = {.sprites = list->sprite_count, .primitive = "empty"};
    if (row->against_empty) {
        llvmpipe_load(peer, NULL, PRIMITIVE_POINTS);
    } else {
        result.primitive = primitive_names[load_fastest_primitive(peer, list)];
    }
    time_llvmpipe(peer);
    time_wick(raster, list, &surface);
    result.difference = row->against_empty ? 0 : difference_from_llvmpipe(surface.pixels);

    size_t earlier_calls = counter.calls;
    double ours[MAX_ROUNDS], theirs[MAX_ROUNDS];
    for (int round = 0; round < options->rounds; round++) {
        if (row->against_empty) {
            wick_world_update(stage->world, 0.25);
            list = scene_draw(stage, &stage->camera);
        }
        ours[round] = time_wick(raster, list, &surface);
        theirs[round] = time_llvmpipe(peer);
    }
    result.wick = median(ours, options->rounds);
    result.llvmpipe = median(theirs, options->rounds);
    result.allocations = (double)(counter.calls - earlier_calls) / (TURN_FRAMES * options->rounds);
    free(surface.pixels);
    wick_raster_destroy(raster);
    scene_destroy(stage);
    return result;
}

static void print_heading(void)
{
    printf("\nSprites: milliseconds to draw %dx%d\n"
           "row               sprites    Wick llvmpipe primitive | faster first  goal        | allocs difference\n",
           FRAME_WIDTH, FRAME_HEIGHT);
}

static void print_row(const sprite_row *row, sprite_result result)
{
    double faster = result.llvmpipe / result.wick;
    record_figure((figure){"Sprites", row->name,
                           row->against_empty ? "times faster than an empty frame" : "times faster than llvmpipe",
                           faster, AT_LEAST, row->goal});
    printf("%-17s %7zu %7.2f %8.1f %-9s | %5.1fx %5.1f %5.1f %-6s | %6.2g", row->name, result.sprites, result.wick,
           result.llvmpipe, result.primitive, faster, row->first, row->goal,
           verdict(faster >= row->first, faster >= row->goal), result.allocations);
    if (!row->against_empty) {
        printf(" %10.2f", result.difference);
    }
    printf("\n");
}

int run_sprite_rows(const bench_options *options)
{
    llvmpipe *peer = NULL;
    const char *mismatch = NULL;
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                peer = llvmpipe_create();
                print_heading();
            }
            sprite_result result = measure(&rows[i], options, peer);
            print_row(&rows[i], result);
            mismatch = result.difference > MAX_DIFFERENCE ? rows[i].name : mismatch;
        }
    }
    if (peer) {
        llvmpipe_destroy(peer);
    }
    if (mismatch) {
        die("Wick and llvmpipe drew different pictures of %s, so their times cannot be compared", mismatch);
    }
    return count;
}
