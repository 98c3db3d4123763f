// Named states and the timeline, as the world reads them.
#ifndef WICK_EFFECT_STATE_DESCRIPTION_H
#define WICK_EFFECT_STATE_DESCRIPTION_H

#include <wick/effect.h>

typedef struct wick_states {
    int count;
} wick_states;

#endif
