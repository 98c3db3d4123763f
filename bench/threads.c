// The thread rows: time on the wall with two threads against one, on a quiet machine and on a busy one.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "bench.h"
#include "figures.h"
#include "scene.h"

// Many of the scheduler's slices.
#define TURN_NANOSECONDS 4e7

#define LEAST_GAIN 1.7
#define MOST_LOSS 1.05

typedef enum phase {
    PHASE_UPDATE,
    PHASE_LIST,
    PHASE_RENDER,
    PHASE_COUNT
} phase;

static const char *const phase_names[PHASE_COUNT + 1] = {"update", "list", "render", "frame"};

typedef struct thread_row {
    const char *name, *file;
    const char *change; // May be NULL.
    int instances;
    int width, height; // Of the picture. 0 means none.
    phase judged;      // The part that should gain, or PHASE_COUNT if the work is too small.
} thread_row;

#define WORKLOAD(name) "bench/workloads/" name ".json"

static const thread_row rows[] = {
    {"threads-big-layer", WORKLOAD("fire-turbulent"), "main.rate=100000", 1, 0, 0, PHASE_UPDATE},
    {"threads-instances", WORKLOAD("fountain"), "main.rate=50", 1000, 0, 0, PHASE_UPDATE},
    {"threads-campfires", "effects/campfire.json", NULL, 50, 0, 0, PHASE_UPDATE},
    {"threads-tiles", "effects/campfire.json", NULL, 1, FRAME_WIDTH, FRAME_HEIGHT, PHASE_RENDER},
    {"threads-sprites", WORKLOAD("sprites-medium"), NULL, 1, FRAME_WIDTH, FRAME_HEIGHT, PHASE_RENDER},
    {"threads-grid-rows", WORKLOAD("heat"), NULL, 1, FRAME_WIDTH, FRAME_HEIGHT, PHASE_UPDATE},
    {"threads-fluid", WORKLOAD("fluid"), "main.resolution=[64, 64, 64]", 1, 512, 512, PHASE_UPDATE},
    {"threads-tiny", WORKLOAD("fountain"), "main.rate=50", 1, 64, 64, PHASE_COUNT},
    {"threads-small-layer", WORKLOAD("fountain"), "main.rate=10000", 1, 0, 0, PHASE_COUNT},
    {"threads-few-instances", WORKLOAD("fountain"), "main.rate=50", 40, 0, 0, PHASE_COUNT},
    {"threads-small-grid", "effects/classic.json", NULL, 1, 320, 200, PHASE_COUNT},
};

#define SETTLING_SECONDS 3

typedef struct contender {
    scene *stage;
    wick_raster *raster;
    wick_surface surface;
    double times[PHASE_COUNT + 1][MAX_ROUNDS]; // Nanoseconds a frame; the last is their sum.
} contender;

static contender contender_create(const thread_row *row, wick_isa isa, wick_tasks tasks)
{
    contender self = {.stage = scene_create((scene_def){.file = row->file,
                                                        .changes = (const char *[]){row->change, NULL},
                                                        .isa = isa,
                                                        .tasks = tasks,
                                                        .instances = row->instances,
                                                        .settling = SETTLING_SECONDS})};
    if (row->width > 0) {
        wick_raster_def def = wick_default_raster_def();
        def.isa = isa;
        def.tasks = tasks;
        wick_error error;
        self.raster = wick_raster_create(&def, &error);
        if (!self.raster) {
            die("%s", error.message);
        }
        self.surface = (wick_surface){
            .pixels = allocate_or_die((size_t)row->width * row->height, 4), .width = row->width, .height = row->height};
        if (self.stage->camera.aspect > 0) {
            self.stage->camera.aspect = (float)row->width / (float)row->height;
        }
    }
    return self;
}

static void contender_destroy(contender *self)
{
    free(self->surface.pixels);
    wick_raster_destroy(self->raster);
    scene_destroy(self->stage);
}

