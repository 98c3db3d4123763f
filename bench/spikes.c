// The spike rows: the worst frames of a long run, against other frames with as many particles and births.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "figures.h"
#include "scene.h"

enum {
    NEIGHBORS = 31, // The frames nearest in work, whose median is the usual time.
    WORST_SHOWN = 4,
    ONE_SHOTS_A_SECOND = 1000,
    ONE_SHOT_COLUMNS = 31,
};

#define MOST_SPIKE 3

typedef struct spike_row {
    const char *name, *file;
    int frames;
    bool cold; // Without its warm-up, so that the frames see it grow.
    bool one_shots;
} spike_row;

static const spike_row rows[] = {
    {"spikes-campfire", "effects/campfire.json", 10000, false, false},
    {"spikes-campfire-cold", "effects/campfire.json", 1000, true, false},
    {"spikes-fireworks", "effects/fireworks.json", 10000, false, false},
    {"spikes-fireworks-cold", "effects/fireworks.json", 1000, true, false},
    {"spikes-one-shots", "bench/workloads/impact.json", 1000, false, true},
};

typedef enum phase {
    PHASE_UPDATE,
    PHASE_LIST,
    PHASE_COUNT
} phase;

typedef struct frame_record {
    int number;
    size_t live, births, allocations[PHASE_COUNT];
    double best[PHASE_COUNT]; // In nanoseconds.
    double work, spike;       // By the latest ranking.
} frame_record;

static void spawn_one_shots(scene *stage, int frame, uint32_t events)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.events = events;
    def.remove_when_finished = true;
    int end = (int)((frame + 1) * FRAME_SECONDS * ONE_SHOTS_A_SECOND);
    for (int shot = (int)(frame * FRAME_SECONDS * ONE_SHOTS_A_SECOND); shot < end; shot++) {
        div_t place = div(shot % (ONE_SHOT_COLUMNS * ONE_SHOT_COLUMNS), ONE_SHOT_COLUMNS);
        def.position = (wick_vec3){(float)place.rem - ONE_SHOT_COLUMNS / 2.0f, 0, -(float)place.quot};
        wick_error error;
        if (!wick_spawn(stage->world, stage->effect, &def, &error)) {
            die("%s", error.message);
        }
    }
}

static scene *set_stage(const spike_row *row, wick_isa isa, uint32_t events)
{
    return scene_create((scene_def){.file = row->file,
                                    .changes = row->cold ? (const char *[]){"warmup=0", NULL} : NULL,
                                    .isa = isa,
                                    .instances = row->one_shots ? 0 : 1,
                                    .events = events,
                                    .settling = UNSETTLED});
}

static void play_frame(const spike_row *row, scene *stage, int frame, uint32_t events)
{
    if (row->one_shots) {
        spawn_one_shots(stage, frame, events);
    }
    scene_update(stage, NULL);
}

// Counting has a run of its own, since events take time.
static void count_work(const spike_row *row, wick_isa isa, frame_record *records)
{
    scene *stage = set_stage(row, isa, WICK_EVENT_BIRTH);
    for (int frame = 0; frame < row->frames; frame++) {
        play_frame(row, stage, frame, WICK_EVENT_BIRTH);
        records[frame] = (frame_record){frame, wick_world_particle_count(stage->world), .best = {INFINITY, INFINITY}};
        wick_world_events(stage->world, &records[frame].births);
    }
    scene_destroy(stage);
}

// Returns the time of the warm-up, which a host does while it loads, by an update of no time.
static double time_run(const spike_row *row, wick_isa isa, frame_record *records)
{
    scene *stage = set_stage(row, isa, 0);
    double start = wall_nanoseconds();
    wick_world_update(stage->world, 0);
    double warm_up = wall_nanoseconds() - start;
    for (frame_record *record = records; record < records + row->frames; record++) {
        for (phase part = 0; part < PHASE_COUNT; part++) {
            size_t earlier_calls = stage->counter.calls;
            start = wall_nanoseconds();
            if (part == PHASE_UPDATE) {
                play_frame(row, stage, record->number, 0);
            } else {
                wick_view_draw(stage->view, stage->world, &stage->camera);
            }
            record->best[part] = fmin(record->best[part], wall_nanoseconds() - start);
            record->allocations[part] = stage->counter.calls - earlier_calls;
        }
    }
    scene_destroy(stage);
    return warm_up;
}

