// Letting time pass. layer/layer.h explains ticks and slices.
#include "base/float_mode.h"
#include "effect/states.h"
#include "layer/colliders.h"
#include "world/world.h"

// With threads, this many instances go through their slices together, so that their jobs fill one list.
// Without, each does its whole update while it is in the cache.
#define THREADED_GROUP 512

// In an effect's meters. This far from the stage's origin, a float's steps are 0.03 mm.
#define FARTHEST_FROM_ORIGIN 256

// Until every particle, and every particle that acted on one, was born after emission became periodic.
// The layers are asked as if they had this description.
static int64_t settling_time(const wick_stage *stage, const wick_description *description)
{
    double latest = 0, longest = 0, carried = 0;
    for (int i = 0; i < stage->description->layer_count; i++) {
        wick_layer *layer = stage->layers[i];
        layer->description = &description->layers[i];
        double memory = layer->class->memory(layer) + 2.0 * stage->tick_seconds;
        latest = WICK_MAX(latest, layer->description->start);
        const wick_burst_list *bursts = &layer->description->particles.bursts;
        for (int k = 0; layer->description->parent < 0 && k < bursts->count; k++) {
            double time = layer->description->start + bursts->items[k].time;
            latest = WICK_MAX(latest, time >= wick_clock_to_seconds(stage->period) ? time : 0);
        }
        longest = WICK_MAX(longest, layer->description->carries ? 0 : memory);
        carried += layer->description->carries ? memory : 0;
        layer->description = &stage->description->layers[i];
    }
    double seconds = longest + carried + (latest > 0 ? latest + wick_clock_to_seconds(stage->period) : 0);
    return WICK_ROUND_UP(wick_clock_from_seconds(WICK_MIN(seconds, WICK_LONGEST_SETTLING)), stage->tick);
}

static int64_t loop_warmup(const wick_instance *instance)
{
    const wick_stage *stage = &instance->stage;
    int64_t time = settling_time(stage, stage->description);
    if (!wick_playback_has_cues(&instance->playback)) {
        return time;
    }
    wick_description *base = instance->playback.base;
    for (int state = 0; state <= base->states.variants->count; state++) {
        int64_t in_state = settling_time(stage, wick_description_in_state(base, state));
        time = WICK_MAX(time, in_state);
    }
    // The timeline's first lap begins within one period, and is the only one not to begin where another ended.
    return time + 2 * stage->period;
}

void wick_instance_start(const wick_world *world, wick_instance *instance)
{
    wick_stage *stage = &instance->stage;
    if (instance->goal >= 0) {
        return;
    }
    wick_instance_jump(instance);
    wick_instance_resize(world, instance, stage->size);
    stage->appears = wick_clock_from_seconds(stage->description->warmup);
    if (stage->period > 0) {
        int64_t settled = loop_warmup(instance);
        stage->appears = WICK_MAX(stage->appears, settled);
    }
    instance->goal = stage->begins = stage->appears + wick_clock_from_seconds(instance->first_age);
    wick_playback_start(instance);
}

static wick_vec3 spin_of(const wick_path *path)
{
    if (wick_quat_equal(path->first_rotation, path->last_rotation)) {
        return (wick_vec3){0};
    }
    // With s and c the sine and cosine of half the angle, 6 s / (2 + c) is the angle, to 0.3% at a quarter turn.
    wick_quat turn = wick_quat_product(path->last_rotation, wick_quat_inverse(path->first_rotation));
    double factor = 6 / (2.0 + turn.w) / wick_clock_to_seconds(path->end - path->start);
    return wick_vec3_scale((wick_vec3){turn.x, turn.y, turn.z}, (float)factor);
}