static void take_turn(contender *self, int frames, int round)
{
    const wick_camera *camera = self->stage->camera.aspect > 0 ? &self->stage->camera : NULL;
    double spent[PHASE_COUNT + 1] = {0}, start = wall_nanoseconds(), rendered = start;
    for (int frame = 0; frame < frames; frame++) {
        scene_update(self->stage, NULL);
        double updated = wall_nanoseconds();
        spent[PHASE_UPDATE] += updated - rendered;
        const wick_draw_list *list = scene_draw(self->stage, camera);
        double listed = wall_nanoseconds();
        spent[PHASE_LIST] += listed - updated;
        wick_error error;
        if (self->raster && !wick_raster_draw(self->raster, list, &self->surface, &error)) {
            die("%s", error.message);
        }
        rendered = wall_nanoseconds();
        spent[PHASE_RENDER] += rendered - listed;
    }
    spent[PHASE_COUNT] = rendered - start;
    for (int part = 0; part <= PHASE_COUNT; part++) {
        self->times[part][round] = spent[part] / frames;
    }
}

static void take_turns(contender *one, contender *two, int frames, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        take_turn(one, frames, round);
        take_turn(two, frames, round);
    }
}

// The two show the same moments in a round, so rounds are compared one by one.
static double gain_in(const contender *one, const contender *two, int part, int rounds)
{
    double gains[MAX_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        gains[round] = one->times[part][round] / two->times[part][round];
    }
    return median(gains, rounds);
}

static void *spin(void *busy)
{
    while (atomic_load_explicit((atomic_bool *)busy, memory_order_relaxed)) {
    }
    return NULL;
}

// Other work fills every processor but one.
static double gain_when_busy(contender *one, contender *two, int frames, int rounds)
{
    atomic_bool busy = true;
    pthread_t others[WICK_MAX_WORKERS];
    long count = WICK_MIN(sysconf(_SC_NPROCESSORS_ONLN) - 1, WICK_MAX_WORKERS);
    for (long i = 0; i < count; i++) {
        if (pthread_create(&others[i], NULL, spin, &busy) != 0) {
            die("cannot start a thread");
        }
    }
    take_turns(one, two, frames, rounds);
    busy = false;
    for (long i = 0; i < count; i++) {
        pthread_join(others[i], NULL);
    }
    return gain_in(one, two, PHASE_COUNT, rounds);
}

static void run_row(const thread_row *row, const bench_options *options)
{
    wick_error error;
    wick_thread_pool *pool = wick_thread_pool_create(2, NULL, &error);
    if (!pool) {
        die("%s", error.message);
    }
    contender one = contender_create(row, options->isa, (wick_tasks){0});
    contender two = contender_create(row, options->isa, wick_thread_pool_tasks(pool));
    const int rounds = options->rounds;
    take_turns(&one, &two, 2, 2);
    int frames = (int)(TURN_NANOSECONDS / one.times[PHASE_COUNT][1]) + 2;
    take_turns(&one, &two, frames, rounds);

    double gains[PHASE_COUNT + 1];
    printf("%-21s", row->name);
    for (int part = 0; part <= PHASE_COUNT; part++) {
        gains[part] = gain_in(&one, &two, part, rounds);
        if (part == PHASE_RENDER && !one.raster) {
            printf(" %8s %5s |", "-", "");
        } else {
            printf(" %8.1f %4.2fx |", median(one.times[part], rounds) / 1e3, gains[part]);
        }
    }
    double busy = gain_when_busy(&one, &two, frames, rounds);
    double goal = row->judged == PHASE_COUNT ? 1 / MOST_LOSS : LEAST_GAIN;
    char measure[64];
    snprintf(measure, sizeof measure, "%s, times faster than one", phase_names[row->judged]);
    record_figure((figure){"Two threads", row->name, measure, gains[row->judged], AT_LEAST, goal});
    record_figure((figure){"Two threads, busy machine", row->name, "frame, times faster than one", busy, AT_LEAST,
                           1 / MOST_LOSS});
    printf(" %-6s | %4.2fx %s\n", verdict(false, gains[row->judged] >= goal), busy,
           verdict(false, busy >= 1 / MOST_LOSS));
    contender_destroy(&one);
    contender_destroy(&two);
    wick_thread_pool_destroy(pool);
}

int run_thread_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                printf("\nThreads: microseconds with one, and how many times faster with two\n%-21s", "row");
                for (int part = 0; part <= PHASE_COUNT; part++) {
                    printf(" %8s       |", phase_names[part]);
                }
                printf("        | busy\n");
            }
            run_row(&rows[i], options);
        }
    }
    return count;
}
