// Named states and the timeline, as the world reads them.
#ifndef WICK_EFFECT_STATE_DESCRIPTION_H
#define WICK_EFFECT_STATE_DESCRIPTION_H

#include "effect/grid_description.h"

typedef struct wick_states {
    struct wick_script *script;     // As written. NULL if there are none.
    struct wick_variants *variants; // Derived: the effect in each state. NULL if there are none.
} wick_states;

typedef struct wick_cue {
    double time, over;
    char name[WICK_NAME_SIZE]; // Empty for the base.
    int state;                 // Derived: 0 for the base, and then 1 for the first state.
} wick_cue;

typedef struct wick_timeline {
    wick_cue *items; // In order of time.
    int count;
} wick_timeline;

#endif
