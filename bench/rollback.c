// The rollback rows: restoring a saved world and playing eight ticks again, saving after each, as netcode does.
#include <stdio.h>

#include "bench.h"
#include "scene.h"

#define TICKS 8

static const struct rollback_row {
    const char *name;
    scene_def def;
} rows[] = {
    {"rollback-fountain", {.file = "bench/workloads/fountain.json", .instances = 1}},
    {"rollback-many", {.file = "bench/workloads/fountain.json", .instances = 1000, .rate = 50}},
    {"rollback-campfires", {.file = "effects/campfire.json", .instances = 10}},
};

static double timed_copy(wick_world *to, const wick_world *from)
{
    wick_error error;
    double start = nanoseconds();
    if (!wick_world_copy(to, from, &error)) {
        die("%s", error.message);
    }
    return nanoseconds() - start;
}

static void run_row(const struct rollback_row *row, const bench_options *options)
{
    scene_def def = row->def;
    def.isa = options->isa;
    scene *stage = scene_create(def);
    wick_world_def world_def = wick_default_world_def();
    world_def.allocator = counting_allocator(&stage->counter);
    wick_world *saved[TICKS + 1];
    for (int tick = 0; tick <= TICKS; tick++) {
        saved[tick] = wick_world_create(&world_def, NULL);
        timed_copy(saved[tick], stage->world);
        wick_world_update(stage->world, FRAME_SECONDS);
    }
    double totals[MAX_ROUNDS], copies[MAX_ROUNDS];
    size_t calls = stage->counter.calls;
    for (int round = 0; round < options->rounds; round++) {
        double start = nanoseconds();
        copies[round] = timed_copy(stage->world, saved[0]);
        for (int tick = 1; tick <= TICKS; tick++) {
            wick_world_update(stage->world, FRAME_SECONDS);
            copies[round] += timed_copy(saved[tick], stage->world);
        }
        totals[round] = nanoseconds() - start;
    }
    printf("%-20s %9zu %8.0f %9.0f %7zu\n", row->name, wick_world_particle_count(stage->world),
           median(totals, options->rounds) / 1000, median(copies, options->rounds) / (1000 * (TICKS + 1)),
           stage->counter.calls - calls);
    for (int tick = 0; tick <= TICKS; tick++) {
        wick_world_destroy(saved[tick]);
    }
    scene_destroy(stage);
}

int run_rollback_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                printf("\nRollback: microseconds to restore a world and play %d ticks again, saving after each\n"
                       "row                  particles   in all  one copy  allocs\n",
                       TICKS);
            }
            run_row(&rows[i], options);
        }
    }
    return count;
}
