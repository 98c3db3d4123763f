// Running the host's rules on the particles of a sweep.
#include "layer/frames.h"
#include "particles/sweep.h"

typedef float triple[3][WICK_SWEEP_COUNT];

// What the rules see, in the emitter's frame.
typedef struct subjects {
    triple positions, velocities;
    float ages[WICK_SWEEP_COUNT], lives[WICK_SWEEP_COUNT], randoms[WICK_SWEEP_COUNT];
} subjects;

// The first of three arrays, and the distance from each to the next.
typedef struct vectors {
    float *x;
    ptrdiff_t stride;
} vectors;

static wick_vec3 get(vectors from, int i)
{
    return (wick_vec3){from.x[i], from.x[from.stride + i], from.x[2 * from.stride + i]};
}

static void put(vectors to, int i, wick_vec3 value)
{
    to.x[i] = value.x;
    to.x[to.stride + i] = value.y;
    to.x[2 * to.stride + i] = value.z;
}

static vectors columns(const wick_sweep *sweep, wick_column x)
{
    return (vectors){wick_sweep_column(sweep, x), sweep->layer->storage.layout.stride};
}

static vectors arrays(triple values)
{
    return (vectors){(float *)values, WICK_SWEEP_COUNT};
}

static void show(const wick_sweep *sweep, const wick_frame *to_emitter, subjects *seen)
{
    vectors positions = columns(sweep, WICK_COLUMN_X), velocities = columns(sweep, WICK_COLUMN_VX);
    const float *ages = wick_sweep_column(sweep, WICK_COLUMN_AGE), *lives = wick_sweep_column(sweep, WICK_COLUMN_LIFE);
    const uint32_t *keys = (const uint32_t *)wick_sweep_column(sweep, WICK_COLUMN_KEY);
    float tick = sweep->layer->base.stage->tick_seconds;
    for (int i = 0; i < sweep->count; i++) {
        put(arrays(seen->positions), i, wick_frame_point(to_emitter, get(positions, i)));
        put(arrays(seen->velocities), i, wick_frame_vector(to_emitter, get(velocities, i)));
        seen->ages[i] = ages[i] * tick;
        seen->lives[i] = lives[i];
        seen->randoms[i] = wick_random(wick_vu_load(keys + i), WICK_RANDOM_RULE);
    }
}

// Only the differences go back, so that what no rule touched keeps its bits.
static void take_changes(const wick_sweep *sweep, const wick_frame *to_emitter, subjects *seen)
{
    const wick_frame *to_layer = &sweep->layer->emitter;
    vectors positions = columns(sweep, WICK_COLUMN_X), velocities = columns(sweep, WICK_COLUMN_VX);
    vectors drifts = columns(sweep, WICK_COLUMN_DRIFT_X), colors = columns(sweep, WICK_COLUMN_PARENT_RED);
    const float *ages = wick_sweep_column(sweep, WICK_COLUMN_AGE);
    float *lives = wick_sweep_column(sweep, WICK_COLUMN_LIFE), tick = sweep->layer->base.stage->tick_seconds;
    for (int i = 0; i < sweep->count; i++) {
        wick_vec3 position = get(positions, i), velocity = get(velocities, i), color = wick_vec3_tame(get(colors, i));
        wick_vec3 way =
            wick_vec3_subtract(wick_vec3_tame(get(arrays(seen->positions), i)), wick_frame_point(to_emitter, position));
        wick_vec3 kick = wick_vec3_subtract(wick_vec3_tame(get(arrays(seen->velocities), i)),
                                            wick_frame_vector(to_emitter, velocity));
        way = wick_frame_vector(to_layer, way);
        put(positions, i, wick_vec3_add(position, way));
        put(velocities, i, wick_vec3_add(velocity, wick_frame_vector(to_layer, kick)));
        put(drifts, i, wick_vec3_step(get(drifts, i), way, 1 / WICK_MAX(sweep->seconds[i], tick / 1024)));
        put(colors, i, (wick_vec3){WICK_MAX(color.x, 0), WICK_MAX(color.y, 0), WICK_MAX(color.z, 0)});
        float life = WICK_MAX(wick_tame(seen->lives[i]), WICK_MAX(ages[i] * tick, WICK_SHORTEST_LIFE));
        lives[i] = WICK_MIN(life, lives[i]);
    }
}

void wick_sweep_obey(const wick_sweep *sweep)
{
    const wick_stage *stage = sweep->layer->base.stage;
    // They are missing only if there was no memory for them.
    if (sweep->layer->tuning.columns & ~sweep->layer->storage.layout.columns) {
        return;
    }
    wick_frame to_emitter = wick_frame_inverse(&sweep->layer->emitter);
    subjects seen;
    show(sweep, &to_emitter, &seen);
    wick_rule_block block = {.count = sweep->count,
                             .time = wick_moment_seconds((wick_moment){stage->tick_end, stage->period}),
                             .seconds = sweep->seconds,
                             .age = seen.ages,
                             .random = seen.randoms,
                             .x = seen.positions[0],
                             .y = seen.positions[1],
                             .z = seen.positions[2],
                             .vx = seen.velocities[0],
                             .vy = seen.velocities[1],
                             .vz = seen.velocities[2],
                             .red = wick_sweep_column(sweep, WICK_COLUMN_PARENT_RED),
                             .green = wick_sweep_column(sweep, WICK_COLUMN_PARENT_GREEN),
                             .blue = wick_sweep_column(sweep, WICK_COLUMN_PARENT_BLUE),
                             .life = seen.lives};
    const wick_rule_list *rules = &wick_particles_settings(sweep->layer)->rules;
    for (int i = 0; i < rules->count; i++) {
        const wick_custom *custom = &rules->items[i].custom;
        custom->extension->rule(&block, custom->properties, custom->extension->user);
    }
    take_changes(sweep, &to_emitter, &seen);
}