WICK_INLINE void trace_path(const wick_world *world, wick_instance *instance, wick_vec3 start)
{
    wick_stage *stage = &instance->stage;
    wick_path *path = &stage->path;
    // Member by member, since an initializer would first clear it all, which is slow.
    path->start = stage->now;
    path->end = instance->goal;
    path->position = start;
    path->first_rotation = path->last_rotation = instance->rotation;
    path->velocity = path->spin = (wick_vec3){0};
    if (path->end == path->start) {
        return;
    }
    if (!wick_vec3_equal(instance->position, instance->destination)) {
        wick_vec3 way =
            wick_vec3_subtract(wick_instance_to_stage(world, instance, instance->destination), path->position);
        path->velocity = wick_vec3_scale(way, (float)(1 / wick_clock_to_seconds(path->end - path->start)));
        instance->position = instance->destination;
    }
    if (stage->turned) {
        wick_quat a = path->first_rotation, b = instance->heading;
        bool opposite = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0;
        path->first_rotation = opposite ? (wick_quat){-a.x, -a.y, -a.z, -a.w} : a;
        path->last_rotation = instance->rotation = b;
        path->spin = spin_of(path);
    }
}

static bool is_far(const wick_stage *stage, wick_vec3 place)
{
    return WICK_MAX(fabsf(place.x), WICK_MAX(fabsf(place.y), fabsf(place.z))) * stage->description->unit >
           FARTHEST_FROM_ORIGIN;
}

// Moves the stage's origin to the emitter, which is at `place`, so that new particles keep their precision.
static WICK_NOINLINE void recenter(const wick_world *world, wick_instance *instance, wick_vec3 place)
{
    wick_layer **layers = instance->stage.layers;
    int count = wick_instance_started(instance) ? instance->stage.description->layer_count : 0;
    wick_instance_set_origin(world, instance, instance->position);
    trace_path(world, instance, (wick_vec3){0});
    for (int i = 0; i < count; i++) {
        if (layers[i]->class->shift) {
            layers[i]->class->shift(layers[i], wick_vec3_scale(place, -1));
        }
    }
    for (int i = 0; i < count; i++) {
        if (layers[i]->class->regather) {
            layers[i]->class->regather(layers[i]);
        }
    }
}

// The emitter moves and turns from the clock's present time until its goal. Until it has started, it jumps.
static void lay_path(const wick_world *world, wick_instance *instance)
{
    wick_stage *stage = &instance->stage;
    if (!wick_instance_started(instance)) {
        instance->position = instance->destination;
        instance->rotation = instance->heading;
    }
    wick_vec3 place = wick_instance_to_stage(world, instance, instance->position);
    if (is_far(stage, place)) {
        recenter(world, instance, place);
    } else {
        trace_path(world, instance, place);
    }
}

static void set_goal(const wick_world *world, wick_instance *instance, double seconds)
{
    wick_instance_start(world, instance);
    double pace = instance->paused ? 0 : instance->time_scale;
    double owed = seconds * pace * WICK_CLOCK_RATE + instance->carry;
    int64_t elapsed = (int64_t)(owed + 0.5);
    instance->carry = owed - (double)elapsed;
    instance->goal = WICK_MIN(instance->goal + elapsed, WICK_NEVER - 1);
    // With no time to travel in, it still goes where it is put.
    bool placed = wick_vec3_equal(instance->position, instance->destination) &&
                  wick_quat_equal(instance->rotation, instance->heading);
    if (pace == 0 && !placed) {
        wick_instance_jump(instance);
    }
    instance->stage.pace = pace > 0 ? pace : 1;
    lay_path(world, instance);
}

// They have no layers, so a whole update is only a path, which every other instance can then read.
static void move_influences(wick_world *world, double seconds, bool frozen)
{
    wick_services *services = &world->services;
    services->influence_count = 0;
    for (size_t i = 0; services->influence_count < world->state.influence_count; i++) {
        wick_instance *instance = wick_world_list(world)[i];
        if (instance && instance->acts) {
            set_goal(world, instance, seconds);
            instance->stage.now = instance->goal;
            instance->stage.frozen = frozen || instance->paused || instance->time_scale == 0;
            instance->stage.stillness = wick_stage_stillness(&instance->stage);
            ((const wick_stage **)services->influences.data)[services->influence_count++] = &instance->stage;
        }
    }
}

