// The feature rows: the fountain with one feature added, in turns with the plain fountain.
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "hosts.h"

#define FOUNTAIN "bench/workloads/fountain.json"
#define TURN_FRAMES 30
#define MOST_SLOWDOWN 4

typedef struct feature_row {
    const char *name;
    const char *const *changes; // As for --set, with ' for ".
    scene_hook *prepare, *each_frame;
    bool unlimited; // The limit on the slowdown does not apply.
} feature_row;

#define SET(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FLOOR(keys) "main.colliders=[{'type': 'plane', 'position': [0, -2, 0]" keys "}]"
#define CHILDREN(keys) "layers.1={'type': 'particles', 'name': 'children', 'on': 'main', " keys "}"
#define SPLASHES "'bursts': [{'count': 1}], 'life': 0.2"

// clang-format off
static const feature_row rows[] = {
    {"shape-cone", SET("main.shape=cone", "main.launch=normal"), NULL, NULL, false},
    {"shape-cylinder", SET("main.shape=cylinder", "main.launch=outward"), NULL, NULL, false},
    {"shape-polyline", SET("main.shape={'type': 'polyline', 'points': [[0, 0, 0], [1, 1, 0], [2, 0, 0], [3, 1, 1]]}"),
        NULL, NULL, false},
    {"shape-mesh", SET("main.shape=mesh", "main.launch=normal"), give_large_mesh, NULL, false},
    {"shape-mesh-animated", SET("main.shape=mesh"), NULL, animate_small_mesh, false},
    {"shape-image", SET("main.shape={'type': 'image', 'file': 'smoke'}"), NULL, NULL, false},
    {"shape-text", SET("main.shape={'type': 'text', 'text': 'Wick'}"), NULL, NULL, false},
    {"emit-bursts", SET("main.rate=0", "main.bursts=[{'count': 5000, 'every': 0.1}]"), NULL, NULL, false},
    {"emit-distance", SET("main.rate=0", "main.rate_over_distance=50000"), NULL, move_steadily, false},
    {"emit-cycle", SET("main.cycle=0.25", "main.rate_over_cycle=[[0, 0], [1, 2]]"), NULL, NULL, false},
    {"emit-cap", SET("main.rate=60000", "main.max_count=100000"), NULL, NULL, false},
    {"emit-call", SET("main.rate=0"), NULL, emit_by_call, false},
    {"acceleration", SET("main.acceleration={'x': {'min': -1, 'max': 1}, 'z': {'min': -1, 'max': 1}}"),
        NULL, NULL, false},
    {"decays", SET("main.drag={'min': 0, 'max': 1}", "main.spin={'min': -99, 'max': 99}",
        "main.spin_decay={'min': 0, 'max': 1}", "main.alpha_decay={'min': 0, 'max': 1}"), NULL, NULL, false},
    {"speed-curve", SET("main.speed_over_life=[[0, 1], [0.5, 2], [1, 0]]"), NULL, NULL, false},
    {"speed-limit", SET("main.speed_limit=5"), NULL, NULL, false},
    {"orbit", SET("main.orbit={'min': 30, 'max': 90}"), NULL, NULL, false},
    {"local", SET("main.space=local"), NULL, turn_steadily, false},
    {"turning", SET("main.inherit_velocity=1"), NULL, turn_steadily, false},
    {"host-wind", NULL, add_wind, NULL, false},
    {"host-field", NULL, add_vortex, move_influence, false},
    {"host-vortices", NULL, add_vortices, move_vortices, true},
    {"host-colliders", NULL, add_spheres, move_influence, true},
    {"host-collider", NULL, add_sphere, move_influence, false},
    {"collide-plane", SET(FLOOR(", 'friction': 0.3")), NULL, NULL, false},
    {"collide-sphere", SET("main.colliders=[{'type': 'sphere', 'position': [0, -4, 0], 'radius': 3}]"),
        NULL, NULL, false},
    {"collide-box", SET("main.colliders=[{'type': 'box', 'position': [0, -3, 0], 'size': [4, 2, 4]}]"),
        NULL, NULL, false},
    {"collide-kill", SET(FLOOR(", 'response': 'kill'")), NULL, NULL, false},
    {"collide-sense", SET(FLOOR(", 'response': 'sense'")), hear_collisions, NULL, false},
    {"collide-mesh-1000", SET("main.colliders=['mesh']"), give_small_mesh, NULL, true},
    {"collide-mesh-100000", SET("main.colliders=['mesh']"), give_large_mesh, NULL, true},
    {"events", NULL, hear_lives, NULL, false},
    {"children-life", SET(CHILDREN("'rate': 0.5, 'life': 0.2")), NULL, NULL, false},
    {"children-birth", SET(CHILDREN("'when': 'birth', " SPLASHES)), NULL, NULL, false},
    {"children-death", SET(CHILDREN("'when': 'death', 'inherit_color': true, " SPLASHES)), NULL, NULL, false},
    {"children-collision", SET(FLOOR(", 'response': 'kill'"), CHILDREN("'when': 'collision', " SPLASHES)),
        NULL, NULL, false},
    {"trails", SET("main.rate=1600", CHILDREN("'rate': 60, 'life': 0.5, 'speed': 0, 'draw': 'ribbon'")),
        NULL, NULL, true},
    {"flipbook", SET("main.texture=smoke", "main.flipbook={'columns': 4, 'rows': 4, 'blend': true}"),
        NULL, NULL, false},
    {"texture-set", SET("main.textures=['smoke', 'ember', 'wisp']"), NULL, NULL, false},
    {"facing-upright", SET("main.facing=upright"), NULL, NULL, false},
    {"facing-velocity", SET("main.facing=velocity"), NULL, NULL, false},
    {"multiply", SET("main.blend=multiply"), NULL, NULL, false},
    {"sort-depth", SET("main.blend=alpha", "main.sort=depth"), NULL, NULL, false},
    {"lit", SET("main.lit=1", "lights=[{'intensity': {'mean': 1, 'sigma': 0.2, 'speed': 9}}]"), NULL, NULL, false},
    {"state-blend", SET("states={'hot': {'main.color': '#ff8000', 'main.drag': 0.3}}"), NULL, swing_states, false},
    {"quality", SET("main.rate=200000", "quality=0.25"), NULL, NULL, false},
    {"budget", SET("main.rate=200000"), limit_budget, NULL, false},
};
// clang-format on

