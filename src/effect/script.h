// An effect's `states` as they were written. What a change means is not known until the rest of the effect is.
#ifndef WICK_EFFECT_SCRIPT_H
#define WICK_EFFECT_SCRIPT_H

#include "effect/place.h"

// Immutable, and shared by reference count. NULL is one with no states.
typedef struct wick_script wick_script;

// Replaces `*script` with a changed one. `part` is NULL for all the states, a state's name, or that, a dot and a path.
// wick_default() removes what it names. On failure nothing changes.
bool wick_script_set(wick_script **script, const char *part, wick_setting setting, const wick_allocator *allocator,
                     wick_place *place);

bool wick_script_get(const wick_script *script, const char *part, wick_setting *setting, wick_place *place);

// An object with a member for each state.
wick_setting wick_script_states(const wick_script *script);

// Gives 0 for NULL or "", and then 1 for the first state.
bool wick_script_find(const wick_script *script, const char *name, int *state, wick_place *place);

// The reverse. It gives "" for 0.
const char *wick_script_name(const wick_script *script, int state);

void wick_script_retain(wick_script *script);
void wick_script_release(wick_script *script);

#endif
