// Letting time pass. layer/layer.h explains ticks and slices.
#include "base/float_mode.h"
#include "base/tasks.h"
#include "base/vec3.h"
#include "world/world.h"

// With threads, this many instances go through their slices together, so that their jobs fill one list.
// Without, each does its whole update while it is in the cache.
#define THREADED_GROUP 512

#define LONGEST_SETTLING 60.0

// Until every particle, and every particle that acted on one, was born after emission became periodic.
static int64_t settling_time(const wick_stage *stage)
{
    double latest = 0, longest = 0, carried = 0;
    for (int i = 0; i < stage->description->layer_count; i++) {
        const wick_layer *layer = stage->layers[i];
        double memory = layer->class->memory(layer) + 2.0 * stage->tick_seconds;
        latest = WICK_MAX(latest, layer->description->start);
        longest = WICK_MAX(longest, layer->description->carries ? 0 : memory);
        carried += layer->description->carries ? memory : 0;
    }
    double seconds = longest + carried + (latest > 0 ? latest + wick_clock_to_seconds(stage->period) : 0);
    return WICK_ROUND_UP(wick_clock_from_seconds(WICK_MIN(seconds, LONGEST_SETTLING)), stage->tick);
}

static void start(const wick_world *world, wick_instance *instance)
{
    wick_stage *stage = &instance->stage;
    instance->origin = (wick_vec3){0};
    stage->origin = wick_instance_to_stage(world, instance, instance->destination);
    instance->origin = instance->position = instance->destination;
    instance->goal = wick_clock_from_seconds(stage->description->warmup);
    if (stage->period > 0) {
        instance->goal = WICK_MAX(instance->goal, settling_time(stage));
    }
}

static void set_goal(const wick_world *world, wick_instance *instance, double seconds)
{
    if (!wick_instance_started(instance)) {
        start(world, instance);
    }
    double owed = seconds * instance->time_scale * WICK_CLOCK_RATE + instance->carry;
    int64_t elapsed = (int64_t)(owed + 0.5);
    instance->carry = owed - (double)elapsed;
    instance->goal += elapsed;

    wick_path *path = &instance->stage.path;
    *path = (wick_path){.start = instance->stage.now,
                        .position = wick_instance_to_stage(world, instance, instance->position)};
    if (elapsed > 0 && !wick_vec3_equal(instance->position, instance->destination)) {
        wick_vec3 way =
            wick_vec3_subtract(wick_instance_to_stage(world, instance, instance->destination), path->position);
        path->velocity = wick_vec3_scale(way, (float)(1 / wick_clock_to_seconds(elapsed)));
        instance->position = instance->destination;
    }
}

static void begin_slice(wick_world *world, wick_instance *instance)
{
    wick_stage *stage = &instance->stage;
    stage->from = stage->now + 1;
    stage->new_tick = stage->from > stage->tick_end;
    stage->tick_end += stage->new_tick ? stage->tick : 0;
    stage->now = WICK_MIN(instance->goal, stage->tick_end);
    if (stage->new_tick) {
        world->state.ticks += stage->tick_end > 0;
        for (int i = 0; i < stage->description->layer_count; i++) {
            stage->layers[i]->class->begin_tick(stage->layers[i]);
        }
    }
}

static void step_layers(wick_stage *stage, int depth)
{
    for (int i = 0; i < stage->description->layer_count; i++) {
        if (stage->description->layers[i].depth == depth) {
            stage->layers[i]->class->step(stage->layers[i]);
        }
    }
}

// Takes each instance through one slice, parents before children, and keeps those that have more to go.
static size_t run_slice(wick_world *world, wick_instance **group, size_t count)
{
    int depth_count = 0;
    for (size_t i = 0; i < count; i++) {
        begin_slice(world, group[i]);
        depth_count = WICK_MAX(depth_count, group[i]->stage.description->depth_count);
    }
    for (int depth = 0; depth < depth_count; depth++) {
        for (size_t i = 0; i < count; i++) {
            step_layers(&group[i]->stage, depth);
        }
        wick_jobs_finish(&world->services.jobs);
    }
    size_t unfinished = 0;
    for (size_t i = 0; i < count; i++) {
        if (group[i]->stage.now < group[i]->goal) {
            group[unfinished++] = group[i];
        }
    }
    return unfinished;
}

static WICK_NOINLINE void run(wick_world *world, double seconds, double limit)
{
    if (seconds > limit) {
        world->state.dropped_seconds += seconds - limit;
        seconds = limit;
    }
    size_t group_size = wick_worker_count(&world->services.jobs.tasks) > 1 ? THREADED_GROUP : 1;
    wick_instance *group[THREADED_GROUP];
    for (size_t next = 0; next < world->state.list_length;) {
        size_t count = 0;
        for (; count < group_size && next < world->state.list_length; next++) {
            wick_instance *instance = wick_world_list(world)[next];
            if (instance) {
                set_goal(world, instance, seconds);
                group[count] = instance;
                count += instance->stage.now < instance->goal;
            }
        }
        if (next < world->state.list_length) {
            wick_instance_prefetch(wick_world_list(world)[next]);
        }
        while (count > 0) {
            count = run_slice(world, group, count);
        }
    }
}

static void pass_time(wick_world *world, double seconds, double limit)
{
    if (isgreaterequal(seconds, 0)) {
        wick_float_mode host = wick_float_mode_enter();
        run(world, seconds, limit);
        wick_float_mode_leave(host);
    }
}

void wick_world_update(wick_world *world, double seconds)
{
    if (world) {
        pass_time(world, seconds, WICK_MIN(world->state.max_update, WICK_MAX_SECONDS));
    }
}

void wick_world_advance(wick_world *world, double seconds)
{
    if (world) {
        pass_time(world, seconds, WICK_MAX_SECONDS);
    }
}
