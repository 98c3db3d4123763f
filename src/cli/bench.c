#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/device.h"
#include "cli/instances.h"
#include "cli/progress.h"

#define DEFAULT_FPS 60
#define STEADY_SECONDS 2
#define PEAK_SECONDS 0.25    // A one-shot is timed over at most this long, up to its peak.
#define LONGEST_SETTLING 600 // Seconds of the effect.
#define PASS_NANOSECONDS 500000000

enum {
    FEWEST_FRAMES = 5,
};

typedef struct bench {
    wick_player *player;
    wick_frames frames;
    bool may_stop_early;
    int instances;
    int64_t start;
    wick_camera camera;
    wick_surface surface;
    int64_t *update, *draw_list, *render, *submit; // Nanoseconds, for each frame.
    int updated, rendered;                         // Frames.
    int draw_calls;                                // Of OpenGL, in the last frame.
    double particles;                              // Summed over the updated frames.
} bench;

static int compare(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static double median(int64_t *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, compare);
    int64_t middle_two = samples[(count - 1) / 2] + samples[count / 2];
    return 0.5 * (double)middle_two;
}

static double mean(const int64_t *samples, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += (double)samples[i];
    }
    return sum / count;
}

static bool find_start(bench *run, const wick_options *options, wick_error *error)
{
    const wick_player *player = run->player;
    double start = options->time;
    if (start < 0 && player->schedule.steady) {
        start = player->schedule.developed;
        if (start > LONGEST_SETTLING) {
            return wick_fail(error, WICK_ERROR_LIMIT,
                             "%s takes %.9g seconds to become steady, and bench waits %d; choose a --time",
                             options->operands[1], start, LONGEST_SETTLING);
        }
    }
    if (start < 0) {
        if (!wick_bake_moment(player->source.effect, options->seed, &player->def, &start, error)) {
            return false;
        }
        start = fmax(start - run->frames.count * run->frames.interval, 0);
    }
    run->start = wick_clock_from_seconds(start);
    return true;
}

static bool spawn_grid(bench *run, wick_id single, const wick_options *options, wick_error *error)
{
    wick_player *player = run->player;
    float aspect = (float)run->surface.width / (float)run->surface.height;
    return wick_instances_spawn(player, single, options, aspect, error) &&
           wick_player_seek(player, run->start, error) &&
           wick_bake_camera(player->world, (wick_frames){.count = 1}, aspect, &player->def, &run->camera, error);
}

static bool prepare(bench *run, const wick_options *options, wick_error *error)
{
    wick_player *player = run->player;
    wick_id id = wick_player_spawn(player, options, 0, error);
    if (!id || !find_start(run, options, error) || !wick_player_seek(player, run->start, error)) {
        return false;
    }
    return run->instances > 1
               ? spawn_grid(run, id, options, error)
               : wick_player_camera(player, (wick_frames){.count = 1}, &run->surface, &run->camera, error);
}

static bool continues(const bench *run, int done, int64_t began)
{
    bool has_enough = run->may_stop_early && done >= FEWEST_FRAMES && wick_nanoseconds() - began > PASS_NANOSECONDS;
    return done < run->frames.count && !has_enough;
}

// Rendering has a pass of its own, since it would push the particles out of the cache between updates.
static bool time_updates(bench *run, wick_error *error)
{
    wick_player *player = run->player;
    for (int64_t began = wick_nanoseconds(); continues(run, run->updated, began); run->updated++) {
        int64_t time = run->start + wick_frame_time(run->frames, run->updated + 1);
        double seconds = wick_clock_to_seconds(time - player->clock);
        player->clock = time;

        int64_t before = wick_nanoseconds();
        wick_world_advance(player->world, seconds);
        int64_t between = wick_nanoseconds();
        wick_player_list(player, &run->camera);
        run->draw_list[run->updated] = wick_nanoseconds() - between;
        run->update[run->updated] = between - before;
        run->particles += (double)wick_world_particle_count(player->world);
    }
    return wick_player_advance(player, player->clock, error);
}

static bool time_render(bench *run, const wick_draw_list *list, wick_error *error)
{
    wick_offscreen *offscreen = run->player->offscreen;
    if (!offscreen) {
        int64_t before = wick_nanoseconds();
        bool drawn = wick_raster_draw(run->player->raster, list, &run->surface, error);
        run->render[run->rendered] = wick_nanoseconds() - before;
        return drawn;
    }
    wick_gl_timing timing = {0};
    bool drawn = wick_offscreen_time(offscreen, list, &run->surface, &timing, error);
    run->render[run->rendered] = timing.device;
    run->submit[run->rendered] = timing.submit;
    run->draw_calls = timing.draw_calls;
    return drawn;
}

static bool time_renders(bench *run, wick_error *error)
{
    wick_player *player = run->player;
    int64_t start = player->clock;
    for (int64_t began = wick_nanoseconds(); continues(run, run->rendered, began); run->rendered++) {
        if (!wick_player_advance(player, start + wick_frame_time(run->frames, run->rendered), error)) {
            return false;
        }
        const wick_draw_list *list = wick_player_list(player, &run->camera);
        if (!time_render(run, list, error)) {
            return false;
        }
    }
    return true;
}

// A one-shot has no steady state, so both passes must see the same part of its life.
static bool time_both(bench *run, wick_error *error)
{
    wick_player *player = run->player;
    if (player->schedule.steady) {
        return time_updates(run, error) && time_renders(run, error);
    }
    wick_world *saved = wick_world_create(&player->def, error);
    bool done = saved && wick_world_copy(saved, player->world, error) && time_updates(run, error) &&
                wick_world_copy(player->world, saved, error);
    wick_world_destroy(saved);
    player->clock = run->start;
    return done && time_renders(run, error);
}

