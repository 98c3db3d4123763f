// The scale rows: whether a particle costs more time or memory among many, beyond what the floor loses to the caches.
#include <stdio.h>

#include "bench.h"
#include "figures.h"
#include "floor.h"
#include "scene.h"

enum {
    MEAN_LIFE = 2,
    TURN_PARTICLES = 12000000, // Summed over a turn's frames.
    FEWEST_TURN_FRAMES = 15,
    MOST_TURN_FRAMES = 6000,
};

// A little over the longest life.
#define SETTLING_SECONDS 3.5

#define MOST_TIME_GROWTH 1.3

// The live count wavers by less than this.
#define MOST_BYTES_GROWTH 1.02

typedef struct crowd_size {
    int instances, particles_each;
} crowd_size;

typedef struct scale_row {
    const char *name;
    crowd_size size, base;
} scale_row;

static const scale_row rows[] = {
    {"scale-10", {1, 10}, {1, 100000}},
    {"scale-1000", {1, 1000}, {1, 100000}},
    {"scale-million", {1, 1000000}, {1, 100000}},
    {"scale-10-million", {1, 10000000}, {1, 100000}},
    {"scale-1000-instances", {1000, 100}, {100, 100}},
    {"scale-10000-instances", {10000, 100}, {100, 100}},
};

typedef struct crowd {
    scene *stage;
    floor_particles least;
    int turn_frames;
    double floors[MAX_ROUNDS], updates[MAX_ROUNDS], frames[MAX_ROUNDS];
} crowd;

// Nanoseconds and bytes for each live particle.
typedef struct crowd_cost {
    double floor, update, frame, bytes;
} crowd_cost;

static int particles_in(crowd_size size)
{
    return size.instances * size.particles_each;
}

static crowd crowd_create(crowd_size size, wick_isa isa)
{
    int frames = WICK_MAX(TURN_PARTICLES / particles_in(size), FEWEST_TURN_FRAMES);
    return (crowd){
        .stage = scene_create((scene_def){.file = "bench/workloads/fountain.json",
                                          .isa = isa,
                                          .instances = size.instances,
                                          .rate = (double)size.particles_each / MEAN_LIFE,
                                          .settling = SETTLING_SECONDS}),
        .least = floor_create((size_t)particles_in(size)),
        .turn_frames = WICK_MIN(frames, MOST_TURN_FRAMES),
    };
}

static void take_turn(crowd *self, wick_isa isa, int round)
{
    self->floors[round] = floor_time(self->least, isa, self->turn_frames);
    particle_time time = scene_time_particles(self->stage, NULL, self->turn_frames);
    self->updates[round] = time.update;
    self->frames[round] = time.frame;
}

static crowd_cost crowd_finish(crowd *self, int rounds)
{
    double live = (double)wick_world_particle_count(self->stage->world);
    crowd_cost cost = {median(self->floors, rounds), median(self->updates, rounds), median(self->frames, rounds),
                       (double)self->stage->counter.live_bytes / live};
    floor_destroy(self->least);
    scene_destroy(self->stage);
    return cost;
}

static void run_row(const scale_row *row, const bench_options *options)
{
    crowd base_crowd = crowd_create(row->base, options->isa), row_crowd = crowd_create(row->size, options->isa);
    for (int round = 0; round < options->rounds; round++) {
        take_turn(&base_crowd, options->isa, round);
        take_turn(&row_crowd, options->isa, round);
    }
    crowd_cost base = crowd_finish(&base_crowd, options->rounds), cost = crowd_finish(&row_crowd, options->rounds);
    printf("%-21s %6.2f %6.2f %6.2f %6.1f | %6.2f %6.2f %6.2f %6.1f", row->name, cost.floor, cost.update, cost.frame,
           cost.bytes, base.floor, base.update, base.frame, base.bytes);
    if (particles_in(row->size) > particles_in(row->base)) {
        double time = (cost.frame / cost.floor) / (base.frame / base.floor), bytes = cost.bytes / base.bytes;
        record_figure((figure){"Scale", row->name, "growth in floors", time, AT_MOST, MOST_TIME_GROWTH});
        record_figure((figure){"Scale", row->name, "growth in bytes", bytes, AT_MOST, MOST_BYTES_GROWTH});
        printf(" | %5.2fx %-6s %5.2fx %s", time, verdict(false, time <= MOST_TIME_GROWTH), bytes,
               verdict(false, bytes <= MOST_BYTES_GROWTH));
    }
    printf("\n");
}

int run_scale_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                printf("\nScale: nanoseconds and bytes a particle; then at 100,000, or 100 instances; then the growth\n"
                       "row                    floor update  frame  bytes |  floor update  frame  bytes |"
                       " floors         bytes\n");
            }
            run_row(&rows[i], options);
        }
    }
    return count;
}
