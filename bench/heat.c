// The heat rows: one step and its palette, against the tutorials' loop; and burning text against a burning edge.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/bake.h>
#include <wick/io.h>
#include <wick/wick.h>

#include "bench.h"
#include "figures.h"
#include "grid/recipe.h"
#include "heat_floor.h"
#include "tutorial.h"

// About how many cells a turn steps. Each contender first takes one that is not timed, to have the caches to itself.
#define TURN_CELLS 40000000

// The most that a frame full of burning text may cost, in burning edges.
#define MOST_TEXT_COST 1.5

// At this size the text runs over all four edges of the grid.
#define TEXT_LINES "THE QUICK BROWN FOX JUMPS OVER\\nTHE LAZY DOG AND INTO THE FIRE\\n"
#define TEXT_SOURCES                                                                                                   \
    "main.sources=[{\"size\": 125, \"text\": \"" TEXT_LINES TEXT_LINES TEXT_LINES TEXT_LINES                           \
    "AND THE FRAME IS FULL OF WORDS\"}]"

typedef struct heat_row {
    const char *name;
    int width, height;
    double first, goal; // Targets, in times faster.
} heat_row;

static const heat_row rows[] = {
    {"heat-480", 640, 480, 2, 4},
    {"heat-1080", 1920, 1080, 2, 3.5},
    {"heat-2160", 3840, 2160, 1.2, 2},
};

typedef struct burning {
    wick_effect *effect;
    wick_world *world;
    wick_view *view;
    wick_raster *raster;
    wick_surface surface;
} burning;

// Microseconds a frame.
typedef struct heat_time {
    double step, list, palette, frame;
} heat_time;

// `change` may be NULL.
static burning burning_create(int width, int height, const char *change, wick_isa isa)
{
    wick_error error;
    wick_effect *effect = wick_effect_load(WICK_SOURCE_DIR "/bench/workloads/heat.json", NULL, &error);
    if (!effect || !wick_effect_set(effect, "main.width", wick_number(width), &error) ||
        !wick_effect_set(effect, "main.height", wick_number(height), &error) ||
        (change && !wick_effect_assign(effect, change, NULL, &error))) {
        die("%s", error.message);
    }
    wick_world_def world_def = wick_default_world_def();
    wick_raster_def raster_def = wick_default_raster_def();
    world_def.isa = raster_def.isa = isa;
    burning fire = {
        effect, wick_world_create(&world_def, &error), wick_view_create(NULL, &error),
        wick_raster_create(&raster_def, &error),
        .surface = {.pixels = allocate_or_die((size_t)width * height, 4), .width = width, .height = height}};
    wick_schedule schedule;
    if (!fire.world || !fire.view || !fire.raster || !wick_spawn(fire.world, effect, NULL, &error) ||
        !wick_bake_schedule(effect, &schedule, &error)) {
        die("%s", error.message);
    }
    wick_world_advance(fire.world, schedule.developed);
    return fire;
}

static void burning_destroy(burning fire)
{
    free(fire.surface.pixels);
    wick_raster_destroy(fire.raster);
    wick_view_destroy(fire.view);
    wick_world_destroy(fire.world);
    wick_effect_destroy(fire.effect);
}

static int turn_frames(const burning *fire)
{
    return TURN_CELLS / (fire->surface.width * fire->surface.height) + 2;
}

// The workload takes one step in each frame.
static heat_time time_wick(burning *fire)
{
    int frames = turn_frames(fire);
    double step = 0, list = 0, start = nanoseconds(), drawn = start;
    for (int frame = 0; frame < frames; frame++) {
        wick_world_update(fire->world, FRAME_SECONDS);
        double stepped = nanoseconds();
        const wick_draw_list *picture = wick_view_draw(fire->view, fire->world, NULL);
        step += stepped - drawn;
        list += nanoseconds() - stepped;
        wick_error error;
        if (!wick_raster_draw(fire->raster, picture, &fire->surface, &error)) {
            die("%s", error.message);
        }
        drawn = nanoseconds();
    }
    double unit = 1e3 * frames, all = drawn - start;
    return (heat_time){step / unit, list / unit, (all - step - list) / unit, all / unit};
}

// The same fire as Wick's: its cells as they are now, its palette, and a map from its recipe, already scaled.
static tutorial_fire tutorial_create(burning *fire)
{
    wick_description *description = wick_effect_share(fire->effect, NULL);
    const wick_draw_list *list = wick_view_draw(fire->view, fire->world, NULL);
    if (!description || list->batch_count != 1 || !list->batches[0].grid->fills_target) {
        die("the workload is not one grid");
    }
    const wick_layer_description *layer = &description->layers[0];
    const wick_grid *grid = list->batches[0].grid;
    size_t width = (size_t)grid->width;
    tutorial_fire plain = {.width = grid->width,
                           .height = grid->height,
                           .rise = layer->heat.rise,
                           .heat = allocate_or_die(width, grid->height),
                           .next = allocate_or_die(width, grid->height),
                           .cooling_rows = wick_heat_map_rows(layer)};
    uint8_t *map = allocate_or_die(width, plain.cooling_rows);
    wick_heat_make_map(layer, false, 1, map, grid->width, wick_heat_map_rows(layer));
    wick_heat_cooling cooling = wick_heat_cooling_of(layer);
    for (size_t i = 0; i < width * plain.cooling_rows; i++) {
        map[i] = (uint8_t)WICK_MIN(wick_vb_scale(map[i], cooling.gain) + cooling.least, 255);
    }
    plain.cooling = map;
    for (int y = 0; y < grid->height; y++) {
        memcpy(plain.heat + y * width, grid->cells + y * grid->pitch, width);
    }
    memcpy(plain.palette, grid->colors, sizeof plain.palette);
    wick_description_release(description);
    return plain;
}

