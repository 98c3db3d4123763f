// An instance's own time: slowing, pausing, restarting, seeking and stepping.
#include "base/error.h"
#include "base/float_mode.h"
#include "world/world.h"

#define MAX_TIME_SCALE 100

static void set_pace(wick_instance *instance, double scale, bool paused)
{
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
    if (instance && scale >= 0 && scale <= MAX_TIME_SCALE) {
        set_pace(instance, scale, instance->paused);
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
        set_pace(instance, instance->time_scale, false);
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

static WICK_NOINLINE bool seek(wick_world *world, wick_instance *instance, double seconds, wick_error *error)
{
    const wick_stage *stage = &instance->stage;
    int64_t time = wick_clock_from_seconds(seconds);
    if (stage->appears + time < stage->now && !restart(world, instance, error)) {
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
    if (!(seconds >= 0 && seconds <= WICK_MAX_SECONDS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot seek to %g s; the time must be from 0 to %g", seconds,
                         WICK_MAX_SECONDS);
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = seek(world, instance, seconds, error);
    wick_float_mode_leave(host);
    return done;
}

void wick_step(wick_world *world, wick_id id, int ticks)
{
    wick_instance *instance = wick_world_find(world, id, NULL);
    if (!instance || ticks < 1 || (double)ticks * instance->stage.tick_seconds > WICK_MAX_SECONDS) {
        return;
    }
    wick_float_mode host = wick_float_mode_enter();
    wick_instance_start(world, instance);
    int64_t tick = instance->stage.tick;
    wick_instance_run(world, instance, (instance->goal / tick + ticks) * tick, true);
    wick_float_mode_leave(host);
}
