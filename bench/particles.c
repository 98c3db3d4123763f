// The particle rows: a frame of Wick, which is an update and a draw list, against the floor and other libraries.
#include <stdio.h>

#include "bench.h"
#include "figures.h"
#include "floor.h"
#include "rivals.h"
#include "scene.h"

// A turn lasts long enough to include the work that only some frames do, such as clearing out the dead.
enum {
    TURN_FRAMES = 60,
    MEAN_LIFE = 2,
    FIRST_BYTES = 90,
    GOAL_BYTES = 60,
};

typedef struct particle_row {
    const char *name, *file;
    int instances, particles_each;
    double first, goal; // Targets, in floors.
    bool memory_target;
} particle_row;

static const particle_row rows[] = {
    {"fountain", "bench/workloads/fountain.json", 1, 100000, 6.5, 3.6, true},
    {"fire", "bench/workloads/fire.json", 1, 100000, 9, 5, false},
    {"fire-turbulent", "bench/workloads/fire-turbulent.json", 1, 100000, 13, 8, false},
    {"fountain-million", "bench/workloads/fountain.json", 1, 1000000, 3.5, 2, false},
    {"fountain-many", "bench/workloads/fountain.json", 1000, 100, 11, 5.4, false},
};

typedef struct particle_result {
    double floor, update, frame, camera_frame;
    double bytes, peak_bytes, allocations;
} particle_result;

static particle_result measure(const particle_row *row, const bench_options *options, rivals *others)
{
    double rate = (double)row->particles_each / MEAN_LIFE;
    scene *stage =
        scene_create((scene_def){.file = row->file, .isa = options->isa, .instances = row->instances, .rate = rate});
    floor_particles least = floor_create((size_t)row->instances * row->particles_each);
    *others = rivals_start(options, row->file, row->instances, rate);
    scene_time_particles(stage, NULL, TURN_FRAMES);
    scene_time_particles(stage, &stage->camera, TURN_FRAMES);

    size_t earlier_calls = stage->counter.calls;
    double floors[MAX_ROUNDS], updates[MAX_ROUNDS], frames[MAX_ROUNDS], camera_frames[MAX_ROUNDS];
    int rounds = options->rounds;
    for (int round = 0; round < rounds; round++) {
        floors[round] = floor_time(least, options->isa, TURN_FRAMES);
        particle_time time = scene_time_particles(stage, NULL, TURN_FRAMES);
        updates[round] = time.update;
        frames[round] = time.frame;
        camera_frames[round] = scene_time_particles(stage, &stage->camera, TURN_FRAMES).frame;
        rivals_take_turns(others, round);
    }

    double live = (double)wick_world_particle_count(stage->world);
    particle_result result = {
        .floor = median(floors, rounds),
        .update = median(updates, rounds),
        .frame = median(frames, rounds),
        .camera_frame = median(camera_frames, rounds),
        .bytes = (double)stage->counter.live_bytes / live,
        .peak_bytes = (double)stage->counter.peak_bytes / live,
        .allocations = (double)(stage->counter.calls - earlier_calls) / (2 * TURN_FRAMES * rounds),
    };
    floor_destroy(least);
    scene_destroy(stage);
    return result;
}

static void print_heading(void)
{
    printf("\nParticles: nanoseconds for each live particle and frame\n"
           "row                floor update  frame camera | floors first  goal        |"
           " allocs  bytes   peak first goal\n");
}

static void print_row(const particle_row *row, particle_result result)
{
    double floors = result.frame / result.floor;
    printf("%-17s %6.2f %6.2f %6.2f %6.2f | %6.1f %5.1f %5.1f %-6s | ", row->name, result.floor, result.update,
           result.frame, result.camera_frame, floors, row->first, row->goal,
           verdict(floors <= row->first, floors <= row->goal));
    printf("%6.2g %6.1f %6.1f", result.allocations, result.bytes, result.peak_bytes);
    record_figure((figure){"Particles", row->name, "a frame, in floors", floors, AT_MOST, row->goal});
    if (row->memory_target) {
        record_figure((figure){"Particles", row->name, "bytes a particle", result.bytes, AT_MOST, GOAL_BYTES});
        printf(" %5d %4d %s", FIRST_BYTES, GOAL_BYTES,
               verdict(result.bytes <= FIRST_BYTES, result.bytes <= GOAL_BYTES));
    }
    printf("\n");
}

int run_particle_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        if (row_is_chosen(options, rows[i].name)) {
            if (count++ == 0) {
                print_heading();
            }
            rivals others;
            particle_result result = measure(&rows[i], options, &others);
            print_row(&rows[i], result);
            rivals_finish(&others, rows[i].name, (particle_time){result.update, result.frame});
        }
    }
    return count;
}