// A size of fountain that the rows are run at.
typedef struct feature_scale {
    const char *prefix, *title;
    int instances;
    double rate;           // 0 for the file's.
    double (*clock)(void); // The thread's own takes longer to read than a tiny frame.
    const char *only;      // NULL, or the rows that are run, between spaces.
} feature_scale;

static const feature_scale scales[] = {
    {"with-", "Features", 1, 0, nanoseconds, NULL},
    {"tiny-", "Features of 10 particles", 1, 5, wall_nanoseconds,
     " speed-limit orbit host-field host-vortices host-collider collide-plane collide-box collide-mesh-1000 events "
     "children-life children-death children-collision sort-depth lit "},
    {"many-", "Features of 200 instances", 200, 25, nanoseconds,
     " host-vortices host-collider host-colliders collide-plane children-life sort-depth "},
};

// Microseconds a frame.
typedef struct timing {
    double updates[MAX_ROUNDS], lists[MAX_ROUNDS];
} timing;

// The host's own calls count as part of the update.
static void take_turn(scene *stage, scene_hook *each_frame, double (*now)(void), timing *times, int round)
{
    times->updates[round] = times->lists[round] = 0;
    for (int frame = 0; frame < TURN_FRAMES; frame++) {
        double start = now();
        scene_update(stage, each_frame);
        double updated = now();
        scene_draw(stage, &stage->camera);
        times->updates[round] += (updated - start) / (1000 * TURN_FRAMES);
        times->lists[round] += (now() - updated) / (1000 * TURN_FRAMES);
    }
}

static void run_row(const feature_row *row, const feature_scale *scale, scene *plain, const bench_options *options)
{
    scene *stage = scene_create((scene_def){.file = FOUNTAIN,
                                            .isa = options->isa,
                                            .instances = scale->instances,
                                            .rate = scale->rate,
                                            .changes = row->changes,
                                            .prepare = row->prepare,
                                            .each_frame = row->each_frame});
    timing without, with;
    take_turn(stage, row->each_frame, scale->clock, &with, 0);
    size_t calls = stage->counter.calls;
    int rounds = options->rounds;
    for (int round = 0; round < rounds; round++) {
        take_turn(plain, NULL, scale->clock, &without, round);
        take_turn(stage, row->each_frame, scale->clock, &with, round);
    }
    double update = median(with.updates, rounds), list = median(with.lists, rounds);
    double slowdown = update / median(without.updates, rounds);
    printf("%-20s %9zu | %7.*f %5.1fx %-6s | %7.*f %5.1fx | %6.2g\n", row->name,
           wick_world_particle_count(stage->world), update < 100 ? 2 : 0, update, slowdown,
           row->unlimited || scale->only ? "-"
           : slowdown <= MOST_SLOWDOWN   ? "met"
                                         : "MISSED",
           list < 100 ? 2 : 0, list, list / median(without.lists, rounds),
           (double)(stage->counter.calls - calls) / (TURN_FRAMES * rounds));
    scene_destroy(stage);
}

static int run_scale(const feature_scale *scale, const bench_options *options)
{
    scene *plain = NULL;
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(rows); i++) {
        char name[64], word[64];
        snprintf(name, sizeof name, "%s%s", scale->prefix, rows[i].name);
        snprintf(word, sizeof word, " %s ", rows[i].name);
        if (!row_is_chosen(options, name) || (scale->only && !strstr(scale->only, word))) {
            continue;
        }
        if (count++ == 0) {
            plain = scene_create(
                (scene_def){.file = FOUNTAIN, .isa = options->isa, .instances = scale->instances, .rate = scale->rate});
            printf("\n%s: microseconds a frame, and how many times the plain fountain's\n"
                   "%-20s particles |  update               |    list        | allocs\n",
                   scale->title, scale->prefix);
        }
        run_row(&rows[i], scale, plain, options);
    }
    if (plain) {
        scene_destroy(plain);
    }
    return count;
}

int run_feature_rows(const bench_options *options)
{
    int count = 0;
    for (size_t i = 0; i < WICK_COUNT_OF(scales); i++) {
        count += run_scale(&scales[i], options);
    }
    return count;
}
