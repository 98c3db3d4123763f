// An instance's way through its states and its timeline.
//
// The stage's description is always the whole truth. A change of state writes only the sites that the states name, so
// whatever else the host has put there stays. A blend writes them again before each tick.
#ifndef WICK_WORLD_STATES_H
#define WICK_WORLD_STATES_H

#include <wick/world.h>

#include "effect/sites.h"
#include "layer/layer.h"

struct wick_instance;

// Its descriptions are references, and may be NULL.
typedef struct wick_playback {
    int64_t due;            // When the clock gets here, the slice ends and wick_playback_advance is called.
    wick_description *base; // NULL if the effect has no states, and then only `due` means anything.
    // The stage's description, until the host changes anything. Being shared, it is then copied, and the two differ.
    wick_description *untouched;
    int state;     // The one it is in, or on its way to.
    int chosen;    // The host's latest choice, in which it starts again.
    bool host_led; // That came after the timeline's latest.
    int next_cue;
    int64_t cue_origin; // What the timeline's times count from.

    wick_description *from; // What it was when the blend began. NULL if there is no blend.
    int64_t start, length;  // `start` is -1 until the instance has started.
    bool past_halfway;
    int palette_step;      // The one that its palettes were last mixed for, or -1.
    wick_site_set pending; // The sites that are not yet as `state` has them.
} wick_playback;

// Lets go of what it held, and becomes `next`, which holds no references and has no blend. The stage must hold `base`
// in that one's state.
void wick_playback_reset(wick_playback *playback, wick_playback next, wick_description *base);
void wick_playback_release(wick_playback *playback);

// For a bytewise copy, which holds no references yet.
void wick_playback_retain(const wick_playback *playback);

// Whether a timeline is running or still to run.
static inline bool wick_playback_has_cues(const wick_playback *playback)
{
    return playback->base && playback->next_cue < playback->base->timeline.count;
}

// Changes to `state`, by a blend from the time `start` if `length` is above 0. It fails as wick_set does.
bool wick_playback_change(wick_world *world, struct wick_instance *instance, int state, int64_t start, int64_t length,
                          wick_error *error);

// Brings the blend to where it will be at the time `time`.
void wick_playback_blend(wick_world *world, struct wick_instance *instance, int64_t time);

// As wick_description_set_live. A property that is being blended leaves the blend.
bool wick_playback_set(wick_world *world, struct wick_instance *instance, const char *path, wick_setting setting,
                       wick_error *error);

// Once the stage knows when it appears.
void wick_playback_start(struct wick_instance *instance);

// Between slices, when the clock has reached `due`.
void wick_playback_advance(wick_world *world, struct wick_instance *instance);

// Where an instance would stand with the effect `base`, going by names and by its clock. It holds no references.
wick_playback wick_playback_translate(const struct wick_instance *instance, const wick_description *base,
                                      bool restarts);

// Refuses a timeline that does not fit in a loop of `period` seconds, where 0 means no loop.
bool wick_timeline_check_period(const wick_description *base, double period, wick_error *error);

#endif
