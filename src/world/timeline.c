// Following a timeline, and keeping a blend in step with the ticks.
#include "effect/script.h"
#include "world/world.h"

// The last instant before the next cue holds.
static int64_t cue_due(const wick_playback *playback)
{
    if (!wick_playback_has_cues(playback)) {
        return WICK_NEVER;
    }
    return playback->cue_origin + wick_clock_from_seconds(playback->base->timeline.items[playback->next_cue].time) - 1;
}

static void pass_cue(wick_playback *playback, int64_t period)
{
    if (++playback->next_cue == playback->base->timeline.count && period > 0) {
        playback->next_cue = 0;
        playback->cue_origin += period;
    }
}

// A loop's timeline goes round during the warm-up too, so that the first lap to be seen is like every other.
static int64_t first_origin(const wick_stage *stage)
{
    return stage->period > 0 ? stage->appears % stage->period : stage->appears;
}

void wick_playback_start(wick_instance *instance)
{
    wick_playback *playback = &instance->playback;
    if (playback->base) {
        playback->cue_origin = first_origin(&instance->stage);
        playback->start = instance->goal;
        playback->due = -1;
    }
}

// False if one must wait for memory. One that the host's own changes make invalid is passed over.
static bool follow_cues(wick_world *world, wick_instance *instance)
{
    wick_playback *playback = &instance->playback;
    for (int64_t due; (due = cue_due(playback)) <= instance->stage.now;) {
        const wick_cue *cue = &playback->base->timeline.items[playback->next_cue];
        wick_error error = {0};
        if (!wick_playback_change(world, instance, cue->state, due + 1, wick_clock_from_seconds(cue->over), &error) &&
            error.status == WICK_ERROR_MEMORY) {
            return false;
        }
        playback->host_led = false;
        pass_cue(playback, instance->stage.period);
    }
    return true;
}

void wick_playback_advance(wick_world *world, wick_instance *instance)
{
    wick_playback *playback = &instance->playback;
    const wick_stage *stage = &instance->stage;
    bool followed = follow_cues(world, instance);
    bool tick_begins = stage->now >= stage->tick_end;
    int64_t tick_end = stage->tick_end + (tick_begins ? stage->tick : 0);
    if (playback->from && tick_begins) {
        wick_playback_blend(world, instance, tick_end);
    }
    playback->due = followed ? cue_due(playback) : tick_end;
    if (playback->from) {
        playback->due = WICK_MIN(playback->due, tick_end);
    }
}

// The state of `base` that has the name of the instance's `state`, or 0.
static int namesake(const wick_playback *playback, int state, const wick_description *base)
{
    int found = 0;
    if (state > 0) {
        const char *name = wick_script_name(playback->base->states.script, state);
        (void)wick_script_find(base->states.script, name, &found, &(wick_place){0});
    }
    return found;
}

wick_playback wick_playback_translate(const wick_instance *instance, const wick_description *base, bool restarts)
{
    const wick_stage *stage = &instance->stage;
    int chosen = namesake(&instance->playback, instance->playback.chosen, base);
    wick_playback next = {.due = WICK_NEVER, .state = chosen, .chosen = chosen};
    if (restarts || instance->goal < 0 || !base->states.variants) {
        return next;
    }
    next.base = (wick_description *)base;
    next.host_led = instance->playback.host_led;
    next.cue_origin = first_origin(stage);
    if (stage->period > 0) {
        // Only the last whole lap bears on the present.
        next.cue_origin += WICK_MAX((stage->now - next.cue_origin) / stage->period - 1, 0) * stage->period;
    }
    while (cue_due(&next) < stage->now) {
        next.state = next.host_led ? chosen : base->timeline.items[next.next_cue].state;
        pass_cue(&next, stage->period);
    }
    next.due = cue_due(&next);
    return next;
}

bool wick_timeline_check_period(const wick_description *base, double period, wick_error *error)
{
    for (int i = 0; period > 0 && i < base->timeline.count; i++) {
        // A period is rounded to whole ticks.
        double end = base->timeline.items[i].time + base->timeline.items[i].over;
        if (end > period + 0.5 / base->tick_rate) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "timeline.%d: it ends at %g s, after the loop of %g s; make the loop longer, or loop one "
                             "state",
                             i, end, period);
        }
    }
    return true;
}
