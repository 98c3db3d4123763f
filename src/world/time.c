// An instance's own time: slowing, pausing, restarting, seeking and stepping.
#include "base/error.h"
#include "base/float_mode.h"
#include "effect/check.h"
#include "world/world.h"

#define MAX_TIME_SCALE 100

static WICK_NOINLINE void set_pace(wick_instance *instance, double scale, bool paused)
{
    if (!(scale >= 0 && scale <= MAX_TIME_SCALE)) {
        return;
    }
    // A move made while time stood still must not become a streak when it goes on.
    bool stood = instance->time_scale == 0 || instance->paused;
    if (stood && !wick_vec3_equal(instance->position, instance->destination)) {
        wick_instance_jump(instance);
    }
    instance->time_scale = scale;
    instance->paused = paused;
}

void wick_set_time_scale(wick_world *world, wick_id id, double scale)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        wick_float_mode host = wick_float_mode_enter();
        set_pace(instance, scale, instance->paused);
        wick_float_mode_leave(host);
    }
}

void wick_pause(wick_world *world, wick_id id)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        instance->paused = true;
    }
}

void wick_resume(wick_world *world, wick_id id)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance) {
        wick_float_mode host = wick_float_mode_enter();
        set_pace(instance, instance->time_scale, false);
        wick_float_mode_leave(host);
    }
}

static WICK_NOINLINE bool restart(wick_world *world, wick_instance *instance, wick_error *error)
{
    if (!wick_playback_change(world, instance, instance->playback.chosen, 0, 0, error)) {
        return false;
    }
    bool done = wick_instance_restart(world, instance, instance->stage.description);
    instance->stage.emitting |= !wick_instance_started(instance);
    return done || wick_fail_memory(error);
}

bool wick_restart(wick_world *world, wick_id id, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = restart(world, instance, error);
    wick_float_mode_leave(host);
    return done;
}

// From `from` on its clock to `to`.
static bool check_work(const wick_instance *instance, int64_t from, int64_t to, wick_error *error)
{
    double start = wick_clock_to_seconds(WICK_MAX(from, 0)), end = wick_clock_to_seconds(to);
    const wick_description *base = instance->playback.base;
    return wick_description_check_seek(instance->stage.description, start, end, error) &&
           (!base || base->timeline.count == 0 || wick_description_check_seek(base, start, end, error));
}

static WICK_NOINLINE bool seek(wick_world *world, wick_instance *instance, double seconds, wick_error *error)
{
    if (!(seconds >= 0 && seconds <= WICK_MAX_SECONDS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot seek to %g s; the time must be from 0 to %g", seconds,
                         WICK_MAX_SECONDS);
    }
    const wick_stage *stage = &instance->stage;
    int64_t time = wick_clock_from_seconds(seconds);
    bool goes_back = stage->appears + time < stage->now;
    if (!check_work(instance, goes_back ? 0 : stage->now, stage->appears + time, error) ||
        (goes_back && !restart(world, instance, error))) {
        return false;
    }
    if (!wick_vec3_equal(instance->position, instance->destination)) {
        wick_instance_jump(instance);
    }
    wick_instance_start(world, instance);
    wick_instance_run(world, instance, stage->appears + time, false);
    return true;
}

bool wick_seek(wick_world *world, wick_id id, double seconds, wick_error *error)
{
    wick_instance *instance = wick_world_find(world, id, error);
    if (!instance) {
        return false;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = seek(world, instance, seconds, error);
    wick_float_mode_leave(host);
    return done;
}

static WICK_NOINLINE void step(wick_world *world, wick_instance *instance, int ticks)
{
    int64_t tick = instance->stage.tick, now = instance->stage.now, span = ticks * tick;
    if (wick_clock_to_seconds(span) <= WICK_MAX_SECONDS && check_work(instance, now, now + span, NULL)) {
        wick_instance_start(world, instance);
        wick_instance_run(world, instance, instance->goal / tick * tick + span, true);
    }
}

void wick_step(wick_world *world, wick_id id, int ticks)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (instance && ticks > 0) {
        wick_float_mode host = wick_float_mode_enter();
        step(world, instance, ticks);
        wick_float_mode_leave(host);
    }
}