static double time_tutorial(tutorial_fire *plain, const burning *fire)
{
    int frames = turn_frames(fire);
    double start = nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        tutorial_frame(plain, fire->surface.pixels);
    }
    return (nanoseconds() - start) / (1e3 * frames);
}

// Grids that began at the same place in a page would compete for the same cache sets, and slow the floor.
#define STAGGER 1088

// With stores that pass the cache by, or with plain ones. The floor is the quicker.
static double time_floor(uint8_t *memory, const burning *fire, wick_isa isa, bool streams)
{
    size_t count = (size_t)fire->surface.width * (size_t)fire->surface.height, pitch = count + STAGGER;
    memory += -(uintptr_t)memory % WICK_MAX_BYTE_LANES;
    int frames = turn_frames(fire);
    double start = nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        heat_floor grids = {count, memory + frame % 2 * pitch, memory + (1 - frame % 2) * pitch, memory + 2 * pitch,
                            memory + 3 * pitch};
        heat_floor_kernels_for(isa)->frame(grids, streams);
    }
    return (nanoseconds() - start) / (1e3 * frames);
}

// Prints the row up to the yardstick's time, and returns the median frame.
static double print_times(const char *name, const heat_time *times, int rounds)
{
    double steps[MAX_ROUNDS], lists[MAX_ROUNDS], palettes[MAX_ROUNDS], frames[MAX_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        steps[round] = times[round].step;
        lists[round] = times[round].list;
        palettes[round] = times[round].palette;
        frames[round] = times[round].frame;
    }
    double frame = median(frames, rounds);
    printf("%-10s %7.0f %7.0f %7.0f %7.0f | ", name, median(steps, rounds), median(lists, rounds),
           median(palettes, rounds), frame);
    return frame;
}

static void run_against_tutorial(const heat_row *row, const bench_options *options)
{
    burning fire = burning_create(row->width, row->height, NULL, options->isa);
    tutorial_fire plain = tutorial_create(&fire);
    size_t floor_bytes = 7 * (size_t)row->width * (size_t)row->height + 4 * STAGGER;
    uint8_t *floor_memory = memset(allocate_or_die(floor_bytes, 1), 1, floor_bytes);
    heat_time times[MAX_ROUNDS];
    double tutorials[MAX_ROUNDS], floors[MAX_ROUNDS];
    for (int round = 0; round < options->rounds; round++) {
        time_tutorial(&plain, &fire);
        tutorials[round] = time_tutorial(&plain, &fire);
        floors[round] = INFINITY;
        for (int turn = 0; turn < 4; turn++) {
            floors[round] = fmin(floors[round], time_floor(floor_memory, &fire, options->isa, turn < 2));
        }
        time_wick(&fire);
        times[round] = time_wick(&fire);
    }
    double tutorial = median(tutorials, options->rounds);
    double faster = tutorial / print_times(row->name, times, options->rounds);
    printf("%5.0f %8.0f %5.2fx %5.1f %4.1f %s\n", median(floors, options->rounds), tutorial, faster, row->first,
           row->goal, verdict(faster >= row->first, faster >= row->goal));
    free(floor_memory);
    record_figure((figure){"Heat grid", row->name, "times faster than the tutorial loop", faster, AT_LEAST, row->goal});
    free(plain.heat);
    free(plain.next);
    free((void *)plain.cooling);
    burning_destroy(fire);
}

static void run_text_against_edge(const bench_options *options)
{
    burning edge = burning_create(1920, 1080, NULL, options->isa);
    burning text = burning_create(1920, 1080, TEXT_SOURCES, options->isa);
    heat_time times[MAX_ROUNDS];
    double edges[MAX_ROUNDS];
    for (int round = 0; round < options->rounds; round++) {
        time_wick(&edge);
        edges[round] = time_wick(&edge).frame;
        time_wick(&text);
        times[round] = time_wick(&text);
    }
    double yardstick = median(edges, options->rounds);
    double cost = print_times("heat-text", times, options->rounds) / yardstick;
    printf("%.2fx the cost of one edge, which took %.0f; at most %.1f %s\n", cost, yardstick, MOST_TEXT_COST,
           verdict(cost <= MOST_TEXT_COST, false));
    burning_destroy(edge);
    burning_destroy(text);
}

static bool begin_row(const bench_options *options, const char *name, int *count)
{
    bool chosen = row_is_chosen(options, name);
    if (chosen && (*count)++ == 0) {
        printf("\nHeat grid: microseconds for a step and its palette\n"
               "row           step    list palette   frame | floor tutorial faster first goal\n");
    }
    return chosen;
}

int run_heat_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (begin_row(options, rows[i].name, &count)) {
            run_against_tutorial(&rows[i], options);
        }
    }
    if (begin_row(options, "heat-text", &count)) {
        run_text_against_edge(options);
    }
    return count;
}