static void begin_slice(wick_world *world, wick_instance *instance)
{
    wick_stage *stage = &instance->stage;
    if (instance->is_untuned) {
        (void)wick_instance_tune(world, instance);
    }
    if (stage->now >= instance->playback.due) {
        wick_playback_advance(world, instance);
    }
    stage->from = stage->now + 1;
    stage->new_tick = stage->from > stage->tick_end;
    stage->tick_end += stage->new_tick ? stage->tick : 0;
    stage->now = WICK_MIN(WICK_MIN(instance->goal, instance->playback.due), stage->tick_end);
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

static void conclude(wick_world *world, wick_instance *instance)
{
    bool finished = wick_instance_is_finished(instance);
    // Without memory for the event, the next update tries again.
    if (finished && !instance->finished && instance->stage.events & WICK_EVENT_FINISHED) {
        finished = wick_events_add_finished(world, instance);
    }
    instance->finished = finished;
    if (finished && instance->remove_when_finished) {
        wick_world_retire(world, instance);
    }
}

// Takes each instance through one slice, parents before children, and keeps those that have more to go.
static size_t run_slice(wick_world *world, wick_instance **group, size_t count, bool reports)
{
    wick_jobs_begin(&world->services.jobs);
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
        wick_instance *instance = group[i];
        if (reports && instance->stage.events) {
            wick_events_gather(world, instance);
        }
        if (instance->stage.now < instance->goal) {
            group[unfinished++] = instance;
        } else if (reports && (instance->remove_when_finished || instance->stage.events & WICK_EVENT_FINISHED)) {
            conclude(world, instance);
        }
    }
    return unfinished;
}

static void begin_update(wick_world *world, double seconds, bool frozen)
{
    if (world->state.budget_is_stale || world->state.dropped_births_seen != world->services.dropped_births) {
        world->state.dropped_births_seen = world->services.dropped_births;
        wick_world_share_budget(world);
    }
    move_influences(world, seconds, frozen);
}

static void end_update(wick_world *world)
{
    wick_events_settle(world);
    wick_world_tidy(world);
}

void wick_instance_run(wick_world *world, wick_instance *instance, int64_t goal, bool reports)
{
    if (reports) {
        wick_events_clear(world);
    }
    // A step leaves the host's fields as they are. A seek takes them to have led up to that.
    begin_update(world, 0, reports);
    instance->stage.begins = WICK_MIN(instance->stage.begins, goal);
    instance->goal = goal;
    instance->carry = 0;
    instance->stage.pace = 1;
    lay_path(world, instance);
    if (instance->acts) {
        instance->stage.now = goal;
    }
    size_t count = instance->stage.now < goal;
    while (count > 0) {
        count = run_slice(world, &instance, count, reports);
    }
    if (reports) {
        end_update(world);
    }
}

static WICK_NOINLINE void run(wick_world *world, double seconds, bool may_drop)
{
    if (!(seconds >= 0)) {
        return;
    }
    double limit = may_drop ? WICK_MIN(world->state.max_update, WICK_MAX_SECONDS) : WICK_MAX_SECONDS;
    if (seconds > limit) {
        world->state.dropped_seconds += seconds - limit;
        seconds = limit;
    }
    wick_events_clear(world);
    begin_update(world, seconds, false);
    wick_instance *group[THREADED_GROUP];
    for (size_t next = 0; next < world->state.list_length;) {
        size_t count = 0, group_size = wick_jobs_begin(&world->services.jobs) ? THREADED_GROUP : 1;
        for (; count < group_size && next < world->state.list_length; next++) {
            wick_instance *instance = wick_world_list(world)[next];
            if (instance && !instance->acts) {
                set_goal(world, instance, seconds);
                group[count] = instance;
                count += instance->stage.now < instance->goal;
            }
        }
        if (next + WICK_LOOKAHEAD <= world->state.list_length) {
            wick_instances_prefetch(wick_world_list(world) + next, true);
        }
        while (count > 0) {
            count = run_slice(world, group, count, true);
        }
    }
    end_update(world);
}

static void pass_time(wick_world *world, double seconds, bool may_drop)
{
    if (world) {
        wick_float_mode host = wick_float_mode_enter();
        run(world, seconds, may_drop);
        wick_float_mode_leave(host);
    }
}

void wick_world_update(wick_world *world, double seconds)
{
    pass_time(world, seconds, true);
}

void wick_world_advance(wick_world *world, double seconds)
{
    pass_time(world, seconds, false);
}