static void print_time(const char *name, double nanoseconds, double particles, double cells)
{
    printf("%-9s %9.3f ms", name, nanoseconds * 1e-6);
    if (cells == 0) {
        printf(" %8.2f ns a particle", nanoseconds / fmax(particles, 1));
    } else if (particles == 0) {
        printf(" %8.3f ns a cell", nanoseconds / cells);
    }
    printf("\n");
}

static void print_device(bench *run)
{
    const char *device = wick_offscreen_device(run->player->offscreen);
    printf("submit    %9.3f ms of this thread, the driver's work included, in %d draw calls\n",
           median(run->submit, run->rendered) * 1e-6, run->draw_calls);
    printf("The render time is from timer queries on %s%s.\n", device,
           wick_device_is_software(device) ? ", which is a software renderer and no GPU" : "");
}

static void print_device_json(bench *run)
{
    const char *device = wick_offscreen_device(run->player->offscreen);
    double submit = median(run->submit, run->rendered);
    printf(", \"submit_ns\": %.0f, \"draw_calls\": %d, \"software\": %s, \"device\": \"", submit, run->draw_calls,
           wick_device_is_software(device) ? "true" : "false");
    for (; *device; device++) {
        printf(*device == '"' || *device == '\\' || !isprint((unsigned char)*device) ? "\\u%04x" : "%c",
               (unsigned char)*device);
    }
    printf("\"");
}

static void print_results(bench *run, const wick_options *options)
{
    const char *isa = wick_isa_name(options->isa == WICK_ISA_BEST ? wick_isa_best() : options->isa);
    int threads = run->player->def.tasks.workers;
    double particles = run->particles / run->updated;
    double cells = wick_player_cells(run->player) + wick_player_fluid_cells(run->player) * run->instances;
    // A grid may step less often than the world is updated, and the median would then miss its steps.
    double update = cells > 0 ? mean(run->update, run->updated) : median(run->update, run->updated);
    double draw_list = median(run->draw_list, run->updated);
    double render = median(run->render, run->rendered);
    if (options->json) {
        printf("{\"isa\": \"%s\", \"threads\": %d, \"instances\": %d, \"width\": %d, \"height\": %d, \"frames\": %d, "
               "\"rendered_frames\": %d, \"particles\": %.1f, \"cells\": %.0f, \"update_ns\": %.0f, "
               "\"draw_list_ns\": %.0f, \"render_ns\": %.0f, \"renderer\": \"%s\"",
               isa, threads, run->instances, run->surface.width, run->surface.height, run->updated, run->rendered,
               particles, cells, update, draw_list, render, options->gl ? "gl" : "cpu");
        if (options->gl) {
            print_device_json(run);
        }
        printf("}\n");
        return;
    }
    if (cells > 0) {
        printf("%.0f cells and ", cells);
    }
    printf("%.0f particles in %d instance%s, %s, %d thread%s\n", particles, run->instances,
           run->instances == 1 ? "" : "s", isa, threads, threads == 1 ? "" : "s");
    print_time("update", update, particles, cells);
    print_time("draw list", draw_list, particles, cells);
    printf("render    %9.3f ms at %dx%d\n", render * 1e-6, run->surface.width, run->surface.height);
    if (options->gl) {
        print_device(run);
    }
    printf(cells > 0 ? "The mean of %d updates, and medians of their lists and %d renders.\n"
                     : "Medians of %d updates and %d renders.\n",
           run->updated, run->rendered);
}

static wick_exit bench_player(wick_player *player, const wick_options *options, wick_error *error)
{
    double seconds = player->schedule.steady ? STEADY_SECONDS : fmin(PEAK_SECONDS, player->schedule.end / 2);
    wick_sequence planned;
    wick_timing timing = wick_timing_of(options, DEFAULT_FPS, seconds);
    if (!wick_sequence_plan(&timing, &planned, error)) {
        return WICK_EXIT_USAGE;
    }
    bench run = {.player = player,
                 .frames = planned.frames,
                 .may_stop_early = !options->frames && options->duration == 0,
                 .instances = WICK_MAX(options->instances, 1),
                 .surface = wick_player_surface(player, options, 1920, 1080)};
    size_t count = (size_t)run.frames.count;
    int64_t *samples = calloc(4 * count, sizeof *samples);
    run.surface.pixels = calloc((size_t)run.surface.width * run.surface.height, 4);
    bool done = (samples && run.surface.pixels) || wick_fail_memory(error);
    if (done) {
        run.update = samples;
        run.draw_list = samples + count;
        run.render = samples + 2 * count;
        run.submit = samples + 3 * count;
        done = wick_player_choose_renderer(player, options, error) && prepare(&run, options, error) &&
               time_both(&run, error);
    }
    if (done) {
        print_results(&run, options);
    }
    free(run.surface.pixels);
    free(samples);
    return wick_exit_of(done);
}

static wick_exit run_bench(const wick_options *options, wick_error *error)
{
    return wick_with_player(options, 1, bench_player, error);
}

const wick_command wick_bench_command = {
    .name = "bench",
    .synopsis = "EFFECT",
    .summary = "Time an effect in its steady state",
    .details = "It gives the median time of an update, a draw list and a render. A one-shot is timed near its peak.\n"
               "With --renderer gl, a render's time is the device's, by timer queries.\n"
               "With grids or fluids, the update's time is the mean. A grid that fills the frame gives the size.\n"
               "Defaults: --size 1920x1080, --fps 60, one thread, and 120 frames, or fewer if they are slow.\n",
    .examples = {"bench campfire", "bench campfire --instances 100 --threads 4", "bench fire.json --isa sse2 --json"},
    .bit = WICK_IN_BENCH,
    .operands = WICK_ONE_EFFECT,
    .run = run_bench,
};