static int by_work(const void *a, const void *b)
{
    const frame_record *first = a, *second = b;
    return (first->work > second->work) - (first->work < second->work);
}

static int by_spike(const void *a, const void *b)
{
    const frame_record *first = a, *second = b;
    return (first->spike < second->spike) - (first->spike > second->spike);
}

// How many live particles cost an update as much as one birth, by least squares. At least 1.
static double weigh_births(const frame_record *records, int count)
{
    double live_live = 0, live_births = 0, births_births = 0, live_time = 0, births_time = 0;
    for (const frame_record *record = records; record < records + count; record++) {
        double live = (double)record->live, births = (double)record->births;
        live_live += live * live;
        live_births += live * births;
        births_births += births * births;
        live_time += live * record->best[PHASE_UPDATE];
        births_time += births * record->best[PHASE_UPDATE];
    }
    return fmax((births_time * live_live - live_time * live_births) /
                    (live_time * births_births - births_time * live_births),
                1);
}

// Puts the worst first.
static void rank_spikes(frame_record *records, int count, phase part, double birth_weight)
{
    for (int i = 0; i < count; i++) {
        records[i].work = (double)records[i].live + birth_weight * (double)records[i].births;
    }
    qsort(records, count, sizeof *records, by_work);
    for (int i = 0; i < count; i++) {
        const frame_record *nearest = records + WICK_MIN(WICK_MAX(i - NEIGHBORS / 2, 0), count - NEIGHBORS);
        double times[NEIGHBORS];
        for (int j = 0; j < NEIGHBORS; j++) {
            times[j] = nearest[j].best[part];
        }
        // The very busiest frames have only lighter neighbors.
        double extra_work = fmax(records[i].work / fmax(nearest[NEIGHBORS / 2].work, 1), 1);
        records[i].spike = records[i].best[part] / (median(times, NEIGHBORS) * extra_work);
    }
    qsort(records, count, sizeof *records, by_spike);
}

static void report(const spike_row *row, frame_record *records, phase part)
{
    rank_spikes(records, row->frames, part, 1);
    double *times = allocate_or_die(row->frames, sizeof *times);
    int over = 0, allocating = 0;
    for (int i = 0; i < row->frames; i++) {
        times[i] = records[i].best[part];
        over += records[i].spike > MOST_SPIKE;
        allocating += records[i].allocations[part] > 0;
    }
    printf("  %-9s median %.1f; %d frames allocate; %d are over %dx %s\n",
           part == PHASE_UPDATE ? "update" : "draw list", median(times, row->frames) / 1e3, allocating, over,
           MOST_SPIKE, part == PHASE_UPDATE ? verdict(false, over == 0) : "");
    for (const frame_record *worst = records; worst < records + WORST_SHOWN; worst++) {
        printf("    %5.2fx  frame %4d took %7.1f with %6zu live, %5zu births, %3zu allocs\n", worst->spike,
               worst->number, worst->best[part] / 1e3, worst->live, worst->births, worst->allocations[part]);
    }
    free(times);
}

static void run_row(const spike_row *row, const bench_options *options)
{
    frame_record *records = allocate_or_die(row->frames, sizeof *records);
    count_work(row, options->isa, records);
    double warm_up = INFINITY;
    for (int round = 0; round < options->rounds; round++) {
        warm_up = fmin(warm_up, time_run(row, options->isa, records));
    }
    printf("%s: %d frames, after a warm-up that took %.0f\n", row->name, row->frames, warm_up / 1e3);
    report(row, records, PHASE_UPDATE);
    record_figure((figure){"The worst update", row->name, "in usual updates", records[0].spike, AT_MOST, MOST_SPIKE});
    if (records[0].spike > MOST_SPIKE) {
        double weight = weigh_births(records, row->frames);
        rank_spikes(records, row->frames, PHASE_UPDATE, weight);
        printf("    A birth costs as much as %.0f live particles. Weighed so, the worst is %.2fx, in frame %d\n",
               weight, records[0].spike, records[0].number);
    }
    report(row, records, PHASE_LIST);
    free(records);
}

int run_spike_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                printf("\nSpikes: each frame's fewest microseconds, over the median for its live count plus births\n");
            }
            run_row(&rows[i], options);
        }
    }
    return count;
}
